"""All that a bot is given: samples for one seat, and the legal moves as they are made in each."""

from __future__ import annotations

from random import Random

from rulewright.language.slots import MOVES, SEAT, TRAIL, Slots
from rulewright.runtime.alike import RawMove
from rulewright.runtime.engine import Engine
from rulewright.runtime.move_keys import move_keys
from rulewright.runtime.sampling import Sampler


class InformationSet:
    """The states that the player who is asked can't tell from the true one."""

    def __init__(self, engine: Engine, s: Slots) -> None:
        self.player: int = s[SEAT]
        self._compiled = engine.compiled
        self._sampler = Sampler(engine, s, self.player)
        self._keys = move_keys(self._compiled, s)

    def sample(self, random: Random) -> tuple[Slots, list[RawMove | None]]:
        """One of those states, and each legal move as it is made there.

        Where a requirement reads something hidden, a legal move can be missing from a sample, and is then None.
        """
        s = self._sampler.sample(random)
        s[TRAIL] = None
        keys = move_keys(self._compiled, s)
        if keys == self._keys:
            return s, s[MOVES]
        found = dict(zip(keys, s[MOVES], strict=True))
        return s, [found.get(key) for key in self._keys]
