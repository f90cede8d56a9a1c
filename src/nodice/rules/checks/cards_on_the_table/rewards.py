"""Experience, treasure and complications; scenes and sessions."""

from dataclasses import dataclass, replace
from typing import ClassVar

from nodice.cards.chance import Chance
from nodice.errors import Illegal
from nodice.limits import Label
from nodice.rules.base import Action, Actor, Events, Objection
from nodice.rules.checks.cards_on_the_table.dealer import Dealer, set_up
from nodice.rules.checks.cards_on_the_table.events import (
    ComplicationAdded,
    LevelGained,
    Roll,
    SceneStarted,
    SessionEnded,
    TreasureGiven,
    TreasureListed,
)
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.cards_on_the_table.state import (
    MAX_TREASURES,
    Rewards,
    Session,
    State,
    Treasures,
)


def earn(rewards: Rewards, roll: Roll, settings: Settings) -> tuple[Rewards, Events]:
    """Score a face card or joker. A level comes as soon as it is earned."""
    levels, experience = divmod(rewards.experience + roll.experience, settings.experience_per_level)
    session = rewards.session
    earned = Rewards(
        experience,
        rewards.level + levels,
        rewards.treasure + roll.treasure,
        rewards.complications + (roll.outcome == "success_at_cost"),
        Session(
            session.number,
            session.experience + roll.experience,
            session.levels + levels,
            session.treasure + roll.treasure,
            session.given,
        ),
        rewards.treasure_list,
    )
    return earned, (LevelGained(earned.level),) if levels else ()


@dataclass(frozen=True, slots=True)
class GiveTreasure(Action[State]):
    """Record `what` it was, or `draw` it from the GM's list."""

    type: ClassVar[str] = "give_treasure"
    what: Label = ""
    draw: bool = False

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        return None if state.rewards.treasure else ("nothing_owed", "No treasure is owed.")

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        rewards, what = state.rewards, self.what
        if self.draw:
            if not rewards.treasure_list:
                raise Illegal("no_treasure_list", "Write a list of treasures to draw from first.")
            what = rewards.treasure_list[chance.roll(len(rewards.treasure_list)) - 1]
        given = (*rewards.session.given, what or "a treasure")[-MAX_TREASURES:]
        session = replace(rewards.session, given=given)
        rewards = replace(rewards, treasure=rewards.treasure - 1, session=session)
        return replace(state, rewards=rewards), (TreasureGiven(given[-1]),)


@dataclass(frozen=True, slots=True)
class SetTreasureList(Action[State]):
    type: ClassVar[str] = "set_treasure_list"
    treasures: Treasures

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        rewards = replace(state.rewards, treasure_list=self.treasures)
        return replace(state, rewards=rewards), (TreasureListed(len(self.treasures)),)


@dataclass(frozen=True, slots=True)
class AddComplication(Action[State]):
    """The GM pays off a King."""

    type: ClassVar[str] = "add_complication"
    what: Label = ""

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        return None if state.rewards.complications else ("nothing_owed", "No complication is owed.")

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        rewards = replace(state.rewards, complications=state.rewards.complications - 1)
        return replace(state, rewards=rewards), (ComplicationAdded(self.what),)


@dataclass(frozen=True, slots=True)
class NewScene(Action[State]):
    type: ClassVar[str] = "new_scene"

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        return None if state.piles.resting else ("no_resting_kings", "No King is resting.")

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        dealer = Dealer(state.piles, state.settings, chance)
        dealer.discard += dealer.resting
        dealer.resting = ()
        return replace(state, piles=dealer.finish()), (SceneStarted(state.piles.resting),)


def end_session(state: State, settings: Settings, chance: Chance) -> tuple[State, Events]:
    """Tally the session and set up the next. A dying character is still dying."""
    settings.check()
    old = state.rewards
    ended = SessionEnded(old.session, old.level, old.experience, old.treasure, old.complications)
    rewards = replace(old, session=Session(old.session.number + 1))
    piles = set_up(settings, chance)
    return replace(state, settings=settings, piles=piles, rewards=rewards, calls=()), (ended,)
