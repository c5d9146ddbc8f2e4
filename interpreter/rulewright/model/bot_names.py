"""The names of the built-in bots, which a seat or a persona can have."""

from __future__ import annotations

import re

BUILT_IN = ("random", "greedy", "mcts")
LEVELS = ("easy", "normal", "hard")
SIZES = "After `mcts:` come from 1 to 999999 playouts, as in `mcts:100`, or up to 600 seconds, as in `mcts:2s`."
_SIZED = re.compile(r"mcts:(?:([1-9][0-9]{0,5})|([0-9]{1,6}(?:\.[0-9]{1,3})?|\.[0-9]{1,3})(m?s))")
_MOST_SECONDS = 600


def search_size(name: str) -> tuple[int, float] | None:
    """The playouts or the seconds in a name such as `mcts:100` or `mcts:2s`."""
    if not (sized := _SIZED.fullmatch(name)):
        return None
    if sized[1]:
        return int(sized[1]), 0.0
    seconds = float(sized[2]) / (1000 if sized[3] == "ms" else 1)
    return (0, seconds) if 0.001 <= seconds <= _MOST_SECONDS else None
