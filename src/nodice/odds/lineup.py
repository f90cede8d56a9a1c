"""Combatants as people type them for the odds, and the table of places that answers them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from nodice.character import Character
from nodice.errors import Malformed
from nodice.importers import read_lines
from nodice.limits import MAX_COMBATANTS
from nodice.odds.initiative import SAMPLED_DEALS, InitiativeOdds, initiative_odds
from nodice.text import counted, quoted, read_number, tidy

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


def read_lineup(lines: Iterable[str]) -> list[Character]:
    """A line is one or more bare speeds, or a combatant such as `Ada=5.25` or `Orc x9 5.75`."""
    lineup: list[Character] = []
    for line in map(tidy, lines):
        name, equals, speed = line.rpartition("=")
        if _BARE_SPEEDS.fullmatch(line):
            speeds = filter(None, _BETWEEN_SPEEDS.split(line.rstrip(",")))
            lineup += [Character("", speed=read_number(each)) for each in speeds]
        elif equals and " " not in name.strip():
            lineup.append(Character(name.strip(), speed=read_number(speed)))
        else:
            lineup += read_lines(line).characters
        if len(lineup) > MAX_COMBATANTS:
            raise Malformed("too_many", f"A fight can have at most {MAX_COMBATANTS} combatants.")
    return lineup


def places_table(
    lineup: list[Character], deck: str, packs: int, top_trump: int = 21
) -> PlacesTable:
    """`deck` is a name, or cards from best to worst with commas between them."""
    speeds = [_speed(each) for each in lineup]
    odds = initiative_odds(
        speeds,
        deck.split(",") if "," in deck else deck,
        dx=[each.dx for each in lineup],
        packs=packs,
        top_trump=top_trump,
    )
    names = [each.name + (f" ×{each.count}" if each.count > 1 else "") for each in lineup]
    rows = map(Row, names, speeds, odds.cards, odds.static, odds.positions)
    notes = [f"{counted(sum(odds.cards), 'card')} dealt from {counted(odds.packs, 'pack')}."]
    if deck == "jokers":
        notes.append("A joker's holder is taken to go first.")
    if odds.margin:
        notes.append(
            f"This fight is too large for exact odds. These come from {SAMPLED_DEALS:,} simulated"
            f" deals, with a margin of error of up to ±{odds.margin * 100:.1f} points (95%)."
        )
    return PlacesTable(tuple(rows), odds, tuple(notes))


def _speed(character: Character) -> float:
    if character.speed is None:
        fault = "is not a speed, and has none. Write 5.25, or Ada=5.25."
        raise Malformed("no_speed", f"{quoted(character.name)} {fault}")
    if character.speed < 0:
        raise Malformed("bad_number", f"A speed cannot be negative, as {character.speed:g} is.")
    return character.speed
