"""What a table remembers of its dice."""

from dataclasses import dataclass

from nodice.limits import Id, Label, Note


@dataclass(frozen=True, slots=True)
class LastRoll:
    """The dice that a Fate point of this seat would roll again."""

    seat: Id
    dice: Note
    label: Label
    secret: bool


@dataclass(frozen=True, slots=True)
class Rolls:
    last: tuple[LastRoll, ...] = ()
