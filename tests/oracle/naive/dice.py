"""The stream of chance. Its primitives are the engine's own, since seeds are pinned to them."""

from oracle.naive.stops import Fault, given
from rulewright import limits
from rulewright.language import chance, slots


class Stream:
    def __init__(self, seed):
        self._state = {slots.CHANCE: chance.seeded(seed), slots.MIXES: 0}

    @property
    def counters(self):
        return self._state[slots.CHANCE], self._state[slots.MIXES]

    def below(self, limit):
        return chance.below(self._state, limit)

    def shuffled(self, items):
        return chance.in_any_order(self._state, items)

    def mixed(self, items):
        return chance.mixed(self._state, items)

    def dice(self, count, sides):
        given(count, sides)
        if not (0 <= count <= limits.DICE and 1 <= sides <= limits.DIE_SIDES):
            raise Fault("limit")
        return chance.dice(self._state, count, sides)
