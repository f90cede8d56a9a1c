"""The GM asks for a roll: of one player, of a group, or as a contest."""

from collections.abc import Collection, Iterable, Sequence
from typing import get_args

from nodice.errors import Illegal
from nodice.limits import MAX_NUMBER
from nodice.messages import _
from nodice.rules.base import GM, NO_PLAYERS, Actor, Events, Objection, Restricted, replaces_d20
from nodice.rules.frozen import replace
from nodice.rules.games.registry import GAMES
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.rolls import SUCCESSES, Answer, Call, Kind
from nodice.rules.rolls.events import CallCancelled, CallEnded, Group, GroupJudged
from nodice.rules.rolls.roll import ContestResult, Roll
from nodice.terms import standard_roll

NO_CALL = ("no_call", _("No roll is being waited for."))


def topics(player: str, kind: str | None = None) -> tuple[str, ...]:
    """For `Action.about`. A roll is never too late for a call of another kind."""
    return tuple(f"call {player} {each}" for each in ((kind,) if kind else get_args(Kind)))


def nobody_to_ask(actor: Actor) -> Objection:
    if not actor.players:
        return NO_PLAYERS
    return None if actor.present else ("no_players", _("Every player is away tonight."))


def here(actor: Actor, named: Sequence[str]) -> tuple[str, ...]:
    """Those `named`, or else everyone, without any who is away."""
    for player in named:
        actor.check_player(player)
    players = tuple(
        each for each in dict.fromkeys(named or actor.players) if each not in actor.away
    )
    if not players:
        raise Illegal("player_away", _("None of those is here tonight."), field="players")
    return players


def ask(board: AnyBoard, asked: Sequence[Call]) -> tuple[AnyBoard, Events]:
    """Each replaces its player's old one. One who is asked the same again stays in the group."""
    rolls, players = board.rolls, [each.player for each in asked]
    number, group = rolls.calls_made + 1, _group_of(board, asked)
    if group:
        asked = [_as_before(each, group) for each in asked]
    new = [replace(each, number=number, group=group.group if group else number) for each in asked]
    others = [each for each in rolls.calls if each.player not in players]
    answers = [e for e in rolls.answers if e.seat not in players or e.group != new[0].group]
    board = replace(board, rolls=replace(rolls, calls_made=number, answers=tuple(answers)))
    board, judged = _waiting_for(board, [*others, *new])
    return board, tuple(_told(call, result, hidden) for call, result, hidden in judged)


def _group_of(board: AnyBoard, asked: Sequence[Call]) -> Call | None:
    """A call of the open group whose members, but not all of them, are asked its roll again."""
    new, players = asked[0], {each.player for each in asked}
    for old in () if new.contest else board.rolls.calls:
        fellows = {each.player for each in board.rolls.calls if each.group == old.group}
        fellows |= {each.seat for each in board.rolls.answers if each.group == old.group}
        same = _meaning(new) in ("", _meaning(old)) and new.kind == old.kind
        if same and players < fellows and not old.contest:
            return old
    return None


def _meaning(call: Call) -> str:
    return standard_roll(call.label, call.kind) or call.label.casefold()


def _as_before(new: Call, old: Call) -> Call:
    """What the GM leaves out the second time is as it was for the group."""
    new = replace(new, label=new.label or old.label)
    if new.target is not None:
        return new
    return replace(new, target=old.target, withheld=new.withheld or old.withheld)


def answer(board: AnyBoard, call: Call, roll: Roll) -> tuple[AnyBoard, Roll]:
    rolls = board.rolls
    own = side(call.player, roll, call)
    earlier = (each for each in rolls.answers if each.group == call.group)
    if call.contest and (rival := call.rival or next(earlier, None)):
        best = max(own, rival, key=lambda each: each.standing)
        winner = None if own.standing == rival.standing else best.seat
        roll = replace(roll, contest=ContestResult(rival=rival, winner=winner))
    board = replace(board, rolls=replace(rolls, answers=(*rolls.answers, own)))
    board, judged = _waiting_for(board, (e for e in rolls.calls if e.player != call.player))
    for _call, result, hidden in judged:
        roll = replace(roll, group=result, open_group=None if hidden else result)
    return board, roll


def side(seat: str, roll: Roll, call: Call) -> Answer:
    """A face card wins or loses a contest whatever the other side has."""
    verdict, total = roll.verdict, roll.reading.total
    if total is None:
        standing = verdict.succeeded, MAX_NUMBER if verdict.succeeded else -MAX_NUMBER
    else:
        standing = GAMES[roll.terms.game].dice.standing(verdict, total)
    return Answer(seat, verdict.outcome, standing, call.group, hidden="outcome" in call.withheld)


def end(
    board: AnyBoard, players: Collection[str], seated: Collection[str] | None = None
) -> tuple[AnyBoard, Events]:
    """Stop waiting for these. A group that now waits for nobody is judged by those who did roll."""
    called = tuple(each for each in players if seated is None or each in seated)
    board, judged = _waiting_for(board, (e for e in board.rolls.calls if e.player not in players))
    if not called:  # they have left, which is told apart
        return board, tuple(_told(*each) for each in judged)
    if not replaces_d20(board.checks):
        return board, (CallEnded(called), *(_told(*each) for each in judged))
    shown = next((result for _call, result, hidden in judged if not hidden), None)
    rest = (_told(*each) for each in judged if each[1] is not shown)
    return board, (CallCancelled(players=called, group=shown), *rest)


def _waiting_for(
    board: AnyBoard, calls: Iterable[Call]
) -> tuple[AnyBoard, list[tuple[Call, Group, bool]]]:
    """With only these calls open. Also each group that is now done, and whether it is hidden."""
    rolls, calls = board.rolls, tuple(calls)
    waiting = {each.group for each in calls}
    judged = []
    for call in {each.group: each for each in rolls.calls if each.group not in waiting}.values():
        answers = [each for each in rolls.answers if each.group == call.group]
        if result := _result(call, answers):
            judged.append((call, result, any(each.hidden for each in answers)))
    kept = tuple(each for each in rolls.answers if each.group in waiting)
    return replace(board, rolls=replace(rolls, calls=calls, answers=kept)), judged


def _result(call: Call, answers: Sequence[Answer]) -> Group | None:
    """A group passes a check if at least half of it does. A save is each one's own affair."""
    judged = len(answers) > 1 and all(each.outcome for each in answers)
    if not judged or call.contest or call.kind not in ("check", "save"):
        return None
    result = Group(rolled=len(answers), succeeded=sum(e.outcome in SUCCESSES for e in answers))
    if call.kind == "save" or _meaning(call).endswith(" save"):
        return result
    return replace(
        result, outcome="success" if 2 * result.succeeded >= result.rolled else "failure"
    )


def _told(call: Call, result: Group, hidden: bool) -> GroupJudged | Restricted:
    event = GroupJudged.of(call.label, result)
    return Restricted(event, GM) if hidden else event
