"""Serves the page's own files. Their address changes when they do, so a browser need fetch them only once."""

from __future__ import annotations

import hashlib
import mimetypes
from functools import cache
from pathlib import Path

from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

PAGE_FOLDER = Path(__file__).with_name("page")
KEPT_FOR_GOOD = {"Cache-Control": "private, max-age=31536000, immutable"}


class _KeptFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(KEPT_FOR_GOOD)
        return response


@cache
def _address() -> str:
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(PAGE_FOLDER.iterdir())))
    return f"/page/{digest.hexdigest()[:12]}"


def page_files() -> Mount:
    # Windows takes these from its registry, where they are often wrong.
    for media_type, ending in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(media_type, ending)
    return Mount(_address(), GZipMiddleware(_KeptFiles(directory=PAGE_FOLDER)))


def html_page(name: str, status: int = 200) -> HTMLResponse:
    text = (PAGE_FOLDER / f"{name}.html").read_text("utf-8")
    return HTMLResponse(text.replace("../page/", f"..{_address()}/"), status)
