"""Keeps what doesn't change in a loop, once inlining has shown more of that."""

from rulewright.compiler.invariants import kept_once
from rulewright.compiler.lir.nodes import Function, Instr


def hoist(function: Function) -> Instr:
    return kept_once(function, may_spend=False)
