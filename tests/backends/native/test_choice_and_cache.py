"""Which back end plays, what is said when the native one can't, and the cache of its code."""

import os
import shutil
import sys

import pytest
import wasmtime

import rulewright
from rulewright import cache
from rulewright.backends.choice import VARIABLE
from rulewright.backends.native import library, machine
from rulewright.backends.native.assembly import ModuleText
from rulewright.cache import CacheEntry
from rulewright.lab import Plan, RunSettings, simulate, sweep
from rulewright.language.builtins import dice
from support import write_ruleset

RULES = """
options: {goal: {default: 9}}
counters: {pot: {}}
phases: {main: {turns: forever, offer: go}}
actions: {go: {choose: {dice: 1 to 2}, do: pot += sum(roll(dice))}}
endings: {done: {when: pot > goal, winners: active}}
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv(VARIABLE, raising=False)
    return tmp_path / "cache"


@pytest.fixture
def compilations(monkeypatch):
    made, text = [], ModuleText.text
    monkeypatch.setattr(ModuleText, "text", lambda self: made.append(1) or text(self))
    return made


def played(game, notices=None):
    return simulate(Plan(game), RunSettings(20, on_notice=None if notices is None else notices.append))


def test_code_is_compiled_once_for_each_version_of_the_rules(folder, compilations, game_of):
    first = played(game_of(RULES))
    assert (played(game_of(RULES)), len(compilations)) == (first, 1)
    for count, changed in enumerate([game_of(RULES, goal=30), game_of(RULES.replace("1 to 2", "2 to 3"))], 2):
        assert played(changed) != first
        assert len(compilations) == count


@pytest.mark.parametrize("damage", [lambda kept: kept[:-9], lambda kept: kept[:99] + b"?" + kept[100:], lambda _: b""])
def test_a_damaged_file_is_made_again(folder, compilations, game_of, damage):
    first = played(game_of(RULES))
    (path,) = folder.glob("native-*")
    path.write_bytes(damage(path.read_bytes()))
    assert (played(game_of(RULES)), played(game_of(RULES)), len(compilations)) == (first, first, 2)


def test_so_is_code_for_other_rules_or_from_another_version(folder, compilations, game_of, monkeypatch):
    first = played(game_of(RULES))
    (path,) = folder.glob("native-*")
    played(game_of(RULES, goal=30))
    shutil.copy(*set(folder.glob("native-*")) - {path}, path)
    assert (played(game_of(RULES)), len(compilations)) == (first, 3)
    with monkeypatch.context() as patch:
        patch.setattr(CacheEntry, "read", lambda _: b"what another wasmtime wrote")
        assert (played(game_of(RULES)), len(compilations)) == (first, 4)
    monkeypatch.setattr(machine, "_own_code", lambda: b"a later release")
    assert (played(game_of(RULES)), len(compilations)) == (first, 5)


def test_a_cache_that_cannot_be_written_only_costs_time(folder, game_of):
    game, notices = game_of(RULES), []
    shutil.rmtree(folder, ignore_errors=True)
    folder.write_text("in the way", encoding="utf-8")
    assert (played(game, notices)["games"], notices) == (20, [])


def test_the_cache_drops_what_was_used_longest_ago(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 400)
    entries = [CacheEntry("native", bytes([key])) for key in range(4)]
    for age, entry in enumerate(entries[:3]):
        entry.write(bytes(100))
        os.utime(entry.path, (age, age))
    entries[0].read()
    entries[3].write(bytes(100))
    assert [entry.path.exists() for entry in entries] == [True, False, True, True]


def test_compiled_code_that_comes_with_a_ruleset_is_never_read(folder, compilations, tmp_path, monkeypatch):
    (home := tmp_path / "game").mkdir()
    write_ruleset(home, RULES)
    played(rulewright.load(home))
    (path,) = folder.glob("native-*")
    shutil.move(path, home / path.name)
    monkeypatch.chdir(home)
    played(rulewright.load(home))
    assert len(compilations) == 2


def _no_wasmtime(monkeypatch):
    monkeypatch.setitem(sys.modules, "wasmtime", None)


def _no_room(monkeypatch):
    def refuse(*_):
        raise wasmtime.WasmtimeError("mmap failed to reserve 0x104000000 bytes")

    monkeypatch.setattr(wasmtime, "Instance", refuse)


def _no_body(monkeypatch):
    monkeypatch.delitem(library._FORMS, dice.throw)


@pytest.mark.parametrize(
    ("hinder", "words"),
    [(_no_wasmtime, "wasmtime can't be loaded"), (_no_room, "can't run here (mmap"), (_no_body, "`throw`")],
)
def test_python_serves_where_native_code_cannot_and_says_so_once(folder, game_of, monkeypatch, hinder, words):
    def swept(notices):
        points = [({"goal": goal}, Plan(game_of(RULES, goal=goal))) for goal in (5, 6)]
        return sweep(points, RunSettings(10, on_notice=notices.append))

    with monkeypatch.context() as patch:
        hinder(patch)
        results = swept(notices := [])
    assert len(notices) == 1
    assert words in notices[0] and "Python plays instead" in notices[0]
    assert (swept(notices), len(notices)) == (results, 1)


def test_rules_too_deep_for_python_are_not_played_natively_either(folder, game_of):
    chain = "".join(f"  e{at}: {{do: e{at + 1}()}}\n" for at in range(520))
    game = game_of(f"{RULES.replace('pot += sum(roll(dice))', 'e0()')}effects:\n{chain}  e520: {{do: pot += 10}}\n")
    played(game, notices := [])
    assert "more than 500 deep" in notices[0]


def test_python_can_be_asked_for_and_a_slip_is_refused(folder, compilations, game_of, monkeypatch):
    monkeypatch.setenv(VARIABLE, " Python ")
    played(game_of(RULES), notices := [])
    assert (compilations, notices) == ([], [])
    monkeypatch.setenv(VARIABLE, "nativ")
    with pytest.raises(rulewright.RulesetError, match="RULEWRIGHT_BACKEND is `nativ`") as refusal:
        played(game_of(RULES))
    assert "`native`" in refusal.value.problems[0].hint
