"""What the pages need from a system of checks."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from nodice.cards import Card, Cards
from nodice.cards.french import Suit
from nodice.cards.names import suit_name
from nodice.messages import Text
from nodice.rules.checks.registry import Declared
from nodice.rules.frozen import frozen
from nodice.web.card_art import Face, ranked
from nodice.web.environment import add_templates
from nodice.web.parts import Part
from nodice.web.scene import Feature


@frozen
class Pitch:
    """A game as the start page offers it, with its method of initiative and a few of its cards."""

    title: Text
    text: Text
    method: str
    fan: Cards = ()
    """With no cards, a d20 is shown."""
    face: Callable[[Card], Face] = ranked


@frozen(kw_only=True, slots=False)
class SystemPages(Feature):
    """`regions`, `pending` and `idle` are asked only while the system is in play."""

    name: str
    pitch: Pitch
    rules: Callable[[Any], Part]
    """The rules in short, under these settings."""
    suit_label: Callable[[Any, Suit], Text] = lambda view, suit: suit_name(suit)
    """A suit as a newcomer is offered it, given the system's view."""
    templates: Path | None = None
    """Only for a system that lives outside this package."""

    def __post_init__(self) -> None:
        if self.templates:
            add_templates(self.templates)


SYSTEM_PAGES: Declared[SystemPages] = Declared("pages")
"""Those of each system, by its name."""
