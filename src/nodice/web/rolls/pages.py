"""Dice, as the pages know them."""

from nodice.rules.rolls.events import DiceRolled
from nodice.web.rolls import box
from nodice.web.rolls.results import result
from nodice.web.scene import Feature, Regions, Scene


def _regions(scene: Scene) -> Regions:
    if not scene.watching:
        yield from box.regions(scene)


PAGES = Feature(
    regions=_regions,
    results={DiceRolled: result},
    styles=("rolls/rolls.css",),
)
