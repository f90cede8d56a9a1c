from pathlib import Path
from typing import ClassVar

from nodice.messages import _
from nodice.rules.frozen import frozen
from nodice.web.checks.pages import Pitch, SystemPages
from nodice.web.controls import Button, Plain
from nodice.web.parts import Part
from nodice.web.scene import PLAY


@frozen
class Pack(Part):
    template: ClassVar[str] = "high-card/pack.html"
    cards_left: int


def _regions(scene):
    yield PLAY, Pack(cards_left=scene.view.checks.cards_left)
    if "turn_card" in scene.offers:
        yield PLAY, Button.of(_("Turn a card"), "turn_card")


def _rules(settings):
    return Plain(_("High card"), _("Turn a {needed} or more.", needed=settings.needed))


PAGES = SystemPages(
    name="high-card",
    pitch=Pitch(title=_("High card"), text=_("Turn one card."), method="static", fan=("AS",)),
    rules=_rules,
    regions=_regions,
    templates=Path(__file__).with_name("templates"),
)
