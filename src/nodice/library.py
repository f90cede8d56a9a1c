"""A table in memory, for programs: the same actions, views and events as the JSON API."""

import secrets
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from nodice import table
from nodice.table.wire import plain

if TYPE_CHECKING:
    from nodice.shapes import Event, Preview, TableView, Turn

_DEFAULTS: Mapping[str, Any] = MappingProxyType({})


class Table:
    """A game with no server. The arguments are those of `POST /api/tables`.

    `checks=None` is a table that uses cards for initiative alone.
    """

    def __init__(
        self,
        name: str = "",
        *,
        game: str | None = None,
        checks: Mapping[str, Any] | None = _DEFAULTS,
        initiative: Mapping[str, Any] = _DEFAULTS,
        switches: Mapping[str, Any] = _DEFAULTS,
        seed: int | str | None = None,
    ) -> None:
        setup = {
            "name": name,
            "game": game,
            "checks": checks,
            "initiative": initiative,
            "switches": switches,
            "seed": seed,
        }
        self._history = [table.create(setup, secrets.token_hex(32))]

    @property
    def gm(self) -> "Seat":
        return Seat(self, table.GM)

    def join(self, name: str, suit: str | None = None) -> "Seat":
        """Seat a player. `suit` (`S`, `C`, `D` or `H`) matters only in suit checks."""
        step = table.join(self._state, {"name": name, "suit": suit})
        self._history.append(step)
        return Seat(self, step.seat)

    def __repr__(self) -> str:
        return f"<Table {self._state.name!r}: {self._state.summary}>"

    @property
    def _state(self) -> table.TableState:
        return self._history[-1].state

    def _act(self, seat: str, action: dict[str, Any]) -> table.Step:
        state = self._state
        undoing = state.undo_to if table.wants_earlier(state, seat, action) else None
        earlier = self._history[undoing - 1].state if undoing else None
        self._history.append(table.act(state, seat, action, earlier))
        return self._history[-1]


class Seat:
    """One seat's way into a table: `table.gm`, or what `table.join` returns."""

    def __init__(self, at: Table, id: str) -> None:
        self._table = at
        self.id = id

    @property
    def view(self) -> "TableView":
        """All that this seat may know, as plain dicts and lists."""
        view: TableView = plain(table.Views(self._table._state).of(self.id))
        return view

    @property
    def log(self) -> list["Event"]:
        """Every event that this seat may see, oldest first."""
        events = [event for step in self._table._history for event in step.events]
        return self._seen(table.in_hindsight(events))

    def act(self, type: str, /, **fields: Any) -> list["Event"]:
        """Take an action and return its events, or raise a `Refusal` and change nothing."""
        return self._seen(self._table._act(self.id, {**fields, "type": type}).events)

    def preview(self, type: str, /, **fields: Any) -> "Preview":
        """The terms of the rolls that an action would make. Its `cards` can be left out."""
        views = table.Views(self._table._state)
        found: Preview = plain(views.preview(self.id, {**fields, "type": type}))
        return found

    def turn(self, creature: str | None = None) -> "Turn":
        """What a creature can do, on its turn or not. A player's own is the usual one."""
        found: Turn = plain(table.Views(self._table._state).turn(self.id, creature or self.id))
        return found

    def __repr__(self) -> str:
        return f"<Seat {self.id}>"

    def _seen(self, events: Iterable[table.Logged]) -> list["Event"]:
        return [plain(event) for event in table.seen(events, self.id)]
