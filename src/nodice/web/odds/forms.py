"""What the tabs of the Odds page share: fields as they are typed, read and shown again."""

import dataclasses
from collections.abc import Callable, Mapping
from typing import TypeAlias, TypeVar

from nodice.errors import Malformed, Refusal
from nodice.messages import Message, Text, _
from nodice.odds.simulation.system import Field
from nodice.rules.frozen import frozen
from nodice.text import quoted, read_number, read_whole_number

T = TypeVar("T")
Form: TypeAlias = Mapping[str, str]


@frozen
class Control:
    """A list if it has `choices`, a box to tick if it is `ticked` or not, and else a line."""

    name: str
    label: Message
    value: str
    choices: Mapping[str, Text]
    ticked: bool | None
    at_fault: bool


@frozen
class Typed:
    """A tab's usual form with what was typed over it. `fault` is the field to correct."""

    form: Form
    fault: str | None = None
    _shown: dict[str, Field] = dataclasses.field(default_factory=dict)
    """By their names, the controls that have been shown."""

    def control(self, field: Field, prefix: str = "", *, tick: bool = False) -> Control:
        value = self.form[prefix + field.key]
        self._shown[prefix + field.key] = field
        return Control(
            name=prefix + field.key,
            label=field.label,
            value=value,
            choices=field.choices,
            ticked=value == "on" if tick else None,
            at_fault=self.fault == prefix + field.key,
        )

    def controls(self, *fields: Field) -> dict[str, Control]:
        return {field.key: self.control(field) for field in fields}

    def in_own_words(self, refusal: Refusal) -> str:
        """A refusal quotes a field by our name for it. Here it has the label of its control."""
        if field := self._shown.get(refusal.field or ""):
            label = _("“{text}”", text=field.label)
            return refusal.detail.replace(str(quoted(field.key)), str(label))
        return refusal.detail

    def whole(self, field: Field) -> int:
        return self.read(field, read_whole_number)

    def share(self, field: Field) -> float:
        percentage = self.read(field, lambda text: read_number(text.removesuffix("%")))
        if not 0 <= percentage <= 100:
            fault = _("“{field}” must be from 0 to 100.", field=field.label)
            raise Malformed("bad_number", fault, field=field.key)
        return percentage / 100

    def read(self, field: Field, reader: Callable[[str], T]) -> T:
        if not (text := self.form[field.key].strip()):
            fault = _("Fill in “{field}”.", field=field.label)
            raise Malformed("bad_number", fault, field=field.key)
        try:
            return reader(text)
        except Malformed as refusal:
            fault = _("“{field}”: {fault}", field=field.label, fault=refusal.message)
            raise Malformed(refusal.code, fault, field=field.key) from None


@frozen
class Work:
    """A question that has been checked. It is `long` if it can take more than a moment."""

    answer: Callable[[], object]
    long: bool = False


@frozen
class Tab:
    """Its template is given the presenters that `form` and the work's `answer` return."""

    path: str
    title: Message
    template: str
    usual: Callable[[], Form]
    form: Callable[[Typed], object]
    read: Callable[[Typed], Work]
