"""Maximum hit points, which a character's file mostly leaves to be summed."""

from nodice.importers.dnd5e.foundry.actor import Actor
from nodice.importers.dnd5e.foundry.items import Item
from nodice.importers.draft import Unknown
from nodice.importers.node import Node
from nodice.messages import _
from nodice.text import quoted

_MAX_LEVEL = 30


def hit_points(actor: Actor) -> float:
    if actor.data["attributes.hp.max"].given or not actor.classes:
        return actor.number("attributes.hp.max")
    actor.refuse_effects_on(r"attributes\.hp\.max")
    constitution = actor.modifier("con")
    total = sum(max(gain + constitution, 1) for item in actor.classes for gain in _gains(item))
    total += actor.bonus("attributes.hp.bonuses.level") * actor.level
    return total + actor.bonus("attributes.hp.bonuses.overall")


def _gains(item: Item) -> list[float]:
    """The hit points that each level of a class gave."""
    die = Node((item.data["hd.denomination"] or item.data["hitDice"]).text.removeprefix("d"))
    steps = (step for step in item.data["advancement"] if step["type"].text == "HitPoints")
    chosen = next(steps, Node())["value"]
    levels = min(int(item.data["levels"].number(1)), _MAX_LEVEL + 1)
    choices = [chosen[str(level + 1)] for level in range(levels)]
    if levels > _MAX_LEVEL or not all(choice.given for choice in choices):
        raise Unknown(
            _("The file lacks the hit points of some {name} levels.", name=quoted(item.name))
        )
    fixed = {"max": die.number(), "avg": die.number() // 2 + 1}
    return [fixed.get(choice.text) or choice.number() for choice in choices]
