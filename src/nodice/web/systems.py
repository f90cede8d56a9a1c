"""The regions of each system of checks. Their templates are in a folder of the system's name."""

from collections.abc import Callable
from typing import Any

from nodice.character import shortcut_for
from nodice.odds.live import check_chances
from nodice.rules.base import GM
from nodice.rules.checks.cards_on_the_table.values import NATURAL
from nodice.rules.checks.cards_on_the_table.view import GmView
from nodice.rules.checks.cards_on_the_table.view import View as CardsView
from nodice.rules.checks.suit_checks.abilities import RESCUES
from nodice.rules.checks.suit_checks.sentences import ABILITIES
from nodice.rules.checks.suit_checks.state import PROFICIENCY
from nodice.table import TableView
from nodice.web.shortcuts import BySeat

Context = dict[str, Any]

_IN_THE_TOOLS = ("settings", "session", "scored", "treasure", "treasure_list", "complications")


def _cards_on_the_table(view: TableView, shown: Context, shortcuts: BySeat) -> dict[str, Context]:
    checks: CardsView = view.checks
    fight = view.initiative
    awaited = fight.by_cards and (fight.gathering or fight.round > 0)
    needs_initiative = [
        entry
        for entry in fight.order
        if awaited and not entry.dealt and not entry.defeated and view.seat in (GM, entry.seat)
    ]
    concerned = any(each.player == view.seat for each in checks.calls) or any(
        each.player == view.seat for each in checks.death_saves
    )
    play: Context = shown | {
        # Players with nothing of their own on the table share one drawing of it.
        "seat": view.seat if concerned or shortcuts or needs_initiative else None,
        "shortcuts": shortcuts,
        "answers": {
            call.player: shortcut_for(shortcuts.get(call.player, ()), call.label, call.kind)
            for call in checks.calls
        },
        "needs_initiative": needs_initiative,
    }
    if not isinstance(checks, GmView):
        return {"play": play}
    names, offers = shown["names"], shown["offers"]
    play |= {
        "hand": sorted(checks.hand, key=NATURAL.__getitem__),
        "rivals": tuple(names.items()) if "contest" in offers else (),
        "turn_of": next((each.seat for each in fight.order if each.id == fight.current), None),
    }
    tools = {name: getattr(checks, name) for name in _IN_THE_TOOLS}
    return {
        "play": play,
        "tools": tools | {"names": names, "can": list(offers)},
        "override": {"checks": checks},
    }


def _suit_checks(view: TableView, shown: Context, shortcuts: BySeat) -> dict[str, Context]:
    odds = check_chances(view.checks, view.seat) if view.live_odds else None
    play: Context = shown | {
        "abilities": ABILITIES,
        "proficiency": PROFICIENCY,
        "rescuers": [seat for seat, pile in view.checks.piles.items() if RESCUES & set(pile.held)],
        "odds": odds and [float(odds.now.success), float(odds.now.tie), float(odds.now.failure)],
        "odds_with": {c: float(each.success) for c, each in odds.with_card.items()} if odds else {},
    }
    return {"play": play, "override": shown} if view.seat == GM else {"play": play}


REGIONS: dict[str, Callable[[TableView, Context, BySeat], dict[str, Context]]] = {
    "cards-on-the-table": _cards_on_the_table,
    "suit-checks": _suit_checks,
}
"""From a view, what all systems show of it and its shortcuts, to each region's context."""
