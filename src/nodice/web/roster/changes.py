"""What loading a sheet would change, in words, so that it is seen before it happens."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from nodice import terms
from nodice.character import Character, Shortcut
from nodice.messages import Text, _
from nodice.rules.model.entrant import STATS
from nodice.table import TableView
from nodice.table.views import GmView
from nodice.web.roster import traits
from nodice.web.roster.numbers import ALSO_COMPARED, LABELS, Number
from nodice.web.roster.shortcuts import in_brief

_LISTS = ("shortcuts", "traits", "pools")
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
        old and [str(each) for each in _differences(*old, new, view.game)]
        for old, new in zip(replaced, loaded, strict=True)
    ]


def _differences(
    old: Character, by_hand: Collection[str], new: Character, game: str
) -> Iterator[Text]:
    """The shortcuts that were made `by_hand` stay."""
    for field in STATS:
        was, now = getattr(old, field), getattr(new, field)
        if was != now and field not in (*_LISTS, "notes"):
            yield _of_a_value(field, was, now)
    for field in _LISTS:
        was, now = ({each.name: each for each in getattr(sheet, field)} for sheet in (old, new))
        for name in was | now:
            stays = field == "shortcuts" and name in by_hand and name not in now
            if was.get(name) != now.get(name) and not stays:
                yield _of_an_item(terms.shortcut_name(name), was.get(name), now.get(name), game)


def _of_a_value(field: str, was: Any, now: Any) -> Text:
    if field not in LABELS:
        return _("{what}: changed", what=ALSO_COMPARED.get(field, field))
    before, after = Number(field, was), Number(field, now)
    return _from_to(before.label, str(before.text) or _NOTHING, str(after.text) or _NOTHING)


def _of_an_item(what: Text, was: Any, now: Any, game: str) -> Text:
    if now is None:
        return _("{shortcut} is removed", shortcut=what)
    if was is None:
        return _("{shortcut} is new", shortcut=what)
    before, after = (
        str(in_brief(each, game) if isinstance(each, Shortcut) else traits.in_brief(each))
        for each in (was, now)
    )
    return _("{what}: changed", what=what) if before == after else _from_to(what, before, after)


def _from_to(what: Text, was: str, now: str) -> Text:
    return _("{what}: {was} → {now}", what=what, was=was, now=now)
