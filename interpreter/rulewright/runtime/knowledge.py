"""What one viewer knows about where the pieces are.

Each piece that the viewer doesn't know is in a pool: the viewer knows which faces are in the pool and which
places they fill, but not which is where.
"""

from __future__ import annotations

from typing import NamedTuple

from rulewright.runtime.table import numbers_in


class Knowledge(NamedTuple):
    hidden: int = 0
    pools: tuple[int, ...] = ()

    def knows(self, piece: int) -> bool:
        return not self.hidden >> piece & 1

    def learn(self, pieces: int) -> Knowledge:
        if not self.hidden & pieces:
            return self
        return Knowledge(self.hidden & ~pieces, tuple([left for pool in self.pools if (left := pool & ~pieces)]))

    def confuse(self, pieces: int) -> Knowledge:
        """The pieces can no longer be told apart, nor can those in their pools."""
        merged, others = pieces, []
        for pool in self.pools:
            if pool & pieces:
                merged |= pool
            else:
                others.append(pool)
        return Knowledge(self.hidden | pieces, (*others, merged)) if pieces else self

    def see_among(self, piece: int, twins: int, concealed: int) -> Knowledge:
        """A face shows from among the concealed pieces of a zone that has no order.

        Which of its twins it really was must make no difference to what the viewer then knows.
        """
        bit = 1 << piece
        if not self.hidden & bit:
            return self
        if known := twins & concealed & ~self.hidden:
            swapped = bit | 1 << next(numbers_in(known))
            return Knowledge(
                self.hidden ^ swapped, tuple(pool ^ swapped if pool & bit else pool for pool in self.pools)
            )
        could_be = sum(pool for pool in self.pools if pool & twins and pool & concealed)
        return self.confuse(could_be).learn(bit)
