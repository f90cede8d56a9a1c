"""Suit checks, as the pages know them."""

from nodice.messages import _
from nodice.odds.live import check_chances
from nodice.rules.checks.suit_checks import events
from nodice.rules.checks.suit_checks.abilities import RESCUES
from nodice.rules.checks.suit_checks.result import Result
from nodice.rules.checks.suit_checks.sentences import ABILITIES
from nodice.rules.checks.suit_checks.state import PROFICIENCY
from nodice.web import loose
from nodice.web.checks.pages import Pitch, SystemPages
from nodice.web.parts import Loose
from nodice.web.scene import PLAY, Regions, Scene, dialog


def _regions(scene: Scene) -> Regions:
    view, shown = scene.view, loose.of_checks(scene)
    odds = check_chances(view.checks, view.seat) if view.live_odds else None
    play = shown | {
        "abilities": ABILITIES,
        "proficiency": PROFICIENCY,
        "rescuers": [seat for seat, pile in view.checks.piles.items() if RESCUES & set(pile.held)],
        "odds": odds and [float(odds.now.success), float(odds.now.tie), float(odds.now.failure)],
        "odds_with": {c: float(each.success) for c, each in odds.with_card.items()} if odds else {},
    }
    yield PLAY, Loose("suit-checks/play.html", play)
    if scene.gm:
        yield dialog("override", _("Override"))
        if "override" in scene.opened:
            yield "override", Loose("table/override.html", {})
            yield "override", Loose("suit-checks/override.html", shown)


PAGES = SystemPages(
    name="suit-checks",
    pitch=Pitch(
        title=_("Suit checks"),
        text=_(
            "A whole game without dice: each player owns a suit, and flips a card against the"
            " GM's. Pictures are kept, and spent later to help yourself or a friend."
        ),
        method="ranked-draw",
        fan=loose.start("suit-checks", "fan"),
    ),
    rules=lambda settings: Loose("suit-checks/rules.html", {"settings": settings}),
    settings_form=lambda settings: loose.start("suit-checks", "settings"),
    regions=_regions,
    results={
        Result: loose.result("results/check.html"),
        events.CheckCalled: loose.result("results/check_called.html"),
        events.Paused: loose.result("results/check_paused.html"),
    },
    scripts=("pictures.js",),
    styles=("suit-checks/felt.css",),
)
