"""Has `connected(cell, board where it.counter == value)` look at the group alone, and not at the whole board."""

from __future__ import annotations

from rulewright.compiler.expand.context import Context
from rulewright.language.builtins import networks, numbers
from rulewright.language.definitions import definition_of
from rulewright.language.types import NUMBER
from rulewright.model import ir

_CONNECTED, _BY_COUNTER = definition_of(networks.connected), definition_of(networks.connected_by_counter)
_EQUAL = definition_of(numbers.equal)
_PLAIN_KINDS = ("number", "player", "word", "cell")


def narrowed(expr: ir.Apply, context: Context) -> ir.Apply:
    """The same value by less work, or else the expression as it is."""
    if expr.function is not _CONNECTED:
        return expr
    match expr.args:
        case (
            ir.Const() as board,
            start,
            ir.Each(source=ir.Const(value=cells), condition=ir.Apply(args=(ir.Read() as read, value)) as test) as each,
        ) if test.function is _EQUAL and isinstance(address := read.address, ir.Address):
            is_sifting = ir.is_var(each.item, each.local) and cells == list(range(board.value.size))
            is_counter = ir.is_var(address.index, each.local) and read.type.kind in _PLAIN_KINDS and not read.secret
            is_steady = each.local not in value.free and not context.unit.facts.uses_chance(value)
            if is_sifting and is_counter and is_steady and context.unit.lowering.guarded(test) is test:
                base = ir.Const(expr.span, NUMBER, address.base)
                return ir.Apply(expr.span, expr.type, _BY_COUNTER, (board, start, base, value))
    return expr
