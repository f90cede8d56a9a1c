"""The table of spells."""

import pytest
from pydantic import TypeAdapter

from nodice import spells
from nodice.character import Grant, Pool, Shortcut
from nodice.rules import dice


def cast(name, level=5, modifier=3):
    return spells.find(name, spells.Caster(level=level, attack=6, dc=14, modifier=modifier))


def test_every_spell_is_a_shortcut_that_does_something():
    adapter = TypeAdapter(Shortcut)
    for name in spells.names():
        spell = cast(name)
        assert adapter.validate_json(adapter.dump_json(spell)) == spell
        assert spell.name == name
        assert spell.spell is not None
        assert spell.damage or spell.gives
        rolls = (spell.damage, spell.per_slot, *(part.dice for part in spell.more_damage))
        assert all(map(dice.is_roll, filter(None, rolls))), name


def test_a_spell_takes_the_casters_figures():
    assert cast("Fireball") == Shortcut(
        "Fireball", "effect", damage="8d6", damage_type="fire", save="Dexterity", dc=14,
        reach="area", spell=3, per_slot="1d6",
    )  # fmt: skip
    assert (cast("Guiding Bolt").modifier, cast("Guiding Bolt").ranged) == (6, True)
    assert cast("Hold Person").gives == (Grant("paralyzed", rounds=10, repeat=True),)
    healed = [cast("Healing Word", modifier=each).damage for each in (3, 0, -1)]
    assert healed == ["1d4+3", "1d4", "1d4-1"]


@pytest.mark.parametrize(("level", "steps"), [(1, 1), (4, 1), (5, 2), (11, 3), (17, 4)])
def test_a_cantrip_grows_with_its_caster(level, steps):
    assert cast("Fire Bolt", level).damage == f"{steps}d10"
    blast = cast("Eldritch Blast", level)
    assert (blast.damage, blast.times) == ("1d10", steps)


def test_a_name_is_found_however_it_is_written():
    assert cast("hunter’s mark").name == "Hunter's Mark"
    assert cast("Melf's Acid Arrow [R]").name == "Acid Arrow"
    assert cast("Detect Magic") is None


def test_a_lasting_spell_is_used_again_without_a_slot():
    again = spells.again(cast("Flaming Sphere"))
    assert (again.name, again.takes, again.cost) == ("Flaming Sphere (again)", "bonus action", 0)
    assert not again.concentration
    assert spells.again(cast("Fireball")) is None


def test_slots_are_pools():
    assert spells.slots([4, 0, 1]) == [
        Pool("Level 1 slots", 4, slot=1),
        Pool("Level 3 slots", 1, slot=3),
    ]
