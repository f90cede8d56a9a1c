"""Dice as the source of a roll: thrown here, or at the real table and typed in."""

from nodice.cards.chance import Chance
from nodice.errors import Illegal, Malformed
from nodice.messages import _
from nodice.rules import dice
from nodice.rules.base import GM, Actor, Event, Events, Objection, replaces_d20
from nodice.rules.combat import fate
from nodice.rules.dice.formula import Number
from nodice.rules.frozen import frozen, replace
from nodice.rules.games.registry import GAMES, game_of
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.rolls import LastRoll, Request
from nodice.rules.model.terms import Terms
from nodice.rules.rolls import pipeline
from nodice.rules.rolls.events import ContestDecided, DeathSaveCounted, DiceRolled, GroupJudged
from nodice.rules.rolls.preparing import prepare
from nodice.rules.rolls.roll import FAILED, Reading, Roll

NO_D20 = ("no_d20", _("At this table, cards take the place of the d20."))


def by_cards(board: AnyBoard, game: str | None = None) -> bool:
    """Whether cards make the rolls of that game at this table, or of the table's own."""
    return GAMES[game or board.game].dice.style == "d20" and replaces_d20(board.checks)


def cards_instead(board: AnyBoard) -> Objection:
    return NO_D20 if by_cards(board) else None


@frozen(kw_only=True)
class Throw(Reading):
    formula: dice.Formula
    rolled: tuple[dice.RolledTerm, ...]

    def events(self, roll: Roll) -> Events:
        terms, events = roll.terms, [self._event(roll)]
        if tally := roll.tally:
            name = terms.roller.name if terms.roller else ""
            events.append(DeathSaveCounted(name, tally.successes, tally.failures, tally.status))
        if (contest := roll.contest) and terms.call:
            rival, player = contest.rival.seat, terms.call.player
            events.append(ContestDecided(terms.label, player, rival, contest.winner))
        if roll.group and terms.call:
            events.append(GroupJudged.of(terms.call.label, roll.group))
        return tuple(events)

    def _event(self, roll: Roll) -> Event:
        terms, verdict, due = roll.terms, roll.verdict, roll.terms.due
        written = str(self.formula.sum) if "target" in roll.withheld else self.formula.notation
        shown = "working" not in roll.withheld
        amounts = {each.name: each.add for each in terms.counted}
        reason = "death_save" if terms.kind == "death_save" else terms.request.defence
        return DiceRolled(
            seat=terms.seat,
            dice=written if shown else "",
            label=f"{due.owed.ability} save" if due and due.owed.reason == "save" else terms.label,
            terms=self.rolled if shown else (),
            total=self.total or 0,
            secret=terms.secret,
            target=verdict.target,
            outcome=verdict.outcome,
            margin=verdict.margin,
            raises=verdict.raises,
            read_as=written if shown else "",
            style=GAMES[terms.game].dice.style,
            kind=terms.kind,
            reason=due.owed.reason if due else reason,
            name=terms.name,
            against=terms.victim.name if terms.victim else None,
            shock=-amounts.get("shock", 0),
            joker=amounts.get("joker", 0),
            mode=terms.mode,
            effects=roll.effects,
        )


def read(board: AnyBoard, terms: Terms, chance: Chance, shown: int | None = None) -> Reading:
    """`shown` is what real dice came to, before anything is added."""
    rules = GAMES[terms.game].dice
    if by_cards(board, terms.game):
        raise Illegal(*NO_D20)
    if terms.fails:
        return FAILED
    formula = thrown = rules.formula(terms)
    if shown is not None:
        if shown not in rules.naturals:
            why = _("Those dice cannot show {number}.", number=shown)
            raise Malformed("bad_number", why, field="rolled")
        first, *rest = formula.sum.terms
        typed = replace(formula.sum, terms=(replace(first, part=Number(shown)), *rest))
        thrown = replace(formula, sum=typed)
    rolled = dice.roll(thrown, dice.Cup(chance, terms.seat, terms.secret))
    return Throw(natural=rolled[0].value, total=dice.total(rolled), formula=formula, rolled=rolled)


def make(
    board: AnyBoard, actor: Actor, request: Request, chance: Chance, shown: int | None = None
) -> tuple[AnyBoard, Events]:
    """A whole roll with dice."""
    terms = prepare(board, actor, request)
    after, events = pipeline.conclude(board, terms, read(board, terms, chance, shown), chance)
    roller, due = terms.roller, terms.due
    last = LastRoll(
        seat=terms.seat,
        creature=roller.id if roller else None,
        label=terms.label or request.defence or (due.owed.reason if due else ""),
        request=replace(request, combatant=roller.id) if roller and terms.seat == GM else request,
    )
    return fate.noted(board, after, last), events


def make_typed(board: AnyBoard, last: LastRoll, chance: Chance) -> tuple[AnyBoard, Events]:
    """Dice as someone has typed them. They have no terms, and nothing follows from them."""
    rules, typed = game_of(board).dice, last.dice or ""
    formula = rules.read(typed)
    rolled = dice.roll(formula, dice.Cup(chance, last.seat, last.secret))
    verdict = rules.judge_typed(formula, rolled)
    event = DiceRolled(
        seat=last.seat,
        dice=typed,
        label=last.label or formula.label,
        terms=rolled,
        total=dice.total(rolled),
        secret=last.secret,
        target=verdict.target,
        outcome=verdict.outcome,
        margin=verdict.margin,
        raises=verdict.raises,
        read_as=formula.notation,
    )
    return fate.noted(board, board, last), (event,)
