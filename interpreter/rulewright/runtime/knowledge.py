"""What one viewer knows about where the pieces are.

Each piece that the viewer doesn't know is in a pool: the viewer knows which faces are in the pool and which
places they fill, but not which is where.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from rulewright.runtime.facts import Fact
from rulewright.runtime.table import numbers_in


class Knowledge(NamedTuple):
    """One viewer's knowledge. `hidden` is the mask of the pieces that they don't know, and `pools` divides it up."""

    hidden: int = 0
    pools: tuple[int, ...] = ()
    # In zones that have no order: the pieces that the viewer can follow if they were chosen or pointed at, and
    # those that the rules picked out, each after the number of its origin.
    followed: int = 0
    picks: frozenset[tuple[int, int]] = frozenset()
    unseen_turns: int = 0  # how many have gone by that the viewer couldn't count
    # Of the pieces that other seats' decks could have, those of which the viewer has seen nothing. Some are in a pool,
    # and their faces are unknown, unlike the rest of it. The others are in the box.
    unmet: int = 0
    facts: tuple[Fact, ...] = ()  # what the viewer has been told of pieces that they can't tell apart

    def knows(self, piece: int) -> bool:
        return not self.hidden >> piece & 1

    def dealt(self, deal: Mapping[int, int]) -> Knowledge:
        """In the world that has `deal[place]` in each place of the pools."""
        return self._replace(facts=tuple([fact.dealt(deal) for fact in self.facts])) if self.facts else self

    def learn(self, pieces: int) -> Knowledge:
        if not self.hidden & pieces:
            return self
        pools = tuple([left for pool in self.pools if (left := pool & ~pieces)])
        return Knowledge(self.hidden & ~pieces, pools, *self[2:])

    def meet(self, piece: int, twins: int) -> Knowledge:
        """A face shows. It tells of one more card in its deck only if it can't be a copy that was met before."""
        bit = 1 << piece
        if not self.unmet & bit:
            return self
        pool = next((pool for pool in self.pools if pool & bit), 0)
        met = pool & twins & ~self.unmet
        return self._replace(unmet=self.unmet & ~bit | met & -met)

    def follow(self, pieces: int, picks: Iterable[tuple[int, int]] = ()) -> Knowledge:
        return self._replace(followed=self.followed | pieces, picks=self.picks.union(picks))

    def lose(self, pieces: int) -> Knowledge:
        """The viewer may still know where the pieces are, but no longer which of them the rules mean."""
        kept = self.lose_picks(pieces)
        return kept._replace(followed=self.followed & ~pieces) if self.followed & pieces else kept

    def lose_picks(self, pieces: int, origins: Collection[int] | None = None) -> Knowledge:
        lost = [pick for pick in self.picks if pieces >> pick[1] & 1 and (origins is None or pick[0] in origins)]
        return self._replace(picks=self.picks.difference(lost)) if lost else self

    def confuse(self, pieces: int) -> Knowledge:
        """The pieces can no longer be told apart, nor can those in their pools."""
        merged, others = pieces, []
        for pool in self.pools:
            if pool & pieces:
                merged |= pool
            else:
                others.append(pool)
        if not pieces:
            return self
        return Knowledge(self.hidden | pieces, (*others, merged), *self[2:]).lose(pieces)

    def see_among(self, piece: int, twins: int, concealed: int) -> Knowledge:
        """A face shows from among the concealed pieces of a zone that has no order.

        Which of its twins it really was must make no difference to what the viewer then knows.
        """
        bit = 1 << piece
        if not self.hidden & bit:
            return self
        if known := twins & concealed & ~self.hidden:
            swapped = bit | 1 << next(numbers_in(known))
            pools = tuple(pool ^ swapped if pool & bit else pool for pool in self.pools)
            unmet = self.unmet ^ swapped if self.unmet & bit else self.unmet
            return self._replace(hidden=self.hidden ^ swapped, pools=pools, unmet=unmet)
        could_be = sum(pool for pool in self.pools if pool & (twins | self.unmet) and pool & concealed)
        return self.confuse(could_be).meet(piece, twins).learn(bit)._replace(followed=self.followed, picks=self.picks)
