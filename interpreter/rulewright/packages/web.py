"""Downloads one file, within limits on time and size."""

import gzip
import io
import string
import time
import zlib
from dataclasses import dataclass
from http.client import IncompleteRead
from typing import NoReturn
from urllib.parse import quote, unquote, urljoin, urlsplit
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3 import exceptions

from rulewright import limits
from rulewright.problems import refuse
from rulewright.source import archive

_SILENCE_SECONDS = 30
_MOST_SECONDS = 300
_MOST_REDIRECTS = 10
_CHUNK_BYTES = 65_536
_HEADERS = {"User-Agent": "rulewright", "Accept-Encoding": "gzip"}


@dataclass(frozen=True)
class Download:
    """A file that was fetched."""

    data: bytes
    url: str  # where the redirects led


def download(url: str, name: str) -> Download:
    """`name` is for messages."""
    deadline = time.monotonic() + _MOST_SECONDS
    try:
        # Redirects are followed here, since each host may need another proxy, or none.
        for _ in range(_MOST_REDIRECTS + 1):
            with _pool_for(url) as pool, _get(pool, url) as response:
                if location := response.get_redirect_location():
                    url = _redirected(url, location, name)
                    continue
                if not 200 <= response.status < 300:
                    _fail(name, f"the server said {response.status} {response.reason or ''}".rstrip())
                data = _body(response, name, deadline)
                return Download(_decoded(data, response.headers.get("Content-Encoding", ""), name), url)
    except (exceptions.HTTPError, OSError, ValueError) as error:
        _fail(name, _reason(error))
    _fail(name, "it redirects without end")


def _fail(name: str, reason: str) -> NoReturn:
    refuse("fetch-failed", f"`{name}` couldn't be fetched: {reason}.", "Check the address, and try again.")


def _pool_for(url: str) -> urllib3.PoolManager:
    """Goes through the proxy that the environment or the system's settings name."""
    parts = urlsplit(url)
    address = getproxies().get(parts.scheme)
    if not address or proxy_bypass(parts.netloc):
        return urllib3.PoolManager()
    try:
        proxy = urllib3.util.parse_url(address if "://" in address else f"http://{address}")
        login = unquote(proxy.auth, "latin-1") if proxy.auth else None  # byte for byte
        headers = urllib3.make_headers(proxy_basic_auth=login)
        return urllib3.ProxyManager(proxy._replace(auth=None).url, proxy_headers=headers)
    except ValueError:  # its message would show the password
        raise ValueError(f"`{parts.scheme}_proxy` is not the address of an HTTP proxy") from None


def _get(pool: urllib3.PoolManager, url: str) -> urllib3.BaseHTTPResponse:
    return pool.request(
        "GET", url, headers=_HEADERS, timeout=_SILENCE_SECONDS, retries=False, redirect=False, preload_content=False
    )


def _redirected(url: str, location: str, name: str) -> str:
    # A header is read as Latin-1, whatever its bytes meant.
    target = urljoin(url, quote(location, safe=string.punctuation, encoding="latin-1"))
    if urlsplit(target).scheme not in ("https", urlsplit(url).scheme):
        _fail(name, "it redirects to an address that is less safe")
    return target


def _body(response: urllib3.BaseHTTPResponse, name: str, deadline: float) -> bytes:
    """As it was sent. Decoding as it comes would hide, from both limits, a stream that never decodes to anything."""
    archive.check_size(name, 1, response.length_remaining or 0)
    data = bytearray()
    while chunk := response.read1(_CHUNK_BYTES, decode_content=False):
        data += chunk
        archive.check_size(name, 1, len(data))
        if time.monotonic() > deadline:
            _fail(name, f"it took more than {_MOST_SECONDS} seconds")
    if missing := response.length_remaining:
        raise exceptions.IncompleteRead(len(data), missing)
    return bytes(data)


def _decoded(data: bytes, encodings: str, name: str) -> bytes:
    """Other words are passed over, as browsers do: some servers give a character set here."""
    for encoding in reversed(encodings.lower().replace(",", " ").split()):
        if archive.starts_as_package(data):  # some servers call any zip file `gzip`
            break
        try:
            if encoding in ("gzip", "x-gzip"):
                data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.PACKAGE_BYTES + 1)
            elif encoding == "deflate":
                data = _inflated(data)
            elif encoding in ("br", "zstd", "compress"):
                _fail(name, f"the server compressed it with `{encoding}`, which was not asked for")
        except (EOFError, gzip.BadGzipFile, zlib.error):
            _fail(name, "the download was damaged or cut off")
        archive.check_size(name, 1, len(data))
    return data


def _inflated(data: bytes) -> bytes:
    has_header = data[:1] != b"" and data[0] & 0x0F == zlib.DEFLATED  # servers send it both ways
    inflater = zlib.decompressobj(zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)
    inflated = inflater.decompress(data, limits.PACKAGE_BYTES + 1)
    if not inflater.eof and len(inflated) <= limits.PACKAGE_BYTES:
        raise EOFError
    return inflated


def _reason(error: BaseException) -> str:
    """In plain words. urllib3's own name its objects, and can hold the secret of a signed address."""
    if isinstance(error, exceptions.ProxyError):
        return f"the proxy failed: {_reason(error.original_error)}"
    if isinstance(error, exceptions.IncompleteRead):
        return f"the download was cut off after {error.partial:,} of {error.partial + error.expected:,} bytes"
    if isinstance(error, IncompleteRead) or "ended prematurely" in str(error):
        return "the download was cut off"
    if isinstance(error, exceptions.LocationValueError):
        return "the address is not a valid one"
    if isinstance(error, TimeoutError):
        return f"there was no answer for {_SILENCE_SECONDS} seconds"
    if isinstance(error, exceptions.HTTPError):
        causes = (part for part in (*error.args, error.__cause__) if isinstance(part, Exception))
        return _reason(cause) if (cause := next(causes, None)) else "there was no proper answer"
    return (getattr(error, "strerror", None) or str(error)).strip() or "there was no answer"
