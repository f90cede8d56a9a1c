"""A hero's features, Hit Dice and level, whatever file names them. See `features.toml`."""

import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib.resources import files
from itertools import accumulate
from typing import Any

from nodice import spells
from nodice.character import Pool, Shortcut, Trait
from nodice.importers.dnd5e.abilities import proficiency_bonus
from nodice.importers.draft import Draft
from nodice.importers.formula import dice_roll
from nodice.messages import Text, _, listed, ngettext

NOISY_ARMOUR = Trait("Noisy Armor")

_ROOM_FOR_NAMES = 420


@dataclass(frozen=True, slots=True, kw_only=True)
class Hero:
    """`classes` has the levels by the class's lower-case name, where they are known."""

    level: int
    classes: Mapping[str, int]
    modifier: Callable[[str], float]
    """Of an ability, by its short name. It may raise Unknown."""
    dc_bonus: int = 0
    """What items add to the DC of its spells."""

    @property
    def proficiency(self) -> int:
        return proficiency_bonus(self.level)


def names() -> list[str]:
    return sorted(_table()["features"])


def standard_name(name: str) -> str | None:
    """`Ki Points` is Ki. None for a feature that is not in the table."""
    return _by_key().get(spells.key(name))


def has_shortcut(standard: str | None) -> bool:
    return not {"shortcut", "casts"}.isdisjoint(_table()["features"].get(standard, ()))


def add_uses(draft: Draft, uses: Pool) -> str:
    """A sheet's own count of uses, which goes before the features. Gives the pool's name."""
    name = standard_name(uses.name) or uses.name
    draft.add_pool(replace(uses, name=name))
    return name


def add_features(draft: Draft, hero: Hero, had: Iterable[str], unread: Iterable[str] = ()) -> None:
    """Add them after the attacks and spells, which some of them change.

    `unread` are those that the sheet offers to use, and that have no shortcut from it.
    """
    had = list(had)
    known = set(map(standard_name, had))
    for name, entry in _table()["features"].items():
        if name in known:
            with draft.attempt(name):
                _add(draft, name, _worked_out(entry, hero, entry.get("class")))
    passive = set(map(spells.key, _table()["left_out"]))
    left_out = [name for name in had if spells.key(name) in passive]
    left_out += [name for name in unread if not standard_name(name)]
    if left_out:
        draft.note(_("Features that are not worked out: {names}.", names=some_of(left_out)))


def add_levels(draft: Draft, hero: Hero, hit_dice: Iterable[tuple[int | None, int | None]]) -> None:
    """`hit_dice` are each class's sides and count."""
    if 0 < hero.level < 1_000:
        draft.take(level=hero.level)
    counts: Counter[int] = Counter()
    for sides, count in hit_dice:
        if sides and count:
            counts[sides] += count
    for sides, count in sorted(counts.items(), reverse=True):
        name = f"Hit Dice (d{sides})"
        with draft.attempt(name):
            healed = dice_roll(f"1d{sides} + @con", hero.modifier)
            draft.add_pool(Pool(name, count, "hit dice"))
            draft.add(Shortcut(name, "healing", damage=healed, reach="self", pool=name))


def some_of(names: Iterable[str]) -> Text:
    """As many as a note has room for."""
    distinct = sorted({name[:60] for name in names if name})
    room = sum(end <= _ROOM_FOR_NAMES for end in accumulate(len(name) + 2 for name in distinct))
    more = len(distinct) - room
    rest = [ngettext("{count} more", "{count} more", more)] if more else []
    return listed([*distinct[:room], *rest])


def _add(draft: Draft, name: str, entry: dict[str, Any]) -> None:
    own_pool = {"pool": name} if "pool" in entry else {}
    if own_pool:
        draft.add_pool(Pool(name, **entry["pool"]))
    if "shortcut" in entry:
        draft.add(spells.shortcut({"name": name, **own_pool, **entry["shortcut"]}), once=True)
    if spell := spells.find(entry.get("casts", "")):
        draft.add(spell, once=True)
    if "trait" in entry:
        draft.add_trait(Trait(name))
    if "attacks" in entry:
        draft.take(attacks=entry["attacks"])
    if "changes" in entry:
        draft.change_shortcuts(partial(_changed, entry["changes"], entry.get("only")))
    if "heals" in entry:
        draft.change_shortcuts(partial(_healing_more, **entry["heals"]))


def _changed(changes: dict[str, Any], only: tuple[str, ...] | None, shortcut: Shortcut) -> Shortcut:
    is_weapon = shortcut.kind == "attack" and shortcut.spell is None
    is_meant = shortcut.name in only if only else is_weapon
    return replace(shortcut, **changes) if is_meant else shortcut


def _healing_more(spell: Shortcut, add: int, per_slot: int) -> Shortcut:
    if spell.kind != "healing" or spell.temporary or not spell.spell or not spell.damage:
        return spell
    return replace(
        spell,
        damage=dice_roll(f"{spell.damage} + {add + per_slot * spell.spell}"),
        per_slot=dice_roll(f"{spell.per_slot or 0} + {per_slot}"),
    )


def _worked_out(entry: dict[str, Any], hero: Hero, of_class: str | None) -> Any:
    """With its formulas and its tables by level replaced by their values."""
    level = hero.classes.get(of_class or "", 1) if hero.classes else hero.level
    known = {"level": max(level, 1), "prof": hero.proficiency, "dc_bonus": hero.dc_bonus}

    def variable(name: str) -> float:
        return known[name] if name in known else hero.modifier(name)

    def value(written: Any, field: str = "") -> Any:
        match written:
            case {"1": _first}:
                return written[str(max(at for at in map(int, written) if at <= known["level"]))]
            case dict():
                return {key: value(each, key) for key, each in written.items()}
            case list():
                return tuple(map(value, written))
            case str() if "@" in written:
                roll = dice_roll(written, variable)
                return roll if field == "damage" else int(roll)
        return written

    return value(entry)


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("features.toml").read_text("utf-8"))


@cache
def _by_key() -> dict[str, str]:
    entries = _table()["features"].items()
    return {spells.key(each): name for name, e in entries for each in (name, *e.get("also", ()))}
