"""A setting as a GM knows it: on the start page, on the page of rules and in the log."""

from collections.abc import Mapping

from nodice.messages import Message, Text, _, listed
from nodice.rules.frozen import frozen


@frozen
class Switch:
    """`name` is a field of some settings. With no `choices` it is on or off, or else a number."""

    name: str
    label: Message
    choices: Mapping[object, Text] | None = None
    published: bool = False
    """An option of the published rules, and no house rule."""

    def show(self, value: object) -> Text:
        if isinstance(value, list | tuple):
            return listed([self.show(each) for each in value], "comma")
        if self.choices and value in self.choices:
            return self.choices[value]
        if isinstance(value, bool):
            return _("on") if value else _("off")
        return _("{number}", number=value) if isinstance(value, float) else str(value)
