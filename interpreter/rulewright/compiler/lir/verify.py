"""Checks that a function is well formed: its types, its variables, and where it breaks and returns."""

from __future__ import annotations

from rulewright.compiler.lir.nodes import CHANGING, Function, Instr, Op, Variable
from rulewright.compiler.lir.text import text_of
from rulewright.compiler.lir.types import ANY, FLAG, FLOAT, INT, NOTHING, RECORD, LowType, Shape, shared_type

_LIST = LowType(Shape.LIST, ANY)
_OPERANDS: dict[Op, tuple[LowType, ...]] = {
    **dict.fromkeys((Op.CONST, Op.STATE, Op.ARRAY, Op.GET, Op.BREAK, Op.END), ()),
    **dict.fromkeys((Op.LOAD, Op.BOUNDED, Op.SPEND), (INT,)),
    **dict.fromkeys((Op.BIT_AND, Op.BIT_OR, Op.BIT_XOR, Op.SHIFT_LEFT, Op.SHIFT_RIGHT), (INT, INT)),
    Op.STORE: (ANY, INT),
    Op.NOT: (FLAG,),
    Op.LENGTH: (_LIST,),
    Op.ITEM: (_LIST, INT),
    Op.SET_ITEM: (ANY, _LIST, INT),
    Op.FIELD: (RECORD,),
    Op.IF: (FLAG, NOTHING, NOTHING),  # where nothing is needed, anything will do
    Op.LOOP: (NOTHING,),
    Op.KEEP: (NOTHING,),
    Op.SUPPOSE: (ANY, NOTHING),
}


class Malformed(Exception):
    """A bug in the compiler."""


def verify(function: Function) -> None:
    # A variable that is set may be bound nowhere: it is then known throughout its function.
    known = {*function.params, *(variable for variable in function.body.changed if variable.is_mutable)}
    known |= {variable for variable in function.body.free if variable.is_mutable}
    _Verifier(function, known).check(function.body, in_loop=False)
    if function.result is not NOTHING and function.body.type is not NOTHING:
        _require(function.body, _fits(function.body, function.result), f"it doesn't give {function.result}")


def _require(instr: Instr, holds: object, otherwise: str) -> None:
    if not holds:
        raise Malformed(f"{otherwise}:\n{text_of(instr)}")


def _fits(instr: Instr, wanted: LowType) -> bool:
    return wanted is NOTHING or (instr.type is not NOTHING and shared_type(instr.type, wanted) is not None)


class _Verifier:
    def __init__(self, function: Function, known: set[Variable]) -> None:
        self.function, self.known = function, known
        self.ever_bound = set(function.params)

    def check(self, instr: Instr, in_loop: bool) -> None:
        op, wanted = instr.op, self._operands(instr)
        _require(instr, len(wanted) == len(instr.args), f"it takes {len(wanted)} operands")
        for at, (arg, type_) in enumerate(zip(instr.args, wanted, strict=True), 1):
            _require(instr, _fits(arg, type_), f"operand {at} is {arg.type}, and not {type_}")
            is_last = at == len(wanted)
            bound = instr.bound if is_last else ()
            _require(instr, self.ever_bound.isdisjoint(bound), "a variable is bound twice")
            self.ever_bound.update(bound)
            self.known.update(bound)
            self.check(arg, in_loop or (is_last and op in (Op.FOR, Op.LOOP)))
            self.known.difference_update(bound)
        if op in (Op.GET, Op.ONCE, *CHANGING):
            _require(instr, instr.data in self.known, "its variable is not known here")
            _require(instr, op not in CHANGING or instr.data.is_mutable, "its variable can't be changed")
        _require(instr, op is not Op.BREAK or in_loop, "it is in no loop")
        _require(instr, op is not Op.JUMP or self.function.waits, "only a function that can wait can jump")
        _require(instr, op not in (Op.BOUNDED, Op.SPEND, Op.CALL) or instr.location, "it needs a location")
        if instr.type is not NOTHING and op in (Op.IF, Op.SEQ, Op.LET, Op.KEEP, Op.SUPPOSE):
            results = instr.args[1:] if op is Op.IF else instr.args[-1:]
            _require(instr, results and all(_fits(one, instr.type) for one in results), f"it doesn't give {instr.type}")

    def _operands(self, instr: Instr) -> tuple[LowType, ...]:
        op, data = instr.op, instr.data
        match op:
            case Op.ADD | Op.SUB | Op.MUL | Op.DIV | Op.MOD | Op.LT | Op.LE:
                number = next((arg.type for arg in instr.args if arg.type in (FLOAT, FLAG)), INT)
                return number, number
            case Op.EQ:
                return ANY, instr.args[0].type
            case Op.SET | Op.ONCE | Op.EXTEND:
                return (data.type,)
            case Op.PUSH:
                return (data.type.item,)
            case Op.LET:
                return data.type, NOTHING
            case Op.FOR:
                return LowType(Shape.LIST, data.type), NOTHING
            case Op.RETURN:
                return (self.function.result,)
            case Op.CALL | Op.JUMP:
                return tuple(param.type for param in data.params)
            case Op.SEQ:
                return (NOTHING,) * len(instr.args)
            case Op.LIST | Op.RECORD | Op.LIBRARY:  # the keys of a `by` needn't share a type
                return (ANY,) * len(instr.args)
        return _OPERANDS[op]
