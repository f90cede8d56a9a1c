"""Jinja, with what the templates need to draw cards and word things."""

from datetime import datetime
from functools import cache
from operator import contains
from typing import Any

import orjson
from jinja2 import Environment, PackageLoader, StrictUndefined

from nodice.cards import french
from nodice.text import counted, listed
from nodice.web import card_art


def render(template: str, /, **context: Any) -> str:
    return _environment().get_template(template).render(context)


def _json(value: object) -> str:
    """For an attribute. Unlike Jinja's own filter, this leaves the escaping to the template."""
    return orjson.dumps(value).decode()


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _percent(chance: float) -> str:
    """Only what is certain is shown as 0% or 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{float(chance):.0%}"


def _day(seconds: int) -> str:
    when = datetime.fromtimestamp(seconds)
    return f"{when.day} {when:%B %Y}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("nodice.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"art": card_art, "french": french}
    environment.filters |= {
        "counted": counted,
        "day": _day,
        "json": _json,
        "listed": listed,
        "number": "{:g}".format,
        "percent": _percent,
        "signed": _signed,
    }
    environment.tests["contains"] = contains
    return environment
