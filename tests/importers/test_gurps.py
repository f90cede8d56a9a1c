import re

import pytest

from nodice.character import Shortcut, Trait
from nodice.importers import read_roster
from tests.importers.samples import (
    GCA5,
    GCS_XML,
    bonus,
    effect,
    foundry_gurps,
    gcs_1,
    gcs_5,
    gcs_fighter,
    only,
    stats,
)

QUICK = {"features": [bonus("dx", 1)]}


def test_a_recent_sheet_gives_its_stored_totals():
    assert stats(only(gcs_5(traits=[QUICK]))) == {"speed": 6.75, "dx": 12, "ht": 11, "hp": 13}


def test_a_sheet_without_totals_is_worked_out():
    sheet = gcs_1(
        HP_adj=2, speed_adj=0.25, advantages=[{"features": [bonus("st", 1), bonus("speed", 1)]}]
    )
    assert stats(only(sheet)) == {"speed": 7, "dx": 12, "ht": 11, "hp": 14, "fp": 11}


@pytest.mark.parametrize(
    ("rows", "dx"),
    [
        ({"advantages": [{"children": [{"children": [QUICK]}]}]}, 13),
        ({"advantages": [{"disabled": True, "children": [QUICK]}]}, 12),
        ({"advantages": [{"modifiers": [QUICK, QUICK | {"disabled": True}]}]}, 13),
        ({"advantages": [{"levels": "3", "features": [bonus("dx", 1, per_level=True)]}]}, 15),
        ({"skills": [QUICK]}, 13),
        ({"equipment": [QUICK | {"equipped": True, "quantity": 2}]}, 13),
        ({"equipment": [QUICK | {"quantity": 1}]}, 12),
        ({"equipment": [QUICK | {"equipped": True, "quantity": 0}]}, 12),
        ({"other_equipment": [QUICK | {"equipped": True, "quantity": 1}]}, 12),
    ],
)
def test_only_bonuses_in_force_count(rows, dx):
    assert only(gcs_1(**rows)).dx == dx


def early_version_2(speed_formula):
    definitions = [{"id": "basic_speed", "attribute_base": speed_formula}]
    sheet = gcs_5(version=2, advantages=[QUICK], settings={"attributes": definitions})
    del sheet["calc"]
    return sheet


def test_the_stale_totals_of_early_version_2_are_worked_out_by_the_sheets_own_formulas():
    assert stats(only(early_version_2("($dx + $st) / 2"))) == {
        "speed": 10.5,
        "dx": 11,
        "ht": 10,
        "hp": 10,
    }


@pytest.mark.parametrize(
    "formula", ["trait_level(Fast)", "$basic_speed", "$luck", "1/0", "9**9**9"]
)
def test_a_formula_that_is_not_understood_leaves_a_note(formula):
    ada = only(early_version_2(formula))
    assert (ada.speed, ada.dx) == (None, 11)
    assert ada.notes[0].startswith("Basic Speed is left empty. ")


def test_a_sheet_without_a_name_takes_that_of_its_file():
    assert only(gcs_5(profile={}), "C:\\Party\\Old Bo.gcs").name == "Old Bo"
    assert only(gcs_5(profile={})).name == "Unnamed"


@pytest.mark.parametrize("encoding", ["ascii", "utf-16"])
def test_an_xml_sheet_is_worked_out(encoding):
    zoe = only(GCS_XML.encode(encoding))
    assert (zoe.name, stats(zoe)) == ("Zoë", {"speed": 7.5, "dx": 14, "ht": 11, "hp": 13, "fp": 11})


def test_character_assistant_gives_final_scores():
    bo = only(GCA5.encode())
    assert (bo.name, stats(bo)) == ("Bo", {"speed": 5.75, "dx": 13, "ht": 10, "hp": 14})


@pytest.mark.parametrize("layout", ["data", "system"])
def test_a_foundry_actor_gives_its_imported_scores(layout):
    assert stats(only(foundry_gurps(layout))) == {"speed": 6.25, "dx": 14, "ht": 11, "hp": 12}


def test_a_foundry_effect_on_a_score_leaves_it_empty():
    cy = only(foundry_gurps(effects=[effect("attributes.DX.import", "2")]))
    assert (cy.dx, cy.notes[0]) == (None, "DX is left empty. The effect “Charm” changes it.")


def test_a_sheet_gives_the_weapons_at_hand_then_stowed_ones_its_skills_and_its_defences():
    ada = only(gcs_fighter())
    assert (ada.dodge, ada.parry, ada.block, ada.dr) == (9, 10, None, 3)
    assert ada.shortcuts[:4] == (
        Shortcut("Axe (Swung)", "attack", 0, "2d+1 cut", "cut", level=14),
        Shortcut("Spare", "attack", level=9),
        Shortcut("Guns/TL4 (Musket)", level=13, based_on="DX"),
        Shortcut("ST", level=11, based_on="ST"),
    )


@pytest.mark.parametrize(("carried", "dodge"), [("20.5 lb", 8), ("30 kg", 7), ("1,000 lb", 5)])
def test_dodge_is_at_the_load_that_is_carried(carried, dodge):
    assert only(gcs_fighter(carried)).dodge == dodge


def test_the_halved_dodge_of_a_reeling_character_is_whole_again():
    assert (
        only(gcs_fighter("30 lb", hp=2, calc={"basic_lift": "20 lb", "dodge": [5, 4]})).dodge == 8
    )


@pytest.mark.parametrize(
    ("written", "damage", "is_told"),
    [
        ("6d×2 (10) cr ex", "6dx2(10) cr ex", False),
        ("1d6-1 pi++", "1d6-1 pi++", False),
        ("5d [2d] cr", "5d cr", False),
        ("1 burn", "1 burn", False),
        ("1d imp + follow-up 2d tox", "1d imp", True),
        ("HT-2 aff", None, False),
    ],
)
def test_damage_is_kept_in_a_form_that_can_be_rolled(written, damage, is_told):
    document = foundry_gurps()
    document["system"]["melee"] = {"0": {"name": "Gun", "import": "12", "damage": written}}
    cy = only(document)
    assert cy.shortcuts[0].damage == damage
    assert any("also deals 2d tox" in note for note in cy.notes) == is_told


def test_foundry_gives_skills_in_containers_and_the_dodge_that_is_not_halved():
    document = foundry_gurps()
    document["system"] |= {
        "skills": {"0": {"name": "Trades", "contains": {"0": {"name": "Smith", "import": 12}}}},
        "currentdodge": 4,
        "encumbrance": {"0": {"dodge": 9}, "1": {"dodge": 8, "current": True}},
        "hitlocations": {
            "0": {"where": "Skull", "import": 6},
            "1": {"where": "Torso", "import": "4/2"},
        },
    }
    cy = only(document)
    assert (cy.dodge, cy.dr, cy.shortcuts[0]) == (8, 4, Shortcut("Smith", level=12))


def test_character_assistant_gives_each_attack_once():
    punch = """<attackmodes><attackmode><name>Punch</name><charskillscore>14</charskillscore>
        <chardamage>1d-1</chardamage><chardamtype>cr</chardamtype><charparryscore>10</charparryscore>
        </attackmode></attackmodes>"""
    traits = f"""<trait><name>Punch</name>{punch}</trait></attributes><skills><trait type="Skills">
        <name>Brawling</name><type>DX/E</type><level>14</level>{punch}</trait></skills></traits>
        <body><bodyitem><name>Torso</name><dr>2*</dr></bodyitem></body>"""
    bo = only(GCA5.replace("</attributes></traits>", traits))
    assert (bo.parry, bo.dr) == (10, 2)
    assert bo.shortcuts[:2] == (
        Shortcut("Punch", "attack", 0, "1d-1 cr", "cr", level=14),
        Shortcut("Brawling", level=14, based_on="DX"),
    )


@pytest.mark.parametrize(("settings", "will"), [({}, 14), ({"base_will_on_10": True}, 12)])
def test_an_old_sheet_gives_will_but_says_why_it_has_no_skills(settings, will):
    ada = only(gcs_1(IQ=12, will_adj=2, settings=settings))
    assert (ada.will, ada.per, ada.dodge) == (will, 12, None)
    assert "save it again" in ada.notes[0]


@pytest.mark.parametrize("declared", ["ISO-8859-1", "windows-1252"])
def test_an_xml_sheet_is_read_in_the_encoding_that_it_declares(declared):
    sheet = re.sub("<name>.*?</name>", "<name>Hélène</name>", GCS_XML, count=1)
    found = read_roster(sheet.replace("US-ASCII", declared).encode(declared))
    assert found.characters[0].name == "Hélène"


BODY = {"Torso": 3, "Skull": 5, "Eyes": 0, "Left Arm": 2, "Right Arm": 1, "Feet": 3, "Tail": 9}


def test_each_sheet_gives_the_dr_that_differs_from_the_torsos_and_its_ranged_weapons():
    bow = {"id": "W1", "accuracy": "2+1", "calc": {"level": 12, "damage": "1d imp"}}
    gcs = gcs_fighter(
        equipment=[{"description": "Bow", "equipped": True, "weapons": [bow]}],
        settings={
            "body_type": {
                "locations": [
                    {"id": name.lower().replace(" ", ""), "calc": {"dr": {"all": dr}}}
                    for name, dr in BODY.items()
                ]
            }
        },
    )
    actor = foundry_gurps()
    actor["system"] |= {
        "hitlocations": {name: {"where": name, "import": dr} for name, dr in BODY.items()},
        "ranged": {"0": {"name": "Bow", "import": 12, "damage": "1d imp", "acc": 2}},
    }
    parts = "".join(f"<bodyitem><name>{n}</name><dr>{dr}</dr></bodyitem>" for n, dr in BODY.items())
    gca = GCA5.replace(
        "</attributes></traits>",
        "</attributes><equipment><trait><name>Bow</name><attackmode><chardamage>1d</chardamage>"
        "<chardamtype>imp</chardamtype><charskillscore>12</charskillscore><characc>2</characc>"
        f"<charrangemax>200</charrangemax></attackmode></trait></equipment></traits><body>{parts}</body>",
    )
    for character in map(only, (gcs, actor, gca)):
        assert (character.dr, character.numbers) == (3, {"dr eye": 0, "dr arm": 1})
        assert character.shortcuts[0] == Shortcut(
            "Bow", "attack", 0, "1d imp", "imp", level=12, ranged=True, accuracy=2
        )


BLOCK = "Ooze\nST: 13 HP: 14 Speed: 6\nDX: 12 IQ: 8 HT: 13\n"


@pytest.mark.parametrize(
    ("written", "ranged", "accuracy"),
    [
        ("1d+1 impaling. Ranged, with Acc 2, 1/2D 180, Max 240.", True, 2),
        ("1d crushing. Range 10/20.", True, 0),
        ("1d cutting. Reach C.", False, None),
        ("1d impaling. Reach 1. Can be thrown: Acc 2.", False, None),
    ],
)
def test_a_stat_block_s_attack_is_ranged_if_it_says_so(written, ranged, accuracy):
    attack = only(f"{BLOCK}Weapon (14): {written}").shortcuts[0]
    assert (attack.ranged, attack.accuracy) == (ranged, accuracy)


def test_each_source_gives_the_traits_that_change_injury():
    kinds = [{"name": "Diffuse"}, {"name": "No Eyes", "disabled": True}]
    rows = [
        {"name": "Injury Tolerance", "modifiers": kinds},
        {"name": "Fit"},
        {"name": "Hard to Kill", "levels": 2},
        {"name": "Fragile", "disabled": True},
    ]
    names = ("Injury Tolerance (Diffuse)", "Fit", "Hard to Kill 2")
    actor = foundry_gurps()
    actor["system"]["ads"] = [{"name": name} for name in names]
    listed = "".join(f"<trait><name>{name}</name></trait>" for name in names)
    for sheet in (
        gcs_5(traits=rows),
        actor,
        GCA5.replace("</traits>", f"<advantages>{listed}</advantages></traits>"),
        f"{BLOCK}Traits: Injury\nTolerance (Diffuse); Fit; Hard to Kill 2.\nNotes: Fragile eggs.",
    ):
        assert set(only(sheet).traits) == {Trait(names[0], guards=True), Trait(names[2])}
