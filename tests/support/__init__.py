"""What the tests share: the list of shipped rulesets, small games written inline, and random play."""

import random
import textwrap
from functools import cache
from pathlib import Path

import rulewright
from rulewright.source import catalog

ROOT = Path(__file__).resolve().parents[2]
SHIPPED = [entry.id for entry in catalog.listing() if entry.origin == "bundled"]
HEADER = "format: 1\nid: trial\nname: Trial\nversion: 1.0.0\n"


@cache
def shipped(ruleset, players=None):
    return rulewright.load(ruleset, players=players)


def table_sizes(ruleset):
    """The game at its smallest and its largest table."""
    counts = shipped(ruleset)._engine.ruleset.player_counts
    return [shipped(ruleset, count) for count in sorted({min(counts), max(counts)})]


def write_ruleset(folder, text, players=2):
    """A rules file whose own first line is line 6."""
    path = Path(folder) / "rules.yaml"
    path.write_text(f"{HEADER}players: {players}\n{textwrap.dedent(text).lstrip()}", encoding="utf-8")
    return path


def random_play(state, seed=0, most=10_000):
    """Plays on at random, yielding each move just before it is made."""
    chooser = random.Random(seed)
    for _ in range(most):
        if state.over:
            return
        move = chooser.choice(state.moves())
        yield move
        state.play(move)
