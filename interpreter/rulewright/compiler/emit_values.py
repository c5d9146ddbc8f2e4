"""Emits expressions. Lists are walked by plain loops, and small formulas are copied in where they are used."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

from rulewright import limits
from rulewright.compiler import lowered as low
from rulewright.compiler.writer import LITERALS, Bound, Env, Function, Mark, Writer
from rulewright.language.builtins import HOLDER
from rulewright.language.types import FLAG
from rulewright.model import ir, slots
from rulewright.model.folding import FAILURES
from rulewright.problems import NOWHERE, Span

if TYPE_CHECKING:
    from rulewright.compiler.module import Module

_OVER_LISTS = {"empty": "(not any({}))", "some": "any({})", "count": "sum(map(len, {}))"}  # with no flattening
_AT_ONCE = ("len({0})", "(not {0})", "(not not {0})", "{0}[0]", "{0}[-1]", "{0}[{1}]")  # whatever the length
_NOTHING: frozenset[int] = frozenset()
_SHORT_LIST = 64
_DEEPEST_INLINING = 12  # Python allows only 20 nested loops, and 100 levels of indentation


class ValueEmitter(Writer):
    def __init__(self, module: Module, function: Function, params: list[str], span: Span) -> None:
        super().__init__(function, params, span)
        self.module, self.facts = module, module.facts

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

    def _is_hoistable(self, expr: ir.Expr) -> bool:
        return self.level_of(expr) < len(self.loops) and self.facts.is_costly(expr) and not self.facts.uses_chance(expr)

    def value(self, expr: ir.Expr) -> str:
        """Write what must come first, and return the Python expression."""
        if not self.module.watching and (table := self.facts.tabulated(expr)):
            return self.mark(expr, f"{self.module.constant(table[1])}[{self.local(table[0])}]")
        if not self.loops or not self._is_hoistable(expr):
            return self._value(expr)
        # It doesn't change in the innermost loop. It is still worked out only when first needed, as it may fail.
        name, loops, level = self.temp(), self.loops, self.level_of(expr)
        loops[level].text = f"{name} = {loops[level].text or 'None'}"
        self.loops = loops[:level]
        with self.block(f"if {name} is None:"):
            self.line(f"{name} = {self._value(expr)}")
        self.loops = loops
        return name

    def _value(self, expr: ir.Expr) -> str:
        module = self.module
        match expr:
            case ir.Const():
                return module.constant(expr.value)
            case ir.Var():
                return self.local(expr.local)
            case ir.Lookup():
                return self.mark(expr, f"{module.constant(expr.table)}[{self._face(expr.index)}]")
            case ir.Address(index=None):
                return str(expr.base)
            case ir.Address(index=ir.Expr() as index):
                at = (
                    self._face(index) if isinstance(index, ir.Const) else self.value(index)
                )  # a named piece may be hidden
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
                return self._list(expr)
            case ir.Let():
                if expr.value.type.is_many:
                    self.facts.lengths[expr.local] = self.facts.longest(expr.value)
                with self.binding({expr.local: self.bound(expr.value)}):
                    return self.value(expr.body)
            case ir.Use():
                return self._use(expr)
            case ir.Can():
                return self._can(expr)
            case ir.Supposing():
                function, free = module.supposition(expr)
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

    def _face(self, index: ir.Expr) -> str:
        code = self.value(index)
        return f"see(S, {code})" if self.module.watching and index.type.kind == "piece" else code

    def _apply(self, expr: ir.Apply) -> str:
        function = expr.function
        self.cost += 1 + function.grows
        if function.name == "in" and not self.module.watching and (having := self.facts.by_field(expr.args[1])):
            table, sought = self.module.constant(having[0]), self.value(expr.args[0])
            self.cost += self.facts.longest(having[1])
            code = f"(not {table}.get({sought}, {self.module.constant(_NOTHING)}).isdisjoint({self.value(having[1])}))"
        elif function.tally and self._is_fusable(expr.args[-1]):
            code = self._tally(expr)
        elif (
            function.name in _OVER_LISTS
            and isinstance(flat := expr.args[0], ir.Apply)
            and flat.function.name == "flat"
            and flat.type.item != FLAG
        ):
            code = _OVER_LISTS[function.name].format(self.value(flat.args[0]))
        elif function.name == "flat" and self.facts.is_few_zones(expr.args[0]):
            code = f"sum({self.value(expr.args[0])}, [])"
            self.cost += self.facts.longest(expr)
        else:
            # Telling whether a piece is a named one, or lies in a zone, reads its face.
            compares = function.name in ("==", "!=", "in") or (
                function is HOLDER and isinstance(expr.args[0], ir.Const)
            )
            args = [self._face(arg) if compares else self.value(arg) for arg in expr.args]
            if function.run and function.code and all(arg.isdigit() or arg in LITERALS for arg in args):
                with suppress(*FAILURES):
                    result = function.run(*(LITERALS[arg] if arg in LITERALS else int(arg) for arg in args))
                    if not function.grows or abs(result) <= limits.NUMBER_MAX:
                        return self.module.constant(result)
            if function.code not in _AT_ONCE:
                args = [self._paid_for(arg, code) for arg, code in zip(expr.args, args, strict=True)]
            if function.name in ("==", "!=") and "None" in args:
                return f"({args[0]} {'is' if function.name == '==' else 'is not'} {args[1]})"
            template = function.code or f"{self.module.constant(function.run)}({{all}})"
            type_ = self.module.constant(expr.args[0].type.item) if "{type}" in template else ""
            code = self.mark(expr, template.format(*args, all=", ".join(args), type=type_))
            if function.name in ("to", "of", "roll"):  # these make long lists from little
                code = f"made(S, {code})"
        if function.grows and self.facts.largest(expr) > limits.NUMBER_MAX:
            name = self.temp()
            fits = f"{limits.NUMBER_MIN} <= ({name} := {code}) <= {limits.NUMBER_MAX}"
            code = f"({name} if {fits} else {self.mark(expr, 'overflow()')})"
        return self.keep(code) if function.chance else code

    def _paid_for(self, expr: ir.Expr, code: str) -> str:
        """A value that is about to be gone through. A list that might be long pays by its real size."""
        if expr.type.kind != "list":
            return code
        inner = expr.item if isinstance(expr, ir.Each) else None
        size = self.facts.longest(expr)
        if expr.type.item.kind == "list":
            size *= self.facts.longest(inner) if inner and inner.type.item.kind != "list" else limits.LIST_LENGTH
        if size < limits.LIST_LENGTH:
            self.cost += size // 2
            return code
        if expr.type.item.kind == "list":
            return f"paid(S, {code})"
        self.cost += _SHORT_LIST // 2
        name = self.temp()
        return f"({name} if len({name} := {code}) < {_SHORT_LIST} else paid(S, {name}))"

    def _is_fusable(self, source: ir.Expr) -> bool:
        """Whether the list can be walked as it is made. A walk may stop early, which chance must not."""
        if isinstance(source, ir.Use) and self._can_inline(source):
            return self.facts.is_walked(source) and not self._is_hoistable(source)
        return self.facts.is_walked(source) and not isinstance(source, ir.Use) and not self._is_hoistable(source)

    def _tally(self, expr: ir.Apply) -> str:
        tally = expr.function.tally
        assert tally
        result, sought = self.temp(), [self.keep(self._face(arg)) for arg in expr.args[:-1]]
        self.line(f"{result} = {tally.start}")
        with self.each(expr.args[-1]) as item:
            step = self.mark(expr, tally.step.format(r=result, x=item))
            if tally.stop_if in ("", "True"):
                self.line(f"{step}; break" if tally.stop_if else step)
            else:
                self.line(f"if {tally.stop_if.format(*sought, x=item)}: {step}; break")
        return result

    @contextmanager
    def each(self, source: ir.Expr) -> Iterator[str]:
        """Open one loop over a list, and give the code of its item."""
        with ExitStack() as stack:
            env = self.env, self.inlined
            item = self._open(source, stack, self._is_fusable(source))
            inner, (self.env, self.inlined) = (self.env, self.inlined), env
            yield item
            self.env, self.inlined = inner

    def _open(self, source: ir.Expr, stack: ExitStack, fuse: bool) -> str:
        if fuse and isinstance(source, ir.Use):
            body = stack.enter_context(self._inline(source))
            return self._open(body, stack, self._is_fusable(body))
        if fuse and isinstance(source, ir.StillIn):
            player = self.keep(stack.enter_context(self.each(source.players)))
            self.line(f"if S[{self.module.ruleset.out_base} + {player}]: continue")
            return player
        if fuse and isinstance(source, ir.Each):
            item = self.keep(stack.enter_context(self.each(source.source)))
            stack.enter_context(self.binding({source.local: Bound(item, len(self.loops))}))
            if source.condition:
                self.line(f"if not {self.value(source.condition)}: continue")
            return self.value(source.item)
        item = self.temp()
        stack.enter_context(self.loop(item, self.value(source), self.facts.longest(source), pure=True))
        return item

    def _list(self, expr: ir.Each | ir.StillIn) -> str:
        if isinstance(expr, ir.StillIn) and not self.module.ruleset.out_base:
            return self.value(expr.players)
        if isinstance(expr, ir.Each) and (read := self.facts.slots_read(expr)):
            return f"S[{read.start}:{read.stop}]"
        result = self.temp()
        self.line(f"{result} = []")
        with ExitStack() as stack:
            item = self._open(expr, stack, fuse=True)
            if isinstance(expr, ir.Each) and not (isinstance(expr.item, ir.Var) and expr.item.local is expr.local):
                item = self._paid_for(expr.item, item)  # or lists of shared lists could be vast for nothing
            self.line(f"{result}.append({item})")
        return result

    def _logic(self, expr: ir.Logic) -> str:
        left = self.value(expr.left)
        if left in ("True", "False", "0"):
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

    def _can_inline(self, expr: ir.Use) -> bool:
        return self.indent < _DEEPEST_INLINING and self.facts.is_small(expr.formula)

    @contextmanager
    def _inline(self, expr: ir.Use) -> Iterator[ir.Expr]:
        params = (ir.ME, *self.module.ruleset.formulas[expr.formula].takes)
        bound = {local: self.bound(arg) for local, arg in zip(params, (expr.me, *expr.args), strict=True)}
        with self.binding(bound, (f"formula `{expr.formula}`", expr.span)):
            yield self.module.lowering.formula(expr.formula)

    def _use(self, expr: ir.Use) -> str:
        if self._can_inline(expr):
            with self._inline(expr) as body:
                return self.value(body)
        args = [self.value(arg) for arg in (expr.me, *expr.args)]
        code = self.mark(expr, self.call(self.module.formula(expr.formula), *args))
        return self.keep(code) if self.facts.uses_chance(expr) else code

    def _can(self, expr: ir.Can) -> str:
        me = self.keep(self.value(expr.me))
        args = [self.keep(self.value(arg)) for arg in expr.offered[0].args] if expr.offered else []
        tests = [self.call(self.module.can(offered.action), me, *args) for offered in expr.offered]
        return self.mark(expr, f"({' or '.join(tests) or 'False'})")
