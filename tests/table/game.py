"""A table to test on, whose cards are laid out as text: `"7H QS 10D"`."""

from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

import pytest

from nodice import Refusal, table
from nodice.cards.chance import Chance
from tests.table.random_play import plain

GM = table.GM
ADA, BO, CY, DI = "p1", "p2", "p3", "p4"
NAMES = ("Ada", "Bo", "Cy", "Di", "Eve", "Flo", "Gus", "Hal")


def cards(text):
    """A list of cards. Those with spaces in their names are set apart by commas."""
    return text.split(", ") if ", " in text else text.split()


@contextmanager
def stacked(text):
    """Every shuffle puts these cards on top, as far as it has them, and moves no other."""

    def shuffle(chance, items):
        rest = list(items)
        top = [rest.pop(rest.index(card)) for card in cards(text) if card in rest]
        return (*top, *rest)

    with patch.object(Chance, "shuffle", shuffle):
        yield


def only(kind, events):
    (event,) = (event for event in events if event["type"] == kind)
    return event


def picked(fields, *names):
    return tuple(fields[name] for name in names)


class Game:
    """Ada, Bo, Cy and Di sit down in that order. Every action is followed by an audit."""

    def __init__(self, players=2, secret="secret", **setup):
        self.history = [table.create(setup, secret)]
        for name in NAMES[:players]:
            self.join(name)

    @property
    def state(self):
        return self.history[-1].state

    def join(self, name, suit=None):
        return self._keep(table.join(self.state, {"name": name, "suit": suit})).seat

    def act(self, by, type, /, **fields):
        """The events that the seat sees. `as_` stands for `as`."""
        action = {"type": type} | {name.rstrip("_"): value for name, value in fields.items()}
        earlier = None
        if table.wants_earlier(self.state, by, action):
            earlier = self.history[self.state.undo_to - 1].state
        self._keep(table.act(self.state, by, action, earlier))
        return self.last_events(by)

    def refusal(self, by, type, /, **fields):
        with pytest.raises(Refusal) as raised:
            self.act(by, type, **fields)
        return raised.value

    def refused(self, by, type, /, **fields):
        return self.refusal(by, type, **fields).code

    def view(self, seat=GM):
        return plain(table.Views(self.state).of(seat))

    def preview(self, seat, action):
        return plain(table.Views(self.state).preview(seat, action))

    def turn(self, seat, creature=None):
        return plain(table.Views(self.state).turn(seat, creature or seat))

    def checks(self, seat=GM):
        return self.view(seat)["checks"]

    def offers(self, seat):
        return {offer["type"]: offer for offer in self.view(seat)["offers"]}

    def last_events(self, seat):
        return [event.data for event in self.history[-1].events if event.seen_by(seat)]

    def log(self, seat):
        events = [event for step in self.history for event in step.events]
        return table.seen(table.in_hindsight(events), seat)

    def rig(self, **changes):
        """Change the state of the system of checks behind everyone's back."""
        board = replace(self.state.board, checks=replace(self.state.board.checks, **changes))
        state = replace(self.state, board=board)
        self._keep(replace(self.history.pop(), state=state))

    def _keep(self, step):
        table.audit(step.state)
        self.history.append(step)
        return step
