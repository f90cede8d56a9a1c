"""A creature's choices in order: a few on the felt, and all of them in a sheet."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from nodice.messages import Text, _
from nodice.rules.base import GM
from nodice.rules.frozen import replace
from nodice.rules.views.choices import Choice
from nodice.web.centre import stat_block
from nodice.web.centre.controls import Option, Row, fitted
from nodice.web.centre.decision import Decision
from nodice.web.centre.draft import key
from nodice.web.parts import Fixed, Part

OptionOf: TypeAlias = Callable[[Choice], Option]

_IN_A_FIGHT = ("routine", "attack", "effect", "healing", "stance", "roll", "check", "save")
_OTHERWISE = ("check", "save", "roll", "healing", "effect", "attack", "routine", "stance")
_ROLLS = ("check", "save")
_LATEST = 6
_GROUPS = {
    "routine": _("Attacks"),
    "attack": _("Attacks"),
    "effect": _("Other actions"),
    "healing": _("Other actions"),
    "stance": _("Other actions"),
    "check": _("Checks"),
    "save": _("Saves"),
    "roll": _("Without a sheet"),
}
_MORE = Option("more", _("More…"), opens="choices", style="outline")


def key_of(choice: Choice) -> str:
    return key(choice.action["type"], choice.kind, choice.name, choice.routine)


def _ends(choice: Choice) -> bool:
    """Such as standing up."""
    return bool(choice.action["type"] == "remove_condition")


def _by_merit(decision: Decision, found: Sequence[Choice], chosen: Choice | None) -> list[Choice]:
    kinds = _IN_A_FIGHT if decision.on_turn else _OTHERWISE
    recent = {each: place for place, each in enumerate(decision.draft.recent)}

    def merit(choice: Choice) -> tuple[int, ...]:
        ends = _ends(choice) and decision.on_turn
        lately = recent.get(key_of(choice), len(recent))
        kind = "attack" if choice.kind == "roll" and choice.aims else choice.kind
        return choice is not chosen, not ends, lately, kinds.index(kind)

    return sorted(found, key=merit)


def _row(
    found: Sequence[Choice], best: Sequence[Choice], option_of: OptionOf, *, rows: int, most: int
) -> tuple[Option, ...]:
    best = best[: 2 * most]
    places = {id(each): place for place, each in enumerate(found)}
    shown = sorted(best, key=lambda each: (_IN_A_FIGHT.index(each.kind), places[id(each)]))
    wanted = [next(place for place, e in enumerate(shown) if e is each) for each in best]
    return fitted(list(map(option_of, shown)), wanted, _MORE, rows=rows, most=most, rest=True)


def latest(decision: Decision, chosen: Choice | None, option_of: OptionOf) -> dict[str, Part]:
    """One row of chips beside the cards. Dice leave room for more."""
    turn = decision.turn
    has_sheet, cards = decision.has_sheet, turn.plain[0].cards
    for_a_rest = {each.name for each in turn.pools if each.back == "hit dice"}
    own = (
        each
        for each in turn.choices
        if each is chosen or not (each.shortcut and each.shortcut.pool in for_a_rest)
    )
    found = [
        *(own if has_sheet or decision.on_turn else ()),
        *(e for place, e in enumerate(turn.plain) if e is chosen or (place < 3 and not has_sheet)),
    ]
    rows, most = (1, 3) if cards or chosen else (2, 5)
    best = _by_merit(decision, found, chosen)
    return {
        "choices": Row(
            _("What to do"), _row(found, best, option_of, rows=rows, most=most), "choices"
        )
    }


def lines(decision: Decision, chosen: Choice | None, option_of: OptionOf) -> dict[str, Part]:
    """The lines of a stat block. Its skills and saves are in the sheet, unless it is at leisure."""
    turn = decision.turn
    unarmed = not any(each.kind == "attack" for each in turn.choices)

    def has_a_line(choice: Choice) -> bool:
        if choice.kind == "roll":
            return decision.on_turn and unarmed and bool(choice.aims)
        if choice.kind == "stance":  # beside cards there is no room for what is seldom taken
            return decision.on_turn and (_ends(choice) or not turn.plain[0].cards)
        if choice.shortcut and choice.shortcut.takes == "legendary action":
            return not decision.on_turn
        return not (decision.on_turn and choice.kind in _ROLLS)

    found = [each for each in (*turn.choices, *turn.plain) if each is chosen or has_a_line(each)]

    def merit(choice: Choice) -> tuple[int, ...]:
        """Of its spells, those that do harm, the greatest first."""
        spell, harms = _spell(choice), bool(choice.shortcut and choice.shortcut.damage)
        place = (0, _IN_A_FIGHT.index(choice.kind)) if spell is None else (2 - harms, -spell)
        return choice is not chosen, *place

    best = sorted(found, key=merit)

    def line(choice: Choice) -> Option:
        option = option_of(choice)
        spell = choice.shortcut and choice.shortcut.spell is not None and choice is not chosen
        return replace(option, note="") if spell else option

    return {"choices": Row(_("What to do"), _row(found, best, line, rows=3, most=4), "lines")}


def sheet(decision: Decision, option_of: OptionOf) -> dict[str, Part]:
    turn = decision.turn
    found = {key_of(each): each for each in (*turn.choices, *turn.plain)}
    recent = [found[each] for each in decision.draft.recent if each in found][:_LATEST]
    groups: dict[Text, list[Choice]] = {_("Latest"): recent}
    for choice in sorted(found.values(), key=_place):
        groups.setdefault(_group(choice), []).append(choice)
    parts: dict[str, Part] = {
        str(name): Row(name, tuple(map(option_of, choices)), "lines closes", heading=True)
        for name, choices in groups.items()
    }
    parts["pools"] = stat_block.pools(turn)
    return parts | (
        {"adding": Fixed("centre/adding.html")}
        if decision.view.seat == turn.seat and turn.seat != GM
        else {}
    )


def _spell(choice: Choice) -> int | None:
    return choice.shortcut.spell if choice.shortcut else None


def _place(choice: Choice) -> tuple[int, int]:
    kind, spell = list(_GROUPS).index(choice.kind), _spell(choice)
    return (kind, -1) if spell is None else (list(_GROUPS).index("stance"), spell)


def _group(choice: Choice) -> Text:
    if (level := _spell(choice)) is None:
        return _GROUPS[choice.kind]
    return _("Spells of level {level}", level=level) if level else _("Cantrips")
