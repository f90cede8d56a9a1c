"""Simulate what each switch does to play: `python -m scripts.measure_effects`."""

import json
from pathlib import Path

from nodice.odds import effects
from nodice.odds.simulation.system import SIMULATIONS

SESSIONS = 2_000
SAMPLE = 5


def measured(sessions: int) -> effects.Figures:
    return {
        name: {each.switch: effects.measure(system, each, sessions) for each in system.effects}
        for name, system in SIMULATIONS.items()
        if system.effects
    }


if __name__ == "__main__":
    found = {"figures": measured(SESSIONS), "sample": measured(SAMPLE)}
    Path(effects.__file__).with_suffix(".json").write_text(json.dumps(found, indent=2) + "\n")
