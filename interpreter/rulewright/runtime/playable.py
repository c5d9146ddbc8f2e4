"""A game as portable code sees it: a few functions on one list of slots, with moves as indexes.

The lab's loop is written against this. `native/game.py` has the same functions for native code.
"""

from __future__ import annotations

from typing import Any, Protocol

from rulewright.compiler.lowered import Probe
from rulewright.language import chance
from rulewright.language.portable import Array
from rulewright.language.slots import MOVES, OBSERVER, TRAIL, Slots
from rulewright.model.positions import Position
from rulewright.model.ruleset import Measure, Ruleset
from rulewright.runtime.game import Game
from rulewright.runtime.interface import engine_of, slots_of, start_witnessed
from rulewright.runtime.results import Scoring, winners_in

COUNTING_RULES = frozenset({"rule", "adjusted"})  # the probes that `fired` needs


class Playable(Protocol):
    """Who is asked, the legal moves and the result are read from the slots. A rule that fails stops the caller."""

    fired: Array  # by rule, how often it has applied since the start

    def start(self, s: Slots, seed: int) -> None:
        """Lays the table out and plays up to the first decision. The seed is from 0 to 2**63 - 1."""

    def play(self, s: Slots, at: int) -> None:
        """Makes the move that stands there in the list, and goes on to the next decision."""

    def save(self, s: Slots) -> list[Any]:
        """The state as it is now. Nothing that is made is freed from then on, until `start`."""

    def restore(self, s: Slots, saved: list[Any]) -> None:
        """Goes back to a saved state, and frees all that was made after it."""

    def winners(self, s: Slots) -> int:
        """Once the game is over: a mask of players, or `results.LOST`."""

    def check(self, s: Slots) -> None:
        """Fails if an invariant is broken, or a counter is outside its range."""

    def standings(self, s: Slots) -> list[int]:
        """By seat. Empty if the ruleset has no `standing`."""

    def measures(self, s: Slots) -> list[int | None]:
        """In the order of `measures_of`."""


def measures_of(ruleset: Ruleset) -> list[tuple[Measure, int | None]]:
    """Each measure, with each player if it has one."""
    return [
        (one, seat) for one in ruleset.measures.values() for seat in (range(ruleset.seats) if one.player else [None])
    ]


class PythonGame:
    """A `Playable` on the Python back end. A failure is a RuleError, and a seat's knowledge can be worked out."""

    def __init__(self, game: Game, position: Position | None = None, counts_rules: bool = True) -> None:
        self.game, self.position, self.engine = game, position, engine_of(game)
        self.ruleset = ruleset = self.engine.checked.ruleset
        self.model = self.engine.forward_model(COUNTING_RULES if counts_rules else frozenset())
        self.fired = Array("fired", len(ruleset.rules))
        self._scoring = Scoring(ruleset)
        self._rule_numbers = {name: number for number, name in enumerate(ruleset.rules)}
        self._rate = self.engine.evaluator.rater(ruleset.standing) if ruleset.standing else None

    def _observe(self, s: Slots, probe: Probe, value: Any) -> None:
        self.fired[self._rule_numbers[probe.name]] += 1

    def start(self, s: Slots, seed: int) -> None:
        self.fired[:] = [0] * len(self.fired)
        if self.position:
            state, _ = start_witnessed(self.game, seed, self.position, observer=self._observe, probes=self.model.probes)
            s[:] = slots_of(state)
            return
        s[:] = self.model.opening(chance.seeded(seed))
        s[OBSERVER] = self._observe
        s[TRAIL] = None, s[:]
        self.model.apply(s, None)

    def play(self, s: Slots, at: int) -> None:
        move = s[MOVES][at]
        s[TRAIL] = move, s[TRAIL] or s[:]
        self.model.apply(s, move)

    def save(self, s: Slots) -> list[Any]:
        return s[:]

    def restore(self, s: Slots, saved: list[Any]) -> None:
        s[:] = saved

    def winners(self, s: Slots) -> int:
        return winners_in(s, self._scoring)

    def check(self, s: Slots) -> None:
        self.engine.invariants.check(s)

    def standings(self, s: Slots) -> list[int]:
        return self._rate(s) if self._rate else []

    def measures(self, s: Slots) -> list[int | None]:
        evaluate = self.engine.evaluator.evaluate
        return [
            evaluate(one.value, s, {one.player: seat} if one.player else {}) for one, seat in measures_of(self.ruleset)
        ]
