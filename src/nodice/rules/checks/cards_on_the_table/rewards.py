"""Experience, treasure and complications, and the start of a scene."""

from typing import ClassVar, Literal, TypeVar

from nodice.cards.chance import Chance
from nodice.errors import Illegal
from nodice.limits import Label, Score
from nodice.messages import _
from nodice.rules.base import Action, Actor, Events, Objection
from nodice.rules.checks.cards_on_the_table.events import (
    CardStruck,
    ComplicationAdded,
    FindStruck,
    KingStruck,
    LevelGained,
    LevelTakenBack,
    Roll,
    SceneStarted,
    TreasureGiven,
    TreasureListed,
)
from nodice.rules.checks.cards_on_the_table.real_pack import dealer_of
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.cards_on_the_table.state import (
    MAX_EARNINGS,
    MAX_KINGS,
    MAX_TREASURES,
    Earning,
    King,
    Rewards,
    State,
    Treasures,
)
from nodice.rules.frozen import frozen, replace
from nodice.rules.model.roster import Roster

TREASURE, COMPLICATION = "treasure given", "complication settled"
"""The topics of the two debts. They move on when one is paid, not when one is earned."""
RECORD = "rewards recorded"
"""The topic of the lists from which the GM may strike."""

_NOTHING_TO_STRIKE = "nothing_to_strike", _("The record has no such reward.")
T = TypeVar("T")


def earn(rewards: Rewards, roll: Roll, name: str, settings: Settings) -> tuple[Rewards, Events]:
    """Score the card that `name` played. A level comes as soon as it is earned."""
    if roll.natural is not None:
        return rewards, ()
    if roll.outcome == "success_at_cost":
        king = King(seat=roll.seat, name=name, kind=roll.kind, label=roll.label)
        kings = (*rewards.kings, king)[-MAX_KINGS:]
        return replace(rewards, complications=rewards.complications + 1, kings=kings), ()
    if not (roll.experience or roll.treasure):
        return rewards, ()
    earning = Earning(
        card=roll.used,
        name=name,
        kind=roll.kind,
        label=roll.label,
        experience=roll.experience,
        treasure=roll.treasure,
    )
    listed = replace(rewards, earned=(*rewards.earned, earning)[-MAX_EARNINGS:])
    return _counted(listed, roll.experience, roll.treasure, settings)


def _counted(
    old: Rewards, experience: int, treasure: int, settings: Settings
) -> tuple[Rewards, Events]:
    """Add to the party's standing and to the session's tally, or take from both."""
    per_level, tally = settings.experience_per_level, old.session
    points = max(0, (old.level - 1) * per_level + old.experience + experience)
    level = points // per_level + 1
    new = replace(
        old,
        experience=points % per_level,
        level=level,
        treasure=max(0, old.treasure + treasure),
        session=replace(
            tally,
            experience=tally.experience + experience,
            levels=max(0, tally.levels + level - old.level),
            treasure=tally.treasure + treasure,
        ),
    )
    if level == old.level:
        return new, ()
    told = LevelGained(level=level) if level > old.level else LevelTakenBack(level=level)
    return replace(new, from_sheets=0), (told,)


def level_by_sheets(state: State, roster: Roster) -> State:
    """The party has the level of its players' highest sheet, unless it has earned a higher one."""
    old = state.rewards
    if old.level_set or state.settings.starting_level != 1:
        return state
    own = old.level - old.from_sheets
    level = max(own, roster.highest_level)
    if level == old.level:
        return state
    return replace(state, rewards=replace(old, level=level, from_sheets=level - own))


@frozen
class GiveTreasure(Action[State]):
    """Hands over one treasure that is owed.

    Say `what` it is, or `draw` it from the GM's list. With `seen`, it is too late once another has
    been given.
    """

    type: ClassVar[str] = "give_treasure"
    what: Label = ""
    draw: bool = False

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        return None if state.rewards.treasure else ("nothing_owed", _("No treasure is owed."))

    def about(self, state: State, actor: Actor) -> tuple[str, ...]:
        return (TREASURE,)

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        rewards, what = state.rewards, self.what
        if self.draw:
            if not (treasures := rewards.treasure_list):
                advice = _("Write a list of treasures to draw from first.")
                raise Illegal("no_treasure_list", advice)
            what = treasures[chance.of("treasure").roll(len(treasures)) - 1]
        given = (*rewards.session.given, what)[-MAX_TREASURES:]
        rewards = replace(
            rewards,
            treasure=rewards.treasure - 1,
            handed_over=rewards.handed_over + 1,
            session=replace(rewards.session, given=given),
        )
        return replace(state, rewards=rewards), (TreasureGiven(what=what),)


@frozen
class SetTreasureList(Action[State]):
    """Replaces the GM's secret list of treasures to draw from."""

    type: ClassVar[str] = "set_treasure_list"
    treasures: Treasures

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        rewards = replace(state.rewards, treasure_list=self.treasures)
        return replace(state, rewards=rewards), (TreasureListed(entries=len(self.treasures)),)


@frozen
class AddComplication(Action[State]):
    """Pays off a King with a complication.

    With `seen`, it is too late once another has been paid off.
    """

    type: ClassVar[str] = "add_complication"
    what: Label = ""
    king: Score | None = None
    """Its place in the view's `kings`, counting from 0. By default, the latest."""

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        if state.rewards.complications:
            return None
        return "nothing_owed", _("No complication is owed.")

    def about(self, state: State, actor: Actor) -> tuple[str, ...]:
        return (COMPLICATION,)

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        old, kings = state.rewards, list(state.rewards.kings)
        if self.king is not None and self.king >= len(kings):
            raise Illegal("nothing_owed", _("No complication is owed for that King."), "king")
        king = kings.pop(-1 if self.king is None else self.king) if kings else None
        rewards = _without_king(old, tuple(kings))
        return replace(state, rewards=rewards), (ComplicationAdded(what=self.what, king=king),)


def _without_king(old: Rewards, left: tuple[King, ...]) -> Rewards:
    return replace(old, complications=old.complications - 1, kings=left, settled=old.settled + 1)


@frozen
class StrikeReward(Action[State]):
    """Takes a mistake out of the record of rewards.

    No card moves. That of a real pack was perhaps never played, so it can be named again.
    """

    type: ClassVar[str] = "strike_reward"
    among: Literal["earned", "kings", "given"]
    place: Score
    """Counts from 0, in the view's list that `among` names."""

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        return None if any(record(state.rewards)) else _NOTHING_TO_STRIKE

    def about(self, state: State, actor: Actor) -> tuple[str, ...]:
        return (RECORD,)

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        old = state.rewards
        events: Events
        if self.among == "earned":
            struck, earned = self._taken_from(old.earned)
            new, levelled = _counted(
                replace(old, earned=earned), -struck.experience, -struck.treasure, state.settings
            )
            events = (CardStruck(card=struck.card), *levelled)
            if state.settings.real_pack:
                scored = tuple([card for card in state.piles.scored if card != struck.card])
                state = replace(state, piles=replace(state.piles, scored=scored))
        elif self.among == "kings":
            _king, kings = self._taken_from(old.kings)
            new = _without_king(old, kings)
            events = (KingStruck(),)
        else:
            what, given = self._taken_from(old.session.given)
            tally = replace(old.session, given=given)
            new = replace(old, session=tally, treasure=old.treasure + 1)
            events = (FindStruck(what=what),)
        return replace(state, rewards=new), events

    def _taken_from(self, items: tuple[T, ...]) -> tuple[T, tuple[T, ...]]:
        if self.place >= len(items):
            raise Illegal(*_NOTHING_TO_STRIKE, "place")
        return items[self.place], items[: self.place] + items[self.place + 1 :]


def record(rewards: Rewards) -> tuple[tuple[Earning, ...], tuple[King, ...], tuple[str, ...]]:
    return rewards.earned, rewards.kings, rewards.session.given


@frozen
class NewScene(Action[State]):
    """Starts a new scene: resting Kings and secret cards that were set aside are discarded.

    The log names only the Kings.
    """

    type: ClassVar[str] = "new_scene"

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        if state.piles.resting or state.piles.set_aside:
            return None
        return "no_resting_kings", _("No card is waiting for the next scene.")

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        dealer = dealer_of(state, chance)
        dealer.start_scene()
        return replace(state, piles=dealer.finish()), (SceneStarted(cards=state.piles.resting),)
