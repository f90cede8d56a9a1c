"""All randomness, derived from a table's secret and a counter."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from hashlib import shake_256
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """A stream of shuffles and rolls that cannot be foreseen without `secret`.

    The game stores `draws`, so an action that is undone and taken again gets the same cards. The
    results do not depend on the version of Python, as those of `random` may.
    """

    __slots__ = ("draws", "secret")

    def __init__(self, secret: str, draws: int = 0) -> None:
        self.secret = secret
        self.draws = draws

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
        used, about = set(taken), of.encode()
        while True:
            name = shake_256(self._bytes(16) + about).hexdigest(5)
            if name not in used:
                used.add(name)
                yield name

    def apart(self, purpose: str) -> "Chance":
        """An unrelated stream that leaves this one where it is."""
        return Chance(f"{self.secret}/{purpose}")

    def _bytes(self, length: int) -> bytes:
        self.draws += 1
        return shake_256(f"{self.draws}:{self.secret}".encode()).digest(length)
