"""The pages' scripts and styles, and the address under which a browser may keep them for good."""

from functools import cache
from hashlib import blake2b
from pathlib import Path

STATIC = Path(__file__).with_name("static")
# On Windows, `mimetypes` goes by the registry, which is often wrong about these.
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@cache
def contents() -> dict[str, bytes]:
    """By path. All are read at once, so that they stay what the `edition` stands for."""
    found = sorted(path for path in STATIC.rglob("*") if path.suffix in MEDIA_TYPES)
    return {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in found}


@cache
def edition() -> str:
    """It changes with any of the files, as the scripts import each other."""
    return "@" + blake2b(repr(contents()).encode(), digest_size=6).hexdigest()


def address(path: str) -> str:
    return f"/static/{edition()}/{path}"
