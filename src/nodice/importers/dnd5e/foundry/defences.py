"""Armour class and hit points."""

from nodice.importers.dnd5e.foundry.actor import Actor
from nodice.importers.dnd5e.foundry.items import Item
from nodice.importers.draft import Unknown
from nodice.importers.formula import evaluate
from nodice.importers.node import Node
from nodice.text import quoted

_FORMULAS = {
    "default": "@attributes.ac.armor + @attributes.ac.dex",
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_MAX_LEVEL = 30


def armour_class(actor: Actor) -> float:
    stored = actor.data["attributes.ac"]
    if "calcs" in stored or "formulas" in stored:
        raise Unknown("No Dice does not choose between several ways to work it out")
    if "calc" not in stored and "flat" not in stored:
        return actor.number("attributes.ac.value")
    actor.refuse_effects_on(r"attributes\.ac\.(?!(calc|flat|formula|bonus|cover|min)$).*")
    method = actor.text("attributes.ac.calc") or ("flat" if stored["flat"].given else "default")
    if method == "flat":
        return actor.number("attributes.ac.flat")
    shield = _worn(actor, "shield")
    total = _base(actor, method) + (_protection(actor, shield) if shield else 0)
    total += actor.bonus("attributes.ac.bonus") + actor.bonus("attributes.ac.cover")
    return max(total, actor.bonus("attributes.ac.min"))


def _base(actor: Actor, method: str) -> float:
    if method == "natural":
        return actor.number("attributes.ac.flat")
    formula = actor.text("attributes.ac.formula") if method == "custom" else _FORMULAS.get(method)
    if not formula:
        raise Unknown(f"No Dice does not know the calculation {quoted(method)}")
    protection, dexterity = 10.0, actor.modifier("dex")
    if armour := _worn(actor, "light", "medium", "heavy", "natural"):
        protection = _protection(actor, armour)
        cap = armour.data["armor.dex"].number(dexterity)
        dexterity = 0 if armour.category == "heavy" else min(dexterity, cap)
    parts = {"armor": protection, "base": protection, "dex": dexterity}
    variables = {f"attributes.ac.{part}": value for part, value in parts.items()}
    return evaluate(formula, lambda name: variables.get(name, actor.variable(name)))


def _worn(actor: Actor, *categories: str) -> Item | None:
    """Of several, Foundry counts the first."""
    worn = (item for item in actor.items if item.kind == "equipment" and item.data["equipped"])
    return next((item for item in worn if item.category in categories), None)


def _protection(actor: Actor, item: Item) -> float:
    item.refuse_enchantments()
    return item.data["armor.value"].number() + evaluate(item.magical_bonus, actor.variable)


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
        raise Unknown(f"the file lacks the hit points of some {quoted(item.name)} levels")
    fixed = {"max": die.number(), "avg": die.number() // 2 + 1}
    return [fixed.get(choice.text) or choice.number() for choice in choices]
