"""The refusals that have to do with tables being kept and shared, rather than with rules."""

from nodice.errors import Malformed, Refusal
from nodice.messages import _


class Unreadable(Malformed):
    """The request is not even JSON."""


class NotFound(Refusal):
    """There is no such thing, or no longer."""


class NoSeat(Refusal):
    """The asker has not shown that they sit at this table."""


class TooMany(Refusal):
    """More was asked than is allowed at one time. Later it may work."""


def no_table() -> NotFound:
    return NotFound("no_table", _("There is no such table. It may have been deleted."))


def no_seat() -> NoSeat:
    return NoSeat(
        "no_seat",
        _(
            "You have no seat at this table, or it has moved to another device. "
            "Ask the GM for a link."
        ),
    )
