"""Where batches are played: in processes on this machine, or on a Dask cluster."""

from __future__ import annotations

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple

from rulewright.lab.batches import Batch, play_packed

_MOST_PROCESSES = 61  # Windows can wait for no more
_CONNECT_SECONDS, _WORKER_SECONDS = 10, 60


class WorkerError(OSError):
    """The games can't be handed out, or didn't come back."""


class Workers(NamedTuple):
    submit: Callable[[range], Future[Batch]]
    size: Callable[[], int]


def cores() -> int:
    """Those that this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


@contextmanager
def on_interrupt(handler: Any) -> Iterator[None]:
    """Handle Ctrl-C in another way for a while. Only the main thread ever hears of it."""
    usual = signal.getsignal(signal.SIGINT)
    if usual is None or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def processes(packed: bytes, count: int) -> Iterator[Workers]:
    count = min(count, _MOST_PROCESSES) if os.name == "nt" else count
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _begin_working)

    def submit(numbers: range) -> Future[Batch]:
        if len(set(multiprocessing.active_children()) - others) >= count:
            return pool.submit(play_packed, packed, numbers)
        # This starts a process, which must be deaf to Ctrl-C even while it loads.
        with on_interrupt(signal.SIG_IGN):
            return pool.submit(play_packed, packed, numbers)

    try:
        yield Workers(submit, lambda: count)
    except BaseException:
        for process in set(multiprocessing.active_children()) - others:
            process.terminate()  # or it would finish its game first, which can take minutes
        raise
    finally:
        pool.shutdown()


def _begin_working() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def cluster(packed: bytes, address: str) -> Iterator[Workers]:
    """Dask plays a batch again if its worker is lost. The rules go with each batch, so they can't be lost with it."""
    client = _connect(address)
    try:
        _check_workers(client, address)
        executor = client.get_executor(pure=False)
        yield Workers(lambda numbers: executor.submit(play_packed, packed, numbers), lambda: len(client.nthreads()))
    finally:
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it would report each cancelled batch
        client.close()


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise WorkerError(
            'A cluster needs Dask. Install the extra `cluster`, or: pip install "dask[distributed]"'
        ) from None
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError) as error:
        hint = "Give the address that `dask scheduler` prints when it starts."
        raise WorkerError(f"There is no Dask scheduler at `{address}` ({error}). {hint}") from None


def _check_workers(client: Any, address: str) -> None:
    """Another version could play other games from the same seeds."""

    def version() -> str:  # nested, so that it is sent whole to a worker that lacks this module
        from importlib import metadata

        return next((found.version for found in metadata.distributions(name="rulewright")), "none")

    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError:
        raise WorkerError(f"The scheduler at `{address}` has no workers. Start some with `dask worker`.") from None
    for worker, theirs in client.run(version, on_error="ignore").items():
        if theirs != version():
            raise WorkerError(f"Install Rulewright {version()} on every worker. The one at `{worker}` has {theirs}.")
