"""Works out code that reads no state, so that a pass can put its value in its place."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from rulewright.compiler.lir.nodes import EFFECTS, FAULTS, Instr, Op, Variable, holding
from rulewright.language.values import Fault, bounded

_MOST_WORK = 20_000
_NEEDS_A_GAME = EFFECTS & ~FAULTS | holding(Op.CALL, Op.LOOP, Op.SUPPOSE)
OPERATORS: dict[Op, Callable[..., Any]] = {
    Op.ADD: operator.add,
    Op.SUB: operator.sub,
    Op.MUL: operator.mul,
    Op.DIV: operator.floordiv,
    Op.MOD: operator.mod,
    Op.BIT_AND: operator.and_,
    Op.BIT_OR: operator.or_,
    Op.BIT_XOR: operator.xor,
    Op.SHIFT_LEFT: operator.lshift,
    Op.SHIFT_RIGHT: operator.rshift,
    Op.BOUNDED: bounded,
    Op.EQ: operator.eq,
    Op.LT: operator.lt,
    Op.LE: operator.le,
    Op.NOT: operator.not_,
    Op.LENGTH: len,
    Op.ITEM: operator.getitem,
    Op.LIST: lambda *items: list(items),
    Op.RECORD: lambda *fields: fields,
}


class Unevaluated(Exception):
    """The code is better left to be run. With an instruction, that is the check that failed."""

    def __init__(self, failed: Instr | None = None, for_none: bool = False) -> None:
        self.failed, self.for_none = failed, for_none


class _LeavingLoop(Exception):
    pass


def is_fixed(instr: Instr) -> bool:
    """Whether its value depends on nothing but its free variables."""
    return not instr.bits & _NEEDS_A_GAME and not instr.changed


class ConstantEvaluator:
    """It gives up after a set amount of work in all, however often it is used."""

    def __init__(self) -> None:
        self.values: dict[Variable, Any] = {}
        self._work = 0

    def value(self, instr: Instr) -> Any:
        op, args, values = instr.op, instr.args, self.values
        if op is Op.CONST:
            return instr.data
        if op is Op.GET:
            return values[instr.data]
        self._work += 1 + (instr.weight if op is Op.LIBRARY else 0)
        if self._work > _MOST_WORK:
            raise Unevaluated
        if op in OPERATORS or op is Op.LIBRARY:
            return self._apply(instr, [self.value(arg) for arg in args])
        match op:
            case Op.IF:
                return self.value(args[1] if self.value(args[0]) else args[2])
            case Op.SEQ | Op.KEEP | Op.ONCE:
                return [None, *map(self.value, args)][-1]
            case Op.LET:
                values[instr.data] = self.value(args[0])
                return self.value(args[1])
            case Op.SET:
                values[instr.data] = self.value(args[0])
            case Op.PUSH:
                values[instr.data].append(self.value(args[0]))
            case Op.EXTEND:
                values[instr.data].extend(self.value(args[0]))
            case Op.FIELD:
                return self.value(args[0])[instr.data]
            case Op.FOR:
                self._go_through(instr)
            case Op.BREAK:
                raise _LeavingLoop
        return None

    def _go_through(self, loop: Instr) -> None:
        try:
            for item in self.value(loop.args[0]):
                self.values[loop.data] = item
                self.value(loop.args[1])
        except _LeavingLoop:
            pass

    def _apply(self, instr: Instr, operands: list[Any]) -> Any:
        function = instr.data.run if instr.op is Op.LIBRARY else OPERATORS[instr.op]
        if function is None or (instr.op is Op.LIBRARY and instr.data.makes_long_lists):
            raise Unevaluated
        try:
            return function(*operands)
        except (Fault, ArithmeticError, LookupError, TypeError, ValueError) as error:
            raise Unevaluated(instr, isinstance(error, TypeError)) from None
