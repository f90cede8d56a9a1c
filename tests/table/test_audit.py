"""A stored table can be edited by anyone. What passes the audit has to be playable."""

import json
import random
from contextlib import suppress
from copy import deepcopy

import orjson
import pytest

from nodice import Refusal, table
from tests.table.game import ADA, GM, Game
from tests.table.played import each_table, states, stored, stride
from tests.table.random_play import choose, fill, plain

STRANGE = (None, True, False, 0, 1, 2, 3, -1, 10**9, 10**30, 0.5, "", "gm", "p1", "p9", "\x1b[2J")
CARDS = ("AS", "KC", "JD", "JOKER1", "XXI")


def loaded(document, roster):
    state = table.load_state(json.dumps(document), table.load_roster(json.dumps(roster)))
    table.audit(state)
    return state


def edited(game, path, value):
    document = holder = orjson.loads(table.dump_state(game.state))
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        holder = holder[step]
    holder[last] = value(holder[last]) if callable(value) else value
    return document


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("board.checks.piles.deck", lambda deck: deck[1:], "missing or doubled"),
        ("board.checks.piles.deck", lambda deck: [*deck, deck[0]], "missing or doubled"),
        ("board.checks.rewards.level", 10**18, "too large"),
        ("board.creatures.all.0.members.0.tallies", {"successes": 3}, "never settled"),
        ("board.creatures.all.0.members", [], "cannot be read"),
        ("board.creatures.all.0.hidden", True, "does not fit its creatures"),
        ("board.rolls.calls", [{"player": "p9"}], "to nobody"),
        ("board.fight.shoe.draw", [], "missing or doubled"),
        ("board.fight.order.0.draw.best", "Ace of Cups", "not in the deck"),
        ("board.fight.order.0.profile.name", "\x1b[2J", "printable"),
        ("board.fight.current", "nobody", "turn is nobody's"),
        ("board.fight.by_cards", True, "does not fit"),
        ("board.fight.gathering", True, "waits for no cards"),
        ("board.rolls.last", [{"seat": "p1", "dice": "9999d6"}], "cannot be repeated"),
        ("seats.0.id", "gm", "never given out"),
        ("undo_to", 99, "leads nowhere"),
        ("version", 10**9, "too large"),
    ],
)
def test_the_audit_names_the_damage(path, value, fault):
    game = Game()
    game.act(ADA, "join_fight")
    game.act(GM, "deal_initiative")
    with pytest.raises(Refusal, match=fault) as refusal:
        loaded(edited(game, path, value), {})
    assert refusal.value.code == "bad_state"


def test_a_counter_that_was_wound_back_gives_no_id_twice():
    game = Game(checks=None)
    game.act(GM, "add_combatant", name="Orc")
    state = loaded(edited(game, "drawn.streams", {}), {})
    orc, elf = table.act(
        state, GM, {"type": "add_combatant", "name": "Elf"}
    ).state.board.fight.order
    assert orc.id != elf.id


def places(document):
    """Each value's holder and key. Of a list of cards only the first, or they would swamp all."""
    keys = list(document) if isinstance(document, dict) else range(len(document))
    for key in keys:
        if not (key and isinstance(key, int) and isinstance(document[key], str)):
            yield document, key
            if isinstance(document[key], dict | list):
                yield from places(document[key])


def mutate(document, rng):
    everywhere = list(places(document))
    holder, key = rng.choice(everywhere)
    value = holder[key]
    alike = [other[name] for other, name in everywhere if type(other[name]) is type(value)]
    choices = [rng.choice(STRANGE + CARDS), rng.choice(alike)]
    if isinstance(value, bool):
        choices = [not value]
    elif isinstance(value, list):
        choices += [value[1:], value * 2, [*value, rng.choice(CARDS)], value[::-1]]
    holder[key] = deepcopy(rng.choice(choices))


def play_on(state, rng):
    """Take up a few offers. One may be refused, but nothing may crash or be lost."""
    audited = None
    for _ in range(8):
        view = plain(table.Views(state).of(rng.choice([GM, GM, *state.players])))
        action = (
            choose(view, rng) if rng.random() < 0.5 else fill(rng.choice(view["offers"]), view, rng)
        )
        if action["type"] != "undo":
            with suppress(Refusal):
                state = table.act(state, view["seat"], action).state
        table.audit(read := stored(state), audited)
        audited = read


@each_table
def test_a_mutated_state_is_refused_or_plays_on(system, method):
    rng, passed = random.Random(0), 0
    for state in states(system, method, every=stride(quick=10, long=4)):
        document = [orjson.loads(table.dump_state(state)), plain(state.roster)]
        mutate(document, rng)
        try:
            mutant = loaded(*document)
        except Refusal:
            continue
        passed += 1
        play_on(mutant, rng)
    assert passed
