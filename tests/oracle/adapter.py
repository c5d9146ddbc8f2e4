"""All that the comparison needs of the engine's inner parts."""

from contextlib import contextmanager
from functools import cached_property
from unittest.mock import patch

import rulewright
from rulewright.compiler.passes import PASSES
from rulewright.language import slots
from rulewright.runtime.interface import checked_of, compiled_of, play_witnessed, slots_of, start_witnessed
from support.native import NativeTable, difference

_BLIND = -1


def passes():
    """The compiler's optimisation passes, by name."""
    return PASSES


class Compiled:
    """A ruleset for the engine to play, with some passes switched off."""

    def __init__(self, ruleset, players=None, passes_off=frozenset(), is_verified=False):
        self._is_verified = is_verified
        assert set(passes_off) <= set(passes())
        self._passes_on = {name: one for name, one in passes().items() if name not in passes_off}
        with self.switched():
            self.game = rulewright.load(ruleset, players=players)
        self.ruleset = checked_of(self.game).ruleset

    @cached_property
    def native(self):
        with self.switched():
            return NativeTable(self.game)

    @contextmanager
    def switched(self):
        """The engine compiles as it goes, so every call of it is made inside this."""
        with (
            patch.dict(PASSES, self._passes_on, clear=True),
            patch("rulewright.backends.python.program.HOT_AFTER", 0),
            patch("rulewright.compiler.passes.VERIFY", self._is_verified),
        ):
            yield


class EngineGame:
    """One game on the engine. `fault` is the code, line and column of what stopped it."""

    def __init__(self, compiled, seed, is_watched):
        self._compiled, self._seed, self.is_watched = compiled, seed, is_watched
        self._state = self.fault = None
        self.orders = None  # in a watched game, the orders that chance gave hidden pieces in the last move

    def advance(self, at):
        """Make the move that stands there in the list, or with None begin."""
        self.orders = None
        try:
            with self._compiled.switched():
                self._advance(at)
        except rulewright.RuleError as error:
            self.fault = error.problem.code, error.problem.span.line, error.problem.span.column

    def _advance(self, at):
        game = self._compiled.game
        if at is None and self.is_watched:
            self._state, outcomes = start_witnessed(game, self._seed, log=True)
            self.orders = outcomes.orders
        elif at is None:
            self._state = game.start(self._seed)
        elif self.is_watched:
            self.orders = play_witnessed(self._state, self._state.moves()[at]).orders
        else:
            self._state.play(self._state.moves()[at])

    @property
    def result(self):
        result = self._state.result
        return result and (result.outcome, result.ending, result.winners, result.scores)

    @property
    def asked(self):
        return self._state.seat and self._state.seat - 1

    @property
    def fuel(self):
        return slots_of(self._state)[slots.FUEL]

    @property
    def chance_counters(self):
        return slots_of(self._state)[slots.CHANCE], slots_of(self._state)[slots.MIXES]

    @property
    def turns(self):
        return slots_of(self._state)[slots.TURNS]

    def read(self, slot):
        """What a slot that the checked ruleset names holds."""
        return slots_of(self._state)[slot]

    def moves(self):
        """For each move, whether chance settles it, and each (action, values) that it stands for."""
        actions = compiled_of(self._compiled.game).actions
        found = []
        for raw in slots_of(self._state)[slots.MOVES]:
            is_blind = raw[0] == _BLIND
            found.append(
                (is_blind, [(actions[one[0]].name, tuple(one[1:])) for one in (raw[1] if is_blind else [raw])])
            )
        return found


class NativeEngineGame:
    """One game in native code, where a fault is only a giving up."""

    def __init__(self, compiled, seed):
        self._table, self._seed, self._has_given_up = compiled.native, seed, False

    def advance(self, at):
        self._has_given_up = not (self._table.start(self._seed) if at is None else self._table.play(at))

    def difference_from(self, python):
        if self._has_given_up != bool(python.fault):
            return f"it {'gave up' if self._has_given_up else 'went on'}, and Python's fault is {python.fault}"
        return None if python.fault else difference(self._table, slots_of(python._state))
