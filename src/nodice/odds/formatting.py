"""Chances as people read them."""

from fractions import Fraction

from nodice.messages import language


def decimal(number: Fraction | float, places: int) -> str:
    """With the reader's decimal sign."""
    return f"{float(number):.{places}f}".replace(".", language().number(0.5)[1])


def percent(chance: Fraction | float, places: int = 1) -> str:
    """Only what is impossible shows as 0%, and only what is certain as 100%."""
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    step = 0.1**places
    if chance * 100 < step / 2:
        return f"<{decimal(step, places)}%"
    if chance * 100 >= 100 - step / 2:
        return f">{decimal(100 - step, places)}%"
    return f"{decimal(float(chance) * 100, places)}%"


def points(gain: Fraction) -> str:
    """A change in a chance, in percentage points."""
    return "+" * (gain >= 0) + decimal(gain * 100, 1)


def ordinal(number: int) -> str:
    """In English, for the command line."""
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"
