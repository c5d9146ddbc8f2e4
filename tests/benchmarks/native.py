"""The work that is timed on the native back end, and its peers. Each maker is as in `work.py`."""

import os
import statistics
import subprocess
import sys
import tempfile
from itertools import count

import rulewright
from rulewright.backends.choice import Backend, NoNativeCode
from rulewright.bots import playouts
from rulewright.lab import Plan
from rulewright.lab.batches import Work
from rulewright.runtime.interface import engine_of

ROLLOUTS = 1_000  # in one call, on either side, unless the games are long
DECISIONS = 5_000  # in one call
WAITING = """
import sys, time, rulewright
from rulewright.backends.choice import Backend
from rulewright.lab import Plan
from rulewright.lab.simulator import Simulator

simulator, began = Simulator(Plan(rulewright.load(sys.argv[1])), Backend.NATIVE), time.process_time()
assert simulator.prepare() is None
print(time.process_time() - began)
"""


def games_in(seconds, name, backend):
    """About how many make a batch of that length."""
    work = _lab(name, backend)
    work.play(range(1, 2))
    games = 1
    while (taken := work.play(range(1, games + 1)).seconds) < seconds / 4:
        games *= 4
    return max(1, round(games * seconds / taken))


def _lab(name, backend):
    work = Work([Plan(rulewright.load(name))], backend=backend)
    if reason := work.simulators[0].prepare():
        raise NoNativeCode(reason)
    return work


def simulate(name):
    games, lab = games_in(0.05, name, Backend.NATIVE), _lab(name, Backend.NATIVE)
    firsts = count(1, games)
    return lambda: lab.play(range(first := next(firsts), first + games)).games


def _machine(name, options=None):
    from rulewright.runtime.native.game import NativeGame
    from rulewright.runtime.native.program import NativeProgram

    game = NativeGame(engine_of(rulewright.load(name, options=options)), counts_rules=False)
    entries = {one.__name__: (one, game, ..., ...) for one in (playouts.playouts, playouts.rollouts)}
    return NativeProgram(game, "playouts", entries).machine


def bare(name, from_the_deal, batch, options):
    """Whole games, or playouts from one game's first decision."""
    machine, seeds = _machine(name, options), count(0, batch)
    return lambda: machine.call("playouts" if from_the_deal else "rollouts", next(seeds), batch) and batch


def decisions(name):
    """Whole games, set-up included. A call makes enough decisions to hide the cost of calling."""
    machine = _machine(name)
    batch = 1 + DECISIONS * 10 // machine.call("playouts", 0, 10)
    seeds = count(0, batch)
    return lambda: machine.call("playouts", next(seeds), batch)


def open_spiel_rollouts(name, batch, **parameters):
    """Its C++ is reached only through a search of one step, which must start at a decision, and so after the deal."""
    import pyspiel

    game = pyspiel.load_game(name, parameters)
    state = game.new_initial_state()
    while state.is_chance_node():
        actions = state.legal_actions()
        state.apply_action(actions[len(state.history()) * 7 % len(actions)])
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(batch, 1), 2.0, 1, 100, False, 1, False)
    return lambda: bot.mcts_search(state).explore_count * batch


def report_waits(name, runs=3):
    """The processor time of a new process, on all its threads: with an empty cache, and then with a full one."""

    def wait(folder):
        environment = os.environ | {"RULEWRIGHT_CACHE": folder}
        return float(subprocess.check_output([sys.executable, "-c", WAITING, name], env=environment))

    found = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as folder:
            found.append((wait(folder), wait(folder)))
    first, cached = map(statistics.median, zip(*found, strict=True))
    return f"{name}: {first:.2f} s the first time, and {cached:.3f} s from the cache"
