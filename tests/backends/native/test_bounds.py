"""Native code is bounded in time and memory, whatever the rules are."""

import pytest

from rulewright import limits
from rulewright.backends.choice import Backend
from rulewright.backends.native.machine import Machine
from rulewright.lab import Plan
from rulewright.lab.columns import PlayedGames
from rulewright.lab.simulator import Simulator
from support.native import NativeTable

ENDLESS = """
components: {card: {copies: 30}}
zones: {deck: {holds: card, starts_with: every card}}
counters: {recent: {type: list of number}, pot: {}}
phases: {main: {turns: forever, offer: go}}
actions: {go: {choose: {size: 1 to 9}, do: [move deck.top under deck, "recent = last(recent + [size], 20)", STEP]}}
endings: {never: {when: pot < 0, outcome: draw}}
"""


def native_row(game):
    simulator = Simulator(Plan(game), Backend.NATIVE)
    assert simulator.prepare() is None
    simulator._native.play(games := PlayedGames(simulator.columns, range(1, 2)))
    return simulator, list(games.cells)


def test_the_arena_stays_small_in_a_game_of_the_greatest_length(game_of):
    simulator, row = native_row(game_of(ENDLESS.replace("STEP", "pot = sum(recent)")))
    machine = simulator._native._program.machine
    assert row[simulator.columns.decisions] == limits.DECISIONS
    assert row[simulator.columns.unfinished] == 1
    beyond = machine.read_at(machine.arena_start + 300_000, 100_000)
    assert not any(beyond), "nothing has ever been written there"


def test_a_state_is_the_same_after_it_has_been_compacted(game_of):
    game = game_of(ENDLESS.replace("STEP", "pot = count(1 to 3000) + sum(recent)") + "turn_limit: 200")
    simulator, row = native_row(game)
    assert row == simulator.play(1).row


def test_a_long_game_is_played_in_many_short_calls(game_of, monkeypatch):
    """Ctrl-C is heard only between calls."""
    calls, call = [], Machine.call
    monkeypatch.setattr(Machine, "call", lambda *args: calls.append(1) or call(*args))
    heavy = "pot = count(x for x in 1 to 20000 where it > size + pot)"
    simulator, row = native_row(game_of(ENDLESS.replace("STEP", f'"{heavy}"') + "turn_limit: 300"))
    assert row[simulator.columns.turns] == 300
    assert len(calls) >= 4


@pytest.mark.parametrize(
    "step",
    [
        "{while: pot >= 0, do: pot = 1}",
        '{for: n in 1 to 400, do: "pot = count((n to 19000) without (n + 1 to 19000))"}',  # quick only if it is hashed
        '{for: n in 1 to 3000, do: "recent = reversed(long + [n])"}',  # it fills the arena, and Python frees as it goes
    ],
)
def test_native_code_gives_up_a_move_that_is_too_much_for_it(game_of, step):
    rules = ENDLESS.replace("STEP", step).replace("pot: {}", "pot: {}, long: {start: 1 to 9000}")
    table = NativeTable(game_of(rules))
    assert table.start(1)
    assert not table.play(0)
    assert table.start(1), "a new machine has taken its place"


def test_python_then_plays_that_game_to_its_end(game_of):
    step = '{for: n in 1 to 3000, do: "recent = reversed(long + [n])"}'
    rules = ENDLESS.replace("STEP", step).replace("pot: {}", "pot: {}, long: {start: 1 to 9000}") + "turn_limit: 1"
    simulator, row = native_row(game_of(rules))
    games = simulator.play_stretch(range(1, 2))
    assert (row, games.errors, list(games.column(simulator.columns.unfinished))) == ([], {}, [1])
