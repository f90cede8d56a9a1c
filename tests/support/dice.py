"""Dice whose faces a test chooses."""

from contextlib import contextmanager
from unittest.mock import patch

from nodice.cards.chance import Chance
from nodice.rules.dice import Cup


class Loaded(Chance):
    def __init__(self, *faces):
        super().__init__("loaded")
        self.faces = list(faces)

    def of(self, purpose):
        return self

    def roll(self, sides):
        assert 1 <= self.faces[0] <= sides, f"a d{sides} cannot show {self.faces[0]}"
        return self.faces.pop(0)


@contextmanager
def showing(*faces):
    """The next dice at any table show these faces, and all of them are used."""
    loaded = Loaded(*faces)
    with patch.object(Cup, "roll", lambda cup, sides: loaded.roll(sides)):
        yield
    assert loaded.faces == []
