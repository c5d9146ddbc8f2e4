"""Puts the routes together, listens, and runs until it is told to stop."""

from __future__ import annotations

import asyncio
import errno
import gc
import ipaddress
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import NamedTuple

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp

from rulewright.problems import refuse
from rulewright.records.record import Json, fingerprint
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of
from rulewright.session.debugger import RulesSource
from rulewright.source import catalog
from rulewright.source.trees import plain
from rulewright_cli import output
from rulewright_cli.web import limits
from rulewright_cli.web.guards import REFUSALS, RequestGuard, refusal_of
from rulewright_cli.web.lobby import LobbyRoutes
from rulewright_cli.web.page_files import html_page, page_files
from rulewright_cli.web.reloading import follow_edits
from rulewright_cli.web.rooms import Rooms
from rulewright_cli.web.rules import source_json
from rulewright_cli.web.seats import SeatRoutes
from rulewright_cli.web.store import TableEntry, TableStore

USUAL_PORT = 8765
_KEPT_OPEN_SECONDS = 120  # a program's connection, while it or another seat thinks


class FirstTable(NamedTuple):
    """The table that the command asks for."""

    game: Game
    source: RulesSource
    seats: Sequence[str]
    seed: int | None


@dataclass(frozen=True)
class ServerSettings:
    """Where to listen. With no port, the usual one, or any if that is taken."""

    host: str = "127.0.0.1"
    port: int | None = None
    public_url: str | None = None
    is_watching: bool = False


def serve(settings: ServerSettings, first: FirstTable | None, announce: Callable[[Json, bool], None]) -> None:
    """`announce` gets the links once they work, and whether the first table is one that was open already."""
    _keep_pauses_short()
    _allow_connections()
    with suppress(KeyboardInterrupt):  # that is the way to stop
        asyncio.run(TableServer(settings, first).run(announce))


def _keep_pauses_short() -> None:
    """Every table waits while the collector runs, and whenever another thread has the interpreter."""
    gc.freeze()  # the modules stay for good
    gc.set_threshold(1_500, 1, 1_000)  # often and little, but seldom the whole heap
    sys.setswitchinterval(0.001)  # a move changes threads several times, each time behind any slow work


def _allow_connections() -> None:
    """Each is an open file, and a process starts with room for only 256 or 1,024 of those."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # the system may allow fewer than it says
            now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
            wanted = limits.CONNECTIONS + 1_000
            if 0 <= now < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, most) if most >= 0 else wanted, most))


class TableServer:
    """It listens from the moment that it is made, and answers once it is run."""

    def __init__(self, settings: ServerSettings, first: FirstTable | None = None) -> None:
        self.settings, self.first, self.rooms = settings, first, Rooms(TableStore())
        self._listener = _listening(settings, self.rooms.store)
        name, port = _name_in_links(settings.host), self._listener.getsockname()[1]
        base_url = settings.public_url or f"http://{f'[{name}]' if ':' in name else name}:{port}"
        self.lobby = LobbyRoutes(self.rooms, base_url.rstrip("/"), _own_entries(first.game) if first else [])
        config = uvicorn.Config(
            RequestGuard(_app(self.rooms, self.lobby), ["localhost", settings.host, name], settings.public_url),
            ws="websockets-sansio",
            ws_max_size=limits.MESSAGE_BYTES,
            ws_per_message_deflate=False,  # it would take more memory than a table does
            lifespan="off",
            log_config=None,
            log_level="error",  # below that, paths are logged, and a path is a link
            access_log=False,
            server_header=False,
            proxy_headers=False,
            limit_concurrency=limits.CONNECTIONS,
            timeout_keep_alive=_KEPT_OPEN_SECONDS,
            timeout_graceful_shutdown=2,
        )
        self._uvicorn = uvicorn.Server(config)

    async def run(self, announce: Callable[[Json, bool], None]) -> None:
        chores, claims = [asyncio.create_task(self.rooms.keep_tidy())], ExitStack()
        try:
            links: Json = {"seats": [], "watch": None}
            is_old = False
            if self.first:
                entry, is_old = await _first_table(self.rooms, self.first, claims)
                links = self.lobby.links_json(entry)
            if self.settings.is_watching:
                chores.append(asyncio.create_task(follow_edits(self.rooms)))
            announce({"url": self.lobby.url, **links}, is_old)
            await self._uvicorn.serve([self._listener])
        finally:
            for chore in chores:
                chore.cancel()
            self.rooms.shut_down()
            self._listener.close()
            claims.close()

    def stop(self) -> None:
        """From any thread."""
        self._uvicorn.should_exit = True


def _app(rooms: Rooms, lobby: LobbyRoutes) -> ASGIApp:
    app = Starlette(routes=[*SeatRoutes(rooms).routes(), *lobby.routes(), page_files()])
    app.router.redirect_slashes = False  # behind a proxy it would name the wrong host
    app.add_exception_handler(404, _not_found)
    for kind in REFUSALS:
        app.add_exception_handler(kind, _refuse)
    return app


async def _not_found(request: Request, _: Exception) -> Response:
    if "text/html" in request.headers.get("accept", ""):
        return html_page("missing", 404)
    return JSONResponse({"reason": "There is no table at this link."}, 404)


async def _refuse(_: Request, error: Exception) -> Response:
    status, body = refusal_of(error)
    return JSONResponse(body, status)


async def _first_table(rooms: Rooms, first: FirstTable, claims: ExitStack) -> tuple[TableEntry, bool]:
    """The same command with the same rules goes on with its table, if that is unfinished and not being served."""
    game, source, seats, seed = first
    command = fingerprint([source_json(source, game.players), plain(checked_of(game).assembly.document), seats, seed])
    for entry in reversed(rooms.entries.values()):
        if entry.command == command and not entry.result:
            with suppress(*REFUSALS):  # its saved game may have gone, or its claim be another server's
                claims.enter_context(rooms.store.claim(entry))
                if not (await rooms.room(entry)).table.entry.result:
                    return entry, True
    entry = (await rooms.open(game, source, seats, seed, command)).table.entry
    claims.enter_context(rooms.store.claim(entry))
    return entry, False


def _own_entries(game: Game) -> list[catalog.Entry]:
    """The game and the house rules that the command named, and the others in their folders."""
    mains = [layer.path for layer in checked_of(game).assembly.layers if layer.path]
    mains += [path for main in mains for path in catalog.house_rules_of(main)]
    return [entry for main in mains if (entry := catalog.entry_at(main.absolute()))]


def _listening(settings: ServerSettings, store: TableStore) -> socket.socket:
    host, port = settings.host, USUAL_PORT if settings.port is None else settings.port
    if port and (listener := _listener_at(host, port)):
        return listener
    if settings.port:
        refuse("bad-setting", f"Port {port} is in use.", "Stop what is using it, or give another --port.")
    if port:
        output.warn(f"Port {port} is in use, so another is taken. Links that were sent before lead to port {port}.")
    # Where any will do, the last such one keeps its links working.
    if not (listener := _listener_at(host, store.free_port()) or _listener_at(host, 0)):
        refuse("bad-setting", "Every port is in use.", "Stop some of the programs that are using them.")
    store.keep_free_port(listener.getsockname()[1])
    return listener


def _listener_at(host: str, port: int) -> socket.socket | None:
    """None if the port is in use."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            return None
        hint = "Give --host one of this machine's own addresses, and --port a number above 1023."
        refuse("bad-setting", f"The server can't listen at `{host}`, port {port}.", hint)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
    return listener


def _name_in_links(host: str) -> str:
    """`0.0.0.0` means every address, and so can't stand in a link."""
    with suppress(ValueError):
        if ipaddress.ip_address(host).is_unspecified:
            return socket.gethostname().lower()
    return host
