"""Chances and settings as people read them."""

from fractions import Fraction


def percent(chance: Fraction | float, places: int = 1) -> str:
    """Only what is impossible shows as 0%, and only what is certain as 100%."""
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    step = 0.1**places
    if chance * 100 < step / 2:
        return f"<{step:.{places}f}%"
    if chance * 100 >= 100 - step / 2:
        return f">{100 - step:.{places}f}%"
    return f"{float(chance):.{places}%}"


def points(gain: Fraction) -> str:
    """A change in a chance, in percentage points."""
    return f"{float(gain) * 100:+.1f}"


def setting(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, float) else str(value)


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"
