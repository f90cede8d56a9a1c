"""Random moves in suit checks."""

from nodice import table

_SKILLS = ("strength", "dexterity", "intelligence", "charisma", "other")


def settings(rng):
    return {
        "system": "suit-checks",
        "gm_deck": rng.choice((36, 52)),
        "suit_names": rng.choice(("french", "swiss")),
        "straight": rng.choice(("numbers", "any", "off")),
    }


def move_card(c):
    checks = c.checks
    piles = checks["piles"].items()
    seat, card = c.any([(s, c) for s, p in piles for c in p["discard"] + p["held"]])
    held = ["held"] * (3 if seat != table.GM and card[0] in "JQK" else 0)
    return {"seat": seat, "card": card, "to": c.any(["draw", "discard", *held])}


def spend(c):
    card = c.any(c.offer["cards"])
    return {"card": card, "target": c.any(c.offer["targets"].get(card, [None]))}


def arrange(c):
    peek = c.checks["peek"] or []
    cards = c.rng.sample(peek, len(peek))
    dropped = c.between(0, 3) if c.checks["reordering"]["card"] == "KD" else 0
    return {"order": cards[dropped:], "discard": cards[:dropped]} if cards else {}


FIELDS = {
    "call_check": lambda c: {
        "player": c.any([each["id"] for each in c.view["seats"] if not each["away"]]),
        "skill": c.any(_SKILLS),
        "difficulty": c.between(-2, 5),
        "then": [c.player() for _ in range(c.any([0, 0, 0, 3]))],
    },
    "cancel_check": lambda c: {"skip": c.any([True, False])},
    "note_stakes": lambda c: {"stakes": "The rope frays"},
    "note_catch": lambda c: {"catch": "The guard wakes"},
    "spend": spend,
    "arrange": arrange,
    "move_card": move_card,
}
WEIGHTS = {
    60: "flip spend arrange call_check",
    20: "resolve",
    4: "move_card note_stakes note_catch",
    2: "cancel_check",
}
