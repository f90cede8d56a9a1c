"""Every release's seeded games and commands give the same answers today, and maybe more fields.

Each game is compared to its end. Where a step differs, the game goes on from the state that the
release stored after that step, so one corrected result neither hides nor causes another.

A failure lists every step that differs, like this:

    # p1 {"type":"spend_fate","combatant":"c1"}
    #   events.dice.total: 14 -> 9
    "1.1.0 no-checks gurps battle 57: events.dice.total",

If today's result is the right one, paste the last line into a file in `corrected/VERSION/`, under
the last release that had the fault. It excuses those paths, and all below them, at that step alone.
A line that excuses nothing fails, and is to be deleted.

    [[corrected]]
    why = "The Fate point rerolls its holder's last dice, damage included."
    steps = [
      "1.1.0 no-checks gurps battle 57: events.dice.total",
    ]

A path begins with `events` (the GM's), `heard` (a player's), `views` or `refused`. Views are kept
at every eighth step, so a correction that changes no event shows a few steps late. What changes in
every game, and leaves play as it was, is named once in place of `steps`:

    fields = ["order.name"]     the end of a path whose value may differ; the field must remain
    orders = ["seats"]          the end of a path to a list whose items may change places
    longer = ["attributes"]     the end of a path to a list of ids or named items, which may grow

Where the upgrade step is to stop sending a field, an action that is refused for it is sent again
without it, and the step is still compared:

    without = { no_advantage = "mode" }     the refusal's code, and the field
"""

import json
import lzma
import shlex
from pathlib import Path

import orjson
import pytest

from nodice import Refusal, table
from tests.fixtures.mid_action import SCENES
from tests.released.comparing import Corrections, complaints, corrections, differences
from tests.released.record import take
from tests.support.server import nodice as run_nodice
from tests.table.random_play import plain

HERE = Path(__file__).parent
RELEASES = {
    path.name.removesuffix(".json.xz"): orjson.loads(lzma.decompress(path.read_bytes()))
    for path in sorted(HERE.glob("*.json.xz"))
}


def answers(taken, step):
    """Today's, in the shape of a recorded step."""
    seated = (table.GM, *taken.state.players)
    views = table.Views(taken.state)
    return {
        "events": table.seen(taken.events, table.GM),
        "heard": {seat: table.seen(taken.events, seat) for seat in step.get("heard", ())},
        "views": {seat: plain(views.of(seat)) for seat in step.get("views", ()) if seat in seated},
    }


def take_upgraded(before, step, state_at, since):
    try:
        return take(before, step["seat"], step["action"], state_at)
    except Refusal as refusal:
        if refusal.code not in since.without:
            raise
        action = step["action"] | {since.without[refusal.code]: None}
        return take(before, step["seat"], action, state_at)


def replayed(game, stored_format, since):
    """The number of each step that differs, with its differences by path."""
    steps, states = game["steps"], {1: table.create(game["setup"], "").state}

    def state_at(version):
        if version not in states:
            state, roster = steps[version - 2]["stored"]  # opening the table was version 1
            roster = table.load_roster(roster, stored_format)
            states[version] = table.load_state(state, roster, stored_format)
        return states[version]

    for number, step in enumerate(steps):
        before = state_at(number + 1)
        try:
            taken = take_upgraded(before, step, state_at, since)
        except Refusal as refusal:
            found = {"refused": f"{refusal.code}: {refusal}"}
        else:
            states[number + 2] = taken.state
            then = {key: step[key] for key in ("events", "heard", "views") if key in step}
            found = {path[1:]: how for path, how in differences(then, answers(taken, step), since)}
        if found:
            yield number, found
            states = {1: states[1]}


def recorded(part):
    return [
        pytest.param(version, name, id=f"{version} {name}")
        for version, release in RELEASES.items()
        for name in release[part]
    ]


@pytest.mark.parametrize(("version", "name"), recorded("games"))
def test_a_seed_gives_the_same_game(version, name):
    release, since, title = RELEASES[version], corrections(version), f"{version} {name}"
    game = release["games"][name]
    differing = dict(replayed(game, release["format"], since))
    if lines := list(complaints(title, game["steps"], differing, since.steps.get(title, {}))):
        pytest.fail("\n".join(lines), pytrace=False)


def test_every_correction_names_a_recorded_game():
    titles = {f"{version} {name}" for version in RELEASES for name in RELEASES[version]["games"]}
    titles |= {f"1.1.0 mid-action {name}" for name in SCENES}
    assert {*corrections("1.0.0").steps} <= titles


def test_a_correction_excuses_only_its_step_and_paths():
    release = RELEASES["1.1.0"]
    game = json.loads(json.dumps(release["games"]["no-checks gurps battle"]))
    game["steps"] = steps = game["steps"][:3]
    steps[0]["action"]["name"] = "Ada"
    steps[2]["events"][0] |= {"seat": "p9", "name": "Bo"}
    differing = dict(replayed(game, release["format"], corrections("1.1.0")))
    excused = {0: ["events.joined", "heard"], 1: ["events"], 2: ["events.joined.seat"]}
    assert [line for line in complaints("game", steps, differing, excused) if ": " in line] == [
        "# Excuses nothing, so delete it: game 1: events",
        '#   events.joined.name: "Bo" -> "Player 3"',
        '"game 2: events.joined.name",',
    ]


@pytest.mark.parametrize(("version", "command"), recorded("commands"))
def test_a_command_gives_the_same_answer(version, command, tmp_path):
    release, since = RELEASES[version], corrections(version)
    for name, text in release["files"].items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    then = release["commands"][command]
    now = run_nodice(*shlex.split(command), cwd=tmp_path).stdout
    if "--json" in command:
        assert list(differences(json.loads(then), json.loads(now), since)) == []
    else:
        assert now == then


def test_a_lost_field_or_another_card_is_noticed():
    then = {"cards": ["AS"], "total": 3, "offers": [{"type": "flip"}]}
    now = {"cards": ["KS"], "offers": [{"type": "rest"}], "new": 1}
    assert len(list(differences(then, now, Corrections("1.0.0")))) == 3


def test_a_list_that_may_grow_must_keep_its_items():
    def offered(*targets):
        return {"offers": [{"type": "heal", "targets": list(targets)}]}

    since = Corrections("1.1.0")
    assert not list(differences(offered("p2"), offered("p1", "p2"), since))
    assert list(differences(offered("p2"), offered("p1", "p3"), since))


def test_a_list_that_may_change_its_order_must_keep_its_items():
    def tallies(*failures):
        saves = [{"player": player, "failures": count} for player, count in failures]
        return {"checks": {"death_saves": saves}}

    then = tallies(("p1", 1), ("p2", 2))
    swapped, since = tallies(("p2", 2), ("p1", 1)), Corrections("1.0.0")
    assert not list(differences(then, swapped, since))
    assert list(differences(then, tallies(("p2", 1), ("p1", 2)), since))
    assert list(differences(then, swapped, Corrections("1.1.0")))
