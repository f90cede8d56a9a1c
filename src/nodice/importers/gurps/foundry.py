"""Actors of Foundry VTT's GURPS system."""

from collections.abc import Iterator
from functools import partial

from nodice.character import Character
from nodice.importers import foundry
from nodice.importers.draft import Draft, Stat, Unknown
from nodice.importers.gurps import rolls
from nodice.importers.imported import bounded
from nodice.importers.node import Node
from nodice.messages import _
from nodice.text import quoted

FORMAT = "Foundry VTT (GURPS)"

# An attribute's `value` is worked out from `import` on loading, so the stored one can be stale.
_PATHS: dict[Stat, tuple[str, ...]] = {
    "speed": ("basicspeed.value",),
    "dx": ("attributes.DX.import", "attributes.DX.value"),
    "ht": ("attributes.HT.import", "attributes.HT.value"),
    "hp": ("HP.max",),
    "will": ("attributes.WILL.import", "attributes.WILL.value"),
    "per": ("attributes.PER.import", "attributes.PER.value"),
    "fp": ("FP.max",),
}


def matches(actor: Node) -> bool:
    data = foundry.system_data(actor)
    return "DX" in data["attributes"] and "basicspeed" in data


def read(actor: Node, default_name: str) -> Character:
    draft = Draft(actor["name"].text or default_name)
    for stat, paths in _PATHS.items():
        draft.work_out(stat, partial(_value, actor, paths))
    data = foundry.system_data(actor)
    melee, ranged = list(_rows(data["melee"])), list(_rows(data["ranged"]))
    draft.work_out("dodge", partial(_dodge, data))
    parries, blocks = ([each[key].text for each in melee + ranged] for key in ("parry", "block"))
    rolls.put_defences(draft, parries, blocks)
    rolls.put_armour(draft, ((each["where"].text, _dr(each)) for each in data["hitlocations"]))
    for each, acc in [(each, None) for each in melee] + [(e, e["acc"].text) for e in ranged]:
        damage = each["damage"].text or each["damage"].first.text
        rolls.add_weapon(draft, each["name"].text, each["mode"].text, _level(each), damage, acc)
    for each in (*_rows(data["skills"]), *_rows(data["spells"])):
        rolls.add_skill(draft, each["name"].text, _level(each), each["relativelevel"].text)
    rolls.add_traits(draft, (each["name"].text for each in _rows(data["ads"])))
    rolls.add_attributes(draft, (_level(data["attributes"][name]) for name in rolls.ATTRIBUTES))
    return draft.finish()


def _rows(listed: Node) -> Iterator[Node]:
    """With those in containers, open or folded."""
    waiting = list(listed)
    for row in bounded(waiting):
        waiting += (*row["contains"], *row["collapsed"])
        yield row


def _level(row: Node) -> Node:
    return row["import"] or row["level"] or row["value"]


def _dodge(data: Node) -> float:
    """`currentdodge` is halved while the character is reeling."""
    carried = next((row["dodge"] for row in data["encumbrance"] if row["current"]), Node())
    return (carried or data["currentdodge"]).number()


def _dr(place: Node) -> Node:
    return place["import"] if place["import"].given else place["dr"]


def _value(actor: Node, paths: tuple[str, ...]) -> float:
    for effect in filter(foundry.is_enabled, actor["effects"]):
        if any(path in paths for path, change in foundry.changes(effect)):
            raise Unknown(
                _("The effect {name} changes it.", name=quoted(foundry.effect_name(effect)))
            )
    data = foundry.system_data(actor)
    return next((data[path] for path in paths if data[path].given), Node()).number()
