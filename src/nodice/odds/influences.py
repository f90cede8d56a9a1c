"""What each switch does to play, in a sentence.

The simulated figures are in influences.json, which `python -m scripts.measure_influences` makes.
Each is for the published rules with that one switch changed, and for the usual habits.
"""

import json
from functools import cache
from importlib.resources import files
from typing import TypeAlias, cast

from nodice.messages import Message, _
from nodice.odds.formatting import percent
from nodice.odds.initiative import initiative_odds
from nodice.odds.simulation.simulate import simulate
from nodice.odds.simulation.system import Influence, Simulation

Figures: TypeAlias = dict[str, dict[str, list[float]]]
"""By system and switch, the figure for each value that was tried."""

FOUR_SPEEDS = (6.25, 6, 5.5, 5.25)


def measure(simulation: Simulation, influence: Influence, sessions: int) -> list[float]:
    games = [{"system": simulation.system, influence.switch: value} for value in influence.tried]
    report = simulate(*games, sessions=sessions, seed="effects", **influence.habits)
    return [
        round(found.value, 4) for run in report.runs if (found := run.measures[influence.measure])
    ]


@cache
def recorded() -> dict[str, Figures]:
    """The `figures`, and a `sample` of their first sessions by which a test knows them for true."""
    text = (files("nodice.odds") / "influences.json").read_text("utf-8")
    return cast(dict[str, Figures], json.loads(text))


def said(simulation: Simulation, influence: Influence) -> Message | None:
    figures = recorded()["figures"].get(simulation.system, {}).get(influence.switch)
    roughly = simulation.measures[influence.measure].roughly
    return influence.says(*map(roughly, figures)) if figures else None


def initiative_influences() -> dict[str, Message]:
    """These are exact."""
    standard, jokers, tarot = (percent(_first(deck), 0) for deck in ("standard", "jokers", "tarot"))
    return {
        "method": _(
            "Of four with different speeds, the fastest goes first in {chance} of ranked draws,"
            " and always in the static order.",
            chance=standard,
        ),
        "deck": _(
            "The fastest of four goes first {standard} of the time with 52 cards,"
            " {jokers} with jokers and {tarot} with the Tarot.",
            standard=standard,
            jokers=jokers,
            tarot=tarot,
        ),
    }


@cache
def _first(deck: str) -> float:
    return float(initiative_odds(FOUR_SPEEDS, deck).positions[0][0])
