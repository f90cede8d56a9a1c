"""Ready-made parties, for a GM who has no sheets at hand. `parties.toml` has their figures."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from nodice import spells
from nodice.character import Character, Pool, Shortcut, Trait
from nodice.errors import Malformed
from nodice.messages import _, listed
from nodice.terms import ABILITIES

LEVELS = (1, 5, 11)


def ready_made(level: int) -> list[Character]:
    if level not in LEVELS:
        why = _("The ready-made parties are of level {levels}.", levels=listed(LEVELS, "or"))
        raise Malformed("bad_number", why, field="level")
    return [_hero(level, **each) for each in _parties()[str(level)]]


@cache
def _parties() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("parties.toml").read_text("utf-8"))


def _hero(level: int, **sheet: Any) -> Character:
    shortcuts = [spells.shortcut(each) for each in sheet.pop("shortcuts", ())]
    for ability, modifier in zip(ABILITIES.values(), sheet.pop("saves"), strict=True):
        shortcuts.append(Shortcut(f"{ability} save", "save", modifier))
    caster = sheet.pop("caster", None)
    for name in sheet.pop("spells", ()):
        spell = spells.find(name, spells.Caster(level=level, **caster))
        assert spell
        shortcuts += filter(None, (spell, spells.again(spell)))
    pools = (
        *(Pool(**each) for each in sheet.pop("pools", ())),
        *spells.slots(sheet.pop("slots", ())),
    )
    traits = tuple(Trait(**each) for each in sheet.pop("traits", ()))
    return Character(**sheet, level=level, shortcuts=tuple(shortcuts), pools=pools, traits=traits)
