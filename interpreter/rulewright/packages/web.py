"""Downloads one file, up to the size that a package may have."""

from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from rulewright import limits
from rulewright.problems import refuse
from rulewright.source import archive

_SILENCE_SECONDS = 30


class _Redirects(HTTPRedirectHandler):
    def redirect_request(self, req: Request, fp: Any, code: int, msg: str, headers: Any, newurl: str) -> Request | None:
        if urlsplit(newurl).scheme not in ("https", req.type):
            fp.close()
            raise ValueError("it redirects to an address that is less safe")
        return super().redirect_request(req, fp, code, msg, headers, newurl)


def download(url: str, name: str) -> bytes:
    """`name` is for messages."""
    try:
        request = Request(quote(url, safe="%/:?=&+@,;[]!$'()*"), headers={"User-Agent": "rulewright"})
        with build_opener(_Redirects).open(request, timeout=_SILENCE_SECONDS) as response:
            length = response.headers.get("Content-Length", "")
            promised = int(length) if length.isdecimal() else 0
            archive.check_size(name, 1, promised)
            data: bytes = response.read(limits.PACKAGE_BYTES + 1)
    except HTTPError as error:
        error.close()
        reason = (
            "it redirects without end" if 300 <= error.code < 400 else f"the server said {error.code} {error.reason}"
        )
    except HTTPException as error:
        reason = "the download was cut off" if "Incomplete" in type(error).__name__ else str(error) or "no answer"
    except (OSError, ValueError) as error:
        cause = getattr(error, "reason", error)
        reason = getattr(cause, "strerror", None) or str(cause)
    else:
        archive.check_size(name, 1, len(data))
        if len(data) >= promised:
            return data
        reason = f"the download was cut off after {len(data):,} of {promised:,} bytes"
    refuse("fetch-failed", f"`{name}` couldn't be fetched: {reason}.", "Check the address, and try again.")
