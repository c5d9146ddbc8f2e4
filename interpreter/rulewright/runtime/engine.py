"""Puts together the parts that run one game. All of that game's states share them."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from rulewright.backends.python.program import Compiler
from rulewright.language.slots import Slots
from rulewright.model.layout import layout_of
from rulewright.problems import Problems
from rulewright.runtime.alike import MoveMerger
from rulewright.runtime.checked import CheckedGame
from rulewright.runtime.compiled import CompiledGame, Probes
from rulewright.runtime.evaluator import Evaluator
from rulewright.runtime.forward_model import ForwardModel
from rulewright.runtime.invariants import Invariants
from rulewright.runtime.mixing import mixed
from rulewright.runtime.naming import Naming
from rulewright.runtime.positions import Positions
from rulewright.runtime.refusals import Refusals
from rulewright.runtime.setup import opening_slots
from rulewright.runtime.twins import Twins
from rulewright.runtime.witnessed import WitnessedPlay


class Engine:
    """The parts, by name. It does no work itself: ask for the one part that you need."""

    def __init__(self, checked: CheckedGame) -> None:
        self.checked = checked
        helpers: dict[str, Callable[..., Any]] = {"mixed": partial(mixed, checked.table)}
        self.compiled = CompiledGame(
            checked, Compiler(checked.ruleset, checked.names, layout_of(checked.ruleset), helpers, checked.edition)
        )
        self.evaluator = Evaluator(self.compiled)
        self.invariants = Invariants(self.evaluator, lambda: self.opening)
        self.positions = Positions(checked)
        self.witnessed = WitnessedPlay(self.evaluator, self.forward_model)
        self._twins = Twins(self.compiled)
        self.refusals = Refusals(self.evaluator, self.witnessed, self._twins)
        self._models: dict[tuple[Probes, bool], ForwardModel] = {}
        # Compiled code calls back into these parts, and none has been compiled yet.
        merger = self.merger = MoveMerger(self._twins)
        helpers |= {
            "tidy": merger.tidy,
            "one_of_each": merger.one_of_each,
            "distinct_sets": merger.distinct_sets,
            "stuck": self.refusals.stuck,
            "suppose": self.witnessed.suppose,
        }

    @cached_property
    def opening(self) -> Slots:
        """The table before the first phase. It is shared, so copy it to change it."""
        return opening_slots(self.evaluator)

    def forward_model(self, probes: Probes = frozenset(), watching: bool = False) -> ForwardModel:
        if (probes, watching) not in self._models:
            self._models[probes, watching] = ForwardModel(self.compiled, self.opening, probes, watching)
        return self._models[probes, watching]

    def naming(self, s: Slots) -> Naming:
        """The texts of the legal moves."""
        return Naming(self.compiled, self._twins, s)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.fingerprint,)

    @cached_property
    def fingerprint(self) -> bytes:
        """All that the game follows from."""
        checked = self.checked
        return pickle.dumps((checked.assembly, checked.ruleset.seats, checked.settings, checked.edition))


_ENGINES: dict[bytes, Engine] = {}


def _unpickled(data: bytes) -> Engine:
    """States that arrive one by one share the last few engines, as compiling takes far longer than a game."""
    if data not in _ENGINES:
        if len(_ENGINES) >= 8:
            del _ENGINES[next(iter(_ENGINES))]
        assembly, *table = pickle.loads(data)
        _ENGINES[data] = Engine(CheckedGame(assembly, Problems(), *table))
        _ENGINES[data].fingerprint = data  # to pickle it again might give other bytes
        _ENGINES[data].compiled.blocks  # noqa: B018 - a state's moves name actions that are numbered by this
    return _ENGINES[data]
