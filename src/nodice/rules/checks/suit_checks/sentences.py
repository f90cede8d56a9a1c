"""The log of suit checks, and what the pictures say."""

from nodice.cards import Card, french
from nodice.rules.base import GM
from nodice.rules.checks.suit_checks import events
from nodice.rules.checks.suit_checks.result import Bonus, Outcome, Result
from nodice.rules.checks.suit_checks.state import PICTURES, Skill
from nodice.rules.wording import EventBook, Names, Words
from nodice.text import added

EVENTS = EventBook()

OUTCOMES: dict[Outcome, str] = {
    "success": "Success",
    "success_with_catch": "Success, with a catch",
    "tie": "Tie: the stakes rise",
    "failure": "Failure",
}
ABILITIES: dict[Card, str] = {
    "JS": "+1",
    "QS": "+1",
    "KS": "+2",
    "JC": "turn one more card, keep the highest",
    "QC": "turn one more card, keep the highest",
    "KC": "turn one more card, keep the highest",
    "JH": "the GM turns one more, keeps the lowest",
    "QH": "the GM turns two more, keeps the lowest",
    "KH": "the GM turns one more, keeps the lowest",
    "JD": "reorder the next three cards",
    "QD": "reorder the next three cards",
    "KD": "reorder or discard the next three cards",
}
_PLACES: dict[events.Place, str] = {
    "draw": "into the draw pile",
    "discard": "to the top of the discard pile",
    "held": "to the held pictures",
}


def _whose(seat: str, names: Names) -> str:
    return "the GM's" if seat == GM else f"{names.seat(seat)}'s"


def _source(bonus: Bonus, skill: Skill, names: Names) -> str:
    if bonus.source == "proficiency":
        return skill.title()
    return "same suit" if bonus.source == "same_suit" else french.name(bonus.source, names.suits)


def _working(result: Result, names: Names) -> str:
    """`Ada turns … against …: 9 + 2 Strength + 1 same suit = 12 against 11`."""
    terms = [f"{added(b.amount)} {_source(b, result.skill, names)}" for b in result.bonuses]
    own = " ".join([str(french.VALUE[result.player_card]), *terms])
    if terms:
        own += f" = {result.total}"
    gm = str(french.VALUE[result.gm_card])
    if result.difficulty:
        gm += f" {added(result.difficulty)} difficulty = {result.gm_total}"
    return (
        f"{names.seat(result.player)} turns {names.cards(result.player_cards)}, the GM"
        f" {names.cards(result.gm_cards)}: {own} against {gm}."
    )


@EVENTS.worded
def _result(result: Result, names: Names) -> Words:
    verdict = OUTCOMES[result.outcome]
    if result.straight and result.outcome == "success":
        verdict = "Success: a straight"
    text = f"{_working(result, names)} {verdict}."
    if result.player_card in PICTURES:
        text += f" {names.seat(result.player)} holds {names.card(result.player_card)}."
    return Words(text, verdict)


@EVENTS.worded
def _paused(event: events.Paused, names: Names) -> Words:
    so_far = f"{event.so_far.outcome.title()} so far"
    king = french.rank_name("K", names.suits)
    return Words(f"{_working(event.so_far, names)} {so_far}, but a {king} could help.", so_far)


@EVENTS.worded
def _check_called(event: events.CheckCalled, names: Names) -> Words:
    kind = "a check" if event.skill == "other" else f"a check of {event.skill.title()}"
    harder = f", difficulty {event.difficulty:+}" if event.difficulty else ""
    return Words(f"The GM asks {names.seat(event.player)} for {kind}{harder}.")


@EVENTS.worded
def _check_cancelled(event: events.CheckCancelled, names: Names) -> Words:
    return Words("The check is called off.")


@EVENTS.worded
def _spent(event: events.Spent, names: Names) -> Words:
    what = "pile" if french.suit(event.card) == "D" else "check"
    whose = "their own" if event.target == event.seat else _whose(event.target, names)
    return Words(
        f"{names.seat(event.seat)} spends {names.card(event.card)} on {whose} {what}:"
        f" {ABILITIES[event.card]}."
    )


@EVENTS.worded
def _arranged(event: events.Arranged, names: Names) -> Words:
    discarded = f", less {names.cards(event.discarded)}" if event.discarded else ""
    return Words(f"The cards go back on {_whose(event.target, names)} pile{discarded}.")


@EVENTS.worded
def _card_moved(event: events.CardMoved, names: Names) -> Words:
    card = french.name(event.card, names.suits)
    return Words(f"Override: the GM moves {_whose(event.seat, names)} {card} {_PLACES[event.to]}.")


@EVENTS.worded
def _unseen_shuffled(event: events.UnseenShuffled, names: Names) -> Words:
    return Words("Override: the GM shuffles every draw pile.")
