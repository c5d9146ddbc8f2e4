"""The long run: `python tests/oracle/run.py --rulesets 3000`. It exits with 1 if there is any disagreement."""

import argparse
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])

import rulewright
from oracle import adapter
from oracle.comparison import Comparison, Disagreement
from oracle.generator import ruleset_text

GAMES, MOVES = 3, 25


def passes_off_for(seed):
    """By turns: none, all, and each alone."""
    names = list(adapter.passes())
    settings = [(), names, *([name] for name in names)]
    return frozenset(settings[seed % len(settings)])


def compare(seed, folder):
    """Play a few games of a seed's ruleset, and give their tally. The file stays only if something is raised."""
    path = Path(folder) / f"ruleset-{seed}.yaml"
    path.write_text(ruleset_text(seed), encoding="utf-8")
    try:
        comparison = Comparison(path, passes_off=passes_off_for(seed), is_verified=seed % 5 == 0)
    except rulewright.RulesetError as error:
        path.unlink()
        code = next(problem.code for problem in error.problems if problem.severity == "error")
        return Counter(["refused", f"refused for {code}"])
    for game in range(GAMES):
        comparison.play(game, MOVES)
    path.unlink()
    return comparison.tally + Counter(["loaded"])


def main():
    parser = argparse.ArgumentParser(description="Compare the engine with the naive interpreter.")
    parser.add_argument("--rulesets", type=int, default=100, help="how many rulesets to generate")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first")
    parser.add_argument("--folder", type=Path, help="where to keep those that disagree (a temporary one by default)")
    options = parser.parse_args()
    folder, tally = options.folder or Path(tempfile.mkdtemp(prefix="oracle-")), Counter()
    folder.mkdir(parents=True, exist_ok=True)
    for seed in range(options.first, options.first + options.rulesets):
        try:
            tally += compare(seed, folder)
        except Exception as error:
            tally["DISAGREED"] += 1
            told = error if isinstance(error, Disagreement) else traceback.format_exc(limit=-3)
            off = ", ".join(sorted(passes_off_for(seed))) or "none"
            print(f"Seed {seed} (passes off: {off}), {folder / f'ruleset-{seed}.yaml'}\n  {told}", flush=True)
    for what, count in sorted(tally.items()):
        print(f"{count:8} {what}")
    return int("DISAGREED" in tally)


if __name__ == "__main__":
    sys.exit(main())
