"""Random legal games, in which every move comes from what a seat is shown and offered.

    for step in random_play(seed=1, setup={"checks": {"system": "suit-checks"}}): ...

`choose` needs only a view in its JSON form, so it can play over HTTP too.
"""

import random

import orjson

from nodice import table

SYSTEMS = ("cards-on-the-table", "suit-checks", None)
METHODS = ("ranked-draw", "static", "savage", "d20")

_CROWD = 12
_ARRIVALS = ("add_combatant", "add_combatants", "add_from_roster", "load_encounter")
_KINDS = ("check", "save", "attack", "death_save", "initiative")
_MODES = ("normal", "advantage", "disadvantage")
_SKILLS = ("strength", "dexterity", "intelligence", "charisma", "other")
_EDGES = ([], [], ["quick"], ["hesitant"], ["level_headed", "quick"], ["improved_level_headed"])
_DECKS = ("standard", "jokers", "jokers", "tarot", ["JOKER1", "Sun", ["Moon", "Star"], "JOKER2"])


def plain(value):
    """A view or an offer as the API sends it."""
    return orjson.loads(orjson.dumps(value))


def random_setup(seed, system, method):
    """A request for a table, with every switch set at random."""
    rng = random.Random(seed)
    initiative = {"method": method, "deck": rng.choice(_DECKS), "fate_point": _coin(rng, 0.8)}
    initiative["top_trump"] = rng.choice((20, 21))
    return {"checks": system and _SETTINGS[system](rng), "initiative": initiative}


def random_play(seed, setup, steps=200):
    """Yield `steps` Steps, from the opening of the table on. A refused offer raises."""
    rng = random.Random(seed)
    history = [table.create(setup, f"secret {seed}")]
    yield history[0]
    while len(history) < steps:
        state = history[-1].state
        if len(state.seats) < 4 and _coin(rng, 0.5 if len(history) < 12 else 0.05):
            history.append(table.join(state, {"name": f"Player {state.seats_made + 1}"}))
        else:
            earlier = history[state.undo_to - 1].state if state.undo_to else None
            history.append(table.act(state, *random_move(state, rng), earlier))
        yield history[-1]


def random_move(state, rng):
    """A seat, and an action that it is offered. Now and then the GM acts for a player."""
    views = table.Views(state)
    seats = [table.GM, *state.players]
    weights = [sum(_weight(offer.type) for offer in views.of(seat).offers) for seat in seats]
    (seat,) = rng.choices(seats, weights)
    action = choose(plain(views.of(seat)), rng)
    if seat != table.GM and action["type"] != "arrange" and _coin(rng, 0.1):
        return table.GM, action | {"as": seat}
    return seat, action


def choose(view, rng):
    """One of the actions that `view` offers, with its fields filled in."""
    crowded = len(view["initiative"]["order"]) >= _CROWD
    offers = [offer for offer in view["offers"] if not (crowded and offer["type"] in _ARRIVALS)]
    (offer,) = rng.choices(offers, [_weight(offer["type"]) for offer in offers])
    return fill(offer, view, rng)


def fill(offer, view, rng):
    """An action that takes up `offer`."""
    action = {"type": offer["type"]}
    if "combatants" in offer:
        action["combatant"] = rng.choice(offer["combatants"])
    fields = _FIELDS.get(offer["type"])
    return (
        action | fields(_Chooser(offer, view, rng, action.get("combatant"))) if fields else action
    )


def _coin(rng, heads=0.5):
    return rng.random() < heads


def _cards_on_the_table(rng):
    deck = rng.choice((26, 26, 50, 52, 54))
    numbers = 20 if deck == 26 else 40
    table_size = rng.choice((2, 12, 12, numbers - 4))
    hand_limit = rng.choice((0, 3, 12, numbers - 4))
    return {
        "system": "cards-on-the-table",
        "deck": deck,
        "table_size": table_size,
        "hand_limit": hand_limit,
        "starting_hand": rng.randint(0, min(hand_limit, numbers - table_size)),
        "experience_per_level": rng.choice((1, 3, 10)),
        "treasure": _coin(rng, 0.8),
        "experience": _coin(rng, 0.8),
        "secret_hand": _coin(rng, 0.7),
        "blind_disadvantage": _coin(rng),
        "kings_rest": _coin(rng),
    }


def _suit_checks(rng):
    return {
        "system": "suit-checks",
        "gm_deck": rng.choice((36, 52)),
        "suit_names": rng.choice(("french", "swiss")),
        "straight": rng.choice(("numbers", "any", "off")),
    }


_SETTINGS = {"cards-on-the-table": _cards_on_the_table, "suit-checks": _suit_checks}


class _Chooser:
    """The fields of the actions that need more than one line to choose."""

    def __init__(self, offer, view, rng, combatant):
        self.offer, self.view, self.rng = offer, view, rng
        self.checks = view["checks"]
        self.order = view["initiative"]["order"]
        self.combatant = next((each for each in self.order if each["id"] == combatant), None)
        self.any, self.between = rng.choice, rng.randint

    def coin(self):
        return _coin(self.rng)

    def player(self):
        return self.any(self.view["seats"])["id"]

    def character(self):
        return {"character": self.any(self.view["roster"])["id"]}

    def encounter(self):
        return {"name": self.any(self.view["encounters"])}

    def profile(self):
        seated = self.view["seats"] and _coin(self.rng, 0.3)
        return {
            "name": self.any(("Orc", "Goblin", "Wolf", "Ogre")),
            "speed": self.any((None, 4, 5, 5.25, 5.5, 6, 6.25, 7)),
            "dx": self.any((None, 9, 12)),
            "count": self.any((1, 1, 1, 3)),
            "initiative": self.between(-1, 4),
            "hp": self.any((None, 7, 30)),
            "ac": self.any((None, 13)),
            "edges": self.any(_EDGES),
            "hidden": _coin(self.rng, 0.25),
            "seat": self.player() if seated else None,
        }

    def picks(self, count=1):
        mode, cards = self.any(_MODES), self.offer["cards"]
        picked = self.rng.sample(cards, min(self.offer["picks"][mode] * count, len(cards)))
        return {"cards": picked, "mode": mode, "modifier": self.between(-2, 6)}

    def roll(self, count=1):
        kind = self.any((None, *_KINDS))
        if self.view["initiative"]["gathering"] and self.coin():
            kind = "initiative"
        return self.picks(count) | {"kind": kind, "target": self.any((None, 10, 15))}

    def gm_roll(self):
        count = self.any((1, 1, 1, 5))
        return self.roll(count) | {"count": count, "secret": self.coin()}

    def call(self):
        return {
            "players": self.any(([], [self.player()])),
            "kind": self.any(_KINDS),
            "mode": self.any(_MODES),
            "target": self.any((None, 12)),
            "hide_target": self.coin(),
        }

    def move_card(self):
        checks = self.checks
        if "piles" in checks:
            piles = checks["piles"].items()
            seat, card = self.any([(s, c) for s, p in piles for c in p["discard"] + p["held"]])
            held = ["held"] * (3 if seat != table.GM and card[0] in "JQK" else 0)
            return {"seat": seat, "card": card, "to": self.any(["draw", "discard", *held])}
        card = self.any(self.offer["cards"])
        places = ["deck", "discard", "table"]
        if card[0] in "JQK":
            places.append("scored")
        elif len(checks["hand"]) < checks["settings"]["hand_limit"]:
            places.append("hand")
        to = self.any([place for place in places if card not in checks.get(place, ())])
        return {"card": card, "to": to, "replacing": self.any(checks["table"])}

    def spend(self):
        card = self.any(self.offer["cards"])
        return {"card": card, "target": self.any(self.offer["targets"].get(card, [None]))}

    def arrange(self):
        peek = self.checks["peek"] or []
        cards = self.rng.sample(peek, len(peek))
        dropped = self.between(0, 3) if self.checks["reordering"]["card"] == "KD" else 0
        return {"order": cards[dropped:], "discard": cards[:dropped]} if cards else {}


_FIELDS = {
    "play": _Chooser.roll,
    "gm_play": _Chooser.gm_roll,
    "call_roll": _Chooser.call,
    "contest": lambda c: c.picks() | {"player": c.player()},
    "give_treasure": lambda c: {"what": "a ring", "draw": bool(c.checks["treasure_list"])},
    "set_treasure_list": lambda c: {"treasures": ["a map", "a gem"]},
    "correct_rewards": lambda c: {"experience": c.between(0, 12), "treasure": c.between(0, 2)},
    "move_card": _Chooser.move_card,
    "call_check": lambda c: {
        "player": c.player(),
        "skill": c.any(_SKILLS),
        "difficulty": c.between(-2, 5),
    },
    "spend": _Chooser.spend,
    "arrange": _Chooser.arrange,
    "add_combatant": _Chooser.profile,
    "add_combatants": lambda c: {"combatants": [c.profile(), c.profile()]},
    "split_group": lambda c: {"count": c.any((None, 1))},
    "set_speed": lambda c: {"speed": c.between(4, 8)},
    "set_total": lambda c: {"total": c.between(1, 25)},
    "place": lambda c: {"position": c.between(1, len(c.order))},
    "keep_card": lambda c: {"card": c.any(c.combatant["cards"])},
    "change_hp": lambda c: {"amount": c.between(-9, 5)},
    "set_conditions": lambda c: {"conditions": c.any(([], ["prone"]))},
    "hide": lambda c: {"hidden": not c.combatant["hidden"]},
    "defeat": lambda c: {"defeated": not c.combatant["defeated"]},
    "edit_combatant": lambda c: {"speed": c.any((4, 6.5)), "hp": c.any((None, 12))},
    "set_live_odds": lambda c: {"on": _coin(c.rng, 0.8)},
    "add_seat": lambda c: {"name": "Guest"},
    "remove_seat": lambda c: {"seat": c.player()},
    "rename_seat": lambda c: {
        "name": "Renamed",
        "seat": c.player() if c.view["seat"] == table.GM else None,
    },
    "rename_table": lambda c: {"name": "Another night"},
    "roll_dice": lambda c: {"dice": c.any(("3d6", "4d6kh3+1")), "secret": c.coin()},
    "add_characters": lambda c: {"characters": [{"name": "Troll", "speed": 5.75, "hp": 84}]},
    "remove_character": _Chooser.character,
    "give_character": lambda c: c.character() | {"seat": c.player() if c.view["seats"] else None},
    "add_shortcut": lambda c: {"name": "Sword", "kind": "attack", "modifier": 5, "damage": "1d8"},
    "remove_shortcut": lambda c: {"name": c.any(c.view["character"]["shortcuts"])["name"]},
    "add_from_roster": _Chooser.character,
    "save_encounter": lambda c: {"name": "Ambush"},
    "load_encounter": _Chooser.encounter,
    "delete_encounter": _Chooser.encounter,
}

# Mostly the game itself; the bookkeeping, at a weight of 1, comes up now and then.
_WEIGHTS = {
    60: "flip spend arrange call_check next_turn",
    20: "play gm_play resolve end_turn spend_fate keep_card",
    8: "undo add_combatant place hold act_now defeat remove_combatant give_treasure new_scene",
    4: "deal_initiative call_roll contest move_card add_combatants hide split_group",
    2: "load_encounter cancel_call cancel_check",
    0.3: "leave",
}
_WEIGHT = {action: weight for weight, actions in _WEIGHTS.items() for action in actions.split()}


def _weight(action):
    return _WEIGHT.get(action, 1)
