"""Cards on the Table, as a table sees it."""

from collections.abc import Iterator, Sequence

from nodice.cards.chance import Chance
from nodice.cards.piles import same_cards
from nodice.messages import _
from nodice.rules import dice
from nodice.rules.base import GM, Events, Moments, Players, require
from nodice.rules.checks.cards_on_the_table import (
    calls,
    overrides,
    rewards,
    rolls,
    sentences,
    sessions,
    spending,
)
from nodice.rules.checks.cards_on_the_table.real_pack import dealer_of
from nodice.rules.checks.cards_on_the_table.settings import DECKS, Settings
from nodice.rules.checks.cards_on_the_table.state import State
from nodice.rules.checks.cards_on_the_table.switches import SWITCHES
from nodice.rules.checks.cards_on_the_table.values import CARDS_NEEDED, GAME, NATURAL
from nodice.rules.checks.cards_on_the_table.view import CountedView, GmView, View, view
from nodice.rules.checks.system import System
from nodice.rules.frozen import replace
from nodice.rules.model.board import Board
from nodice.rules.model.terms import Terms
from nodice.rules.rolls.roll import Reading


class CardsOnTheTable(System[State]):
    name = "cards-on-the-table"
    title = _("Cards on the Table")
    settings = Settings
    pages = "nodice.web.checks.cards_on_the_table.pages:PAGES"
    simulation = "nodice.odds.cards_on_the_table.simulation:SIMULATION"
    state = State
    views = (View, CountedView, GmView)
    events = sentences.EVENTS
    switches = SWITCHES
    usual_game = GAME
    by_the_hours = True
    actions = (
        rolls.Play,
        rolls.GmPlay,
        calls.CallRoll,
        calls.Contest,
        calls.CancelCall,
        rolls.ClearDeathSaves,
        rewards.GiveTreasure,
        rewards.SetTreasureList,
        rewards.AddComplication,
        rewards.StrikeReward,
        rewards.NewScene,
        overrides.MoveCard,
        overrides.ShuffleUnseen,
        overrides.CorrectRewards,
    )

    def start(self, settings: Settings, chance: Chance) -> State:
        return sessions.start(settings, chance)

    def view(self, board: Board[State], seat: str) -> View:
        return view(board, seat)

    def rolls_with(self, seat: str) -> str:
        return rolls.GmPlay.type if seat == GM else rolls.Play.type

    def cards_for(
        self, state: State, seat: str, rolls: Sequence[Terms]
    ) -> Iterator[tuple[int, Sequence[Reading]]]:
        return spending.on_offer(dealer_of(state), seat, rolls)

    def plays_for_initiative(self, state: State) -> bool:
        return state.settings.initiative_cards

    def moments(self, state: State) -> Moments:
        return {
            rewards.TREASURE: state.rewards.handed_over,
            rewards.COMPLICATION: state.rewards.settled,
            rewards.RECORD: rewards.record(state.rewards),
        }

    def retuned(self, state: State, settings: Settings) -> State | None:
        return sessions.retuned(state, settings)

    def redealt(self, state: State, settings: Settings, chance: Chance) -> State:
        return sessions.redealt(state, settings, chance)

    def in_session(self, state: State, number: int) -> State:
        return sessions.in_session(state, number)

    def has_tally(self, state: State) -> bool:
        return sessions.has_tally(state)

    def end_session(self, state: State, settings: Settings, chance: Chance) -> tuple[State, Events]:
        return sessions.end(state, settings, chance)

    def follow(self, board: Board[State], chance: Chance) -> Board[State]:
        if (checks := rewards.level_by_sheets(board.checks, board.roster)) is not board.checks:
            board = replace(board, checks=checks)
        return calls.in_step(board, chance)

    def audit(self, state: State, players: Players) -> None:
        settings, piles = state.settings, state.piles
        settings.check()
        numbers = piles.hand + piles.committed + piles.set_aside
        faces = piles.scored + piles.resting
        face_up = [card for card in piles.table if card is not None]
        cards = (*face_up, *piles.deck, *piles.discard, *numbers, *faces)
        deck, places = DECKS[settings.deck_size], settings.table_size
        if settings.real_pack:
            known = faces + piles.committed
            deck, places = tuple([card for card in deck if card in known]), 0
        require(same_cards(cards, deck), "a card is missing or doubled")
        require(len(piles.table) == places, "the table has the wrong number of places")
        require(state.rewards.from_sheets < state.rewards.level, "the party has no level")
        require(all(piles.table) or not piles.deck + piles.discard, "a place was left unfilled")
        require(len(piles.hand) <= settings.hand_limit, "the GM's hand is over its limit")
        require(
            all(card in NATURAL for card in numbers) and not any(card in NATURAL for card in faces),
            "a card is where it cannot be",
        )
        side = state.opposition
        require(
            len(piles.committed) == (CARDS_NEEDED[side.mode] if side else 0)
            and (not side or dice.is_roll(side.bonus_dice or "0")),
            "a contest does not match its cards",
        )
        require(
            len(state.rewards.kings) <= state.rewards.complications, "a King's cost is not owed"
        )
        earned, tally = state.rewards.earned, state.rewards.session
        require(
            sum(each.experience for each in earned) <= tally.experience
            and sum(each.treasure for each in earned) <= tally.treasure,
            "a reward is missing from the tally",
        )
