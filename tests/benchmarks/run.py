"""Times each benchmark in turn with its peer, and prints their speeds and the ratio.

`games` is a table of every bundled game.

The exit status is 1 if a benchmark could not be run.
"""

import argparse
import platform
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import rulewright
from benchmarks import games, large_pool, native, printing, release_1, typing_delays, work
from rulewright.backends.choice import Backend, NoNativeCode

SLICES = 20
COLUMNS = "{:<40} {:<28} {:>10} {:>10} {:<10} {:>6} {:>12}"
GAME_COLUMNS = "| {:<20} | {:>12} | {:>12} | {:>19} |"


class Benchmark(NamedTuple):
    ours: Callable
    against: str
    peer: Callable
    unit: str
    is_cost: bool = False  # the ratio is of times, not of speeds, so lower is better


def playouts(name, against, peer):
    return Benchmark(partial(work.ruleset, name, "playouts"), against, peer, "playouts")


def decisions(name, against, peer):
    return Benchmark(partial(work.ruleset, name, "decisions"), against, peer, "decisions")


def ceiling(against, peer, **shape):
    return Benchmark(partial(work.no_rules, **shape), against, peer, "playouts")


def against_petition(name):
    return decisions(name, "the noble-petition ruleset", partial(work.ruleset, "noble-petition", "decisions"))


def copying(name):
    peer = partial(work.ruleset, name, "decisions")
    return Benchmark(partial(work.copies, name), "one decision", peer, "times", is_cost=True)


def simulating(name):
    def peer():
        return release_1.simulate(name, native.games_in(0.05, name, Backend.PYTHON))

    return Benchmark(partial(native.simulate, name), "release 1", peer, "games")


def bare(name, from_the_deal, peer, batch=native.ROLLOUTS, options=None, **parameters):
    ours = partial(native.bare, name, from_the_deal, batch, options)
    rollouts = partial(native.open_spiel_rollouts, peer, batch, **parameters)
    return Benchmark(ours, "OpenSpiel, inside its C++", rollouts, "playouts")


def go(size, batch):
    """OpenSpiel would stop a game after half as many moves as our ruleset does."""
    return bare("go", False, "go", batch, {"size": size}, board_size=size, komi=7.5, max_game_length=4 * size * size)


def in_a_large_pool(maker):
    return Benchmark(lambda: maker(large_pool.pool()), "Card Duel by itself", partial(maker, "card-duel"), "decisions")


def processor_time():
    return time.process_time() + release_1.seconds_elsewhere


BENCHMARKS = {
    "hearts": playouts("hearts", "OpenSpiel, C++", work.open_spiel_hearts),
    "hearts-no-rules": ceiling("OpenSpiel, C++", work.open_spiel_hearts, players=4),
    "tic-tac-toe": playouts("tic-tac-toe", "OpenSpiel, Python", work.open_spiel_tic_tac_toe),
    "leduc-poker": playouts("leduc-poker", "RLCard", work.rlcard_leduc),
    "leduc-poker-bare": playouts("leduc-poker", "RLCard, with no observations", work.rlcard_leduc_rules),
    "leduc-no-rules": ceiling("RLCard", work.rlcard_leduc, players=2, deck_size=6, hand_size=1, turns_each=2),
    "noble-petition": decisions("noble-petition", "hand-written Python", work.baseline),
    "duel-of-nobles": against_petition("duel-of-nobles"),
    "dueling-nobles": against_petition("dueling-nobles"),
    "coup-de-card": against_petition("coup-de-card"),
    "war-chest-nobility": against_petition("war-chest-nobility"),
    "copy-hearts": copying("hearts"),
    "copy-nobility": copying("war-chest-nobility"),
    "native-hearts": bare("hearts", False, "hearts", pass_cards=False),
    "native-hearts-with-deal": bare("hearts", True, "hearts", pass_cards=False),
    "native-tic-tac-toe": bare("tic-tac-toe", False, "tic_tac_toe"),
    "native-connect-four": bare("connect-four", False, "connect_four"),
    "native-backgammon": bare("backgammon", False, "backgammon"),
    "native-chess": bare("chess", False, "chess", batch=20),
    "native-go-9": go(9, batch=100),
    "native-go-19": go(19, batch=10),
    "native-leduc": bare("leduc-poker", False, "leduc_poker"),
    "native-leduc-with-deal": bare("leduc-poker", True, "leduc_poker"),
    "pool-native": in_a_large_pool(native.decisions),
    "pool-python": in_a_large_pool(partial(work.ruleset, unit="decisions")),
    **{f"simulate-{name}": simulating(name) for name in release_1.GAMES},
}
WAITS = {
    "native-wait": partial(native.report_waits, "war-chest-nobility"),
    "pool-load": large_pool.report_loading,
    "print-500": partial(printing.report, 500),
    "print-5000": partial(printing.report, 5000),
}
GAMES = {f"game-{name}": name for name in games.BUNDLED}
NAMES = [*BENCHMARKS, *WAITS, "editor", "games", *GAMES]


def timed(job, seconds, clock):
    """How much was done, and in how long. Reading the clock is slow, so the batches between readings grow."""
    done, batch, spent, start = 0, 1, 0, clock()
    while spent < seconds:
        for _ in range(batch):
            done += job()
        spent = clock() - start
        if spent < seconds / 16:
            batch *= 2
    return done, spent


def compare(ours, peer, seconds, clock=processor_time):
    """Each side's speed, and their ratio in each pair of slices. Taking turns shares out the machine's moods."""
    for job in (ours, peer):
        timed(job, seconds / SLICES, clock)  # to warm up
    pairs = [[timed(job, seconds / SLICES, clock) for job in (ours, peer)] for _ in range(SLICES)]
    speeds = [sum(done for done, _ in side) / sum(spent for _, spent in side) for side in zip(*pairs, strict=True)]
    return *speeds, [(done / spent) / (peer_done / peer_spent) for (done, spent), (peer_done, peer_spent) in pairs]


def report(name, seconds):
    """Prints one line, and says whether the benchmark could be run."""
    if name in WAITS:
        print(f"{name:<40} {WAITS[name]()}", flush=True)
        return True
    benchmark = BENCHMARKS[name]
    try:
        jobs = benchmark.ours(), benchmark.peer()
    except ModuleNotFoundError as error:
        print(f"{name:<40} not run: it needs {error.name}, from the extra `dev`")
        return False
    except (release_1.NotInHistory, NoNativeCode) as reason:
        print(f"{name:<40} not run: {reason}")
        return False
    except rulewright.RulesetError as error:
        print(f"{name:<40} not run: {error.problems[0].message}")
        return False
    ours, peer, ratios = compare(*jobs, seconds)
    ratio = peer / ours if benchmark.is_cost else ours / peer
    low, _, high = statistics.quantiles([1 / one if benchmark.is_cost else one for one in ratios])
    figures = f"{ours:,.0f}", f"{peer:,.0f}", benchmark.unit, f"{ratio:.3f}", f"{low:.2f}-{high:.2f}"
    print(COLUMNS.format(name, benchmark.against, *figures).rstrip(), flush=True)
    return True


def report_game(game, seconds):
    """The same for a row of the table of games."""
    try:
        natively, in_python, _ = compare(native.decisions(game), work.ruleset(game, "decisions"), seconds)
        validating = games.seconds_to_validate(game)
    except (NoNativeCode, games.NotValid) as reason:
        print(f"| {game:<20} | not run: {reason}")
        return False
    print(GAME_COLUMNS.format(game, f"{natively:,.0f}", f"{in_python:,.0f}", f"{validating:.1f} s"), flush=True)
    return True


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"all, or some of: {', '.join(NAMES)}")
    parser.add_argument("--seconds", type=float, default=2, help="CPU seconds for each side of each (default: 2)")
    given = parser.parse_args(arguments)
    if unknown := [name for name in given.names if name not in NAMES]:
        parser.error(f"there is no benchmark {unknown[0]}; choose from {', '.join(NAMES)}")
    if not 0 < given.seconds <= 3600:
        parser.error("--seconds must be more than 0, and at most 3600")
    print(f"{platform.python_implementation()} {platform.python_version()} on {platform.system()} {platform.machine()}")
    names, passed = given.names or NAMES, []
    if compared := [name for name in names if name in BENCHMARKS or name in WAITS]:
        print(COLUMNS.format("benchmark", "against", "ours", "peer", "a second", "ratio", "middle half").rstrip())
        passed += [report(name, given.seconds) for name in compared]
    if "editor" in names:
        print("\n".join(typing_delays.table(rounds=max(1, round(10 * given.seconds)))))
    if rows := [game for name, game in GAMES.items() if name in names or "games" in names]:
        print("Random decisions a second, and processor time:")
        print(GAME_COLUMNS.format("game", "native", "Python", "`validate --strict`"))
        print(GAME_COLUMNS.format("---", "--:", "--:", "--:"))
        passed += [report_game(game, given.seconds) for game in rows]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
