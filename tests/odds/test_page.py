"""The Odds page, from a real server."""

import asyncio
import html
import re
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from html.parser import HTMLParser

import pytest

import nodice
from nodice.errors import Refusal
from nodice.odds.fights.tactics import Tactics
from nodice.odds.formatting import percent
from nodice.odds.simulation.system import SIMULATIONS
from nodice.server import odds
from nodice.server.trial_jobs import one_fight
from nodice.web.odds import TABS, answered_page
from nodice.workers import Caps

FIGHT = "/odds/fight"


def text_of(response, status=200):
    assert response.status_code == status, response.text
    assert not re.search(
        r"<script(?![^>]* (src=|type=.application/json))|<style|\sstyle=", response.text
    )
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", response.text)).split())


def test_the_heat_map_has_every_chance_and_keeps_names_as_text(server):
    typed = {"speeds": "<b>Ada</b> 6,25\r\nOrc x9 5 dx 12\r\n\r\n5", "deck": "tarot", "packs": "2"}
    response = server.http.get("/odds", params=typed)
    assert "<b>Ada" not in response.text
    for row in nodice.initiative_odds([6.25, 5, 5], "tarot", dx=[10, 12, 10], packs=2).positions:
        assert " ".join(map(percent, row)) in text_of(response)


def test_a_deck_of_your_own(server):
    def answer(deck, cards):
        typed = {"speeds": "5 6", "deck": deck, "cards": cards}
        return text_of(server.http.get("/odds", params=typed)).partition("Places in a")[2]

    assert "2 cards Place 1 in the static order 66.7% 33.3%" in answer("own", "Dragon\nWolf, Bear")
    assert answer("own", "A,K,Q") == answer("own", "A\nK\nQ")
    assert answer("tarot", "A,K,Q") == answer("tarot", "")


def test_a_bare_speed_can_have_a_dx(server):
    response = server.http.get("/odds", params={"speeds": "6 dx 10\n6 DX 12"})
    for row in nodice.initiative_odds([6, 6], dx=[10, 12]).positions:
        assert " ".join(map(percent, row)) in text_of(response)


@pytest.mark.parametrize("game", "ab")
def test_a_fault_marks_only_its_own_game(server, game):
    typed = {"b_system": "cards-on-the-table", f"{game}_table_size": "1"}
    page = server.http.get("/odds/simulation", params=typed).text
    assert re.findall(r'name="(\w+)"[^>]*aria-invalid', page) == [f"{game}_table_size"]


def test_a_check_with_a_typographic_minus(server):
    response = server.http.get("/odds/checks", params={"difficulty": "−1", "proficient": "on"})
    failure = nodice.check_odds(proficient=True, difficulty=-1).failure
    assert f"Failure {percent(failure)}" in text_of(response)


def test_a_run_on_the_page_is_the_librarys(server):
    typed = {"run": "1", "sessions": "12", "seed": "4", "hours": "2,5", "gm_share": "25%"}
    typed |= {"a_treasure": "off", "b_system": "suit-checks", "b_gm_deck": "52"}
    shown = text_of(server.http.get("/odds/simulation", params=typed))
    games = {"treasure": False}, {"system": "suit-checks", "gm_deck": 52}
    report = nodice.simulate(*games, sessions=12, seed=4, hours=2.5, gm_share=0.25)
    for letter, run in zip("AB", report.runs, strict=True):
        assert f"Cheapest {letter} {percent(run.measures['player_success'].value)}" in shown


@pytest.mark.parametrize(
    ("address", "says"),
    [
        ("/odds?speeds=", "Give the combatants' speeds"),
        ("/odds?speeds=5+−1", "cannot be negative"),
        ("/odds?speeds=nan", "no speed in “nan”"),
        ("/odds?speeds=" + "5+" * 201, "at most 200 combatants"),
        ("/odds?speeds=" + "5" * 10_001, "at most 10,000 characters"),
        ("/odds?deck=own", "Fill in “One rank a line"),
        ("/odds?packs=", "Fill in “Packs, at least”"),
        ("/odds?deck=%00", "“Deck”"),
        ("/odds/checks?difficulty=6", "at most 5"),
        ("/odds/checks?proficient=maybe", "true or false"),
        ("/odds/simulation?run=1&sessions=1000000000", "at most 2,000 sessions"),
        ("/odds/simulation?run=1&hours=7&rolls_per_hour=1000", "at most 400,000"),
        ("/odds/simulation?run=1&gm_share=140", "from 0 to 100"),
        ("/odds/simulation?run=1&a_hand_limit=2", "starting hand cannot be larger"),
        ("/odds/simulation?run=1&b_system=poker", "cannot play “poker”"),
    ],
    ids=lambda text: text[:50],
)
def test_nonsense_is_refused_on_the_page(server, address, says):
    assert says in text_of(server.http.get(address), 422)


def test_the_field_to_correct_is_named_as_on_the_page_and_is_in_view(server):
    response = server.http.get("/odds/simulation?run=1&rolls_per_hour=0")
    assert "“Rolls an hour” must be at least 1" in text_of(response, 422)
    response = server.http.get("/odds/simulation?run=1&a_table_size=1")
    assert "table_size" not in text_of(response, 422)
    page = server.http.get("/odds/simulation?run=1&players=").text
    assert re.search(r"<details open>\s*<summary>More about", page)
    assert re.search(r'name="players"[^>]*aria-invalid', page)


class Options(HTMLParser):
    """Each thing that can be picked in a form, as its name and value."""

    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.name = given.get("name")  # the choice of language has none, and is in no form
        elif tag == "option" and self.name:
            self.found.append((self.name, given["value"]))
        elif given.get("type") in ("radio", "checkbox", "hidden"):
            self.found.append((given["name"], given.get("value", "on")))


def test_every_option_of_the_fights_form_is_answered():
    """Its page asks for the answer apart, with each fieldset under its name."""
    options = Options(answered_page(FIGHT, {})).found
    assert len(options) > 10
    for name, typed in options:
        value, question = typed == "on" or typed, {"level": 1, "foes": "Rat", "party": "Guard"}
        if name == "level":
            question["level"] = value or None
        else:
            question["tactics" if hasattr(Tactics, name) else "checks"] = {name: value}
        assert "Round 1 begins." in one_fight(None, question, "cards", 0), (name, value)


@pytest.mark.parametrize("path", [path for path in TABS if path != FIGHT])
def test_every_option_of_every_form_is_answered(path):
    options = Options(answered_page(path, {})).found
    assert options
    small = {"run": "1", "sessions": "1", "rolls_per_hour": "2", "cards": "A,K,Q"}
    for name, value in options:
        game, _, key = name.partition("_")
        owners = [
            each.system
            for each in SIMULATIONS.values()
            for switch in each.switches
            if switch.key == key
        ]
        chosen = {f"{game}_system": owner for owner in owners}
        assert "<table" in answered_page(path, small | chosen | {name: value}), (name, value)


def test_a_long_calculation_holds_up_nothing_and_another_is_refused(server):
    address = "/odds?speeds=" + "+".join(map(str, range(33)))
    with ThreadPoolExecutor() as pool:
        both = [pool.submit(server.http.get, address + more) for more in ("", "+40")]
        (refused,), (running,) = wait(both, return_when=FIRST_COMPLETED)
        assert "Another long calculation is running" in text_of(refused.result(), 429)
        assert server.http.post("/api/tables", json={}).status_code == 201
        assert not running.done()
        assert "10,000 simulated deals" in text_of(running.result())


def test_a_second_click_gets_the_answer_of_the_first():
    async def twice():
        typed = {"run": "1", "sessions": "1"}
        return await asyncio.gather(*(odds.long_page("/odds/simulation", typed) for _ in "12"))

    first, second = asyncio.run(twice())
    assert "with seed" in first
    assert first == second


def test_a_calculation_that_takes_too_long_is_ended(monkeypatch):
    monkeypatch.setattr(odds, "CAPS", Caps(seconds=0.01))
    for _ in range(2):
        with pytest.raises(Refusal, match="took too long"):
            asyncio.run(odds.long_page("/odds/simulation", {"run": "1"}))
