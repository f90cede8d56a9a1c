"""A language that is read from a `.po` file."""

import logging
import re
from gettext import c2py
from pathlib import Path
from typing import Literal

from babel import Locale
from babel.lists import format_list
from babel.messages import Message
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from nodice.messages import Language

logger = logging.getLogger(__name__)

_BLANK_OR_BRACE = re.compile(r"\{\w+\}|[{}]")


class Translated(Language):
    """A message that the file lacks, marks as fuzzy or gives a wrong blank stays English."""

    def __init__(self, code: str, path: Path) -> None:
        with path.open(encoding="utf-8-sig") as file:
            catalogue = read_po(file)
        self.code = code
        self.locale = catalogue.locale or Locale("en")
        self.name = self.locale.get_display_name() or code
        self.plural_form = c2py(catalogue.plural_expr)
        self.forms: dict[tuple[str | None, str], tuple[str, ...]] = {}
        scripted = {}
        for message in catalogue:
            text = message.id if isinstance(message.id, str) else message.id[0]
            found = message.string or ""
            forms = (found,) if isinstance(found, str) else tuple(found)
            if text and all(forms) and not message.fuzzy and _can_be_filled(message, forms, path):
                self.forms[message.context, text] = forms
                if any(file.endswith(".js") for file, _line in message.locations):
                    scripted[f"{message.context}\x04{text}" if message.context else text] = forms
        plurals = "".join([str(self.plural_form(count)) for count in range(200)])
        self.for_scripts = {"forms": scripted, "plurals": plurals}

    def translate(self, text: str, plural: str | None, count: int, context: str | None) -> str:
        forms = self.forms.get((context, text))
        if forms is None:
            return super().translate(text, plural, count, context)
        return forms[min(self.plural_form(count), len(forms) - 1) if plural else 0]

    def join(self, items: list[str], joiner: Literal["and", "or"]) -> str:
        return format_list(items, "or" if joiner == "or" else "standard", self.locale)

    def number(self, number: float) -> str:
        return format_decimal(number, locale=self.locale, group_separator=False)

    def whole_number(self, number: int) -> str:
        return format_decimal(number, locale=self.locale)


def _can_be_filled(message: Message, forms: tuple[str, ...], path: Path) -> bool:
    english = message.id if isinstance(message.id, str) else " ".join([*message.id, "{count}"])
    wrong = set(_BLANK_OR_BRACE.findall(" ".join(forms))) - set(_BLANK_OR_BRACE.findall(english))
    if wrong:
        where = f"{path}, line {message.lineno}"
        logger.warning("%s: the English has no %s. This message stays English.", where, min(wrong))
    return not wrong
