"""A fight, as the pages know it."""

from dataclasses import dataclass
from typing import ClassVar

from nodice.cards import Card
from nodice.messages import _
from nodice.odds.live import first_chances
from nodice.rules.initiative.settings import BY_SPEED, Settings
from nodice.rules.initiative.view import GmEntry
from nodice.web import loose
from nodice.web.checks.pages import Pitch
from nodice.web.controls import Plain
from nodice.web.parts import Loose, Part
from nodice.web.scene import FIGHT, PLAY, PROMPT, Feature, Regions, Result, Scene, dialog


@dataclass(frozen=True, slots=True)
class Prompt(Part):
    template: ClassVar[str] = "fight/prompt.html"
    joker: bool
    my_turn: bool
    up_next: bool
    passes: bool


@dataclass(frozen=True, slots=True)
class Turn(Part):
    template: ClassVar[str] = "fight/turn.html"
    round: int
    name: str | None = None
    count: int = 1
    card: Card | None = None


def _regions(scene: Scene) -> Regions:
    view, fight = scene.view, scene.view.initiative
    own = [entry for entry in fight.order if entry.seat == scene.seat]
    yield (
        PROMPT,
        Prompt(
            joker=any(entry.choosing for entry in own),
            my_turn=any(entry.id == fight.current for entry in own),
            up_next=any(entry.id == fight.next for entry in own),
            passes="next_turn" in scene.offers,
        ),
    )
    odds = first_chances(fight) if view.live_odds and scene.gm else None
    shown = loose.who(scene) | {
        "fight": fight,
        "by_speed": fight.method in BY_SPEED,
        "alone": view.checks is None,
        "offers": scene.offers,
        "odds": odds or {},
        "character": view.character,
    }
    # Where cards are for initiative alone, the fight is what lies on the felt.
    yield FIGHT if view.checks else PLAY, Loose("fight/fight.html", shown)
    if scene.gm:
        yield dialog("edit", _("Combatant"), folded=False)
        yield "edit", Loose("fight/edit.html", loose.who(scene) | {"method": fight.method})


def _idle(scene: Scene) -> Result | None:
    fight = scene.view.initiative
    current = next((entry for entry in fight.order if entry.id == fight.current), None)
    if current:
        turn = Turn(fight.round, current.name, current.count, current.best)
        return Result(turn, secret=isinstance(current, GmEntry) and current.hidden)
    if fight.round:
        return Result(Turn(fight.round))
    if fight.gathering:
        words = _("Everyone picks a card for their place in the fight.")
        return Result(Plain(_("Initiative!"), words), "idle")
    return None


def rules(settings: Settings, *, by_cards: bool) -> Part:
    return Loose("fight/rules.html", {"initiative": settings, "by_cards": by_cards})


def settings_form(settings: Settings | None) -> Part:
    return loose.start("fight", "settings")


PITCH = Pitch(
    title=_("Ranked-draw initiative"),
    text=_(
        "For GURPS: keep your dice, and draw cards for who goes first."
        " The faster you are the more you draw, and your best card counts."
    ),
    method="ranked-draw",
    fan=loose.start("fight", "fan"),
)

PAGES = Feature(
    regions=_regions,
    idle=_idle,
    scripts=("fight/order.js",),
    gm_scripts=("fight/gm.js",),
    styles=("fight.css",),
)
