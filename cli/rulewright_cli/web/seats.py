"""What a seat's link and an onlooker's serve: the page, its connection, and the routes for programs."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from functools import partial

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from rulewright.problems import IllegalMove, RuleError, RulesetError
from rulewright.records.record import Json
from rulewright.session.remote import NotAsked
from rulewright.source.pictures import MEDIA_TYPES
from rulewright_cli import output
from rulewright_cli.web import limits
from rulewright_cli.web.guards import INERT, REFUSALS, RateLimiter, body_of, given, parsed, refusal_of, texts_given
from rulewright_cli.web.page_files import KEPT_FOR_GOOD, html_page
from rulewright_cli.web.room import OpenPage, Room, as_text
from rulewright_cli.web.rooms import Rooms, TableLink
from rulewright_cli.web.threads import in_thread

_MOST_REASONS_TRIED = 20
_FOR_GOOD = 4000  # a close code after which the page doesn't connect again


class SeatRoutes:
    """Each route finds its seat by the link alone, so no request can name another."""

    def __init__(self, rooms: Rooms) -> None:
        self.rooms, self._rates = rooms, RateLimiter()

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/table/{token}", self.page),
            Route("/table/{token}/state", self.state),
            Route("/table/{token}/move", self.move, methods=["POST"]),
            Route("/table/{token}/rules", self.rules),
            Route("/table/{token}/picture/{name}", self.picture),
            WebSocketRoute("/table/{token}/live", self.live),
        ]

    def _link(self, request: HTTPConnection) -> TableLink:
        token = request.path_params["token"]
        if token not in self.rooms.links:
            raise HTTPException(404)
        self._rates.spend(token)
        return self.rooms.links[token]

    async def _room(self, request: HTTPConnection) -> tuple[Room, int | None]:
        entry, seat = self._link(request)
        try:
            return await self.rooms.room(entry), seat
        except RulesetError as error:  # it quotes the record, which holds every secret
            output.tell(f"{entry.title}: {error}")
            raise limits.RequestRefused(
                "This table's saved game can't be read. The host has been told why.", 503
            ) from None

    async def page(self, request: Request) -> Response:
        self._link(request)
        return html_page("table")

    async def state(self, request: Request) -> Response:
        room, seat = await self._room(request)
        if seat and room.table.is_picking:
            # A program can't pick a deck, and needn't wait for those who haven't come to pick theirs.
            absent = [other for other in room.table.session.humans if other not in room.present]
            await room.change(partial(room.table.take_default_decks, absent))
        return Response(await room.state(seat), media_type=JSONResponse.media_type)

    async def move(self, request: Request) -> Response:
        room, seat = await self._room(request)
        body = await body_of(request)
        if seat is None:
            raise NotAsked("An onlooker makes no moves.")
        state = await room.move(seat, given(body, "move", str), given(body, "revision", int))
        return Response(state, media_type=JSONResponse.media_type)

    async def rules(self, request: Request) -> Response:
        room, _ = await self._room(request)
        return HTMLResponse(await in_thread(room.table.rules.rulebook), headers=INERT)

    async def picture(self, request: Request) -> Response:
        room, _ = await self._room(request)
        path = self.rooms.store.picture(request.path_params["name"])
        if not (room.table.has_picture(request.path_params["name"]) and path.is_file()):
            raise HTTPException(404)
        return FileResponse(path, media_type=MEDIA_TYPES[path.suffix], headers=INERT | KEPT_FOR_GOOD)

    # A page's connection

    async def live(self, socket: WebSocket) -> None:
        await socket.accept()
        with suppress(WebSocketDisconnect):
            try:
                if self.rooms.page_count >= limits.PAGES:
                    raise limits.RequestRefused(
                        f"This server has {limits.PAGES:,} pages open already. Try again later."
                    )
                room, seat = await self._room(socket)
                page = OpenPage(seat)
                try:
                    await room.join(page)
                    await self._converse(socket, room, page)
                finally:
                    room.leave(page)
            except HTTPException:
                await socket.close(_FOR_GOOD, "This table has been closed, or the link is wrong.")
            except REFUSALS as error:
                await socket.close(_FOR_GOOD, refusal_of(error)[1]["reason"][:100])

    async def _converse(self, socket: WebSocket, room: Room, page: OpenPage) -> None:
        async def talk() -> None:
            with suppress(WebSocketDisconnect, RuntimeError):  # the second is for one that has just been closed
                while True:
                    await socket.send_text(await page.outbox.get())

        async def listen() -> None:
            while (received := await socket.receive())["type"] == "websocket.receive":
                message: Json = {}
                try:
                    self._rates.spend(socket.path_params["token"])
                    message = parsed(received.get("text") or "")
                    if message.get("do") != "hint":
                        await self._answer(room, page, message)
                    elif not hints or hints[0].done():  # it takes a while, and the player may move meanwhile
                        hints[:] = [asyncio.create_task(self._hint(room, page))]
                except REFUSALS as error:
                    page.send(as_text({"type": "refused", "do": str(message.get("do"))[:20], **refusal_of(error)[1]}))

        hints: list[asyncio.Task[None]] = []
        tasks = [asyncio.create_task(part) for part in (talk(), listen(), page.dropped.wait())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in (*tasks, *hints):
                task.cancel()
        for task in done:
            task.result()

    async def _answer(self, room: Room, page: OpenPage, message: Json) -> None:
        table, seat, request = room.table, page.seat, message.get("do")
        if request == "past":
            page.send(as_text(await room.read(partial(table.past_json, seat, given(message, "at", int)))))
        elif request == "rematch" and (seat or table.entry.rematch in self.rooms.entries):
            entry = await self.rooms.rematch(room)
            page.send(as_text({"type": "rematch", "token": entry.tokens[seat - 1] if seat else entry.watch}))
        elif seat is None:
            raise NotAsked("An onlooker can only look.")
        elif request == "move":
            await room.change(partial(table.move, seat, given(message, "move", str), given(message, "revision", int)))
        elif request == "why":
            table.require_started()
            begun = texts_given(message, "begun")[:_MOST_REASONS_TRIED]
            page.send(as_text({"type": "why", "reason": await room.read(lambda: table.play.why_not(seat, begun))}))
        elif request == "barred":
            table.require_started()
            page.send(as_text({"type": "barred", "barred": await room.read(lambda: table.play.barred_json(seat))}))
        elif request == "undo":
            await room.change(partial(table.ask_to_undo, seat, given(message, "revision", int)))
        elif request == "answer_undo":
            await room.change(partial(table.answer_undo, seat, given(message, "agrees", bool)))
        elif request == "note":
            rating = given(message, "rating", int) if "rating" in message else None
            await room.change(partial(table.add_note, seat, given(message, "text", str), rating))
        elif request == "name":
            await room.change(partial(table.rename, seat, given(message, "name", str)))
        elif request == "deck":
            ready = given(message, "ready", str) if "ready" in message else None
            await room.change(partial(table.pick_deck, seat, ready, "" if ready else given(message, "list", str)))
        else:
            raise IllegalMove("There is no such request.")

    async def _hint(self, room: Room, page: OpenPage) -> None:
        table = room.table
        try:
            table.require_started()
            turn = await room.read(lambda: table.play.bot_turn(page.seat or 0))
            (move, result), *others = await room.bots.hint(turn)
            answer = {"type": "hint", "move": move, "result": result, "others": others, "revision": turn.revision}
        except RuleError:  # the fault may be in a game that the bot only imagined, and its values may tell secrets
            answer = {"type": "refused", "do": "hint", "reason": "There is no hint, because a rule failed."}
        except REFUSALS as error:
            answer = {"type": "refused", "do": "hint", **refusal_of(error)[1]}
        page.send(as_text(answer))
