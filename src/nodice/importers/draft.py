"""The one way from a file to a Character, which keeps every value within the table's limits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, get_args

from nodice import limits
from nodice.character import Character, Shortcut, basic_speed
from nodice.importers.reading import bad_entry
from nodice.rules import dice
from nodice.text import quoted, tidy

Stat = Literal["count", "speed", "dx", "ht", "hp", "ac", "initiative"]
Kind = Literal["check", "save", "attack"]

_MAX_NOTES = 20


class Unknown(Exception):
    """A value cannot be worked out. The argument says why, as the end of a sentence."""


@dataclass(frozen=True, slots=True)
class Scale:
    """The numbers that one of the types in `nodice.limits` allows."""

    label: str
    limit: Any

    def fit(self, value: float) -> float:
        number_type, interval = get_args(self.limit)
        if not interval.ge <= value <= interval.le:
            raise Unknown(f"{value:.12g} is not between {interval.ge:,} and {interval.le:,}")
        if number_type is int and value != int(value):
            raise Unknown(f"{value:.12g} is not a whole number")
        return int(value) if number_type is int else float(value)


SCALES: dict[Stat, Scale] = {
    "count": Scale("Count", limits.Count),
    "speed": Scale("Basic Speed", limits.Speed),
    "dx": Scale("DX", limits.Score),
    "ht": Scale("HT", limits.Score),
    "hp": Scale("HP", limits.HitPoints),
    "ac": Scale("AC", limits.Score),
    "initiative": Scale("Initiative", limits.Modifier),
}
_MODIFIER = Scale("Modifier", limits.Modifier)


class Draft:
    """A character that is being read."""

    def __init__(self, name: str) -> None:
        self._name = _cut(name, limits.MAX_NAME)
        if not self._name:
            raise bad_entry("The name is missing.")
        self._stats: dict[str, Any] = {}
        self._shortcuts: list[Shortcut] = []
        self._notes: list[str] = []
        self._left_out: dict[str, list[str]] = {}

    @property
    def is_full(self) -> bool:
        """Whether any further shortcut would be dropped."""
        return len(self._shortcuts) > limits.MAX_SHORTCUTS

    def put(self, stat: Stat, value: float | None) -> None:
        """Take a value that a person typed. If it is wrong, they can put the line right."""
        scale = SCALES[stat]
        try:
            self._stats[stat] = None if value is None else scale.fit(value)
        except Unknown as why:
            raise bad_entry(f"{scale.label} {why}.") from None

    def work_out(self, stat: Stat, find: Callable[[], float]) -> None:
        """Take a value from a program's file, or else note why it stays empty."""
        with self.attempt(SCALES[stat].label):
            self._stats[stat] = SCALES[stat].fit(find())

    def leave_out(self, stat: Stat, why: str) -> None:
        self._left_out.setdefault(why, []).append(SCALES[stat].label)

    @contextmanager
    def attempt(self, label: str) -> Iterator[None]:
        """Turn an Unknown into a note."""
        try:
            yield
        except Unknown as why:
            self._left_out.setdefault(str(why), []).append(_cut(label, limits.MAX_NAME))

    def derive_speed(self) -> None:
        dx, ht = self._stats.get("dx"), self._stats.get("ht")
        if "speed" not in self._stats and dx is not None and ht is not None:
            self.put("speed", basic_speed(dx, ht))
            label = SCALES["speed"].label
            for why, labels in self._left_out.items():
                if label in labels:
                    labels.remove(label)
                    self.note(f"{label} is worked out from DX and HT: {why}.")

    def add_shortcut(
        self, name: str, kind: Kind, modifier: float, damage: str | None = None
    ) -> None:
        name = _cut(name, limits.MAX_NAME) or kind.capitalize()
        if damage is not None and not _can_roll(damage := tidy(damage[: limits.MAX_NOTE])):
            self.note(f"{name} has no damage roll: {quoted(damage)} cannot be rolled.")
            damage = None
        with self.attempt(name):
            self._shortcuts.append(Shortcut(name, kind, int(_MODIFIER.fit(modifier)), damage))

    def note(self, sentence: str) -> None:
        if sentence := _cut(sentence, limits.MAX_NOTE):
            self._notes.append(sentence)

    def finish(self) -> Character:
        notes = [_left_out(labels, why) for why, labels in self._left_out.items() if labels]
        notes += self._notes
        if self.is_full:
            notes.insert(0, f"Only the first {limits.MAX_SHORTCUTS} shortcuts are kept.")
        if len(notes) > _MAX_NOTES:
            notes[_MAX_NOTES - 1 :] = [f"And {len(notes) - _MAX_NOTES + 1} more notes."]
        shortcuts = tuple(self._shortcuts[: limits.MAX_SHORTCUTS])
        return Character(self._name, **self._stats, shortcuts=shortcuts, notes=tuple(notes))


def _left_out(labels: list[str], why: str) -> str:
    more = f" and {len(labels) - 5} more" if len(labels) > 5 else ""
    verb = "is" if len(labels) == 1 else "are"
    return _cut(f"{', '.join(labels[:5])}{more} {verb} left empty: {why}.", limits.MAX_NOTE)


def _cut(text: str, length: int) -> str:
    line = tidy(text[: length * 10])
    return line if len(line) <= length else f"{line[: length - 1]}…"


def _can_roll(damage: str) -> bool:
    return dice.is_roll(damage) and len(damage) <= limits.MAX_NAME
