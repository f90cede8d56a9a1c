"""Jinja, with what the templates need to draw cards and word things."""

from collections.abc import Hashable
from datetime import datetime
from functools import cache, lru_cache, partial
from operator import contains
from typing import Any

import orjson
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from nodice.cards import french
from nodice.character import SKILLS
from nodice.odds.formatting import percent
from nodice.text import counted, listed
from nodice.web import card_art


def render(template: str, /, **context: Any) -> str:
    return _environment().get_template(template).render(context)


@lru_cache(maxsize=256)
def _fragment(template: str, /, **context: Hashable) -> Markup:
    """A piece that seldom changes, inside a region that changes with every card."""
    return Markup(render(template, **context))


def _json(value: object) -> str:
    """For an attribute. Unlike Jinja's own filter, this leaves the escaping to the template."""
    return orjson.dumps(value).decode()


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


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
    environment.globals |= {
        "art": card_art,
        "french": french,
        "skills": SKILLS,
        "fragment": _fragment,
    }
    environment.filters |= {
        "counted": counted,
        "day": _day,
        "json": _json,
        "listed": listed,
        "number": "{:g}".format,
        "percent": partial(percent, places=0),
        "signed": _signed,
    }
    environment.tests["contains"] = contains
    return environment
