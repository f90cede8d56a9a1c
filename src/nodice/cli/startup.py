"""What a server looks at before it trusts its database file."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import typer

from nodice.cli.backups import put_back
from nodice.cli.database import file_of, opened
from nodice.cli.terminal import when
from nodice.errors import Malformed, Refusal
from nodice.store import Corruption, Store, Trouble, copies, files, folders
from nodice.store.soundness import examine

_HAZARDS = {"synced": "in a folder that a cloud service copies", "network": "on a network drive"}


@contextmanager
def served(database: str | None) -> Iterator[Store]:
    """The database for a server, once all that its host should know of it has been said."""
    path = file_of(database)
    if path:
        _look_around(path)
    with ExitStack() as stack:
        try:
            store = stack.enter_context(opened(database, create=True, check=True))
        except Corruption as damage:
            if not path:
                raise
            _offer_a_copy(path, damage, named=database is not None)
            store = stack.enter_context(opened(database, create=True, check=True))
        yield store


def _look_around(path: Path) -> None:
    if hazard := folders.hazard_of(path):
        _warn(
            f"{path} seems to be {_HAZARDS[hazard]}, where a database in use can be damaged. "
            "Keep it on this computer's own disk with --db, and put backups there instead."
        )
    rescue, missing = copies.rescue_of(path), not files.size_of(path)
    if rescue.exists() and missing:
        copies.restore(rescue, path)
        rescue.unlink()
        _warn(f"{path} went missing while No Dice last ran. It is back, and nothing was lost.")
    elif rescue.exists():
        kept = copies.put_away(rescue, "rescued", beside=path)
        _warn(
            f"{path} was replaced while No Dice last ran. To go back to the tables that were in "
            f'play then, stop No Dice and run: nodice restore "{kept}" --db "{path}"'
        )
    elif missing and (copy := _latest_sound_copy(path)):
        _warn(
            f"{path} is missing or empty, so there are no tables. To have those of {_date(copy)} "
            f'back, stop No Dice and run: nodice restore "{copy}" --db "{path}"'
        )


def _offer_a_copy(path: Path, damage: Refusal, *, named: bool) -> None:
    """Returns only if the copy has been put back."""
    copy = _latest_sound_copy(path)
    if copy is None:
        raise damage
    found = f"{path} is damaged, and was left as it is. There is a copy from {_date(copy)}."
    if not sys.stdin.isatty():
        command = f'nodice restore "{copy}"' + (f' --db "{path}"' if named else "")
        raise Malformed(damage.code, f"{found} To put it back: {command}")
    typer.confirm(f"{found} Put it back? The damaged file is kept.", abort=True)
    put_back(copy, path)


def _latest_sound_copy(path: Path) -> Path | None:
    for copy in reversed(copies.dated_copies(path)):
        with suppress(Trouble):
            if not examine(copy).damaged:
                return copy
    return None


def _date(copy: Path) -> str:
    return when(copy.stat().st_mtime)


def _warn(warning: str) -> None:
    print(f"Warning: {warning}", file=sys.stderr)
