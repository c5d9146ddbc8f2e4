"""Puts the parts of a requirement in the order in which they are tested."""

from __future__ import annotations

from functools import lru_cache, reduce

from rulewright.language.builtins import lists, numbers
from rulewright.language.definitions import definition_of
from rulewright.language.types import FLAG
from rulewright.model import ir

_COMPARING = (numbers.equal, numbers.unequal, numbers.opposite, lists.is_in, lists.same)
_COUNTING = (lists.empty, lists.some, lists.some_true, lists.count, lists.count_true)
_SAFE = frozenset(map(definition_of, _COMPARING + _COUNTING))


@lru_cache(1024)  # so that what explains a refusal gets the same expression, and compiles it once
def safe_parts_first(condition: ir.Expr, choices: tuple[ir.Choice, ...]) -> ir.Expr:
    """In `ITEM'S CONDITION or GENERAL EXCEPTION`, the exception spares every item its test."""
    parts = _alternatives(condition)
    last = next((choice.local for choice in reversed(choices) if choice.local in condition.free), None)
    general = [part for part in parts if last and last not in part.free and _is_safe(part, set())]
    ordered = general + [part for part in parts if part not in general]
    if ordered == parts:
        return condition
    return reduce(lambda left, right: ir.Logic(condition.span, FLAG, "or", left, right), ordered)


def _alternatives(condition: ir.Expr) -> list[ir.Expr]:
    if isinstance(condition, ir.Logic) and condition.operator == "or":
        return [*_alternatives(condition.left), *_alternatives(condition.right)]
    return [condition]


def _is_safe(part: ir.Part, items: set[ir.Local]) -> bool:
    """As docs/evaluation.md has it. `items` are the pieces of zones, which are never `none`."""
    match part:
        case ir.Lookup(index=index) | ir.Address(index=ir.Expr() as index):
            return isinstance(index, ir.Var) and (index.local.name == "me" or index.local in items)
        case ir.Each() if ir.is_zone(part.source):
            return all(_is_safe(inner, items | {part.local}) for inner in part.parts)
        case ir.Apply() if part.function not in _SAFE:
            return False
        case ir.Apply() | ir.Logic() | ir.Read() | ir.Address() | ir.Const() | ir.Var() | ir.StillIn():
            return all(_is_safe(inner, items) for inner in part.parts)
    return False
