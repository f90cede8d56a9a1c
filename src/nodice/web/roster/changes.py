"""What loading a sheet would change, in words, so that it is seen before it happens."""

from collections.abc import Sequence

from nodice import terms
from nodice.character import Character, Shortcut
from nodice.messages import Text, _
from nodice.rules.roster.changes import LISTED, Difference, differences
from nodice.table import TableView
from nodice.table.views import GmView
from nodice.web.roster import traits
from nodice.web.roster.numbers import ALSO_COMPARED, LABELS, Number
from nodice.web.roster.rolls import in_brief

_NOTHING = "–"


def changes(view: TableView, loaded: Sequence[Character]) -> list[list[str] | None]:
    """For each, its differences from the character that it would replace, if there is one."""
    if isinstance(view, GmView):
        # Of namesakes, the one that is played is replaced, and else the first.
        entries = sorted(view.roster, key=lambda each: each.seat is None)
        known = {each.name.casefold(): (each.sheet, each.by_hand) for each in reversed(entries)}
        replaced = [known.get(each.name.casefold()) for each in loaded]
    else:
        replaced = [(view.character, view.by_hand) if view.character else None for _each in loaded]
    return [
        old and [str(_worded(each, view.game)) for each in differences(old[0], new, old[1])]
        for old, new in zip(replaced, loaded, strict=True)
    ]


def _worded(change: Difference, game: str) -> Text:
    if change.field in LISTED:
        what = terms.shortcut_name((change.now or change.was).name)
        if change.now is None:
            return _("{shortcut} is removed", shortcut=what)
        if change.was is None:
            return _("{shortcut} is new", shortcut=what)
        was, now = (
            in_brief(each, game) if isinstance(each, Shortcut) else traits.in_brief(each)
            for each in (change.was, change.now)
        )
        if str(was) == str(now):
            return _("{what}: changed", what=what)
    elif change.field not in LABELS:
        return _("{what}: changed", what=ALSO_COMPARED.get(change.field, change.field))
    else:
        before, after = Number(change.field, change.was), Number(change.field, change.now)
        what, was, now = before.label, str(before.text) or _NOTHING, str(after.text) or _NOTHING
    return _("{what}: {was} → {now}", what=what, was=was, now=now)
