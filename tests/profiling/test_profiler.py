"""A profile charges work to the lines that did it. Here the clock counts Python's instructions, so nothing is timed."""

import sys
from contextlib import suppress
from itertools import count

import pytest
from oracle.generator import ruleset_text

import rulewright
from rulewright.backends.python import stopwatch
from rulewright.lab import Plan
from rulewright.lab.simulator import Simulator
from rulewright.language import slots
from rulewright.profiling import Profiler, Stop, hint_for
from rulewright.runtime.interface import engine_of
from support import shipped, write_ruleset

RULES = """
counters: {total: {}, turns_left: {start: 6}}
formulas:
  worth:
    takes: {n: number}
    is: FORMULA
phases: {main: {turns: forever, offer: pick}}
actions:
  pick:
    choose:
      low: 1 to 3
      high: HIGH
    requires:
      apart: CONDITION
    do:
      - total += worth(low)
      - turns_left -= 1
rules:
  bonus:
    after: pick
    if: RULE_IF
    do: RULE_DO
standing: STANDING
invariants:
  sane: INVARIANT
endings:
  over:
    when: ENDING
    outcome: draw
"""
CHEAP = {
    "FORMULA": "n + total / 100",
    "HIGH": "1 to 2",
    "CONDITION": "low + total != high",
    "RULE_IF": "total > 0",
    "RULE_DO": "total += 1",
    "STANDING": "total",
    "INVARIANT": "total >= 0",
    "ENDING": "turns_left == 0",
}
HEAVY = "count(1 to 400 where it + total == 7)"


def rules_with(folder, **planted):
    text = RULES
    for word, value in (CHEAP | planted).items():
        text = text.replace(word, value)
    return write_ruleset(folder, text)


def profiled(game, games=1, seats=None):
    """With a clock that goes on by 1 for each instruction of the compiled rules."""
    now = [0]

    def tick(frame, event, _):
        now[0] += 1
        return tick

    def on_call(frame, event, _):
        frame.f_trace_opcodes = frame.f_code.co_filename == "<rules>"
        return tick if frame.f_trace_opcodes else None

    profiler, usual = Profiler(game, seats, seed=1, clock=lambda: now[0]), sys.gettrace()
    sys._getframe().f_trace_opcodes = True  # Python 3.12 makes such events only if a frame wants them already
    sys.settrace(on_call)
    try:
        return profiler.run(games, None)
    finally:
        sys.settrace(usual)


def line_of(cost):
    return cost.line.span.file.text.splitlines()[cost.line.span.line - 1]


def by_title(profile):
    return {cost.line.title: cost for cost in reversed(profile.lines)}


@pytest.mark.parametrize(
    ("word", "planted", "title", "runs", "hint"),
    [
        (
            "CONDITION",
            f"{HEAVY} < high + low",
            "action `pick`, requirement `apart`",
            36,
            "",
        ),
        ("FORMULA", f"n + {HEAVY}", "formula `worth`", 6, ""),
        ("RULE_IF", f"{HEAVY} < 5", "rule `bonus`, `if`", 6, "`and` stops"),
        ("RULE_DO", f"total += {HEAVY}", "rule `bonus`, a step", 6, ""),
        ("HIGH", "1 to 400 where it + low + total < total + 6", "action `pick`, choice `high`", 18, ""),
        ("STANDING", HEAVY, "`standing`", 12, "Bots work it out"),
        ("INVARIANT", f"{HEAVY} < 5", "invariant `sane`", 6, "every decision"),
        ("ENDING", f"{HEAVY} < 5 and turns_left == 0", "ending `over`, `when`", 6, "end_of_turn"),
    ],
)
def test_a_costly_line_comes_first(tmp_path, word, planted, title, runs, hint):
    profile = profiled(rulewright.load(rules_with(tmp_path, **{word: planted})))
    first = profile.lines[0]
    assert (first.line.title, first.line.text, first.runs, profile.decisions) == (title, planted, runs, 6)
    assert planted in line_of(first)
    assert first.own > 0.75
    assert hint in hint_for(first, profile) if hint else not hint_for(first, profile)
    assert sum(cost.own for cost in profile.lines) + profile.flow == pytest.approx(1)


def test_shares_follow_the_work_and_a_caller_answers_for_its_formula(tmp_path):
    planted = {"FORMULA": f"n + {HEAVY.replace('400', '1200')}", "RULE_DO": f"total += {HEAVY}"}
    profile = profiled(rulewright.load(rules_with(tmp_path, **planted)))
    formula, rule = profile.lines[:2]
    assert formula.own / rule.own == pytest.approx(3, rel=0.05)
    (caller,) = (cost for cost in profile.lines if cost.line.text == "total += worth(low)")
    assert caller.own < 0.01
    assert caller.total == pytest.approx(caller.own + formula.own)
    assert formula.callers == {caller.line: 6}
    (action,) = (cost for cost in profile.definitions if cost.line.definition == "action `pick`")
    assert action.total == pytest.approx(action.own + formula.own)


def test_a_condition_that_is_tried_for_thousands_of_combinations_says_so(tmp_path):
    path = rules_with(tmp_path, HIGH="1 to 1000", CONDITION="low * high + total == total + 1")
    profile = profiled(rulewright.load(path))
    first = profile.lines[0]
    assert (first.line.title, profile.per_decision(first)) == ("action `pick`, requirement `apart`", 3000)
    assert "every combination" in hint_for(first, profile)


def test_a_while_loop_answers_for_its_rounds(tmp_path):
    path = rules_with(tmp_path, RULE_DO="[{while: total < 900 * (7 - turns_left), do: total += 1}]")
    loop = by_title(profiled(rulewright.load(path)))["rule `bonus`, `while` step"]
    assert loop.runs == 6 and loop.total > 0.95


def test_a_list_that_is_gone_through_in_its_caller_is_charged_to_its_formula(game_of):
    game = game_of("""
        counters: {total: {}}
        formulas:
          spares: 1 to 300 where it * it + total * it + total > it + it + total
          depth: {takes: {n: number}, gives: number, is: 0 if n == 0 else 1 + depth(n - 1)}
        phases: {main: {turns: forever, offer: go}}
        actions: {go: {do: [total += count(spares()), total -= depth(3)]}}
        endings: {over: {when: total > 500, outcome: draw}}
    """)
    profile = profiled(game)
    assert (profile.lines[0].line.title, profile.lines[0].runs) == ("formula `spares`", 2)
    assert by_title(profile)["formula `depth`"].runs == 8
    assert all(cost.total <= 1 for cost in profile.lines)


def test_lines_of_house_rules_included_files_and_cells_point_at_their_own_file(tmp_path):
    (tmp_path / "cards.csv").write_text(f"name,power\nImp,total += 1\nOgre,total += 2; total += {HEAVY}\n", "utf-8")
    (tmp_path / "more.yaml").write_text(f"formulas:\n  extra: {HEAVY}\n", "utf-8")
    base = write_ruleset(
        tmp_path,
        """
        include: [more.yaml]
        components: {card: {fields: {power: steps}, csv: cards.csv}}
        zones: {deck: {holds: card, starts_with: every card}}
        counters: {total: {}}
        phases: {main: {turns: forever, offer: go}}
        actions: {go: {do: [{for: card in every card, do: card.power()}, total += extra()]}}
        endings: {over: {when: total > 9, outcome: draw}}
        """,
    )
    house = tmp_path / "house.yaml"
    header = "format: 1\nid: house\nname: House\nversion: 1.0.0\nextends: ./rules.yaml\n"
    house.write_text(f"{header}add:\n  rules.tax:\n    after: go\n    do: total += {HEAVY}\n", "utf-8")
    profile = profiled(rulewright.load(base, [house]))
    found = {(cost.line.span.file.name, cost.line.span.line, cost.line.title) for cost in profile.lines[:3]}
    assert found == {
        (str(tmp_path / "cards.csv"), 3, "card `Ogre`, `power`"),
        (str(tmp_path / "more.yaml"), 2, "formula `extra`"),
        (str(house), 9, "rule `tax`, a step"),
    }
    assert {cost.runs for cost in profile.lines[:3]} == {profile.decisions}
    assert {cost.line.text for cost in profile.lines[:3]} == {HEAVY, f"total += {HEAVY}"}


def test_the_moves_that_a_bot_imagines_are_counted(tmp_path):
    game = rulewright.load(rules_with(tmp_path))
    at_random, greedy = (by_title(profiled(game, seats=[bot])) for bot in ("random", "greedy"))
    assert greedy["`standing`"].runs > 5 * at_random["`standing`"].runs
    assert greedy["rule `bonus`, `if`"].runs > 5 * at_random["rule `bonus`, `if`"].runs


def test_a_formula_that_is_used_very_often_is_traced_to_its_user(game_of):
    game = game_of("""
        counters: {gold: {per: player}, total: {}}
        formulas: {wealth: {takes: {who: player}, is: sum(n * who.gold for n in 1 to 20)}}
        phases: {main: {turns: forever, offer: go}}
        actions: {go: {choose: {size: 1 to 2}, do: [{for: n in 1 to 60, do: total += wealth(me) + 1}]}}
        endings: {over: {when: total > 100, outcome: draw}}
    """)
    profile = profiled(game)
    assert "Most of its uses come from action `go`, a step" in hint_for(profile.lines[0], profile)


def test_a_line_gets_no_hint_for_how_often_bots_imagine_it(tmp_path):
    game = rulewright.load(rules_with(tmp_path, HIGH="1 to 9"))
    profile = profiled(game, seats=["greedy"])
    requirement = by_title(profile)["action `pick`, requirement `apart`"]
    assert profile.per_decision(requirement) > 1000 and requirement.total > 0.1
    assert hint_for(requirement, profile) == ""


def test_a_fault_is_kept_with_its_game_and_the_other_games_go_on(tmp_path):
    game = rulewright.load(rules_with(tmp_path, RULE_DO="total += 1 / (random(1 to 12) - 1)"))
    profile, simulator = profiled(game, games=8), Simulator(Plan(game, seed=1))
    errors = {number: error for number in range(1, 9) if (error := simulator.play(number).error)}
    assert 0 < profile.faults == len(errors) == 8 - profile.ended < 8
    number, fault = profile.first_fault
    assert (number, fault.problem, fault.chain) == (min(errors), errors[number].problem, errors[number].chain)
    assert by_title(profile)["rule `bonus`, a step"].total < 0.5  # the line is left, though its fault skipped that


def test_time_can_run_out_in_the_middle_of_a_move(tmp_path):
    path = rules_with(tmp_path, RULE_DO="[{while: total > 0, do: total += 1}]")
    ticks = count(step=10_000)
    profile = Profiler(rulewright.load(path), clock=lambda: next(ticks)).run(None, 0.1)
    assert (profile.stop, profile.games, profile.decisions, profile.faults) == (Stop.SECONDS, 1, 1, 0)
    assert profile.stopped_in.definition == "rule `bonus`"


def test_ctrl_c_gives_the_profile_so_far(tmp_path):
    def interrupt(so_far, seconds):
        if so_far.decisions > 20:
            raise KeyboardInterrupt

    profile = Profiler(rulewright.load(rules_with(tmp_path, ENDING="turns_left > 99"))).run(None, None, interrupt)
    assert (profile.stop, profile.ended) == (Stop.INTERRUPTED, 0)
    assert by_title(profile)["rule `bonus`, `if`"].runs >= 20


def test_the_cost_of_timing_and_the_time_of_other_programs_are_taken_off(monkeypatch):
    """Reading the clock takes 100, a line's work 7, and once the thread is kept waiting. The control has no lines."""
    now = {"wall": 0, "busy": 0}

    def work(busy, idle=0):
        now.update(wall=now["wall"] + busy + idle, busy=now["busy"] + busy)
        return now["wall"]

    monkeypatch.setattr(stopwatch, "_has_fine_thread_clock", lambda: True)
    monkeypatch.setattr(stopwatch.time, "perf_counter_ns", lambda: work(100))
    monkeypatch.setattr(stopwatch.time, "thread_time_ns", lambda: now["busy"])
    watch = stopwatch.Stopwatch()
    outside = watch.enter(stopwatch.FLOW, 1)
    for run in range(1000):
        before = watch.enter(3, 1)
        work(7, idle=4_000_000 * (run == 500))
        watch.leave(before, None)
    watch.leave(outside, None)
    watch.leave(watch.enter(stopwatch.CONTROL, 1), work(7000))
    watch.calibrate()
    own = {node.line: time for node, time in watch.own_time().items()}
    assert own[3] == pytest.approx(7000, rel=0.05)


def agree(game, most_moves):
    """How many moves the timed rules and the plain ones made alike."""
    profiler = Profiler(game)
    models = engine_of(game).forward_model(), engine_of(profiler.plan.game).forward_model()
    tables = [model.opening(1) for model in models]
    for number in range(most_moves):
        faults = []
        for model, s in zip(models, tables, strict=True):
            try:
                model.apply(s, s[slots.MOVES][number % len(s[slots.MOVES])] if number else None)
            except rulewright.RuleError as fault:
                faults.append(fault.problem)
            s[slots.FUEL] = 0
        assert profiler._stopwatch.current.line == stopwatch.OUTSIDE
        if faults:
            assert len(faults) == 2 and faults[0].code == faults[1].code
            return number
        assert tables[0] == tables[1]
        if tables[0][slots.RESULT] is not None:
            return number
    return most_moves


def test_timed_rules_play_as_plain_ones_do(tmp_path):
    moves = 0
    for seed in (1, 4, 7):  # quick ones to compile
        (tmp_path / "rules.yaml").write_text(ruleset_text(seed), "utf-8")
        with suppress(rulewright.RulesetError):
            moves += agree(rulewright.load(tmp_path / "rules.yaml"), 30)
    assert moves > 10
    assert agree(shipped("market-day"), 50) == 50
