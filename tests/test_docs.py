"""The examples in the docs run, and nothing that a program can meet is left out of them."""

import ast
import doctest
import re
import shlex
import tomllib
from collections import Counter
from dataclasses import fields
from functools import cache
from pathlib import Path

import pytest

import nodice
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.games import effect_book
from nodice.rules.model.effects import TAGS
from nodice.rules.model.initiative import Settings as InitiativeSettings
from nodice.table.actions import all_actions
from nodice.table.log import book_of
from scripts import screenshot, write_reference
from scripts.reference.classes import explanation
from tests.support.seats import new_table
from tests.support.server import nodice as run_nodice

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
EXAMPLE = re.compile(r"^```pycon\n(.*?)^```", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^```console\n\$ nodice (.*?)\n(.*?)^```", re.DOTALL | re.MULTILINE)
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *sorted(DOCS.rglob("*.md")))
}


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def missing(names, text):
    return sorted({name for name in names if f"`{name}`" not in text})


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if EXAMPLE.search(text)])
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = "\n".join(EXAMPLE.findall(PAGES[name]))
    test = doctest.DocTestParser().get_doctest(examples, {}, name, name, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    result = runner.run(test)
    assert (result.failed, bool(result.attempted)) == (0, True)


@pytest.mark.parametrize(("command", "output"), COMMAND.findall("".join(PAGES.values())))
def test_the_commands_print_what_is_shown(command, output):
    assert run_nodice(*shlex.split(command)).stdout == output


def test_the_first_evening_quotes_and_shows_what_happens(server):
    log, pictures = [], []
    for evening, setup in screenshot.EVENINGS.items():
        gm = new_table(server, **setup)
        pictures += [picture.name for picture in evening(gm)]
        log += [event["text"] for event in gm.log()]
    quoted = re.findall(r"^> (.+)", page("first-evening.md"), re.MULTILINE)
    assert quoted == [line for line in log if line in quoted] != []
    assert re.findall(r"pictures/([\w-]+)", page("first-evening.md")) == pictures


def test_each_effect_of_5e_and_each_tag_is_on_the_page_of_effects():
    effects = effect_book.read("nodice.rules.games.dnd5e")
    conditions = [each.name for each in effects if each.kind == "condition"]
    others = [each.title for each in effects if each.kind != "condition"]
    assert missing([*conditions, *TAGS], page("effects.md")) == []
    assert [title for title in others if title not in page("effects.md")] == []


def test_the_reference_is_what_the_code_gives():
    written = {path.name: page(f"reference/{path.name}") for path in (DOCS / "reference").iterdir()}
    assert written == write_reference.pages(), "Run `python -m scripts.write_reference`."


def test_each_action_and_event_is_explained_and_listed_with_its_fields():
    events = {kind for system in (None, *SYSTEMS) for kind in book_of(system).wordings}
    assert [kind for kind in (*all_actions(), *events) if not explanation(kind)] == []
    for name, kinds in {"actions": all_actions(), "events": events}.items():
        for kind in kinds:
            listed = described_under(f"`{kind.type}`", f"reference/{name}.md")
            assert missing([f.name for f in fields(kind) if f.name[0] != "_"], listed) == [], kind


def described_under(heading, name):
    """The sections with that heading, and those whose fields they have."""
    text = "".join(re.findall(rf"^#+ {heading}\n(.*?)(?=^#|\Z)", page(name), re.DOTALL | re.M))
    bases = re.findall(r"\[(\w+)\]", "".join(re.findall("It has the fields of .*", text)))
    return text + "".join(described_under(base, "reference/objects.md") for base in bases)


def prose(path):
    return re.sub(r"^```.*?^```", "", path.read_text(encoding="utf-8"), flags=re.DOTALL | re.M)


@cache
def anchors(path):
    """As GitHub makes them, with a number for a heading that comes again."""
    headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
    slugs = Counter(re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings)
    return {f"{slug}-{n}" if n else slug for slug, count in slugs.items() for n in range(count)}


@pytest.mark.parametrize("name", [*PAGES, "CHANGELOG.md"])
def test_each_link_leads_to_a_file_and_a_heading(name):
    source, broken = ROOT / name, []
    for link in re.findall(r'(?:\]\(|src=")(?!\w+:)([^)"\s]+)', prose(source)):
        path, _, anchor = link.partition("#")
        target = source.parent / path if path else source
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        *((name, system.settings) for name, system in SYSTEMS.items()),
        ("initiative", InitiativeSettings),
    ],
)
def test_each_setting_is_on_the_page_of_its_rules(name, settings):
    names = {field.name for field in fields(settings)} - {"system"}
    assert missing(names, page(f"{name}.md")) == []


def refusal_codes(source):
    """A code is a lower-case word in a pair with a sentence, or a refusal's first argument."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(
                ast.Name("Illegal" | "Malformed" | "Forbidden"), [ast.Constant(code), *_]
            ):
                yield code
            case ast.Tuple([ast.Constant(str(code)), sentence]):
                if re.fullmatch("[a-z0-9_]+", code) and re.search(
                    r" .*\.['\"]", ast.unparse(sentence)
                ):
                    yield code


def test_each_refusal_code_is_documented():
    package = Path(nodice.__file__).parent
    paths = [path for folder in ("rules", "table") for path in (package / folder).rglob("*.py")]
    codes = {code for path in paths for code in refusal_codes(path.read_text(encoding="utf-8"))}
    assert {"gm_only", "peek_open", "table_full", "not_your_turn"} <= codes
    assert missing(codes, "".join(PAGES.values())) == []


def test_each_public_name_is_documented():
    assert missing(nodice.__all__, page("library.md")) == []


def test_the_table_of_layers_is_the_import_contract():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    layers = project["tool"]["importlinter"]["contracts"][0]["layers"]
    rows = re.findall(r"^\| (`.*?`) \|", page("architecture.md").split("\n## ")[0], re.MULTILINE)
    assert [row.replace("`", "").replace(",", " |") for row in rows] == layers


def test_the_files_that_the_architecture_names_are_there():
    named = re.findall(r"`([\w/]+\.(?:py|js))`", page("architecture.md"))
    paths = [path.as_posix() for folder in ("src", "tests") for path in (ROOT / folder).rglob("*")]
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in paths)] == []
