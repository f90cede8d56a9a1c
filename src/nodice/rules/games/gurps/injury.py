"""From damage to injury, and what injury does: shock, crippling, knockdown and death."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor

from nodice.rules.dice import RolledDamage
from nodice.rules.games.game import losing
from nodice.rules.games.gurps import locations
from nodice.rules.games.gurps.locations import FATIGUE
from nodice.rules.model.damage import Blow, Taken
from nodice.rules.model.member import Condition, Member, Owed
from nodice.rules.model.targets import Target
from nodice.rules.model.terms import Verdict

DEAD_AT = 5
"""Times the maximum, below 0."""
_MOST_SHOCK = 4
_KNOCKED_OUT_BY = 5
_STILL_ALIVE_BY = 2
_KNOCKDOWN = ("major_wound", "knockdown")


def through(armour: int, taken: Taken, part: RolledDamage, blow: Blow) -> Taken:
    """DR comes off, the rest is multiplied, and any penetration injures by at least 1."""
    divisor = Fraction(str(blow.divisor or part.divisor or 1))
    if dr := floor(armour / divisor) if armour else int(divisor < 1):
        taken = taken.after("dr", max(0, taken.taken - dr), by=dr)
    multiplier = blow.multiplier or locations.at(blow.location).multiplier(taken.type)
    if multiplier != 1 and taken.taken:
        injury = max(1, floor(taken.taken * Fraction(str(multiplier))))
        taken = taken.after("multiplier", injury, by=multiplier)
    return taken


def limited(parts: Sequence[Taken], blow: Blow, most: int) -> Iterator[Taken]:
    """Injury to a limb stops at the least that cripples it."""
    location = locations.at(blow.location)
    left = location.crippled_at(most) if location.limb else None
    for part in parts:
        if left is None or part.type == FATIGUE:
            yield part
        else:
            yield part.after("limit", left) if part.taken > left else part
            left = max(0, left - part.taken)


def injured(target: Target, parts: Sequence[Taken], blow: Blow) -> Member:
    member, most = target.member, target.member.most
    tiring = sum(part.taken for part in parts if part.type == FATIGUE)
    wound = sum(part.taken for part in parts) - tiring
    hurt = losing(member, wound + _past_exhaustion(target, tiring))
    hurt = hurt.with_tallies(fatigue=member.tally("fatigue") + tiring)
    before, hp = member.hp or 0, hurt.hp or 0
    if most and hp <= -DEAD_AT * most:
        return hurt.killed()
    if member.defeated:
        return hurt
    shock = (before - hp) // (most // 10 if most >= 20 else 1)
    hurt = hurt.with_tallies(
        shock=min(_MOST_SHOCK, hurt.tally("shock") + shock),
        new_shock=min(_MOST_SHOCK, hurt.tally("new_shock") + shock),
    )
    location = locations.at(blow.location if wound else None)
    least = location.crippled_at(most)
    if crippled := least is not None and min(wound, before - hp) >= least:
        hurt = hurt.with_condition(Condition(f"crippled {blow.location}"))
    if is_awake(member):
        if crippled or (most and 2 * (before - hp) > most):
            hurt = hurt.owing(Owed("major_wound", modifier=location.knockdown))
        elif shock and location.tender:
            hurt = hurt.owing(Owed("knockdown"))
    passed = [times for times in range(1, DEAD_AT) if most and hp <= -times * most < before]
    return hurt.owing(*[Owed("death")] * len(passed))


def _past_exhaustion(target: Target, tiring: int) -> int:
    """Each fatigue point that is lost below 0 costs a hit point as well."""
    if target.stats.fp is None:
        return 0
    return max(0, tiring - max(0, target.stats.fp - target.member.tally("fatigue")))


def is_awake(member: Member) -> bool:
    return not (member.has("unconscious") or member.has("mortally wounded"))


def after_failing(member: Member, reason: str, verdict: Verdict) -> Member:
    """A failure that was only reported has no margin, and has its usual result."""
    short = None if verdict.margin is None else -verdict.margin
    if reason == "death":
        narrowly = short is not None and short <= _STILL_ALIVE_BY
        lingers = narrowly and not member.has("mortally wounded")
        return _felled(member, "mortally wounded") if lingers else member.killed()
    if reason in _KNOCKDOWN:
        badly = verdict.outcome == "critical_failure" or (short or 0) >= _KNOCKED_OUT_BY
        if not badly:
            return _fallen(member.with_condition(Condition("stunned")))
    return _felled(member, "unconscious") if reason in (*_KNOCKDOWN, "consciousness") else member


def _felled(member: Member, condition: str) -> Member:
    member = member.without("stunned").excused(*_KNOCKDOWN, "consciousness")
    return _fallen(member.with_condition(Condition(condition)))


def _fallen(member: Member) -> Member:
    return member if member.has("prone") else member.with_condition(Condition("prone"))
