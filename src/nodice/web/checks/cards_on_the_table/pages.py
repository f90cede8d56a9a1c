"""Cards on the Table, as the pages know it."""

from typing import ClassVar

from nodice.messages import _
from nodice.rules.checks.cards_on_the_table import events
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.frozen import frozen
from nodice.web.card_art import Face
from nodice.web.checks.cards_on_the_table import cards, faces, results, tools
from nodice.web.checks.pages import Pitch, SystemPages
from nodice.web.parts import Part
from nodice.web.scene import Regions, Scene


@frozen
class Rules(Part):
    template: ClassVar[str] = "cards-on-the-table/rules.html"
    settings: Settings

    @property
    def samples(self) -> list[Face]:
        joker = ["JOKER1"] if self.settings.deck_size == 54 else []
        return [faces.face(card, self.settings) for card in ["7H", "7S", "KS", "QH", "JS", *joker]]


def _regions(scene: Scene) -> Regions:
    yield from tools.standing(scene)
    yield from cards.spread(scene)
    yield from cards.tallies(scene)
    if scene.gm:
        yield from cards.hand(scene)
        yield from tools.regions(scene)


PAGES = SystemPages(
    name="cards-on-the-table",
    pitch=Pitch(
        title=_("Cards on the Table"),
        text=_(
            "D&D 5e, but you choose your d20 from twelve face-up cards."
            " Every number you spend goes to the GM, who rolls it back at you."
        ),
        method="d20",
        fan=("JH", "7S", "4D"),
        face=lambda card: faces.face(card, Settings()),
    ),
    rules=Rules,
    regions=_regions,
    results={
        events.Roll: results.of_roll,
        events.RollCalled: results.of_call,
        events.SessionEnded: results.of_session,
    },
    styles=("cards-on-the-table/felt.css",),
)
