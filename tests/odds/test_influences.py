"""What is said of each switch, and systems that the simulator does not know."""

from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

import pytest

import nodice
from nodice.odds import influences
from nodice.odds.simulation.system import SIMULATIONS
from nodice.odds.simulation.typed import rule_sets
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.model.initiative import Settings
from nodice.web.odds import answered_page
from nodice.web.odds.notes import check_notes, initiative_notes, odds_link
from scripts.measure_influences import SAMPLE, measured

CARDS = SYSTEMS["cards-on-the-table"].settings()


def followed(link, **more):
    address = urlsplit(link)
    return answered_page(
        address.path, dict(parse_qsl(address.query, keep_blank_values=True)) | more
    )


def test_the_figures_are_those_of_todays_rules():
    assert measured(SAMPLE) == influences.recorded()["sample"], "run scripts.measure_influences"


@pytest.mark.parametrize("system", list(SIMULATIONS))
def test_each_switch_of_the_simulator_has_a_sentence_and_a_link_that_can_be_run(system):
    notes = check_notes(SYSTEMS[system].settings())
    assert {switch.key for switch in SIMULATIONS[system].switches} <= notes.keys()
    for note in notes.values():
        assert str(note.effect).endswith(".")
        assert "Players succeed" in followed(note.link, run="1", sessions="1", rolls_per_hour="2")


def test_a_sentence_has_its_figures_in_their_places():
    twelve, six = influences.recorded()["figures"]["cards-on-the-table"]["hand_limit"]
    assert twelve > six
    assert str(check_notes(CARDS)["hand_limit"].effect) == (
        f"The GM succeeds {twelve:.0%} of the time with a limit of 12, and {six:.0%} with 6."
    )


def test_a_link_compares_the_tables_rules_with_one_change():
    link = odds_link(replace(CARDS, hours=3, table_size=8), hand_limit=6)
    page = followed(link, run="1", sessions="1")
    assert "</strong> Cards on the Table, Face-up cards: 8</li>" in page
    assert "</strong> Cards on the Table, Face-up cards: 8, Hand limit: 6</li>" in page
    assert "1 session of 3 hours" in page


def test_the_initiative_deck_has_its_exact_odds():
    note = initiative_notes(Settings(deck=("Dragon", ("Wolf", "Bear"))))["deck"]
    assert "49% of the time with 52 cards" in str(note.effect)
    assert "Dragon\nWolf,Bear" in followed(note.link)


def test_a_system_without_a_simulation_is_left_out(monkeypatch):
    monkeypatch.setattr(type(SYSTEMS["suit-checks"]), "simulation", None)
    assert check_notes(SYSTEMS["suit-checks"].settings()) == {}
    assert 'value="suit-checks"' not in answered_page("/odds/simulation", {})
    with pytest.raises(nodice.Refusal, match="cannot play"):
        nodice.simulate({"system": "suit-checks"})


def test_off_is_a_word_where_the_switch_has_words():
    assert rule_sets("suit-checks", "straight=off", "system=cards-on-the-table treasure=off") == [
        {"system": "suit-checks", "straight": "off"},
        {"system": "cards-on-the-table", "treasure": False},
    ]
