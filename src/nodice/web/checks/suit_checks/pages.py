"""Suit checks, as the pages know them."""

from typing import ClassVar

from nodice.cards.french import PICTURES, SUITS, Suit
from nodice.cards.names import rank_name, suit_name
from nodice.messages import Text, _
from nodice.odds.suit_checks.live import check_chances
from nodice.rules.checks.suit_checks.events import CheckCalled
from nodice.rules.checks.suit_checks.result import Result
from nodice.rules.checks.suit_checks.sentences import SKILLS
from nodice.rules.checks.suit_checks.state import PROFICIENCY, Settings
from nodice.rules.checks.suit_checks.view import View
from nodice.rules.frozen import frozen
from nodice.web.checks.pages import Pitch, SystemPages
from nodice.web.checks.suit_checks import check, pictures, piles, stage
from nodice.web.checks.suit_checks.faces import face
from nodice.web.parts import Part
from nodice.web.scene import PLAY, Regions, Scene, dialog


@frozen
class Rules(Part):
    template: ClassVar[str] = "suit-checks/rules.html"
    settings: Settings

    @property
    def suit(self) -> dict[str, Text]:
        return {suit: suit_name(suit, self.settings.suit_names) for suit in SUITS}

    @property
    def rank(self) -> dict[str, Text]:
        return {rank: rank_name(rank, self.settings.suit_names) for rank in PICTURES}


def _regions(scene: Scene) -> Regions:
    view = scene.view
    checks: View = view.checks
    waiting = scene.seat in scene.names and scene.seat not in checks.piles
    offers_fight = scene.gm and "fight" not in view.uses
    yield PLAY, piles.Felt(gm=scene.gm, waiting=waiting, offers_fight=offers_fight)
    yield "piles", piles.piles(scene, checks)
    yield from _check(scene)
    if scene.gm:
        yield dialog("override", _("Override"))
        if "override" in scene.opened:
            yield "override", piles.overrides(scene, checks)


def _check(scene: Scene) -> Regions:
    checks: View = scene.view.checks
    paused = bool(checks.check and checks.check.so_far)
    odds = check_chances(checks, scene.seat) if scene.view.live_odds or paused else None
    yield "check", check.now(scene, checks, odds)
    # Only in the pause does the GM wait for a picture. Otherwise they are folded away.
    place = "by-proxy" if scene.gm and not paused else "pictures"
    yield place, pictures.held(scene, checks, odds)
    if scene.gm:
        aces = [each.player for each in checks.catches]
        yield "check", {seat: check.CatchQuestion(seat, scene.names[seat]) for seat in aces}


def _suit_label(checks: View, suit: Suit) -> Text:
    name = suit_name(suit, checks.settings.suit_names)
    return _("{suit}: good at {skill}", suit=name, skill=SKILLS[PROFICIENCY[suit]])


PAGES = SystemPages(
    name="suit-checks",
    pitch=Pitch(
        title=_("Suit checks"),
        text=_(
            "A whole game without dice: each player owns a suit, and flips a card against the"
            " GM's. Pictures are kept, and spent later to help yourself or a friend."
        ),
        method="savage",
        fan=("9C", "KH", "AS"),
        face=lambda card: face(card, "swiss" if card == "9C" else "french"),
    ),
    rules=Rules,
    suit_label=_suit_label,
    regions=_regions,
    results={Result: stage.settled, CheckCalled: stage.called},
    pending=stage.paused,
    scripts=("suit-checks/pictures.js",),
    gm_scripts=("suit-checks/call.js",),
    styles=("suit-checks/felt.css", "suit-checks/stage.css"),
)
