"""The fields of a PDF's form. Call this only in a worker: a PDF can take any time and memory."""

import io
import logging
from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeAlias

from nodice.importers.imported import damaged
from nodice.importers.unread import unread
from nodice.messages import _

MAX_PAGES = 30
_MAX_FIELDS_ON_A_PAGE = 2_000
_MAX_PARENTS = 10
MAX_TEXT = 1_000
_LONG_TEXTS_ON_A_PAGE = 30_000
"""The letters that its fields may have beyond `MAX_TEXT`, as a list of features does."""

Fields: TypeAlias = list[tuple[str, str]]
"""Each field's whole name and its value."""


def form_pages(data: bytes) -> list[Fields]:
    """The fields of each page. One page too many is enough to tell that there are more."""
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # It reports each flaw that it mends.
    try:
        pages = islice(pypdf.PdfReader(io.BytesIO(data)).pages, MAX_PAGES + 1)
        return [list(islice(_fields(page), _MAX_FIELDS_ON_A_PAGE)) for page in pages]
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
        raise unread(
            _("This PDF is locked."), _("Save a copy without a password or other protection.")
        ) from None
    except Exception:  # pypdf lets errors of every kind through on a broken file.
        raise damaged(_("This PDF is damaged or cut short.")) from None


def _fields(page: Any) -> Iterator[tuple[str, str]]:
    """By their widgets, since D&D Beyond's export has no list of its fields."""
    annotations = _resolved(page.get("/Annots"))
    spare = _LONG_TEXTS_ON_A_PAGE
    for widget in map(_resolved, annotations if isinstance(annotations, list) else ()):
        if isinstance(widget, dict) and widget.get("/Subtype") == "/Widget":
            family = list(islice(_with_parents(widget), _MAX_PARENTS))
            names = [_text(each["/T"]) for each in reversed(family) if "/T" in each]
            value = next((each["/V"] for each in family if "/V" in each), "")
            text = _text(value, MAX_TEXT + spare)
            spare -= max(0, len(text) - MAX_TEXT)
            yield ".".join(names), text


def _with_parents(field: Any) -> Iterator[Any]:
    while isinstance(field, dict):
        yield field
        field = _resolved(field.get("/Parent"))


def _resolved(value: Any) -> Any:
    return None if value is None else value.get_object()


def _text(value: Any, most: int = MAX_TEXT) -> str:
    """A box that is not ticked is empty."""
    if isinstance(value, bytes):
        value = value.decode("latin-1")
    is_text = isinstance(value, str | int | float) and value != "/Off"
    return str(value)[:most].strip() if is_text else ""
