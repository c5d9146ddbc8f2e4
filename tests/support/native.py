"""Drives a game's native code a move at a time, and reads its state back."""

from __future__ import annotations

import random
from unittest.mock import patch

from rulewright.backends.native import words
from rulewright.backends.native.machine import GaveUp
from rulewright.cache import CacheEntry
from rulewright.language import slots
from rulewright.language.portable import portable
from rulewright.problems import RuleError
from rulewright.runtime.interface import engine_of
from rulewright.runtime.native.game import NativeGame
from rulewright.runtime.native.program import NativeProgram
from rulewright.runtime.playable import PythonGame

_ONLY_IN_PYTHON = (slots.KNOWN, slots.LOG, slots.WITNESS, slots.OBSERVER, slots.TRAIL)


@portable
def start(s, game, seed: int) -> None:
    game.start(s, seed)


@portable
def play(s, game, at: int) -> None:
    game.play(s, at)


def uncached(game, entries):
    """The cache knows only the library's own code, and not what a test has written or patched."""
    with patch.object(CacheEntry, "read", return_value=None), patch.object(CacheEntry, "write"):
        return NativeProgram(game, "a test", entries)


def decoded(machine, word):
    if word <= words.ADDRESS:
        return None if word == words.NONE else word
    return [decoded(machine, item) for item in machine.read_list(word)]


def plain(value):
    """As native code has it, where a record and a text are lists too."""
    if isinstance(value, str):
        return list(map(ord, value))
    return list(map(plain, value)) if isinstance(value, list | tuple) else value


def as_words(s):
    found = {at: plain(value) for at, value in enumerate(s) if at not in _ONLY_IN_PYTHON}
    return found | {slots.CHANCE: s[slots.CHANCE] % 2**64}


class NativeTable:
    """`start` and `play` say whether native code went on."""

    def __init__(self, game):
        native = NativeGame(engine_of(game), counts_rules=False)
        self._size = native.ruleset.size
        self.program = uncached(native, {"start": (start, native, ...), "play": (play, native, ...)})

    def start(self, seed):
        return self._call("start", seed)

    def play(self, at):
        return self._call("play", at)

    def _call(self, entry, word):
        try:
            self.program.machine.call(entry, word)
        except GaveUp:
            self.program.restart()
            return False
        return True

    def slots(self):
        machine = self.program.machine
        held = enumerate(machine.read_at(0, self._size))
        return {at: decoded(machine, word) for at, word in held if at not in _ONLY_IN_PYTHON}


def difference(table, s):
    """Between native code's slots and Python's, if there is one."""
    ours, theirs = table.slots(), as_words(s)
    return next((f"slot {at} is {ours[at]}, and not {theirs[at]}" for at in ours if ours[at] != theirs[at]), None)


def assert_same_natively(game, games=4, most_moves=12):
    """Plays at random on both back ends, which must have the same slots after every move, or both stop."""
    table, python = NativeTable(game), PythonGame(game, counts_rules=False)
    for seed in range(games):
        s, chooser = [], random.Random(seed)
        step, word = "start", seed
        for _ in range(most_moves):
            goes_on = getattr(table, step)(word)
            try:
                getattr(python, step)(s, word)
            except RuleError:
                assert not goes_on
                break
            assert goes_on
            assert difference(table, s) is None
            if not s[slots.MOVES]:
                break
            step, word = "play", chooser.randrange(len(s[slots.MOVES]))


def also_natively(load):
    """Has each game that a test loads played on both back ends first."""

    def loading(*args, **keywords):
        assert_same_natively(game := load(*args, **keywords), games=3, most_moves=6)
        return game

    return loading
