"""What a route answers with: JSON, a page, or a file to keep."""

import re
import time
from collections.abc import Mapping
from datetime import datetime
from urllib.parse import quote

import orjson
from starlette.responses import HTMLResponse, Response

from nodice.web.parts import Part


def json_response(value: object, status: int = 200) -> Response:
    """`value` may be JSON already, as bytes."""
    body = value if isinstance(value, bytes) else orjson.dumps(value)
    return Response(body, status, media_type="application/json")


def page(part: Part, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return HTMLResponse(part.drawn(), status, headers)


def download(text: str, media_type: str, name: str) -> Response:
    encoded = quote(name)
    given = f'filename="{name}"' if encoded == name else f"filename*=utf-8''{encoded}"
    headers = {"Content-Disposition": f"attachment; {given}"}
    return Response(text, headers=headers, media_type=media_type)


def spreadsheet(text: str, name: str) -> Response:
    # Without the mark, Excel reads UTF-8 as the local code page.
    return download("\ufeff" + text, "text/csv", name)


def file_name(table: str, kind: str, at: float | None = None) -> str:
    """`nodice-The-Keep-2026-03-14-recap.md`, dated today unless it is `at` another time."""
    words = re.sub(r"[\W_]+", "-", table)[:40].strip("-") or "table"
    return f"nodice-{words}-{datetime.fromtimestamp(at or time.time()):%Y-%m-%d}-{kind}"
