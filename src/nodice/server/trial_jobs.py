"""Trying a fight, for a worker. It starts far sooner for importing nothing of the server."""

import pickle
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Annotated, Any

from annotated_types import Interval, MaxLen

from nodice import table
from nodice.character import Character
from nodice.errors import Illegal, Refusal
from nodice.limits import MAX_COMBATANTS, Name
from nodice.messages import _
from nodice.odds.fights import position, trial
from nodice.odds.fights.parties import ready_made
from nodice.odds.fights.position import Way
from nodice.odds.fights.tactics import Tactics
from nodice.odds.lineup import PlacesTable, line_up_of, places_table
from nodice.rules.checks.cards_on_the_table.values import GAME
from nodice.rules.combat import amounts
from nodice.table import wire

Stored = tuple[bytes, bytes]
"""A table's state and its roster."""

_SEED = "page"
"""Always the same, so that what differs between two answers is what was changed."""
_SHARE_SECONDS = 0.3
"""A trial can stop, or give up a core, only between two shares."""


@dataclass(frozen=True, slots=True)
class Question:
    """What a page asks. With no table, the party has a `level` or is `sheets` and typed `party`."""

    encounter: Name | None = None
    level: int | None = None
    sheets: Annotated[tuple[Character, ...], MaxLen(MAX_COMBATANTS)] = ()
    party: str = ""
    foes: str = ""
    counts: Annotated[dict[Name, Annotated[int, Interval(ge=0)]], MaxLen(MAX_COMBATANTS)] = field(
        default_factory=dict
    )
    checks: dict[str, Any] = field(default_factory=dict)
    tactics: Tactics = field(default_factory=Tactics)


@dataclass(frozen=True, slots=True)
class Share:
    """What one worker has counted, and the numbers of the fights that it had no time for."""

    tallies: trial.Tallies
    left: Sequence[int]


@dataclass(frozen=True, slots=True)
class Progress:
    """An answer so far. `foes` are how many there are of each kind, also where that is now 0."""

    places: PlacesTable | None = None
    refusal: str = ""
    foes: Mapping[str, int] = field(default_factory=dict)
    asked: trial.Trial | None = None
    packed: bytes = b""
    """The same as a pickle, by which a worker knows it again."""
    tallies: trial.Tallies = field(default_factory=trial.no_fights)
    left: Sequence[int] = ()

    def after(self, *shares: Share) -> "Progress":
        """The `shares` had all the fights that were left."""
        tallies = trial.total([self.tallies, *(share.tallies for share in shares)])
        return replace(self, tallies=tallies, left=[n for share in shares for n in share.left])


def begin(stored: Stored | None, body: Mapping[str, Any]) -> Progress:
    """The places of a ranked draw, and a first estimate of a fight of 5e."""
    question, state = _read(stored, body)
    lined_up = position.lined_up(state, question.encounter, {}).board
    foes = {**position.foes_by_name(lined_up), **question.counts}
    places = None
    if lined_up.fight.settings.method == "ranked-draw":
        fight = position.lined_up(state, question.encounter, question.counts).board.fight
        if not fight.order:
            raise Illegal(
                "no_combatants", _("Nobody is standing in the fight. Add a combatant first.")
            )
        places = places_table(line_up_of(fight))
        if lined_up.game != GAME:
            return Progress(places)
    try:
        asked = _trial(question, state)
    except Refusal as refusal:
        if places is None:
            raise
        return Progress(places, refusal.detail)
    packed = pickle.dumps(asked)
    progress = Progress(places, foes=foes, asked=asked, packed=packed)
    return progress.after(play(packed, range(asked.fights)))


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> trial.Trial:
    """A trial plays faster for all that it has worked out in earlier shares."""
    asked: trial.Trial = pickle.loads(packed)
    return asked


def play(packed: bytes, numbers: Sequence[int]) -> Share:
    """As many of these fights as there is time for."""
    tallies, deadline = trial.no_fights(), time.monotonic() + _SHARE_SECONDS
    for _each in _unpacked(packed).counting(numbers, tallies):
        if time.monotonic() > deadline:
            break
    return Share(tallies, numbers[tallies["cards"].fights :])


def one_fight(stored: Stored | None, body: Mapping[str, Any], way: Way, number: int) -> list[str]:
    return [str(line) for line in _trial(*_read(stored, body)).log(way, number)]


def _read(stored: Stored | None, body: Mapping[str, Any]) -> tuple[Question, table.TableState]:
    # Tidying would run typed lines together.
    typed = {name: body[name] for name in ("party", "foes") if name in body}
    question = wire.read(Question, wire.cleaned(body) | typed)
    if stored:
        return question, table.load_state(stored[0], table.load_roster(stored[1]))
    amounts.check(question.sheets)
    if question.level is None:
        party = [*question.sheets, *_typed(question.party)]
    else:
        party = ready_made(question.level)
    if not party:
        raise Illegal("no_party", _("Load the party's sheets, or type them."), field="party")
    return question, position.table_for(party, _typed(question.foes))


def _typed(text: str) -> list[Character]:
    return trial.characters_in(text) if text.strip() else []


def _trial(question: Question, state: table.TableState) -> trial.Trial:
    start = position.position_at(
        state,
        encounter=question.encounter,
        counts=question.counts,
        checks=question.checks,
        new_deal=bool(question.foes),
    )
    return trial.Trial(start, question.tactics, trial.USUAL_FIGHTS, _SEED)
