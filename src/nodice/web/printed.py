"""The rules on paper, for a group that plays with a real pack."""

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from nodice.cards import french
from nodice.cards.names import rank_name, suit_name
from nodice.messages import Text, _
from nodice.rules.checks.cards_on_the_table import settings as cards_on_the_table
from nodice.rules.checks.suit_checks import state as suit_checks
from nodice.rules.checks.suit_checks.sentences import ABILITIES, SKILLS
from nodice.rules.frozen import frozen
from nodice.rules.model import initiative
from nodice.table import TableView
from nodice.web.card_art import Face
from nodice.web.checks.cards_on_the_table import faces as d20_faces
from nodice.web.checks.suit_checks import faces as suit_faces
from nodice.web.checks.suit_checks.pictures import timing
from nodice.web.parts import Part


@frozen
class CardsOnTheTable(Part):
    template: ClassVar[str] = "printed/cards-on-the-table.html"
    settings: cards_on_the_table.Settings

    @property
    def face(self) -> dict[str, Face]:
        cards = ("AH", "10D", "AS", "10C", "KS", "QH", "JS", "JOKER1")
        return {card: d20_faces.face(card, self.settings) for card in cards}


class Ability(NamedTuple):
    face: Face
    does: Text
    when: Text


class SuitCard(NamedTuple):
    name: Text
    symbol: str
    skill: Text
    abilities: list[Ability]


@frozen
class SuitChecks(Part):
    template: ClassVar[str] = "printed/suit-checks.html"
    settings: suit_checks.Settings

    @property
    def rank(self) -> dict[str, Text]:
        return {rank: rank_name(rank, self.settings.suit_names) for rank in french.PICTURES}

    @property
    def suits(self) -> dict[str, SuitCard]:
        pattern = self.settings.suit_names
        return {
            suit: SuitCard(
                name=suit_name(suit, pattern),
                symbol=suit_faces.suit_symbol(suit, pattern),
                skill=SKILLS[skill],
                abilities=[
                    Ability(suit_faces.face(card, pattern), ABILITIES[card], timing(card))
                    for card in (f"J{suit}", f"Q{suit}", f"K{suit}")
                ],
            )
            for suit, skill in suit_checks.PROFICIENCY.items()
        }


@frozen
class RankedDraw(Part):
    template: ClassVar[str] = "printed/ranked-draw.html"
    settings: initiative.Settings

    @property
    def own_deck(self) -> list[str]:
        return initiative.own_ranks(self.settings.deck, " = ")


class Handout(NamedTuple):
    title: Text
    page: Callable[[Any], Part]
    usual: object


SHEETS = {
    "cards-on-the-table": Handout(
        _("Cards on the Table"), CardsOnTheTable, cards_on_the_table.Settings()
    ),
    "suit-checks": Handout(_("Suit checks"), SuitChecks, suit_checks.Settings()),
    "ranked-draw": Handout(_("Ranked-draw initiative"), RankedDraw, initiative.Settings()),
}


def sheets_of(view: TableView) -> dict[str, object]:
    """The settings of those systems at a table that have a sheet, by the sheet's name."""
    checks = {view.checks.system: view.checks.settings} if view.checks else {}
    in_play = checks | {view.initiative.settings.method: view.initiative.settings}
    return {name: settings for name, settings in in_play.items() if name in SHEETS}
