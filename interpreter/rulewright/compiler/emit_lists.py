"""Emits lists, and what is asked of them. Where it can, a list is walked by a plain loop as it is made."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import reduce

from rulewright import limits
from rulewright.compiler.emit_values import ValueEmitter
from rulewright.compiler.facts import Few
from rulewright.compiler.writer import Bound, copying
from rulewright.language import slots
from rulewright.language.builtins import Tally
from rulewright.language.types import FLAG
from rulewright.model import ir

_OVER_ZONES = {"empty": "(not any({}))", "some": "any({})", "count": "sum(map(len, {}))"}  # with no flattening
_SHORT_LIST = 64
_UNSET = object()


class ListEmitter(ValueEmitter):
    _is_writing_out = False

    def over_list(self, expr: ir.Apply) -> str | None:
        function, items = expr.function, expr.args[-1]
        if function.name == "in" and (code := self._is_in_zone(expr.args[0], items)):
            return code
        if function.name in ("some", "empty") and items.type.item != FLAG and (tests := self._tests_of_few(items)):
            code = self.value(reduce(lambda left, right: ir.Logic(expr.span, FLAG, "or", left, right), tests))
            return code if function.name == "some" else f"(not {code})"
        if function.tally and self._is_fusable(items):
            return self._tally(expr, function.tally)
        if function.name == "same" and self._is_fusable(items) and not items.type.item.is_many:
            return self._same(items)
        if function.name in _OVER_ZONES and (zones := self.facts.zones_joined(items)):
            self.cost += len(zones)
            return _OVER_ZONES[function.name].format(f"S[{zones.start}:{zones.stop}]")
        if zones := self.facts.zones_joined(expr):
            self.cost += self.facts.longest(expr)
            return f"(S[{zones[0]}] + S[{zones[1]}])" if len(zones) == 2 else f"sum({self.value(items)}, [])"
        return None

    def _is_in_zone(self, sought: ir.Expr, items: ir.Expr) -> str | None:
        """Whether a zone holds a piece, or a piece with some printed value."""
        if self.module.watching:
            return None
        if ir.is_zone(items):
            piece, zone = self.keep(self.value(sought)), self.value(items.address)
            if piece.isdigit():
                return f"(S[{slots.WHERE + int(piece)}] == {zone})"
            return "False" if piece == "None" else f"({piece} is not None and S[{slots.WHERE} + {piece}] == {zone})"
        if found := self.facts.by_field(items):
            having, value, held = self.module.constant(found[0]), self.keep(self.value(sought)), self.value(found[1])
            self.cost += self.facts.longest(found[1])
            return f"({value} in {having} and not {having}[{value}].isdisjoint({held}))"
        return None

    def _tests_of_few(self, items: ir.Expr) -> list[ir.Expr]:
        """For `players where C` and the like, C for each of them."""
        if isinstance(items, ir.Each) and items.condition and isinstance(items.item, ir.Var):
            return self.facts.unrolled(items, items.condition)
        return []

    def _tally(self, expr: ir.Apply, tally: Tally) -> str:
        result, sought = self.temp(), [self.keep(self.face(arg)) for arg in expr.args[:-1]]
        self.line(f"{result} = {tally.start}")
        with self.each(expr.args[-1]) as item:
            step = self.mark(expr, tally.step.format(r=result, x=item))
            if tally.stop_if in ("", "True"):
                self.line(f"{step}; break" if tally.stop_if else step)
            else:
                self.line(f"if {tally.stop_if.format(*sought, x=item)}: {step}; break")
        return result

    def _same(self, items: ir.Expr) -> str:
        result, first, item, unset = self.temp(), self.temp(), self.temp(), self.module.constant(_UNSET)
        self.line(f"{result} = True; {first} = {unset}")
        with self.each(items) as code:
            self.line(f"{item} = {code}")
            self.line(f"if {first} is {unset} and {item} is not None: {first} = {item}")
            self.line(f"elif {item} != {first}: {result} = False; break")
        return result

    def best(self, items: ir.Expr, call: ir.Apply, keys: ir.Each) -> str:
        result, record, unset = self.temp(), self.temp(), self.module.constant(_UNSET)
        self.line(f"{record} = {unset}")
        with self.each(items) as code:
            item = self.keep(code)
            with self.binding({keys.local: Bound(item, len(self.loops))}):
                key = self.keep(self.paid_for(keys.item, self.value(keys.item)))
            beats = self.mark(call, f"{key} {call.function.beats} {record}")
            self.line(f"if {record} is {unset} or {beats}: {result} = {item}; {record} = {key}")
        fails = self.mark(call, f"{self.module.constant(call.function.run)}([], [])")
        self.line(f"if {record} is {unset}: {fails}")
        return result

    def paid_for(self, expr: ir.Expr, code: str) -> str:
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
        is_called = isinstance(source, ir.Use) and not self.can_inline(source)
        return self.facts.is_walked(source) and not is_called and not self.is_kept(source)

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
            body = stack.enter_context(self.inline(source))
            return self._open(body, stack, self._is_fusable(body))
        if fuse and isinstance(source, ir.StillIn):
            player = self.keep(stack.enter_context(self.each(source.players)))
            self.line(f"if S[{self.module.ruleset.out_base} + {player}]: continue")
            return player
        if fuse and isinstance(source, ir.Each):
            self.facts.note_item(source.local, source.source)
            item = self.keep(stack.enter_context(self.each(source.source)))
            stack.enter_context(self.binding({source.local: Bound(item, len(self.loops))}))
            if source.condition:
                self.branch(source.condition, otherwise="continue")
            return self.value(source.item)
        item = self.temp()
        stack.enter_context(self.loop(item, self.value(source), self.facts.longest(source), pure=True))
        return item

    def write_out(self, few: Few, line: Callable[[], str], *also: ir.Local) -> bool:
        """Write a line for each item that passes, with no loop. Copies inside copies could be vast, so those aren't."""
        if self._is_writing_out:
            return False
        self._is_writing_out = True
        for item in few.items:
            with self.binding(dict.fromkeys((few.local, *also), Bound(self.module.constant(item), 0))):
                self.branch(few.condition, line())
        self._is_writing_out = False
        return True

    def listed(self, expr: ir.Each | ir.StillIn) -> str:
        if isinstance(expr, ir.StillIn) and not self.module.ruleset.out_base:
            return self.value(expr.players)
        if isinstance(expr, ir.Each) and (read := self.facts.slots_read(expr)):
            self.cost += copying(len(read))
            return f"S[{read.start}:{read.stop}]"
        if isinstance(expr, ir.Each) and not expr.condition and (items := self.facts.unrolled(expr, expr.item)):
            return f"[{', '.join([self.paid_for(item, self.value(item)) for item in items])}]"
        result = self.temp()
        self.line(f"{result} = []")
        few = self.facts.few_items(expr)
        if few and self.write_out(few, lambda: f"{result}.append({self.local(few.local)})"):
            return result
        with ExitStack() as stack:
            item = self._open(expr, stack, fuse=True)
            if isinstance(expr, ir.Each) and not ir.is_var(expr.item, expr.local):
                item = self.paid_for(expr.item, item)  # or lists of shared lists could be vast for nothing
            self.line(f"{result}.append({item})")
        return result
