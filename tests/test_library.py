import json

import pytest

import nodice


def test_every_public_name_is_there_and_no_other():
    assert all(getattr(nodice, name) for name in nodice.__all__)
    assert dir(nodice) == sorted(nodice.__all__)
    assert not hasattr(nodice, "Chance")


def test_views_and_events_are_plain_json_of_ones_own():
    table = nodice.Table("The Keep", seed=1)
    ada = table.join("Ada")
    events = ada.act("play", cards=ada.view["checks"]["table"][:1])
    assert json.loads(json.dumps([ada.view, events])) == [ada.view, events]
    events[0]["cards"].clear()
    assert ada.log[-1]["cards"]
    assert repr(table) == "<Table 'The Keep': Cards on the Table · Ranked draw>"


def test_each_seat_is_told_only_what_it_may_know():
    table = nodice.Table()
    ada = table.join("Ada")
    (roll,) = table.gm.act("gm_play", cards=table.gm.view["checks"]["hand"][:1], secret=True)
    assert (roll in table.gm.log, roll in ada.log) == (True, False)
    assert "hand" not in ada.view["checks"]


def test_a_refusal_is_a_value_error_with_a_code_and_changes_nothing():
    table = nodice.Table(checks={"system": "suit-checks"})
    ada = table.join("Ada", "H")
    before = ada.view
    with pytest.raises(ValueError, match="has not called") as refusal:
        ada.act("flip")
    assert isinstance(refusal.value, nodice.Refusal)
    assert (refusal.value.code, ada.view) == ("no_check", before)


def test_undo_reaches_back_past_a_join():
    table = nodice.Table(checks=None)
    table.gm.act("add_combatant", name="Orc")
    table.gm.act("deal_initiative")
    ada = table.join("Ada")
    table.gm.act("undo")
    assert (ada.view["initiative"]["round"], len(ada.view["initiative"]["order"])) == (0, 1)
    table.gm.act("undo")
    assert ada.view["initiative"]["order"] == []


def test_only_a_seed_repeats_the_cards():
    assert nodice.Table(seed=5).gm.view == nodice.Table(seed="5").gm.view
    assert nodice.Table().gm.view != nodice.Table().gm.view
