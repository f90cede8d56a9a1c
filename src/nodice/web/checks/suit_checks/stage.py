"""A check on the stage: the player's cards against the GM's."""

from typing import ClassVar

from nodice.cards import Card, Cards
from nodice.cards.french import SuitNames
from nodice.i18n.formats import signed
from nodice.messages import Text, _, listed
from nodice.rules.base import GM
from nodice.rules.checks.suit_checks import result, sentences
from nodice.rules.checks.suit_checks.events import CheckCalled
from nodice.rules.checks.suit_checks.view import View
from nodice.rules.frozen import frozen
from nodice.table import Logged
from nodice.web.card_art import Face
from nodice.web.checks.suit_checks.faces import face
from nodice.web.parts import Part
from nodice.web.scene import Result, Scene

_LONG_HEADLINE = 14


@frozen
class Side(Part):
    """With no cards, it has yet to flip."""

    template: ClassVar[str] = "suit-checks/side.html"
    seat: str
    name: Text
    suits: SuitNames = "french"
    cards: Cards = ()
    counted: Card | None = None
    total: int | None = None

    @property
    def faces(self) -> dict[Card, Face]:
        return {card: face(card, self.suits) for card in self.cards}


@frozen
class Duel(Part):
    template: ClassVar[str] = "suit-checks/duel.html"
    player: Side
    gm: Side
    headline: Text
    terms: tuple[Text, ...]
    run: Cards = ()

    @property
    def long(self) -> bool:
        return len(str(self.headline)) > _LONG_HEADLINE

    @property
    def straight(self) -> list[Face]:
        return [face(card, self.player.suits) for card in self.run]


def called(scene: Scene, logged: Logged) -> Result:
    call = logged.event
    assert isinstance(call, CheckCalled)
    duel = Duel(
        player=Side(call.player, logged.names.seat(call.player)),
        gm=Side(GM, _("GM")),
        headline=_("A check") if call.skill == "other" else sentences.SKILLS[call.skill],
        terms=difficulty_term(call.difficulty),
    )
    return Result(duel)


def settled(scene: Scene, logged: Logged) -> Result:
    flip = logged.event
    assert isinstance(flip, result.Result)
    name = logged.names.seat(flip.player)
    return Result(_duel(flip, name, sentences.verdict_of(flip), logged.names.suits), flip.outcome)


def paused(scene: Scene) -> Result | None:
    """It comes from the view, so neither a die nor an undo can take it off the stage."""
    checks: View = scene.view.checks
    flip = checks.check.so_far if checks.check else None
    if flip is None:
        return None
    name, suits = scene.names[flip.player], checks.settings.suit_names
    return Result(_duel(flip, name, sentences.verdict_so_far(flip), suits), "tie")


def _duel(flip: result.Result, name: Text, headline: Text, suits: SuitNames) -> Duel:
    bonuses = [
        listed([signed(each.amount), sentences.source_of(each, flip.skill, suits)], "space")
        for each in flip.bonuses
    ]
    return Duel(
        player=Side(flip.player, name, suits, flip.player_cards, flip.player_card, flip.total),
        gm=Side(GM, _("GM"), suits, flip.gm_cards, flip.gm_card, flip.gm_total),
        headline=headline,
        terms=(*bonuses, *difficulty_term(flip.difficulty)),
        run=tuple([top.card for top in flip.run]) if flip.outcome == "success" else (),
    )


def difficulty_term(difficulty: int) -> tuple[Text, ...]:
    return (_("difficulty {amount}", amount=signed(difficulty)),) if difficulty else ()
