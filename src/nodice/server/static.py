"""Scripts and styles, from memory. A page asks for some fifty, while other tables are playing."""

import gzip
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from nodice.server.routes import Router

STATIC = Path(__file__).parents[1] / "web" / "static"
# On Windows, `mimetypes` goes by the registry, which is often wrong about these.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

router = Router("/static")


class Packed(NamedTuple):
    body: bytes
    tag: str


@cache
def _paths() -> dict[str, Path]:
    found = (path for path in STATIC.rglob("*") if path.suffix in _MEDIA_TYPES)
    return {path.relative_to(STATIC).as_posix(): path for path in found}


@cache
def _packed(path: Path) -> Packed:
    content = path.read_bytes()
    return Packed(gzip.compress(content), f'"{blake2b(content, digest_size=8).hexdigest()}"')


@router.add("HEAD", "/{name:path}")
@router.get("/{name:path}")
async def static_file(request: Request, name: str) -> Response:
    if (path := _paths().get(name)) is None:
        raise HTTPException(404)
    body, tag = _packed(path)
    headers = {"etag": f"W/{tag}", "vary": "Accept-Encoding"}
    if tag in request.headers.get("if-none-match", ""):
        return Response(None, 304, headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["content-encoding"] = "gzip"
    else:
        body = gzip.decompress(body)
    return Response(body, 200, headers, _MEDIA_TYPES[path.suffix])
