"""Armour class. Until version 6 an actor has one calculation; from then on the best of several."""

from itertools import islice

from nodice import spells
from nodice.importers.dnd5e.foundry.actor import Actor
from nodice.importers.dnd5e.foundry.items import Item
from nodice.importers.draft import Unknown
from nodice.importers.formula import evaluate
from nodice.messages import _
from nodice.text import quoted

_WITH_ARMOUR = "@attributes.ac.armor + @attributes.ac.dex"
_FORMULAS = {
    "default": _WITH_ARMOUR,
    "armored": _WITH_ARMOUR,
    "natural": "@attributes.ac.flat",
    "unarmored": "10 + @abilities.dex.mod",
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_MAX_FORMULAS = 20


def armour_class(actor: Actor) -> float:
    stored = actor.data["attributes.ac"]
    if not any(key in stored for key in ("calc", "calcs", "flat")):
        return actor.number("attributes.ac.value")
    actor.refuse_effects_on(r"attributes\.ac\.(?!(calcs?|flat|formula|bonus|cover|min)$).*")
    method = actor.text("attributes.ac.calc")
    if stored["override"].given:
        return stored["override"].number()
    if method == "flat" or (not method and "calcs" not in stored and stored["flat"].given):
        return actor.number("attributes.ac.flat")
    armour, shield = _worn(actor, "light", "medium", "heavy", "natural"), _worn(actor, "shield")
    if "calcs" in stored:
        formulas = _formulas_that_apply(actor, method, bool(armour), bool(shield))
    else:
        formulas = [_formula(actor, method or "default")]
    total = max(_base(actor, formula, armour) for formula in formulas)
    total += _protection(actor, shield) if shield else 0
    total += actor.bonus("attributes.ac.bonus") + actor.bonus("attributes.ac.cover")
    return max(total, actor.bonus("attributes.ac.min"))


def is_noisy(actor: Actor) -> bool:
    """Whether its armour gives Stealth disadvantage."""
    armour = _worn(actor, "light", "medium", "heavy")
    return bool(armour and (armour.has_property("stealthDisadvantage") or armour.data["stealth"]))


def casts_its_armour(actor: Actor) -> bool:
    """Whether its AC supposes a Mage Armor that it can cast, and so would count the spell twice."""
    if actor.data["attributes.ac.override"].given:
        return False
    methods = {actor.text("attributes.ac.calc"), *actor.choices("attributes.ac.calcs")}
    known = (spells.find(item.spell_name) for item in actor.items_of("spell"))
    return "mage" in methods and spells.find("Mage Armor") in known


def _formula(actor: Actor, method: str) -> str:
    if method == "mage" and casts_its_armour(actor):
        method = "unarmored"
    formula = actor.text("attributes.ac.formula") if method == "custom" else _FORMULAS.get(method)
    if not formula:
        raise Unknown(_("No Dice does not know the calculation {name}.", name=quoted(method)))
    return formula


def _formulas_that_apply(actor: Actor, extra: str, armoured: bool, shielded: bool) -> list[str]:
    barred = {"", "unarmoredMonk", "unarmoredBard"} if shielded else {""}
    barred |= _FORMULAS.keys() - {"default", "armored", "natural"} if armoured else {"armored"}
    methods = sorted({extra, *actor.choices("attributes.ac.calcs")} - barred)
    own = [
        each["formula"].text
        for each in islice(actor.data["attributes.ac.formulas"], _MAX_FORMULAS)
        if each["armored"].value in (None, armoured) and each["shielded"].value in (None, shielded)
    ]
    return [_formula(actor, method) for method in methods] + own or [_FORMULAS["natural"]]


def _base(actor: Actor, formula: str, armour: Item | None) -> float:
    def variable(name: str) -> float | str | None:
        match name.removeprefix("attributes.ac."):
            case "flat":
                return actor.number("attributes.ac.flat")
            case "armor" | "base":
                return _protection(actor, armour) if armour else 10
            case "dex":
                return _capped(actor.modifier("dex"), armour)
        return actor.variable(name)

    return evaluate(formula, variable)


def _capped(dexterity: float, armour: Item | None) -> float:
    if armour is None:
        return dexterity
    if armour.category == "heavy":
        return 0
    return min(dexterity, armour.data["armor.dex"].number(dexterity))


def _worn(actor: Actor, *categories: str) -> Item | None:
    """Of several, Foundry counts the first."""
    worn = (item for item in actor.items_of("equipment") if item.data["equipped"])
    return next((item for item in worn if item.category in categories), None)


def _protection(actor: Actor, item: Item) -> float:
    item.refuse_enchantments()
    return item.data["armor.value"].number() + evaluate(item.magical_bonus, actor.variable)
