"""`nodice tables`, `export`, `import` and `delete`, beside a running server."""

import json
import re
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from nodice.cli import app
from nodice.errors import Refusal
from tests.support.seats import Seat, answer, closing_code, heard, new_table
from tests.support.server import complaint, nodice


@pytest.fixture
def command(server):
    def run(*arguments, input=None):
        settings = {"NODICE_DB": server.db, "NODICE_PORT": str(server.port)}
        words = list(map(str, arguments))
        return CliRunner().invoke(app, words, input, settings, catch_exceptions=False).stdout

    return run


def follow_link(server, output):
    table_id, code = re.search(rf"{server.url}/t/(\w+)#seat=(\S+)", output).groups()
    nobody = Seat(server, table_id, None, None)
    return replace(nobody, token=answer(nobody.claim(code), 201)["token"])


def test_a_host_who_lost_the_cookie_gets_the_table_back(server, command):
    gm = new_table(server, name="[red]Lost\x1b[2J cookie")
    output = command("tables", gm.table_id)
    assert output.startswith(f"{gm.table_id}  [red]Lost [2J cookie  (Cards on the Table")
    view = gm.view()
    assert follow_link(server, output).view() == view


def test_the_list_as_json_can_do_without_links(gm, command):
    listed = json.loads(command("tables", "--json", "--no-links"))
    (ours,) = (table for table in listed if table["id"] == gm.table_id)
    assert ours.items() >= {"name": "Thursday", "version": 1, "link": None}.items()


def test_export_and_import(server, gm, ada, command, tmp_path):
    file = tmp_path / "thursday.json"
    command("export", gm.table_id, "--output", file)
    assert (
        json.loads(file.read_bytes()) == json.loads(command("export", gm.table_id)) == gm.export()
    )
    assert follow_link(server, command("import", file)).view() == gm.view()
    with pytest.raises(Refusal, match="file exists"):
        command("export", gm.table_id, "--output", file)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_an_export_survives_powershells_redirection(server, command, tmp_path, encoding):
    gm = new_table(server, name="Zoë ♠ 龍 🐉")
    printed, file = command("export", gm.table_id), tmp_path / "table.json"
    assert printed.isascii()
    for text in (printed, json.dumps(gm.export(), ensure_ascii=False)):
        file.write_text(text, encoding, newline="\r\n")
        said = command("import", file)
        assert "I already have a seat" in said
        assert follow_link(server, said).view() == gm.view()


def test_delete_asks_first_and_closes_the_open_pages(server, command):
    gm = new_table(server, name="Doomed")
    command("delete", "doomed", input="n\n")
    with gm.socket() as socket:
        heard(socket)
        command("delete", "doomed", input="y\n")
        assert closing_code(socket) == 4404


def test_a_name_must_pick_out_one_table(server, command):
    new_table(server, name="Twins"), new_table(server, name="Twins")
    with pytest.raises(Refusal, match="Several tables"):
        command("delete", "Twins", "--yes")
    with pytest.raises(Refusal, match="no table"):
        command("export", "Triplets")


def test_a_file_that_is_no_backup_gets_one_line(server):
    assert "not JSON" in complaint("import", __file__, "--db", server.db)


def test_a_name_that_the_terminal_cannot_show_stops_nothing(server):
    gm = new_table(server, name="Night of the 龍")
    result = nodice("tables", gm.table_id, "--db", server.db, env={"PYTHONIOENCODING": "ascii"})
    assert "Night of the ?" in result.stdout
