# ruff: noqa: E501
import pytest

from nodice.character import Character, Shortcut
from nodice.errors import Malformed
from nodice.importers import read_roster, roster_csv

FIGHTING = Shortcut("Fighting", "attack", damage="d8+d6", level=10)
BOSS = Character(
    "Boss",
    parry=7,
    toughness=9,
    wild_card=True,
    edges=("level_headed", "quick"),
    shortcuts=(
        FIGHTING,
        Shortcut("Spirit", level=6),
        Shortcut("Strength", level=8),
        Shortcut("Vigor", level=12, modifier=2),
    ),
)


def read(text):
    found = read_roster(text, method="savage")
    assert not found.problems
    return found.characters


@pytest.mark.parametrize(
    "text",
    [
        "Boss wild card quick level headed fighting d10 damage str+d6 spirit d6 strength d8 vigor d12+2",
        "Boss (Wild Card), Quick, Level-Headed, Fighting d10, Spirit d6, Strength d8, Vigor d12+2, Damage: Str+d6",
        "Boss WC Parry 7 Toughness 9 (2) Quick Level Headed Vigor d12+2 Spirit d6 Strength d8 Fighting d10 dmg d8+d6",
        "Boss Wildcard, schnell, Kühler Kopf, Kämpfen W10 Schaden Stä+d6, Willenskraft W6, Stärke W8, Konstitution W12+2",
        "Name;Wild Card;Edges;Fighting;Damage;Spirit;Strength;Vigor\nBoss;yes;Brawny, Quick, Level Headed;d10;Str+d6;6;d8;d12+2",
        "Name;Wildcard;Talente;Kämpfen;Schaden;Willenskraft;Stärke;Konstitution;Robustheit\nBoss;x;Schnell, Kühler Kopf;W10;Stä+d6;W6;W8;W12+2;9 (2)",
    ],
)  # fmt: skip
def test_a_line_or_a_row_holds_a_whole_character(text):
    assert read(text) == (BOSS,)


def test_an_exported_character_reads_back():
    assert read(roster_csv([BOSS])) == (BOSS,)


def test_each_attack_has_its_own_damage():
    (bandit,) = read("Bandit x3 shooting d8 damage 2d6+1 fighting d4 damage 2d4 hesitant")
    assert (bandit.count, bandit.parry, bandit.edges) == (3, 4, ("hesitant",))
    attacks = [(each.name, each.ranged, each.damage) for each in bandit.shortcuts]
    assert attacks == [("Fighting", False, "2d4"), ("Shooting", True, "2d6+1")]


@pytest.mark.parametrize("name", ["Jack Quick", "Bob the Hesitant", "Quick", "Wild Card", "Spirit"])
def test_a_name_stays_a_name(name):
    assert read(name) == (Character(name),)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Zombie hesitant quick", "does not combine"),
        ("Zombie fighting d7", "no die"),
        ("Zombie fighting d6 badly", "not understood"),
        ("Zombie damage 2d6", "needs a die for Fighting"),
        ("Zombie fighting d6 damage Str+d4", "needs a die for Strength"),
    ],
)
def test_what_cannot_be_played_is_refused(line, why):
    with pytest.raises(Malformed) as refusal:
        read(line)
    assert why in str(refusal.value.message)


def test_a_bad_cell_costs_only_its_value_and_other_games_keep_their_headings():
    (thug,) = read("Name,Toughness,Fighting,Wild Card\nThug,5,d7,maybe")
    assert (thug.toughness, thug.shortcuts, thug.wild_card, len(thug.notes)) == (5, (), None, 2)
    assert read("Name,HP,Strength,Damage\nOrc,15,12,1d12") == (Character("Orc", hp=15),)
