"""Skills, weapons and defences, which GURPS Character Sheet has stored since 2021."""

import re
from collections.abc import Iterable, Iterator

from nodice.importers.draft import Draft, Unknown
from nodice.importers.gurps import rolls
from nodice.importers.imported import bounded
from nodice.importers.node import Node
from nodice.messages import _
from nodice.text import quoted

# The most that can be carried at each level of encumbrance, in Basic Lifts.
_LOADS = (1, 2, 3, 6)
_POUNDS = {"": 1, "lb": 1, "#": 1, "oz": 1 / 16, "tn": 2_000, "kg": 2, "g": 1 / 500, "t": 2_000}
_WEIGHT = re.compile(r"(\d[\d,]{0,15}(?:\.\d{1,9})?) ?([a-z#]*)")
_MAX_DEPTH = 20


def add_combat(draft: Draft, sheet: Node) -> None:
    """Weapons at hand come first, so that nobody with a sword bites, and stowed ones last."""
    in_use = list(bounded(_rows(sheet, "equipment", "traits", "advantages", "skills", "spells")))
    weapons = _weapons(in_use)
    at_hand = {id(row.value) for row in in_use}
    carried = bounded(_enabled(sheet["equipment"], _MAX_DEPTH))
    stowed = _weapons(row for row in carried if id(row.value) not in at_hand)
    draft.work_out("dodge", lambda: _dodge(sheet))
    parries, blocks = ([w["calc"][key].text for row, w in weapons] for key in ("parry", "block"))
    rolls.put_defences(draft, parries, blocks)
    _add_armour(draft, sheet)
    for row, weapon in weapons + stowed:
        calc = weapon["calc"]
        usage = _filled_in(weapon["usage"].text, row)
        damage, accuracy = calc["damage"].text, _accuracy(weapon)
        rolls.add_weapon(draft, _name(row), usage, calc["level"], damage, accuracy)
    for row in bounded(_rows(sheet, "skills", "spells")):
        rolls.add_skill(draft, _skill_name(row), row["calc.level"], row["calc.rsl"].text)


def _accuracy(weapon: Node) -> str | None:
    """Version 5 has no `type`, but starts the id of a ranged weapon with a capital."""
    ranged = weapon["type"].text == "ranged_weapon" or weapon["id"].text.startswith("W")
    if not (ranged or weapon["range"].text):
        return None
    return weapon["calc.accuracy"].text or weapon["accuracy"].text


def _weapons(rows: Iterable[Node]) -> list[tuple[Node, Node]]:
    return list(bounded((row, each) for row in rows for each in row["weapons"] if not each["hide"]))


def _rows(sheet: Node, *lists: str) -> Iterator[Node]:
    for key in lists:
        yield from _enabled(sheet[key], _MAX_DEPTH, if_worn=key == "equipment")


def _enabled(rows: Node, depth: int, *, if_worn: bool = False) -> Iterator[Node]:
    for row in rows if depth else ():
        if not row["disabled"] and (row["equipped"] or not if_worn):
            yield row
            yield from _enabled(row["children"], depth - 1, if_worn=if_worn)


def _name(row: Node) -> str:
    return _filled_in(row["name"].text or row["description"].text, row)


def _skill_name(row: Node) -> str:
    level = f"/TL{row['tech_level'].text}" if row["tech_level"].text else ""
    field = _filled_in(row["specialization"].text, row)
    return f"{_name(row)}{level} ({field})" if field else f"{_name(row)}{level}"


def _filled_in(text: str, row: Node) -> str:
    """A name from a library has blanks such as `@Weapon@`."""
    words = row["replacements"]
    return re.sub("@([^@]+)@", lambda blank: words[blank[1]].text[:100] or blank[1], text[:200])


def _dodge(sheet: Node) -> float:
    """At the load that is carried. The stored value is halved while the character is reeling."""
    pools = {row["attr_id"].text: row["calc"] for row in sheet["attributes"]}
    if _is_low(pools.get("fp", Node())):
        raise Unknown(_("The sheet was saved while the character was exhausted."))
    carried = sum(_pounds(row["calc.extended_weight"]) for row in sheet["equipment"])
    load = sum(carried > lifts * _pounds(sheet["calc.basic_lift"]) for lifts in _LOADS)
    if _is_low(pools.get("hp", Node())):
        speed = pools.get("basic_speed", Node())["value"].number()
        return max((speed + 3 + sheet["calc.dodge_bonus"].number(0)) // 1 - load, 1)
    return next(iter(list(sheet["calc.dodge"])[load:]), Node()).number()


def _is_low(pool: Node) -> bool:
    return pool["current"].given and pool["current"].number() * 3 < pool["value"].number(0)


def _pounds(weight: Node) -> float:
    written = _WEIGHT.fullmatch(weight.text or "0")
    if not written or written[2] not in _POUNDS:
        raise Unknown(_("{text} is not a weight.", text=quoted(weight.text)))
    return float(written[1].replace(",", "")) * _POUNDS[written[2]]


def _add_armour(draft: Draft, sheet: Node) -> None:
    body = sheet["settings.body_type"] or sheet["settings.hit_locations"]
    places = [
        (place["id"].text, place["calc.dr"])
        for outer in bounded(body["locations"])
        for place in (outer, *outer["sub_table.locations"])
        if place["calc.dr"].given
    ]
    places += [("torso", dr) for name, dr in places if name == "body"]
    if any(key != "all" and value for _name, dr in places for key, value in dr.items()):
        draft.note(_("It has further DR against some types of damage. Apply that yourself."))
    rolls.put_armour(
        draft, ((name, dr["all"] if isinstance(dr.value, dict) else dr) for name, dr in places)
    )
