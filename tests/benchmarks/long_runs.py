"""What `simulate` gains by a second worker, and the memory that it takes. Run it on a quiet machine."""

import argparse
import subprocess
import sys
import time

SIMULATE = [sys.executable, "-m", "rulewright_cli", "simulate", "--json", "--seed", "1"]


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
        workers: {"ruleset": "noble-petition", "games": 400_000, "rounds": 1},
        memory: {"ruleset": "tic-tac-toe", "jobs": 2, "sizes": [100_000, 1_000_000]},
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
