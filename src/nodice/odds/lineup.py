"""Combatants as people type them for the odds, and the table of places that answers them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from nodice.character import Character
from nodice.errors import Malformed
from nodice.importers import read_whole
from nodice.limits import MAX_COMBATANTS
from nodice.messages import Message, _, ngettext
from nodice.odds.deal import Deal
from nodice.odds.initiative import SAMPLED_DEALS, InitiativeOdds, odds_of, read_deal
from nodice.rules.model.fight import Fight
from nodice.rules.model.initiative import pack
from nodice.text import group_name, quoted, read_number, tidy

_BARE_SPEEDS = re.compile(r"[\W\d]*")
_SPEED_AND_DX = re.compile(r"\d[\d.,]* (dx|ge) ?\d+", re.IGNORECASE)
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
    notes: tuple[Message, ...]


def read_combatants(lines: Iterable[str]) -> list[Character]:
    """A line is like `5.25 6`, `6 dx 12` or `Ada=5.25 Bo=6`, or one such as `Orc x9 5.75`."""
    combatants: list[Character] = []
    for line in map(tidy, lines):
        named = [word.rstrip(",;").rpartition("=") for word in line.split()]
        if _BARE_SPEEDS.fullmatch(line):
            speeds = filter(None, _BETWEEN_SPEEDS.split(line.rstrip(",")))
            combatants += [Character("", speed=read_number(each)) for each in speeds]
        elif _SPEED_AND_DX.fullmatch(line):
            combatants += [replace(each, name="") for each in read_whole(f"X {line}")]
        elif all(equals for _name, equals, _value in named):
            combatants += [Character(each[0], speed=read_number(each[2])) for each in named]
        else:
            combatants += read_whole(line)
        if len(combatants) > MAX_COMBATANTS:
            fault = _("A fight can have at most {most} combatants.", most=MAX_COMBATANTS)
            raise Malformed("too_many", fault, field="speeds")
    return combatants


@dataclass(frozen=True, slots=True)
class Lineup:
    """A question that has been checked, so that working it out can no longer be refused."""

    combatants: Sequence[Character]
    deal: Deal


def line_up(
    combatants: Sequence[Character], deck: object, packs: int, top_trump: int = 21
) -> Lineup:
    speeds, dx = [_speed(each) for each in combatants], [each.dx for each in combatants]
    return Lineup(combatants, read_deal(speeds, deck, dx, packs, top_trump))


def line_up_of(fight: Fight) -> Lineup:
    """Those who stand in a table's ranked draw."""
    profiles = [each.profile for each in fight.order if not each.out]
    combatants = [Character(each.name, speed=each.basic_speed) for each in profiles]
    cards = pack(fight.settings.deck, fight.settings.top_trump)
    deal = Deal.of([(each.basic_speed, each.dexterity) for each in profiles], cards)
    return Lineup(combatants, deal)


def places_table(lineup: Lineup) -> PlacesTable:
    odds, combatants = odds_of(lineup.deal), lineup.combatants
    rows = [
        Row(
            name=group_name(each.name, each.count),
            speed=_speed(each),
            cards=odds.cards[index],
            static=odds.static[index],
            places=odds.positions[index],
        )
        for index, each in enumerate(combatants)
    ]
    return PlacesTable(rows=tuple(rows), odds=odds, notes=tuple(_notes(lineup, odds)))


def _notes(lineup: Lineup, odds: InitiativeOdds) -> Iterator[Message]:
    cards = ngettext("{count} card", "{count} cards", sum(odds.cards))
    yield ngettext(
        "{cards} dealt from {count} pack.",
        "{cards} dealt from {count} packs.",
        odds.packs,
        cards=cards,
    )
    if lineup.deal.has_jokers:
        yield _("Whoever draws a joker counts as first.")
    if odds.margin:
        yield _(
            "This fight is too large for exact odds. These come from {deals} simulated deals,"
            " with a margin of error of up to ±{margin} points (95%).",
            deals=SAMPLED_DEALS,
            margin=round(odds.margin * 100, 1),
        )


def _speed(character: Character) -> float:
    if character.speed is None:
        fault = _(
            "There is no speed in {name}. Write it like 5.25, or like Ada=5.25.",
            name=quoted(character.name),
        )
        raise Malformed("no_speed", fault, field="speeds")
    if character.speed < 0:
        fault = _("A speed cannot be negative, as {speed} is.", speed=character.speed)
        raise Malformed("bad_number", fault, field="speeds")
    return character.speed
