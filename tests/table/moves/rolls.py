"""Random rolls of the dice."""

FIELDS = {
    "roll_dice": lambda c: {"dice": c.any(("3d6", "4d6kh3+1")), "secret": c.coin()},
}
WEIGHTS = {20: "spend_fate"}
