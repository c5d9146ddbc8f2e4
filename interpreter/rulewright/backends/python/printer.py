"""Prints a function of the low IR as Python.

Only integers and names made here reach the source: no text of a ruleset does, so none can be read as Python.

Most checks aren't printed. Python makes them anyway, as `none` is None and the top of nothing is an IndexError, so each
checked instruction's stretch of the source is noted, and an error there is taken for that check's failure.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any

from rulewright import limits
from rulewright.backends.python.statements import as_statements
from rulewright.compiler.lir.build import is_const
from rulewright.compiler.lir.nodes import Function, Instr, Op, Variable
from rulewright.compiler.lir.subset import RAISE
from rulewright.language import slots
from rulewright.language.builtins import lists, ordering
from rulewright.language.builtins.flow import GameOver
from rulewright.language.values import bounded, out_of_fuel

MARKS = re.compile("\x01([0-9]+)\x02|\x03")
_SIGNS = {Op.ADD: "+", Op.SUB: "-", Op.MUL: "*", Op.DIV: "//", Op.MOD: "%", Op.BIT_AND: "&", Op.BIT_OR: "|"}
_SIGNS |= {Op.EQ: "==", Op.LT: "<", Op.LE: "<="}
_OPPOSITES = {"==": "!=", "<": ">=", "<=": ">", "is": "is not"}
# The library's CPython forms that Python has syntax for.
_SYNTAX: dict[Callable[..., Any] | None, str] = {
    operator.concat: "({0} + {1})",
    operator.not_: "(not {0})",
    bool: "(not not {0})",
    lists.is_in: "({0} in {1})",
    lists.flat_short: "reduce(iadd, {0}, [])",
    lists.has_any: "(not {3}.get({2}, NOTHING).isdisjoint({0}))",
    lists.without_one: "(({temp} := {0}.copy()).remove({1}) or {temp})",
    lists.sliced: "{0}[{1}:{2}]",
    ordering.backwards: "{0}[::-1]",
}
_ONE_DIGIT = 2**30 - 1  # Python compares numbers up to this faster than larger ones
_FEW_SLOTS = 8


class Globals:
    """The globals that printed functions share."""

    def __init__(self, helpers: Mapping[str, Callable[..., Any]]) -> None:
        self.helpers = helpers
        self.values: dict[str, Any] = {"__builtins__": {}, "len": len, "any": any, "bounded": bounded}
        self.values |= {"reduce": reduce, "iadd": operator.iadd}
        self.values |= {"out_of_fuel": out_of_fuel, "GameOver": GameOver, "NOTHING": frozenset()}
        self.functions: dict[Function, str] = {}
        self.unprinted: list[Function] = []
        self._constants: dict[object, str] = {}

    def function(self, function: Function) -> str:
        if function not in self.functions:
            self.functions[function] = f"f{len(self.functions)}"
            self.unprinted.append(function)
        return self.functions[function]

    def constant(self, value: Any) -> str:
        if value is None or isinstance(value, bool | int | float):
            return f"({value})" if value and value < 0 else str(value)
        is_short = type(value) is list and len(value) <= limits.SEATS and all(type(item) is int for item in value)
        name = self._constants.setdefault(tuple(value) if is_short else id(value), f"c{len(self._constants)}")
        self.values[name] = value
        return name


class PrintedFunction:
    """One function's source, and the way back from it to the IR."""

    def __init__(self, function: Function, namespace: Globals) -> None:
        self.function, self.name = function, namespace.function(function)
        self.lines: list[str] = []  # with a mark round each stretch that can fail
        self.marked: list[Instr] = []
        self.variables: dict[Variable, str] = {}
        self._namespace, self._temps = namespace, 0
        params = [self._variable(param) for param in function.params]
        if function.block is None:
            self.lines.append(f"def {self.name}({', '.join(['S', *params])}):")
        else:
            held, answer = (params[:-1], params[-1:]) if function.is_answered else (params, [])
            self.lines += f"def {self.name}({', '.join(['S', 'frame', *answer])}):", f" _, {', '.join(held)} = frame"
        self._block(as_statements(function), 1)

    @property
    def source(self) -> str:
        return MARKS.sub("", "\n".join(self.lines))

    def instr_at(self, line: int, start: int | None, end: int | None) -> Instr | None:
        """The innermost instruction that can fail and holds those columns of the finished line."""
        opened: list[tuple[int, int]] = []
        removed = 0
        for found in MARKS.finditer(self.lines[line - 1]):
            at = found.start() - removed
            removed += len(found[0])
            if found[1]:
                opened.append((int(found[1]), at))
                continue
            number, first = opened.pop()
            if start is None or end is None or (first <= start and end <= at):
                return self.marked[number]
        return None

    def _variable(self, variable: Variable) -> str:
        return self.variables.setdefault(variable, f"v{len(self.variables)}")

    def _temp(self) -> str:
        self._temps += 1
        return f"t{self._temps}"

    def _mark(self, instr: Instr, code: str) -> str:
        if instr.location is None:
            return code
        self.marked.append(instr)
        return f"\x01{len(self.marked) - 1}\x02{code}\x03"

    def _block(self, statements: Sequence[Instr], indent: int) -> None:
        for statement in statements:
            self._statement(statement, indent)
        if not statements:
            self.lines.append(" " * indent + "pass")

    def _statement(self, instr: Instr, indent: int) -> None:
        op, args, margin = instr.op, instr.args, " " * indent
        if op is Op.IF:
            self._if(instr, indent, "if")
        elif op is Op.FOR or op is Op.LOOP:
            head = "while True" if op is Op.LOOP else f"for {self._variable(instr.data)} in {self._value(args[0])}"
            self.lines.append(f"{margin}{head}:")
            self._block(args[-1].args, indent + 1)
        elif op is Op.SUPPOSE:
            real = self._temp()
            self.lines.append(f"{margin}{real}, S = S, {self._value(args[0])}")
            self._block(args[1].args, indent)
            self.lines.append(f"{margin}{real}[{slots.FUEL}] = S[{slots.FUEL}]; S = {real}")
        elif op is Op.SPEND:
            self.lines.append(f"{margin}S[{slots.FUEL}] -= {self._value(args[0])}")
            self.lines.append(f"{margin}if S[{slots.FUEL}] < 0: {self._mark(instr, 'raise out_of_fuel()')}")
        else:
            self.lines.append(margin + self._simple(instr))

    def _if(self, instr: Instr, indent: int, word: str) -> None:
        condition, then, otherwise = instr.args[0], instr.args[1].args, instr.args[2].args
        test = self._test(condition, is_wanted=bool(then))
        then, otherwise = (then, otherwise) if then else (otherwise, then)
        self.lines.append(f"{' ' * indent}{word} {test}:")
        self._block(then, indent + 1)
        if len(otherwise) == 1 and otherwise[0].op is Op.IF:
            self._if(otherwise[0], indent, "elif")
        elif otherwise:
            self.lines.append(f"{' ' * indent}else:")
            self._block(otherwise, indent + 1)

    def _simple(self, instr: Instr) -> str:
        args = [self._value(arg) for arg in instr.args] if instr.op is not Op.LIBRARY else []
        match instr.op:
            case Op.SET:
                return f"{self._variable(instr.data)} = {args[0]}"
            case Op.PUSH:
                return f"{self._variable(instr.data)}.append({args[0]})"
            case Op.EXTEND:
                return f"{self._variable(instr.data)} += {args[0]}"
            case Op.STORE:
                return f"S[{args[1]}] = {args[0]}"
            case Op.BREAK:
                return instr.data or "break"
            case Op.RETURN:
                return f"return {args[0]}"
            case Op.END:  # to give no next frame is quicker than to raise
                return "return" if self.function.waits else "raise GameOver"
            case Op.JUMP:
                self._namespace.function(instr.data)
                return f"return ({instr.data.block}, {', '.join(args)})"
            case Op.LIBRARY if instr.data is RAISE:
                return self._mark(instr, f"raise {self._value(instr.args[0])}")
        return self._value(instr)

    def _test(self, flag: Instr, is_wanted: bool = True) -> str:
        """Code that is truthy when the flag is as wanted. It needn't give a flag."""
        op, args = flag.op, flag.args
        if op is Op.NOT:
            return self._test(args[0], not is_wanted)
        if op is Op.LIBRARY and flag.data.python in (bool, operator.not_):
            return self._truth(args[0], is_wanted == (flag.data.python is bool))
        if op in (Op.EQ, Op.LE) and args[0].op is Op.LENGTH and is_const(args[1], 0):
            return self._truth(args[0].args[0], not is_wanted)
        if op is Op.IF and is_const(args[2], False):
            return f"({self._test(args[0], is_wanted)} {'and' if is_wanted else 'or'} {self._test(args[1], is_wanted)})"
        if op is Op.IF and is_const(args[1], True):
            return f"({self._test(args[0], is_wanted)} {'or' if is_wanted else 'and'} {self._test(args[2], is_wanted)})"
        return self._value(flag) if is_wanted else self._opposite(flag)

    def _truth(self, items: Instr, is_wanted: bool) -> str:
        if not _is_use(items, lists.flat_short):
            code = self._value(items)
        elif slots_read := _few_slots(items.args[0]):
            code = f"({' or '.join(slots_read)})"
        else:
            code = f"any({self._value(items.args[0])})"
        return code if is_wanted else f"(not {code})"

    def _opposite(self, flag: Instr) -> str:
        if flag.op in (Op.EQ, Op.LT, Op.LE):
            return self._binary(flag, _OPPOSITES[_sign_of(flag)])
        return f"(not {self._test(flag)})"

    def _binary(self, instr: Instr, sign: str) -> str:
        a, b = instr.args
        if sign.startswith("is") and b.op is not Op.CONST:
            a, b = b, a
        return f"({self._mark(instr, f'{self._value(a)} {sign} {self._value(b)}')})"

    def _value(self, instr: Instr) -> str:
        op, args = instr.op, instr.args
        if op is Op.GET:
            return self._variable(instr.data)
        if op is Op.CONST:
            return self._namespace.constant(instr.data)
        if op in _SIGNS:
            return self._binary(instr, _sign_of(instr))
        if op is Op.NOT:
            return self._opposite(args[0])
        if op is Op.IF:
            return self._conditional(*args)
        codes = [self._value(arg) for arg in args]
        match op:
            case Op.STATE:
                return "S"
            case Op.LOAD:
                return f"S[{codes[0]}]"
            case Op.ITEM:
                return self._mark(instr, f"{codes[0]}[{codes[1]}]")
            case Op.FIELD:
                return f"{codes[0]}[{instr.data}]"
            case Op.LENGTH:
                return f"len({codes[0]})"
            case Op.LIST:
                return f"[{', '.join(codes)}]"
            case Op.RECORD:
                return f"({', '.join(codes)},)"
            case Op.BOUNDED:
                name = self._temp()
                is_small = f"{-_ONE_DIGIT} < ({name} := {codes[0]}) and {name} < {_ONE_DIGIT}"
                return f"({name} if {is_small} else {self._mark(instr, f'bounded({name})')})"
            case Op.CALL:
                return self._mark(instr, f"{self._namespace.function(instr.data)}({', '.join(['S', *codes])})")
            case Op.LIBRARY:
                return self._mark(instr, self._library(instr, codes))
        raise AssertionError(op)

    def _conditional(self, condition: Instr, then: Instr, otherwise: Instr) -> str:
        if is_const(otherwise, False):
            return f"({self._value(condition)} and {self._value(then)})"
        if is_const(then, True):
            return f"({self._value(condition)} or {self._value(otherwise)})"
        return f"({self._value(then)} if {self._test(condition)} else {self._value(otherwise)})"

    def _library(self, instr: Instr, codes: list[str]) -> str:
        definition = instr.data
        if _is_use(instr, lists.flat_short) and (slots_read := _few_slots(instr.args[0])):
            return f"[*{', *'.join(slots_read)}]"
        if _is_use(instr, lists.has_any) and instr.args[2].op is Op.CONST:
            having = instr.args[3].data.get(instr.args[2].data, frozenset())
            return f"(not {self._namespace.constant(having)}.isdisjoint({codes[0]}))"
        if definition.python in _SYNTAX:
            return _SYNTAX[definition.python].format(*codes, temp=self._temp())
        function = definition.python or definition.body or self._namespace.helpers[definition.name]
        return f"{self._namespace.constant(function)}({', '.join(codes)})"


def _is_use(instr: Instr, form: Callable[..., Any]) -> bool:
    return instr.op is Op.LIBRARY and instr.data.python is form


def _few_slots(items: Instr) -> list[str]:
    """Each slot of a short run of them. To read them one by one is quicker than to slice the state and make a call."""
    if not _is_use(items, lists.sliced) or items.args[0].op is not Op.STATE:
        return []
    run = range(items.args[1].data, items.args[2].data)
    return [f"S[{slot}]" for slot in run] if len(run) <= _FEW_SLOTS else []


def _sign_of(instr: Instr) -> str:
    is_identity = instr.op is Op.EQ and (instr.data or any(is_const(arg, None) for arg in instr.args))
    return "is" if is_identity else _SIGNS[instr.op]
