"""What is shown of a decision, whichever kind it is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field

from nodice.messages import Text
from nodice.rules.frozen import frozen
from nodice.web.centre.controls import Field, Option, Row
from nodice.web.centre.draft import Draft
from nodice.web.centre.rolls import Roll
from nodice.web.parts import Part


@frozen(kw_only=True)
class Screen:
    """Its `parts` from the top, then its `fields`, any `last` row, its `buttons` and `notes`.

    With a `card_roll`, cards are picked for that, and `title` says what for. `sheets` make what a
    dialog holds, once it is open.
    """

    draft: Draft
    parts: Mapping[str, Part]
    fields: Sequence[Field] = ()
    last: Row | None = None
    buttons: Sequence[Option] = ()
    notes: Mapping[str, Part] = field(default_factory=dict)
    card_roll: Roll | None = None
    title: Text = ""
    choice: str = ""
    adjustable: bool = False
    """It shows more than its `fields` while the draft is `adjusting`."""
    aiming: bool = False
    """What has been chosen is aimed at someone."""
    complete: bool = True
    """Nothing is left to choose but the cards."""
    sheets: Mapping[str, Callable[[], Mapping[str, Part]]] = field(default_factory=dict)
