"""Record what a release answers: `python -m tests.released.record`, once, at that release.

Half of the games are `tame`: they keep away from wounds, groups, jokers' choices and secret cards,
so that they can still be followed to their end after a ruling on one of those is corrected.
"""

import json
import lzma
import random
import shlex
import tempfile
from itertools import product
from pathlib import Path

from nodice import __version__, table
from tests.support.server import nodice
from tests.table.random_play import METHODS, SYSTEMS, plain, random_move, random_setup

STEPS = 160
VIEWS_EVERY = 8
PARTY = "Name,Speed,DX,HP,AC,Initiative\nAda,6.25,13,11,15,+2\nOrc x3,5.75,,7,13,\n"
COMMANDS = (
    'initiative Ada=5.25 Bo=6 "Orc x9 5.75" --seed 1',
    'initiative Ada=5.25 Bo=6 "Orc x9 5.75" --seed 2 --json',
    "initiative Ada=5.25 Bo=6 Cy=7 --deck tarot --seed 3 --json",
    "initiative Ada Bo Cy --method savage --seed 4 --json",
    'initiative "Ada +2" "Goblin x4 +1" --method d20 --seed 5 --json',
    "odds initiative 5 5.5 6 6.25 --json",
    "odds check --json",
    "simulate --sessions 20 --seed 1 --json",
    "roster party.csv --json",
)
_WILD = "split_group place change_hp spend_fate give_character remove_combatant join_fight defeat"
_WILD += " add_from_roster load_encounter remove_seat leave edit_combatant"


def tamed(action, version):
    if action["type"] in _WILD.split() or action.get("kind") == "death_save":
        return None
    for number, each in enumerate(action.get("combatants", [action])):
        if "edges" in each and "name" in each:
            each |= {"name": f"Foe {'abcdefghijklm'[version % 13]}{version}{'xy'[number]}"}
            each |= {"seat": None}
    return action | {"secret": False} if action["type"] == "gm_play" else action


def record_game(seed, setup, tame):
    rng, setup = random.Random(seed), setup | {"seed": seed}
    history, steps = [table.create(setup, "")], []
    while len(steps) < STEPS:
        state = history[-1].state
        if state.seats_made < 3:
            seat, action = None, {"name": f"Player {state.seats_made + 1}"}
            history.append(table.join(state, action))
        else:
            seat, action = random_move(state, rng)
            if tame and not (action := tamed(action, state.version)):
                continue
            earlier = history[state.undo_to - 1].state if state.undo_to else None
            history.append(table.act(state, seat, action, earlier))
        step = {"seat": seat, "action": action, "events": table.seen(history[-1].events, table.GM)}
        if len(steps) % VIEWS_EVERY == VIEWS_EVERY - 1:
            state = history[-1].state
            seats = (table.GM, *list(state.players)[:1])
            step["views"] = {each: plain(table.Views(state).of(each)) for each in seats}
        steps.append(step)
    return {"setup": setup, "steps": steps}


def main():
    games = {
        f"{system or 'no-checks'} {method} {temper}": record_game(
            seed, random_setup(seed, system, method), temper == "tame"
        )
        for seed, (system, method, temper) in enumerate(product(SYSTEMS, METHODS, ("tame", "wild")))
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "party.csv").write_text(PARTY)
        commands = {
            command: nodice(*shlex.split(command), cwd=folder, check=True).stdout
            for command in COMMANDS
        }
    with lzma.open(Path(__file__).with_name(f"{__version__}.json.xz"), "xt") as file:
        json.dump({"games": games, "files": {"party.csv": PARTY}, "commands": commands}, file)


if __name__ == "__main__":
    main()
