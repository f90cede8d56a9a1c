"""Random games that keep to rolls and what follows from them, which others seldom reach."""

from nodice import table
from tests.table.moves.choosing import Choosing
from tests.table.random_play import fill, plain

GAMES = ("dnd5e", "gurps", "savage-worlds", "other")
_ARMS = {
    "gurps": {"level": 13, "damage": "2d+1", "damage_type": "cut"},
    "savage-worlds": {"level": 8, "damage": "2d6"},
}
_SWORD = {"modifier": 5, "damage": "1d8+3", "damage_type": "slashing"}
_BURST = {"name": "Burst", "kind": "effect", "damage": "2d6", "save": "Dexterity", "dc": 13}
_WEIGHTS = {
    30: "answer_dice defend roll_owed roll_damage keep_card",
    20: "play gm_play",
    12: "make_roll next_turn deal_initiative spend_fate",
    7: "call_roll call_dice",
    4: "contest use_effect heal call_check",
    3: "undo add_condition damage flip resolve arrange",
    1: "rest settle_roll roll_dice cancel_call end_dice_call dismiss_damage new_scene",
}
WEIGHTS = {action: weight for weight, some in _WEIGHTS.items() for action in some.split()}


def opening(game):
    """The party and its foes, armed. The first three combatants are the players'."""
    sword = {"name": "Sword", "kind": "attack"} | _ARMS.get(game, _SWORD)
    stealth = {"name": "Stealth", "kind": "check", "modifier": 2, "level": sword.get("level")}
    body = {"hp": 14, "ac": 12, "ht": 11, "dx": 12, "dodge": 9, "parry": 8, "block": 7, "dr": 1}
    body |= {"speed": 6, "shortcuts": [sword, _BURST, stealth]}
    foes = [
        body | {"name": "Ogre", "hp": 150, "resistances": ["fire"]},
        body | {"name": "Orc", "hp": 30, "count": 3},
        body | {"name": "Spy", "hp": 60, "hidden": True},
    ]
    return [
        *((seat, {"type": "edit_character"} | body) for seat in ("p1", "p2", "p3")),
        (table.GM, {"type": "add_party"}),
        (table.GM, {"type": "add_combatants", "combatants": foes}),
    ]


def dice_calls():
    """A group check and each kind of contest, which a random game may miss."""
    call = {"type": "call_dice", "label": "Stealth"}
    for players, terms in (
        (["p1", "p2", "p3"], {"target": 8}),
        (["p1"], {"opponent": 8}),
        (["p2", "p3"], {"contest": True}),
    ):
        yield table.GM, call | {"players": players} | terms
        yield from ((seat, {"type": "answer_dice"}) for seat in players)


def battle_move(state, rng):
    """A seat, and an action of a kind that it is offered. Its fields may yet be refused."""
    views = table.Views(state)
    offers = [
        (seat, offer) for seat in (table.GM, *state.players) for offer in views.of(seat).offers
    ]
    ((seat, offer),) = rng.choices(offers, [WEIGHTS.get(offer.type, 0) for _, offer in offers])
    view, offer = plain(views.of(seat)), plain(offer)
    action = fill(offer, view, rng)
    if sharpen := _SHARPER.get(offer["type"]):
        action = sharpen(Choosing(offer, view, rng, None), action)
    return seat, action


def _roll(c, action):
    """Mostly an answer to a call, or else an attack on the other side."""
    seat = c.view["seat"]
    bare = {key: action[key] for key in ("type", "cards", "mode") if key in action}
    if action.get("owed") or action.get("count", 1) > 1:
        return action
    if any(call["player"] == seat for call in (c.checks or {}).get("calls", ())):
        return bare | {"modifier": 2}
    if c.coin(0.25):
        return action
    party = [each["id"] for each in c.order if each["seat"]]
    foes = [each["id"] for each in c.order if not each["seat"]]
    sides = {"combatant": c.any(foes), "against": c.any(party)}
    return bare | {"shortcut": "Sword"} | (sides if seat == table.GM else {"against": c.any(foes)})


def _call_roll(c, action):
    players = c.any(([], [], [c.player()]))
    return action | {"players": players, "kind": c.any(("check", "check", "save")), "target": 12}


def _call_dice(c, action):
    kinds = (
        {"opponent": None},
        {"opponent": None, "secret": False},
        {"opponent": None, "kind": "save"},
        {"opponent": None, "players": [c.player()], "mode": "disadvantage"},
        {"opponent": 8, "players": [c.player()]},
        {"opponent": None, "players": ["p1", "p2"], "contest": True},
    )
    return action | c.any(kinds)


_SHARPER = {
    "play": _roll,
    "gm_play": _roll,
    "make_roll": _roll,
    "call_roll": _call_roll,
    "call_dice": _call_dice,
    "defend": lambda c, action: action | {"defence": c.any(("dodge", "parry", "block", "none"))},
}
