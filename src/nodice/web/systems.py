"""What each system's templates need besides its view. They are in a folder of the same name."""

from collections.abc import Callable
from typing import Any

from nodice.character import shortcut_for
from nodice.odds.live import check_chances
from nodice.rules.base import GM
from nodice.rules.cards_on_the_table import values
from nodice.rules.cards_on_the_table.view import View as CardsView
from nodice.rules.suit_checks.abilities import RESCUES
from nodice.rules.suit_checks.state import PROFICIENCY
from nodice.rules.suit_checks.words import ABILITIES
from nodice.table import TableView
from nodice.web.shortcuts import shortcuts_by_seat


def _cards_on_the_table(view: TableView) -> dict[str, Any]:
    checks: CardsView = view.checks
    fight = view.initiative
    awaited = fight.by_cards and (fight.gathering or fight.round > 0)
    needs_initiative = [
        entry
        for entry in fight.order
        if awaited and not entry.dealt and not entry.defeated and view.seat in (GM, entry.seat)
    ]
    shortcuts = shortcuts_by_seat(view)
    called = any(call.player == view.seat for call in checks.calls)
    dying = any(saves.player == view.seat for saves in checks.death_saves)
    return {
        # Players with nothing of their own on the table share one drawing of it.
        "seat": view.seat if called or dying or shortcuts or needs_initiative else None,
        "natural": values.NATURAL,
        "precedence": {
            card: values.precedence(card, checks.settings) for card in checks.table if card
        },
        "shortcuts": shortcuts,
        "answers": {
            call.player: shortcut_for(shortcuts.get(call.player, ()), call.label, call.kind)
            for call in checks.calls
        },
        "needs_initiative": needs_initiative,
        "turn_of": next((e.seat for e in fight.order if e.id == fight.current), None),
    }


def _suit_checks(view: TableView) -> dict[str, Any]:
    odds = check_chances(view.checks, view.seat) if view.live_odds else None
    return {
        "abilities": ABILITIES,
        "proficiency": PROFICIENCY,
        "rescuers": [s for s, pile in view.checks.piles.items() if RESCUES & set(pile.held)],
        "odds": odds and [float(odds.now.success), float(odds.now.tie), float(odds.now.failure)],
        "odds_with": {c: float(each.success) for c, each in odds.with_card.items()} if odds else {},
    }


EXTRAS: dict[str, Callable[[TableView], dict[str, Any]]] = {
    "cards-on-the-table": _cards_on_the_table,
    "suit-checks": _suit_checks,
}
