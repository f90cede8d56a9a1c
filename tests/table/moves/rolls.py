"""Random rolls of the dice."""

MODES = ("normal", "advantage", "disadvantage")


def _level(c):
    return None if c.view["rolls"]["style"] == "d20" else c.any((4, 8, 12))


def _roll(c):
    usable = [each for each in c.view["creatures"]["at_hand"] if each["kind"] != "effect"]
    order = c.view["initiative"]["order"]
    fields = {"level": _level(c), "modifier": c.any((-2, 0, 6)), "mode": c.any(MODES)}
    if usable and c.coin():
        fields["shortcut"] = c.any(usable)["name"]
    if order and c.coin() and len(c.view["rolls"]["threats"]) < 3:
        fields["against"] = c.any(order)["id"]
    return fields | {"target": c.any((None, 10)), "secret": c.coin(0.25)}


def _call(c):
    fields = {"label": c.any(("", "Stealth")), "target": c.any((None, 12)), "level": _level(c)}
    fields |= {c.any(("hide_target", "hide_outcome", "secret")): c.coin()}
    return fields | {"opponent": c.any((None, 8))}


FIELDS = {
    "roll_dice": lambda c: {
        "dice": c.any(("3d6", "4d6kh3+1", "3d vs 12", "{d8!,d6!}kh", "2d+1 cut")),
        "secret": c.coin(),
    },
    "make_roll": _roll,
    "defend": lambda c: {"defence": c.any(("dodge", "none"))},
    "call_dice": _call,
    "answer_dice": lambda c: {"level": _level(c)},
    "spend_fate": lambda c: {"reroll": c.combatant["id"] in c.offer["rerolls"]},
}
WEIGHTS = {20: "spend_fate", 8: "defend roll_owed answer_dice", 3: "make_roll"}
