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
def collector_paused() -> Iterator[None]:
    """It would go through the growing trees again and again, for up to a third of the time."""
    collects = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collects:
            gc.enable()


@contextmanager
def room_to_compile() -> Iterator[None]:
    with ONE_AT_A_TIME, collector_paused():
        usual = sys.getrecursionlimit()
        sys.setrecursionlimit(max(usual, _DEEPEST))
        try:
            yield
        finally:
            sys.setrecursionlimit(usual)
