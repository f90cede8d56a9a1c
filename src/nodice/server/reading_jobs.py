"""Reading characters, for a worker. It starts far sooner for importing nothing of the server."""

from pathlib import Path

import orjson

from nodice import importers


def read_lines(text: str, method: str) -> bytes:
    return orjson.dumps(importers.read_roster(text, method=method))


def read_file(path: Path, filename: str, method: str) -> bytes:
    return orjson.dumps(importers.read_roster(path.read_bytes(), filename, method=method))
