"""Servers on loopback, in a thread or as the command, and clients of them that are no browser."""

import asyncio
import http.client
import json
import os
import subprocess
import sys
import threading
from contextlib import ExitStack
from urllib.parse import urlsplit

from websockets.sync.client import connect

from rulewright.session import Session
from rulewright.session.debugger import RulesSource
from rulewright.session.remote import RemotePlay
from rulewright_cli.web.rooms import TableLink
from rulewright_cli.web.rules import keep_pictures, rules_of_game
from rulewright_cli.web.server import ServerSettings, TableServer

PATIENCE = 60  # seconds


def fetch(url, body=None, headers=None):
    """The response, with its body read into `data`. A body that isn't bytes is sent as JSON."""
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc, timeout=PATIENCE)
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    try:
        connection.request("GET" if body is None else "POST", parts.path, data, headers or {})
        response = connection.getresponse()
        response.data = response.read()
        return response
    finally:
        connection.close()


def call(url, body=None, status=200, headers=None):
    response = fetch(url, body, headers)
    assert response.status == status, response.data
    return json.loads(response.data)


def state(url):
    return call(f"{url}/state")


def move(url, text, status=200):
    return call(f"{url}/move", {"move": text, "revision": state(url)["revision"]}, status)


def live_url(url):
    return f"ws{url.removeprefix('http')}/live"


class Line:
    """What a page has: its connection, and the latest table that came by it."""

    def __init__(self, url, **settings):
        self._open, self.frames = ExitStack(), []
        connection = connect(live_url(url), proxy=None, max_size=None, open_timeout=PATIENCE, **settings)
        self.socket = self._open.enter_context(connection)

    def __enter__(self):
        self.hear("table")
        return self

    def __exit__(self, *_):
        self._open.close()

    def hear(self, kind, that=lambda _: True):
        while True:
            self.frames.append(self.socket.recv(PATIENCE))
            message = json.loads(self.frames[-1])
            if message["type"] == "table":
                self.table = message
            if message["type"] == kind and that(message):
                return message
            assert message["type"] != "refused", message

    def ask(self, request, answer="table", **details):
        self.socket.send(json.dumps({"do": request, **details}))
        return self.hear(answer)


def choice_of(game, **others):
    """What the lobby's form sends."""
    return {"game": game, "house_rules": [], "prefer": [], "options": {}, **others}


class ThreadServer:
    """It shares the tests' loaded games, and lets a test set a table as it likes."""

    def __init__(self, port=0, **settings):
        self.server, ready = TableServer(ServerSettings(port=port, **settings)), threading.Event()
        self.rooms, self.url = self.server.rooms, self.server.lobby.url
        self.port = self.server._listener.getsockname()[1]

        def announce(*_):
            self.loop = asyncio.get_running_loop()
            ready.set()

        self.thread = threading.Thread(target=asyncio.run, args=[self.server.run(announce)], daemon=True)
        self.thread.start()
        assert ready.wait(PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.stop()
        self.thread.join(PATIENCE)

    def wait_for(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(PATIENCE)

    def open(self, game, seats=None, seed=1, path=None, options=None):
        source = RulesSource(str(path or game.id), options=options or {})
        return OpenTable(self, self.wait_for(self.rooms.open(game, source, seats or ["human"] * game.players, seed)))


class OpenTable:
    """`urls` are by seat."""

    def __init__(self, server, room):
        self.server, self.room, self.served = server, room, room.table
        links = server.server.lobby.links_json(room.table.entry)
        self.urls, self.watch = {one["seat"]: one["url"] for one in links["seats"]}, links["watch"]

    def show(self, match, seat):
        """Puts any game on the table, and moves its open pages to that seat. That is far quicker than opening one."""
        entry, players = self.served.entry, match.game.players

        def take():
            entry.seats, entry.names, entry.decks = ["human"] * players, [""] * players, []
            entry.pictures = keep_pictures(match.game, self.served.store)
            self.served._take(rules_of_game(match.game), RemotePlay(Session(match, entry.seats)))
            self.server.rooms.links[entry.tokens[0]] = TableLink(entry, seat)
            for page in self.room.pages:
                page.seat = seat

        self.server.wait_for(self.room.change(take))


class Command:
    """`rulewright serve --json`, in a process of its own."""

    def __init__(self, home, *arguments, port=0):
        self.home, self.arguments = home, arguments
        command = [sys.executable, "-m", "rulewright_cli", "serve", *map(str, arguments), "--json", "--port", str(port)]
        with open(os.path.join(home, "errors.txt"), "ab") as errors:
            environment = os.environ | {"RULEWRIGHT_HOME": str(home)}
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, env=environment)
        self.links = json.loads(self.process.stdout.readline())
        self.url, self.urls = self.links["url"], {one["seat"]: one["url"] for one in self.links["seats"]}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self._end()

    def kill(self):
        self.process.kill()
        self._end()

    def _end(self):
        self.process.wait(PATIENCE)
        self.process.stdout.close()

    def again(self, *arguments):
        return Command(self.home, *arguments, port=urlsplit(self.url).port)
