"""Random changes to the seats and the campaign."""

from nodice import table

_CHECKS = (
    {"system": "cards-on-the-table"},
    {"system": "suit-checks"},
    None,
)
_SETTINGS = {
    "cards-on-the-table": (
        {"kings_rest": True, "initiative_cards": False},
        {"real_pack": True},
        {"real_pack": False, "initiative_cards": True},
        {"kings_rest": False, "secret_hand": False},
        {"treasure": False, "experience_per_level": 2},
        {"treasure": True, "deck": 54, "table_size": 8, "starting_hand": 2, "hand_limit": 9},
        {"deck": 26, "table_size": 12, "starting_hand": 3, "hand_limit": 4},
    ),
    "suit-checks": ({"gm_deck": 52}, {"gm_deck": 36, "straight": "any"}, {"suit_names": "swiss"}),
}


def change_rules(c):
    system = c.checks and c.checks["system"]
    changes = [
        {"checks": c.any(_SETTINGS.get(system, [{}]))},
        {"checks": c.any(_SETTINGS.get(system, [{}]))},
        {"game": c.any(("dnd5e", "gurps", "savage-worlds", "other"))},
        {"initiative": {"method": c.any(("ranked-draw", "static", "savage", "d20"))}},
        {"switches": {c.any(("players_apply_damage", "show_wounds", "open_armour")): c.coin()}},
        {"initiative": {"deck": c.any(("jokers", "tarot")), "fate_point": c.coin()}},
        {"initiative": {"real_pack": c.coin(0.3)}},
    ]
    if aside := c.view["campaign"]["set_aside"]:
        changes += [{"checks": {"system": name}} for name in aside] * 2
    if len(c.view["seats"]) <= 8:
        changes.append({"checks": c.any(_CHECKS)})
    return c.any(changes) | {"now": c.coin(0.3)}


def _a_seat(c):
    return c.player() if c.view["seat"] == table.GM else None


def _a_note(c):
    return {"note": c.any(c.view["notes"] or [1])}


FIELDS = {
    "change_rules": change_rules,
    "end_session": lambda c: {"hours": c.any((None, 4, 6))},
    "use": lambda c: {"tool": c.any(("fight", "dice")), "on": c.coin()},
    "add_note": lambda c: {"text": "The bridge is out.", "secret": c.coin()},
    "edit_note": lambda c: _a_note(c) | {"text": "The bridge is mended.", "secret": c.coin()},
    "delete_note": _a_note,
    "set_away": lambda c: {"seat": _a_seat(c), "away": c.coin(0.3)},
    "set_live_odds": lambda c: {"on": c.coin(0.8)},
    "add_seat": lambda c: {"name": "Guest"},
    "remove_seat": lambda c: {"seat": c.player()},
    "rename_seat": lambda c: {
        "name": f"Renamed {c.view['version']}",
        "seat": _a_seat(c),
    },
    "rename_table": lambda c: {"name": "Another night"},
}
WEIGHTS = {8: "undo", 0.3: "leave"}
