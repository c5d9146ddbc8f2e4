"""Plays batches on a Dask cluster, whose machines may have other systems and other versions of Python.

So it is sent only plain data and functions that it can import, and is never waited for without a time limit.
"""

from __future__ import annotations

import logging
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager, suppress
from functools import partial
from importlib import metadata
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from rulewright.lab.batches import Batch, play_packed
from rulewright.lab.workers import WorkerError, Workers, result_of

_CONNECT_SECONDS = 10
_ANSWER_SECONDS = 30
_FIRST_WORKER_SECONDS, _NEXT_WORKER_SECONDS = 60, 20
_POLL_SECONDS, _CLOSE_SECONDS = 0.5, 2
_PACKAGE = "rulewright"
T = TypeVar("T")


@contextmanager
def cluster(packed: bytes, address: str, on_wait: Callable[[str], None] | None = None) -> Iterator[Workers]:
    """The rules go with each batch, so they can't be lost with a worker."""
    with cluster_pool(address, on_wait) as pool:
        yield Workers(
            lambda numbers: pool.submit(play_between, packed, numbers[0], numbers[-1]), pool.size, pool.result
        )


@contextmanager
def cluster_pool(address: str, on_wait: Callable[[str], None] | None = None) -> Iterator[Scheduler]:
    """Dask runs a job again if its worker is lost."""
    with _dask_silenced():
        client = _connect(address)
        try:
            scheduler = Scheduler(client, address, on_wait)
            scheduler.wait_for_a_worker(_FIRST_WORKER_SECONDS)
            scheduler.check_versions()
            yield scheduler
        finally:
            with suppress(Exception):  # the scheduler may be gone
                _within(_CLOSE_SECONDS, client.close)


def play_between(packed: bytes, first: int, last: int) -> Batch:
    return play_packed(packed, range(first, last + 1))


def run_as_version(version: str, job: Callable[..., T], *arguments: object) -> T:
    """What a cluster's worker runs. It may have joined since the versions were compared."""
    if (own := metadata.version(_PACKAGE)) != version:
        raise WorkerError(f"Install Rulewright {version} on every worker. One has {own}.")
    return job(*arguments)


class Scheduler:
    """One run's dealings with a Dask scheduler."""

    def __init__(self, client: Any, address: str, on_wait: Callable[[str], None] | None) -> None:
        self.client, self.address, self.on_wait = client, address, on_wait
        self.executor: Executor = client.get_executor(pure=False)
        self.version = metadata.version(_PACKAGE)
        self.workers, self.counted_at = 0, 0.0
        self.jobs = WeakKeyDictionary[Future[Any], Callable[[], Any]]()  # those that are out

    def check_versions(self) -> None:
        """Another version could play other games from the same seeds."""
        found = self._ask(lambda: self.client.run(metadata.version, _PACKAGE, on_error="return"))
        for worker, theirs in found.items():
            if theirs != self.version and not isinstance(theirs, OSError):  # one that was just lost does no harm
                has = theirs if isinstance(theirs, str) else "none"
                raise WorkerError(
                    f"Install Rulewright {self.version} on every worker. The one at `{worker}` has {has}."
                )

    def wait_for_a_worker(self, seconds: float) -> None:
        if self._count_workers():
            return
        trouble = f"The scheduler at `{self.address}` has no workers."
        if self.on_wait:
            self.on_wait(f"{trouble} Waiting {seconds:g} seconds for one.")
        deadline = time.monotonic() + seconds
        while not self._count_workers():
            if time.monotonic() > deadline:
                raise WorkerError(f"{trouble} Start some with `dask worker`.")
            time.sleep(_POLL_SECONDS)

    def size(self) -> int:
        if time.monotonic() - self.counted_at > _POLL_SECONDS:
            self.wait_for_a_worker(_NEXT_WORKER_SECONDS)
        return self.workers

    def submit(self, job: Callable[..., T], *arguments: object) -> Future[T]:
        future = self._ask(lambda: self.executor.submit(run_as_version, self.version, job, *arguments))
        self.jobs[future] = partial(job, *arguments)
        return future

    def result(self, future: Future[T]) -> T:
        if future.cancelled() or self._is_gone():
            raise self._lost()
        if isinstance(future.exception(), TypeError):  # Dask's, when a worker is lost just as its batch has come
            again: T = self.jobs[future]()
            return again
        return result_of(future)

    def _count_workers(self) -> int:
        self.workers, self.counted_at = len(self._ask(self.client.nthreads)), time.monotonic()
        return self.workers

    def _is_gone(self) -> bool:
        return bool(self.client.status != "running")

    def _ask(self, question: Callable[[], T]) -> T:
        try:
            return _within(_ANSWER_SECONDS, question, self._is_gone)
        except Exception as error:
            if isinstance(error, OSError) or self._is_gone():
                raise self._lost() from error
            hint = "Install the same versions of Dask and Rulewright on every machine."
            raise WorkerError(f"The scheduler at `{self.address}` failed ({error!r}). {hint}") from error

    def _lost(self) -> WorkerError:
        return WorkerError(f"The scheduler at `{self.address}` has stopped answering, so the run can't go on.")


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise WorkerError(
            'A cluster needs Dask. Install the extra `cluster`, or: pip install "dask[distributed]"'
        ) from None
    try:
        # Dask's own time limit doesn't hold once something, such as its dashboard, has taken the call.
        return _within(
            _CONNECT_SECONDS + _POLL_SECONDS,
            lambda: Client(address, timeout=_CONNECT_SECONDS, set_as_default=False),  # type: ignore[no-untyped-call]
        )
    except Exception as error:
        hint = "Give the address that `dask scheduler` prints after `Scheduler at`, and not its dashboard's."
        if address.startswith(("tls:", "wss:")):
            hint += " TLS needs certificates, under `distributed.comm.tls` in Dask's configuration."
        reason = str(error).partition("\n")[0].partition(" Instead got")[0] or type(error).__name__
        raise WorkerError(f"There is no Dask scheduler to be reached at `{address}` ({reason}). {hint}") from None


def _within(seconds: float, call: Callable[[], T], is_hopeless: Callable[[], bool] = lambda: False) -> T:
    """Raises TimeoutError if the call takes longer. It is then left behind, in a thread that holds nothing up."""
    answer: Future[T] = Future()

    def work() -> None:
        try:
            answer.set_result(call())
        except BaseException as error:
            answer.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    deadline = time.monotonic() + seconds
    while not wait([answer], _POLL_SECONDS).done:  # in short waits, or Windows wouldn't hear Ctrl-C
        if time.monotonic() > deadline or is_hopeless():
            raise TimeoutError(f"no answer in {seconds:.0f} seconds")
    return answer.result()


@contextmanager
def _dask_silenced() -> Iterator[None]:
    """Dask would print a traceback for each lost batch, and a table of the versions of packages that play no part."""
    with suppress(ImportError):
        import distributed  # noqa: F401  # which sets the levels of its logs
    # These stay silent afterwards, since a client that has lost its scheduler goes on logging once it is closed.
    for name in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Mismatched versions found")
        yield
