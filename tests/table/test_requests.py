"""Whatever is sent, the answer is a step or a refusal that says what is wrong."""

import random
from contextlib import suppress
from dataclasses import fields

import pytest

from nodice import Refusal, table
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.model.initiative import Settings
from nodice.table.actions import action_named
from tests.table.game import ADA, GM, Game
from tests.table.played import TABLES, stored
from tests.table.random_play import random_move, random_play, random_setup

JUNK = [
    *(None, True, 0, -1, 2, 1.5, 10**6, 10**30, float("nan"), float("inf"), b"bytes"),
    *("", " ", "7", "1e9", "gm", "p1", "AS", "JOKER1", "{0}", "\ud800\x00", "x" * 1_000),
    *([], [None], [1], ["AS", "AS"], [[]], [{}], [{"name": 1}], {}, {"name": []}, {1: 2}),
]


@pytest.mark.parametrize(
    ("action", "code", "detail"),
    [
        ({}, "unknown_action", "An action needs a “type”, such as “roll_dice”."),
        ({"type": "cheat"}, "unknown_action", "There is no action “cheat”."),
        ({"type": "flip"}, "wrong_system", "“flip” is for a game that this table is not playing."),
        ({"type": "play"}, "bad_request", "“cards” is missing."),
        ({"type": "play", "cards": "AS"}, "bad_request", "“cards” must be a list."),
        ({"type": "leave", "now": 1}, "bad_request", "“now” is not known here."),
        ({"type": "join_fight", "speed": -1}, "bad_request", "“speed” must be at least 0."),
        ({"type": "join_fight", "dx": "ten"}, "bad_number", "“dx”: “ten” is not a number."),
        ({"type": "join_fight", "dx": 1.5}, "bad_number", "“dx”: “1.5” is not a whole number."),
        ({"type": "rename_seat", "name": " "}, "bad_request", "“name” cannot be empty."),
        ([], "bad_request", "The request must be a JSON object."),
    ],
)
def test_a_refusal_says_what_is_wrong(action, code, detail):
    with pytest.raises(Refusal) as refusal:
        table.act(Game().state, ADA, action)
    assert refusal.value.args == (code, detail)


def test_deep_nesting_is_refused():
    nested = []
    for _ in range(5_000):
        nested = [nested]
    assert Game().refused(GM, "roll_dice", dice=nested) == "bad_request"


def test_junk_in_a_set_up_gives_a_sound_table_or_a_refusal():
    setups = [{name: junk} for name in ("name", "checks", "initiative", "seed") for junk in JUNK]
    for junk in JUNK:
        setups += [{"initiative": {field.name: junk}} for field in fields(Settings)]
        setups += [{"initiative": {"deck": ["Sun", junk]}}]
        for name, system in SYSTEMS.items():
            setups += [{"checks": {"system": name, f.name: junk}} for f in fields(system.settings)]
    for setup in setups:
        try:
            state = table.create(setup, "secret").state
        except Refusal:
            continue
        table.audit(stored(state))


@pytest.mark.parametrize(("system", "method"), TABLES)
def test_junk_in_an_action_gives_a_sound_table_or_a_refusal(system, method):
    seed = f"junk {system} {method}"
    rng, states = random.Random(seed), []
    for step in random_play(seed, random_setup(seed, system, method), 120):
        states.append(state := step.state)
        seat, action = random_move(state, rng)
        names = ["type", "as", *(each.name for each in fields(action_named(action["type"], state)))]
        for name in rng.choices(names, k=6):
            body, after = action | {name: rng.choice(JUNK)}, None
            wanted = table.wants_earlier(state, seat, body)
            with suppress(Refusal):
                after = table.act(state, seat, body, states[state.undo_to - 1] if wanted else None)
            if after:
                table.audit(stored(after.state))
