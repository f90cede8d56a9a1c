"""Suit checks, as a table sees them."""

from collections import Counter
from dataclasses import replace

from nodice.cards.chance import Chance
from nodice.cards.french import SUITS, Suit, SuitNames
from nodice.cards.piles import same_cards
from nodice.rules.base import GM, Events, Players, require
from nodice.rules.board import Board
from nodice.rules.checks.suit_checks import (
    checks,
    overrides,
    pictures,
    sentences,
)
from nodice.rules.checks.suit_checks.abilities import BOOSTS
from nodice.rules.checks.suit_checks.events import CheckCancelled
from nodice.rules.checks.suit_checks.result import Result
from nodice.rules.checks.suit_checks.state import PICTURES, Pile, Settings, State
from nodice.rules.checks.suit_checks.view import View, view
from nodice.rules.checks.system import System


class SuitChecks(System[State]):
    name = "suit-checks"
    title = "Suit checks"
    settings = Settings
    state = State
    views = (View,)
    events = sentences.EVENTS
    stands_alone = True
    most_players = 8
    actions = (
        checks.CallCheck,
        checks.Flip,
        checks.Resolve,
        checks.CancelCheck,
        pictures.Spend,
        pictures.Arrange,
        overrides.MoveCard,
        overrides.ShuffleUnseen,
    )

    def start(self, settings: Settings, chance: Chance) -> State:
        return State(settings, {GM: Pile(None, chance.shuffle(settings.gm_cards))})

    def view(self, board: Board[State], seat: str) -> View:
        return view(board.checks, seat)

    def suit_names(self, state: State) -> SuitNames:
        return state.settings.suit_names

    def free_suits(self, players: Players) -> tuple[Suit, ...]:
        """A suit is repeated only once all four are taken."""
        taken = Counter(players.values())
        fewest = min(taken[suit] for suit in SUITS)
        return tuple(suit for suit in SUITS if taken[suit] == fewest)

    def reseat(
        self, state: State, players: Players, chance: Chance, *, at_once: bool = False
    ) -> tuple[State, Events]:
        piles = {seat: pile for seat, pile in state.piles.items() if seat == GM or seat in players}
        waiting = tuple((s, suit) for s, suit in players.items() if suit and s not in piles)
        peek = state.peek
        if peek and not {peek.seat, peek.target} <= piles.keys():
            peek = None
        state = replace(state, piles=piles, peek=peek, waiting=waiting)
        events: Events = ()
        if state.check and state.check.player not in piles:
            state, events = checks.call_off(state), (CheckCancelled(),)
        elif state.check and state.paused:
            # The one who left may have held the last King.
            state, judged = checks.judge(state, state.check, chance)
            events = tuple(event for event in judged if isinstance(event, Result))
        return checks.deal_in(state, chance) if at_once or not state.check else state, events

    def audit(self, state: State, players: Players) -> None:
        suits = [(seat, pile.suit) for seat, pile in state.piles.items()] + list(state.waiting)
        require(
            len(suits) == len(players) + 1
            and dict(suits) == {**players, GM: None}
            and all(players.values()),
            "the piles do not match the seats",
        )
        check, peek = state.check, state.peek
        flipping = (GM, check.player) if check and state.paused else ()
        for seat, pile in state.piles.items():
            own = state.settings.cards_of(pile.suit)
            cards = pile.draw + pile.discard + pile.held + pile.turned
            require(same_cards(cards, own), "a card is missing or doubled")
            require(PICTURES.issuperset(pile.held), "a held card is no picture")
            require(bool(pile.turned) == (seat in flipping), "turned cards belong to no flip")
        seated = state.piles.keys() - {GM}
        require(not state.piles[GM].held, "the GM holds a picture")
        require(check or not state.waiting, "a player has no cards")
        if check:
            require(check.player in seated, "a check is on nobody")
            require(BOOSTS.keys() >= set(check.spent), "a spent card has no such ability")
        if peek:
            require(
                {peek.seat, peek.target} <= seated
                and peek.card in set(state.piles[peek.seat].held) - BOOSTS.keys()
                and not state.paused,
                "a pile is being reordered without a Diamond",
            )
