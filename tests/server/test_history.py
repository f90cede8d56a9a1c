"""The log, back to the first evening: by session, by search and in the journal."""

import re
from datetime import datetime

import pytest

from tests.support.seats import answer, heard, imported_table, new_table, played_on, refusal


@pytest.fixture(scope="module")
def campaign(server):
    """Three evenings, the second of which was ended once by mistake."""
    gm = new_table(server)
    ada = gm.seat_player("Ada")
    ada.roll(label="Größe of the Troll")
    gm.roll(label="troll's ambush", secret=True)
    gm.act("add_note", text="The troll is a prince.", secret=True)
    gm.act("add_note", text="The bridge is out.")
    gm.act("end_session")
    for number in range(130):
        ada.roll(label=f"step {number}")
    gm.act("end_session")
    gm.act("undo")
    gm.act("add_note", text="A slip of the pen.")
    gm.act("undo")
    gm.act("end_session")
    gm.act("rename_seat", seat=ada.id, name="Adelaide")
    ada.roll(label="tonight")
    return gm, ada


def page(seat, name, **query):
    headers = {"Authorization": f"Bearer {seat.token}"}
    path = f"/t/{seat.table_id}/{name}".rstrip("/")
    return seat.server.http.get(path, params=query, headers=headers)


def pages(seat, name, **query):
    html = answer(page(seat, name, **query))["html"]
    yield html
    if before := re.search(r'data-before="(\d+)"', html):
        yield from pages(seat, name, **query | {"before": before[1]})


def found(seat, text):
    return [event["text"] for event in answer(seat.request("GET", f"/log?q={text}"))["events"]]


def test_a_search_finds_any_letter_case_and_only_what_the_seat_may_see(campaign):
    gm, ada = campaign
    assert (len(found(gm, "TROLL")), len(found(ada, "TROLL"))) == (3, 1)
    assert found(ada, "GRÖSSE")[0].startswith("Ada rolls")
    assert found(ada, "%25") == found(ada, "prince") == []
    assert "prince" not in "".join(pages(ada, "history", q="troll"))
    assert "prince" in "".join(pages(gm, "history", q="troll"))


def test_the_gms_fuller_copy_of_an_open_roll_is_not_called_secret(server):
    gm = new_table(server, checks=None, game="gurps")
    orc = gm.act("add_combatant", name="Orc")["view"]["initiative"]["order"][0]["id"]
    gm.act("make_roll", combatant=orc, level=12, label="In the open")
    gm.act("make_roll", combatant=orc, level=12, label="Behind the screen", secret=True)
    _, hidden, shared, *_ = next(pages(gm, "history")).split("<li")
    assert "Behind the screen" in hidden and ">Secret</span> " in hidden
    assert "In the open" in shared and "vs 12" in shared and ">Secret<" not in shared


def test_the_pages_hold_every_line_once_and_the_newest_first(campaign):
    _, ada = campaign
    html = list(pages(ada, "history"))
    assert len(html) > 1
    assert re.findall(r"step (\d+)", "".join(html)) == [str(n) for n in reversed(range(130))]
    assert "".join(html).count("<li") == len(ada.log())


def test_a_session_that_was_ended_by_mistake_is_not_counted(campaign):
    _, ada = campaign
    sessions = answer(page(ada, "history"))["sessions"]
    assert re.findall(r'value="(\d+)"', sessions) == ["3", "2", "1"]
    first, last = ("".join(pages(ada, "history", session=number)) for number in (1, 3))
    assert ("Troll" in first, "step" in first, "Session 1 ·" in first) == (True, False, True)
    assert ("tonight" in last, "step" in last, "Session 3 ·" in last) == (True, False, True)
    assert refusal(page(ada, "history", session=4), 404) == "not_found"


def test_the_journal_has_the_notes_that_stand(campaign, server):
    gm, ada = campaign
    for seat, notes in ((ada, 1), (gm, 2), (imported_table(server, gm.export()), 2)):
        journal = "".join(pages(seat, "journal"))
        assert (journal.count("<li"), "bridge" in journal, "slip" in journal) == (
            notes,
            True,
            False,
        )


def test_a_search_finds_words_in_any_order_and_without_their_accents(server):
    zoe = new_table(server).seat_player("Zoë")
    zoe.roll(label="spades")
    assert (len(found(zoe, "zoe")), len(found(zoe, "Spades zoe"))) == (2, 1)


@pytest.mark.parametrize("how", ["undo", "edit_note", "delete_note"])
def test_a_note_that_is_taken_back_is_gone_from_all_that_a_player_reads(server, how):
    gm = new_table(server)
    ada = gm.seat_player("Ada")
    note = {"note": gm.act("add_note", text="The mayor lies.")["version"]}

    def readings():
        with ada.socket(after=1) as socket:
            missed = heard(socket)
        files = (ada.request("GET", f"/{name}").text for name in ("recap.md", "log.csv"))
        html = (page(ada, name).text for name in ("", "history", "journal"))
        return {"mayor" in str(each) for each in (ada.log(), missed, *files, *html)}

    assert readings() == {True}
    fields = {"edit_note": note | {"text": "The mayor lies.", "secret": True}, "delete_note": note}
    gm.act(how, **fields.get(how, {}))
    assert readings() == {False}
    assert ("mayor" in page(gm, "journal").text) == (how == "edit_note")


def test_a_session_is_dated_by_its_play_and_offered_to_be_ended_on_a_later_day(server):
    gm = new_table(server, name="The Keep")
    gm.roll()
    assert answer(page(gm, "unfinished"))["html"] == ""
    gm = played_on(gm, datetime(2025, 3, 14, 20))
    gm.act("rename_table", name="The Old Keep")
    assert "Session 1 was last played on 14 March 2025" in answer(page(gm, "unfinished"))["html"]
    gm.act("end_session")
    gm.act("add_seat", name="Cy")
    assert answer(page(gm, "unfinished"))["html"] == ""
    assert "Session 1 · 14 March 2025" in answer(page(gm, "history"))["sessions"]
    recap = gm.request("GET", "/recap.md?last=1")
    assert re.findall("## .*", recap.text) == ["## Session 1 · 14 March 2025"]
    assert "nodice-The-Old-Keep-2025-03-14-recap.md" in recap.headers["content-disposition"]


def test_a_session_that_is_reopened_is_dated_anew(server):
    gm = new_table(server)
    gm.roll()
    gm = played_on(gm, datetime(2025, 3, 14, 20))
    gm.act("end_session")
    assert "Session 1 · 14 March 2025<" in answer(page(gm, "history"))["sessions"]
    gm.act("undo")
    gm.roll()
    gm.act("end_session")
    assert "Session 1 · 14 March 2025 – " in answer(page(gm, "history"))["sessions"]


def test_the_gm_has_the_players_dates_for_rolls_that_they_were_told_less_of(server):
    gm = new_table(server, checks=None, game="gurps")
    orc = gm.act("add_combatant", name="Orc")["view"]["initiative"]["order"][0]["id"]
    gm.act("make_roll", combatant=orc, level=12)
    gm = played_on(gm, datetime(2025, 3, 14, 20))
    ada = gm.seat_player("Ada")
    for seat in (gm, ada):
        assert "Session 1 · 14 March 2025<" in answer(page(seat, "history"))["sessions"]
