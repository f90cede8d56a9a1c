"""`nodice roster`: show what character files hold."""

import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from nodice.character import Character
from nodice.cli.terminal import print_rows, print_text
from nodice.errors import Malformed
from nodice.text import tidy


def roster(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Character files or tables; - is standard input."),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with shortcuts.")] = False,
) -> None:
    """Show the characters and monsters that files hold."""
    characters = read_files(files)
    if as_json:
        print(json.dumps([asdict(character) for character in characters], indent=2))
    else:
        _show(characters)


def read_files(paths: Iterable[Path]) -> list[Character]:
    """The characters in all the files. Entries that are left out are told on standard error."""
    from nodice.importers import read_roster

    characters: list[Character] = []
    for path in paths:
        label = tidy(str(path))
        try:
            reading = read_roster(_contents(path), path.name)
        except Malformed as refusal:
            raise Malformed(refusal.code, f"{label}: {refusal}") from None
        for problem in reading.problems:
            print(f"nodice: {label}: {problem}", file=sys.stderr)
        characters += reading.characters
    return characters


def _contents(path: Path) -> bytes:
    from nodice.importers import MAX_FILE_BYTES

    # One byte past the limit is enough to have a file refused.
    try:
        if str(path) == "-":
            return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Malformed("unreadable_file", f"{error.strerror}.") from None


def _show(characters: Sequence[Character]) -> None:
    rows: list[tuple[str, ...]] = [
        ("Name", "Count", "Speed", "DX", "HT", "HP", "AC", "Init", "Shortcuts")
    ]
    rows += map(_row, characters)
    print_rows(rows)
    if notes := [f"{each.name}: {note}" for each in characters for note in each.notes]:
        print_text("\n".join(["", *notes]))


def _row(character: Character) -> tuple[str, ...]:
    stats = (character.count, character.speed, character.dx, character.ht, character.hp)
    return (
        character.name,
        *("-" if value is None else f"{value:.10g}" for value in (*stats, character.ac)),
        "-" if character.initiative is None else f"{character.initiative:+}",
        str(len(character.shortcuts) or "-"),
    )
