"""Where batches are played: what a run needs of its workers, and the processes on this machine."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from rulewright.lab.batches import Batch, play_packed

_MOST_PROCESSES = 61  # Windows can wait for no more
# A terminal sends these to every process of a run. The first process alone answers, and it ends the others.
_FROM_TERMINAL = [getattr(signal, name) for name in ("SIGINT", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
T = TypeVar("T")
Submit = Callable[..., Future[Any]]  # takes a function that a worker can import, and its arguments


class WorkerError(OSError):
    """The games can't be handed out, or didn't come back."""


def result_of(future: Future[T]) -> T:
    try:
        return future.result()
    except (Exception, CancelledError) as error:
        raise _failure(error) from error


def _failure(error: BaseException) -> WorkerError:
    return WorkerError(f"A worker failed, so the run can't go on. {type(error).__name__}: {error}")


class Workers(NamedTuple):
    """Whatever plays batches. Each function raises WorkerError once the run can't go on."""

    submit: Callable[[range], Future[Batch]]
    size: Callable[[], int]
    result: Callable[[Future[Batch]], Batch] = result_of


def cores() -> int:
    """Those that this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Ctrl-C, and any other request to stop that the program handles, waits until the end of the block."""
    if threading.current_thread() is not threading.main_thread():  # no other hears of them
        yield
        return
    numbers = (*_FROM_TERMINAL, signal.SIGTERM)
    usual = {number: handler for number in numbers if callable(handler := signal.getsignal(number))}
    held: list[int] = []
    try:
        for number in usual:
            signal.signal(number, lambda heard, _: held.append(heard))
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
        if held:
            usual[held[0]](held[0], None)


@contextmanager
def starting_processes() -> Iterator[None]:
    """A process that starts in this block is deaf to the terminal, even while it loads."""
    with interrupts_held():
        if sys.platform == "win32":
            from ctypes import windll

            # Windows passes on this setting of the console's, and not a signal's handler.
            windll.kernel32.SetConsoleCtrlHandler(None, True)
            try:
                yield
            finally:
                windll.kernel32.SetConsoleCtrlHandler(None, False)
        else:
            usual = signal.pthread_sigmask(signal.SIG_BLOCK, _FROM_TERMINAL)
            try:
                yield
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, usual)


@contextmanager
def processes(packed: bytes, count: int) -> Iterator[Workers]:
    with process_pool(count) as submit:
        yield Workers(partial(submit, play_packed, packed), lambda: count)


@contextmanager
def process_pool(count: int) -> Iterator[Submit]:
    """An exception in the block ends the processes at once. Otherwise they finish what they were given."""
    count = min(count, _MOST_PROCESSES) if os.name == "nt" else count
    others = set(multiprocessing.active_children())
    with starting_processes():  # this starts the one that keeps track of semaphores
        pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), begin_working)

    def submit(job: Callable[..., T], *arguments: object) -> Future[T]:
        is_full = len(set(multiprocessing.active_children()) - others) >= count
        try:
            with interrupts_held() if is_full else starting_processes():
                return pool.submit(job, *arguments)
        except (BrokenExecutor, OSError) as error:
            raise _failure(error) from error

    try:
        yield submit
    except BaseException:
        for process in set(multiprocessing.active_children()) - others:
            process.terminate()  # or it would finish its game first, which can take minutes
        # If one was half way through sending a batch, the pool would wait for the rest while this end is open.
        with suppress(AttributeError):
            pool._result_queue._writer.close()  # type: ignore[attr-defined]  # noqa: SLF001
        raise
    finally:
        pool.shutdown()


def begin_working() -> None:
    """What a worker process does first: it leaves Ctrl-C to its parent, and ends when that does."""
    for number in _FROM_TERMINAL:
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
