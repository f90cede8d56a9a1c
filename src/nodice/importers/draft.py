"""The one way from a file to a Character, which keeps every value within the table's limits."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Literal
from unicodedata import normalize

from nodice import limits
from nodice.character import (
    Character,
    DamagePart,
    Defence,
    Pool,
    Shortcut,
    ShortcutKind,
    Trait,
    basic_speed,
)
from nodice.importers.imported import bad_entry
from nodice.limits import MAX_POOLS, MAX_TRAITS
from nodice.messages import Message, Text, _, listed, ngettext, pgettext, sentences
from nodice.rules import dice
from nodice.terms import damage_type_name, shortcut_name
from nodice.text import quoted, tidy

Stat = Literal[
    "count", "speed", "dx", "ht", "hp", "ac", "initiative",
    "dodge", "parry", "block", "dr", "will", "per", "fp", "toughness",
]  # fmt: skip

MAX_NOTES = 20
_MAX_LABELS = 5
_MAX_DAMAGE_PARTS = 6
_MAX_DAMAGE_TYPES = 30
_MAX_KEY = 40


class Unknown(Exception):
    """A value cannot be worked out."""

    def __init__(self, why: Text) -> None:
        super().__init__(why)
        self.why = why


@dataclass(frozen=True, slots=True)
class Scale:
    """The numbers that one of the types in `nodice.limits` allows."""

    label: Message
    limit: Any

    def fit(self, value: float) -> float:
        number_type, [interval] = self.limit.__origin__, self.limit.__metadata__
        if not interval.ge <= value <= interval.le:
            raise Unknown(
                _(
                    "{value} is not between {least} and {most}.",
                    value=f"{value:.12g}",
                    least=interval.ge,
                    most=interval.le,
                )
            )
        if number_type is int and value != int(value):
            raise Unknown(_("{value} is not a whole number.", value=f"{value:.12g}"))
        return int(value) if number_type is int else float(value)


SCALES: dict[Stat, Scale] = {
    "count": Scale(pgettext("how many", "Count"), limits.Count),
    "speed": Scale(_("Basic Speed"), limits.Speed),
    "dx": Scale(_("DX"), limits.Score),
    "ht": Scale(_("HT"), limits.Score),
    "hp": Scale(_("HP"), limits.HitPoints),
    "ac": Scale(_("AC"), limits.Score),
    "initiative": Scale(_("Initiative"), limits.Modifier),
    "dodge": Scale(_("Dodge"), limits.Score),
    "parry": Scale(_("Parry"), limits.Score),
    "block": Scale(_("Block"), limits.Score),
    "dr": Scale(_("DR"), limits.Score),
    "will": Scale(_("Will"), limits.Score),
    "per": Scale(_("Per"), limits.Score),
    "fp": Scale(_("FP"), limits.Score),
    "toughness": Scale(_("Toughness"), limits.Score),
}
_MODIFIER, _SCORE = SCALES["initiative"], SCALES["ac"]


class Draft:
    """A character that is being read."""

    def __init__(self, name: str) -> None:
        self._name = _cut(name, limits.MAX_NAME)
        if not self._name:
            raise bad_entry(_("The name is missing."))
        self._values: dict[str, Any] = {}
        self._shortcuts: list[Shortcut] = []
        self._notes: list[str] = []
        self._left_out: dict[Text, list[Text]] = {}

    @property
    def is_full(self) -> bool:
        """Whether any further shortcut would be dropped."""
        return len(self._shortcuts) > limits.MAX_SHORTCUTS

    @property
    def shortcuts(self) -> tuple[Shortcut, ...]:
        return tuple(self._shortcuts)

    def get(self, stat: Stat) -> float | None:
        return self._values.get(stat)

    def put(self, stat: Stat, value: float | None) -> None:
        """Raises Unknown if the value is out of bounds."""
        self._values[stat] = None if value is None else SCALES[stat].fit(value)

    def work_out(self, stat: Stat, find: Callable[[], float | None]) -> None:
        """Take a value, or else note why it stays empty. None is empty as a matter of course."""
        with self.attempt(SCALES[stat].label):
            self.put(stat, find())

    def leave_out(self, stat: Stat, why: Text) -> None:
        self._left_out.setdefault(why, []).append(SCALES[stat].label)

    @contextmanager
    def attempt(self, label: Text) -> Iterator[None]:
        """Turn an Unknown into a note."""
        try:
            yield
        except Unknown as unknown:
            shown = shortcut_name(_cut(label, limits.MAX_NAME)) if isinstance(label, str) else label
            self._left_out.setdefault(unknown.why, []).append(shown)

    def derive_speed(self) -> None:
        dx, ht = self.get("dx"), self.get("ht")
        if "speed" not in self._values and dx is not None and ht is not None:
            self.put("speed", basic_speed(dx, ht))
            label = SCALES["speed"].label
            for why, labels in self._left_out.items():
                if label in labels:
                    labels.remove(label)
                    self.note(sentences(_("Basic Speed is worked out from DX and HT."), why))

    def roll_hit_points(self, roll: str) -> None:
        """Raises Unknown if these are no dice."""
        if not _can_roll(roll):
            raise Unknown(_("{text} cannot be rolled.", text=quoted(roll)))
        self._values["hp_dice"] = roll

    def defend(self, defence: Defence, types: Iterable[str], sometimes: Iterable[str] = ()) -> None:
        """Those that hold only `sometimes` get a note."""
        known = dict.fromkeys((*self._values.get(defence, ()), *filter(None, map(_key, types))))
        self._values[defence] = tuple(known)[:_MAX_DAMAGE_TYPES]
        if left_out := dict.fromkeys(sometimes):
            self.note(_conditional_defence(defence, left_out))

    def make_immune(self, conditions: Iterable[str]) -> None:
        known = dict.fromkeys((*self._values.get("condition_immunities", ()), *conditions))
        self._values["condition_immunities"] = tuple(known)

    def add_roll(self, name: str, kind: ShortcutKind, modifier: float) -> None:
        """A skill, a save or a check. Raises Unknown."""
        if not self.is_full:
            self._shortcuts.append(Shortcut(_name(name), kind, whole(modifier)))

    def add(self, shortcut: Shortcut, *, once: bool = False) -> None:
        """With `once`, a second dagger makes no second shortcut."""
        name = _name(shortcut.name)
        with self.attempt(name):
            fitted = replace(
                shortcut,
                name=name,
                modifier=whole(shortcut.modifier),
                dc=None if shortcut.dc is None else int(_SCORE.fit(shortcut.dc)),
                level=None if shortcut.level is None else int(_SCORE.fit(shortcut.level)),
                damage=self._rollable(name, shortcut.damage),
                damage_type=_key(shortcut.damage_type),
                more_damage=self._rollable_parts(name, shortcut.more_damage),
                save_damage=self._rollable_parts(name, shortcut.save_damage),
                per_slot=self._rollable(name, shortcut.per_slot),
                pool=_key(shortcut.pool),
                bonus_dice=self._rollable(name, shortcut.bonus_dice),
                save=_key(shortcut.save),
                based_on=_key(shortcut.based_on),
            )
            if not self.is_full and not (once and fitted in self._shortcuts):
                self._shortcuts.append(fitted)

    def has_shortcut(self, name: str) -> bool:
        return any(each.name == name for each in self._shortcuts)

    def change_shortcuts(self, change: Callable[[Shortcut], Shortcut]) -> None:
        self._shortcuts = list(map(change, self._shortcuts))

    def add_pool(self, pool: Pool) -> None:
        """Of two with one name, the first stands. One with no uses is none."""
        name, pools = _key(pool.name), self._values.get("pools", ())
        if name and pool.most > 0 and all(each.name != name for each in pools):
            fitted = replace(pool, name=name, most=min(pool.most, 999))
            self._append("pools", fitted, MAX_POOLS)

    def add_trait(self, trait: Trait) -> None:
        fitted = replace(trait, name=_name(trait.name))
        if fitted not in self._values.get("traits", ()):
            self._append("traits", fitted, MAX_TRAITS)

    def take(self, **values: Any) -> None:
        """Fields of the character that are known to be within its limits."""
        self._values |= values

    def _append(self, field: str, part: Pool | Trait, most: int) -> None:
        if len(parts := self._values.get(field, ())) < most:
            self._values[field] = (*parts, part)
        else:
            self._left_out.setdefault(_("A sheet has no room for more."), []).append(part.name)

    def _rollable_parts(self, name: str, parts: tuple[DamagePart, ...]) -> tuple[DamagePart, ...]:
        return tuple(
            DamagePart(roll, _key(part.type))
            for part in parts[:_MAX_DAMAGE_PARTS]
            if (roll := self._rollable(name, part.dice))
        )

    def _rollable(self, name: str, written: str | None) -> str | None:
        if written is None:
            return None
        if _can_roll(roll := tidy(written[: limits.MAX_NOTE])):
            return roll
        self.note_bad_roll(name, roll)
        return None

    def note_bad_roll(self, name: str, roll: str) -> None:
        self.note(_("{name} lacks a roll: {text} cannot be rolled.", name=name, text=quoted(roll)))

    def note(self, sentence: Text) -> None:
        if (line := _cut(str(sentence), limits.MAX_NOTE)) and line not in self._notes:
            self._notes.append(line)

    def finish(self) -> Character:
        notes = [_left_out(labels, why) for why, labels in self._left_out.items() if labels]
        notes += self._notes
        if self.is_full:
            kept = _("Only the first {count} shortcuts are kept.", count=limits.MAX_SHORTCUTS)
            notes.insert(0, str(kept))
        if len(notes) > MAX_NOTES:
            more = len(notes) - MAX_NOTES + 1
            notes[-more:] = [
                str(ngettext("And {count} more note.", "And {count} more notes.", more))
            ]
        shortcuts = tuple(self._shortcuts[: limits.MAX_SHORTCUTS])
        return Character(self._name, **self._values, shortcuts=shortcuts, notes=tuple(notes))


def whole(value: float) -> int:
    """A modifier, a DC or a level, as a shortcut holds it. Raises Unknown."""
    return int(_MODIFIER.fit(value))


def _left_out(labels: list[Text], why: Text) -> str:
    named = labels[:_MAX_LABELS]
    if more := len(labels) - len(named):
        named.append(ngettext("{count} more", "{count} more", more))
    what = ngettext(
        "{values} is left empty.", "{values} are left empty.", len(labels), values=listed(named)
    )
    return _cut(str(sentences(what, why)), limits.MAX_NOTE)


def _conditional_defence(defence: Defence, types: Iterable[str]) -> Message:
    named = listed(map(damage_type_name, types))
    left_out = {
        "resistances": _("Its resistance to {types} depends on the attack.", types=named),
        "immunities": _("Its immunity to {types} depends on the attack.", types=named),
        "vulnerabilities": _("Its vulnerability to {types} depends on the attack.", types=named),
    }
    return sentences(left_out[defence], _("Apply it yourself."))


def _cut(text: str, length: int) -> str:
    """An accent is joined to its letter, as when it is typed, so that equal names match."""
    line = tidy(normalize("NFC", text[: length * 10]))
    return line if len(line) <= length else f"{line[: length - 1]}…"


def _name(text: str) -> str:
    return _cut(text, limits.MAX_NAME) or "?"


def _key(text: str | None) -> str | None:
    return _cut(text or "", _MAX_KEY) or None


def _can_roll(roll: str) -> bool:
    return len(roll) <= limits.MAX_NAME and (dice.is_roll(roll) or dice.is_roll(roll, gurps=True))
