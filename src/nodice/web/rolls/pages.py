"""Dice, as the pages know them."""

from nodice.rules.rolls.events import DiceRolled
from nodice.web.rolls import box, demands, pad, tools
from nodice.web.rolls.results import result
from nodice.web.scene import Feature, Regions, Scene


def _regions(scene: Scene) -> Regions:
    yield from demands.regions(scene)
    if not scene.watching:
        yield from pad.regions(scene)
        yield from tools.regions(scene)
        yield from box.regions(scene)


PAGES = Feature(
    regions=_regions,
    results={DiceRolled: result},
    scripts=("rolls/sight.js",),
    styles=("rolls/rolls.css",),
)
