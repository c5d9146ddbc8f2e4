"""The low IR before and after each pass. That no pass changes a meaning is tested in tests/oracle."""

import re
import textwrap
from unittest.mock import patch

import pytest

from rulewright.compiler import passes
from rulewright.compiler.lir import build
from rulewright.compiler.lir.nodes import WRITES, Function, Instr, Location, Op, Variable
from rulewright.compiler.lir.text import text_of
from rulewright.compiler.lir.types import INT, NOTHING, RECORD, list_type
from rulewright.compiler.options import CompileOptions
from rulewright.compiler.weaving import Within
from rulewright.language import slots
from rulewright.problems import NOWHERE
from rulewright.runtime.interface import compiled_of

RULES = """
components:
  card:
    fields: {rank: number}
    table: {ace: {rank: 1}, two: {rank: 2}, six: {rank: 6}}
zones: {deck: {holds: card, starts_with: every card}}
counters: {pot: {}, bet: {}, gold: {per: player}, marks: {start: [1, 2]}}
formulas:
  is_two: {takes: {n: number}, is: n == 2}
  is_count: {takes: {n: number}, is: n == count(deck where it.rank == bet)}
phases: {main: {do: [end done]}}
endings: {done: {outcome: draw}}
"""
OPTIMISED = CompileOptions(frozenset(), is_watching=False, is_optimised=True)


def only(*names):
    return patch.dict(passes.PASSES, {name: passes.PASSES[name] for name in names}, clear=True)


def low_ir(game_of, steps, *passes_on):
    compiler = compiled_of(game_of(RULES + f"effects: {{work: {{do: {steps}}}}}")).compiler
    routine = compiler.lowering.callable("work", Within.ACTION)
    compiler.lowering.fill()
    module = compiler.new_module(OPTIMISED)
    function = module.routine(routine)
    with only(*passes_on), patch.object(passes, "VERIFY", True):
        module.finish()
    return renumbered(text_of(function.body))


def renumbered(text):
    """As if `slots.WHERE` were 24, so that a new fixed slot changes no test. RULES has no constant as large."""
    return re.sub(r"\b\d\d+\b", lambda number: str(int(number[0]) - slots.WHERE + 24), text)


def code(text):
    return textwrap.dedent(text).strip()


def test_a_small_formula_is_copied_in(game_of):
    steps = "[pot = 1 if is_two(bet) else 0]"
    assert low_ir(game_of, steps) == "(store (if (call formula:is_two $me (load 31)) 1 0) 30)"
    assert low_ir(game_of, steps, "inline") == "(store (if (let $me $me2 (let $n (load 31) (eq $n 2))) 1 0) 30)"


def test_constants_are_carried_through(game_of):
    steps = "[pot = 1 if is_two(2) else bet]"
    assert low_ir(game_of, steps, "inline") == "(store (if (let $me $me2 (let $n 2 (eq $n 2))) 1 (load 31)) 30)"
    assert low_ir(game_of, steps, "inline", "simplify") == "(store 1 30)"


def test_neighbouring_slots_are_copied_at_once(game_of):
    steps = "[marks = players.gold]"
    assert low_ir(game_of, steps) == code("""
        (store (let $list (list) (seq (for $item [0 1] (push $list (load (add! 32 $item)))) $list))
          34)
        """)
    assert low_ir(game_of, steps, "slot_runs") == "(store (copied_run state 32 34) 34)"


def test_what_hangs_on_one_face_becomes_a_table(game_of):
    steps = "[pot = count(deck where it.rank * 2 > 3)]"
    assert low_ir(game_of, steps) == code("""
        (store
          (let $total 0
            (seq
              (for $item (load 29)
                (if (not (le! (bounded! (mul! (item! [1 2 6] $item) 2)) 3))
                  (set $total (add $total 1))
                  (seq)))
              $total))
          30)
        """)
    assert low_ir(game_of, steps, "tabulate") == code("""
        (store
          (let $total 0
            (seq
              (for $item (load 29)
                (if (item [false true true] $item) (set $total (add $total 1)) (seq)))
              $total))
          30)
        """)


def test_a_local_that_is_one_constant_is_replaced(game_of):
    steps = "[let stake = 2, let kept = bet, pot = stake, bet = kept]"
    before = "(seq (set $stake 2) (set $kept (load 31)) (store $stake 30) (store $kept 31))"
    assert low_ir(game_of, steps) == before
    after = "(seq (seq) (set $kept (load 31)) (store 2 30) (store $kept 31))"
    assert low_ir(game_of, steps, "constant_locals") == after


def test_a_short_loop_is_written_out(game_of):
    steps = "[{for: p in players, do: p.gold = 0}]"
    assert low_ir(game_of, steps) == "(for $p [0 1] (store 0 (add! 32 $p)))"
    assert (
        low_ir(game_of, steps, "unroll")
        == "(seq (let $p 0 (store 0 (add! 32 $p))) (let $p2 1 (store 0 (add! 32 $p2))))"
    )


def test_a_check_that_cannot_fail_is_dropped(game_of):
    steps = "[pot = first(deck.rank) + bet]"
    assert low_ir(game_of, steps) == code("""
        (store
          (bounded!
            (add!
              (item!
                (let $list (list)
                  (seq (for $item (load 29) (push $list (item! [1 2 6] $item))) $list))
                0)
              (load 31)))
          30)
        """)
    assert low_ir(game_of, steps, "checks") == code("""
        (store
          (bounded!
            (add!
              (item!
                (let $list (list)
                  (seq (for $item (load 29) (push $list (item [1 2 6] $item))) $list))
                0)
              (load 31)))
          30)
        """)


def test_a_field_is_sought_in_a_table(game_of):
    steps = "[pot = 1 if 6 in deck.rank else 0]"
    assert low_ir(game_of, steps, "checks") == code("""
        (store
          (if
            (let $found false
              (seq
                (for $item (load 29)
                  (if (eq (item [1 2 6] $item) 6) (seq (set $found true) (break)) (seq)))
                $found))
            1
            0)
          30)
        """)
    assert low_ir(game_of, steps, "checks", "membership") == "(store (if (has_any (load 29) [1 2 6] 6 <dict>) 1 0) 30)"


def test_what_inlining_shows_to_be_invariant_is_kept(game_of):
    steps = "[pot = count(players where is_count(it.gold))]"
    assert low_ir(game_of, steps, "inline", "simplify") == code("""
        (store
          (let $total 0
            (seq
              (for $item [0 1]
                (if
                  (let $n (load (add! 32 $item))
                    (eq $n
                      (let $total2 0
                        (seq
                          (for $item2 (load 29)
                            (if (eq (item! [1 2 6] $item2) (load 31))
                              (set $total2 (add $total2 1))
                              (seq)))
                          $total2))))
                  (set $total (add $total 1))
                  (seq)))
              $total))
          30)
        """)
    assert low_ir(game_of, steps, "inline", "simplify", "hoist") == code("""
        (store
          (let $total 0
            (seq
              (keep $kept
                (for $item [0 1]
                  (if
                    (let $n (load (add! 32 $item))
                      (eq $n
                        (once $kept
                          (let $total2 0
                            (seq
                              (for $item2 (load 29)
                                (if (eq (item! [1 2 6] $item2) (load 31))
                                  (set $total2 (add $total2 1))
                                  (seq)))
                              $total2)))))
                    (set $total (add $total 1))
                    (seq))))
              $total))
          30)
        """)


def test_a_general_test_is_taken_out_of_its_loop(game_of):
    steps = "[pot = count(deck where bet == 0 or it == ace)]"
    assert low_ir(game_of, steps) == code("""
        (store
          (let $total 0
            (seq
              (for $item (load 29)
                (if (if (eq (load 31) 0) true (eq $item 0)) (set $total (add $total 1)) (seq)))
              $total))
          30)
        """)
    assert low_ir(game_of, steps, "unswitch") == code("""
        (store
          (let $total 0
            (seq
              (let $left (load 29)
                (seq
                  (if (not (eq (load 31) 0))
                    (let $kept (list)
                      (seq
                        (for $item $left (if (eq $item 0) (push $kept $item) (seq)))
                        (set $left $kept)))
                    (seq))
                  (for $item2 $left (set $total (add $total 1)))))
              $total))
          30)
        """)


def test_a_store_that_nothing_reads_is_dropped(game_of):
    steps = "[pot = 1, bet = 2, pot = 3]"
    assert low_ir(game_of, steps) == "(seq (store 1 30) (store 2 31) (store 3 30))"
    assert low_ir(game_of, steps, "dead_stores") == "(seq (store 2 31) (store 3 30))"


def test_a_small_block_is_copied_to_where_it_is_jumped_to():
    place, caller, held = Location(NOWHERE, None, {}), Variable("caller", RECORD), Variable("held", RECORD)
    block = Function("", [held], RECORD, WRITES, place, waits=True, block=3)
    block.body = build.seq(build.store(30, build.const(1)), build.returning(build.get(held)))
    start = Function("", [caller], RECORD, WRITES, place, waits=True)
    start.body = Instr(Op.JUMP, NOTHING, [build.get(caller)], block)
    assert text_of(start.body) == "(jump block3 $caller)"
    assert text_of(passes.PASSES["jumps"](start)) == "(let $held $caller (seq (store 1 30) (return $held)))"


def test_a_value_is_kept_only_if_it_may_be_asked_for_again():
    once, often, item = Variable("once", INT), Variable("often", INT), Variable("item", INT)
    first, second = (build.store(30, Instr(Op.ONCE, INT, [build.load(31, INT)], kept)) for kept in (once, often))
    body = build.seq(first, build.for_each(item, build.const([1, 2]), second, 2, None))
    function = Function("", [], NOTHING, WRITES, Location(NOWHERE, None, {}))
    function.body = Instr(Op.KEEP, NOTHING, [body], [once, often])
    assert text_of(function.body) == code("""
        (keep $once $often
          (seq
            (store (once $once (load 31)) 30)
            (for $item [1 2] (store (once $often (load 31)) 30))))
        """)
    after = "(keep $often (seq (store (load 31) 30) (for $item [1 2] (store (once $often (load 31)) 30))))"
    assert text_of(passes.PASSES["needless_keeps"](function)).split() == after.split()


def test_the_greatest_by_a_field_is_found_in_one_loop(game_of):
    steps = "[let best_card = max(deck by it.rank)]"
    assert low_ir(game_of, steps, "checks") == code("""
        (set $best_card
          (let $items (load 29)
            (max! $items
              (let $list (list) (seq (for $item $items (push $list (item [1 2 6] $item))) $list)))))
        """)
    assert low_ir(game_of, steps, "checks", "running_best") == code("""
        (set $best_card
          (let $best none
            (let $best_key 0
              (seq
                (for $item (load 29)
                  (let $key (item [1 2 6] $item)
                    (if (lt $best_key $key) (seq (set $best $item) (set $best_key $key)) (seq))))
                (if (eq $best none) (let $items [] (max! $items [])) $best)))))
        """)


def test_a_list_that_is_only_gone_through_is_not_built(game_of):
    steps = "[{for: c in (deck where it.rank == 2), do: pot = c.rank}]"
    assert low_ir(game_of, steps, "checks") == code("""
        (for $c
          (let $list (list)
            (seq
              (for $item (load 29) (if (eq (item [1 2 6] $item) 2) (push $list $item) (seq)))
              $list))
          (store (item [1 2 6] $c) 30))
        """)
    assert low_ir(game_of, steps, "checks", "fuse") == code("""
        (for $item (load 29)
          (if (eq (item [1 2 6] $item) 2) (let $c $item (store (item [1 2 6] $c) 30)) (seq)))
        """)


@pytest.mark.parametrize(
    "steps",
    [
        "[{for: c in (deck where it.rank == bet), do: bet += 1}]",
        "[let n = bet, {for: c in (deck where it.rank == n), do: n += 1}]",
        "[let n = bet, {for: c in (deck where it.rank > n), do: pot += 1}]",
    ],
    ids=["a counter is changed", "a local is changed", "the list can fault"],
)
def test_loops_whose_order_could_be_told_stay_apart(game_of, steps):
    assert low_ir(game_of, steps, "checks", "fuse") == low_ir(game_of, steps, "checks")


def test_a_loop_that_is_written_twice_is_worked_out_once(game_of):
    steps = "[let n = sum(deck.rank) * sum(deck.rank)]"
    assert "once" not in low_ir(game_of, steps, "checks")
    after = """
        (keep $kept (set $n (bounded! (mul
          (once $kept
            (bounded! (let $total 0
              (seq (for $item (load 29) (set $total (add! $total (item [1 2 6] $item)))) $total))))
          (once $kept
            (bounded! (let $total2 0
              (seq (for $item2 (load 29) (set $total2 (add! $total2 (item [1 2 6] $item2)))) $total2))))))))
        """
    assert low_ir(game_of, steps, "checks", "common_loops").split() == after.split()


@pytest.mark.parametrize(
    "steps",
    [
        "[let n = count(deck where it.rank == 1) + count(deck where it.rank == 2)]",
        "[bet = count(deck where it.rank == bet), pot = count(deck where it.rank == bet)]",
    ],
    ids=["the loops differ", "the state changes"],
)
def test_loops_that_could_differ_are_not_shared(game_of, steps):
    assert "once" not in low_ir(game_of, steps, "checks", "common_loops")


def test_native_code_has_no_witness_unless_it_is_supposing():
    witness = build.load(slots.WITNESS, INT)
    supposed = Instr(Op.SUPPOSE, NOTHING, [build.NONE, build.store(31, witness)])
    function = Function("", [], NOTHING, 0, None, body=build.seq(build.store(30, witness), supposed))
    assert passes.PASSES["unwatched"](function) is function.body
    function.may_be_supposed = False
    assert text_of(passes.PASSES["unwatched"](function)) == "(seq (store none 30) (suppose none (store (load 20) 31)))"


def test_a_filter_is_written_out_if_that_folds_its_checks_away():
    def sift(table):
        item, kept = Variable("item", INT), Variable("kept", list_type(INT), is_mutable=True)
        entry = build.item(build.const(table), build.get(item))
        slot = build.arithmetic(Op.ADD, build.const(30), entry, Location(NOWHERE, None, {}))
        keep = build.branch(build.is_none(build.load(slot, INT)), build.assign(kept, build.get(item), Op.PUSH))
        loop = build.for_each(item, build.const([0, 1]), keep, 2, None)
        return " ".join(text_of(passes.PASSES["straighten"](Function("", [], NOTHING, 0, None, body=loop))).split())

    rounds = "(if (eq (load 35) none) (push $kept 0) (seq)) (if (eq (load 37) none) (push $kept 1) (seq))"
    assert sift([5, 7]) == f"(for $once [0] (seq {rounds}))"
    assert sift([5, None]).startswith("(for $item [0 1] (if (eq (load (add! 30")
