"""The recap, the log and the roster, as they are downloaded from a real server."""

import csv
import io

from markdown_it import MarkdownIt

from nodice import read_roster
from tests.support.seats import answer, new_table, refusal

MARKUP = "# [x](http://a.b) <b>*y*</b> www.a.b ![i](j) `c` &amp; 1. |"
FORMULA = "=SUM(A1)"


def download(seat, name):
    response = seat.request("GET", f"/{name}")
    assert response.status_code == 200, response.text
    assert "attachment" in response.headers["content-disposition"]
    return response.content


def rows(seat, name):
    return list(csv.reader(io.StringIO(download(seat, name).decode("utf-8-sig"))))


def test_a_recap_tells_each_session_without_secrets_or_what_was_undone(server):
    gm = new_table(server, name="The Keep")
    ada = gm.seat_player("Ada")
    ada.roll(label="luck")
    gm.roll(label="ambush", secret=True)
    gm.act("add_combatant", name="Lurker", hidden=True)
    ada.roll(label="mistake")
    gm.act("undo")
    gm.act("end_session")
    ada.roll(label="afterwards")

    recap = download(gm, "recap.md").decode()
    assert recap == download(ada, "recap.md").decode()
    assert [word for word in ("ambush", "Lurker", "mistake") if word in recap] == []
    in_order = ("# The Keep", "## Session 1", "luck", "## The story so far", "afterwards")
    assert sorted(in_order, key=recap.index) == list(in_order)


def test_names_stay_text_in_a_recap(server):
    gm = new_table(server, name=MARKUP)
    gm.seat_player(MARKUP).roll(label=MARKUP)
    blocks = MarkdownIt().enable("table").parse(download(gm, "recap.md").decode())
    inline = [token for block in blocks for token in block.children or ()]
    assert {token.type for token in inline} == {"text"}
    assert [block.tag for block in blocks if block.type == "heading_open"] == ["h1", "h2"]
    assert "".join(token.content for token in inline).count(MARKUP) == 5


def test_the_log_is_each_seats_own_and_holds_no_formula(server):
    gm = new_table(server)
    player = gm.seat_player(FORMULA)
    total = player.roll()["events"][0]["total"]
    gm.roll(secret=True)

    header, *log = rows(player, "log.csv")
    assert len(log) == len(rows(gm, "log.csv")) - 2
    assert dict(zip(header, log[-1], strict=True))["Total"] == str(total)
    assert any(FORMULA in cell for cell in log[-1])
    assert not any(cell.startswith("=") for row in log for cell in row)


def test_an_exported_roster_reads_back_the_same(server):
    gm = new_table(server)
    sword = {"name": "Sword", "kind": "attack", "modifier": -1, "damage": "1d8+3"}
    gm.act("add_characters", characters=[{"name": FORMULA, "speed": 5.25, "shortcuts": [sword]}])
    gm.act("add_from_roster", character=gm.view()["roster"][0]["id"])
    gm.act("add_combatant", name="Örc", count=9, hp=7)

    exported = download(gm, "roster.csv")
    first, second = read_roster(exported).characters
    assert (first.name, first.speed, first.shortcuts[0].damage) == (FORMULA, 5.25, "1d8+3")
    assert (second.name, second.count, second.hp) == ("Örc", 9, 7)
    assert not any(row[0].startswith("=") for row in rows(gm, "roster.csv"))


def test_reading_a_file_adds_nothing_and_a_bad_one_is_explained(server):
    gm = new_table(server)
    reading = answer(gm.request("POST", "/readings", content="Name;Speed\nAda;6,25\n"))
    assert [(each["name"], each["speed"]) for each in reading["characters"]] == [("Ada", 6.25)]
    assert gm.view()["version"] == 1
    assert refusal(gm.request("POST", "/readings", content=b"%PDF-1.7\n"), 422)
