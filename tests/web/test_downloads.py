"""The recap, the log and the roster, as they are downloaded from a real server."""

import csv
import io
from datetime import datetime

import pytest
from markdown_it import MarkdownIt

from nodice import read_roster
from tests.support.seats import answer, new_table, refusal

MARKUP = (
    "# [x](http://a.b) <b>*y*</b> www.a.b ![i](j) `c` &amp; 1. |",
    "1. _a_ __b__ ~~c~~ \\* <a@b.c> #",
    "> - [x]: y",
    "--- ``` \\",
)
FORMULA = "=SUM(A1)"


def download(seat, name):
    response = seat.request("GET", f"/{name}")
    assert response.status_code == 200, response.text
    assert "attachment" in response.headers["content-disposition"]
    return response.content


def rows(seat, name):
    return list(csv.reader(io.StringIO(download(seat, name).decode("utf-8-sig"))))


def recap(seat, query=""):
    return download(seat, f"recap.md?{query}").decode()


def test_a_recap_tells_each_evening_without_secrets_or_what_was_undone(server):
    gm = new_table(server, name="The Keep")
    ada, bo = gm.seat_player("Ada"), gm.seat_player("Bo")
    ada.roll(label="luck")
    gm.roll(label="ambush", secret=True)
    gm.act("add_combatant", name="Lurker", hidden=True)
    orc = gm.act("add_combatant", name="Orc")["events"][0]["combatant"]
    gm.act("deal_initiative")
    gm.act("defeat", combatant=orc)
    gm.act("end_combat")
    gm.act("correct_rewards", treasure=1)
    gm.act("give_treasure", what="a silver key")
    gm.act("add_note", text="The mayor lies.", secret=True)
    gm.act("add_note", text="mistake")
    gm.act("undo")
    gm.act("end_session")
    gm.act("set_away", seat=bo.id)
    ada.roll(label="afterwards")

    told = recap(gm)
    assert told == recap(ada)
    left_out = ("ambush", "Lurker", "mistake", "mayor", "luck", "afterwards", "\\")
    assert [word for word in left_out if word in told] == []
    in_order = (
        *("# The Keep", "## Session 1", "At the table: Ada and Bo.", "Defeated: Orc."),
        *("a silver key", "## Session 2", "At the table: Ada.\n"),
    )
    assert sorted((each for each in in_order if each in told), key=told.index) == [*in_order], told
    assert "Session 1" not in recap(gm, "last=1")
    with_rolls = recap(gm, "rolls=true")
    assert ["luck" in with_rolls, "ambush" in with_rolls, "\\" in with_rolls] == [
        True,
        False,
        False,
    ]


def test_a_recap_has_no_fight_that_never_began_and_no_round_as_a_turning_point(server):
    gm = new_table(server, initiative={"method": "d20"})
    orc = gm.act("add_combatant", name="Orc")["events"][0]["combatant"]
    gm.act("deal_initiative")
    gm.act("end_combat")
    gm.act("set_total", combatant=orc, total=12)
    gm.act("deal_initiative")
    gm.act("end_combat")
    assert recap(gm).endswith("### Fights\n\n- A fight of 1 round.\n")


def test_a_recap_has_all_who_were_there_its_own_system_and_a_fight_left_unfinished(server):
    gm = new_table(server)
    ada, bo, cy = map(gm.seat_player, ("Ada", "Bo", "Cy"))
    gm.act("set_away", seat=cy.id)
    gm.act("end_session")
    stranger = gm.seat_player("Stranger")
    ada.act("play", cards=gm.view()["checks"]["table"][:1])
    gm.act("remove_seat", seat=stranger.id)
    orc = gm.act("add_combatant", name="Orc")["events"][0]["combatant"]
    gm.act("add_combatant", name="Wolf")
    gm.act("deal_initiative")
    gm.act("defeat", combatant=orc)
    gm.act("end_session")
    gm.act("change_rules", checks={"system": "suit-checks"})
    gm.act("set_away", seat=cy.id, away=False)
    gm.act("rename_seat", seat=bo.id, name="Bob")
    for told in (recap(gm), recap(gm, "last=1")):
        assert "At the table: Ada and Bo. Played with: Cards on the Table." in told
        assert "- A fight that was not over by the end of the evening. Defeated: Orc." in told
        assert [word for word in ("Stranger", "Suit", "Session 3") if word in told] == []


def test_a_recap_names_a_fallen_group_once(server):
    gm = new_table(server, checks=None, initiative={"method": "d20"})
    orcs = gm.act("add_combatant", name="Orc", count=3, hp=5)["events"][0]["combatant"]
    gm.act("deal_initiative")
    gm.act("damage", targets=[orcs], amount=9)
    gm.act("end_combat")
    assert "Defeated: Orc ×3." in recap(gm)


@pytest.mark.parametrize("hidden", [False, True])
def test_a_recap_names_a_new_character_whom_all_can_see(server, hidden):
    gm = new_table(server, checks=None, initiative={"method": "d20"})
    ada = gm.seat_player("Ada")
    ada.act("load_character", character={"name": "Brann", "hp": 9})
    brann = ada.act("join_fight")["events"][0]["combatant"]
    if hidden:
        gm.act("hide", combatant=brann)
    ada.act("load_character", character={"name": "Mira", "hp": 9}, new=True)
    assert ("Ada now plays Mira." in recap(gm)) != hidden


@pytest.mark.parametrize("name", MARKUP)
def test_names_stay_text_in_a_recap(server, name):
    gm = new_table(server, name=name)
    gm.seat_player(name).roll(label=name)
    gm.act("add_note", text=name)
    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(recap(gm, "rolls=true"))
    inline = [token for block in blocks for token in block.children or ()]
    assert {token.type for token in inline} == {"text"}
    assert [
        block.tag for block in blocks if block.nesting == 1 and block.tag not in ("p", "li")
    ] == [*("h1", "h2", "h3", "ul", "h3", "ul")]
    assert "".join(token.content for token in inline).count(name) == 7


def test_the_log_is_each_seats_own_and_holds_no_formula(server):
    gm = new_table(server)
    player = gm.seat_player(FORMULA)
    total = player.roll()["events"][0]["total"]
    gm.roll(secret=True)

    header, *log = rows(player, "log.csv")
    assert len(log) == len(rows(gm, "log.csv")) - 2
    assert dict(zip(header, log[-1], strict=True))["Total"] == str(total)
    assert (header[-2:], log[-1][-1]) == (["Date", "Session"], "1")
    assert datetime.fromisoformat(log[-1][-2]) <= datetime.now()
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
