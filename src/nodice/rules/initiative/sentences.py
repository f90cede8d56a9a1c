"""The log of a fight."""

from nodice.cards import Card, french
from nodice.rules.initiative import events
from nodice.rules.wording import EventBook, Names, Words
from nodice.text import counted, listed

EVENTS = EventBook()

_CHANGES: dict[events.Change, str] = {
    "added": "{} joins the fight.",
    "removed": "{} leaves the fight.",
    "edited": "The details of {} are changed.",
    "hidden": "{} is hidden from the players.",
    "revealed": "{} appears.",
    "defeated": "{} is defeated.",
    "revived": "{} is back in the fight.",
    "split": "{} splits up.",
    "moved": "The GM moves {} in the order.",
    "chose": "{} chooses a place with the joker.",
    "holds": "{} holds.",
    "acts_now": "{} cuts in.",
    "spent_fate": "{} spends a Fate point.",
}


def _card_name(card: Card) -> str:
    """Tarot cards, and those of a GM's own deck, are their own names."""
    return french.name(card) if card in french.VALUE or card in french.JOKERS else card


@EVENTS.worded
def _changed(event: events.Changed, names: Names) -> Words:
    return Words(_CHANGES[event.change].format(event.name))


@EVENTS.worded
def _drew(event: events.Drew, names: Names) -> Words:
    if event.total is not None or event.best is None:
        return Words(f"{event.name} has initiative {event.total}.")
    among = f", of {len(event.cards)} cards" if len(event.cards) > 1 else ""
    fate = ", and has a Fate point" if event.fate else ""
    return Words(f"{event.name} acts on the {_card_name(event.best)}{among}{fate}.")


@EVENTS.worded
def _turn(event: events.Turn, names: Names) -> Words:
    return Words(f"{event.name} has the turn.")


@EVENTS.worded
def _hit_points(event: events.HitPointsChanged, names: Names) -> Words:
    change = f"loses {-event.by}" if event.by < 0 else f"regains {event.by}"
    return Words(f"{event.name} {change} HP, and is at {event.hp}.")


@EVENTS.worded
def _conditions(event: events.ConditionsSet, names: Names) -> Words:
    return Words(f"{event.name}: {listed(event.conditions) or 'no conditions'}.")


@EVENTS.worded
def _round(event: events.RoundBegan, names: Names) -> Words:
    return Words(f"Round {event.round} begins.")


@EVENTS.worded
def _initiative_called(event: events.InitiativeCalled, names: Names) -> Words:
    return Words("A fight begins: everyone plays a card for initiative.")


@EVENTS.worded
def _combat_ended(event: events.CombatEnded, names: Names) -> Words:
    return Words(f"The fight ends after {counted(event.rounds, 'round')}.")
