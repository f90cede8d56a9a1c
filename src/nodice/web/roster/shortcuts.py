"""The shortcuts that a seat can use."""

from dataclasses import dataclass

from nodice.character import Shortcut
from nodice.rules.base import GM
from nodice.rules.initiative.view import GmEntry
from nodice.table.views import GmView, TableView

BySeat = dict[str, list[Shortcut]]

_KINDS = ("attack", "effect", "save", "check")


@dataclass(frozen=True, slots=True)
class FoeShortcut(Shortcut):
    """Its name says whose it is, so a hidden foe's is rolled in secret."""

    hidden: bool = False


def shortcuts_by_seat(view: TableView) -> BySeat:
    """Attacks first. The GM has every player's, and for their own those of the foes."""
    if not isinstance(view, GmView):
        return {view.seat: _in_order(view.character.shortcuts)} if view.character else {}
    order = view.initiative.order
    seen = {each.character for each in order if isinstance(each, GmEntry) and not each.hidden}
    found: BySeat = {}
    for entry in view.roster:
        shortcuts = _in_order(entry.shortcuts)
        if entry.seat:
            found[entry.seat] = shortcuts
        else:
            found.setdefault(GM, []).extend(
                _of_foe(entry.name, each, hidden=entry.id not in seen) for each in shortcuts
            )
    return found


def _in_order(shortcuts: tuple[Shortcut, ...]) -> list[Shortcut]:
    return sorted(shortcuts, key=lambda shortcut: _KINDS.index(shortcut.kind))


def _of_foe(name: str, shortcut: Shortcut, *, hidden: bool) -> FoeShortcut:
    label = f"{name[:50]}: {shortcut.name[:60]}"
    return FoeShortcut(label, shortcut.kind, shortcut.modifier, shortcut.damage, hidden=hidden)
