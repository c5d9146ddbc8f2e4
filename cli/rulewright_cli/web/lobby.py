"""What the host's link serves: the games, a check of a choice of rules, and the tables with their links."""

from __future__ import annotations

import io
import secrets
from collections.abc import Sequence
from functools import partial

import segno
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Route

from rulewright.model.bot_names import LEVELS
from rulewright.model.ruleset import Option
from rulewright.problems import IllegalMove
from rulewright.records.record import Json
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of
from rulewright.session.debugger import RulesSource
from rulewright.session.looks import side_colours
from rulewright.source import catalog
from rulewright.source.pictures import MEDIA_TYPES
from rulewright_cli.web.guards import INERT, RateLimiter, body_of, given, texts_given
from rulewright_cli.web.lids import icons_on_lid, lid_json
from rulewright_cli.web.loading import load_rules
from rulewright_cli.web.page_files import html_page
from rulewright_cli.web.reloading import reload_room
from rulewright_cli.web.room import as_text
from rulewright_cli.web.rooms import Rooms
from rulewright_cli.web.store import TableEntry
from rulewright_cli.web.threads import in_thread

_MOST_FINISHED = 50


class LobbyRoutes:
    """A request names games and house rules only by the ids on the list, and never by a path."""

    def __init__(self, rooms: Rooms, base_url: str, own: Sequence[catalog.Entry]) -> None:
        """`own` are those that the command named, which need not be installed."""
        self.rooms, self.base_url, self.own = rooms, base_url, own
        self._token, self._rates = rooms.store.host_token(), RateLimiter()
        self._listed: dict[str, catalog.Entry] = {}  # as the page was last sent them

    @property
    def url(self) -> str:
        return f"{self.base_url}/lobby/{self._token}"

    def links_json(self, entry: TableEntry) -> Json:
        tokens = enumerate(entry.tokens, 1)
        seats = [{"seat": seat, "url": f"{self.base_url}/table/{token}"} for seat, token in tokens if token]
        return {"seats": seats, "watch": f"{self.base_url}/table/{entry.watch}"}

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/lobby/{token}", self.page),
            Route("/lobby/{token}/games", self.games),
            Route("/lobby/{token}/icon/{game}/{number:int}", self.icon),
            Route("/lobby/{token}/check", self.check, methods=["POST"]),
            Route("/lobby/{token}/tables", self.tables),
            Route("/lobby/{token}/open", self.open, methods=["POST"]),
            Route("/lobby/{token}/close", self.close, methods=["POST"]),
            Route("/lobby/{token}/reload", self.reload, methods=["POST"]),
            Route("/lobby/{token}/qr/{link}", self.qr_code),
        ]

    def _admit(self, request: Request) -> None:
        if not secrets.compare_digest(request.path_params["token"].encode(errors="replace"), self._token.encode()):
            raise HTTPException(404)
        self._rates.spend(self._token)

    async def page(self, request: Request) -> Response:
        self._admit(request)
        return html_page("lobby")

    # Setting up a table

    def _entries(self) -> dict[str, catalog.Entry]:
        own = {entry.id: entry for entry in self.own}
        return own | {entry.id: entry for entry in catalog.listing() if entry.id not in own}

    async def games(self, request: Request) -> Response:
        self._admit(request)
        return JSONResponse({"games": await in_thread(self._games_json)})

    def _games_json(self) -> list[Json]:
        self._listed = self._entries()
        entries = list(self._listed.values())
        game_of = {entry.id: catalog.game_under(entry, entries) for entry in entries if entry.extends}

        def facts(entry: catalog.Entry) -> Json:
            return {"id": entry.id, "name": entry.name, "text": entry.text}

        return [
            facts(game)
            | lid_json(game)
            | {"players": game.players, "kind": game.kind, "mechanisms": game.mechanisms}
            | {"house_rules": [facts(entry) for entry in entries if game_of.get(entry.id) == game.id]}
            for game in entries
            if not game.extends
        ]

    async def icon(self, request: Request) -> Response:
        self._admit(request)
        game, number = self._listed.get(request.path_params["game"]), request.path_params["number"]
        for path in icons_on_lid(game)[number : number + 1] if game else ():
            return FileResponse(path, media_type=MEDIA_TYPES[path.suffix.lower()], headers=INERT)
        raise HTTPException(404)

    def _source(self, body: Json) -> RulesSource:
        entries, options = self._entries(), given(body, "options", dict)

        def path_of(id_: str) -> str:
            if id_ not in entries:
                raise IllegalMove(f"There is no game or house rule called `{id_[:80]}`.")
            return str(entries[id_].path) if entries[id_] in self.own else id_

        if any("." in name or not isinstance(value, str) for name, value in options.items()):
            raise IllegalMove("`options` must give a text for each option's name.")
        players = None if body.get("players") is None else given(body, "players", int)
        house_rules, prefer = (list(map(path_of, texts_given(body, key))) for key in ("house_rules", "prefer"))
        return RulesSource(path_of(given(body, "game", str)), house_rules, options, players, prefer=prefer)

    async def check(self, request: Request) -> Response:
        self._admit(request)
        body = await body_of(request)
        game = await in_thread(lambda: load_rules(self._source(body)))
        ruleset = checked_of(game).ruleset
        bots = dict.fromkeys(LEVELS, "") | {name: persona.text for name, persona in ruleset.personas.items()}
        return JSONResponse(
            {
                "text": ruleset.text,
                "players": game.players,
                "player_counts": ruleset.player_counts,
                "options": list(map(partial(_option_json, game), ruleset.options.values())),
                "bots": bots,
                "sides": side_colours(checked_of(game).names, ruleset),
            }
        )

    async def open(self, request: Request) -> Response:
        self._admit(request)
        body = await body_of(request)
        seats = texts_given(body, "seats")
        source = await in_thread(self._source, body | {"players": len(seats)})
        room = await self.rooms.open(await in_thread(load_rules, source), source, seats)
        return JSONResponse(self._table_json(room.table.entry))

    # Tables

    def _table_json(self, entry: TableEntry) -> Json:
        room = self.rooms.in_memory.get(entry.id)
        return {
            "id": entry.id,
            "game": entry.game,
            "title": entry.title,
            "opened": entry.opened,
            "players": entry.seats,
            "names": entry.names,
            "result": entry.result,
            "record": entry.record,
            "present": room.present if room else [],
            "news": room.table.news_for_host if room else "",
            "can_cut": bool(room and room.table.is_behind_the_rules),
            **self.links_json(entry),
        }

    async def tables(self, request: Request) -> Response:
        self._admit(request)
        entries = list(reversed(self.rooms.entries.values()))
        finished = [entry for entry in entries if entry.result][:_MOST_FINISHED]
        shown = [*(entry for entry in entries if not entry.result), *finished]
        return Response(as_text({"tables": list(map(self._table_json, shown))}), media_type=JSONResponse.media_type)

    async def _entry(self, request: Request) -> TableEntry:
        self._admit(request)
        if not (entry := self.rooms.entries.get(given(await body_of(request), "id", str))):
            raise IllegalMove("That table has been closed.")
        return entry

    async def close(self, request: Request) -> Response:
        self.rooms.close(await self._entry(request))
        return JSONResponse({})

    async def reload(self, request: Request) -> Response:
        """Goes on under the edited rules from just before the move that they can't follow."""
        await reload_room(await self.rooms.room(await self._entry(request)), may_cut=True)
        return JSONResponse({})

    async def qr_code(self, request: Request) -> Response:
        self._admit(request)
        if (link := request.path_params["link"]) not in self.rooms.links:
            raise HTTPException(404)
        return Response(await in_thread(_qr_code, f"{self.base_url}/table/{link}"), media_type="image/svg+xml")


def _qr_code(url: str) -> bytes:
    drawing = io.BytesIO()
    segno.make_qr(url).save(drawing, kind="svg", light="#fff", omitsize=True)
    return drawing.getvalue()


def _option_json(game: Game, option: Option) -> Json:
    names, type_ = checked_of(game).names, option.type
    is_list = type_.kind == "list"
    texts = [names.show(type_.leaf, item) for item in (option.default if is_list else [option.default])]
    return {
        "name": option.name,
        "text": option.text,
        "kind": type_.kind,
        "default": ", ".join(texts),
        "min": option.low,
        "max": option.high,
        "one_of": list(names.domains[type_].by_name) if type_.kind == "word" else None,
    }
