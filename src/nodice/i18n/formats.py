"""Numbers and dates as the reader writes them. Dates are in the server's time zone."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from nodice.i18n import locale
from nodice.messages import language

_NIGHT = timedelta(hours=6)


def number(value: float) -> str:
    return language().number(value)


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def days(times: Sequence[float]) -> str:
    """The date of an evening, though it ran past midnight, or of the first and last of several."""
    first, last = times[0], times[-1]
    return day(first) if is_same_evening(first, last) else f"{day(first)} – {day(last)}"


def is_same_evening(earlier: float, later: float) -> bool:
    """A new day begins at six in the morning, and only after a break of as many hours."""
    one, other = (datetime.fromtimestamp(each) - _NIGHT for each in (earlier, later))
    return one.date() == other.date() or later - earlier < _NIGHT.total_seconds()


def day(seconds: float) -> str:
    when = datetime.fromtimestamp(seconds)
    if reader := locale():
        from babel.dates import format_date

        return format_date(when, "long", reader)
    return f"{when.day} {when:%B %Y}"


def time(seconds: float) -> str:
    when = datetime.fromtimestamp(seconds)
    if reader := locale():
        from babel.dates import format_time

        return format_time(when.time(), "short", locale=reader)
    return f"{when:%H:%M}"
