"""Schemathesis against our own OpenAPI document: no 5xx, and answers as it describes them."""

import subprocess
import sys

from tests.support.games import play_an_evening
from tests.support.server import environment

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
]


def test_generated_requests_find_no_fault(server, tmp_path):
    gm, _, _ = play_an_evening(server, "cards-on-the-table")
    # With a real table and token, requests get past the door and as far as the rules.
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\n"path.table_id" = "{gm.table_id}"\n"path.seat" = "p1"\n'
    )
    options = {
        "--header": f"Authorization: Bearer {gm.token}",
        "--checks": ",".join(CHECKS),
        "--phases": "fuzzing",
        "--exclude-method": "DELETE",  # or there would be no table for the rest
        "--max-examples": "25",
        "--seed": "52",
        "--request-timeout": "30",  # as for any test, since an import starts a worker
        "--generation-database": "none",
        "--suppress-health-check": "all",
    }
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"]
    before = gm.view()["version"]
    result = subprocess.run(
        [*command, *(word for option in options.items() for word in option)],
        cwd=tmp_path,
        capture_output=True,
        env=environment(PYTHONUTF8="1"),  # its report does not fit a code page of Windows
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert gm.view()["version"] > before
