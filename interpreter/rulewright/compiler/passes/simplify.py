"""Propagates constants and copies, folds what is then known, and drops what does nothing."""

from __future__ import annotations

from contextlib import suppress

from rulewright.compiler.invariants import is_costly
from rulewright.compiler.lir import build
from rulewright.compiler.lir.build import FALSE, SKIP, const, is_const, is_skip
from rulewright.compiler.lir.evaluate import OPERATORS, ConstantEvaluator, Unevaluated, is_fixed
from rulewright.compiler.lir.nodes import NOTES, SPENDS, Function, Instr, Op, Variable
from rulewright.compiler.lir.types import FLAG, NOTHING

_LEAVING = (Op.BREAK, Op.RETURN, Op.END, Op.JUMP)
_FOLDED = OPERATORS.keys() - {Op.LIST, Op.RECORD} | {Op.LIBRARY}  # a new list may be one that is to be added to
_CHEAP = 12  # instructions that cost less than remembering their value


def simplify(function: Function) -> Instr:
    return simplified(function.body)


def simplified(instr: Instr) -> Instr:
    return _Simplifier().visit(instr)


class _Simplifier:
    def __init__(self) -> None:
        self.known: dict[Variable, Instr] = {}

    def visit(self, instr: Instr) -> Instr:
        op = instr.op
        if not instr.args:
            return self.known.get(instr.data, instr) if op is Op.GET else instr
        if op is Op.LET:
            return self._let(instr)
        if op is Op.IF:
            return self._if(instr)
        instr = instr.mapped(self.visit)
        if op in _FOLDED:
            return _folded(instr)
        if op is Op.SEQ:
            return _seq(instr)
        if op is Op.FOR and (is_skip(instr.args[1]) or is_const(instr.args[0], [])):
            return _seq(build.seq(instr.args[0], SKIP))
        if op is Op.KEEP and not instr.args[0].free.issuperset(instr.data):
            kept = [variable for variable in instr.data if variable in instr.args[0].free]
            return Instr(Op.KEEP, instr.type, instr.args, kept) if kept else instr.args[0]
        if op is Op.ONCE and (value := instr.args[0]).size <= _CHEAP and not is_costly(value):
            return instr if value.bits & (SPENDS | NOTES) else value
        return instr

    def _let(self, instr: Instr) -> Instr:
        variable, value, body = instr.data, self.visit(instr.args[0]), instr.args[1]
        if _is_copy(value) and variable not in body.changed and value.free.isdisjoint(body.changed):
            self.known[variable] = value
            variable.alias = value if value.is_atom else None
            return self.visit(body)
        body = self.visit(body)
        if body.op is Op.GET and body.data is variable:
            return value
        if value.is_idle and variable not in body.free:
            return body
        if value.op is Op.LIST and not value.args and (items := _pushed(variable, body)):
            return Instr(Op.LIST, variable.type, items)
        return instr if [value, body] == instr.args else build.let(variable, value, body)

    def _if(self, instr: Instr) -> Instr:
        condition = self.visit(instr.args[0])
        if condition.op is Op.CONST:
            chosen = self.visit(instr.args[1 if condition.data else 2])
            return build.seq(chosen, SKIP) if instr.type is NOTHING else chosen
        then, otherwise = self.visit(instr.args[1]), self.visit(instr.args[2])
        if is_skip(then) and is_skip(otherwise):
            return _seq(build.seq(condition, SKIP))
        if then.op is otherwise.op is Op.CONST and instr.type is FLAG and then.data != otherwise.data:
            return condition if then.data else build.negated(condition)
        args = [condition, then, otherwise]
        return instr if args == instr.args else instr.with_args(args)


def _is_copy(value: Instr) -> bool:
    """Whether it is as cheap to write again as to keep."""
    return value.is_atom or (value.op is Op.LIST and len(value.args) == 1 and value.args[0].is_atom)


def _pushed(variable: Variable, body: Instr) -> list[Instr]:
    """The items, if all that the body does is add them to the list one by one and give it."""
    *pushes, last = body.args if body.op is Op.SEQ and body.args else [body]
    is_plain = all(one.op is Op.PUSH and one.data is variable and variable not in one.args[0].free for one in pushes)
    return [one.args[0] for one in pushes] if is_plain and last.op is Op.GET and last.data is variable else []


def _seq(instr: Instr) -> Instr:
    if instr.op is not Op.SEQ:
        return SKIP if instr.is_idle else instr
    has_value = instr.type is not NOTHING
    kept: list[Instr] = []
    for one in instr.args[:-1] if has_value else instr.args:
        kept += one.args if one.op is Op.SEQ else [] if one.is_idle else [one]
        if kept and kept[-1].op in _LEAVING:
            break
    kept += instr.args[-1:] if has_value else []
    return instr if kept == instr.args and len(kept) > 1 else build.seq(*kept) if has_value else build.seq(*kept, SKIP)


def _folded(instr: Instr) -> Instr:
    op, args = instr.op, instr.args
    if all(arg.op is Op.CONST for arg in args):
        with suppress(Unevaluated):
            return (
                const(ConstantEvaluator().value(instr), instr.type)
                if is_fixed(instr) and instr.type is not NOTHING
                else instr
            )
    elif op is Op.NOT:
        return instr.args[0].args[0] if args[0].op is Op.NOT else instr
    elif op is Op.EQ and is_const(args[1], None) and args[0].op is Op.GET and args[0].data.is_sure:
        return FALSE
    elif op is Op.LIBRARY and instr.data.python is len:
        return _folded(build.length(args[0]))
    elif op is Op.LENGTH and args[0].op is Op.LIST and args[0].is_idle:
        return const(len(args[0].args))
    elif op is Op.ITEM and args[0].op is Op.CONST and args[1].op is Op.GET:
        return _same_for_all(instr, args[0].data, args[1].data)
    return instr


def _same_for_all(look_up: Instr, table: list[object], index: Variable) -> Instr:
    """Such as whether a player's hand is ordered, whoever the player is."""
    if index.is_sure and index.values and index.values.stop <= len(table):
        found = table[index.values.start : index.values.stop]
        if not isinstance(found[0], list) and found[0] == found[-1] and found.count(found[0]) == len(found):
            return const(found[0], look_up.type)
    return look_up
