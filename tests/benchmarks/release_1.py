"""Release 1 as a peer: taken from the project's history, and run in a process of its own."""

import atexit
import io
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from pathlib import Path

COMMIT = "7d75679"
GAMES = [
    "aces-reverse",
    "coup-de-card",
    "coup-de-card-highlands",
    "crazy-eights",
    "draw-until-you-can-play",
    "duel-of-nobles",
    "dueling-nobles",
    "dueling-nobles-original",
    "fifth-ace",
    "goofspiel",
    "hearts",
    "joint-petition",
    "leduc-poker",
    "market-day",
    "noble-petition",
    "queens-skip",
    "three-courts",
    "tic-tac-toe",
    "twos-draw-two",
    "war-chest",
    "war-chest-halberdier",
    "war-chest-nobility",
    "war-chest-revised-royal-guard",
]
PACKAGES = {
    "interpreter/rulewright": "rulewright",
    "rulesets": "rulewright_rulesets",
    "schema": "rulewright_schema",
}
# It plays a game for each line that it is sent, and answers with the processor time that this took.
SERVANT = """
import sys, time
sys.path.insert(0, sys.argv[1])
import rulewright
from rulewright.lab import Plan
from rulewright.lab.batches import Work

assert rulewright.__file__.startswith(sys.argv[1])
work, first = Work([Plan(rulewright.load(sys.argv[2]))]), 1
for line in sys.stdin:
    began = time.process_time()
    work.play(range(first, first := first + int(line)))
    print(time.process_time() - began, flush=True)
"""
# It answers each line with one: to a seed, a move to make or a bot to ask.
OPPONENT = """
import json, sys, time
sys.path.insert(0, sys.argv[1])
import rulewright
from rulewright.bots import make_bot

assert rulewright.__file__.startswith(sys.argv[1])
game = rulewright.load(sys.argv[2], options=json.loads(sys.argv[4]), players=json.loads(sys.argv[3]))
for request, given in map(json.loads, sys.stdin):
    if request == "ask":
        bot, began = make_bot(given[0], game, given[1]), time.process_time()
        try:
            print(json.dumps([str(bot.choose(state)), time.process_time() - began]), flush=True)
        except rulewright.RuleError:  # it found no sample
            print(json.dumps([None, 0]), flush=True)
        continue
    if request == "start":
        state = game.start(given)
    else:
        state.play(given)
    print(len(state.moves()), flush=True)
"""
seconds_elsewhere = 0.0  # that release 1 has spent, which `time.process_time` doesn't count


class NotInHistory(Exception):
    pass


@cache
def _folder():
    root = Path(__file__).resolve().parents[2]
    taken = subprocess.run(["git", "-C", root, "archive", COMMIT, *PACKAGES], capture_output=True)
    if taken.returncode:
        raise NotInHistory(f"it needs the commit {COMMIT}, from a full clone")
    folder = Path(tempfile.mkdtemp(prefix="release-1-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    with tarfile.open(fileobj=io.BytesIO(taken.stdout)) as archive:
        archive.extractall(folder, filter="data")
    for path, package in PACKAGES.items():
        (folder / path).rename(folder / package)
    return folder


def simulate(name, games):
    """So many games at a time, with all their figures."""
    command = [sys.executable, "-c", SERVANT, str(_folder()), name]
    servant = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def work():
        global seconds_elsewhere
        print(games, file=servant.stdin, flush=True)
        seconds_elsewhere += float(servant.stdout.readline())
        return games

    return work


class Opponent:
    """Release 1 with a game of its own, in which its bots can be asked for a move."""

    def __init__(self, name, players=None, options=None):
        self.folder = _folder() / "rulewright_rulesets" / name
        given = [str(_folder()), name, json.dumps(players), json.dumps(options)]
        command = [sys.executable, "-c", OPPONENT, *given]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def _send(self, request, given):
        print(json.dumps([request, given]), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def start(self, seed):
        """Gives the number of legal moves, as `play` does."""
        return self._send("start", seed)

    def play(self, text):
        return self._send("play", text)

    def ask(self, bot, seed):
        """The text of its move, or None if it gave up, and the processor time that it took."""
        return self._send("ask", [bot, seed])

    def close(self):
        self._process.communicate()
