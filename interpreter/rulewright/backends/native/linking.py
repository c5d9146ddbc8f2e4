"""Turns every use of the library into a call of a function of the low IR, made for the types that it is given."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

from rulewright.backends.choice import NoNativeCode
from rulewright.backends.native.bodies import lists
from rulewright.backends.native.support import PRIMITIVES
from rulewright.compiler.lir import build, subset
from rulewright.compiler.lir.nodes import FAULTS, READS, WRITES, Function, Instr, Location, Op, Variable, holding
from rulewright.compiler.lir.types import FLAG, INT, NOTHING, OBJECT, LowType
from rulewright.compiler.passes.simplify import simplify
from rulewright.compiler.passes.unwatched import assume_no_witness
from rulewright.language.definitions import Builtin, definition_of
from rulewright.language.portable import give_up
from rulewright.problems import NOWHERE

Body = Callable[..., Instr]  # from the operands of a use, what native code does instead
_NOWHERE = Location(NOWHERE, None, {})
_TO_LINK = holding(Op.LIBRARY, Op.CALL, Op.JUMP, Op.EQ)
_ENDS = holding(Op.END)


def call(function: Callable[..., Any], *args: Any) -> Instr:
    """A use of a definition or a portable function. What isn't an instruction is a constant."""
    operands = [arg if isinstance(arg, Instr) else subset.fixed(arg) for arg in args]
    return subset.use(definition_of(function), operands, _NOWHERE)


def calling(function: Callable[..., Any], *tables: Any) -> Body:
    """A body that hands its operands on, with some constants after them."""
    return lambda *operands: call(function, *operands, *tables)


def function_doing(body: Callable[..., Instr], *types: LowType) -> Function:
    """`body` is handed the parameters."""
    params = [Variable("", type_) for type_ in types]
    made = body(*map(build.get, params))
    return Function("", params, made.type, READS | WRITES | FAULTS, _NOWHERE, body=made)


def function_trying(body: Callable[..., Instr], *types: LowType) -> Function:
    """The same, but where a check fails it gives the word 0, which is false and a list with no items."""
    function = function_doing(body, *types)
    function.catches = True
    return function


def giving_up(*_: Instr) -> Instr:
    return call(give_up)


class Linker:
    """`bodies` take the place of host functions, and of definitions that have a quicker native form."""

    def __init__(self, bodies: Mapping[Builtin, Body], has_suppositions: bool) -> None:
        self._has_suppositions = has_suppositions
        self._bodies = {subset.RAISE: giving_up, **bodies}
        self._made: dict[Hashable, Function] = {}
        self._uses: list[Instr] = []  # are kept, or another constant could come to have the id of one of theirs
        self._waiting: list[Function] = []
        self.callees: dict[Function, list[Function]] = {}  # of every function that is needed
        self.primitives: set[Builtin] = set()  # those that are used
        self.library: set[Function] = set()  # those of them that are no part of the rules

    def link(self, roots: Iterable[Function]) -> None:
        for root in roots:
            self._need(root)
        while self._waiting:
            function = self._waiting.pop()
            function.body = self._linked(function.body, self.callees[function])

    def function(self, use: Instr) -> Function:
        """For a use of a definition. The operands that it is made for are not among its parameters."""
        definition = use.data
        types = subset.as_declared(definition, [arg.type for arg in use.args])
        args = [arg if _is_fixed(arg) else type_ for arg, type_ in zip(use.args, types, strict=True)]
        key = definition, *(arg if isinstance(arg, LowType) else (arg.op, id(arg.data)) for arg in args)
        if key not in self._made:
            self._uses.append(use)
            function = self._made[key] = subset.function_of(definition, args, _NOWHERE)
            function.may_be_supposed = self._has_suppositions
            function.body = assume_no_witness(function)
            function.body = simplify(function)
            self.library.add(function)
        return self._made[key]

    def ending(self) -> set[Function]:
        """The functions in which the game can end."""
        found = {function for function in self.callees if function.body.bits & _ENDS}
        while more := {one for one, callees in self.callees.items() if not found.isdisjoint(callees)} - found:
            found |= more
        return {function for function in found - self.library if not function.catches}

    def _need(self, function: Function) -> None:
        if function not in self.callees:
            self.callees[function] = []
            self._waiting.append(function)

    def _linked(self, instr: Instr, callees: list[Function]) -> Instr:
        if not instr.bits & _TO_LINK:
            return instr
        op, data = instr.op, instr.data
        if op is Op.EQ and not any(map(_is_plain, instr.args)):
            return self._linked(call(lists.is_equal, *instr.args), callees)
        if op is Op.LIBRARY and data in self._bodies:
            return self._linked(self._bodies[data](*instr.args), callees)
        if op is Op.LIBRARY and data in PRIMITIVES:
            self.primitives.add(data)
        elif op is Op.LIBRARY:
            if data.is_host:
                raise NoNativeCode(f"These rules use `{data.name.strip('_')}`, which has no native code.")
            given = [arg for arg in instr.args if not _is_fixed(arg)]
            instr = Instr(Op.CALL, instr.type, given, self.function(instr), _NOWHERE)
        if instr.op is Op.CALL or op is Op.JUMP:
            callees.append(instr.data)
            self._need(instr.data)
        return instr.mapped(lambda arg: self._linked(arg, callees))


def _is_fixed(arg: Instr) -> bool:
    if arg.op is Op.CONST:
        return arg.type is FLAG or (arg.type is OBJECT and not isinstance(arg.data, str | None))
    return arg.op is Op.STATE or arg.op is Op.ARRAY


def _is_plain(value: Instr) -> bool:
    """Whether it is equal only to the very same word."""
    return value.type in (INT, FLAG, NOTHING) or build.is_const(value, None)
