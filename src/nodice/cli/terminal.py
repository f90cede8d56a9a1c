"""What the commands print. Nothing here is markup, so a name is printed as it is."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from nodice.errors import Malformed
from nodice.text import tidy


def print_rows(rows: Sequence[Sequence[str]], left: int = 1) -> None:
    """The first `left` columns are aligned to the left, and the others to the right."""
    from rich.cells import cell_len

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = []
        for index, (cell, width) in enumerate(zip(row, widths, strict=True)):
            gap = " " * (width - cell_len(cell))
            if width:
                cells.append(cell + gap if index < left else gap + cell)
        lines.append("  ".join(cells).rstrip())
    print("\n".join(lines))


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """Gives what to tell how much is done, and of how much. Only a terminal is shown the bar."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def warn(message: str) -> None:
    print(f"nodice: {message}", file=sys.stderr)


def when(timestamp: float) -> str:
    return datetime.fromtimestamp(timestamp).strftime("%Y-%m-%d %H:%M")


@contextmanager
def file_trouble(verb: str, path: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = (error.strerror or "it failed").lower()
        raise Malformed("bad_file", f"Cannot {verb} {tidy(str(path))}: {reason}.") from None
