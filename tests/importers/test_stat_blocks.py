import re
import textwrap
from dataclasses import replace

import pytest

from nodice.character import DamagePart, Pool, Shortcut
from nodice.importers import read_roster
from tests.importers.samples import bits, figures, modifiers, only, refusal, stats
from tests.importers.sheets import (
    BLOCK_2014,
    BLOCK_2024,
    GURPS_GRID,
    GURPS_PARAGRAPH,
    HOMEBREWERY,
    OBSIDIAN,
)

ABILITIES = "STR DEX CON INT WIS CHA\n15 (+2) 14 (+2) 12 (+1) 5 (−3) 11 (+0) 6 (−2)"


def narrow(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


LAYOUTS = {
    "2014": BLOCK_2014,
    "2024": BLOCK_2024,
    "Homebrewery": HOMEBREWERY,
    "Obsidian": OBSIDIAN,
    "Obsidian's front matter": OBSIDIAN.partition("\n")[2]
    .replace("```statblock", "---")
    .replace("```", "---"),
    "old Homebrewery": "___\n"
    + textwrap.indent(HOMEBREWERY.split("\n", 1)[1].replace("::", ""), "> "),
    "narrow columns": narrow(BLOCK_2014, 30).replace("pier", "pier-\n"),
    "narrow columns of 2024": narrow(BLOCK_2024, 42),
    "a sum across lines": BLOCK_2014.replace("1d8 + 2", "1d8\n+ 2"),
    "hit points first": re.sub("(Armor.*\n)(Hit.*\n)", r"\2\1", BLOCK_2014),
    "one line": " ".join(BLOCK_2014.split()),
    "one line of 2024": " ".join(BLOCK_2024.split()),
    "a web page": BLOCK_2014.replace(
        ABILITIES,
        "STR\n15 (+2)\nDEX\n14 (+2)\nCON\n12 (+1)\nINT\n5 (-3)\nWIS\n11 (+0)\nCHA\n6 (-2)",
    )
    .replace("Hound\n", "Hound\nLegacy This is out of date. Learn More\n")
    .replace("\n", "\r\n\r\n"),
    "cells of 2024": re.sub(r"(?<=[\dx]) (?=[+−]\d|[DCW][eoih])", "\t", BLOCK_2024),
    "colons": re.sub("(Class|Hit Points|Throws|Skills|Bite)\\.? ", r"\1: ", BLOCK_2014),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_monster(layout):
    hound = only(LAYOUTS[layout])
    assert (hound.name, hound.notes) == ("Kiln Hound", ())
    assert figures(hound) == {
        "hp": 33,
        "ac": 14,
        "initiative": 2,
        "immunities": ("fire", "poison"),
        "vulnerabilities": ("cold",),
    }
    assert hound.pools == (Pool("Ash Cough", 1, "recharge"),)
    assert hound.shortcuts[:4] == (
        Shortcut("Hot Bite", "attack", 4, "1d8+2", "piercing", (DamagePart("1d6", "fire"),)),
        Shortcut(
            "Ash Cough",
            "effect",
            0,
            "3d6",
            "fire",
            save="Constitution",
            dc=11,
            reach="area",
            pool="Ash Cough",
        ),
        Shortcut("Perception", "check", 4),
        Shortcut("Sleight of Hand", "check", 4),
    )
    assert [each.modifier for each in hound.shortcuts[4:]] == [
        2,
        4,
        1,
        -3,
        2,
        -2,
        2,
        2,
        1,
        -3,
        0,
        -2,
    ]


@pytest.mark.parametrize("layout", [e for e in LAYOUTS if not re.search("brew|Obsidian", e)])
def test_the_head_of_a_block_is_read_in_every_layout(layout):
    hound = only(LAYOUTS[layout])
    assert (hound.cr, hound.xp, hound.moves) == (2, 450, "40 ft.")
    assert hound.condition_immunities == ("poisoned",)


def test_the_initiative_of_2024_is_not_dexterity():
    assert only(BLOCK_2024.replace("+2 (12)", "+6 (16)")).initiative == 6


def test_several_blocks_give_several_monsters_and_what_is_above_them_is_told():
    first, second = read_roster(
        f"Ada 5\n{BLOCK_2014}\n{BLOCK_2024.replace('Kiln', 'Coal')}"
    ).characters
    assert (first.name, first.notes) == ("Kiln Hound", ("The line above its name is not read.",))
    assert (second.name, second.shortcuts) == ("Coal Hound", first.shortcuts)


BLOCKS = LAYOUTS | {
    "no last full stop": BLOCK_2014.rstrip(".\n"),
    "narrow, with no last full stop": narrow(BLOCK_2014.rstrip(".\n"), 24),
    "no actions": BLOCK_2014.partition("Actions")[0],
    "only scores": BLOCK_2014.partition(ABILITIES)[0] + ABILITIES,
    "GURPS grid": GURPS_GRID,
    "GURPS paragraph": GURPS_PARAGRAPH,
    "only GURPS scores": "Thug\nST 11; DX 11; IQ 10; HT 12\nBasic Speed 5.75\nDodge 9",
}


@pytest.mark.parametrize("layout", BLOCKS)
def test_lines_typed_below_a_block_are_read_and_change_nothing_in_it(layout):
    typed = "goblin x4\n\nAda 5.25\n- Orc DR 2 hp 12\n3 rats and an ogre"
    reading = read_roster(f"{BLOCKS[layout]}\n{typed}")
    assert reading.characters == (only(BLOCKS[layout]), *read_roster(typed).characters)
    assert reading.problems == ()
    assert "below it" not in " ".join(reading.characters[0].notes)


def test_lines_typed_between_blocks_are_read_too():
    found = read_roster(f"{BLOCK_2014}\nImp +3\n{BLOCK_2024}").characters
    assert [each.name for each in found] == ["Kiln Hound", "Imp", "Kiln Hound"]


@pytest.mark.parametrize("block", [BLOCK_2014, OBSIDIAN, GURPS_GRID])
def test_a_line_below_a_block_that_could_be_a_footer_is_told_and_not_read(block):
    first, imp = read_roster(f"{block}\nAda\nImp x2\nBook of Beasts 166").characters
    assert first.notes[-1].startswith("Not read below it: “Ada”, “Book of Beasts 166”.")
    assert imp.count == 2


def test_a_block_of_another_game_is_told():
    reading = read_roster(f"{BLOCK_2014}\n{GURPS_GRID}")
    [problem] = reading.problems
    assert problem.endswith("This stat block is of another game. Add it by itself.")
    assert [each.name for each in reading.characters] == ["Kiln Hound"]


def test_a_value_that_depends_on_something_is_left_empty():
    spirit = only(BLOCK_2014.replace("14 (natural armor)", "11 + the spell's level"))
    assert spirit.ac is None
    assert spirit.notes[0].startswith("AC is left empty.")


def test_a_block_without_its_name_takes_the_file_s():
    assert only(BLOCK_2014.partition("\n")[2], "hound.txt").name == "hound"


def test_obsidian_may_name_a_built_in_monster():
    assert only("```statblock\nmonster: Goblin\nname: Snik\n```").ac == 15
    assert "Paste the whole block" in refusal("```statblock\nmonster: Snark\n```").detail


def test_broken_yaml_is_told_with_its_line():
    assert "line 18" in refusal(OBSIDIAN.replace('desc: "+4 to', "desc: +4 to")).detail


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("7 (1d8 + 3) slashing damage, or 8 (1d10 + 3) slashing damage with two hands", []),
        (
            "7 (1d8 + 3) slashing damage, or 8 (1d10) in two hands, plus 3 (1d6) cold damage",
            ["1d6"],
        ),
        ("7 (1d8 + 3) slashing damage and 2 (1d4) acid damage plus 1 fire damage", ["1d4", "1"]),
        ("7 (1d8 + 3) slashing damage. It then burns for 3 (1d6) fire damage", []),
    ],
)
def test_only_damage_that_is_always_dealt_is_a_part(prose, expected):
    rat = only(bits(actions=[{"name": "Cut", "desc": f"+4 to hit. Hit: {prose}."}]))
    assert rat.shortcuts[0].damage == "1d8+3"
    assert [part.dice for part in rat.shortcuts[0].more_damage] == expected


@pytest.mark.parametrize(
    ("written", "always", "told"),
    [
        ("fire while in water", (), "resistance to fire depends"),
        ("fire, damage from spells", ("fire",), "“damage from spells”"),
    ],
)
def test_a_defence_with_a_condition_is_told_and_not_listed(written, always, told):
    rat = only(bits(damage_resistances=[written]))
    assert rat.resistances == always
    assert told in rat.notes[0]
    assert [each.guards for each in rat.traits if "by hand" in each.name] == [True]


@pytest.mark.parametrize(
    ("written", "unless"),
    [
        ("from nonmagical attacks", "magical"),
        ("from nonmagical attacks not made with silvered weapons", "magical or silvered"),
        ("from nonmagical weapons that aren't adamantine", "magical or adamantine"),
    ],
)
def test_a_defence_against_plain_weapons_says_what_gets_past(written, unless):
    rat = only(bits(damage_resistances=[f"acid, piercing and slashing {written}"]))
    assert rat.resistances == ("acid", f"piercing unless {unless}", f"slashing unless {unless}")
    assert rat.notes == ()


def levels(character):
    return {each.name: (each.level, each.damage) for each in character.shortcuts}


def test_a_grid_of_gurps():
    ogre = only(GURPS_GRID)
    assert (ogre.name, ogre.notes) == ("Chalk Ogre", ())
    assert stats(ogre) == {
        "speed": 5.25,
        "dx": 10,
        "ht": 11,
        "hp": 21,
        "dodge": 8,
        "parry": 9,
        "dr": 4,
        "will": 9,
        "per": 10,
    }
    assert levels(ogre) == {
        "Maul": (12, "3d+4 cr"),
        "Flint Shard": (11, "1d+2(2) pi+"),
        "Two-Handed Axe/Mace": (12, None),
        "Survival (Hills, Cliffs)": (11, None),
        "Throwing": (11, None),
        **{name: (score, None) for name, score in {"ST": 19, "DX": 10, "IQ": 7, "HT": 11}.items()},
    }


def test_a_paragraph_of_gurps_below_a_grid():
    ogre, guard = read_roster(f"{GURPS_GRID}\n{GURPS_PARAGRAPH}").characters
    assert (ogre, guard.name) == (only(GURPS_GRID), "Ferry Guard")
    assert stats(guard) == {
        "speed": 5.75,
        "dx": 12,
        "ht": 11,
        "hp": 11,
        "dodge": 8,
        "block": 9,
        "will": 10,
        "per": 11,
        "fp": 11,
    }
    assert guard.shortcuts[:2] == (
        Shortcut("Shield", level=13, based_on="DX"),
        Shortcut("Seamanship/TL3", level=10),
    )
    assert set(modifiers(guard).values()) == {0}


def test_a_grid_that_has_lost_its_line_breaks():
    lines = GURPS_GRID.replace("-\n1", "-1").replace("-\n", "").splitlines()
    assert only(" ".join([lines[0], *lines[3:]])) == only(GURPS_GRID)


def test_labels_in_pairs_and_a_choice_of_damage():
    ogre = only(
        GURPS_GRID.replace("Parry: 9U DR: 4*", "Parry/Block: 9 PD/DR: 2/3").replace(
            "crushing.", "crushing or 2d impaling."
        )
    )
    assert (ogre.parry, ogre.block, ogre.dr) == (9, 9, 3)
    assert levels(ogre)["Maul (imp)"] == (12, "2d imp")


def test_the_figures_of_a_web_are_no_second_monster():
    assert only(f"{BLOCK_2024}Web. It can be cut, and has\nAC 10; HP 5; no immunities.").hp == 33


def test_a_control_character_from_a_pdf_does_not_break_a_blocks_yaml():
    assert only(OBSIDIAN.replace("to hit. ", "to hit.\x02")) == only(OBSIDIAN)


def test_a_letter_that_only_resembles_that_of_an_ability_makes_no_save():
    block = "Imp\nArmor Class 13\nHit Points 10\nActions\nHex. A DC 11 İntelligence saving throw."
    (imp,) = read_roster(block).characters
    assert (imp.hp, imp.shortcuts) == (10, ())


HEAD = BLOCK_2014.partition("Actions")[0] + "Actions\n"


@pytest.mark.parametrize(
    ("action", "damage", "unused"),
    [
        (
            "Str Saving Throw: DC 13. Failure: It subtracts 3 (1d6) from its damage rolls.",
            None,
            "1d6",
        ),
        ("Melee Attack Roll: +5, reach 5 ft. 12 (2d8 + 3) Cold damage.", "2d8+3", None),
        ("Melee Attack Roll: +5. Hit: The foe is held and takes 7 (2d6) Cold damage.", "2d6", None),
        ("Melee Attack Roll: +5. Hit: 9 (1d8 + 1 plus 1d6) Cold damage.", "1d8+1+1d6", None),
        (
            "Melee Attack Roll: +5. Hit: It is held. While held, it takes 7 (2d6) Cold damage.",
            None,
            "2d6",
        ),
        ("Melee Attack Roll: +5. Hit: 4 (1d8) Cold damage, and it sleeps 1d4 hours.", "1d8", "1d4"),
    ],
)
def test_damage_is_what_is_said_to_be_dealt_and_other_dice_are_told(action, damage, unused):
    hound = only(f"{HEAD}Slam. {action}")
    assert (hound.shortcuts[0].name, hound.shortcuts[0].damage) == ("Slam", damage)
    told = (f"Slam has dice that no shortcut rolls: {unused}.",)
    assert hound.notes == (told if unused else ())


@pytest.mark.parametrize("last", ["200 XP", "450 xp", "30 gp", "166 Monster Manual"])
def test_a_last_line_that_starts_with_a_number_is_no_horde(last):
    assert only(f"{BLOCK_2014}{last}").shortcuts == only(BLOCK_2014).shortcuts


@pytest.mark.parametrize("block", [BLOCK_2014, OBSIDIAN])
@pytest.mark.parametrize("bar", ["|", "\\|"])
def test_obsidian_s_dice_markup_is_read_as_it_is_shown(block, bar):
    marked = block.replace("+4 to hit", f"`dice:1d20+4{bar}noform{bar}text(+4)` to hit").replace(
        "6 (1d8 + 2)", f"`dice:1d8+2{bar}avg{bar}text(6)` (`1d8 + 2`)"
    )
    assert marked.count("`dice:") == 2
    assert only(marked) == only(block)


def but_for_spaces(character):
    return repr(character).replace(" ", "")


@pytest.mark.parametrize("block", [BLOCK_2014, BLOCK_2024])
def test_any_space_or_line_break_may_be_lost(block):
    whole = but_for_spaces(only(block))
    for gap in re.finditer(r"\s", block):
        before, after = block[: gap.start()], block[gap.end() :]
        assert but_for_spaces(only(before + after)) == whole, before[-20:]
        assert but_for_spaces(only(f"{before} {after}")) == whole, before[-20:]
    assert but_for_spaces(only(block.replace("\n", ""))) == whole


@pytest.mark.parametrize("name", ["Coldfire Drake", "McGregor", "Speedy", "Toon", "Web Strand"])
def test_a_name_is_not_taken_apart(name):
    assert only(BLOCK_2014.replace("Kiln Hound", name)).name == name


def test_a_line_that_names_a_block_has_its_numbers():
    hound = only(BLOCK_2014)
    assert only(f"{BLOCK_2014}kiln hounds x2 hp 40") == replace(hound, count=2, hp=40)
