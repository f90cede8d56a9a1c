"""The actions that roll dice. Each only turns its fields into requests for the pipeline."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, TypeAlias

from annotated_types import MaxLen

from nodice.cards.chance import Chance
from nodice.character import SpellLevel
from nodice.errors import Illegal, Malformed
from nodice.limits import Id, Label, Modifier, Name, Note, Score
from nodice.messages import _
from nodice.rules.base import GM, Actor, Events, Objection, Role, replaces_d20
from nodice.rules.combat import owed
from nodice.rules.frozen import frozen, replace
from nodice.rules.initiative.targeting import CombatantOffer
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.effects import Mode, Words
from nodice.rules.model.member import Owed
from nodice.rules.model.rolls import LastRoll, Request
from nodice.rules.model.terms import Due
from nodice.rules.rolls import throws

Routine: TypeAlias = Annotated[tuple[Name, ...], MaxLen(12)]


class RollAction(BoardAction[Any]):
    """An action whose terms can be asked for before it is taken."""

    __slots__ = ()

    def requests(self, board: AnyBoard, actor: Actor) -> list[Request]:
        raise NotImplementedError

    def about(self, state: AnyBoard, actor: Actor) -> tuple[str, ...]:
        return ("session",)


def shared_fields(action: Any) -> dict[str, Any]:
    """Those of an action that a request has too."""
    return {name: getattr(action, name) for name in _shared_names(action.__class__)}


@cache
def _shared_names(kind: Any) -> set[str]:
    return set(kind.__dataclass_fields__) & set(Request.__dataclass_fields__)


def in_turn(request: Request, routine: Sequence[str]) -> list[Request]:
    """One for each attack of a routine."""
    if routine and request.shortcut:
        raise Malformed("bad_request", _("Name one shortcut or several, not both."), "shortcuts")
    return [replace(request, shortcut=each) for each in routine] or [request]


@frozen(kw_only=True)
class WithDice(RollAction):
    """What every roll for success with dice can be given."""

    by: ClassVar[Role] = "either"
    modifier: Modifier = 0
    """It is added to the sheet's, as are the `bonus_dice`."""
    mode: Mode | None = None
    """One more source of advantage or disadvantage, beside the call and the effects. Opposite ones
    cancel. The dice of GURPS and Savage Worlds have neither, and refuse it."""
    bonus_dice: Name | None = None
    effects: Words = ()
    """The names of options or traits to put in. `ignore` names effects to leave out."""
    ignore: Words = ()
    rolled: Score | None = None
    """What real dice showed, before anything is added."""

    def request(self, **fields: Any) -> Request:
        names = ("modifier", "mode", "bonus_dice", "effects", "ignore")
        return Request(**{name: getattr(self, name) for name in names} | fields)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        board, requests = state, self.requests(state, actor)
        if self.rolled is not None and len(requests) > 1:
            raise Malformed("bad_request", _("Type one roll at a time."), field="rolled")
        events: Events = ()
        for request in requests:
            if self.still_due(board, request):
                board, more = throws.make(board, actor, request, chance, self.rolled)
                events += more
        return board, events

    def still_due(self, board: AnyBoard, request: Request) -> bool:
        return True


@frozen
class RollDice(BoardAction[Any]):
    """Rolls the `dice` that were typed, such as `2d6+3`. The GM sees a player's `secret` roll."""

    type: ClassVar[str] = "roll_dice"
    by = "either"
    dice: Note
    label: Label = ""
    secret: bool = False

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        typed = LastRoll(seat=actor.seat, dice=self.dice, label=self.label, secret=self.secret)
        return throws.make_typed(state, typed, chance)


@frozen
class MakeRoll(WithDice):
    """Makes the game's roll for success with dice, for `combatant` or the creature at hand."""

    type: ClassVar[str] = "make_roll"
    shortcut: Name | None = None
    shortcuts: Routine = ()
    """Several attacks, which are made one after the other."""
    combatant: Id | None = None
    against: Id | None = None
    """Makes it an attack on this creature."""
    kind: Literal["check", "save", "attack", "death_save"] | None = None
    label: Label = ""
    level: Score | None = None
    """A GURPS skill or a trait's die, in place of the shortcut's. `damage` replaces its own too."""
    target: Modifier | None = None
    """In an attack, it counts only if the victim's AC is not known."""
    wild: bool | None = None
    """Overrides whether the creature rolls a wild die."""
    damage: Name | None = None
    location: Id | None = None
    """The hit location that a GURPS attack is aimed at."""
    slot: SpellLevel | None = None
    anyway: bool = False
    secret: bool = False

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return throws.cards_instead(state)

    def requests(self, board: AnyBoard, actor: Actor) -> list[Request]:
        return in_turn(self.request(**shared_fields(self)), self.shortcuts)


def takes_a_card(board: AnyBoard, owing: Owed) -> bool:
    """Where cards stand in for the d20, they answer the saves."""
    return owing.dc is not None and replaces_d20(board.checks)


def with_dice(board: AnyBoard, seat: str) -> list[Due]:
    """Those that the seat may roll."""
    found = owed.due(board, None if seat == GM else seat)
    return [each for each in found if not takes_a_card(board, each.owed)]


@frozen
class RollOwed(WithDice):
    """Makes the first roll that `combatant` owes, or else all that the seat's creatures owe."""

    type: ClassVar[str] = "roll_owed"
    combatant: Id | None = None
    reason: Id | None = None
    level: Score | None = None
    """A level or a die in place of the sheet's."""

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return None if with_dice(state, actor.seat) else owed.NOT_OWED

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> CombatantOffer:
        owing = dict.fromkeys(each.target.id for each in with_dice(state, actor.seat))
        return CombatantOffer(cls.type, tuple(owing))

    def about(self, state: AnyBoard, actor: Actor) -> tuple[str, ...]:
        named = self.reason and owed.topics(state, actor.seat, self.reason, self.combatant)
        return named or (f"rolls owed by {actor.seat}",)

    def requests(self, board: AnyBoard, actor: Actor) -> list[Request]:
        found = [e for e in with_dice(board, actor.seat) if self.reason in (None, e.owed.reason)]
        if self.combatant:
            named = targets.run(board, actor, self.combatant)
            found = [each for each in found if each.target.id == named.id][:1]
        else:
            found = [each for each in found if each.target.runner == actor.seat]
            found = [each for each in found if not each.owed.optional] or found
        if not found:
            raise Illegal(*owed.NOT_OWED)
        return [
            self.request(combatant=each.target.id, owed=each.owed.reason, level=self.level)
            for each in found
        ]

    def still_due(self, board: AnyBoard, request: Request) -> bool:
        """A failure can end what a later roll was to keep."""
        wanted = request.combatant, request.owed
        return any((each.target.id, each.owed.reason) == wanted for each in owed.due(board))
