"""Dice, as the pages know them."""

from nodice.messages import _
from nodice.rules.base import GM
from nodice.rules.rolls.events import DiceRolled
from nodice.web import loose
from nodice.web.controls import Button
from nodice.web.parts import Loose
from nodice.web.scene import FOLLOW_UP, SIDE, Feature, Regions, Scene
from nodice.web.table.log import undone_versions


def _regions(scene: Scene) -> Regions:
    if scene.watching:
        return
    yield SIDE, Loose("rolls/panel.html", {})
    undone = undone_versions(scene.log)
    standing = (each for each in reversed(scene.log) if each.version not in undone)
    rolls = (each for each in standing if isinstance(each.event, DiceRolled))
    own = next((roll for roll in map(loose.as_json, rolls) if roll["seat"] == scene.seat), None)
    fate = _fate(scene, scene.seat) if own else None
    yield "own-roll", Loose("rolls/own_roll.html", {"event": own, "follow_up": fate})
    for each in scene.on_stage:
        if isinstance(each.event, DiceRolled) and (button := _fate(scene, each.event.seat)):
            yield FOLLOW_UP, button


def _fate(scene: Scene, roller: str) -> Button | None:
    for entry in scene.view.initiative.order:
        if entry.fate and (entry.seat or GM) == roller and scene.seat in (GM, roller):
            return Button.of(_("Fate: reroll"), "spend_fate", {"combatant": entry.id}, "gold")
    return None


PAGES = Feature(
    regions=_regions,
    results={DiceRolled: loose.result("rolls/result.html")},
    styles=("rolls/rolls.css",),
)
