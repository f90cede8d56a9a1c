"""The rules' own `replace` gives what the standard one does."""

import dataclasses

import pytest

from nodice.character import Character, Shortcut
from nodice.rules.frozen import replace
from nodice.rules.model.creatures import Creatures
from nodice.rules.model.entrant import Entrant


@pytest.mark.parametrize("piece", [Shortcut("Axe"), Character("Orc", hp=15), Entrant("Orc", ac=13)])
def test_a_copy_is_equal_to_the_standard_one_and_as_frozen(piece):
    copy = replace(piece, name="Other")
    assert type(copy) is type(piece)
    assert copy == dataclasses.replace(piece, name="Other") != piece
    with pytest.raises(dataclasses.FrozenInstanceError):
        copy.name = "Third"
    with pytest.raises(TypeError, match="colour"):
        replace(piece, colour="red")


def test_a_copy_keeps_nothing_that_was_cached():
    creatures = Creatures()
    assert creatures.by_id is creatures.by_id is not replace(creatures).by_id
