"""Simulate what each switch does to play: `python -m scripts.measure_influences`."""

import json
from pathlib import Path

from nodice.odds import influences
from nodice.odds.simulation.system import SIMULATIONS

SESSIONS = 2_000
SAMPLE = 5


def measured(sessions: int) -> influences.Figures:
    return {
        name: {
            each.switch: influences.measure(system, each, sessions) for each in system.influences
        }
        for name, system in SIMULATIONS.items()
        if system.influences
    }


if __name__ == "__main__":
    found = {"figures": measured(SESSIONS), "sample": measured(SAMPLE)}
    Path(influences.__file__).with_suffix(".json").write_text(json.dumps(found, indent=2) + "\n")
