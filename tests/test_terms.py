import pytest

from nodice.character import SKILLS, Shortcut, shortcut_for
from nodice.messages import Message
from nodice.terms import (
    ABILITIES,
    DAMAGE_TYPES,
    damage_type,
    damage_type_name,
    defence,
    shortcut_name,
)

SHEET = [
    Shortcut("Dexterity", "check", 2),
    Shortcut("Dexterity save", "save", 5),
    Shortcut("Weisheitsrettungswurf", "save", 3),
    Shortcut("Strength check", "check", -1),
    Shortcut("Stealth", "check", 7),
    Shortcut("Whip", "check", 1),
    Shortcut("Whip", "attack", 4),
    Shortcut("Fireball", "effect", save="Dexterity", dc=15),
]


@pytest.mark.parametrize(
    ("label", "kind", "modifier"),
    [
        ("Dexterity", "save", 5),
        ("Dexterity", "check", 2),
        ("Dexterity check", "save", 5),
        ("DEX save", "check", 5),
        ("Dexterity saving throw", "save", 5),
        ("Geschicklichkeit", "save", 5),
        ("Geschicklichkeitsrettungswurf", "check", 5),
        ("Rettungswurf auf Geschicklichkeit", "check", 5),
        ("GES-Rettungswurf", "check", 5),
        ("Wisdom", "save", 3),
        ("Wisdom", "check", None),
        ("Strength", "save", None),
        ("Stärkeprobe", "check", -1),
        ("Athletik", "check", -1),
        (" heimlichkeit ", "check", 7),
        ("Dexterity (Stealth)", "check", 7),
        ("Stealth check", "check", 7),
        ("Fingerfertigkeit", "check", 2),
        ("whip", "attack", 4),
        ("Fireball", "save", None),
        ("", "check", None),
    ],
)
def test_a_call_finds_its_shortcut(label, kind, modifier):
    found = shortcut_for(SHEET, label, kind)
    assert (found and found.modifier) == modifier


def test_standard_names_are_messages_and_others_stay_text():
    rolls = [f"{ability} {kind}" for ability in ABILITIES.values() for kind in ("save", "check")]
    shown = {name: shortcut_name(name) for name in (*SKILLS, *ABILITIES.values(), *rolls)}
    shown |= {key: damage_type_name(key) for key in DAMAGE_TYPES}
    assert all(isinstance(words, Message) and str(words) == key for key, words in shown.items())
    assert (shortcut_name("Whip"), damage_type_name("pi+")) == ("Whip", "pi+")


@pytest.mark.parametrize(
    ("written", "key"),
    [
        ("Fire damage", "fire"),
        ("Feuerschaden", "fire"),
        ("Kaelte", "cold"),
        ("gleißender Schaden", "radiant"),
        ("Cutting", "cut"),
        ("pi++", "pi++"),
        ("Holy", "holy"),
    ],
)
def test_a_damage_type_is_read_as_its_english_key(written, key):
    assert damage_type(written) == key


@pytest.mark.parametrize(
    "written",
    [
        "nonmagical slashing and piercing",
        "nonmagical slashing, nonmagical piercing",
        "slashing and piercing unless magic",
    ],
)
def test_magic_gets_past_a_defence_however_that_is_said(written):
    assert defence(written) == ({"slashing", "piercing"}, {"magical"})
