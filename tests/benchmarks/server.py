"""Measures `rulewright serve` on loopback: how soon moves arrive, its memory, what a kill loses, and the page's size.

The server is the real command, in a process of its own and with an empty home folder.
"""

import argparse
import asyncio
import gzip
import json
import random
import re
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from http.client import HTTPException
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlsplit

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import psutil
from web.serving import Command, call, choice_of, fetch, live_url, state
from websockets.asyncio.client import connect

import rulewright
from rulewright.records import read_record
from rulewright_cli.web.page_files import PAGE_FOLDER

# With the number of seats. In none of them do the players choose together.
GAMES = {"hearts": 4, "noble-petition": 2, "chess": 2, "market-day": 2, "war-chest": 2}
THINKING_GAME = "war-chest"
KILLED_GAMES = ("crazy-eights", "goofspiel")


def open_table(server, game, seats):
    return call(f"{server.url}/open", choice_of(game, seats=seats))


class People:
    """A table with a page's connection at every seat. They play at random."""

    def __init__(self, server, game):
        self.server, self.game, self.random = server, game, random.Random(0)
        self.sockets = {}  # by seat, from 0

    async def sit(self):
        table = await asyncio.to_thread(open_table, self.server, self.game, ["human"] * GAMES[self.game])
        self.urls = [seat["url"] for seat in table["seats"]]
        await self.join()
        return self

    async def join(self):
        self.sockets = {at: await connect(live_url(url), proxy=None, max_size=None) for at, url in enumerate(self.urls)}
        await self._hear()
        for socket in self.sockets.values() if '"picking":' in self.frames[0] else ():
            ready = json.loads(self.frames[0])["picking"]["ready"][0]["name"]
            await socket.send(json.dumps({"do": "deck", "ready": ready}))
            await self._hear()

    async def _hear(self):
        async def update(socket):
            while not (frame := await socket.recv()).startswith('{"type":"table"'):
                assert not frame.startswith('{"type":"refused"'), frame
            return frame

        self.frames = [await update(socket) for socket in self.sockets.values()]

    async def move(self):
        """The seconds from sending a move until the last seat has its update."""
        while not (asked := [at for at, frame in enumerate(self.frames) if '"decision":{' in frame]):
            await self.leave()
            await self.sit()
        scene = json.loads(self.frames[asked[0]])["scene"]
        text, sent = self.random.choice(scene["decision"]["moves"])["text"], time.perf_counter()
        await self.sockets[asked[0]].send(json.dumps({"do": "move", "move": text, "revision": scene["revision"]}))
        await self._hear()
        return time.perf_counter() - sent

    async def leave(self):
        for socket in self.sockets.values():
            await socket.close()


class Programs(People):
    """The same by the routes for programs. A move is posted, and then every other seat asks for its state."""

    async def join(self):
        self.states = [await self._call(at, "state") for at in range(len(self.urls))]

    async def _call(self, at, route, body=None):
        url, data = urlsplit(self.urls[at]), json.dumps(body).encode() if body else b""
        if at not in self.sockets or self.sockets[at][0].at_eof():
            self.sockets[at] = await asyncio.open_connection(url.hostname, url.port)
        (reader, writer), method = self.sockets[at], "POST" if body else "GET"
        head = f"{method} {url.path}/{route} HTTP/1.1\r\nHost: {url.netloc}\r\nContent-Length: {len(data)}\r\n\r\n"
        writer.write(head.encode() + data)
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        return await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))

    async def move(self):
        while not (asked := [at for at, seen in enumerate(self.states) if b'"moves":[]' not in seen]):
            await self.leave()
            await self.sit()
        seat, seen = asked[0], json.loads(self.states[asked[0]])
        body, sent = {"move": self.random.choice(seen["moves"]), "revision": seen["revision"]}, time.perf_counter()
        own = await self._call(seat, "move", body)
        self.states = [own if at == seat else await self._call(at, "state") for at in range(len(self.urls))]
        return time.perf_counter() - sent

    async def leave(self):
        while self.sockets:
            self.sockets.popitem()[1][1].close()


async def delays(server, tables=100, seconds=30, thinking=0, kind=People):
    """Each table moves once a second, at a moment of its own, whether or not the others have been answered."""
    people, moments = [await kind(server, game).sit() for game in islice(cycle(GAMES), tables)], random.Random(0)
    bots = [open_table(server, THINKING_GAME, ["hard", "hard"]) for _ in range(thinking)]
    process, start = psutil.Process(server.process.pid), time.perf_counter()
    spent = sum(process.cpu_times()[:2])

    async def play(table, offset):
        times = []
        for second in range(seconds):
            await asyncio.sleep(start + offset + second - time.perf_counter())
            times.append(await table.move())
        return times

    played = await asyncio.gather(*(play(table, moments.random()) for table in people))
    spent = sum(process.cpu_times()[:2]) - spent
    times = [1000 * one for table in played for one in table]
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    line = f"{len(times):,} moves: median {cuts[49]:.1f} ms, 99th percentile {cuts[98]:.1f} ms"
    line += f", slowest {max(times):.0f} ms; {1000 * spent / len(times):.1f} ms of the server's processor time a move"
    if bots:
        line += f"; the bots made {sum(state(table['watch'])['revision'] for table in bots)} moves meanwhile"
    for table in people:
        await table.leave()
    return line


async def memory(server, tables=1000, moves=10):
    """The server keeps a table that everyone has left for ten minutes. Looking at each renews that."""
    people, process = [], psutil.Process(server.process.pid)
    for game in islice(cycle(GAMES), tables):
        people.append(table := await People(server, game).sit())
        for _ in range(moves):
            await table.move()
        await table.leave()
        if len(people) % 200 == 0:
            for table in people:
                fetch(f"{table.urls[0]}/picture/none")
    left = process.memory_info().rss
    for table in people:
        await table.join()
    pages, used = sum(len(table.sockets) for table in people), process.memory_info().rss
    for table in people:
        await table.leave()
    line = f"{left / 1e6:,.0f} MB with {tables:,} tables at move {moves}"
    return f"{line}, and {used / 1e6:,.0f} MB with {pages:,} pages open at them"


class Program:
    """Plays both seats of one table after another, and keeps its own account of the moves that were made."""

    def __init__(self, game):
        self.game, self.random = game, random.Random(0)
        self.tables, self.unanswered, self.is_over, self.cut_off = [], None, True, 0

    def play_until_killed(self, server):
        with suppress(OSError, HTTPException):
            while True:
                self.step(server)
        self.cut_off += bool(self.unanswered)

    def step(self, server):
        if self.is_over:
            self.tables.append((open_table(server, self.game, ["human", "human"]), []))
            self.is_over = False
        table, made = self.tables[-1]
        is_sent_again = bool(self.unanswered)
        if not is_sent_again:
            states = [(seat, state(seat["url"])) for seat in table["seats"]]
            if not (asked := [(seat, seen) for seat, seen in states if seen["moves"]]):
                self.is_over = True
                return
            seat, seen = self.random.choice(asked)
            self.unanswered = seat, {"move": self.random.choice(seen["moves"]), "revision": seen["revision"]}
        seat, body = self.unanswered
        # Sent again, a move is stale if the first sending made it.
        assert fetch(f"{seat['url']}/move", body).status in ((200, 409) if is_sent_again else (200,))
        made.append((seat["seat"], body["move"]))
        self.unanswered = None

    def audit(self):
        """How many moves were made, how many of them the saved games lack, and how many others those have."""
        counts = Counter()
        for table, made in self.tables:
            record = read_record(Path(table["record"]))
            saved = Counter((step.seat, step.text) for step in (*record.steps, *record.early.values()))
            counts.update(made=len(made), lost=(Counter(made) - saved).total(), twice=(saved - Counter(made)).total())
        return counts


def kills(home, count=200):
    """The server is killed at a random moment of play and started again. A move that got no answer is sent again."""
    programs, moments = [Program(game) for game in KILLED_GAMES * 2], random.Random(0)
    server = Command(home)
    for _ in range(count):
        try:
            for program in programs:
                program.step(server)  # its table is read from the disk first
            threads = [threading.Thread(target=program.play_until_killed, args=[server]) for program in programs]
            for thread in threads:
                thread.start()
            time.sleep(moments.uniform(0.02, 0.2))
        finally:
            server.kill()
        for thread in threads:
            thread.join()
        server = server.again()
    with server:
        for program in programs:
            program.step(server)
    counts, cut_off = sum((program.audit() for program in programs), Counter()), sum(p.cut_off for p in programs)
    made = f"{counts['made']:,} moves, of which {cut_off} were cut off by {count} kills"
    return f"{counts['lost']} lost and {counts['twice']} made twice, in {made}"


def page_size():
    files = [path.read_bytes() for path in PAGE_FOLDER.iterdir()]
    whole, packed = sum(map(len, files)), sum(len(gzip.compress(data)) for data in files)
    return f"{whole / 1000:.0f} kB for all the files of the table and the lobby, sent as {packed / 1000:.0f} kB"


def against_a_server(measure, **settings):
    def run(home):
        with Command(home) as server:
            return asyncio.run(measure(server, **settings))

    return run


MEASURES = {
    "people": against_a_server(delays),
    "bots": against_a_server(delays, thinking=4),
    "programs": against_a_server(delays, kind=Programs),
    "programs-and-bots": against_a_server(delays, thinking=4, kind=Programs),
    "memory": against_a_server(memory),
    "kills": kills,
    "page": lambda _: page_size(),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"all, or some of: {', '.join(MEASURES)}")
    parser.add_argument("--game", action="append", help="in place of the usual five; it may be given more than once")
    arguments = parser.parse_args()
    names = arguments.names or MEASURES
    if arguments.game:
        GAMES.clear()
        GAMES.update({game: rulewright.load(game).players for game in arguments.game})
    if unknown := [name for name in names if name not in MEASURES]:
        parser.error(f"there is no measure {unknown[0]}; choose from {', '.join(MEASURES)}")
    for name in names:
        with tempfile.TemporaryDirectory() as home:
            print(f"{name:<17} {MEASURES[name](home)}", flush=True)


if __name__ == "__main__":
    main()
