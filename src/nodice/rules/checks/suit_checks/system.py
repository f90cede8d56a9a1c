"""Suit checks, as a table sees them."""

from collections import Counter

from nodice.cards.chance import Chance
from nodice.cards.french import SUITS, Suit, SuitNames
from nodice.cards.piles import same_cards
from nodice.messages import _
from nodice.rules.base import GM, Actor, Events, Moments, Players, require
from nodice.rules.checks.suit_checks import checks, course, notes, overrides, pictures, sentences
from nodice.rules.checks.suit_checks.abilities import BOOSTS
from nodice.rules.checks.suit_checks.state import PICTURES, Pile, Settings, State
from nodice.rules.checks.suit_checks.switches import SWITCHES
from nodice.rules.checks.suit_checks.view import View, view
from nodice.rules.checks.system import System
from nodice.rules.frozen import replace
from nodice.rules.model.board import Board


class SuitChecks(System[State]):
    name = "suit-checks"
    title = _("Suit checks")
    settings = Settings
    pages = "nodice.web.checks.suit_checks.pages:PAGES"
    simulation = "nodice.odds.suit_checks.simulation:SIMULATION"
    state = State
    views = (View,)
    events = sentences.EVENTS
    switches = SWITCHES
    stands_alone = True
    most_players = 8
    actions = (
        checks.CallCheck,
        checks.Flip,
        checks.Resolve,
        checks.CancelCheck,
        notes.NoteStakes,
        notes.NoteCatch,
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
        catches = tuple(each for each in state.catches if each.player in piles)
        state = replace(state, piles=piles, peek=peek, waiting=waiting, catches=catches)
        state, events = course.without_absent(state, chance, frozenset())
        return course.deal_in(state, chance) if at_once or not state.check else state, events

    def excuse(self, state: State, away: frozenset[str], chance: Chance) -> tuple[State, Events]:
        events: Events = ()
        if state.peek and state.peek.seat in away:
            state, events = pictures.Arrange().apply(state, Actor(GM), chance)
        state, more = course.without_absent(state, chance, away)
        return state, events + more

    def moments(self, state: State) -> Moments:
        check = state.check
        return {
            "check": check and check.player,
            "flip": check and (check.player, check.ties, check.phase),
            "so far": check.spent if check and state.paused else None,
            "turned": len(state.piles[GM].draw),
            "peek": state.peek,
        }

    def retuned(self, state: State, settings: Settings) -> State | None:
        unchanged = settings.gm_deck == state.settings.gm_deck
        return replace(state, settings=settings) if unchanged else None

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
        require(all(each.player in seated for each in state.catches), "a catch is nobody's")
        if check:
            require(check.player in seated, "a check is on nobody")
            called = (check.player, *check.then)
            require(len(seated.intersection(called)) == len(called), "a call is on nobody")
            require(BOOSTS.keys() >= set(check.spent), "a spent card has no such ability")
        if peek:
            require(
                {peek.seat, peek.target} <= seated
                and peek.card in set(state.piles[peek.seat].held) - BOOSTS.keys()
                and not state.paused,
                "a pile is being reordered without a Diamond",
            )
