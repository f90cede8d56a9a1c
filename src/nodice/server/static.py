"""Scripts and styles, from memory. A page asks for some fifty, while other tables are playing."""

import gzip
from functools import cache
from pathlib import PurePosixPath

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from nodice.server.routes import Router
from nodice.web.static_files import MEDIA_TYPES, contents, edition

router = Router("/static")

_packed = cache(gzip.compress)


@router.add("HEAD", "/{name:path}")
@router.get("/{name:path}")
async def static_file(request: Request, name: str) -> Response:
    """A page that has stayed open through an upgrade asks for another edition, and gets ours."""
    asked, _, path = name.partition("/") if name.startswith("@") else ("", "", name)
    if (body := contents().get(path)) is None:
        raise HTTPException(404)
    keeping = "max-age=31536000, immutable" if asked == edition() else "no-cache"
    headers = {"cache-control": keeping, "etag": f'W/"{edition()}"', "vary": "Accept-Encoding"}
    if edition() in request.headers.get("if-none-match", ""):
        return Response(None, 304, headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["content-encoding"] = _packed(body), "gzip"
    return Response(body, 200, headers, MEDIA_TYPES[PurePosixPath(path).suffix])
