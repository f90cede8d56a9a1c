"""The box for typed dice, and the Fate point that can follow a roll."""

from collections.abc import Sequence
from typing import ClassVar

from nodice.messages import _
from nodice.rules.base import GM
from nodice.rules.combat.events import DamageRolled
from nodice.rules.combat.sentences import REASONS
from nodice.rules.frozen import frozen
from nodice.rules.games.registry import GAMES
from nodice.rules.rolls.events import DiceRolled
from nodice.rules.rolls.rerolls import FateOffer
from nodice.rules.rolls.sentences import roll_name
from nodice.table import Logged
from nodice.web.controls import Button
from nodice.web.parts import Part
from nodice.web.rolls.results import DiceFaces
from nodice.web.scene import FOLLOW_UP, SIDE, Regions, Scene
from nodice.web.table.log import undone_versions


@frozen
class Box(Part):
    template: ClassVar[str] = "rolls/box.html"
    example: str


@frozen
class OwnRoll(Part):
    """Beside the box, since on a phone the stage is out of sight from there."""

    template: ClassVar[str] = "rolls/own_roll.html"
    version: int = 0
    total: int | None = None
    faces: DiceFaces | None = None
    secret: bool = False
    fate: Button | None = None


def regions(scene: Scene) -> Regions:
    if "dice" in scene.view.uses:
        yield SIDE, Box(example=GAMES[scene.view.game].dice.example)
        yield "own-roll", _own_roll(scene, scene.once(_latest_rolls, scene.log).get(scene.seat))
    yield from _follow_up(scene)


def _latest_rolls(log: Sequence[Logged]) -> dict[str, Logged]:
    rolls = [(each.event, each) for each in log if isinstance(each.event, DiceRolled)]
    undone = undone_versions(log) if rolls else ()
    return {roll.seat: each for roll, each in rolls if not roll.name and each.version not in undone}


def _own_roll(scene: Scene, logged: Logged | None) -> OwnRoll:
    if logged and isinstance(logged.event, DiceRolled):
        return OwnRoll(
            version=logged.version,
            total=logged.event.total,
            faces=DiceFaces(logged.event.terms),
            secret=logged.secret,
            fate=_fate(scene, scene.seat),
        )
    return OwnRoll()


def _follow_up(scene: Scene) -> Regions:
    rolled = (e.event for e in scene.on_stage if isinstance(e.event, (DiceRolled, DamageRolled)))
    if fate := next(filter(None, (_fate(scene, each.seat) for each in rolled)), None):
        yield FOLLOW_UP, {"fate": fate}


def _fate(scene: Scene, roller: str) -> Button | None:
    """It says which dice it would roll again."""
    offer = scene.offers.get("spend_fate")
    for last in offer.rolls if isinstance(offer, FateOffer) else ():
        entry = next(each for each in scene.view.initiative.order if each.id == last.combatant)
        if (entry.seat or GM) == roller:
            what = (
                _("the damage") if last.damage else REASONS.get(last.label) or roll_name(last.label)
            )
            words = _("Fate: reroll {roll}", roll=what) if what else _("Fate: reroll")
            return Button.of(words, "spend_fate", {"combatant": entry.id}, "gold")
    return None
