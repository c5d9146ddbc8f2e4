"""What any back end needs of the process while it compiles."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

_DEEPEST = 6_000  # Python calls, as the compiler's own go down its trees
ONE_AT_A_TIME = RLock()  # a bot may think in one thread while the table is drawn in another


@contextmanager
def room_to_compile() -> Iterator[None]:
    with ONE_AT_A_TIME:
        usual, collects = sys.getrecursionlimit(), gc.isenabled()
        gc.disable()  # it would go through the growing trees again and again, for a third of the time
        sys.setrecursionlimit(max(usual, _DEEPEST))
        try:
            yield
        finally:
            sys.setrecursionlimit(usual)
            if collects:
                gc.enable()
