"""From one evening to the next, and from one set of switches to another."""

from dataclasses import replace

from nodice.cards.chance import Chance
from nodice.rules.base import Events
from nodice.rules.checks.cards_on_the_table.dealer import set_up
from nodice.rules.checks.cards_on_the_table.events import SessionEnded
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.cards_on_the_table.state import Rewards, Session, State


def start(settings: Settings, chance: Chance) -> State:
    settings.check()
    rewards = Rewards(level=settings.starting_level)
    return State(settings=settings, piles=set_up(settings, chance), rewards=rewards)


def retuned(state: State, settings: Settings) -> State | None:
    """Only another deck, another size of table or a limit below the hand needs a new deal.

    Cards that are scored or resting stay where they are.
    """
    settings.check()
    old = state.settings
    if (settings.deck_size, settings.table_size) != (old.deck_size, old.table_size):
        return None
    if len(state.piles.hand) > settings.hand_limit:
        return None
    return replace(state, settings=settings, rewards=_carried_over(state, settings))


def redealt(state: State, settings: Settings, chance: Chance) -> State:
    """An open contest lapses."""
    return replace(start(settings, chance), rewards=_carried_over(state, settings))


def _carried_over(state: State, settings: Settings) -> Rewards:
    """The party keeps what it has earned, on top of its starting level."""
    old = state.rewards
    levels, experience = divmod(old.experience, settings.experience_per_level)
    level = old.level + levels + settings.starting_level - state.settings.starting_level
    return replace(old, level=max(1, level), experience=experience)


def in_session(state: State, number: int) -> State:
    if state.rewards.session.number == number:
        return state
    rewards = replace(state.rewards, session=Session(number=number), earned=())
    return replace(state, rewards=rewards)


def has_tally(state: State) -> bool:
    session = state.rewards.session
    return session != Session(number=session.number)


def end(state: State, settings: Settings, chance: Chance) -> tuple[State, Events]:
    """Tally the session and set up the next. What is owed stays owed."""
    old = state.rewards
    ended = SessionEnded(
        session=old.session,
        level=old.level,
        experience=old.experience,
        treasure_owed=old.treasure,
        complications_owed=old.complications,
    )
    return in_session(redealt(state, settings, chance), old.session.number + 1), (ended,)
