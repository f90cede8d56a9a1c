import queue
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import func, select

from nodice.store import (
    Change,
    Credential,
    Entry,
    Heading,
    Links,
    Revision,
    RosterMark,
    Snapshot,
    Store,
    Trouble,
    file_at,
    files,
    pack_alone,
)
from nodice.store.access import Access
from nodice.store.schema import bases, entries
from tests.support.server import eventually


def change(table_id, version, key=None, **more):
    entry = Entry(version, 1000 + version, "gm", b"{}", b"[%d]" % version, 1, key, key and "digest")
    after = Revision(version - 1, 0) if version > 1 else None
    if roster := more.get("roster"):
        more["roster"] = pack_alone(roster)
    return Change(table_id, entry, **{"state": b"state %d" % version, "after": after, **more})


def add_table(store, table_id):
    first = change(
        table_id, 1, roster=b"first", title=("Näme", "Summary"), credential=Credential("g", "gm")
    )
    store.create(Links(f"invite-{table_id}", f"watch-{table_id}"), [first])


@pytest.fixture
def store(database):
    with closing(Store.open(database)) as store:
        add_table(store, "a")
        add_table(store, "b")
        yield store


def test_what_is_stored_is_there_when_opened_again(store, database):
    store.append([change("a", 2, key="k", title=("New", "Other"))])
    with closing(Store.open(database, check=True)) as again:
        assert again.entries("a", 0, 2) == [change("a", 1).entry, change("a", 2, "k").entry]
        assert again.entries("a", 1, 1) == []
        assert again.entry_with_key("a", "k").version == 2
        assert again.entry_with_key("b", "k") is None
        assert again.revisions(["a", "b", "c"]) == {"a": Revision(2, 0), "b": Revision(1, 0)}
        assert again.headings() == [
            Heading("a", "New", "Other", 2, 1002),
            Heading("b", "Näme", "Summary", 1, 1001),
        ]
        assert again.headings([]) == []


def test_a_snapshot_has_the_roster_of_its_time(store):
    for version, roster in [(2, None), (3, b"second"), (4, None)]:
        store.append([change("a", version, roster=roster)])
    store.append([change("a", 5, state=None)])
    assert [store.snapshot("a", version) for version in (2, 3, 4, 5, 6)] == [
        Snapshot(b"state 2", 1, RosterMark(1, 0, 1)),
        Snapshot(b"state 3", 1, RosterMark(3, 0, 1)),
        Snapshot(b"state 4", 1, RosterMark(3, 0, 1)),
        None,
        None,
    ]
    store.append([change("a", 6, roster=b"edit", roster_edits=1)])
    assert store.roster("a", RosterMark(1, 0, 1)) == [b"first"]
    assert store.roster("a", store.snapshot("a", 6).roster) == [b"second", b"edit"]


@pytest.mark.parametrize(
    "loser",
    [
        change("b", 2),
        change("b", 3, key="k"),
        change("gone", 2),
        change("b", 4),
        change("b", 3, after=Revision(2, 0, stamp=7)),
        change("b", 3, after=Revision(2, access=1)),
    ],
    ids=["version taken", "key taken", "no table", "a gap", "another past", "other tokens"],
)
def test_a_change_that_loses_leaves_no_trace_and_spoils_no_other(store, loser):
    store.append([change("b", 2, key="k")])
    add_table(store, "c")
    assert store.append([change("a", 2), loser, change("c", 2)]) == [True, False, True]
    assert store.revisions(["a", "b", "c", "gone"]) == dict.fromkeys("abc", Revision(2, 0))


def test_of_many_writers_of_one_version_one_wins(store):
    def write(number):
        mine = Credential(f"token {number}", f"p{number}")
        return store.append([change("a", 2, credential=mine)])[0]

    with ThreadPoolExecutor(4) as threads:
        outcomes = list(threads.map(write, range(8)))
    assert outcomes.count(True) == 1
    assert set(store.seats_by_digest("a").values()) == {"gm", f"p{outcomes.index(True)}"}


def test_an_unseated_player_loses_token_and_code(store):
    store.append([change("a", 2, credential=Credential("t", "p1"))])
    Access(store, "a").put_code("p1", "code", expires_at=100)
    store.append([change("a", 3, unseated=("p1",), after=Revision(2, 1))])
    assert store.seats_by_digest("a") == {"g": "gm"}
    assert Access(store, "a").seat_of_code("code", now=0) is None


def test_a_seat_code_works_once_in_time_and_at_its_own_table(store):
    assert not Access(store, "gone").put_code("gm", "code", expires_at=100)
    assert Access(store, "a").put_code("gm", "earlier", expires_at=100)
    assert Access(store, "a").put_code("gm", "code", expires_at=100)
    assert Access(store, "a").seat_of_code("earlier", now=99) is None
    assert Access(store, "b").seat_of_code("code", now=99) is None
    assert Access(store, "a").seat_of_code("code", now=100) is None
    assert Access(store, "a").seat_of_code("code", now=99) == "gm"
    assert Access(store, "a").use_code("code", "gm", "new", alone=True)
    assert not Access(store, "a").use_code("code", "gm", "newer", alone=True)
    assert store.seats_by_digest("a") == {"new": "gm"}
    assert store.seats_by_digest("b") == {"g": "gm"}


def test_a_replaced_link_moves_the_revision(store):
    Access(store, "a").replace_link("invite", "new")
    assert store.links("a") == Links("new", "watch-a")
    assert [store.table_of_invite(invite) for invite in ("new", "invite-a")] == ["a", None]
    assert store.revisions(["a"]) == {"a": Revision(1, 1)}


def test_deleting_takes_all_of_a_table_and_nothing_else(store):
    Access(store, "a").put_code("gm", "code", expires_at=100)
    assert store.delete("a")
    assert not store.delete("a")
    assert (store.entries("a", 0, 9), store.seats_by_digest("a")) == ([], {})
    assert (
        store.links("a")
        is store.snapshot("a", 1)
        is Access(store, "a").seat_of_code("code", 0)
        is None
    )
    assert [heading.id for heading in store.headings()] == ["b"]


def test_revisions_of_more_tables_than_fit_in_one_query(store):
    assert list(store.revisions([*map(str, range(1200)), "b"])) == ["b"]


def test_other_stores_hear_of_a_change_and_its_maker_does_not(postgres):
    with closing(Store.open(postgres)) as one, closing(Store.open(postgres)) as other:
        for table_id in "abc":
            add_table(one, table_id)
        news = queue.Queue()
        one.watch(news.put, save_memory=list)
        eventually(lambda: Access(other, "a").replace_link("watch", "new") or not news.empty())
        one.append([change("b", 2)])
        other.append([change("c", 2)])
        assert next(id_ for id_ in iter(lambda: news.get(timeout=20), None) if id_ != "a") == "c"


def test_a_tilde_that_names_no_home_is_part_of_the_name():
    assert file_at("~old tables.sqlite").name == "~old tables.sqlite"
    assert file_at("~/tables.sqlite") == Path.home().resolve() / "tables.sqlite"


def test_states_that_differ_little_take_little_room_and_all_read_back(store, database):
    chance, states = random.Random(1), {}
    state = bytearray(chance.randbytes(20_000))
    with closing(Store.open(database)) as other:
        for version in range(2, 252):
            state[chance.randrange(len(state))] ^= 1
            states[version] = bytes(state)
            writer = other if version % 7 == 0 else store  # as two servers would take turns
            assert writer.append([change("a", version, state=states[version])]) == [True]
    assert {version: store.snapshot("a", version).state for version in states} == states
    with store.reading() as connection:
        sizes = [func.sum(func.length(part.c.state)) for part in (entries, bases)]
        assert sum(connection.scalar(select(size)) for size in sizes) < 700 * len(states)


def test_nobody_writes_to_sqlite_while_another_may_be_checkpointing(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LOCK_WAIT_SECONDS", 0)
    path = tmp_path / "tables.sqlite"
    with closing(Store.open(str(path))) as server, closing(files.WriteLock(path)) as other:
        server.watch(list, save_memory=list)
        add_table(server, "a")
        with other.held():
            with pytest.raises(Trouble, match="locked"):
                server.append([change("a", 2)])
            with pytest.raises(Trouble, match="locked"):
                Access(server, "a").add_token("gm", "digest")
            for _ in range(2):
                server.tidy()
            assert files.size_of(files.log_of(path))
            assert server.revisions(["a"]) == {"a": Revision(1, 0)}
        server.tidy()
        assert not files.size_of(files.log_of(path))
        assert server.append([change("a", 2)]) == [True]


def test_a_log_that_cannot_be_made_on_a_read_only_disk_is_called_so(tmp_path, monkeypatch):
    path = tmp_path / "tables.sqlite"
    Store.open(str(path)).close()
    files.log_of(path).mkdir()  # SQLite then fails as it does there, also for root
    monkeypatch.setattr("os.access", lambda *_: False)
    with pytest.raises(Trouble) as refused:
        Store.open(str(path), check=True)
    assert refused.value.code == "database_read_only"
