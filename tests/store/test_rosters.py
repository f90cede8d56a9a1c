"""A roster is stored apart from the states, and an edit to it as what differs."""

import json
import sqlite3
from contextlib import closing

from hypothesis import given
from hypothesis import strategies as st

from nodice.character import Character
from nodice.rules.model.roster import Roster, Sheet
from nodice.service.roster_edits import MAX_EDITS, dump_edit, edited
from nodice.service.serialization import state_at
from nodice.store import Store
from nodice.table import dump_roster, load_roster
from tests.support.properties import seeded
from tests.support.seats import imported_table, new_table

SHEETS = [Sheet(f"c{number}", Character(f"Orc {number}")) for number in range(40)]
CHANGES = st.tuples(
    st.integers(0, 39), st.integers(0, 3), st.lists(st.sampled_from(SHEETS), max_size=3)
)


@seeded
@given(st.lists(st.tuples(CHANGES, st.booleans()), max_size=6))
def test_edits_lead_to_the_roster_that_they_were_made_from(changes):
    roster = Roster(sheets=tuple(SHEETS))
    stored = [dump_roster(roster)]
    for (start, length, new), read_anew in changes:
        after = Roster(sheets=(*roster.sheets[:start], *new, *roster.sheets[start + length :]))
        if read_anew:
            after = load_roster(dump_roster(after))
        edit = dump_edit(roster, after)
        stored = [*stored, edit] if edit else [dump_roster(after)]
        roster = after
        assert json.loads(edited(*stored)) == json.loads(dump_roster(roster))


def test_edits_and_their_undoing_store_little_and_every_version_reads_back(server):
    gm = new_table(server)
    orcs = [{"name": f"Orc {number}", "hp": number * 7919 % 997 + 1} for number in range(300)]
    shown = [gm.act("add_characters", characters=orcs)["view"]]
    for sheet in shown[0]["roster"][50 : 50 + MAX_EDITS + 2]:
        shown.append(gm.act("remove_character", character=sheet["id"])["view"])
    shown += [gm.act("undo")["view"], gm.roll()["view"]]

    with closing(sqlite3.connect(server.db)) as database:
        query = "SELECT edits, length(roster) FROM rosters WHERE table_id = ? AND version > 1"
        rows = database.execute(f"{query} ORDER BY version", [gm.table_id]).fetchall()
    assert [edits for edits, _ in rows] == [*range(MAX_EDITS + 1), 0, 1, 2]
    assert max(size for edits, size in rows if edits) < rows[0][1] / 10
    with closing(Store.open(server.db)) as store:
        for view in shown[::7] + shown[-3:]:
            sheets = state_at(store, gm.table_id, view["version"]).state.roster.sheets
            assert [sheet.id for sheet in sheets] == [entry["id"] for entry in view["roster"]]
    assert imported_table(server, gm.export()).view() == gm.view()
