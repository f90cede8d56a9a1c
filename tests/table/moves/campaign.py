"""Random changes to the seats and the campaign."""

from nodice import table

FIELDS = {
    "set_live_odds": lambda c: {"on": c.coin(0.8)},
    "add_seat": lambda c: {"name": "Guest"},
    "remove_seat": lambda c: {"seat": c.player()},
    "rename_seat": lambda c: {
        "name": "Renamed",
        "seat": c.player() if c.view["seat"] == table.GM else None,
    },
    "rename_table": lambda c: {"name": "Another night"},
}
WEIGHTS = {8: "undo", 0.3: "leave"}
