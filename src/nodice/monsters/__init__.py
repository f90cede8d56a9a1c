"""The monsters of the SRD 5.1: names and figures. `scripts/make_monsters.py` writes `srd.json`."""

import json
import re
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from nodice.character import Character, Shortcut, ShortcutKind, built
from nodice.terms import ABILITIES

CREDIT = (
    "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by "
    "Wizards of the Coast LLC and available at "
    "https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under "
    "the Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode."
)
"""In the words that the licensor asks for, and so not translated."""

_NUMBERED = re.compile(r" (?:#?\d+|[a-z])$")
# Each plural ending, with what it stands in for.
_PLURALS = (
    ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"), ("i", "us"), ("ae", "a"),
)  # fmt: skip


def find(name: str) -> Character | None:
    """The monster that `Goblin`, `goblins` or `Goblin 2` means."""
    key = _key(name)
    found = _named(key) or _named(_NUMBERED.sub("", key))
    return _character(found) if found else None


def singular(name: str) -> str | None:
    """`wolves` is Wolf. None for what is not a monster's name, or its plural."""
    found = _named(_key(name))
    return found["name"].partition(",")[0] if found else None


def search(prefix: str, most: int | None = 8) -> list[Character]:
    """Those whose name begins so, and then those with a later word that does."""
    key = _key(prefix)
    keyed = [(_key(monster["name"]), monster) for monster in _monsters()]
    first = [monster for name, monster in keyed if name.startswith(key)]
    later = [monster for name, monster in keyed if f" {key}" in name and not name.startswith(key)]
    return [_character(monster) for monster in (first + later)[:most]]


@cache
def _monsters() -> list[dict[str, Any]]:
    monsters: list[dict[str, Any]] = json.loads(files(__name__).joinpath("srd.json").read_bytes())
    return monsters


@cache
def _by_key() -> dict[str, dict[str, Any]]:
    """A shapechanger's plain name means the form that it fights in."""
    keyed = {_key(monster["name"]): monster for monster in _monsters()}
    for monster in _monsters():
        name = monster["name"]
        if name.endswith(("Hybrid Form", "Vampire Form")):
            keyed[_key(name.partition(",")[0])] = monster
        for alias in re.split(r"/| \(", name):
            if alias != "Diseased)":
                keyed.setdefault(_key(alias), monster)
    return keyed


def _key(name: str) -> str:
    return " ".join(re.sub(r"[-,/()'’]", " ", name[:200].casefold()).split())


def _named(key: str) -> dict[str, Any] | None:
    singulars = (key.removesuffix(many) + one for many, one in _PLURALS if key.endswith(many))
    return next(filter(None, map(_by_key().get, (key, *singulars))), None)


def _character(monster: dict[str, Any]) -> Character:
    found = built(Character, {key: monster[key] for key in monster.keys() - {"saves", "checks"}})
    rolls = (*_by_ability("save", monster["saves"]), *_by_ability("check", monster["checks"]))
    return replace(found, shortcuts=found.shortcuts + rolls)


def _by_ability(kind: ShortcutKind, modifiers: list[int]) -> list[Shortcut]:
    return [
        Shortcut(f"{ability} {kind}", kind, modifier)
        for ability, modifier in zip(ABILITIES.values(), modifiers, strict=True)
    ]
