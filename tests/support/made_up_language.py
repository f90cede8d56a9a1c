"""A language in which every message is written in look-alike letters, none of them ASCII.

Whatever ASCII word is left on a page in that language is a user's own, or is no message.
"""

import re
import string
from html.parser import HTMLParser

from babel.messages import Catalog

from scripts import update_messages

CODE = "de"
"""It has German's lists, dates and numbers, which are Babel's."""

_LETTERS = str.maketrans(
    string.ascii_letters, "áƀçðéƒĝĥíĵķļɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĻṀÑÓÞǪŔŠŢÚṼŴẊÝŽ"
)
_READ_OUT = ("aria-label", "title", "placeholder", "alt", "label", "data-confirm", "data-summons")
_MONTHS = "Januar Februar März April Mai Juni Juli August September Oktober November Dezember"
_NO_MESSAGE = re.compile(
    r"No Dice|GURPS|Savage Worlds"
    rf"|https?://\S+|\b(und|oder|{_MONTHS.replace(' ', '|')}|[IVX]+)\b"
    r"|\b\d*d(\d|%|F|\b)[\w!%]*|\bvs \d"  # the notation of dice
)


def disguised(text):
    pieces = re.split(r"(\{\w+\})", text)
    return "".join(piece if piece[:1] == "{" else piece.translate(_LETTERS) for piece in pieces)


def write_catalogue(folder):
    catalogue = Catalog(CODE, fuzzy=False)
    catalogue.language_team = "Made up"
    for message in update_messages.extracted():
        if message.id:
            forms = tuple(map(disguised, update_messages.forms(message.id)))
            string = forms if message.pluralizable else forms[0]
            catalogue.add(message.id, string, message.locations, context=message.context)
    update_messages.write(catalogue, folder / f"{CODE}.po")
    return folder / f"{CODE}.po"


def words_in(text):
    return set(re.findall(r"(?<!\w)[A-Za-z]{2,}(?!\w)", text))


def untranslated(html, typed):
    """The plain words in `html` that no user `typed`, each with a text that it is in."""
    reader = _Reader()
    reader.feed(html)
    return {word: text for text in reader.texts for word in _plain_words(text) - typed}


def _plain_words(text):
    return words_in(_NO_MESSAGE.sub(" ", text))


class _Reader(HTMLParser):
    """Collects all that is shown or spoken. `translate="no"` marks what is in no language."""

    def __init__(self):
        super().__init__()
        self.texts = []
        self._skipping = None

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if self._skipping:
            return
        if attributes.get("translate") != "no":
            self.texts += [attributes[name] for name in _READ_OUT if attributes.get(name)]
        if tag in ("script", "code") or (attributes.get("translate") == "no" and tag != "input"):
            self._skipping = tag

    def handle_endtag(self, tag):
        if tag == self._skipping:
            self._skipping = None

    def handle_data(self, data):
        if not self._skipping:
            self.texts.append(" ".join(data.split()))
