"""Combatants as people type them for the odds, and the table of places that answers them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from nodice.character import Character
from nodice.errors import Malformed
from nodice.importers import read_lines
from nodice.limits import MAX_COMBATANTS
from nodice.odds.deal import Deal
from nodice.odds.initiative import SAMPLED_DEALS, InitiativeOdds, odds_of, read_deal
from nodice.text import counted, group_name, quoted, read_number, tidy

_BARE_SPEEDS = re.compile(r"[\W\d]*")
# A comma parts two speeds unless it can be a decimal comma.
_BETWEEN_SPEEDS = re.compile(r"[,;]? |;|(?<=\.\d),|(?<=\.\d\d),|,(?=\d+\.)")


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    speed: float
    cards: int
    static: int
    places: tuple[Fraction, ...]


@dataclass(frozen=True, slots=True)
class PlacesTable:
    rows: tuple[Row, ...]
    odds: InitiativeOdds
    notes: tuple[str, ...]


def read_combatants(lines: Iterable[str]) -> list[Character]:
    """A line is like `5.25 6`, like `Ada=5.25 Bo=6`, or one combatant such as `Orc x9 5.75`."""
    combatants: list[Character] = []
    for line in map(tidy, lines):
        named = [word.rstrip(",;").rpartition("=") for word in line.split()]
        if _BARE_SPEEDS.fullmatch(line):
            speeds = filter(None, _BETWEEN_SPEEDS.split(line.rstrip(",")))
            combatants += [Character("", speed=read_number(each)) for each in speeds]
        elif all(equals for _, equals, _ in named):
            combatants += [Character(name, speed=read_number(speed)) for name, _, speed in named]
        else:
            combatants += read_lines(line).characters
        if len(combatants) > MAX_COMBATANTS:
            raise Malformed("too_many", f"A fight can have at most {MAX_COMBATANTS} combatants.")
    return combatants


@dataclass(frozen=True, slots=True)
class Lineup:
    """A question that has been checked, so that working it out can no longer be refused."""

    combatants: Sequence[Character]
    deal: Deal
    jokers: bool


def line_up(
    combatants: Sequence[Character], deck: object, packs: int, top_trump: int = 21
) -> Lineup:
    speeds, dx = [_speed(each) for each in combatants], [each.dx for each in combatants]
    deal = read_deal(speeds, deck, dx, packs, top_trump)
    return Lineup(combatants, deal, "joker" in str(deck).lower())


def places_table(lineup: Lineup) -> PlacesTable:
    odds, combatants = odds_of(lineup.deal), lineup.combatants
    names = [group_name(each.name, each.count) for each in combatants]
    rows = map(Row, names, map(_speed, combatants), odds.cards, odds.static, odds.positions)
    notes = [f"{counted(sum(odds.cards), 'card')} dealt from {counted(odds.packs, 'pack')}."]
    if lineup.jokers:
        notes.append("Whoever draws a joker counts as first.")
    if odds.margin:
        notes.append(
            f"This fight is too large for exact odds. These come from {SAMPLED_DEALS:,} simulated"
            f" deals, with a margin of error of up to ±{odds.margin * 100:.1f} points (95%)."
        )
    return PlacesTable(tuple(rows), odds, tuple(notes))


def _speed(character: Character) -> float:
    if character.speed is None:
        fault = f"There is no speed in {quoted(character.name)}."
        raise Malformed("no_speed", f"{fault} Write it like 5.25, or like Ada=5.25.")
    if character.speed < 0:
        raise Malformed("bad_number", f"A speed cannot be negative, as {character.speed:g} is.")
    return character.speed
