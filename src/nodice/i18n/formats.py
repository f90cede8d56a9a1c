"""Numbers and dates as the reader writes them. Dates are in the server's time zone."""

from datetime import datetime

from nodice.i18n import locale
from nodice.messages import language


def number(value: float) -> str:
    return language().number(value)


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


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
