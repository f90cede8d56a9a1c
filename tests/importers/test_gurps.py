import pytest

from tests.importers.samples import (
    GCA5,
    GCS_XML,
    bonus,
    effect,
    foundry_gurps,
    gcs_1,
    gcs_5,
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
    assert stats(only(sheet)) == {"speed": 7, "dx": 12, "ht": 11, "hp": 14}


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
    assert (zoe.name, stats(zoe)) == ("Zoë", {"speed": 7.5, "dx": 14, "ht": 11, "hp": 13})


def test_character_assistant_gives_final_scores():
    bo = only(GCA5.encode())
    assert (bo.name, stats(bo)) == ("Bo", {"speed": 5.75, "dx": 13, "ht": 10, "hp": 14})


@pytest.mark.parametrize("layout", ["data", "system"])
def test_a_foundry_actor_gives_its_imported_scores(layout):
    assert stats(only(foundry_gurps(layout))) == {"speed": 6.25, "dx": 14, "ht": 11, "hp": 12}


def test_a_foundry_effect_on_a_score_leaves_it_empty():
    cy = only(foundry_gurps(effects=[effect("attributes.DX.import", "2")]))
    assert (cy.dx, cy.notes) == (None, ("DX is left empty. The effect “Charm” changes it.",))
