"""Plain columns on a terminal. Nothing here is markup, so a name is printed as it is."""

from collections.abc import Sequence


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
