import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from nodice.errors import Refusal
from nodice.store import Store
from nodice.store.engines import connect
from nodice.store.schema import REVISION, metadata
from nodice.store.upgrade import MIGRATIONS

BEFORE_ANY_MIGRATION = "CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)"


@contextmanager
def connection_to(database):
    engine = connect(str(database), create=True)
    with engine.begin() as connection:
        yield connection
    engine.dispose()


def execute(database, *statements):
    with connection_to(database) as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)


def refusal_to_open(database, **options):
    with pytest.raises(Refusal) as refused:
        Store.open(str(database), **options)
    return refused.value


def test_the_migrations_build_the_schema_that_the_code_uses(database):
    assert ScriptDirectory(str(MIGRATIONS)).get_current_head() == REVISION
    execute(database, BEFORE_ANY_MIGRATION)
    Store.open(database).close()
    with connection_to(database) as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == REVISION
        assert compare_metadata(context, metadata) == []


def test_a_file_is_copied_aside_before_it_is_migrated_and_at_no_other_time(tmp_path):
    path = tmp_path / "100% mine.sqlite"
    execute(path, BEFORE_ANY_MIGRATION, "CREATE TABLE old (x)", "INSERT INTO old VALUES (7)")
    Store.open(str(path)).close()
    Store.open(str(path)).close()
    (copy,) = tmp_path.glob("*.bak")
    with closing(sqlite3.connect(copy)) as old:
        names = old.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        assert sorted(names) == [("alembic_version",), ("old",)]
        assert old.execute("SELECT x FROM old").fetchall() == [(7,)]


def test_a_migration_that_fails_half_way_changes_nothing(database):
    execute(database, BEFORE_ANY_MIGRATION, "CREATE TABLE rosters (x INTEGER)")
    refusal_to_open(database)
    with connection_to(database) as connection:
        assert sorted(inspect(connection).get_table_names()) == ["alembic_version", "rosters"]


def test_servers_that_start_together_on_an_empty_database_all_succeed(database):
    def tables_seen(_):
        with closing(Store.open(database)) as store:
            return store.headings()

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(tables_seen, range(4))) == [[]] * 4


def test_a_database_from_a_newer_version_is_refused(database):
    Store.open(database).close()
    execute(database, "UPDATE alembic_version SET version_num = '9999'")
    assert refusal_to_open(database).code == "database_too_new"


def test_the_database_of_another_program_is_refused(database):
    execute(database, "CREATE TABLE entries (x INTEGER)")
    assert refusal_to_open(database).code == "database_not_ours"


@pytest.mark.parametrize(
    "address", ["", ":memory:", "sqlite://", "mysql://127.0.0.1/x", "postgresql://127.0.0.1:x/y"]
)
def test_an_address_that_could_not_keep_tables_is_refused(address):
    assert refusal_to_open(address).code == "bad_database_address"


def test_a_path_that_is_no_file_is_refused(tmp_path):
    (tmp_path / "file").touch()
    assert refusal_to_open(tmp_path).code == "database_unreachable"
    assert refusal_to_open(tmp_path / "file" / "x.sqlite").code == "database_unreachable"
    assert refusal_to_open(tmp_path / "typo.sqlite", create=False).code == "database_unreachable"
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_sqlite_waits_for_the_disk_at_each_commit(tmp_path):
    Store.open(f"sqlite:///{tmp_path}/t.sqlite").close()
    with connection_to(tmp_path / "t.sqlite") as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
