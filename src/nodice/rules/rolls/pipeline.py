"""The five steps of every roll. Only the second knows a card from a die.

1. `prepare` gives the terms.
2. A source gives a `Reading`: `throws.py` for dice, and a system of checks for its cards.
3. `judge` asks the game for the verdict.
4. `resolve` settles the call, the hit, the roll that was owed or the place in the order.
5. `tell` gives each audience its events.
"""

from nodice.cards.chance import Chance
from nodice.character import Grant
from nodice.rules.base import Events
from nodice.rules.combat import conditions, members, owed
from nodice.rules.frozen import replace
from nodice.rules.games.registry import GAMES, game_of
from nodice.rules.initiative import rounds
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.targets import Target
from nodice.rules.model.terms import Terms, Verdict
from nodice.rules.rolls import calls, hits
from nodice.rules.rolls.preparing import use_up
from nodice.rules.rolls.roll import Reading, Roll, tell


def conclude(
    board: AnyBoard, terms: Terms, reading: Reading, chance: Chance
) -> tuple[AnyBoard, Events]:
    """The last three steps in one."""
    board, roll, following = resolve(board, judge(terms, reading), chance)
    return board, tell(roll) + following


def judge(terms: Terms, reading: Reading) -> Roll:
    return Roll(terms=terms, reading=reading, verdict=verdict_of(terms, reading))


def verdict_of(terms: Terms, reading: Reading) -> Verdict:
    if reading.natural is None or reading.total is None:
        return Verdict(outcome=reading.outcome)
    return GAMES[terms.game].dice.judge(terms, reading.natural, reading.total)


def resolve(board: AnyBoard, roll: Roll, chance: Chance) -> tuple[AnyBoard, Roll, Events]:
    terms, roller = roll.terms, roll.terms.roller
    if terms.call:
        board, roll = calls.answer(board, terms.call, roll)
    board, used = _use_effects(board, roll)
    events: Events = ()
    if terms.kind == "death_save" and roller and (terms.due or roller.creature.player):
        board, tally, events = owed.death_save(board, roller, roll.verdict.outcome)
        roll = replace(roll, tally=tally)
    elif terms.due:
        board, events = owed.settle(board, terms.due, roll.verdict)
    elif terms.threat:
        board, events = hits.meet(board, terms.threat, stopped=roll.verdict.succeeded)
    elif terms.kind == "attack":
        board, roll, events = hits.strike(board, roll, chance)
    elif holder := board.fight.find(terms.place):
        card, total, tier = roll.reading.card, roll.reading.total, roll.reading.tier
        fight, events = rounds.take_card(
            board.fight, holder, chance, card=card, total=total, bonus=terms.modifier, tier=tier
        )
        board = replace(board, fight=fight)
    return board, roll, used + events


def _use_effects(board: AnyBoard, roll: Roll) -> tuple[AnyBoard, Events]:
    """Some end with the roll, some options leave a condition, and a trait's switch is kept."""
    terms = roll.terms
    board, events = use_up(board, terms)
    if not terms.roller:
        return board, events
    roller = targets.now(board, terms.roller)
    if (after := game_of(board).after_roll(board, terms, roller.member)) is not roller.member:
        board, more = members.change(board, [roller], lambda _roller: after)
        events += more
    return _with_choices(board, terms, roller, events)


def _with_choices(
    board: AnyBoard, terms: Terms, roller: Target, events: Events
) -> tuple[AnyBoard, Events]:
    counted, offered = {e.name for e in terms.counted}, {e.name for e in terms.factors}
    chosen = [e for e in terms.effects if e.effect.optional or e.effect.kind == "option"]
    for each in chosen:
        left = (*each.effect.brings, *each.effect.includes) if each.name in counted else ()
        for name in left:
            if not targets.now(board, roller).member.has(name):
                board, given = conditions.give(board, [roller], Grant(name))
                events += given
    creature = targets.now(board, roller).creature
    on = [each.name for each in chosen if each.effect.optional and each.name in counted]
    switched = (*(name for name in creature.switched if name not in offered), *on)
    if switched != creature.switched:
        board = targets.keep(board, replace(creature, switched=switched))
    return board, events
