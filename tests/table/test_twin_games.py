"""Two whole games that differ only in secrets: all that a seat is ever sent must be the same.

Scrambling one state cannot see a secret that gets out through an event, or through what is drawn
afterwards. Here both games make the same random moves, and each fills in its own secrets.
"""

import random
import re

import orjson
import pytest

from nodice import Refusal, table
from nodice.discord.posts import news
from nodice.table.history import Outline
from nodice.web import regions
from tests.support.pages import unfolded
from tests.table.moves.choosing import coin
from tests.table.random_play import SYSTEMS, fill, plain, random_move, random_setup

STEPS = 280
ID = re.compile(r"\b(?:[0-9a-f]{10}|[0-9a-f]{8})\b")  # the shorter are a page's digests of ids

# No foe falls by its wounds and no card reaches its AC, or the players would rightly see that.
SECRETS = (
    {"name": "Assassin", "hp": 50_000, "ac": 98, "dr": 0, "resistances": [], "number": 1},
    {"name": "Vampire", "hp": 90_000, "ac": 99, "dr": 1, "resistances": ["fire"], "number": 2},
)
SECRETS[0]["traits"] = []
SECRETS[1]["traits"] = [{"name": "Evasion"}, {"name": "Regeneration"}, {"name": "Misty Escape"}]
# These would make a secret known, or bring in a foe without the numbers above.
TELLING = ("give_character", "give_matching", "add_from_roster")


def numbers(secrets):
    return {name: secrets[name] for name in ("hp", "ac", "dr", "resistances")}


def kit(fields, secrets):
    """No save reaches its DCs, no pool runs dry, and the traits change only what the GM is told."""
    number = secrets["number"]
    shortcuts = fields.get("shortcuts", ())
    return {
        "shortcuts": [each | {"dc": 90 + number} if "dc" in each else each for each in shortcuts],
        "pools": [each | {"most": 400 * number} for each in fields.get("pools", ())],
        "traits": secrets["traits"],
    }


def foe(fields, secrets):
    """It has no player's name, under which it would be that player's character."""
    name = secrets["name"] if fields["hidden"] else f"Foe {fields['name']}"
    own = {"name": name, "seat": "gm", "monster": None, "look_up": None}
    return fields | numbers(secrets) | kit(fields, secrets) | own


def edited(action, creature, secrets):
    """A foe gets other secrets, and stays the GM's."""
    if creature.seat:
        return action
    name = f"Elder {secrets['name']}" if creature.hidden else None
    changes = {"name": name, "hp": 2 * secrets["hp"], "seat": None, "clear": []}
    return action | numbers(secrets) | changes


def twin_actions(state, seat, action, secrets):
    """What this twin does for a move. A foe is revealed under a name that both twins give it."""
    match action:
        case {"type": "edit_combatant", "combatant": id}:
            return [edited(action, state.board.creatures.by_id[id.partition(".")[0]], secrets)]
        case {"type": "hide", "hidden": False, "combatant": id}:
            return [{"type": "edit_combatant", "combatant": id, "name": "Stranger"}, action]
        case {"type": "add_condition", "name": "hexed", "targets": ids} if seat == table.GM:
            foes = {each.id for each in state.board.creatures.all if not each.seat}
            if "as" not in action and foes.issuperset(ids):
                curse = {"name": f"curse of the {secrets['name']}"}
                return [{"type": "define_effect", "secret": True} | curse, action | curse]
    return filter(None, [with_secrets(seat, action, secrets)])


def with_secrets(seat, action, secrets):
    """The action as this twin takes it, or None if neither does."""
    name, number = secrets["name"], secrets["number"]
    if action["type"] in TELLING or "switches" in action:
        return None
    match action:
        case {"type": "add_combatant"}:
            return foe(action, secrets)
        case {"type": "add_combatants"}:
            return action | {"combatants": [foe(each, secrets) for each in action["combatants"]]}
        case {"type": "roll_dice", "secret": True} if seat == table.GM and "as" not in action:
            return {"type": "roll_dice", "dice": f"{number}d20", "label": name, "secret": True}
        case {"type": "gm_play", "secret": True, "kind": "check" | "save"}:
            return action | {"label": name, "modifier": number, "target": 10 * number}
        case {"type": "use_effect", "dc": int()} if seat == table.GM and "as" not in action:
            return action | {"dc": 90 + number}
        case {"type": "contest", "secret": True}:
            return action | {"modifier": 90 + number}
        case {"type": "call_roll", "hide_target": True, "target": int()}:
            return action | {"target": 90 + number}
    always = {
        "add_characters": {"characters": [{"name": name, "hp": secrets["hp"]}], "update": False},
        "add_note": {"text": name, "secret": True},
        "edit_note": {"text": name, "secret": True},
        "set_treasure_list": {"treasures": [f"the ring of the {name}"]},
        "give_treasure": {"draw": False},
        "save_encounter": {"name": name},
    }
    return action | always.get(action["type"], {})


def next_move(state, rng):
    """A random one, with more hiding, revealing and editing than other games have."""
    if state.board.fight.order and coin(rng, 0.1):
        view, wanted = (
            plain(table.Views(state).of(table.GM)),
            rng.choice(("hide", "edit_combatant", "add_condition")),
        )
        (offer,) = (offer for offer in view["offers"] if offer["type"] == wanted)
        cursing = {"name": "hexed"} if wanted == "add_condition" else {}
        return table.GM, fill(offer, view, rng) | cursing
    return random_move(state, rng)


def play(seed, setup, secrets):
    rng = random.Random(seed)
    history = [table.create(setup | {"switches": {"show_wounds": False}}, f"secret {seed}")]
    for name in ("Ada", "Bo"):
        history.append(table.join(history[-1].state, {"name": name}))
    while len(history) < STEPS:
        seat, move = next_move(history[-1].state, rng)
        for action in twin_actions(history[-1].state, seat, move, secrets):
            state = history[-1].state
            earlier = history[state.undo_to - 1].state if state.undo_to else None
            history.append(table.act(state, seat, action, earlier))
    return history


def sent(history, seat):
    """Message by message. Ids are random and say nothing, so they are numbered as they come."""
    ids = {}
    for index, step in enumerate(history):
        if seat != table.SPECTATOR and seat not in step.state.players:
            continue
        found = [table.seen(step.events, seat), table.Views(step.state).of(seat)]
        if index % 40 == 39:
            found.append(regions(unfolded(history[: index + 1], seat)))
        with pytest.raises(Refusal) as refusal:
            table.act(step.state, seat, {"type": "hold", "combatant": "x", "seen": index})
        text = orjson.dumps([*found, refusal.value.args]).decode()
        yield step.action, ID.sub(lambda id: f"#{ids.setdefault(id[0], len(ids))}", text)


def posted(history):
    """All that a Discord channel gets, with a recap at the end of each session."""
    outline = Outline().followed_by([e for step in history for e in step.events], 0)
    lines = [outline.line(e, step.seat, 0, retold=False) for step in history for e in step.events]

    def since(session):
        return [line for line in lines if line.session >= session]

    return list(news(lines, since, history[-1].state.seats))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("method", ["ranked-draw", "d20"])
def test_a_seat_cannot_tell_two_games_apart_by_their_secrets(system, method):
    seed = f"twins {system} {method}"
    one, other = (play(seed, random_setup(seed, system, method), each) for each in SECRETS)
    for seat in (table.SPECTATOR, "p1"):
        for (action, mine), (_, theirs) in zip(sent(one, seat), sent(other, seat), strict=True):
            assert orjson.loads(mine) == orjson.loads(theirs), action
    assert posted(one) == posted(other) != []
    told = [[table.seen(step.events, table.GM) for step in game] for game in (one, other)]
    assert told[0] != told[1]
    changes = {event.get("change") for events in told[0] for event in events}
    assert changes >= {"revealed", "edited"}
