"""Shaken, wounds and Soak. A wound counts at once, and a Soak takes it back."""

from nodice.rules.frozen import replace
from nodice.rules.games.savage_worlds.dice_rules import RAISE, SOAK, is_wild_card
from nodice.rules.model.creatures import Creature
from nodice.rules.model.member import Condition, Member, Owed
from nodice.rules.model.targets import Target

SHAKEN = "shaken"
MOST = 3
"""The wounds that a Wild Card can bear, and so the worst penalty."""


def borne(creature: Creature) -> int:
    """The most wounds that leave it in the fight."""
    return MOST if is_wild_card(creature) else 0


def count(creature: Creature, member: Member) -> int:
    """Its tally can hold more than it takes to put it out, which a Soak has to get past."""
    return min(member.tally("wounds"), borne(creature) + 1)


def unsoaked(member: Member) -> int:
    """Those that a Soak could still cancel."""
    return sum(each.amount for each in member.owed if each.reason == SOAK)


def injured(target: Target, over: int) -> Member:
    """By damage that is so far `over` its Toughness."""
    member = target.member
    if over < 0 or member.defeated:
        return member
    wounds = max(over // RAISE, int(member.has(SHAKEN)))
    soaks = [each for each in member.owed if each.reason == SOAK]
    if wounds and is_wild_card(target.creature):
        soaks.append(Owed(SOAK, amount=wounds, optional=True))
    hurt = member.with_tallies(wounds=member.tally("wounds") + wounds)
    hurt = hurt.with_condition(Condition(SHAKEN))
    if hurt.tally("wounds") > borne(target.creature):
        hurt = hurt.beaten()
    return hurt.excused(SOAK).owing(*soaks)


def healed(target: Target, wounds: int) -> Member:
    """One whom its wounds had put out is back if it can bear the rest."""
    member, most = target.member, borne(target.creature)
    left = max(0, member.tally("wounds") - wounds)
    back = left <= most < member.tally("wounds")
    return replace(member.with_tallies(wounds=left), defeated=member.defeated and not back)


def soaked(target: Target, owed: Owed, raises: int) -> Member:
    """Soaking all the wounds of a hit ends being Shaken too, unless a later hit has wounded."""
    cancelled = min(owed.amount, 1 + raises)
    member = healed(target, cancelled)
    return member.without(SHAKEN) if cancelled == owed.amount and not unsoaked(member) else member
