"""Work pays by its size, and long chains of rules compile."""

import pytest

import rulewright
from rulewright import limits
from rulewright.language import slots
from rulewright.runtime.interface import slots_of
from support.native import assert_same_natively

GAME = """
components: {chip: {copies: COPIES}}
zones: {bag: {holds: chip, starts_with: every chip}, cup: {holds: chip}}
counters: {size: {start: COPIES}, total: {}}
phases: {main: {turns: forever, offer: work}}
actions: {work: {do: [STEP]}}
effects: {bump: {do: total += 1}}
endings: {done: {when: total < 0, outcome: draw}}
"""


def fuel_used(game_of, step, copies):
    state = game_of(GAME.replace("COPIES", str(copies)).replace("STEP", step)).start()
    state.play("work")
    return limits.STEPS - slots_of(state)[slots.FUEL]


@pytest.mark.parametrize(
    "step",
    [
        "shuffle bag",
        "move bag to cup",
        "draw size from bag to cup",
        "total = count(sorted(1 to size))",
        "total = count(distinct(bag + bag))",
        "total = count(roll(size))",
        "total = count(bag without cup)",
        "total = sum(n - size for n in 1 to size)",
        "{for: n in 1 to 200, do: total = total supposing bump()}",
    ],
)
def test_ten_times_the_work_costs_several_times_the_fuel(game_of, step):
    assert fuel_used(game_of, step, 9_000) > 4 * fuel_used(game_of, step, 900) > 0


def test_formulas_that_double_their_suppositions_run_out(game_of, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 20_000)
    formulas = "".join(f"  f{n + 1}: (f{n} supposing bump()) + 0 * (f{n} supposing bump())\n" for n in range(40))
    rules = GAME.replace("COPIES", "1").replace("STEP", "total = f40") + f"formulas:\n  f0: total\n{formulas}"
    state = game_of(rules).start()
    with pytest.raises(rulewright.RuleError, match="endless"):
        state.play("work")


def with_rules(count, rule):
    rules = "".join(f"  r{n}: {rule.replace('N', str(n))}\n" for n in range(count))
    return GAME.replace("COPIES", "7").replace("STEP", "total += worth") + f"formulas: {{worth: size}}\nrules:\n{rules}"


@pytest.mark.parametrize(
    ("count", "rule", "hot_after", "total"),
    [
        (300, "{instead_of: work, if: size == N, do: total += 100 * N}", 0, 700),
        (160, "{instead_of: work, if: N < size, do: [total += 100, work()]}", 9, 707),
        (450, "{adjusts: worth, if: size > 0, to: so_far + 1}", 0, 457),
        (450, "{adjusts: worth, if: size == N, to: 100 * N}", 9, 700),
    ],
)
def test_hundreds_of_rules_can_be_on_one_thing(game_of, monkeypatch, count, rule, hot_after, total):
    monkeypatch.setattr("rulewright.backends.python.program.HOT_AFTER", hot_after)
    state = game_of(with_rules(count, rule)).start()
    state.play("work")
    assert state.view(1)["counters"][1] == {"name": "total", "of": None, "value": total}


def test_too_many_rules_on_one_thing_are_refused_at_the_first_too_many(game_of, monkeypatch):
    monkeypatch.setattr(limits, "RULES_ON_ONE", 3)
    with pytest.raises(rulewright.RulesetError) as raised:
        game_of(with_rules(5, "{adjusts: worth, to: N}"))
    (problem,) = (problem for problem in raised.value.problems if problem.severity == "error")
    assert (problem.code, problem.span.text) == ("limit", "r3")


def test_a_key_that_holds_a_list_beside_a_number_costs_the_same_natively(game_of):
    game = game_of(
        """
        counters: {marks: {type: list of number, start: 1 to 30}, best: {}}
        phases: {main: {turns: forever, offer: pick}}
        actions: {pick: {do: 'best = max(marks by [marks, it])'}}
        endings: {never: {when: best < 0, outcome: draw}}
        """
    )
    assert_same_natively(game, games=1, most_moves=3)
