"""The same games give the same bytes, wherever they are played and however a run ends."""

import ctypes
import io
import json
import multiprocessing
import pickle
import signal
import socket
import sys
from concurrent.futures import Future
from types import SimpleNamespace

import pytest
from lab.planted import FAILING, race

from rulewright.lab import Plan, RunSettings, cluster, simulate, workers
from rulewright.lab.workers import WorkerError, interrupts_held

GAMES = 400


@pytest.fixture
def plan(tmp_path):
    """Its files are gone by the time that it is played."""
    position = tmp_path / "lucky.yaml"
    position.write_text("phase: race\nseat 1:\n  hand: [relic, gem]\n", encoding="utf-8")
    plan = Plan(race(tmp_path, FAILING), ["random", "random"], 5, position, rotate=True)
    position.unlink()
    (tmp_path / "rules.yaml").unlink()
    return plan


def played(plan, games=GAMES, **where):
    file = io.StringIO(newline="")
    return json.dumps(simulate(plan, RunSettings(games, csv=file, **where))), file.getvalue()


def test_two_processes_give_the_bytes_of_one(plan):
    seen = set()
    shared = played(plan, jobs=2, progress=lambda _: seen.update(multiprocessing.active_children()))
    assert shared == played(plan)
    assert len(seen) == 2
    assert not any(process.is_alive() for process in seen)


def test_ctrl_c_gives_the_results_of_a_shorter_run(plan):
    def interrupt(done):
        if done >= 20:
            raise KeyboardInterrupt

    stopped = played(plan, 10**6, progress=interrupt)
    games = json.loads(stopped[0])["games"]
    assert 20 <= games < 1000
    assert stopped == played(plan, games)


def test_lost_workers_give_the_results_so_far_to_a_caller_that_asks(plan):
    others, failures = set(multiprocessing.active_children()), []

    def kill_them(done):
        for process in set(multiprocessing.active_children()) - others if done >= 20 else ():
            process.kill()

    stopped = played(plan, 10**6, jobs=2, progress=kill_them, on_failure=failures.append)
    assert [type(failure) for failure in failures] == [WorkerError]
    assert stopped == played(plan, json.loads(stopped[0])["games"])


def test_an_interrupt_waits_for_the_end_of_a_held_block():
    steps = []
    with pytest.raises(KeyboardInterrupt), interrupts_held():
        signal.raise_signal(signal.SIGINT)
        steps.append("finished")
    assert steps == ["finished"]


def test_on_windows_a_new_process_inherits_a_console_that_ignores_ctrl_c(monkeypatch):
    calls = []
    kernel = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, ignore: calls.append(ignore))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    with workers.starting_processes():
        assert calls == [True]
    assert calls == [True, False]


@pytest.fixture
def distributed():
    return pytest.importorskip("distributed")


def local_cluster(distributed, count, **more):
    return distributed.LocalCluster(
        n_workers=count,
        threads_per_worker=1,
        host="127.0.0.1",
        protocol="tcp",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        **more,
    )


def test_a_cluster_gives_the_same_bytes_though_a_worker_is_killed(plan, distributed):
    others = set(multiprocessing.active_children())
    with local_cluster(distributed, 2) as local:
        victim, killed_at = next(iter(set(multiprocessing.active_children()) - others)), []

        def kill_one(done):
            if done >= GAMES // 10 and not killed_at:
                killed_at.append(done)
                victim.kill()

        shared = played(plan, cluster=local.scheduler_address, progress=kill_one)
        assert not victim.is_alive()
    assert killed_at[0] < GAMES
    assert shared == played(plan)


@pytest.mark.parametrize(("lost", "words"), [("worker", "has no workers"), ("scheduler", "stopped answering")])
def test_a_cluster_that_is_lost_gives_the_results_so_far(plan, distributed, monkeypatch, lost, words):
    monkeypatch.setattr(cluster, "_NEXT_WORKER_SECONDS", 0.1)
    failures, waits, closed = [], [], []
    with local_cluster(distributed, 1, processes=False) as local:

        def close(done):
            if done >= 20 and not closed:
                closed.append(local.sync((local.workers[0] if lost == "worker" else local.scheduler).close))

        told = {"progress": close, "on_wait": waits.append, "on_failure": failures.append}
        stopped = played(plan, 10**6, cluster=local.scheduler_address, **told)
    assert words in str(*failures)
    assert lost == "scheduler" or "Waiting" in str(*waits)
    assert stopped == played(plan, json.loads(stopped[0])["games"])


def test_a_batch_that_dask_drops_on_arrival_is_played_again(plan, distributed, monkeypatch):
    """Its executor sets a TypeError if the worker is lost between sending a result and its being handed over."""
    usual = distributed.cfexecutor.ClientExecutor.submit
    dropped = []

    def dropping(executor, *call):
        if dropped:
            return usual(executor, *call)
        dropped.append(Future())
        dropped[0].set_exception(TypeError("cannot unpack non-iterable Batch object"))
        return dropped[0]

    monkeypatch.setattr(distributed.cfexecutor.ClientExecutor, "submit", dropping)
    with local_cluster(distributed, 1, processes=False) as local:
        assert played(plan, 50, cluster=local.scheduler_address) == played(plan, 50)
    assert dropped


def test_a_cluster_is_sent_no_bytecode(plan, distributed, monkeypatch):
    """Another version of Python would crash on it."""
    sent = []
    for name in ("run", "submit"):
        usual = getattr(distributed.Client, name)

        def noting(client, *call, usual=usual, **options):
            sent.append(call)
            return usual(client, *call, **options)

        monkeypatch.setattr(distributed.Client, name, noting)
    with local_cluster(distributed, 1, processes=False) as local:
        assert played(plan, 3, cluster=local.scheduler_address) == played(plan, 3)
    assert len({function for function, *_ in sent}) == 2
    assert pickle.loads(pickle.dumps(sent)) == sent  # plain pickle takes a function only by its name


def test_a_worker_that_joins_late_with_another_version_refuses_to_play():
    with pytest.raises(WorkerError, match=r"Install Rulewright 99\.0 on every worker"):
        cluster.run_as_version("99.0", cluster.play_between, b"", 1, 1)


@pytest.mark.parametrize(("scheme", "words"), [("tcp", "not its dashboard's"), ("tls", "needs certificates")])
def test_an_address_at_which_no_scheduler_answers_is_a_plain_error(plan, distributed, monkeypatch, scheme, words):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(WorkerError, match=words):
        played(plan, cluster=f"{scheme}://127.0.0.1:{silent.getsockname()[1]}")


def test_a_cluster_without_dask_says_what_to_install(plan, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(WorkerError, match="the extra `cluster`"):
        played(plan, cluster="unused")
