"""Random rolls of the dice, and answers to hits."""

from tests.table.moves import kits

MODES = ("normal", "advantage", "disadvantage")
_MANEUVERS = ([], [], ["all-out attack"], ["move and attack"])
_IN_MELEE = (["deceptive attack 2"], ["strong", "deceptive attack"])


def _level(c):
    return None if c.view["rolls"]["style"] == "d20" else c.any((4, 8, 12))


def _mode(c):
    """Only a d20 has one, and a sheet may be from a game that has none."""
    creatures = c.view["creatures"]
    sheets = [creatures["at_hand"], *creatures["kits"].values()]
    characters = c.view.get("roster") or [c.view.get("character")]
    sheets += [each["shortcuts"] for each in characters if each]
    levels = any(each["level"] for sheet in sheets for each in sheet)
    return c.any(MODES) if c.view["rolls"]["style"] == "d20" and not levels else "normal"


def _terms(c):
    """What any roll of the dice may say."""
    return {
        "mode": c.any((None, _mode(c))),
        "rolled": c.any((None, None, 3, 18)),
        "ignore": kits.known(c, c.any(([], [], ["prone", "blessed"]))),
    }


def _roll(c):
    aimed = kits.attack(c, routines=True) if c.coin(0.7) else {}
    fields = _terms(c) | (aimed or kits.use(c, "check", "attack"))
    fields |= {"rolled": None} if "shortcuts" in fields else {}
    effects = kits.known(c, c.any(([], [], ["pack tactics"], ["reckless attack"])))
    if aimed and c.view["game"] == "gurps":
        shoots = "Bow" in (aimed.get("shortcut"), *aimed.get("shortcuts", ()))
        effects = c.any(_MANEUVERS if shoots else (*_MANEUVERS, *_IN_MELEE))
        fields["location"] = kits.location(c)
    return fields | {
        "level": _level(c),
        "modifier": c.any((-2, 0, 6)),
        "target": c.any((None, 10)),
        "secret": c.coin(0.25),
        "effects": effects,
    }


def _call(c):
    fields = {"label": c.any(("", "Stealth")), "target": c.any((None, 12)), "level": _level(c)}
    fields |= {c.any(("hide_target", "hide_outcome", "secret")): c.coin(), "mode": _mode(c)}
    return fields | {"opponent": c.any((None, 8)), "players": c.some_players()}


def _defend(c):
    (threat,) = (e for e in c.view["rolls"]["threats"] if e["creature"] == c.combatant_id)
    defence = c.any(("none", *threat["defences"], *threat["reactions"], *threat["reactions"]))
    if defence not in threat["defences"]:
        return {"defence": defence}
    retreat = c.any(({}, {"retreat": True, "ignore": ["retreated"]}))
    return {"defence": defence} | _terms(c) | retreat


def _end_call(c):
    return {"player": c.any((None, *c.view["rolls"]["call"]["waiting"]))}


FIELDS = {
    "roll_dice": lambda c: {
        "dice": c.any(("3d6", "4d6kh3+1", "3d vs 12", "{d8!,d6!}kh", "2d+1 cut")),
        "secret": c.coin(),
    },
    "make_roll": _roll,
    "defend": _defend,
    "roll_owed": _terms,
    "call_dice": _call,
    "answer_dice": lambda c: _terms(c) | {"level": _level(c)},
    "end_dice_call": _end_call,
    "spend_fate": lambda c: {"reroll": c.combatant["id"] in c.offer["rerolls"]},
}
WEIGHTS = {20: "spend_fate defend", 8: "roll_owed answer_dice make_roll"}
