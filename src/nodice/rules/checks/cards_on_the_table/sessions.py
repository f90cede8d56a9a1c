"""From one evening to the next, and from one set of switches to another."""

from nodice.cards.chance import Chance
from nodice.rules.base import Events
from nodice.rules.checks.cards_on_the_table.dealer import set_up
from nodice.rules.checks.cards_on_the_table.events import SessionEnded
from nodice.rules.checks.cards_on_the_table.real_pack import UNSEEN
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.cards_on_the_table.state import Rewards, Session, State
from nodice.rules.frozen import replace


def start(settings: Settings, chance: Chance) -> State:
    settings.check()
    rewards = Rewards(level=settings.starting_level)
    piles = UNSEEN if settings.real_pack else set_up(settings, chance)
    return State(settings=settings, piles=piles, rewards=rewards)


def retuned(state: State, settings: Settings) -> State | None:
    """Only other cards, another size of table or a limit below the hand need a new deal.

    Cards that are scored or resting stay where they are.
    """
    settings.check()
    old = state.settings
    if (settings.deck_size, settings.real_pack) != (old.deck_size, old.real_pack):
        return None
    if settings.table_size != old.table_size and not settings.real_pack:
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
    moved = settings.starting_level - state.settings.starting_level
    if not (levels or moved):
        return old
    level = old.level + levels + (moved - old.from_sheets if moved else 0)
    return replace(old, level=max(1, level), experience=experience, from_sheets=0)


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
