"""Where the faces of dice come from."""

from typing import Protocol

from nodice.cards.chance import Chance
from nodice.rules.frozen import frozen

_USUAL_SIDES = frozenset({4, 6, 8, 10, 12, 20, 100})


class Roller(Protocol):
    def roll(self, sides: int) -> int:
        """A number from 1 to `sides`."""


@frozen
class Cup:
    """One seat's open or secret dice, with a stream of chance for each kind of die.

    So a roll that is undone and made again comes out the same, and tells nothing of any other.
    """

    chance: Chance
    seat: str
    secret: bool = False

    def roll(self, sides: int) -> int:
        # Every stream's counter is stored, so the thousand unusual dice share one.
        kind = f"d{sides}" if sides in _USUAL_SIDES else "other"
        return self.chance.of(f"dice {self.seat} {self.secret} {kind}").roll(sides)
