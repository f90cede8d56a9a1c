"""What the GM adds to the story: the stakes of a check, and the catch of an Ace."""

from typing import Annotated, ClassVar

from annotated_types import Len

from nodice.cards.chance import Chance
from nodice.errors import Illegal
from nodice.limits import MAX_NOTE, Id
from nodice.messages import _
from nodice.rules.base import Action, Actor, Events, Objection
from nodice.rules.checks.suit_checks.course import NO_CHECK
from nodice.rules.checks.suit_checks.events import CatchNoted, StakesNoted
from nodice.rules.checks.suit_checks.state import State
from nodice.rules.frozen import frozen, replace

Story = Annotated[str, Len(1, MAX_NOTE)]

_NO_CATCH = ("no_catch", _("No such Ace has been turned since the last call."))


@frozen
class NoteStakes(Action[State]):
    """Says what the open check is about, such as after a tie.

    That holds until the check is over.
    """

    type: ClassVar[str] = "note_stakes"
    stakes: Story

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        return None if state.check else NO_CHECK

    def about(self, state: State, actor: Actor) -> tuple[str, ...]:
        return ("check",)

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        assert state.check
        noted = StakesNoted(player=state.check.player, stakes=self.stakes)
        return replace(state, check=replace(state.check, stakes=self.stakes)), (noted,)


@frozen
class NoteCatch(Action[State]):
    """Says what an Ace cost: the Ace of `player`, or else the first in the view's `catches`."""

    type: ClassVar[str] = "note_catch"
    catch: Story
    player: Id | None = None

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        return None if state.catches else _NO_CATCH

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        ace = next((each for each in state.catches if self.player in (None, each.player)), None)
        if ace is None:
            raise Illegal(*_NO_CATCH, field="player")
        rest = tuple(each for each in state.catches if each is not ace)
        noted = CatchNoted(player=ace.player, skill=ace.skill, catch=self.catch)
        return replace(state, catches=rest), (noted,)
