"""The parts of a table's page. Each is drawn from just what it shows, so most are drawn once."""

from collections import OrderedDict
from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import Any

import orjson

from nodice.odds.live import first_chances
from nodice.rules.base import GM, Offer
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.initiative.settings import BY_SPEED
from nodice.rules.parts import PARTS
from nodice.table.views import GmView, TableView
from nodice.web import stage
from nodice.web.environment import render
from nodice.web.shortcuts import BySeat, shortcuts_by_seat
from nodice.web.systems import REGIONS

Part = tuple[str, dict[str, Any]]
"""A template, and all that it is given."""

_FIGHT_ACTIONS = {action.type for part in PARTS for action in part.actions}
_SYSTEM_ACTIONS = {name: {each.type for each in system.actions} for name, system in SYSTEMS.items()}
_OF_THE_CURRENT = ("name", "count", "best", "hidden")


class _Drawn:
    """The HTML of the parts that were drawn last, up to a number of characters."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._html: OrderedDict[bytes, str] = OrderedDict()

    def of(self, part: Part, key: bytes) -> str:
        if key in self._html:
            self._html.move_to_end(key)
            return self._html[key]
        template, context = part
        html = self._html[key] = render(template, **context).strip()
        self._room -= len(html) + len(key)
        while self._room < 0:
            self._room += len(self._html.popitem(last=False)[1]) + len(key)
        return html


_drawn = _Drawn(room=2_000_000)


class OpenPage:
    """What one browser is showing, so that it is neither drawn nor sent again."""

    def __init__(self) -> None:
        self._keys: dict[str, bytes] = {}
        self._hashes: dict[str, int] = {}

    def changes(self, view: TableView, log: Sequence[stage.EventJson]) -> dict[str, str]:
        """The `regions` that differ from those of the last call."""
        changed = {}
        for name, part in _parts(view, log).items():
            key = blake2b(orjson.dumps(part), digest_size=16).digest()
            if key != self._keys.get(name):
                self._keys[name], html = key, _drawn.of(part, key)
                if hash(html) != self._hashes.get(name):
                    self._hashes[name], changed[name] = hash(html), html
        return changed


def regions(view: TableView, log: Sequence[stage.EventJson]) -> dict[str, str]:
    """HTML by the id of its region. `log` is the latest events that the seat may see."""
    return OpenPage().changes(view, log)


def _parts(view: TableView, log: Sequence[stage.EventJson]) -> dict[str, Part]:
    who = {"seat": view.seat, "gm": view.seat == GM, "names": {s.id: s.name for s in view.seats}}
    shortcuts = shortcuts_by_seat(view)
    parts = {
        "header": _header(view, who),
        "stage": _stage(view, log, who["names"], shortcuts),
        # Where cards are for initiative alone, the fight is what lies on the felt.
        "fight" if view.checks else "play": _fight(view, who),
        "own-roll": _own_roll(view, log, shortcuts),
        "log": _log(log),
        "seats": _seats(view, who),
        "shortcuts": ("table/shortcuts.html", {**who, "shortcuts": shortcuts}),
        "rules": _rules(view),
        **_checks(view, who, shortcuts),
    }
    if isinstance(view, GmView):
        shown = {"roster": view.roster, "encounters": view.encounters}
        parts["roster"] = "table/roster.html", {**who, **shown}
        parts["edit"] = "fight/edit.html", {**who, "method": view.initiative.method}
    return parts


def _by_type(offers: Iterable[Offer], wanted: set[str]) -> dict[str, Offer]:
    return {offer.type: offer for offer in offers if offer.type in wanted}


def _header(view: TableView, who: Mapping[str, Any]) -> Part:
    fight = view.initiative
    own = [entry for entry in fight.order if entry.seat == view.seat]
    return "table/header.html", {
        **who,
        "name": view.name,
        "seeded": view.seeded,
        "can": [offer.type for offer in view.offers if offer.type in ("undo", "next_turn")],
        "my_turn": any(entry.id == fight.current for entry in own),
        "up_next": any(entry.id == fight.next for entry in own),
        "joker": any(entry.choosing for entry in own),
    }


def _stage(
    view: TableView, log: Sequence[stage.EventJson], names: object, shortcuts: BySeat
) -> Part:
    events, fight = stage.on_stage(log), view.initiative
    current = next((entry for entry in fight.order if entry.id == fight.current), None)
    return "table/stage.html", {
        "names": names,
        "events": events,
        "taken_back": stage.taken_back(log, events),
        "follow_up": stage.follow_up(view, shortcuts, events),
        "settings": view.checks and view.checks.settings,
        "summary": view.summary,
        "round": fight.round,
        "gathering": fight.gathering,
        "current": current and {key: getattr(current, key, False) for key in _OF_THE_CURRENT},
    }


def _own_roll(view: TableView, log: Sequence[stage.EventJson], shortcuts: BySeat) -> Part:
    roll = stage.own_roll(log, view.seat)
    return "table/own_roll.html", {
        "event": roll if roll and roll["type"] == "dice" else None,
        "follow_up": roll and stage.follow_up(view, shortcuts, [roll]),
    }


def _fight(view: TableView, who: Mapping[str, Any]) -> Part:
    offers = _by_type(view.offers, _FIGHT_ACTIONS)
    odds = first_chances(view.initiative) if view.live_odds and view.seat == GM else None
    return "fight/fight.html", {
        **who,
        "fight": view.initiative,
        "by_speed": view.initiative.method in BY_SPEED,
        "alone": view.checks is None,
        "offers": offers,
        "odds": odds or {},
        "character": view.character and {"speed": view.character.speed},
    }


def _log(log: Sequence[stage.EventJson]) -> Part:
    undone = stage.undone_versions(log)
    lines = [
        (event["text"], event["version"] in undone, bool(event.get("secret")))
        for event in reversed(log)
    ]
    return "table/log.html", {"lines": lines}


def _seats(view: TableView, who: Mapping[str, Any]) -> Part:
    return "table/seats.html", {
        **who,
        "name": view.name,
        "seats": view.seats,
        "live_odds": view.live_odds,
    }


def _rules(view: TableView) -> Part:
    return "table/rules.html", {
        "settings": view.checks and view.checks.settings,
        "initiative": view.initiative.settings,
        "by_cards": view.initiative.by_cards,
    }


def _checks(view: TableView, who: Mapping[str, Any], shortcuts: BySeat) -> dict[str, Part]:
    if view.checks is None:
        return {}
    system = view.checks.system
    actions = _SYSTEM_ACTIONS[system]
    proxies = view.offers_as if isinstance(view, GmView) else {}
    shown = {
        **who,
        "checks": view.checks,
        "offers": _by_type(view.offers, actions),
        "offers_as": {seat: _by_type(offers, actions) for seat, offers in proxies.items()},
    }
    contexts = REGIONS[system](view, shown, shortcuts)
    return {name: (f"{system}/{name}.html", context) for name, context in contexts.items()}
