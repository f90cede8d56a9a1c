"""The tab for initiative: each combatant's chance of each place."""

from fractions import Fraction
from math import sqrt

from nodice.messages import Message, Text, _, language, ngettext, sentences
from nodice.odds.formatting import percent
from nodice.odds.lineup import PlacesTable, Row, line_up, places_table, read_combatants
from nodice.odds.simulation.system import Field
from nodice.rules.frozen import frozen
from nodice.web.odds.forms import Tab, Typed, Work

_SHADES = 8
_ROOMY = 6

_SPEEDS = Field("speeds", _("Combatants and their Basic Speed"))
_DECKS = {
    "standard": _("52 cards"),
    "jokers": _("54, with jokers"),
    "tarot": _("Tarot"),
    "own": _("Your own deck"),
}
_DECK = Field("deck", _("Deck"), _DECKS)
_PACKS = Field("packs", _("Packs, at least"))
_CARDS = Field("cards", _("One rank a line, best first, commas between equals"))


@frozen
class Cell:
    chance: str
    shade: int
    static: bool


@frozen
class HeatRow:
    name: Text
    facts: Message
    static: int
    cells: tuple[Cell, ...]


@frozen
class HeatMap:
    exact: bool
    crowded: bool
    rows: tuple[HeatRow, ...]
    notes: Message


def _usual() -> dict[str, str]:
    speeds = f"Ada 6.25\nBo 6\n{_('Orc')} x3 5.5\n{_('Ogre')} 5.25"
    return {"speeds": speeds, "deck": "standard", "cards": "", "packs": "1"}


def _read(typed: Typed) -> Work:
    form = typed.form
    combatants = read_combatants(form["speeds"].splitlines())
    deck = typed.read(_CARDS, _ranks) if form["deck"] == "own" else form["deck"]
    lineup = line_up(combatants, deck, typed.whole(_PACKS))
    deal = lineup.deal
    long = len(deal.hands) > 12 or deal.cards > 160 or len(deal.levels) > 40
    return Work(lambda: heat_map(places_table(lineup)), long)


def _ranks(text: str) -> list[list[str]]:
    """A deck of one rank would order nobody, so in a single line the commas part the ranks."""
    ranks = [line.strip(", ").split(",") for line in text.splitlines() if line.strip(", ")]
    return [[card] for card in ranks[0]] if len(ranks) == 1 else ranks


def heat_map(table: PlacesTable) -> HeatMap:
    highest = max(max(row.places) for row in table.rows)
    return HeatMap(
        exact=not table.odds.margin,
        crowded=len(table.rows) > _ROOMY,
        rows=tuple(_row(row, table, highest) for row in sorted(table.rows, key=lambda r: r.static)),
        notes=sentences(*table.notes),
    )


def _row(row: Row, table: PlacesTable, highest: Fraction) -> HeatRow:
    speed = _("Speed {speed}", speed=language().number(row.speed))
    cards = ngettext("{count} card", "{count} cards", row.cards)
    static_places = range(row.static, row.static + table.odds.static.count(row.static))
    return HeatRow(
        name=row.name or speed,
        facts=_("{speed}, {cards}", speed=speed, cards=cards) if row.name else cards,
        static=row.static,
        cells=tuple(
            Cell(
                chance=percent(chance, 0 if table.odds.margin else 1),
                # The square root keeps the many small chances of a large fight apart.
                shade=min(_SHADES - 1, int(sqrt(chance / highest) * _SHADES)),
                static=place in static_places,
            )
            for place, chance in enumerate(row.places, 1)
        ),
    )


TAB = Tab(
    path="/odds",
    title=_("Initiative"),
    template="odds/places.html",
    usual=_usual,
    form=lambda typed: typed.controls(_SPEEDS, _DECK, _PACKS, _CARDS),
    read=_read,
)
