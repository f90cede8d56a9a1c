"""The log of a fight."""

from nodice.cards.names import the_drawn_card
from nodice.messages import Message, _, ngettext, sentences
from nodice.rules.initiative import events
from nodice.rules.wording import EventBook, Names, Words

EVENTS = EventBook()


@EVENTS.worded
def _changed(event: events.Changed, names: Names) -> Words:
    name = event.name
    told: dict[events.Change, Message] = {
        "added": _("{name} joins the fight.", name=name),
        "removed": _("{name} leaves the fight.", name=name),
        "edited": _("The details of {name} are changed.", name=name),
        "hidden": _("{name} is hidden from the players.", name=name),
        "revealed": _("{name} appears.", name=name),
        "defeated": _("{name} is defeated.", name=name),
        "revived": _("{name} is back in the fight.", name=name),
        "split": _("{name} splits up.", name=name),
        "moved": _("The GM moves {name} in the order.", name=name),
        "chose": _("{name} chooses a place with the joker.", name=name),
        "holds": _("{name} holds.", name=name),
        "acts_now": _("{name} cuts in.", name=name),
        "spent_fate": _("{name} spends a Fate point.", name=name),
        "redrew": _("{name} spends a Benny on a new card.", name=name),
    }
    return Words(told[event.change])


@EVENTS.worded
def _drew(event: events.Drew, names: Names) -> Words:
    name, best = event.name, event.best
    if event.total is not None or best is None:
        return Words(_("{name} has initiative {total}.", name=name, total=event.total))
    card = the_drawn_card(best)
    if len(event.cards) > 1:
        draws = ngettext(
            "{name} keeps {card}, of {count} card.",
            "{name} keeps {card}, of {count} cards.",
            len(event.cards),
            name=name,
            card=card,
        )
    else:
        draws = _("{name} draws {card}.", name=name, card=card)
    fate = _("{name} has a Fate point.", name=name) if event.fate else None
    return Words(sentences(draws, fate))


@EVENTS.worded
def _turn(event: events.Turn, names: Names) -> Words:
    return Words(_("{name} has the turn.", name=event.name))


@EVENTS.worded
def _round(event: events.RoundBegan, names: Names) -> Words:
    return Words(_("Round {number} begins.", number=event.round))


@EVENTS.worded
def _initiative_called(event: events.InitiativeCalled, names: Names) -> Words:
    return Words(_("A fight begins: everyone plays a card for initiative."))


@EVENTS.worded
def _draw_called(event: events.DrawCalled, names: Names) -> Words:
    return Words(_("Everyone draws for round {number}, and names their card.", number=event.round))


@EVENTS.worded
def _combat_ended(event: events.CombatEnded, names: Names) -> Words:
    return Words(
        ngettext(
            "The fight ends after {count} round.",
            "The fight ends after {count} rounds.",
            event.rounds,
        )
    )
