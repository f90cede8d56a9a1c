"""`nodice roster`: show what character files hold."""

import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from nodice.character import Character
from nodice.cli.terminal import print_rows, warn
from nodice.errors import Malformed
from nodice.text import tidy

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, with shortcuts.")]
# Shown only if somebody has them.
_FURTHER = {"dodge": "Dodge", "parry": "Parry", "block": "Block", "dr": "DR"}


def roster(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Character files or tables; - is standard input."),
    ],
    as_json: AsJson = False,
) -> None:
    """Show the characters and monsters that files hold."""
    show(read_files(files), as_json)


def show(characters: Sequence[Character], as_json: bool) -> None:
    if as_json:
        print(json.dumps([asdict(character) for character in characters], indent=2))
    else:
        _print_table(characters)


def read_files(paths: Iterable[Path], method: str | None = None) -> list[Character]:
    """The characters in all the files. Entries that are left out are told on standard error."""
    from nodice.importers import read_roster
    from nodice.importers.files import stream_contents

    characters: list[Character] = []
    for path in paths:
        label = tidy(str(path))
        try:
            data = stream_contents(sys.stdin.buffer) if label == "-" else path
            reading = read_roster(data, method=method)
        except Malformed as refusal:
            raise Malformed(refusal.code, f"{label}: {refusal}") from None
        for problem in reading.problems:
            warn(f"{label}: {problem}")
        characters += reading.characters
    return characters


def _print_table(characters: Sequence[Character]) -> None:
    further = [key for key in _FURTHER if any(getattr(c, key) is not None for c in characters)]
    header = ("Name", "Count", "Speed", "DX", "HT", "HP", "AC", "Init")
    header_row = (*header, *(_FURTHER[key] for key in further), "Shortcuts")
    print_rows([header_row, *(_row(character, further) for character in characters)])
    if notes := [f"{each.name}: {note}" for each in characters for note in each.notes]:
        print("\n".join(["", *notes]))


def _row(character: Character, further: Sequence[str]) -> tuple[str, ...]:
    def shown(key: str) -> str:
        return "-" if (value := getattr(character, key)) is None else f"{value:.10g}"

    return (
        character.name,
        *map(shown, ("count", "speed", "dx", "ht")),
        character.hp_dice if character.hp is None and character.hp_dice else shown("hp"),
        shown("ac"),
        "-" if character.initiative is None else f"{character.initiative:+}",
        *map(shown, further),
        str(len(character.shortcuts) or "-"),
    )
