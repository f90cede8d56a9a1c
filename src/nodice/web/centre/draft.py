"""A half-made decision. The browser keeps it, and sends it whenever a tap has changed it."""

import zlib
from dataclasses import field, fields
from typing import Any

from nodice.rules.frozen import frozen, replace
from nodice.table import wire


@frozen
class Draft:
    """Only what its user has said. Whatever is None or empty is as the prompt has it."""

    number: int = 0
    """Counts the drafts sent, so that the browser can tell which one it is being shown."""
    recent: tuple[str, ...] = ()
    """The choices that were taken lately, the latest first."""
    turn: str = ""
    who: str = ""
    """The creature to act for, for as long as `turn` lasts."""

    about: str = ""
    """The decision that all the rest belongs to."""
    despite: tuple[str, ...] = ()
    """The prompts that were put off for it."""
    choice: str = ""
    targets: tuple[str, ...] | None = None
    typed: dict[str, str] = field(default_factory=dict)
    adjusting: bool = False
    extras: tuple[str, ...] | None = None

    made_for: str = ""
    """The prompt, or the creature and choice, that the options below belong to."""
    effects: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    location: str | None = None
    slot: str | None = None

    def anew(self, about: str) -> "Draft":
        return Draft(recent=self.recent, turn=self.turn, who=self.who, about=about)

    def without_options(self, made_for: str) -> "Draft":
        return replace(self, made_for=made_for, effects=(), ignore=(), location=None, slot=None)

    def said(self) -> dict[str, Any]:
        """What the next tap adds to."""
        own = (each.name for each in fields(self) if each.name not in ("number", "recent"))
        return {
            name: value for name in own if (value := getattr(self, name)) != getattr(BLANK, name)
        }


BLANK = Draft()


def read_draft(sent: object) -> Draft:
    return wire.read(Draft, wire.cleaned(sent))


def key(*values: object) -> str:
    """A short name for something long, as a draft has to fit in one message."""
    return f"{zlib.crc32(repr(values).encode()):08x}"
