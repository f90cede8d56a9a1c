"""How long a simulated fight takes. From the project's folder: python -m benchmarks.fights

Times are CPU time, the least of five runs.
"""

import os
import subprocess
import sys
import time

from nodice import table
from nodice.odds.fights.parties import ready_made
from nodice.odds.fights.position import WAYS
from nodice.odds.fights.tactics import Tactics
from nodice.odds.fights.trial import Trial, characters_in, position_of

FIGHTS = 30
FIRST_ANSWER = (
    "from nodice.server.trial_jobs import begin; begin(None, {'level': 1, 'foes': 'Orc x4'})"
)


def least(work, clock=time.process_time):
    times = []
    for _ in range(5):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def replay(fights):
    for fight in fights:
        state = fight.start
        for seat, action in fight.bout.taken:
            state = table.act(state, seat, action).state


def measure(level, foes, way):
    trial = Trial(position_of(ready_made(level), characters_in(foes)), Tactics(), FIGHTS, "1")
    fights = list(trial.fought(way, range(FIGHTS)))
    actions = sum(len(each.bout.taken) for each in fights) / FIGHTS
    simulated = least(lambda: sum(1 for _ in trial.fought(way, range(FIGHTS)))) * 1000 / FIGHTS
    replayed = least(lambda: replay(fights)) * 1000 / FIGHTS
    print(
        f"Level {level} against {foes}, {way}: {actions:.0f} actions in {simulated:.1f} ms,"
        f" and {replayed:.1f} ms to replay them at a table",
        flush=True,
    )


if __name__ == "__main__":
    for level, foes in ((1, "Orc x4"), (5, "Ettin x4")):
        for way in WAYS:
            measure(level, foes, way)
    cold = least(
        lambda: subprocess.run([sys.executable, "-c", FIRST_ANSWER], check=True),
        lambda: os.times().children_user + os.times().children_system,
    )
    print(f"A new worker's first answer: {cold:.1f} s")
