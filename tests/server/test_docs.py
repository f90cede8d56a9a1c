import re
from pathlib import Path

import typer

from nodice.cli import app

ROOT = Path(__file__).parents[2]
API = (ROOT / "docs/api.md").read_text(encoding="utf-8")
REFUSALS = (ROOT / "docs/reference/refusals.md").read_text(encoding="utf-8")
HOSTING = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")


def test_every_route_of_a_table_is_documented(server):
    paths = server.http.get("/openapi.json").json()["paths"]
    routes = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    documented = set(re.findall(r"^\| `([A-Z]+ /\S+)`", API, re.MULTILINE))
    assert {route for route in routes if "/api/tables" in route} <= documented <= routes


def test_every_refusal_of_the_service_and_the_api_is_documented():
    modules = [
        "api",
        "bodies",
        "credentials",
        "guard",
        "live",
        "problems",
        "rates",
        "backups",
        "access",
        "visitors",
    ]
    files = [
        *(ROOT / "src/nodice/service").glob("*.py"),
        *(ROOT / f"src/nodice/server/{module}.py" for module in modules),
    ]
    refusal = r'(?:Malformed|Forbidden|Illegal|No[A-Za-z]+|Too\w+|Unreadable|trouble)\(\s*"(\w+)"'
    codes = {code for file in files for code in re.findall(refusal, file.read_text("utf-8"))}
    assert {"no_seat", "too_large"} < codes
    assert [code for code in codes if f"`{code}`" not in API + REFUSALS] == []


def test_every_setting_is_documented_with_its_variable():
    for option in typer.main.get_command(app).commands["serve"].params:
        assert f"| `{option.opts[0]}` | `{option.envvar}` |" in HOSTING
