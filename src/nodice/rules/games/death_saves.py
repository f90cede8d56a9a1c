"""The tally of a dying character's saves, which any table with a d20 or its cards can keep."""

from typing import Literal, TypeAlias

from nodice.rules.frozen import frozen, replace
from nodice.rules.model.member import Member, Owed
from nodice.rules.model.rolls import Outcome

DC = 10
OWED = Owed("death_save", dc=DC)
ENOUGH = 3

Status: TypeAlias = Literal["dying", "stable", "dead", "revived"]


@frozen
class Tally:
    successes: int
    failures: int
    status: Status


def tally_of(member: Member) -> tuple[int, int]:
    return member.tally("successes"), member.tally("failures")


def cleared(member: Member) -> Member:
    return member.with_tallies(successes=0, failures=0) if member.tallies else member


def counted(member: Member, outcome: Outcome | None) -> tuple[Member, Tally]:
    """Three failures kill and three successes make stable. A 1 is two, and a 20 gives 1 hit point.

    For one whose hit points are not kept here, the tally is only counted, and then put away.
    """
    successes, failures = tally_of(member)
    successes = min(ENOUGH, successes + (outcome in ("success", "success_at_cost")))
    failures = min(ENOUGH, failures + {"failure": 1, "critical_failure": 2}.get(outcome or "", 0))
    tally = Tally(successes=successes, failures=failures, status="dying")
    at_zero, over = member.down in ("dying", "stable"), cleared(member).excused(OWED.reason)
    if outcome == "critical_success":
        return replace(over, hp=1, down=None) if at_zero else over, replace(tally, status="revived")
    if failures == ENOUGH:
        return over.killed() if at_zero else over, replace(tally, status="dead")
    if successes == ENOUGH:
        return replace(over, down="stable") if at_zero else over, replace(tally, status="stable")
    member = replace(member, down="dying" if at_zero and failures else member.down)
    return member.with_tallies(successes=successes, failures=failures), tally
