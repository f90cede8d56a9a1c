"""`nodice initiative`: deal one order, with no table."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from nodice.character import Character
from nodice.cli.options import AsJson, Deck, Rosters, deck_named
from nodice.cli.roster import read_files
from nodice.cli.terminal import print_rows, warn
from nodice.errors import Malformed
from nodice.rules.model.initiative import BY_SPEED
from nodice.text import group_name, quoted, read_number, read_whole_number

if TYPE_CHECKING:
    from nodice.shapes import InitiativeEntry


def initiative(
    combatants: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="NAME=SPEED...",
            help="Such as Ada=5.25, or 'Orc x9 5.75'. With d20, the number is the bonus.",
        ),
    ] = None,
    roster: Rosters = None,
    deck: Deck = "standard",
    method: Annotated[
        str, typer.Option(help="ranked-draw, static, savage or d20.")
    ] = "ranked-draw",
    seed: Annotated[str | None, typer.Option(help="Deal the same cards every time.")] = None,
    as_json: AsJson = False,
) -> None:
    """Deal an order of initiative."""
    from nodice.library import Table

    by_speed = method in BY_SPEED
    characters = [each for text in combatants or () for each in _typed(text, method)]
    characters += read_files(roster or (), _read_as(method))
    if not characters:
        raise Malformed("no_combatants", "Name the combatants, as in: Ada=5.25 Bo=6")
    settings = {"method": method, "deck": deck_named(deck)}
    gm = Table(checks=None, initiative=settings, seed=seed).gm
    kept = ("name", "count", "speed", "dx", "ht", "hp", "ac", "initiative", "edges")
    gm.act(
        "add_combatants", combatants=[{key: getattr(c, key) for key in kept} for c in characters]
    )
    gm.act("deal_initiative")
    order = gm.view["initiative"]["order"]
    for entry in order:
        if by_speed and entry["speed_assumed"]:
            warn(f"{entry['name']} has no Basic Speed, and is given {entry['speed']:g}.")
    if as_json:
        print(json.dumps(order, indent=2))
    else:
        print_rows([_row(place, entry, by_speed) for place, entry in enumerate(order, 1)], left=5)


def _read_as(method: str) -> str | None:
    """A bare number is a speed, even for a method that has no use for one, but not with a d20."""
    return method if method == "d20" else None


def _typed(text: str, method: str) -> tuple[Character, ...]:
    from nodice.importers import read_whole

    needs_speed = method in BY_SPEED
    name, equals, number = text.rpartition("=")
    if equals and (needs_speed or method == "d20"):
        try:
            # Here a sign cannot mean a bonus, so `Ada=-1` is a speed for the table to refuse.
            if needs_speed:
                return (Character(name, speed=read_number(number)),)
            return (Character(name, initiative=read_whole_number(number)),)
        except Malformed as refusal:
            raise Malformed(refusal.code, f"In {quoted(text)}, {refusal}") from None
    characters = read_whole(text, _read_as(method))
    if needs_speed and any(each.speed is None for each in characters):
        raise Malformed("no_speed", f"{quoted(text)} needs a Basic Speed, as in Ada=5.25.")
    for each in characters:
        for note in each.notes:
            warn(f"{each.name}: {note}")
    return characters


def _row(place: int, entry: "InitiativeEntry", by_speed: bool) -> list[str]:
    others = list(entry["cards"])
    if entry["best"]:
        others.remove(entry["best"])
    return [
        f"{place}.",
        group_name(entry["name"], entry["count"]),
        f"speed {entry['speed']:g}" if by_speed else "",
        entry["best"] or ("" if entry["total"] is None else str(entry["total"])),
        f"(also {', '.join(others)})" if others else "",
    ]
