"""Two whole games that differ only in secrets: all that a seat is ever sent must be the same.

Scrambling one state cannot see a secret that gets out through an event, or through what is drawn
afterwards. Here both games make the same random moves, and each fills in its own secrets.
"""

import random

import pytest

from nodice import Refusal, table
from nodice.web import regions
from tests.support.pages import unfolded
from tests.table.random_play import plain, random_move, random_setup
from tests.table.test_random_games import each_table

STEPS = 260

# No foe falls by its wounds and no card reaches its AC, or the players would rightly see that.
SECRETS = (
    {"name": "Assassin", "hp": 50_000, "ac": 98, "dr": 0, "resistances": [], "number": 1},
    {"name": "Vampire", "hp": 90_000, "ac": 99, "dr": 1, "resistances": ["fire"], "number": 2},
)
# These would make a secret known, or bring in a foe without the numbers above.
TELLING = ("give_character", "give_matching", "add_from_roster", "edit_combatant")


def foe(fields, secrets):
    numbers = {name: secrets[name] for name in ("hp", "ac", "dr", "resistances")}
    name = secrets["name"] if fields["hidden"] else fields["name"]
    return fields | numbers | {"name": name, "seat": None, "monster": None, "look_up": None}


def with_secrets(seat, action, secrets):
    """The action as this twin takes it, or None if neither does."""
    name, number = secrets["name"], secrets["number"]
    match action:
        case {"type": kind} if kind in TELLING:
            return None
        case {"type": "hide"} | {"type": "change_rules", "switches": _}:
            return None
        case {"type": "add_combatant"}:
            return foe(action, secrets)
        case {"type": "add_combatants"}:
            return action | {"combatants": [foe(each, secrets) for each in action["combatants"]]}
        case {"type": "add_characters"}:
            return action | {"characters": [{"name": name, "hp": secrets["hp"]}], "update": False}
        case {"type": "roll_dice", "secret": True} if seat == table.GM and "as" not in action:
            return {"type": "roll_dice", "dice": f"{number}d20", "label": name, "secret": True}
        case {"type": "gm_play", "secret": True, "kind": "check" | "save"}:
            return action | {"label": name, "modifier": number, "target": 10 * number}
        case {"type": "contest", "secret": True}:
            return action | {"modifier": 90 + number}
        case {"type": "call_roll", "hide_target": True, "target": int()}:
            return action | {"target": 90 + number}
        case {"type": "add_note", "secret": True}:
            return action | {"text": name}
        case {"type": "set_treasure_list"}:
            return action | {"treasures": [f"the ring of the {name}"]}
        case {"type": "give_treasure"}:
            return action | {"draw": False}
        case {"type": "save_encounter"}:
            return action | {"name": name}
    return action


def play(seed, setup, secrets):
    rng = random.Random(seed)
    history = [table.create(setup | {"switches": {"show_wounds": False}}, f"secret {seed}")]
    for name in ("Ada", "Bo"):
        history.append(table.join(history[-1].state, {"name": name}))
    while len(history) < STEPS:
        state = history[-1].state
        seat, action = random_move(state, rng)
        if action := with_secrets(seat, action, secrets):
            earlier = history[state.undo_to - 1].state if state.undo_to else None
            history.append(table.act(state, seat, action, earlier))
    return history


def sent(history, index, seat):
    step = history[index]
    found = {
        "events": table.seen(step.events, seat),
        "view": plain(table.Views(step.state).of(seat)),
    }
    if index % 20 == 0:
        found["page"] = regions(unfolded(history[: index + 1], seat))
    if index % 5 == 0:
        with pytest.raises(Refusal) as refusal:
            table.act(step.state, seat, {"type": "hold", "combatant": "x", "seen": index})
        found["refusal"] = refusal.value.args
    return found


@each_table
def test_a_seat_cannot_tell_two_games_apart_by_their_secrets(system, method):
    seed = f"twins {system} {method}"
    one, other = (play(seed, random_setup(seed, system, method), each) for each in SECRETS)
    for index, step in enumerate(one):
        for seat in (table.SPECTATOR, *list(step.state.players)[:1]):
            assert sent(one, index, seat) == sent(other, index, seat), (index, step.action)
    told = [[table.seen(step.events, table.GM) for step in game] for game in (one, other)]
    assert told[0] != told[1]
