"""The traits and reactions of monsters that the game has an effect for."""

import re

from nodice import terms
from nodice.character import Grant, Shortcut, Trait

_EFFECTS = {
    "blood frenzy": "blood frenzy",
    "brave": "brave",
    "evasion": "evasion",
    "fey ancestry": "fey ancestry",
    "light sensitivity": "sunlight sensitivity",
    "magic resistance": "magic resistance",
    "pack tactics": "pack tactics",
    "reckless": "reckless attack",
    "sunlight sensitivity": "sunlight sensitivity",
    "undead fortitude": "undead fortitude",
}
_REGAINS = re.compile(r"regains (\d{1,3}) hit points at the start of", re.IGNORECASE)
_STOPPED = re.compile(r"\btakes ([^.]{1,200}?)(?:this trait|it doesn.t regain)", re.IGNORECASE)
_ONLY_DOWN = re.compile(r"(?:dies|destroyed) only if it starts its turn with 0", re.IGNORECASE)
_PARRIES = re.compile(r"adds (\d\d?) to (?:its|his|her|their) AC against (?:one melee|that)", re.I)
_MAGIC_WEAPONS = re.compile(r"weapon attacks are magical", re.IGNORECASE)
_GUARDS = re.compile(
    r"\btakes? (?:no|only half|half)(?: the| of the| \w+)? damage"
    r"(?! on a succ| if it succ| from fall)"
    r"|is subjected to [\w ]{1,40} damage|(?:reduced|drops) to 1 hit point instead"
    r"|can.t be affected[\w ]{0,20} by spells|is unaffected|immune to spells"
    r"|(?:reduces|halves) (?:the|that|all)[\w' ]{0,20} damage"
    r"|damage[\w ]{0,30} is (?:reduced|halved)"
    r"|(?:it|she|he) (?:has|gains) (?:resistance|immunity) to [\w, ]{1,60} damage",
    re.IGNORECASE,
)


def known(name: str, prose: str) -> Trait | None:
    key = name.partition("(")[0].strip().lower()
    if key == "regeneration" and (regains := _REGAINS.search(prose)):
        stopped = _STOPPED.search(prose)
        words = map(terms.damage_type, re.findall(r"\w+", stopped[1] if stopped else ""))
        return Trait(
            name,
            "troll regeneration" if _ONLY_DOWN.search(prose) else "regeneration",
            level=int(regains[1]),
            stopped_by=tuple(dict.fromkeys(each for each in words if each in terms.DAMAGE_TYPES)),
        )
    if key == "legendary resistance":
        return Trait(name, key)
    return Trait(name, _EFFECTS[key]) if key in _EFFECTS else None


def shown(name: str, prose: str, *, is_passive: bool) -> Trait:
    """One that is not worked out. The game would take a bare Regeneration for the usual one."""
    name = f"{name} (by hand)" if name.lower() == "regeneration" else name
    return Trait(name, text=prose, guards=is_passive and bool(_GUARDS.search(prose)))


def answer(name: str, prose: str) -> Shortcut | None:
    """A reaction to a hit, or to a failed save."""
    key = name.lower()
    if parries := _PARRIES.search(prose):
        grant = Grant("parry", level=int(parries[1]))
    elif key in ("legendary resistance", "uncanny dodge"):
        grant = Grant(key)
    else:
        return None
    return Shortcut(name, "effect", gives=(grant,), reach="self", takes="reaction")


def makes_weapons_magical(prose: str) -> bool:
    return bool(_MAGIC_WEAPONS.search(prose))
