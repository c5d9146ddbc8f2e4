"""What every request must pass, what every answer carries, and how each kind of refusal is told."""

from __future__ import annotations

import ipaddress
import json
import time
from collections.abc import Collection
from typing import Any, TypeVar
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rulewright.problems import Clash, IllegalMove, Problem, RuleError, RulesetError
from rulewright.records.record import Json
from rulewright.session import StaleRevision
from rulewright.session.remote import NotAsked
from rulewright_cli.web import limits

T = TypeVar("T")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
# For the rulebook and for pictures, which hold a stranger's text: an SVG file can carry a script.
INERT = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'; sandbox"}
REFUSALS = (IllegalMove, RuleError, RulesetError, OSError, limits.RequestRefused)


class RequestGuard:
    """Refuses what another site has a browser send, whether from its own origin or under a name that points here."""

    def __init__(self, app: ASGIApp, names: Collection[str], public_url: str | None) -> None:
        public = urlsplit(public_url or "")
        self.app, self.names = app, {name.lower() for name in (*names, public.hostname) if name}
        self.public_origin = f"{public.scheme}://{public.netloc}".lower() if public_url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if scope["type"] == "lifespan" or not (reason := self._objection(Headers(scope=scope))):
            await self.app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await JSONResponse({"reason": reason}, 403)(scope, receive, send_with_headers)

    def _objection(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            return "This server doesn't answer to that name. Behind a proxy or a tunnel, start it with --public-url."
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}", self.public_origin):
            return "This request comes from another site."
        return None

    def _is_ours(self, host: str) -> bool:
        """Only a name can be made to point here by someone else, so any address will do."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self.names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False


class RateLimiter:
    """A token bucket for each link."""

    def __init__(self) -> None:
        self._buckets: dict[str, tuple[float, float]] = {}

    def spend(self, link: str) -> None:
        now = time.monotonic()
        left, then = self._buckets.get(link, (limits.REQUESTS_AT_ONCE, now))
        left = min(limits.REQUESTS_AT_ONCE, left + (now - then) * limits.REQUESTS_A_SECOND)
        if left < 1:
            raise limits.RequestRefused(f"A link may make {limits.REQUESTS_A_SECOND} requests a second. Wait a moment.")
        self._buckets[link] = left - 1, now


async def body_of(request: Request) -> Json:
    data = b""
    async for chunk in request.stream():
        data += chunk
        if len(data) > limits.MESSAGE_BYTES:
            raise limits.RequestRefused(f"A message may have {limits.MESSAGE_BYTES:,} bytes at the most.", 413)
    return parsed(data)


def parsed(data: str | bytes) -> Json:
    try:
        message = json.loads(data)
        json.dumps(message, ensure_ascii=False).encode("utf-8")  # half of a surrogate pair is no text
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise IllegalMove("Send a JSON object, in UTF-8.")
    return message


def given(message: Json, key: str, kind: type[T]) -> T:
    value: Any = message.get(key)
    if type(value) is not kind:
        names = {str: "a text", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}
        raise IllegalMove(f"`{key}` must be {names[kind]}.")
    return value


def texts_given(message: Json, key: str) -> list[str]:
    if not all(isinstance(item, str) for item in given(message, key, list)):
        raise IllegalMove(f"`{key}` must be a list of texts.")
    return list(message[key])


def refusal_of(error: Exception) -> tuple[int, Json]:
    """An HTTP status, and what to send. No path of this machine is in it."""
    if isinstance(error, limits.RequestRefused):
        return error.status, {"reason": str(error)}
    if isinstance(error, RulesetError):
        problems = [_problem_json(problem) for problem in error.problems if problem.severity == "error"]
        return 400, {"reason": " ".join(problem["text"] for problem in problems), "problems": problems}
    if isinstance(error, RuleError):
        return 500, {"reason": f"A rule failed, so that was not done. {error.problem.message}"}
    if isinstance(error, OSError):
        return 507, {"reason": f"That could not be saved, so it was not done. {error.strerror}."}
    return 409 if isinstance(error, StaleRevision | NotAsked) else 400, {"reason": str(error)}


def _problem_json(problem: Problem) -> Json:
    place = f"{problem.file.replace(chr(92), '/').rpartition('/')[2]}, line {problem.line}" if problem.file else ""
    clash = problem.ids if isinstance(problem, Clash) else ()
    hint = "" if clash else problem.hint  # a page offers the ways out itself
    return {"text": f"{problem.message} {hint}".strip(), "place": place, "line": problem.line, "clash": clash}
