"""What the tests share: the list of shipped rulesets, small games written inline, and random play."""

import json
import random
import textwrap
from functools import cache
from pathlib import Path

import msgspec

import rulewright
from rulewright.runtime.interface import checked_of, slots_of
from rulewright.runtime.log import LogEntry as LogEntry
from rulewright.runtime.log import LogKind as LogKind
from rulewright.runtime.log import log_entries
from rulewright.source import catalog

ROOT = Path(__file__).resolve().parents[2]
SHIPPED = [entry.id for entry in catalog.listing() if entry.origin == "bundled"]
# For the slowest checks: every game with a folder of its own, and every fourth of the house rules inside those.
_GAMES = [name for name in SHIPPED if (ROOT / "rulesets" / name).is_dir()]
MOSTLY_GAMES = _GAMES + [name for name in SHIPPED if name not in _GAMES][::4]
HEADER = "format: 1\nid: trial\nname: Trial\nversion: 1.0.0\n"


@cache
def shipped(ruleset, players=None):
    return rulewright.load(ruleset, players=players)


def table_sizes(ruleset):
    """The game at its smallest and its largest table."""
    counts = checked_of(shipped(ruleset)).ruleset.player_counts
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


def texts(state):
    return [str(move) for move in state.moves()]


def play(state, *moves):
    for move in moves:
        state.play(move)
    return state


def said(state, seat=1):
    """The lines of the log that `say` steps wrote."""
    lines = (entry.texts[seat - 1] for entry in log_entries(slots_of(state)) if entry.kind == "say")
    return [line for line in lines if line is not None]


def zone(state, seat, name, of=None):
    """A zone as a seat sees it, with `?` for each hidden piece."""
    (found,) = (one for one in state.view(seat)["zones"] if (one["name"], one["of"]) == (name, of))
    return [piece.get("label", "?") for piece in found["pieces"]]


def as_sent(message):
    """What a page reads in it. Parts of a scene are JSON text until then."""
    return json.loads(msgspec.json.encode(message))
