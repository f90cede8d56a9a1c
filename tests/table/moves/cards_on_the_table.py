"""Random moves in Cards on the Table."""

from nodice.rules.model.effects import combined
from tests.table.moves import kits
from tests.table.moves.choosing import coin

_KINDS = ("check", "save", "attack", "death_save", "initiative")
_MODES = ("normal", "advantage", "disadvantage")


def settings(rng):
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
        "starting_level": rng.choice((1, 5)),
        "treasure": coin(rng, 0.8),
        "experience": coin(rng, 0.8),
        "secret_hand": coin(rng, 0.7),
        "blind_disadvantage": coin(rng),
        "kings_rest": coin(rng),
        "initiative_cards": coin(rng, 0.8),
        "real_pack": coin(rng, 0.2),
    }


def kinds(c):
    return _KINDS if c.checks["settings"]["initiative_cards"] else _KINDS[:-1]


def picks(c, count=1, called=None):
    """With every effect left out. `with_effects` puts them back."""
    mode, cards = c.any(_MODES), c.offer["cards"]
    needed = c.offer["picks"][combined((mode, called))] * count
    picked = c.rng.sample(cards, min(needed, len(cards)))
    fields = {"cards": picked, "mode": mode, "modifier": c.any((None, -2, 0, 3, 6))}
    return fields | {"ignore": kits.all_effects(c)}


def roll(c, count=1):
    seat = c.view["seat"]
    call = next((each for each in c.checks["calls"] if each["player"] == seat), None)
    kind = call["kind"] if call and c.coin(0.7) else c.any(("attack", "attack", *kinds(c)))
    if c.view["initiative"]["gathering"] and "initiative" in kinds(c) and c.coin():
        kind = "initiative"
    answers = call and call["kind"] == kind
    fields = {"kind": None if answers and c.coin() else kind, "target": c.any((None, 10, 15))}
    if kind == "attack" and c.coin(0.9):
        fields |= kits.attack(c, routines=seat == "gm" and count == 1)
    count *= len(fields.get("shortcuts", ())) or 1
    fields |= {"bonus_dice": c.any((None, None, "1d4"))}
    return picks(c, count, call["mode"] if answers else None) | fields


def saves_owed(c, seat):
    owed = c.view["creatures"]["owed"]
    return [e for e in owed if e["seat"] == seat and e["reason"] in ("save", "concentration")]


def play(c):
    if (owed := saves_owed(c, c.view["seat"])) and c.coin(0.8):
        return picks(c) | {"owed": owed[0]["reason"], "combatant": owed[0]["creature"]}
    return roll(c)


def foe(c):
    return c.any([None, *(each["id"] for each in c.order if each["seat"] is None)])


def gm_roll(c):
    if (owed := saves_owed(c, None)) and c.coin(0.8):
        reason = owed[0]["reason"]
        owing = list(dict.fromkeys(each["creature"] for each in owed if each["reason"] == reason))
        return picks(c, len(owing)) | {"owed": reason, "combatants": owing}
    count = c.any((1, 1, 1, 5))
    fields = roll(c, count) | {"count": count, "secret": c.coin()}
    return fields if fields.get("against") else fields | {"combatant": foe(c)}


def call(c):
    kind = c.any(kinds(c))
    return {
        "players": c.some_players(),
        "kind": kind,
        "mode": c.any(_MODES),
        "target": c.any((None, 12)),
        "hide_target": c.coin(),
        "hide_outcome": c.coin(0.3) and kind not in ("death_save", "initiative"),
    }


def contest(c):
    labels = c.any(({}, {"label": "Stealth", "asks": "Perception"}))
    sides = {"player": c.present_player(), "combatant": foe(c)}
    return picks(c) | labels | sides | {"secret": c.coin()}


def strike_reward(c):
    lists = c.checks | c.checks["session"]
    among = next(name for name in ("given", "kings", "earned") if lists[name])
    return {"among": among, "place": c.between(0, len(lists[among]) - 1)}


def move_card(c):
    checks = c.checks
    card = c.any(c.offer["cards"])
    places = ["deck", "discard", "table"]
    if card[0] in "JQK":
        places.append("scored")
    elif len(checks["hand"]) < checks["settings"]["hand_limit"]:
        places.append("hand")
    to = c.any([place for place in places if card not in checks.get(place, ())])
    return {"card": card, "to": to, "replacing": c.any(checks["table"])}


FIELDS = {
    "play": play,
    "gm_play": gm_roll,
    "call_roll": call,
    "cancel_call": lambda c: {"player": c.any((None, *(e["player"] for e in c.checks["calls"])))},
    "contest": contest,
    "give_treasure": lambda c: {"what": "a ring", "draw": bool(c.checks["treasure_list"])},
    "set_treasure_list": lambda c: {"treasures": ["a map", "a gem"]},
    "correct_rewards": lambda c: {"experience": c.between(0, 12), "treasure": c.between(0, 2)},
    "strike_reward": strike_reward,
    "move_card": move_card,
}
WEIGHTS = {
    20: "play gm_play",
    8: "give_treasure new_scene",
    4: "call_roll contest move_card",
    2: "cancel_call",
}
