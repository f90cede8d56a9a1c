"""A roll that has been made, and what each audience may know of it."""

from nodice.rules.base import EVERYONE, GM, OTHERS, Event, Events, Restricted
from nodice.rules.combat.events import RollSettled, about
from nodice.rules.frozen import frozen, replace
from nodice.rules.games.death_saves import Tally
from nodice.rules.model.effects import combined, names_of
from nodice.rules.model.rolls import Answer, Outcome, Secret
from nodice.rules.model.terms import Terms, Verdict
from nodice.rules.rolls.events import Group


@frozen(kw_only=True)
class Reading:
    """What a source gives: a card, dice, or a number that was typed. Each has its own events.

    A face card has an `outcome` in place of a number.
    """

    natural: int | None = None
    total: int | None = None
    outcome: Outcome | None = None
    card: str | None = None
    tier: int = 0
    """In initiative, above 0 acts before every total, and below 0 after."""

    def events(self, roll: "Roll") -> Events:
        raise NotImplementedError


class Unrolled(Reading):
    """For a roll that fails by itself."""

    __slots__ = ()

    def events(self, roll: "Roll") -> Events:
        terms = roll.terms
        assert terms.roller
        failing = names_of(each for each in terms.counted if each.result == "fails")
        reason = terms.request.defence or terms.request.owed or terms.kind
        subject = about(terms.roller, terms.audience)
        return (RollSettled(**subject, reason=reason, success=False, effects=failing),)


FAILED = Unrolled(outcome="failure")


@frozen
class ContestResult:
    """`winner` is a seat, or None for a tie."""

    rival: Answer
    winner: str | None


@frozen(kw_only=True)
class Roll:
    """The last roll of several has their `group`, and `open_group` is what all may know of that."""

    terms: Terms
    reading: Reading
    verdict: Verdict
    group: Group | None = None
    open_group: Group | None = None
    contest: ContestResult | None = None
    tally: Tally | None = None
    withheld: tuple[Secret, ...] = ()
    """What has been taken out of this telling."""

    @property
    def effects(self) -> tuple[str, ...]:
        return names_of(self.terms.counted)


def tell(roll: Roll) -> Events:
    """The GM hears all of it, and the rest of its audience what they may know."""
    audience, whole = roll.terms.audience, roll.reading.events(roll)
    shorter = _concealed(roll) if audience != GM else roll
    public = whole if shorter is roll else roll.reading.events(shorter)
    told: list[Event] = []
    for event in whole:
        alike = next((each for each in public if type(each) is type(event)), None)
        if alike == event:
            told.append(event if audience == EVERYONE else Restricted(event, audience))
            continue
        told += [Restricted(alike, OTHERS if audience == EVERYONE else audience)] if alike else []
        told.append(Restricted(event, GM))
    return tuple(told)


def _concealed(roll: Roll) -> Roll:
    terms, verdict = roll.terms, roll.verdict
    foe = terms.roller is not None and not terms.roller.seat
    if not (terms.withheld or foe or roll.group != roll.open_group):
        return roll
    if foe and any(each.secret for each in terms.factors):
        known = tuple(each for each in terms.factors if not each.secret)
        mode = combined((terms.request.mode, *(each.mode for each in known if each.counts)))
        terms = replace(terms, factors=known, mode=mode)
    if "target" in terms.withheld:
        verdict = replace(verdict, target=None, margin=None)
    if "outcome" in terms.withheld:
        # A face card says how it comes out, whatever the GM would like.
        verdict = replace(verdict, outcome=roll.reading.outcome, raises=None)
        roll = replace(roll, contest=None)
    return replace(
        roll, terms=terms, verdict=verdict, group=roll.open_group, withheld=terms.withheld
    )
