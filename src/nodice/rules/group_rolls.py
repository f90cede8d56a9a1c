"""Asking the players for a roll, whether cards or dice make it."""

from nodice.messages import _
from nodice.rules.base import NO_PLAYERS, Actor, Objection
from nodice.terms import standard_roll


def nobody_to_ask(actor: Actor) -> Objection:
    if not actor.players:
        return NO_PLAYERS
    return None if actor.present else ("no_players", _("Every player is away tonight."))


def group_succeeds(kind: str, label: str, *, succeeded: int, rolled: int) -> bool | None:
    """A group passes a check if at least half of it does. A save is each one's own affair."""
    named_a_save = (standard_roll(label, kind) or "").endswith(" save")
    return None if kind != "check" or named_a_save else 2 * succeeded >= rolled
