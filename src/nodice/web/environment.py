"""Jinja, with what the templates need to draw cards and word things."""

import re
from collections.abc import MutableMapping
from functools import cache, partial
from pathlib import Path
from typing import Any

import orjson
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PackageLoader, StrictUndefined

from nodice import i18n, messages
from nodice.i18n import formats
from nodice.odds.formatting import percent
from nodice.web import card_art, static_files

_INDENTATION = re.compile(r"\n +")
_FOLDERS = FileSystemLoader([])


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a ChainMap, which takes longer to copy than a small part takes to draw."""
        return self.globals

    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """A template's indentation is for its readers, and need not go to every phone."""
        return _INDENTATION.sub("\n", source)


def render(template: str, /, **context: Any) -> str:
    return _environment().get_template(template).render(context)


def add_templates(folder: Path) -> None:
    """For a system of checks that lives outside this package."""
    _FOLDERS.searchpath.append(str(folder))


def _json(value: object) -> str:
    """For an attribute. Unlike Jinja's own filter, this leaves the escaping to the template."""
    return orjson.dumps(value, _plain, orjson.OPT_PASSTHROUGH_DATACLASS).decode()


def _plain(value: Any) -> object:
    if isinstance(value, messages.Message):
        return str(value)
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


@cache
def _environment() -> Environment:
    environment = _Environment(
        loader=ChoiceLoader([PackageLoader("nodice.web"), _FOLDERS]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {
        "_": messages._,
        "ngettext": messages.ngettext,
        "pgettext": messages.pgettext,
        "listed": messages.listed,
        "sentences": messages.sentences,
        "language": messages.language,
        "languages": i18n.names,
        "script_messages": i18n.for_scripts,
        "art": card_art,
        "static": static_files.address,
    }
    environment.filters |= {
        "day": formats.day,
        "json": _json,
        "number": formats.number,
        "percent": partial(percent, places=0),
        "signed": formats.signed,
        "time": formats.time,
    }
    environment.globals["ui"] = environment.get_template("controls.html").module
    return environment
