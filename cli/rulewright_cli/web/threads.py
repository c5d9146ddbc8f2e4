"""Runs a table's work in a thread, so that a slow game or a slow disk holds up no other table."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
_WAIT = 0.004  # seconds
_MOST_WAITS = 4
_POOL = ThreadPoolExecutor(64)  # they mostly wait for the disk, and a few slow games must not use them all


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """The loop stands still while the work is quick and is using the processor.

    Python runs one thread at a time, so nothing is lost by that. Moves then finish in the order that they came, and
    not all late together, and none has to pass the interpreter to and fro.
    """
    future = _POOL.submit(work, *args, **kwargs)
    for _ in range(_MOST_WAITS):
        used = time.process_time()
        if wait([future], _WAIT).done:
            return future.result()
        if time.process_time() - used < _WAIT / 2:
            break
    return await asyncio.wrap_future(future)
