"""A row of the attacks on a sheet, as players fill it in."""

import re

from nodice import terms
from nodice.character import DamagePart, Shortcut
from nodice.importers.dnd5e.attacks import weapon_properties, with_damage
from nodice.importers.draft import Draft, Unknown
from nodice.messages import _
from nodice.text import plain_signs, quoted

# A second number in brackets or after a slash is for some other time: "16 (18)", "+5/+7".
_NUMBER = re.compile(r"([+-]?) ?(\d{1,6}) ?([+-]?)(?: ?[(/*].*| [^\W\d].*)?", re.DOTALL)
_SAVE = re.compile(
    r"(?:DC|SG)? ?(\d{1,2}) ?([^\W\d]{3,})|([^\W\d]{3,}) ?(?:DC|SG)? ?(\d{1,2})", re.I
)
_ROLL = r"(?:\d{0,3} ?d\d{1,3}|\d{1,3})"
_PART = re.compile(rf"({_ROLL}(?: ?[+-] ?{_ROLL}(?![^\W\d]))*) ?([^\W\d]*)[ .]*")
_OTHERWISE = re.compile(r"$|[/(,;*]|or |[^\W\d]")
_RANGED = re.compile(
    r"bow\b|\b(sling|dart|blowgun|thrown|ranged)\b|bogen\b|armbrust|schleuder", re.IGNORECASE
)
_INITIALS = {"b": "bludgeoning", "p": "piercing", "s": "slashing"}


def leading_number(written: str) -> int:
    """`5`, `+5`, `5+` or `16 (18 with shield)`. Raises Unknown."""
    if not written:
        raise Unknown(_("That is not filled in."))
    if not (number := _NUMBER.fullmatch(plain_signs(written))):
        raise Unknown(_("{text} is not a number.", text=quoted(written)))
    return int((number[1] or number[3]) + number[2])


def add_attack(draft: Draft, name: str, bonus: str, damage: str) -> None:
    with draft.attempt(name):
        shortcut = _effect(name, bonus, damage) or Shortcut(
            name,
            "attack",
            leading_number(bonus),
            ranged=bool(_RANGED.search(name)),
            properties=weapon_properties(name),
        )
        parts = _damage(damage)
        if damage and not parts:
            draft.note_bad_roll(name, damage)
        draft.add(with_damage(shortcut, parts), once=True)


def _effect(name: str, bonus: str, damage: str) -> Shortcut | None:
    """`DEX 15` or `DC 15 Dex`. The spells in these rows are cantrips, which a save stops."""
    save = _SAVE.match(bonus)
    ability = save and terms.ability(save[2] or save[3])
    if not save or not ability:
        return None
    half = bool(re.search("half|halb", f"{bonus} {damage}", re.IGNORECASE))
    return Shortcut(name, "effect", save=ability, dc=int(save[1] or save[4]), half=half)


def _damage(written: str) -> list[DamagePart]:
    """`1d8+3 slashing + 1d6 fire`. Of `1d8/1d10+3`, the first die with the bonus."""
    text = re.sub(r"(?<![^\W\d])w(?=\d)", "d", " ".join(plain_signs(written).lower().split()))
    text = re.sub(r"^(\d*d\d+)(?: ?/ ?\d*d?\d+| ?\(\d*d\d+\))", r"\1", text)
    parts: list[DamagePart] = []
    while part := _PART.match(text):
        parts.append(DamagePart(part[1].replace(" ", ""), _type(part[2] or text[part.end() :])))
        text = text[part.end() :]
        if not text.startswith(("+", "plus ", "&")):
            return parts if _OTHERWISE.match(text) else []
        text = text.removeprefix("plus").lstrip("+& ")
    return []  # Such as "1d8 + STR".


def _type(text: str) -> str | None:
    word = next(iter(re.findall(r"^[/(, ]*([^\W\d]+)", text)), "")
    begun = [each for each in terms.DAMAGE_TYPES if len(word) > 2 and each.startswith(word)]
    known = _INITIALS.get(word) or next(iter(begun), terms.damage_type(word))
    return known if known in terms.DAMAGE_TYPES else None
