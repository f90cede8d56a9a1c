"""A place in the text of a roll, and the refusals that point at it."""

import re

from nodice.errors import Malformed
from nodice.messages import Message, _, sentences
from nodice.text import plain_signs, quoted


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.VERBOSE)


class Scanner:
    def __init__(self, typed: str, field: str) -> None:
        self.text = plain_signs(typed).strip()
        self.position = 0
        self.field = field

    @property
    def rest(self) -> str:
        return self.text[self.position :]

    def take(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        match = wanted.match(self.text, self.position)
        if match:
            self.position = match.end()
        return match

    def need(self, wanted: re.Pattern[str]) -> re.Match[str]:
        if match := self.take(wanted):
            return match
        raise self.unreadable()

    def refusal(self, why: Message) -> Malformed:
        return Malformed("bad_dice", why, field=self.field)

    def unreadable(self) -> Malformed:
        typed, rest = quoted(self.text), self.rest.strip()
        if not self.position:
            fault = _("{typed} is not a dice roll.", typed=typed)
        elif rest:
            fault = _("In {typed}, {rest} cannot be read.", typed=typed, rest=quoted(rest))
        else:
            fault = _("{typed} is not finished.", typed=typed)
        return self.refusal(sentences(fault, _("Try 3d6, 2d6+3 or 4d6kh3.")))
