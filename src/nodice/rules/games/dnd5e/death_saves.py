"""The tally of a dying character's saves."""

from dataclasses import dataclass, replace
from typing import Literal

from nodice.rules.model.member import Member

DC = 10
_ENOUGH = 3


@dataclass(frozen=True, slots=True)
class Tally:
    successes: int
    failures: int
    status: Literal["dying", "stable", "dead", "revived"]


def counted(
    member: Member, successes: int = 0, failures: int = 0, *, revived: bool = False
) -> tuple[Member, Tally]:
    """Three failures kill, three successes make stable, and a 20 gives 1 hit point.

    For one whose hit points are not kept here, the tally is only counted, and then put away.
    """
    successes = min(_ENOUGH, member.successes + successes)
    failures = min(_ENOUGH, member.failures + failures)
    tally = Tally(successes=successes, failures=failures, status="dying")
    at_zero = member.down in ("dying", "stable")
    cleared = replace(member, successes=0, failures=0).excused("death_save")
    if revived:
        after = replace(cleared, hp=1, down=None) if at_zero else cleared
        return after, replace(tally, status="revived")
    if failures == _ENOUGH:
        return cleared.killed() if at_zero else cleared, replace(tally, status="dead")
    if successes == _ENOUGH:
        after = replace(cleared, down="stable") if at_zero else cleared
        return after, replace(tally, status="stable")
    down = "dying" if at_zero and failures else member.down
    return replace(member, successes=successes, failures=failures, down=down), tally
