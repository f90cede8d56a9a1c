"""Dice whose faces a test chooses."""

from nodice.cards.chance import Chance


class Loaded(Chance):
    def __init__(self, *faces):
        super().__init__("loaded")
        self.faces = list(faces)

    def of(self, purpose):
        return self

    def roll(self, sides):
        assert 1 <= self.faces[0] <= sides, f"a d{sides} cannot show {self.faces[0]}"
        return self.faces.pop(0)
