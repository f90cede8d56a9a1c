"""From a request to try a fight to its answer."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeAlias

from annotated_types import Interval

from nodice import table
from nodice.character import Character
from nodice.importers import read_whole
from nodice.limits import Label
from nodice.messages import Text
from nodice.odds.fights.budget import budget_of
from nodice.odds.fights.fight import Fought, fight
from nodice.odds.fights.left_out import left_out
from nodice.odds.fights.moves import Playbook
from nodice.odds.fights.position import WAYS, Position, Way, party_of, position_at, table_for
from nodice.odds.fights.report import FightOdds, figures
from nodice.odds.fights.tactics import Tactics
from nodice.odds.fights.tally import Tally
from nodice.odds.simulation.batches import MOST_WORKERS, play_all
from nodice.odds.simulation.simulate import Progress, with_seed
from nodice.rules.base import GM
from nodice.rules.model import targets
from nodice.table import wire

Source: TypeAlias = Character | str | bytes | os.PathLike[str]
Tallies: TypeAlias = dict[Way, Tally]

USUAL_FIGHTS = 1_000
_FIGHTS_IN_A_BATCH = 50
_NO_LABELS: Mapping[str, str] = {}


@dataclass(frozen=True, slots=True)
class _Options:
    seed: Label
    fights: Annotated[int, Interval(ge=1, le=1_000_000)] = USUAL_FIGHTS
    workers: Annotated[int, Interval(ge=1, le=MOST_WORKERS)] | None = None


@dataclass(frozen=True, slots=True)
class Trial:
    """A request that has been checked. Each fight has a seed of its own, wherever it is played."""

    position: Position
    tactics: Tactics
    fights: int
    seed: str
    workers: int | None = None
    _playbooks: dict[Way, Playbook] = field(default_factory=dict, init=False, compare=False)

    def fought(self, way: Way, numbers: Iterable[int]) -> Iterator[Fought]:
        playbook = self._playbooks.setdefault(way, Playbook())
        for number in numbers:
            yield fight(self.position.start(way, f"{self.seed}/{number}"), self.tactics, playbook)

    def counting(self, numbers: Sequence[int], tallies: Tallies) -> Iterator[None]:
        """Count the fights both ways, and pause after each number."""
        for pair in zip(*(self.fought(way, numbers) for way in WAYS), strict=True):
            for way, fought in zip(WAYS, pair, strict=True):
                tallies[way].count(fought)
            yield

    def log(self, way: Way, number: int) -> Iterator[Text]:
        """One of the fights, played again at a real table, as its GM reads it."""
        (fought,) = self.fought(way, [number])
        state = fought.start
        for seat, action in fought.bout.taken:
            step = table.act(state, seat, action)
            state = step.state
            yield from (e.words.text for e in step.events if e.seen_by(GM) and not e.event.routine)

    def odds(self, tallies: Tallies) -> FightOdds:
        board = self.position.cards.board
        names = {it.id: it.name for each in party_of(board) for it in targets.members_of(each)}
        cards, d20 = figures(tallies["cards"], tallies["d20"], names)
        return FightOdds(
            fights=tallies["cards"].fights,
            seed=self.seed,
            tactics=self.tactics,
            cards=cards,
            d20=d20,
            budget=budget_of(board),
            left_out=left_out(board),
        )


@dataclass(frozen=True, slots=True)
class Batch:
    trial: Trial
    numbers: range

    def play(self) -> Tallies:
        tallies = no_fights()
        for _each in self.trial.counting(self.numbers, tallies):
            pass
        return tallies


def no_fights() -> Tallies:
    return {way: Tally() for way in WAYS}


def total(parts: Iterable[Tallies]) -> Tallies:
    tallies = no_fights()
    for part in parts:
        for way, tally in part.items():
            tallies[way].add(tally)
    return tallies


def fight_odds(
    party: Source | Sequence[Source],
    foes: Source | Sequence[Source],
    *,
    fights: int = USUAL_FIGHTS,
    seed: int | str | None = None,
    checks: Mapping[str, Any] | None = None,
    workers: int | None = 1,
    progress: Progress | None = None,
    **tactics: Any,
) -> FightOdds:
    """Play a fight of D&D 5e many times with Cards on the Table, and as often with a d20.

    Each side is characters, or what `read_roster` reads: a `Path`, or text such as `Goblin x4`.
    `checks` are switches, as a table takes them. The same seed gives the same answer with any
    number of `workers`; None is every core. The other keywords are the fields of `tactics`.
    """
    position = position_of(characters_in(party), characters_in(foes), checks)
    options = {"fights": fights, "seed": seed, "workers": workers}
    return carry_out(read_trial(position, options, tactics), progress)


def characters_in(sources: Source | Sequence[Source]) -> list[Character]:
    if isinstance(sources, Character):
        return [sources]
    if isinstance(sources, str | bytes | os.PathLike):
        return list(read_whole(sources, "d20"))
    return [character for each in sources for character in characters_in(each)]


def position_of(
    party: Sequence[Character], foes: Sequence[Character], checks: Mapping[str, Any] | None = None
) -> Position:
    return position_at(table_for(party, foes), checks=wire.cleaned(checks or {}), new_deal=True)


def read_trial(
    position: Position,
    options: Mapping[str, Any],
    tactics: Mapping[str, Any],
    labels: Mapping[str, str] = _NO_LABELS,
) -> Trial:
    """A refusal calls an option or a tactic by its label, if it has one."""
    asked = wire.read(_Options, with_seed(options), labels)
    ways = wire.read(Tactics, wire.cleaned(tactics), labels)
    return Trial(position, ways, asked.fights, asked.seed, asked.workers)


def carry_out(trial: Trial, progress: Progress | None = None) -> FightOdds:
    numbers, size = range(trial.fights), _FIGHTS_IN_A_BATCH
    batches = [Batch(trial, numbers[at : at + size]) for at in numbers[::size]]
    tallies = no_fights()
    for played in play_all(batches, trial.workers):
        tallies = total([tallies, played])
        if progress:
            progress(tallies["cards"].fights, trial.fights)
    return trial.odds(tallies)
