"""Commands that are killed, and commands that run at once."""

import os
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from packages.samples import FILES, RULES, installed, package, run, tree, write

import rulewright
from rulewright.packages import install, staging, uninstall
from rulewright.source import archive
from rulewright.source.scratch import scratch_folder

NEWER = FILES | {"rules.yaml": RULES.replace("1.0.0", "2.0.0")}
# Ends at once, with no clearing up, as a process that is killed does.
DIES_AFTER_MOVES = """
import os, sys
from rulewright.packages import install, uninstall
moves, rename = int(sys.argv[1]), os.rename
def dying(*paths):
    global moves
    if moves:
        rename(*paths)
    moves -= 1
    if moves <= 0:
        os._exit(9)
os.rename = dying
"""


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def killed(code, moves=0):
    assert subprocess.run([sys.executable, "-c", DIES_AFTER_MOVES + code, str(moves)], check=False).returncode == 9


@pytest.mark.parametrize(("moves", "version"), [(0, "1.0.0"), (1, "1.0.0"), (2, "2.0.0")])
def test_after_a_killed_replacement_one_version_is_whole_and_nothing_else_stays(home, temporary, moves, version):
    install("race")
    write("newer", NEWER)
    killed("install('newer', replace=True)", moves)
    assert os.listdir(temporary) and any(name.startswith(".") for name in os.listdir(home / "rulesets"))
    assert run("install", "nowhere").exit_code == 1
    assert installed()["race"] == version and install({"1.0.0": "race", "2.0.0": "newer"}[version]).was_there
    assert os.listdir(home / "rulesets") == ["race"] and not os.listdir(temporary)


def test_a_killed_uninstall_is_finished(home):
    install("race")
    killed("uninstall('race')", 1)
    assert "is not installed" in run("uninstall", "race").stderr
    assert not os.listdir(home / "rulesets")


def test_a_package_that_a_killed_process_had_open_is_cleared(temporary):
    Path("race.zip").write_bytes(package())
    killed("import rulewright; rulewright.load('race.zip'); os._exit(9)")
    assert os.listdir(temporary)
    install("race")
    assert not os.listdir(temporary)


def test_what_is_in_use_or_is_not_ours_is_never_cleared(home, temporary):
    write(home / "rulesets", {".git/HEAD": "", ".my_games/notes.txt": "mine", ".abcdefgh": "a file"})
    write(temporary, {"rulewright-notes/work/notes.txt": "mine"})
    with scratch_folder() as in_use:
        write(in_use, {"rules.yaml": RULES})
        before = tree(home / "rulesets"), tree(temporary)
        install("race")
        uninstall("race")
        assert (tree(home / "rulesets"), tree(temporary)) == before


def test_the_old_version_is_kept_even_if_it_can_not_be_put_back_at_once(monkeypatch):
    install("race")
    rename = os.rename

    def only_out(source, target):
        if Path(target).name != "old":
            raise PermissionError(13, "Permission denied", str(target))
        rename(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "rename", only_out)
        assert run("install", write("newer", NEWER), "--replace").exit_code == 1
    assert install("race").was_there


def at_once(monkeypatch, *jobs):
    """What each gives, or the code of its refusal. Each waits a while for the other before it moves anything."""
    meeting, rename = threading.Barrier(len(jobs)), os.rename

    def rename_together(*paths):
        with suppress(threading.BrokenBarrierError):
            meeting.wait(0.5)
        rename(*paths)

    def outcome(job):
        try:
            return job()
        except rulewright.RulesetError as error:
            return error.problems[0].code

    monkeypatch.setattr(os, "rename", rename_together)
    with ThreadPoolExecutor(len(jobs)) as pool:
        return set(pool.map(outcome, jobs))


def test_of_two_installs_at_once_the_second_finds_the_first(home, monkeypatch):
    assert at_once(monkeypatch, *[lambda: install("race").was_there] * 2) == {False, True}
    assert os.listdir(home / "rulesets") == ["race"]


def test_two_games_that_bring_the_same_id_are_not_both_installed(monkeypatch):
    write("dash", FILES | {"rules.yaml": RULES.replace("id: race", "id: dash")})
    write("dash", {"house-rules/hats/rules.yaml": FILES["house-rules/hats/rules.yaml"].replace("race", "dash")})
    jobs = (lambda name=name: install(name).was_there for name in ("race", "dash"))
    assert at_once(monkeypatch, *jobs) == {False, "already-there"}


def test_of_two_uninstalls_at_once_the_second_finds_nothing(monkeypatch):
    install("race")
    assert at_once(monkeypatch, *[lambda: uninstall("race").entry.id] * 2) == {"race", "not-found"}


def test_a_long_wait_ends_in_a_plain_message(monkeypatch):
    monkeypatch.setattr(staging, "_WAIT_SECONDS", 0)
    with staging.shelf_held():
        result = run("install", "race")
    assert result.exit_code == 1 and "Another `install` or `uninstall`" in result.stderr
    assert not installed()


def test_where_there_are_no_locks_it_installs_and_clears_nothing(home, monkeypatch):
    def no_locks(*_, **__):
        raise OSError(37, "No locks available")

    write(home / "rulesets", {".a1b2c3d4/new/rules.yaml": RULES})
    monkeypatch.setattr("filelock.FileLock.acquire", no_locks)
    install("race")
    assert sorted(os.listdir(home / "rulesets")) == [".a1b2c3d4", "race"]


def test_two_threads_that_open_one_package_share_its_folder(monkeypatch):
    Path("race.zip").write_bytes(package(release="0.0.1"))
    meeting, write_files = threading.Barrier(2), archive.write_files

    def write_together(folder, files):
        write_files(folder, files)
        meeting.wait(10)
        folders.append(folder)

    folders = []
    monkeypatch.setattr(archive, "write_files", write_together)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(archive.unpack, [Path("race.zip")] * 2)
    assert [folder for folder in folders if folder.exists()] == [first.folder] == [second.folder]
