"""Emits expressions. Small formulas are copied in where they are used, and what can't have changed is kept."""

from __future__ import annotations

from abc import ABC, abstractmethod
from ast import literal_eval
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING

from rulewright import limits
from rulewright.compiler import lowered as low
from rulewright.compiler.writer import MARKS, Bound, Env, Function, Kept, Mark, Writer, copying, is_literal
from rulewright.language import slots
from rulewright.language.types import FLAG
from rulewright.model import ir
from rulewright.model.folding import FAILURES
from rulewright.problems import NOWHERE, Span

if TYPE_CHECKING:
    from rulewright.compiler.module import Module

_AT_ONCE = ("len({0})", "(not {0})", "(not not {0})", "{0}[0]", "{0}[-1]", "{0}[{1}]")  # whatever the length
_COMPARES = ("==", "!=", "in", "position", "without")
_DEEPEST_INLINING = 12  # Python allows only 20 nested loops, and 100 levels of indentation
_ONE_DIGIT = 2**30 - 1  # Python compares numbers up to this faster than larger ones


class ValueEmitter(Writer, ABC):
    def __init__(self, module: Module, function: Function, params: list[str], span: Span) -> None:
        super().__init__(function, params, span)
        self.module, self.facts = module, module.facts
        self._shared_formulas: set[str] = set()
        self._shared = Kept(self.line(""), {})

    @abstractmethod
    def listed(self, expr: ir.Each | ir.StillIn) -> str:
        """A list that is made item by item."""

    @abstractmethod
    def over_list(self, expr: ir.Apply) -> str | None:
        """A function of a list, if there is a quicker way than to make the list and call it."""

    @abstractmethod
    def best(self, items: ir.Expr, call: ir.Apply, keys: ir.Each) -> str:
        """`max` or `min` by a key."""

    @abstractmethod
    def paid_for(self, expr: ir.Expr, code: str) -> str:
        """A value that is about to be gone through. A list that might be long pays by its real size."""

    def mark(self, part: ir.Part, code: str) -> str:
        """Tie code that can fail to the part of the rules that it came from."""
        if part.span is NOWHERE:
            return code
        self.module.marks.append(Mark(part, self.env, self.inlined))
        return f"\x01{len(self.module.marks) - 1}\x02{code}\x03"

    @contextmanager
    def binding(self, bound: Env, inlined: tuple[str, Span] | None = None) -> Iterator[None]:
        saved = self.env, self.inlined
        self.env = bound if inlined else self.env | bound
        self.inlined += (inlined,) if inlined else ()
        yield
        self.env, self.inlined = saved

    def bound(self, expr: ir.Expr) -> Bound:
        level = len(self.loops) if self.facts.uses_chance(expr) else self.level_of(expr)
        return Bound(self.keep(self.value(expr)), level)

    def local(self, local: ir.Local) -> str:
        return self.env[local].code if local in self.env else self.module.name_of(local)

    def call(self, function: Function, *args: str, state: str = "S") -> str:
        self.cost += function.cost
        return f"{function.name}({', '.join([state, *args])})"

    def level_of(self, expr: ir.Expr) -> int:
        return max((self.env[local].level for local in expr.free if local in self.env), default=0)

    def share_formulas(self, roots: Iterable[ir.Part]) -> None:
        """Nothing changes in this function, so a formula that these use again and again is worked out once."""
        self._shared_formulas = self.facts.used_again(roots)

    @contextmanager
    def sharing_nothing(self) -> Iterator[None]:
        """For a walk that may stop early: a shared list is made whole, and might fail further on."""
        shared, self._shared_formulas = self._shared_formulas, set()
        yield
        self._shared_formulas = shared

    def _is_shared(self, expr: ir.Expr) -> bool:
        if not (isinstance(expr, ir.Use) and expr.formula in self._shared_formulas and self.level_of(expr) == 0):
            return False
        return all(isinstance(part, ir.Var | ir.Const | ir.Lookup) for part in ir.walk(*expr.parts))

    def is_kept(self, expr: ir.Expr) -> bool:
        """Whether it is costly, and would come out the same next time."""
        is_steady = self.level_of(expr) < len(self.loops) or self._is_shared(expr)
        return is_steady and self.facts.is_costly(expr) and not self.facts.uses_chance(expr)

    def value(self, expr: ir.Expr) -> str:
        """Write what must come first, and return the Python expression."""
        expr = self.module.lowering.guarded(expr)
        if not self.module.watching:
            if table := self.facts.tabulated(expr):
                return self._look_up(expr, table[1], self.local(table[0]))
            expr = self.facts.worked_out(expr) or expr
        if not self.is_kept(expr):
            return self._value(expr)
        loops, level = self.loops, self.level_of(expr)
        kept, key = (self._shared if self._is_shared(expr) else loops[level]), self._key(expr)
        if key not in kept.names:
            kept.names[key] = self.temp()
            kept.forget.text = f"{kept.names[key]} = {kept.forget.text or 'None'}"
        self.loops = loops[:level]
        with self.block(f"if {kept.names[key]} is None:"):  # only when first needed, as it may fail
            self.line(f"{kept.names[key]} = {self._value(expr)}")
        self.loops = loops
        return kept.names[key]

    def _key(self, expr: ir.Expr) -> tuple[object, ...]:
        """Equal for two expressions that are sure to have the same value."""
        if isinstance(expr, ir.Use) and self._is_shared(expr):
            return expr.formula, *(MARKS.sub("", self.value(arg)) for arg in (expr.me, *expr.args))
        return expr, *map(self.local, expr.free)

    def branch(self, condition: ir.Expr, then: str = "", otherwise: str = "") -> None:
        """Write one of two lines, by a condition. Branching on its parts saves keeping their results."""
        is_table = self.facts.tabulated(condition) and not self.module.watching
        match condition if self.indent < _DEEPEST_INLINING and not is_table and not self.is_kept(condition) else None:
            case ir.Logic(operator="and", left=left, right=right) if otherwise == "continue" and not then:
                self.branch(left, then, otherwise)
                self.branch(right, then, otherwise)
            case ir.Logic(operator="and", left=left, right=right):
                self._fork(left, partial(self.branch, right, then, otherwise), partial(self.line, otherwise))
            case ir.Logic(left=left, right=right):
                self._fork(left, partial(self.line, then), partial(self.branch, right, then, otherwise))
            case ir.IfElse() as choice:
                ways = (partial(self.branch, way, then, otherwise) for way in (choice.then, choice.otherwise))
                self._fork(choice.condition, *ways)
            case ir.Use() as use if self.can_inline(use):
                with self.inline(use) as body:
                    self.branch(body, then, otherwise)
            case low.Probe(kind=kind, value=ir.Expr() as inner) if kind not in self.module.probes:
                self.branch(inner, then, otherwise)
            case _:
                self._fork(condition, partial(self.line, then), partial(self.line, otherwise))

    def _fork(self, condition: ir.Expr, then: Callable[[], object], otherwise: Callable[[], object]) -> None:
        self.either(self.value(condition), then, otherwise)

    def _look_up(self, expr: ir.Expr, table: Sequence[object], index: str) -> str:
        if index.isdigit() and int(index) < len(table):
            return self.module.constant(table[int(index)])
        return self.mark(expr, f"{self.module.constant(table)}[{index}]")

    def _value(self, expr: ir.Expr) -> str:
        module = self.module
        match expr:
            case ir.Const():  # to find a piece by its name is to read its face
                return self._seen(expr, module.constant(expr.value))
            case ir.Var():
                return self.local(expr.local)
            case ir.Lookup():
                return self._look_up(expr, expr.table, self.face(expr.index))
            case ir.Address(index=None):
                return str(expr.base)
            case ir.Address(index=ir.Expr() as index):
                at = self.value(index)
                return str(expr.base + int(at)) if at.isdigit() else self.mark(expr, f"({expr.base} + {at})")
            case ir.Read():
                address = self.value(expr.address)
                if address == str(slots.SEEK) and low.SEEKING not in module.probes:
                    return "0"
                return f"S[see_slot(S, {address})]" if expr.secret and module.watching else f"S[{address}]"
            case ir.Apply():
                return self._apply(expr)
            case ir.Logic():
                return self._logic(expr)
            case ir.IfElse():
                return self._if_else(expr)
            case ir.Each() | ir.StillIn():
                return self.listed(expr)
            case ir.Let(body=ir.Apply(args=(_, ir.Each() as keys)) as call) if call.function.beats:
                return self.best(expr.value, call, keys)
            case ir.Let():
                self.facts.drawn_from[expr.local] = expr.value
                with self.binding({expr.local: self.bound(expr.value)}):
                    return self.value(expr.body)
            case ir.Use():
                return self._use(expr)
            case ir.Can():
                return self._can(expr)
            case ir.Supposing():
                function, free = module.supposition(expr)
                self.cost += copying(module.ruleset.size)
                copy = f"suppose(S, {self.value(expr.effect.me)})"
                return self.mark(expr, self.call(function, *map(self.local, free), state=copy))
            case low.Probe():
                code = self.value(expr.value) if expr.value else "None"
                if expr.kind not in module.probes:
                    return code
                shown = ", ".join(map(self.local, expr.shows))
                more = f", [{shown}]" if low.LOCALS.kind in module.probes else ""
                return f"probe(S, {module.constant(expr)}, {code}{more})"
        raise AssertionError(expr)

    def face(self, piece: ir.Expr) -> str:
        """A value that is about to be told apart from others, which for a piece means reading its face."""
        code = self.value(piece)
        return code if piece.type.is_many else self._seen(piece, code)

    def _seen(self, pieces: ir.Expr, code: str) -> str:
        return f"see(S, {code})" if self.module.watching and pieces.type.leaf.kind == "piece" else code

    def _apply(self, expr: ir.Apply) -> str:
        function = expr.function
        self.cost += 1 + function.grows
        may_stop_early = function.name == "same" or (function.tally and function.tally.stop_if)
        with self.sharing_nothing() if may_stop_early else nullcontext():
            code = (expr.args and self.over_list(expr)) or self._call_built_in(expr)
        if function.grows and self.facts.largest(expr) > limits.NUMBER_MAX:
            name = self.temp()
            is_small = f"{-_ONE_DIGIT} < ({name} := {code}) and {name} < {_ONE_DIGIT}"
            code = f"({name} if {is_small} else {self.mark(expr, f'bounded({name})')})"
        return self.keep(code) if function.chance else code

    def _call_built_in(self, expr: ir.Apply) -> str:
        function = expr.function
        args = [self.face(arg) if function.name in _COMPARES else self.value(arg) for arg in expr.args]
        if function.name == "sorted" and len(args) == 1:
            args[0] = self._seen(expr, args[0])
        if function.run and function.code and all(map(is_literal, args)):
            with suppress(*FAILURES):
                result = function.run(*map(literal_eval, args))
                if not function.grows or abs(result) <= limits.NUMBER_MAX:
                    return self.module.constant(result)
        if seats := self.facts.seats_after(expr):
            return self._look_up(expr, seats, args[0])
        if function.code not in _AT_ONCE:
            args = [self.paid_for(arg, code) for arg, code in zip(expr.args, args, strict=True)]
        if function.name in ("==", "!=") and "None" in args:
            other = args[1] if args[0] == "None" else args[0]
            return f"({other} {'is' if function.name == '==' else 'is not'} None)"
        template = function.code or f"{self.module.constant(function.run)}({{all}})"
        if isinstance(expr, low.DistinctSets):
            chooser = self.value(expr.chooser) if expr.type.leaf.kind == "piece" else "None"
            template, args = "distinct_sets(S, {all})", [*args, chooser, self.value(expr.earlier)]
        type_ = self.module.constant(expr.args[0].type.item) if "{type}" in template else ""
        code = self.mark(expr, template.format(*args, all=", ".join(args), type=type_))
        if function.name in ("to", "of", "roll"):  # these make long lists from little
            name = self.temp()
            code = f"({name} if len({name} := {code}) < 4 else made(S, {name}))"
        return code

    def _logic(self, expr: ir.Logic) -> str:
        left = self.value(expr.left)
        if left in ("True", "False", "0"):  # the last is SEEK, in a program that starts no positions
            return str(left == "True") if (left == "True") == (expr.operator == "or") else self.value(expr.right)
        with self.aside() as right_lines:
            right = self.value(expr.right)
        if not right_lines:
            return f"({left} {expr.operator} {right})"
        result = self.temp()
        self.line(f"{result} = {left}")
        with self.block(f"if {'not ' * (expr.operator == 'or')}{result}:"):
            self.lines += right_lines
            self.line(f"{result} = {right}")
        return result

    def _if_else(self, expr: ir.IfElse) -> str:
        condition = self.value(expr.condition)
        if condition in ("True", "False"):
            return self.value(expr.then if condition == "True" else expr.otherwise)
        with self.aside() as then_lines:
            then = self.value(expr.then)
        with self.aside() as other_lines:
            otherwise = self.value(expr.otherwise)
        if not then_lines and not other_lines:
            if expr.type == FLAG and then == "True":
                return f"({condition} or {otherwise})"
            return f"({then} if {condition} else {otherwise})"
        result = self.temp()
        for header, lines, code in (
            (f"if {condition}:", then_lines, then),
            ("else:", other_lines, otherwise),
        ):
            with self.block(header):
                self.lines += lines
                self.line(f"{result} = {code}")
        return result

    def can_inline(self, expr: ir.Use) -> bool:
        return self.indent < _DEEPEST_INLINING and self.facts.is_small(expr.formula)

    @contextmanager
    def inline(self, expr: ir.Use) -> Iterator[ir.Expr]:
        params = (ir.ME, *self.module.ruleset.formulas[expr.formula].takes)
        bound = {local: self.bound(arg) for local, arg in zip(params, (expr.me, *expr.args), strict=True)}
        with self.binding(bound, (f"formula `{expr.formula}`", expr.span)):
            yield self.module.lowering.formula(expr.formula)

    def _use(self, expr: ir.Use) -> str:
        if self.can_inline(expr):
            with self.inline(expr) as body:
                return self.value(body)
        args = [self.value(arg) for arg in (expr.me, *expr.args)]
        code = self.mark(expr, self.call(self.module.formula(expr.formula), *args))
        return self.keep(code) if self.facts.uses_chance(expr) else code

    def _can(self, expr: ir.Can) -> str:
        me = self.keep(self.value(expr.me))
        args = [self.keep(self.value(arg)) for arg in expr.offered[0].args] if expr.offered else []
        tests = [self.call(self.module.can(offered.action), me, *args) for offered in expr.offered]
        return self.mark(expr, f"({' or '.join(tests) or 'False'})")
