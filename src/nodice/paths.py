"""Paths as people type them."""

import os
from pathlib import Path


def with_home(typed: str) -> Path:
    """A leading `~` or `~ada` is that home. In `~old.sqlite`, the tilde is part of the name."""
    path = Path(typed)
    first = path.parts[0] if path.parts else ""
    # For an unknown user, Path.expanduser raises on Unix and makes a home up on Windows.
    is_home = first == "~" or os.path.isdir(os.path.expanduser(first))  # noqa: PTH111, PTH112
    return Path(os.path.expanduser(typed)) if is_home else path  # noqa: PTH111
