"""What a seat knows by sight and memory alone, for the lab's players in games where nothing more can be inferred."""

from __future__ import annotations

from itertools import accumulate, pairwise

from rulewright.language.slots import ANSWERS, KNOWN, Slots
from rulewright.runtime.engine import Engine
from rulewright.runtime.inference.chain import Worlds
from rulewright.runtime.inference.dealing import Deals, DeckGuess
from rulewright.runtime.inference.episodes import reads_of_listing
from rulewright.runtime.inference.paths import Paths
from rulewright.runtime.inference.templates import Blanks
from rulewright.runtime.information_set import rewound
from rulewright.runtime.table import numbers_in

_NO_CHAIN = Worlds(Paths([], [], [], []), [], [], [], [], [], 0, 1)


class PlainPools:
    """Stands in for an `InformationSet` at a small part of its cost. Each pool is simply shuffled.

    The seat knows the others' deck lists. Which deal a seed gives depends on the true state, though the odds of each
    don't, so this is not for play against people.
    """

    def __init__(self, engine: Engine, s: Slots, viewer: int, rewinds: bool = False) -> None:
        if engine.checked.table.can_hide:
            engine.witnessed.catch_up(s)
        known = s[KNOWN][viewer]
        self._pools = [list(numbers_in(pool)) for pool in known.pools]
        self._blanks = Blanks(engine, rewound(s) if rewinds and s[ANSWERS] else s, viewer)
        read = set(reads_of_listing(engine, s)) if known.hidden else ()
        self.may_move_otherwise = any(piece >= 0 and not known.knows(piece) for piece in read)

    def deals(self, streams: list[int], wanted: int) -> Deals:
        pools = self._pools
        kinds = [list(range(*ends)) for ends in pairwise(accumulate(map(len, pools), initial=0))]
        labels = [label for label, pool in enumerate(pools) for _ in pool]
        template = self._blanks.template([piece for pool in pools for piece in pool])
        # Each pool is given as a guessed deck is, since it is those that the dealer shuffles whole.
        return Deals(template, _NO_CHAIN, kinds, pools, [DeckGuess(pools, [])], [labels], 0, False)
