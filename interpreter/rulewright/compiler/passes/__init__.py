"""The optimisations. Each takes a function and gives a body that means the same, faults and fuel included."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rulewright.compiler.lir.nodes import Function, Instr
from rulewright.compiler.lir.verify import verify
from rulewright.compiler.passes.checks import remove_checks
from rulewright.compiler.passes.common_loops import share_common_loops
from rulewright.compiler.passes.constant_locals import replace_constant_locals
from rulewright.compiler.passes.dead_stores import remove_dead_stores
from rulewright.compiler.passes.fuse import fuse_loops
from rulewright.compiler.passes.hoist import hoist
from rulewright.compiler.passes.inline import inline_calls
from rulewright.compiler.passes.jumps import inline_jumps
from rulewright.compiler.passes.membership import look_up_membership
from rulewright.compiler.passes.needless_keeps import remove_needless_keeps
from rulewright.compiler.passes.running_best import keep_running_best
from rulewright.compiler.passes.simplify import simplify
from rulewright.compiler.passes.slot_runs import copy_slot_runs
from rulewright.compiler.passes.straighten import straighten_filters
from rulewright.compiler.passes.tabulate import tabulate
from rulewright.compiler.passes.unroll import unroll
from rulewright.compiler.passes.unswitch import unswitch
from rulewright.compiler.passes.unwatched import assume_no_witness

# One that is taken out of here is skipped.
PASSES: dict[str, Callable[[Function], Instr]] = {
    "inline": inline_calls,
    "simplify": simplify,
    "slot_runs": copy_slot_runs,
    "tabulate": tabulate,
    "constant_locals": replace_constant_locals,
    "unroll": unroll,
    "checks": remove_checks,
    "membership": look_up_membership,
    "hoist": hoist,
    "common_loops": share_common_loops,
    "running_best": keep_running_best,
    "fuse": fuse_loops,
    "unswitch": unswitch,
    "needless_keeps": remove_needless_keeps,
    "jumps": inline_jumps,
    "dead_stores": remove_dead_stores,
    "straighten": straighten_filters,
    "unwatched": assume_no_witness,
}
_ALONE = (
    "inline",
    "simplify",
    "slot_runs",
    "tabulate",
    "constant_locals",
    "simplify",
    "tabulate",
    "hoist",
    "unroll",
    "simplify",
    "checks",
    "simplify",
    "membership",
    "unswitch",
    "common_loops",
    "needless_keeps",
    "running_best",
    "fuse",
    "simplify",
    "dead_stores",
)
# Native code gains little from the others, and they double the time that it takes to compile. A search can wait.
_NATIVE = ("unwatched", "simplify", "tabulate", "checks", "running_best", "fuse", "slot_runs", "unswitch", "straighten")
_THOROUGH = ("unwatched", "inline", "simplify", "constant_locals", "hoist", "unroll", "needless_keeps", *_NATIVE[1:])
_TOGETHER = ("jumps", "simplify", "dead_stores")  # for the functions that can wait, which jump to each other
VERIFY = False  # the tests have every function verified after every pass


def optimise(function: Function, is_native: bool, is_thorough: bool = False) -> None:
    """Its callees have been optimised already, unless they are circular."""
    _run(_ALONE if not is_native else _THOROUGH if is_thorough else _NATIVE, [function])


def optimise_together(functions: Sequence[Function]) -> None:
    _run(_TOGETHER, [function for function in functions if function.waits])


def _run(names: Sequence[str], functions: Sequence[Function]) -> None:
    simplified: dict[Function, Instr] = {}
    for name in ("", *names):
        if name in PASSES:
            changing = [one for one in functions if name != "simplify" or simplified.get(one) is not one.body]
            for function, body in [(function, PASSES[name](function)) for function in changing]:
                function.body = body
            if name == "simplify":
                simplified = {function: function.body for function in functions}
        for function in functions if VERIFY else ():
            verify(function)
