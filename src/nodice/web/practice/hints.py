"""What to do next at a practice table, and on whose screen. It follows the GM's view."""

from collections.abc import Sequence
from typing import NamedTuple

from nodice.messages import Text, _
from nodice.rules.checks.suit_checks.view import View as SuitChecks
from nodice.rules.initiative.events import Turn
from nodice.rules.views.initiative import Entry
from nodice.rules.views.prompts import Prompt
from nodice.table import GM, Logged, TableView


class Hint(NamedTuple):
    seat: str
    text: Text


def hint(view: TableView, log: Sequence[Logged]) -> Hint:
    fight = view.initiative
    if isinstance(view.checks, SuitChecks) and (found := _of_a_check(view.checks)):
        return found
    waiting = [each for each in view.prompts if each.kind not in ("turn", "legendary")]
    # The players first: their cards for initiative fill the GM's hand.
    if prompt := min(waiting, key=lambda each: each.seat == GM, default=None):
        return Hint(prompt.seat, _asked(prompt))
    current = next((each for each in fight.order if each.id == fight.current), None)
    if current is None:
        return Hint(GM, _("There is no fight. As the GM, add some foes and deal initiative."))
    if _has_acted(log):
        text = _("That was {name}'s move. End the turn.", name=current.name)
        return Hint(current.seat or GM, text)
    return _on_the_turn(view, current)


def _has_acted(log: Sequence[Logged]) -> bool:
    """Whether there has been a result since the turn began. What fell due with it is no move."""
    began = max((each.version for each in log if isinstance(each.event, Turn)), default=0)
    return any(each.version > began and each.words.headline for each in log)


def _of_a_check(checks: SuitChecks) -> Hint | None:
    if reordering := checks.reordering:
        return Hint(reordering.seat, _("Put the three cards back in the order that you like."))
    if not (check := checks.check):
        return None
    if check.phase == "after":
        return Hint(check.player, _("A King could still turn this. Spend it, or take the result."))
    if check.ties:
        return Hint(check.player, _("A tie, so the stakes rise. Flip again."))
    return Hint(check.player, _("Flip your top card against the GM's. The higher one wins."))


def _asked(prompt: Prompt) -> Text:
    if prompt.kind == "initiative" and prompt.seat == GM:
        return _("The players' numbers are your cards now. Play one for each foe's initiative.")
    return {
        "initiative": _("A fight! Play a card for initiative. Red rolls 1 to 10, black 11 to 20."),
        "defend": _("An attack is about to land. Choose what to do about it."),
        "owed": _("That calls for a roll to withstand it. No Dice has the numbers: make it."),
        "damage": _("That hit. Roll the damage, and No Dice takes it off."),
    }.get(prompt.kind, _("Something is asked of this seat. Its screen says what."))


def _on_the_turn(view: TableView, current: Entry) -> Hint:
    name, seat = current.name, current.seat or GM
    if isinstance(view.checks, SuitChecks):
        if seat == GM:
            text = _("{name} attacks. Call a check: tap a hero, then Dexterity.", name=name)
        else:
            text = _("As the GM, call a check: tap {name}, then a kind of action.", name=name)
        return Hint(GM, text)
    if not view.checks:
        text = _("The fast drew more cards. {name} is next: pick an attack and a foe.", name=name)
    elif seat == GM:
        text = _("{name} attacks. Pick the attack, a hero, and a card from your hand.", name=name)
    else:
        text = _("Pick an attack, a foe and a card. A low one will often do: the GM gets it next.")
    return Hint(seat, text)
