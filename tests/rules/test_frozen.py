"""The rules' own `replace` gives what the standard one does."""

import dataclasses

import pytest

from nodice.character import Character, Shortcut
from nodice.rules.frozen import replace
from nodice.rules.model.creatures import Creatures
from nodice.rules.model.entrant import Entrant
from nodice.rules.model.member import Condition


@pytest.mark.parametrize("piece", [Shortcut("Axe"), Entrant("Orc", ac=13), Condition("prone")])
def test_a_copy_is_equal_to_the_standard_one(piece):
    copy, standard = replace(piece, name="Other"), dataclasses.replace(piece, name="Other")
    assert type(copy) is type(piece)
    assert copy == standard != piece
    assert hash(copy) == hash(standard)
    with pytest.raises((TypeError, AttributeError), match="colour"):
        replace(piece, colour="red")


def test_a_character_cannot_be_changed_by_the_program_that_is_given_it():
    with pytest.raises(dataclasses.FrozenInstanceError):
        replace(Character("Orc"), hp=15).name = "Other"


def test_a_copy_keeps_nothing_that_was_cached():
    creatures = Creatures()
    assert creatures.by_id is creatures.by_id is not replace(creatures).by_id
