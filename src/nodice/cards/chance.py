"""All randomness, derived from a table's secret and a counter."""

import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import shake_256
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """A stream of shuffles and rolls that cannot be foreseen without `secret`.

    The game stores its counters, so an action that is undone and taken again gets the same cards.
    The results do not depend on the version of Python, as those of `random` may.

    Given the counters of its other `streams`, it has one for each purpose: what is drawn for one
    then neither moves nor betrays another. Without them all purposes share this stream, which is
    what a seed has always meant.
    """

    __slots__ = ("_begun", "_counters", "_root", "draws", "secret")

    def __init__(
        self, secret: str, draws: int = 0, streams: Mapping[str, int] | None = None
    ) -> None:
        self.secret = secret
        self.draws = draws
        self._counters = streams
        self._begun: dict[str, Chance] = {}
        self._root: Chance | None = None

    def of(self, purpose: str) -> "Chance":
        """The stream for `purpose`, which is the same from whichever stream it is asked for."""
        if self._root:
            return self._root.of(purpose)
        if self._counters is None:
            return self
        if purpose not in self._begun:
            stream = Chance(f"{self.secret}/for {purpose}", self._counters.get(purpose, 0))
            stream._root, self._begun[purpose] = self, stream
        return self._begun[purpose]

    @property
    def streams(self) -> dict[str, int]:
        """The counters of the other streams, as they stand now."""
        used = {purpose: each.draws for purpose, each in self._begun.items() if each.draws}
        return {**(self._counters or {}), **used}

    def rewind(self, draws: int, streams: Mapping[str, int]) -> None:
        """Go back to where the counters once stood."""
        self.draws, self._begun = draws, {}
        if self._counters is not None:
            self._counters = streams

    def shuffle(self, items: Sequence[T]) -> tuple[T, ...]:
        # Sorting by 64-bit keys favours no order unless two collide: about 1 in 10**16 for a pack.
        keys = struct.unpack(f"<{len(items)}Q", self._bytes(8 * len(items)))
        return tuple([items[index] for index in sorted(range(len(items)), key=keys.__getitem__)])

    def roll(self, sides: int) -> int:
        """A number from 1 to `sides`. With 256 bits, the remainder has no bias to speak of."""
        return int.from_bytes(self._bytes(32)) % sides + 1

    def names(self, of: str, taken: Iterable[str]) -> Iterator[str]:
        """New ids that, unlike serial numbers, do not tell how many came before them.

        They depend on what they are `of`, so that after an undo another thing gets another id.
        """
        used, about, stream = set(taken), of.encode(), self.of("ids")
        while True:
            name = shake_256(stream._bytes(16) + about).hexdigest(5)
            if name not in used:
                used.add(name)
                yield name

    def apart(self, purpose: str) -> "Chance":
        """An unrelated stream that leaves this one where it is."""
        return Chance(f"{self.secret}/{purpose}")

    def _bytes(self, length: int) -> bytes:
        self.draws += 1
        return shake_256(f"{self.draws}:{self.secret}".encode()).digest(length)
