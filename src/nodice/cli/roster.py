"""`nodice roster`: show what character files hold."""

import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from nodice.character import Character
from nodice.cli.terminal import print_rows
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
    from nodice.importers.files import stream_contents

    characters: list[Character] = []
    for path in paths:
        label = tidy(str(path))
        try:
            reading = read_roster(stream_contents(sys.stdin.buffer) if label == "-" else path)
        except Malformed as refusal:
            raise Malformed(refusal.code, f"{label}: {refusal}") from None
        for problem in reading.problems:
            print(f"nodice: {label}: {problem}", file=sys.stderr)
        characters += reading.characters
    return characters


def _show(characters: Sequence[Character]) -> None:
    rows: list[tuple[str, ...]] = [
        ("Name", "Count", "Speed", "DX", "HT", "HP", "AC", "Init", "Shortcuts")
    ]
    rows += map(_row, characters)
    print_rows(rows)
    if notes := [f"{each.name}: {note}" for each in characters for note in each.notes]:
        print("\n".join(["", *notes]))


def _row(character: Character) -> tuple[str, ...]:
    stats = (character.count, character.speed, character.dx, character.ht, character.hp)
    return (
        character.name,
        *("-" if value is None else f"{value:.10g}" for value in (*stats, character.ac)),
        "-" if character.initiative is None else f"{character.initiative:+}",
        str(len(character.shortcuts) or "-"),
    )
