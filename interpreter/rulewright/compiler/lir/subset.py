"""Turns a definition's body, written in a subset of Python, into the low IR.

A body is a template: it is translated for the types of its arguments, and what is known by then is worked out, such as
a constant's attribute or `isinstance(x, list)`.
"""

from __future__ import annotations

import ast
import inspect
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from rulewright.compiler.lir import build
from rulewright.compiler.lir.build import SKIP, branch, const, get, seq
from rulewright.compiler.lir.nodes import FAULTS, READS, WRITES, Function, Instr, Location, Op, Variable
from rulewright.compiler.lir.records import annotation_of, field_of, record_named
from rulewright.compiler.lir.types import ANY, FLAG, FLOAT, INT, NOTHING, RECORD, LowType, Shape, list_type, shared_type
from rulewright.language import values
from rulewright.language.builtins import lists
from rulewright.language.definitions import Builtin, definition_of
from rulewright.language.portable import Array

_ARITHMETIC = {ast.Add: Op.ADD, ast.Sub: Op.SUB, ast.Mult: Op.MUL, ast.FloorDiv: Op.DIV, ast.Mod: Op.MOD}
_ARITHMETIC |= {ast.BitAnd: Op.BIT_AND, ast.BitOr: Op.BIT_OR, ast.BitXor: Op.BIT_XOR}
_ARITHMETIC |= {ast.LShift: Op.SHIFT_LEFT, ast.RShift: Op.SHIFT_RIGHT}
_COMPARISONS = {ast.Eq: Op.EQ, ast.Is: Op.EQ, ast.Lt: Op.LT, ast.LtE: Op.LE}
_OPPOSITES = {ast.NotEq: ast.Eq, ast.IsNot: ast.Is, ast.GtE: ast.Lt, ast.Gt: ast.LtE, ast.NotIn: ast.In}
_NAMED_TYPES = {"int": INT, "bool": FLAG, "float": FLOAT, "Record": RECORD, "NoReturn": NOTHING}
_GROWING = {"append": Op.PUSH, "extend": Op.EXTEND}
_CALL = 20  # the simple operations that a call to the library counts as, apart from its lists
RAISE = Builtin("raise", is_host=True)  # of the fault that a host function has made


class Walk(NamedTuple):
    """A list that is made item by item. `loop` is given what to do with an item, and gives the whole loop."""

    item: LowType
    loop: Callable[[Callable[[Instr], Instr]], Instr]


class OutsideSubset(Exception):
    """A bug in a definition."""


class _Body(NamedTuple):
    tree: ast.FunctionDef
    names: dict[str, Any]  # its module's
    params: list[str]
    changed: set[str]  # the names that are set again or added to
    is_direct: bool  # it is one expression, which is sure to use each parameter once, in order


@cache
def _functions_of(module: str) -> dict[str, ast.FunctionDef]:
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


@cache
def _body_of(definition: Builtin) -> _Body:
    assert definition.body
    tree = _functions_of(definition.body.__module__)[definition.body.__name__]
    params = [arg.arg for arg in tree.args.args]
    nodes = [node for statement in tree.body for node in ast.walk(statement)]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    loops = {node.target for node in nodes if isinstance(node, ast.For)}
    stores = Counter(node.id for node in names if isinstance(node.ctx, ast.Store) and node not in loops)
    changed = {name for name, count in stores.items() if count > 1}
    changed |= {ast.unparse(node.value) for node in nodes if isinstance(node, ast.Attribute) and node.attr in _GROWING}
    read = [node.id for node in sorted(names, key=lambda node: (node.lineno, node.col_offset)) if node.id in params]
    branches = any(isinstance(node, ast.IfExp | ast.BoolOp) for node in nodes)
    is_direct = isinstance(_statements(tree.body)[0], ast.Return) and read == params and not branches
    return _Body(tree, definition.body.__globals__, params, changed, is_direct)


def _statements(body: list[ast.stmt]) -> list[ast.stmt]:
    """Less the docstring."""
    return [one for one in body if not (isinstance(one, ast.Expr) and isinstance(one.value, ast.Constant))]


def use(
    definition: Builtin, args: Sequence[Instr | Walk], location: Location, type_: LowType | None = None, work: int = 0
) -> Instr:
    """A use of a definition: its body written out, or a call. `work` is what its lists may cost beyond that."""
    if definition.inline or any(isinstance(arg, Walk) for arg in args):
        return _Translation(definition, location).written_out(args)
    operands = [arg for arg in args if isinstance(arg, Instr)]
    type_ = type_ or _result_type(definition, [arg.type for arg in operands])
    return Instr(Op.LIBRARY, type_, operands, definition, location if definition.can_fault else None, _CALL + work)


def function_of(definition: Builtin, args: Sequence[Instr | LowType], location: Location) -> Function:
    """A definition as a function of its own, with a parameter for each argument that is given only as a type."""
    names = _body_of(definition).params
    given = [
        get(Variable(name, arg)) if isinstance(arg, LowType) else arg for name, arg in zip(names, args, strict=True)
    ]
    translation = _Translation(definition, location, may_return=True)
    body = translation.block(_statements(translation.body.tree.body), dict(zip(names, given, strict=True)))
    params = [arg.data for arg in given if arg.op is Op.GET]
    result = _result_type(definition, [arg.type for arg in given])
    return Function(definition.name, params, result, READS | WRITES | FAULTS, location, body=body)


def as_declared(definition: Builtin, given: Sequence[LowType]) -> list[LowType]:
    """The types of its parameters: what their annotations say, unless those leave it to the arguments."""
    notes = [param.annotation for param in _body_of(definition).tree.args.args]
    return [_annotated(note, ANY) if _is_settled(note) else type_ for note, type_ in zip(notes, given, strict=True)]


@cache
def _is_settled(note: ast.expr | None) -> bool:
    names = [node.id for node in ast.walk(note) if isinstance(node, ast.Name)] if note else []
    return bool(names) and all(name in (*_NAMED_TYPES, "Any", "list") for name in names)


def fixed(value: Any) -> Instr:
    """A constant, or an array."""
    return Instr(Op.ARRAY, list_type(INT), [], value) if isinstance(value, Array) else const(value)


def _result_type(definition: Builtin, given: Sequence[LowType]) -> LowType:
    tree = _body_of(definition).tree
    return _annotated(tree.returns, _item_type(tree, given))


def _item_type(tree: ast.FunctionDef, given: Sequence[LowType]) -> LowType:
    """What `T` stands for."""
    found = ANY
    for param, type_ in zip(tree.args.args, given, strict=True):
        note = param.annotation
        while isinstance(note, ast.Subscript):
            note, type_ = note.slice, type_.item or ANY
        if isinstance(note, ast.Name) and note.id == "T":
            found = shared_type(found, type_) or found
    return found


def _annotated(note: ast.expr | None, item: LowType) -> LowType:
    match note:
        case ast.Subscript(slice=inner):
            return list_type(_annotated(inner, item))
        case ast.BinOp(left=type_):  # `| None`
            return _annotated(type_, item)
        case ast.Name(id=name):
            return item if name == "T" else _NAMED_TYPES.get(name, ANY)
    return NOTHING


Scope = dict[str, Any]  # each an Instr or a Walk


class _Translation:
    """Every check in a body is made at the place where the rules use it."""

    def __init__(self, definition: Builtin, location: Location, may_return: bool = False) -> None:
        self.body, self.may_return = _body_of(definition), may_return
        self.location = location
        self.check = location if definition.can_fault else None

    def written_out(self, args: Sequence[Instr | Walk]) -> Instr:
        scope: Scope = {}
        bindings = []
        for name, arg in zip(self.body.params, args, strict=True):
            if isinstance(arg, Walk) or self.body.is_direct or build.is_steady(arg):
                scope[name] = arg
            else:
                bindings.append((Variable(name, arg.type), arg))
                scope[name] = get(bindings[-1][0])
        result = self.block(_statements(self.body.tree.body), scope)
        for variable, value in reversed(bindings):
            result = build.let(variable, value, result)
        return result

    def _refuse(self, node: ast.AST, hint: str = "") -> OutsideSubset:
        message = (
            f"`{ast.unparse(node)}`, in {self.body.tree.name}, is not in the subset that language/definitions.py gives."
        )
        return OutsideSubset(f"{message} {hint}".rstrip())

    def _type(self, note: ast.expr, scope: Scope) -> LowType:
        given = (scope[name] for name in self.body.params)
        types = [list_type(one.item) if isinstance(one, Walk) else one.type for one in given]
        return _annotated(note, _item_type(self.body.tree, types))

    def block(self, statements: Sequence[ast.stmt], scope: Scope) -> Instr:
        """A name is known from where it is first set to the end of its block."""
        done: list[Instr] = []
        for at, statement in enumerate(statements, 1):
            match statement:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value) if (
                    name not in scope
                ):
                    first = self.value(value, scope)
                    type_ = (
                        self._type(statement.annotation, scope) if isinstance(statement, ast.AnnAssign) else first.type
                    )
                    variable = Variable(name, type_, is_mutable=name in self.body.changed)
                    return seq(
                        *done, build.let(variable, first, self.block(statements[at:], scope | {name: get(variable)}))
                    )
                case ast.If(test, then, []) if isinstance(then[-1], ast.Return):
                    if (holds := self.value(test, scope)).op is Op.CONST and holds.data:
                        return seq(*done, self.block(then, scope))  # the rest is for other types
            done.append(self._statement(statement, scope))
        return seq(*done)

    def _statement(self, statement: ast.stmt, scope: Scope) -> Instr:
        match statement:
            case ast.Assign([target], value):
                return self._assign(target, self.value(value, scope), scope)
            case ast.AugAssign(target, operator, value):
                return self._assign(target, self.value(ast.BinOp(target, operator, value), scope), scope)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), method), [value])) if method in _GROWING:
                return build.assign(scope[name].data, self.value(value, scope), _GROWING[method])
            case ast.Expr(value):
                return seq(self.value(value, scope), SKIP)
            case ast.If(test, then, otherwise):
                holds = self.value(test, scope)
                if holds.op is Op.CONST:
                    return self.block(then if holds.data else otherwise, scope)
                return branch(holds, self.block(then, scope), self.block(otherwise, scope))
            case ast.For(ast.Name(name), items, body, []):
                return self._for(name, items, body, scope)
            case ast.While(test, body, []):
                stop = branch(self.value(test, scope), SKIP, build.BREAK)
                return Instr(Op.LOOP, NOTHING, [seq(stop, self.block(body, scope))], None, self.location)
            case ast.Break():
                return build.BREAK
            case ast.Return(value) if self.may_return:
                return build.returning(self.value(value, scope) if value else SKIP)
            case ast.Return(ast.expr() as value) if statement is self.body.tree.body[-1]:
                return self.value(value, scope)
            case ast.Raise(ast.expr() as fault):
                return Instr(Op.LIBRARY, NOTHING, [self.value(fault, scope)], RAISE, self.location)
        raise self._refuse(statement)

    def _assign(self, target: ast.expr, value: Instr, scope: Scope) -> Instr:
        match target:
            case ast.Name(name) if name not in self.body.params:
                return build.assign(scope[name].data, value)
            case ast.Subscript(ast.Name("s"), slot):
                return build.store(self.value(slot, scope), value)
            case ast.Subscript(items, at) if self.check is None:
                return Instr(Op.SET_ITEM, NOTHING, [value, self.value(items, scope), self.value(at, scope)])
        raise self._refuse(target)

    def _for(self, name: str, items: ast.expr, body: list[ast.stmt], scope: Scope) -> Instr:
        def round_(item: Instr) -> Instr:
            return self.block(body, scope | {name: item})

        match items:
            case ast.Name(source) if isinstance(walk := scope.get(source), Walk):
                # An item that is used once is worked out there, and one that isn't used is never worked out.
                uses = sum(isinstance(node, ast.Name) and node.id == name for one in body for node in ast.walk(one))
                return walk.loop(round_ if uses < 2 else lambda item: build.naming(item, round_, name))
            case ast.Call(ast.Name("range"), [*start, stop]):
                first = self.value(start[0], scope) if start else const(0)
                return self._counting(name, first, self.value(stop, scope), round_)
        source_list = self.value(items, scope)
        variable = Variable(name, source_list.type.item or ANY)
        # A definition's own loops are paid for by its `work`, so this counts as one round.
        return build.for_each(variable, source_list, round_(get(variable)), 1, self.location)

    def _counting(self, name: str, start: Instr, stop: Instr, round_: Callable[[Instr], Instr]) -> Instr:
        counter, now = Variable("next", INT, is_mutable=True), Variable(name, INT)

        def loop(end: Instr) -> Instr:
            more = branch(build.compare(Op.LT, get(counter), end, self.check), SKIP, build.BREAK)
            step = build.assign(counter, build.arithmetic(Op.ADD, get(now), const(1)))
            body = build.let(now, get(counter), seq(step, round_(get(now))))
            return Instr(Op.LOOP, NOTHING, [seq(more, body)], None, self.location)

        return build.let(counter, start, build.naming(stop, loop))

    def value(self, node: ast.expr, scope: Scope) -> Instr:
        match node:
            case ast.Name(name):
                if name not in scope and name not in self.body.names:
                    raise self._refuse(node, "A name is known only to the end of the block that first sets it.")
                return scope[name] if name in scope else fixed(self.body.names[name])
            case ast.Constant(value):
                return const(value)
            case ast.Attribute(holder, name) if record := self._record_of(holder):
                type_ = _annotated(field_of(record, name).note, ANY)
                return Instr(Op.FIELD, type_, [self.value(holder, scope)], record._fields.index(name))
            case ast.Attribute(holder, name) if (known := self.value(holder, scope)).op is Op.CONST:
                return fixed(getattr(known.data, name))
            case ast.UnaryOp(ast.Not(), flag):
                return build.negated(self.value(flag, scope))
            case ast.UnaryOp(ast.USub(), ast.Constant(int() as number)):
                return const(-number)
            case ast.BinOp(left, operator, right) if type(operator) in _ARITHMETIC:
                a, b = self.value(left, scope), self.value(right, scope)
                if a.type.item or b.type.item:
                    return use(definition_of(lists.concatenated), [a, b], self.location)
                return build.arithmetic(_ARITHMETIC[type(operator)], a, b, self.check)
            case ast.BoolOp(operator, [first, *rest]):
                found, is_and = self.value(first, scope), isinstance(operator, ast.And)
                for operand in rest:
                    if not build.is_const(found, not is_and):
                        found = (build.both if is_and else build.either)(found, self.value(operand, scope))
                return found
            case ast.Compare(left, [operator], [right]):
                return self._compare(type(operator), self.value(left, scope), self.value(right, scope))
            case ast.IfExp(test, then, otherwise):
                if (holds := self.value(test, scope)).op is Op.CONST:
                    return self.value(then if holds.data else otherwise, scope)
                either = branch(holds, self.value(then, scope), self.value(otherwise, scope))
                if either.type is NOTHING:
                    raise self._refuse(node, "Its two values must have one type.")
                return either
            case ast.List(items):
                made = [self.value(item, scope) for item in items]
                return Instr(Op.LIST, list_type(made[0].type if made else ANY), made)
            case ast.Tuple(fields):
                return build.record(*(self.value(field, scope) for field in fields))
            case ast.Subscript(whole, at):
                return self._part_of(self.value(whole, scope), at, scope)
            case ast.Call(callee, args, []):
                return self._call(callee, args, scope)
        raise self._refuse(node)

    def _record_of(self, node: ast.expr) -> Any:
        annotation = annotation_of(node, self.body.tree, self.body.names)
        return annotation and annotation.record

    def _compare(self, operator: type[ast.cmpop], a: Instr, b: Instr) -> Instr:
        if operator in _OPPOSITES:
            return build.negated(self._compare(_OPPOSITES[operator], a, b))
        if operator is ast.In:
            return use(definition_of(lists.is_in), [a, b], self.location)
        if _COMPARISONS[operator] is Op.EQ and a.op is b.op is Op.CONST:
            return const(a.data == b.data)
        return build.compare(_COMPARISONS[operator], a, b, self.check)

    def _part_of(self, whole: Instr, at: ast.expr, scope: Scope) -> Instr:
        if isinstance(at, ast.Slice):
            start = self.value(at.lower, scope) if at.lower else const(0)
            stop = self.value(at.upper, scope) if at.upper else build.NONE
            return use(definition_of(lists.sliced), [whole, start, stop], self.location)
        index = self.value(at, scope)
        if whole.op is Op.STATE:
            return build.load(index, ANY)
        if whole.type is RECORD:
            return Instr(Op.FIELD, ANY, [whole], index.data)
        return build.item(whole, index, self.check)

    def _call(self, callee: ast.expr, args: list[ast.expr], scope: Scope) -> Instr:
        name = ast.unparse(callee)
        if name == "isinstance":
            return const(self.value(args[0], scope).type.shape is Shape.LIST)
        operands = [self.value(arg, scope) for arg in args]
        if record_named(callee, self.body.names):
            return Instr(Op.RECORD, ANY, operands)
        if name == "len":
            return build.length(*operands)
        function = self.body.names.get(name) if isinstance(callee, ast.Name) else self.value(callee, scope).data
        if function is values.spend:
            return build.spend(operands[1], self.location)
        if isinstance(function, Function):  # made for one game. Like every function, it has the state already
            given = [operand for operand in operands if operand.op is not Op.STATE]
            return Instr(Op.CALL, function.result, given, function, self.location)
        try:
            definition = definition_of(function)
        except KeyError:
            hint = "Write it out, or call a function that is marked `@built_in`, `@operation`, `@portable` or `@host`."
            raise self._refuse(callee, hint) from None
        return use(definition, operands, self.location)
