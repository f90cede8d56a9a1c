"""The box for typed dice, and the buttons for what can follow a roll."""

from dataclasses import dataclass
from typing import ClassVar

from nodice.messages import _
from nodice.rules.base import GM
from nodice.rules.combat.amounts import parts_of
from nodice.rules.games.registry import GAMES
from nodice.rules.model.terms import Verdict
from nodice.rules.rolls.actions import FateOffer
from nodice.rules.rolls.events import DiceRolled
from nodice.table import Logged
from nodice.web.controls import Button
from nodice.web.parts import Part
from nodice.web.rolls.results import Faces
from nodice.web.scene import FOLLOW_UP, SIDE, Regions, Scene, apart
from nodice.web.table.log import undone_versions

_EXAMPLES: dict[str | None, str] = {"3d6": "2d+1 cut", "trait": "2d6!+1"}


@dataclass(frozen=True, slots=True)
class Box(Part):
    template: ClassVar[str] = "rolls/box.html"
    example: str


@dataclass(frozen=True, slots=True)
class OwnRoll(Part):
    """Beside the box, since on a phone the stage is out of sight from there."""

    template: ClassVar[str] = "rolls/own_roll.html"
    version: int = 0
    total: int | None = None
    faces: Faces | None = None
    secret: bool = False
    fate: Button | None = None


def regions(scene: Scene) -> Regions:
    if "dice" in scene.view.uses:
        yield SIDE, Box(example=_EXAMPLES.get(scene.view.rolls.style, "2d6+3"))
        yield apart(_latest_rolls)
    yield apart(_follow_up)


def _latest_rolls(scene: Scene) -> Regions:
    rolls = [(each.event, each) for each in scene.log if isinstance(each.event, DiceRolled)]
    undone = undone_versions(scene.log) if rolls else ()
    own = {roll.seat: each for roll, each in rolls if not roll.name and each.version not in undone}
    yield apart(_own_roll, own)


def _own_roll(scene: Scene, latest: dict[str, Logged]) -> Regions:
    shown, logged = OwnRoll(), latest.get(scene.seat)
    if logged and isinstance(logged.event, DiceRolled):
        shown = OwnRoll(
            version=logged.version,
            total=logged.event.total,
            faces=Faces(logged.event.terms),
            secret=logged.secret,
            fate=_fate(scene, scene.seat),
        )
    yield "own-roll", shown


def _follow_up(scene: Scene) -> Regions:
    rolled = [each.event for each in scene.on_stage if isinstance(each.event, DiceRolled)]
    if rolled:
        buttons = {"fate": _fate(scene, rolled[-1].seat), "damage": _damage(scene, rolled[-1])}
        yield FOLLOW_UP, {key: button for key, button in buttons.items() if button}


def _fate(scene: Scene, roller: str) -> Button | None:
    offer = scene.offers.get("spend_fate")
    lucky = offer.rerolls if isinstance(offer, FateOffer) else ()
    for entry in scene.view.initiative.order if lucky else ():
        if entry.id in lucky and (entry.seat or GM) == roller:
            return Button.of(_("Fate: reroll"), "spend_fate", {"combatant": entry.id}, "gold")
    return None


def _damage(scene: Scene, event: DiceRolled) -> Button | None:
    """For an attack on no creature. One on a creature leaves its damage waiting instead."""
    missed = event.outcome in ("failure", "critical_failure")
    if event.seat != scene.seat or event.kind != "attack" or event.against or missed:
        return None
    shortcut = next(
        (each for each in scene.view.creatures.at_hand if each.name == event.label), None
    )
    if not (shortcut and parts_of(shortcut)):
        return None
    rolls = GAMES[scene.view.game].dice
    critical = rolls.is_critical(Verdict(outcome=event.outcome, raises=event.raises))
    formulas = rolls.damage_formulas(parts_of(shortcut), critical)
    typed = "+".join(str(each.sum) for each in formulas) if formulas[1:] else formulas[0].notation
    fields = {"dice": typed, "label": event.label, "secret": event.secret}
    return Button.of(_("Roll damage"), "roll_dice", fields, "primary")
