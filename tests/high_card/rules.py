from typing import ClassVar, Literal

from nodice.cards import Cards, french
from nodice.cards.piles import draw, same_cards
from nodice.limits import Score
from nodice.messages import _
from nodice.rules.base import Action, Event, require
from nodice.rules.checks.system import System
from nodice.rules.frozen import frozen, replace
from nodice.rules.switch import Switch
from nodice.rules.wording import EventBook, Names, Words

EVENTS = EventBook()


@frozen
class Settings:
    system: Literal["high-card"] = "high-card"
    needed: Score = 8


@frozen
class State:
    settings: Settings
    deck: Cards
    discard: Cards = ()


@frozen
class View:
    system: str
    settings: Settings
    cards_left: int


@frozen
class Turned(Event):
    type: ClassVar[str] = "turned"
    is_play = True
    seat: str
    card: french.PackCard
    high: bool


@EVENTS.worded
def _turned(event: Turned, names: Names) -> Words:
    text = _("{name} turns {card}.", name=names.seat(event.seat), card=names.card(event.card))
    return Words(text, _("High") if event.high else _("Low"))


@frozen
class TurnCard(Action[State]):
    type: ClassVar[str] = "turn_card"
    by = "player"

    def apply(self, state, actor, chance):
        (card,), deck, discard = draw(1, state.deck, state.discard, chance)
        high = french.VALUE[card] >= state.settings.needed
        turned = Turned(seat=actor.seat, card=card, high=high)
        return replace(state, deck=deck, discard=(*discard, card)), (turned,)


class HighCard(System[State]):
    name = "high-card"
    title = _("High card")
    settings = Settings
    state = State
    views = (View,)
    actions = (TurnCard,)
    events = EVENTS
    switches = (Switch("needed", _("The lowest card that succeeds")),)
    pages = "tests.high_card.pages:PAGES"

    def start(self, settings, chance):
        return State(settings=settings, deck=chance.shuffle(french.PACK))

    def view(self, board, seat):
        state = board.checks
        return View(system=self.name, settings=state.settings, cards_left=len(state.deck))

    def retuned(self, state, settings):
        return replace(state, settings=settings)

    def audit(self, state, players):
        require(same_cards(state.deck + state.discard, french.PACK), "a card is missing or doubled")
