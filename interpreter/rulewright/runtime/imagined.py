"""A game as a bot imagines it, in a sample. A rule that fails there may be the guess's fault, so it stops nothing.

`native/imagined.py` has the same functions for native code.
"""

from __future__ import annotations

from functools import cache, lru_cache
from typing import Any, Protocol

from rulewright.language import chance
from rulewright.language.slots import CHANCE, FRAME, MOVES, Slots
from rulewright.model.ruleset import Rating, Ruleset
from rulewright.problems import RuleError
from rulewright.runtime.engine import Engine
from rulewright.runtime.move_hashes import Hashing, hashing_of
from rulewright.runtime.results import Scoring


class ImaginedGame(Protocol):
    """After a failure the slots are of no use, until they are restored or dealt again."""

    hashing: Hashing
    scoring: Scoring

    def begin(self, s: Slots, seed: int) -> None:
        """Takes slots that have just been filled in, and gives them chance of their own."""

    def try_listing(self, s: Slots) -> bool:
        """Works the legal moves out, and says whether there are any."""

    def try_move(self, s: Slots, at: int) -> bool:
        """Makes the move that stands there in the list, and goes on to the next decision."""

    def holds(self, s: Slots) -> bool:
        """Whether the invariants do."""

    def ratings(self, s: Slots, standing: int) -> list[int]:
        """By seat, with that one of `standings_of`. Empty if it fails."""

    def save(self, s: Slots) -> list[Any]: ...

    def restore(self, s: Slots, saved: list[Any]) -> None:
        """Goes back to a saved state, and frees all that was made after it."""


def standings_of(ruleset: Ruleset) -> list[Rating]:
    """The game's own, and then its personas'."""
    return [one for one in (ruleset.standing, *(persona.standing for persona in ruleset.personas.values())) if one]


class ImaginedInPython:
    """An `ImaginedGame` on the Python back end."""

    def __init__(self, engine: Engine) -> None:
        ruleset = engine.checked.ruleset
        self._model, self._invariants = engine.forward_model(), engine.invariants
        self.hashing, self.scoring = hashing_of(engine), Scoring(ruleset)
        self._rater = cache(lambda standing: engine.evaluator.rater(standings_of(ruleset)[standing]))

    def begin(self, s: Slots, seed: int) -> None:
        s[CHANCE] = chance.imagined(seed)

    def try_listing(self, s: Slots) -> bool:
        try:
            s[MOVES] = self._model.list_moves(s, s[FRAME])
        except RuleError:
            return False
        return bool(s[MOVES])

    def try_move(self, s: Slots, at: int) -> bool:
        try:
            self._model.apply(s, s[MOVES][at])
        except RuleError:
            return False
        return True

    def holds(self, s: Slots) -> bool:
        try:
            self._invariants.check(s)
        except RuleError:
            return False
        return True

    def ratings(self, s: Slots, standing: int) -> list[int]:
        try:
            return self._rater(standing)(s)
        except RuleError:
            return []

    def save(self, s: Slots) -> list[Any]:
        return s[:]

    def restore(self, s: Slots, saved: list[Any]) -> None:
        s[:] = saved


@lru_cache(maxsize=16)
def imagined_in_python(engine: Engine) -> ImaginedGame:
    return ImaginedInPython(engine)
