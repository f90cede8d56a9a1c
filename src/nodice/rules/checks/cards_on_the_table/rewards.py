"""Experience, treasure and complications, and the start of a scene."""

from dataclasses import dataclass, replace
from typing import ClassVar

from nodice.cards.chance import Chance
from nodice.errors import Illegal
from nodice.limits import Label, Score
from nodice.messages import _
from nodice.rules.base import Action, Actor, Events, Objection
from nodice.rules.checks.cards_on_the_table.dealer import Dealer
from nodice.rules.checks.cards_on_the_table.events import (
    ComplicationAdded,
    LevelGained,
    Roll,
    SceneStarted,
    TreasureGiven,
    TreasureListed,
)
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.cards_on_the_table.state import (
    MAX_KINGS,
    MAX_TREASURES,
    King,
    Rewards,
    Session,
    State,
    Treasures,
)

TREASURE, COMPLICATION = "treasure given", "complication settled"
"""The topics of the two debts. They move on when one is paid, not when one is earned."""


def earn(rewards: Rewards, roll: Roll, name: str, settings: Settings) -> tuple[Rewards, Events]:
    """Score the card that `name` played. A level comes as soon as it is earned."""
    if roll.natural is not None:
        return rewards, ()
    if roll.outcome == "success_at_cost":
        king = King(seat=roll.seat, name=name, kind=roll.kind, label=roll.label)
        kings = (*rewards.kings, king)[-MAX_KINGS:]
        return replace(rewards, complications=rewards.complications + 1, kings=kings), ()
    levels, experience = divmod(rewards.experience + roll.experience, settings.experience_per_level)
    session = rewards.session
    earned = replace(
        rewards,
        experience=experience,
        level=rewards.level + levels,
        treasure=rewards.treasure + roll.treasure,
        session=Session(
            number=session.number,
            experience=session.experience + roll.experience,
            levels=session.levels + levels,
            treasure=session.treasure + roll.treasure,
            given=session.given,
        ),
        uncorrected=None,
    )
    return earned, (LevelGained(level=earned.level),) if levels else ()


@dataclass(frozen=True, slots=True)
class GiveTreasure(Action[State]):
    """Record `what` it was, or `draw` it from the GM's list."""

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
            uncorrected=None,
        )
        return replace(state, rewards=rewards), (TreasureGiven(what=what),)


@dataclass(frozen=True, slots=True)
class SetTreasureList(Action[State]):
    type: ClassVar[str] = "set_treasure_list"
    treasures: Treasures

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        rewards = replace(state.rewards, treasure_list=self.treasures)
        return replace(state, rewards=rewards), (TreasureListed(entries=len(self.treasures)),)


@dataclass(frozen=True, slots=True)
class AddComplication(Action[State]):
    """The GM pays off a King: the one at that place among the `kings`, or else the latest."""

    type: ClassVar[str] = "add_complication"
    what: Label = ""
    king: Score | None = None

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
        rewards = replace(
            old, complications=old.complications - 1, kings=tuple(kings), settled=old.settled + 1
        )
        return replace(state, rewards=rewards), (ComplicationAdded(what=self.what, king=king),)


@dataclass(frozen=True, slots=True)
class NewScene(Action[State]):
    """Resting Kings and cards that were set aside are discarded. Only the Kings are named."""

    type: ClassVar[str] = "new_scene"

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        if state.piles.resting or state.piles.set_aside:
            return None
        return "no_resting_kings", _("No card is waiting for the next scene.")

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        dealer = Dealer(state.piles, state.settings, chance)
        dealer.start_scene()
        return replace(state, piles=dealer.finish()), (SceneStarted(cards=state.piles.resting),)
