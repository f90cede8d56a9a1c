"""The recipes in docs/servers.md and docs/backups.md, run as they are written there."""

import json
import os
import re
import secrets
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import httpx
import pytest
import trustme
from sqlalchemy import make_url
from websockets.sync.client import connect

from nodice.errors import Refusal
from nodice.importers import MAX_FILE_BYTES
from nodice.store import Store
from tests.support.postgres import administer, new_database, variables
from tests.support.seats import (
    ROLL,
    answer,
    closing_code,
    heard,
    imported_table,
    new_table,
    refusal,
)
from tests.support.server import Server, eventually, free_port

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The recipes are for Unix.")

DOCS = Path(__file__).parents[2] / "docs"


def recipe(page, holding):
    blocks = re.findall(r"```\w+\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)
    (block,) = (block for block in blocks if holding in block)
    return block


def shell(script, folder=None, **env):
    subprocess.run(["bash", "-ec", script], cwd=folder, env=os.environ | env, check=True)


@pytest.fixture
def own_database(postgres):
    """What the recipe makes, under a name that no other test uses."""
    name, cluster = f"nodice_{secrets.token_hex(6)}", variables(postgres)
    try:
        shell(recipe("servers.md", "CREATE ROLE").replace("nodice", name), **cluster)
        (address,) = re.findall(r"NODICE_DB=(\S+)", recipe("servers.md", "NODICE_DB="))
        url = make_url(address.replace("nodice", name)).set(port=int(cluster["PGPORT"]))
        yield url.render_as_string(hide_password=False)
    finally:
        administer(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
        administer(f"DROP ROLE IF EXISTS {name}")


def test_a_dump_restored_under_running_servers_leaves_no_gap(own_database, tmp_path):
    dump, restore = recipe("backups.md", "pg_dump").splitlines()
    home = {"XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path)}
    with Server(own_database, env=home) as one, Server(own_database, env=home) as other:
        gm, watched = new_table(one), new_table(one)
        ada = gm.seat_player("Ada")
        shell(dump, tmp_path, NODICE_DB=own_database)
        for seat in (gm, gm, watched):
            seat.roll()
        lost = gm.via(other).view()
        with watched.socket() as page:
            heard(page)
            shell(restore, tmp_path, NODICE_DB=own_database)
            assert closing_code(page) == 4503
        assert watched.view()["version"] == 1

        assert refusal(gm.attempt(**ROLL), 503) == "database_behind"
        assert [ada.roll()["version"] for _ in range(2)] == [3, 4]
        # The other server has a version 4 as well, but from the past that was lost.
        assert refusal(gm.via(other).attempt(**ROLL), 503) == "database_behind"
        assert gm.via(other).roll()["version"] == 5
        assert imported_table(one, gm.export()).log() == gm.log()

        saved = next(tmp_path.rglob(f"table-{gm.table_id}-*.json"))
        assert str(saved) in one.output + other.output
        assert imported_table(one, json.loads(saved.read_bytes())).view() == lost
        assert "Traceback" not in one.output + other.output


def test_a_missing_role_or_right_is_named(own_database, postgres):
    url = make_url(own_database)
    for wrong, code in [
        (url.set(username="nobody_of_that_name"), "database_login"),
        (url.set(database="nothing_of_that_name"), "database_login"),
        (url.set(database=make_url(postgres).database), "database_forbidden"),
    ]:
        with pytest.raises(Refusal) as refused:
            Store.open(wrong.render_as_string(hide_password=False))
        assert refused.value.code == code
        assert url.password not in str(refused.value)


def test_a_sql_ascii_database_keeps_any_name():
    with new_database("ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0") as url:
        with Server(url) as server:
            gm = new_table(server, name="Zoë ♠ 龍")
            assert gm.roll()["version"] == 2
        with closing(Store.open(url)) as store:
            assert [heading.name for heading in store.headings()] == ["Zoë ♠ 龍"]


@contextmanager
def nginx(folder, port, behind, certificate):
    """The block from the docs, inside the least that nginx needs to run from one folder."""
    certificate.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
    certificate.private_key_pem.write_to_path(folder / "privkey.pem")
    block = (
        recipe("servers.md", "proxy_pass")
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("/etc/ssl/cards.example.org", str(folder))
        .replace("cards.example.org", "localhost")
        .replace(":8052", f":{behind}")
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/error.log info;"
        f"events {{}} http {{ access_log {folder}/access.log; {temporary} {block} }}"
    )
    with subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            eventually(lambda: is_open(port))
            yield
        finally:
            process.terminate()


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")


@pytest.mark.skipif(not NGINX and "CI" not in os.environ, reason="install nginx")
def test_nginx_passes_pages_sockets_and_the_largest_file_and_logs_no_invite(tmp_path):
    port, authority, trust = free_port(), trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trust)
    url = f"https://localhost:{port}"
    with ExitStack() as stack:
        options = ("--public-url", url, "--host-key", "sesame")
        server = stack.enter_context(Server(tmp_path / "tables.sqlite", *options))
        stack.enter_context(nginx(tmp_path, port, server.port, authority.issue_cert("localhost")))
        browser = stack.enter_context(
            httpx.Client(
                base_url=url, headers={"Origin": url}, verify=trust, trust_env=False, timeout=60
            )
        )
        table = answer(browser.post("/api/tables", headers={"X-Host-Key": "sesame"}), 201)
        path = f"/api/tables/{table['id']}"
        assert browser.get(f"/join/{table['invite']}", follow_redirects=True).is_success
        with connect(f"wss://localhost:{port}{path}/live", ssl=trust, proxy=None) as page:
            page.send(json.dumps({"token": table["token"]}))
            heard(page)
            assert answer(browser.post(f"{path}/actions", json=ROLL)) == heard(page)
        orc = b'[{"name": "Orc", "hit_points": 15, "armor_class": 13, "dexterity": 12}]'
        roster = orc.ljust(MAX_FILE_BYTES)
        read = answer(browser.post(f"{path}/readings?filename=foes.json", content=roster))
        assert [each["name"] for each in read["characters"]] == ["Orc"]
        server.kill()
        assert browser.get(f"/join/{table['invite']}").status_code == 502
    assert table["invite"] not in "".join(log.read_text() for log in tmp_path.glob("*.log"))
