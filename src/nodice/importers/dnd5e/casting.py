"""A caster's spells and slots, whatever file names them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from nodice import spells
from nodice.character import Pool, Shortcut
from nodice.importers.dnd5e.features import some_of
from nodice.importers.draft import Draft
from nodice.messages import _

# For each level of a full caster, a digit for the slots of each spell level.
_SLOTS = (
    "", "2", "3", "42", "43", "432", "433", "4331", "4332", "43331", "43332", "433321", "433321",
    "4333211", "4333211", "43332111", "43332111", "433321111", "433331111", "433332111",
    "433332211",
)  # fmt: skip
_PACT_SLOTS_GAINED_AT = (1, 2, 11, 17)
_HIGHEST_PACT_SLOT = 5


@dataclass(frozen=True, slots=True)
class CastingClass:
    """A paladin's level counts for half, so its `divisor` is 2."""

    level: int
    divisor: int = 1
    rounds_up: bool = False


def slot_counts(classes: Iterable[CastingClass]) -> list[int]:
    """A class rounds up when it is the only one that casts."""
    casting = [each for each in classes if each.rounds_up or each.level >= each.divisor]
    level = sum(
        (math.ceil if each.rounds_up or len(casting) == 1 else math.floor)(
            each.level / each.divisor
        )
        for each in casting
    )
    return list(map(int, _SLOTS[max(0, min(level, 20))]))


def add_slots(draft: Draft, counts: Iterable[int], warlock_level: int = 0) -> None:
    for pool in spells.slots(counts):
        draft.add_pool(pool)
    most = sum(warlock_level >= level for level in _PACT_SLOTS_GAINED_AT)
    level = min((warlock_level + 1) // 2, _HIGHEST_PACT_SLOT)
    draft.add_pool(Pool("Pact slots", most, "short rest", slot=level))


def merged(known: Shortcut | None, own: Shortcut | None) -> Shortcut | None:
    """The table knows what a spell does, and a sheet has the figures of its edition and caster."""
    if not known or not own:
        return known or own
    if known.kind == "healing" or own.kind == "healing":
        is_alike = known.kind == own.kind
    else:
        is_alike = bool(known.damage and (known.kind == "attack" or known.save))
    if not is_alike:
        return known
    return replace(
        own,
        half=known.half if known.save and own.save else own.half,
        gives=known.gives,
        reach=known.reach if known.kind == own.kind else own.reach,
        times=known.times,
        takes=known.takes,
        temporary=known.temporary,
        per_slot=(known.upcast == "dice" and own.per_slot) or known.per_slot,
        upcast=known.upcast,
        concentration=own.concentration or known.concentration,
    )


def without_a_slot(spell: Shortcut) -> Shortcut:
    """A cantrip needs none in any case."""
    return replace(spell, cost=0) if spell.spell else spell


class Spellbook:
    """Gathers a sheet's spells, as one may be had twice: for a slot, and for free once a day."""

    def __init__(self) -> None:
        self._spells: dict[tuple[bool, str], Shortcut] = {}
        self._left_out: list[str] = []

    def add(self, spell: Shortcut) -> None:
        self._spells.setdefault((bool(spell.pool or not spell.cost), spell.name), spell)

    def leave_out(self, name: str) -> None:
        self._left_out.append(name)

    def add_to(self, draft: Draft) -> None:
        for (is_free, name), spell in self._spells.items():
            is_second = is_free and (False, name) in self._spells
            draft.add(replace(spell, name=f"{name} (no slot)") if is_second else spell, once=True)
            if again := spells.again(spell):
                draft.add(again, once=True)
        if self._left_out:
            draft.note(_("Spells that have no shortcut: {names}.", names=some_of(self._left_out)))
