"""Keeps what has been worked out about the last few games, so that each new move is reasoned about only once.

What it gives follows from the state's `Past` alone, whatever it has kept.
"""

from __future__ import annotations

from collections import deque
from threading import Lock

from rulewright import limits
from rulewright.language.slots import KNOWN, Slots
from rulewright.runtime.engine import Engine
from rulewright.runtime.inference.episodes import Episode, episode_of, reads_of_listing
from rulewright.runtime.inference.lineage import Lineage
from rulewright.runtime.inference.reasoning import Reasoner
from rulewright.runtime.past import Past, PastMove, past_of

_KEPT: deque[Chronicle] = deque(maxlen=16)
LOCK = Lock()  # is held while any lineage is used, as they share their tests


class Chronicle:
    """The episodes since one root, and how far each seat has followed them."""

    def __init__(self, engine: Engine, past: Past) -> None:
        self._engine, self._root, self._inherited = engine, past.root, past.inherited
        self._moves: tuple[PastMove, ...] = ()
        self._episodes: list[Episode] = []
        self._reasoners: dict[int, Reasoner] = {}

    def is_of(self, engine: Engine, past: Past) -> bool:
        return engine is self._engine and past.inherited is self._inherited and past.root == self._root

    def lineage(self, moves: tuple[PastMove, ...], viewer: int) -> tuple[Lineage, list[int]]:
        """A copy, with what was read to list the moves at the end."""
        self._go_through(moves)
        if viewer not in self._reasoners:
            if self._inherited and self._inherited[0] == viewer:
                first = self._inherited[1].copy()
            else:
                first = Lineage(self._engine.checked.table, self._root, self._root[KNOWN][viewer])
            new = Reasoner(self._engine, viewer, first)
            new.learn_from_own_moves(self._root, reads_of_listing(self._engine, self._root))
            self._reasoners[viewer] = new
        reasoner = self._reasoners.pop(viewer)  # one that is interrupted is of no more use
        reasoner.follow(self._episodes)
        self._reasoners[viewer] = reasoner
        return reasoner.lineage.copy(), self._end()[1]

    def _go_through(self, moves: tuple[PastMove, ...]) -> None:
        shared = len(self._episodes)
        if moves[:shared] != self._moves[:shared]:
            pairs = enumerate(zip(moves, self._moves, strict=False))
            shared = next((at for at, (one, other) in pairs if one != other), len(moves))
            del self._episodes[shared:]
            self._reasoners = {viewer: one for viewer, one in self._reasoners.items() if one.done <= shared}
        self._moves = moves
        for given in moves[shared:]:
            self._episodes.append(episode_of(self._engine, *self._end(), given))

    def _end(self) -> tuple[Slots, list[int]]:
        if self._episodes:
            return self._episodes[-1].after, self._episodes[-1].listed_next
        return self._root, reads_of_listing(self._engine, self._root)


def lineage_of(engine: Engine, s: Slots, viewer: int) -> tuple[Lineage, list[int]]:
    """A lineage that the caller may change, and what was read to list the moves. Knowledge must be up to date."""
    table, known = engine.checked.table, s[KNOWN][viewer]
    if not (viewer < table.onlooker and 0 < known.hidden.bit_count() <= limits.INFERRED_PIECES):
        return Lineage(table, s, known), reads_of_listing(engine, s) if known.hidden else []
    past = past_of(s)
    chronicle = next((one for one in _KEPT if one.is_of(engine, past)), None)
    if chronicle:
        _KEPT.remove(chronicle)
    _KEPT.appendleft(chronicle or Chronicle(engine, past))
    return _KEPT[0].lineage(past.moves, viewer)
