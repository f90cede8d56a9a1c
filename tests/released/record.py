"""Record what a release answers: `python -m tests.released.record`, once, at that release.

A `wild` game takes any action. A `tame` one keeps away from wounds, groups, jokers' choices and
secret cards, and a `battle` keeps to rolls. Each step has the state as the release stored it.
"""

import json
import lzma
import random
import shlex
import tempfile
from itertools import product
from pathlib import Path

from nodice import Refusal, __version__, table
from tests.released import battles
from tests.support.server import nodice
from tests.table.random_play import METHODS, SYSTEMS, plain, random_move, random_setup

STEPS = 160
BATTLE_STEPS = 240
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


def tame_move(state, rng):
    seat, action = random_move(state, rng)
    action = tamed(action, state.version)
    return (seat, action) if action else tame_move(state, rng)


def stored(state):
    return [table.dump_state(state).decode(), table.dump_roster(state.roster).decode()]


def record_game(seed, setup, move, opening=(), length=STEPS):
    rng, setup = random.Random(seed), setup | {"seed": seed}
    script = [*((None, {"name": f"Player {number}"}) for number in (1, 2, 3)), *opening]
    states, steps = [table.create(setup, "").state], []
    while len(steps) < length:
        seat, action = script.pop(0) if script else move(states[-1], rng)
        try:
            taken = take(states[-1], seat, action, lambda version: states[version - 1])
        except Refusal:
            if len(steps) < 3 + len(opening):
                raise
            continue
        state = taken.state
        states.append(state)
        step = {"seat": seat, "action": action, "events": table.seen(taken.events, table.GM)}
        if len(steps) % VIEWS_EVERY == VIEWS_EVERY - 1:
            seats = (table.GM, *list(state.players)[:1])
            step["views"] = {each: plain(table.Views(state).of(each)) for each in seats}
        if move is battles.battle_move:
            step["heard"] = {"p1": table.seen(taken.events, "p1")}
        steps.append(step | {"stored": stored(state)})
    return {"setup": setup, "steps": steps}


def take(state, seat, action, state_at):
    """With no seat, someone joins."""
    if seat is None:
        return table.join(state, action)
    earlier = state_at(state.undo_to) if table.wants_earlier(state, seat, action) else None
    return table.act(state, seat, action, earlier)


def record_games():
    tempers = {"tame": tame_move, "wild": random_move}
    for seed, (system, method, temper) in enumerate(product(SYSTEMS, METHODS, tempers)):
        game = record_game(seed, random_setup(seed, system, method), tempers[temper])
        yield f"{system or 'no-checks'} {method} {temper}", game
    for seed, (system, game) in enumerate(product(SYSTEMS, battles.GAMES)):
        method = {"dnd5e": "d20", "savage-worlds": "savage"}.get(game, "ranked-draw")
        setup = {"game": game, "checks": system and {"system": system}}
        setup["initiative"] = {"method": method, "deck": "jokers", "fate_point": True}
        opening = battles.opening(game)
        if system != "cards-on-the-table" or game in ("gurps", "savage-worlds"):
            opening += battles.dice_calls()
        battle = record_game(seed, setup, battles.battle_move, opening, BATTLE_STEPS)
        yield f"{system or 'no-checks'} {game} battle", battle


def main():
    games = dict(record_games())
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "party.csv").write_text(PARTY)
        commands = {
            command: nodice(*shlex.split(command), cwd=folder, check=True).stdout
            for command in COMMANDS
        }
    with lzma.open(Path(__file__).with_name(f"{__version__}.json.xz"), "xt") as file:
        answers = {"games": games, "files": {"party.csv": PARTY}, "commands": commands}
        json.dump({"format": table.FORMAT} | answers, file)


if __name__ == "__main__":
    main()
