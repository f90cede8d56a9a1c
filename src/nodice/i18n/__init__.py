"""The languages that readers can have. Each is one `.po` file, read as it is when first wanted."""

import logging
import os
import re
from functools import cache
from pathlib import Path
from typing import Any

from nodice.messages import ENGLISH, Language, language

logger = logging.getLogger(__name__)

_SHIPPED = Path(__file__).with_name("locales")
_OWN_NAME = re.compile(r'"Language-Team: ([^<"\\]+?) *(?:<|\\n)')
_WISH = re.compile(r"\s*([a-z]{1,8}(?:-\w{1,8})*)\s*(?:;\s*q=([01](?:\.\d{0,3})?))?\s*")


@cache
def _files() -> dict[str, Path]:
    """NODICE_LOCALES names a further folder, in which a translation can be tried."""
    folders = [_SHIPPED, *map(Path, filter(None, [os.environ.get("NODICE_LOCALES")]))]
    return {
        path.stem.lower().replace("_", "-"): path
        for folder in folders
        for path in sorted(folder.glob("*.po"))
    }


def codes() -> tuple[str, ...]:
    return (ENGLISH.code, *_files())


def names() -> dict[str, str]:
    """What each language calls itself, by its code. Only the head of each file is read."""
    return {ENGLISH.code: ENGLISH.name} | {code: _own_name(code) for code in _files()}


@cache
def _own_name(code: str) -> str:
    with _files()[code].open(encoding="utf-8", errors="replace") as file:
        found = _OWN_NAME.search(file.read(4000))
    return found[1] if found else code


@cache
def in_every_language(words: str) -> tuple[str, ...]:
    """A few plain words, looked up in the files without the cost of loading each language."""
    entry = re.compile(rf'^msgid "{re.escape(words)}"\nmsgstr "(.+)"$', re.MULTILINE)
    files = (path.read_text("utf-8", errors="replace") for path in _files().values())
    return (words, *(found for text in files for found in entry.findall(text)))


def locale() -> str | None:
    """Babel's name for the reader's language, unless that is English."""
    return None if language() is ENGLISH else str(getattr(language(), "locale", "")) or None


def for_scripts() -> dict[str, Any]:
    """The part of the reader's catalogue that `messages.js` needs."""
    return getattr(language(), "for_scripts", {})


def find(code: str) -> Language | None:
    """`de-CH` is `de`, unless it has a file of its own."""
    code = code.strip().lower().replace("_", "-")
    known = next((each for each in (code, code.partition("-")[0]) if each in codes()), None)
    return _loaded(known) if known else None


def negotiate(accept_language: str) -> Language:
    """The best that we have of those in a browser's header."""
    wishes = filter(None, map(_WISH.fullmatch, accept_language.lower().split(",")[:20]))
    for wish in sorted(wishes, key=lambda wish: -float(wish[2] or 1)):
        if float(wish[2] or 1) and (found := find(wish[1])):
            return found
    return ENGLISH


@cache
def _loaded(code: str) -> Language:
    if code not in _files():
        return ENGLISH
    from nodice.i18n.catalogue import Translated  # Babel is of no use to an English table

    try:
        return Translated(code, _files()[code])
    except (ValueError, LookupError) as error:
        advice = "%s cannot be read, so its readers get English. Is it saved as UTF-8? (%s)"
        logger.warning(advice, _files()[code], error)
        return ENGLISH
