"""The long measurements behind docs/playtesting.md. RunSettings it on a quiet machine; `--help` lists the sizes."""

import argparse
import subprocess
import sys
import time
from statistics import median

import rulewright
from rulewright.bots import make_bot
from rulewright.lab import Plan, RunSettings, simulate

GAMES = ["noble-petition", "duel-of-nobles", "dueling-nobles", "coup-de-card", "war-chest"]
SIMULATE = [sys.executable, "-m", "rulewright_cli", "simulate", "--json", "--seed", "1"]


def strength(given):
    """One bot against another, with seats rotated. An unfinished game is not a win."""
    for ruleset in given.rulesets or GAMES:
        plan = Plan(rulewright.load(ruleset, players=2), [given.bot, given.against], given.seed, rotate=True)
        began = time.perf_counter()
        results = simulate(plan, RunSettings(given.games, given.jobs))
        own, other = results["players"]
        low, high = own["interval"]
        print(
            f"{ruleset}: {given.bot} against {given.against} won {own['wins']} of {results['games']} "
            f"({own['win_rate']:.0%}; {low:.0%} to {high:.0%}), lost {other['wins']}, drew {results['draws']}, "
            f"unfinished {results['unfinished']}, errors {results['errors']}; {time.perf_counter() - began:.0f} s",
            flush=True,
        )


def thinking(given):
    """Processor time for a decision that has a choice, in games that are otherwise played by `greedy`."""
    for ruleset in given.rulesets or GAMES:
        game = rulewright.load(ruleset)
        bot, mover, times = make_bot(given.bot, game, 1), make_bot("greedy", game, 1), []
        state = game.start(seed=0)
        while len(times) < given.decisions:
            for _ in range(5):
                state.play(mover.choose(state))
                state = game.start(seed=len(times)) if state.over else state
            if len(state.moves()) > 1:
                began = time.process_time()
                bot.choose(state)
                times.append(time.process_time() - began)
        print(f"{ruleset}: {given.bot} takes {median(times):.2f} s, and at most {max(times):.2f} s", flush=True)


def workers(given):
    """The whole command by the clock, with one worker and with two in turn."""
    for _ in range(given.rounds):
        seconds, outputs = [], set()
        for jobs in ("1", "2"):
            began = time.perf_counter()
            command = [*SIMULATE, given.ruleset, "--games", str(given.games), "--jobs", jobs]
            outputs.add(subprocess.run(command, capture_output=True, check=True).stdout)
            seconds.append(time.perf_counter() - began)
        one, two = seconds
        print(f"one worker {one:.1f} s, two {two:.1f} s: {one / two:.2f} times; same bytes: {len(outputs) == 1}")


def memory(given):
    """The most memory that the command and its workers hold together, looked at twenty times a second."""
    import psutil

    peaks = []
    for games in given.sizes:
        command = [*SIMULATE, given.ruleset, "--games", str(games), "--jobs", str(given.jobs)]
        process, peak = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL), 0
        while process.poll() is None:
            try:
                peak = max(peak, sum(one.memory_info().rss for one in [process, *process.children(recursive=True)]))
            except psutil.Error:
                continue
            time.sleep(0.05)
        if process.returncode:
            sys.exit(f"The run of {games:,} games failed.")
        peaks.append(peak)
        print(f"{games:,} games: {peak / 2**20:.1f} MiB, {peak / peaks[0]:.2f} times the first", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    sizes = {
        strength: {"bot": "mcts:100", "against": "random", "games": 100, "jobs": 2, "seed": 1, "rulesets": []},
        thinking: {"bot": "mcts", "decisions": 20, "rulesets": []},
        workers: {"ruleset": "noble-petition", "games": 20_000, "rounds": 3},
        memory: {"ruleset": "noble-petition", "jobs": 2, "sizes": [10_000, 100_000]},
    }
    for measure, defaults in sizes.items():
        command = commands.add_parser(measure.__name__, help=measure.__doc__)
        command.set_defaults(measure=measure)
        for name, default in defaults.items():
            many = isinstance(default, list)
            kind = (int if default else str) if many else type(default)
            command.add_argument(f"--{name}", type=kind, nargs="+" if many else None, default=default)
    given = parser.parse_args()
    given.measure(given)


if __name__ == "__main__":
    main()
