"""The same games give the same bytes, wherever they are played and however a run ends."""

import io
import json
import multiprocessing
import sys

import pytest
from lab.planted import FAILING, race

from rulewright.lab import Plan, Run, simulate
from rulewright.lab.workers import WorkerError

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
    return json.dumps(simulate(plan, Run(games, csv=file, **where))), file.getvalue()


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


def test_a_cluster_gives_the_same_bytes_though_a_worker_is_killed(plan):
    distributed = pytest.importorskip("distributed")
    others = set(multiprocessing.active_children())
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        victim, killed_at = next(iter(set(multiprocessing.active_children()) - others)), []

        def kill_one(done):
            if done >= GAMES // 10 and not killed_at:
                killed_at.append(done)
                victim.kill()

        shared = played(plan, cluster=cluster.scheduler_address, progress=kill_one)
        assert not victim.is_alive()
    assert killed_at[0] < GAMES
    assert shared == played(plan)


def test_a_cluster_without_dask_says_what_to_install(plan, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(WorkerError, match="the extra `cluster`"):
        played(plan, cluster="unused")
