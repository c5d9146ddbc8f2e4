"""A module whose code says which line of the rules it is in, so that a profiler can time the lines.

Expansion labels every expression with its line. Of those labels, only the ones at which the line changes are kept, as a
call of `enter_line` before the code and one of `leave_line` after it. That is done before any pass runs, so a formula
that is copied into its caller takes its calls along, and within a line the passes do all that they would.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, cast

from rulewright.compiler import hosts
from rulewright.compiler import lowered as low
from rulewright.compiler.expand.context import Context
from rulewright.compiler.expand.moves import MOVES
from rulewright.compiler.lir import build
from rulewright.compiler.lir.nodes import BREAKS, RETURNS, Function, Instr, Op, Variable, holding
from rulewright.compiler.lir.types import NOTHING, OBJECT, LowType
from rulewright.compiler.list_facts import ListFacts
from rulewright.compiler.lowering import Lowering
from rulewright.compiler.module import Body, Module
from rulewright.compiler.options import CompileOptions
from rulewright.language.definitions import Builtin
from rulewright.language.layout import StateLayout
from rulewright.model import ir
from rulewright.model.reach import all_roots
from rulewright.model.ruleset import Ruleset
from rulewright.problems import Span

# The back end supplies these by name. `enter_line(line, runs)` gives what `leave_line(that, value)` goes back to, and
# `runs` is 0 where a line goes on that was begun already. `leave_line` gives its value.
ENTER_LINE = Builtin("enter_line", notes=True, is_host=True, work=0)
LEAVE_LINE = Builtin("leave_line", notes=True, is_host=True, work=0)

LineAt = Callable[[Span], int | None]  # the number of the line that a span is in, if that line is timed
_LABEL, _STEP = "line", "step"  # kinds of probe
_PROBE, _VALUE = 1, 2  # among the operands of a probe, after the state
_MAY_HOLD_A_LINE = holding(Op.LIBRARY, Op.CALL, Op.RETURN, Op.JUMP)


class TimedModule(Module):
    """Its functions mean what a plain module's do, and have the same blocks."""

    def __init__(self, facts: ListFacts, layout: StateLayout, options: CompileOptions, line_at: LineAt) -> None:
        super().__init__(facts, layout, options._replace(probes=options.probes | {_LABEL, _STEP}))
        self.lowering = cast(Lowering, _Labelling(self.lowering, line_at))
        self._marking = _Marking(self.ruleset, line_at)

    def _declare(
        self,
        key: object,
        title: str,
        span: Span,
        params: Sequence[ir.Local],
        result: LowType,
        body: Body,
        *more: Any,
        **named: Any,
    ) -> Function:
        def marked(context: Context) -> Instr:
            return self._marking.function(body(context), span if result == MOVES else None)

        return super()._declare(key, title, span, params, result, marked, *more, **named)


class _Labelling:
    """A lowering that puts a probe round each expression as it is about to be expanded.

    Any sooner, and the probes would hide from the analyses which lists can be gone through one item at a time.
    """

    def __init__(self, lowering: Lowering, line_at: LineAt) -> None:
        self._lowering, self._line_at = lowering, line_at
        self._inside: ir.Expr | None = None  # the last probe's own expression, which is the next to be expanded

    def __getattr__(self, name: str) -> Any:
        return getattr(self._lowering, name)

    def guarded(self, expr: ir.Expr) -> ir.Expr:
        is_labelled, self._inside = expr is self._inside, None
        # A list that takes no work is labelled all the same, for the sake of a loop over it.
        takes_work = not isinstance(expr, ir.Const | ir.Var | ir.Address | low.Probe) and expr.type != low.NOTHING
        is_list = expr.type.kind == "list" and not isinstance(expr, low.Probe)
        if is_labelled or not (takes_work or is_list) or self._line_at(expr.span) is None:
            return self._lowering.guarded(expr)
        self._inside = expr
        return low.Probe(expr.span, expr.type, _LABEL, "", expr)


class _UnderWay(NamedTuple):
    """The lines of one function that are under way at a point in it."""

    lines: tuple[int, ...] = ()  # outermost first
    caller: Variable | None = None  # what a return must go back to


class _Marking:
    """Turns the labels in a function's body into calls that enter and leave lines."""

    def __init__(self, ruleset: Ruleset, line_at: LineAt) -> None:
        self._line_at = line_at
        parts = list(ir.walk(*all_roots(ruleset)))
        self._whiles = {part.span for part in parts if isinstance(part, ir.While)}
        self._calling_steps = {part.span for part in parts if isinstance(part, ir.Invoke | ir.Proceed)}
        self._actions = {f"action `{name}`": action.span for name, action in ruleset.actions.items()}

    def function(self, body: Instr, listing: Span | None) -> Instr:
        """`listing` is the offer or the action whose moves it lists, if it does."""
        return self._in_line(listing and self._line_at(listing), _UnderWay(), partial(self._marked, body))

    def _marked(self, instr: Instr, within: _UnderWay) -> Instr:
        if not instr.bits & _MAY_HOLD_A_LINE:
            return instr
        if _is_probe(instr, _LABEL):
            return self._in_line(self._line_of(instr), within, partial(self._marked, instr.args[_VALUE]))
        if instr.op is Op.SEQ or _is_probe(instr, _STEP):
            return build.seq(*self._steps(instr.args if instr.op is Op.SEQ else [instr], within))
        if instr.op in (Op.RETURN, Op.JUMP):
            return self._leaving(instr, within)
        return self._in_line(self._line_of(instr), within, partial(self._operands, instr))

    def _operands(self, instr: Instr, within: _UnderWay) -> Instr:
        return instr.mapped(lambda arg: self._marked(arg, within))

    def _leaving(self, instr: Instr, within: _UnderWay) -> Instr:
        """A call that can wait must stay last, so it is timed as if nothing had called it."""
        is_last_call = instr.op is Op.RETURN and instr.args[0].op is Op.CALL
        marked = instr.mapped(lambda arg: (self._operands if is_last_call else self._marked)(arg, _UnderWay()))
        return build.seq(_leave(build.get(within.caller)), marked) if within.caller else marked

    def _steps(self, instrs: Sequence[Instr], within: _UnderWay) -> Iterator[Instr]:
        """A step's probe says only where it begins. It is taken to go on until something of another line comes."""
        at = 0
        while at < len(instrs):
            first, at = instrs[at], at + 1
            if not _is_probe(first, _STEP):
                yield self._marked(first, within)
                continue
            line, start = self._line_of(first), at
            while at < len(instrs) and self._goes_on(instrs[at], line):
                at += 1
            step = build.seq(*instrs[start:at], build.SKIP)
            yield self._in_line(line, within, partial(self._marked, step))
        if not instrs or instrs[-1].type is NOTHING:
            yield build.SKIP

    def _goes_on(self, instr: Instr, line: int | None) -> bool:
        if instr.bits & (RETURNS | BREAKS) or (instr.op is Op.CALL and instr.type is NOTHING):
            return False
        inner = list(instr.walk())
        lines = set(map(self._line_of, inner)) - {None}
        calls_steps = any(one.op is Op.CALL and (one.data.result in (NOTHING, MOVES)) for one in inner)
        return not any(_is_probe(one, _STEP) for one in inner) and (line in lines or not (lines or calls_steps))

    def _line_of(self, instr: Instr) -> int | None:
        """The line that an instruction is the whole work of, if there is one."""
        location = instr.location
        if _is_probe(instr, _LABEL) or _is_probe(instr, _STEP):
            return self._line_at(instr.args[_PROBE].data.span)
        if instr.op is Op.FOR and _is_probe(instr.args[0], _LABEL):  # a loop belongs with its list
            return self._line_of(instr.args[0])
        if location and instr.op is Op.LOOP and location.span in self._whiles:
            return self._line_at(location.span)
        if location and instr.op is Op.CALL and location.part and location.span in self._calling_steps:
            return self._line_at(location.span)
        if location and location.inlinings and instr.data is hosts.TIDY:  # merges the moves of one action
            return self._line_at(self._actions.get(location.inlinings[0].title, location.span))
        return None

    def _in_line(self, line: int | None, within: _UnderWay, make: Callable[[_UnderWay], Instr]) -> Instr:
        if line is None or within.lines[-1:] == (line,):
            return make(within)
        runs = build.const(int(line not in within.lines))
        enter, before = Instr(Op.LIBRARY, OBJECT, [build.const(line), runs], ENTER_LINE), Variable("before", OBJECT)
        body = make(_UnderWay((*within.lines, line), within.caller or before))
        if body.type is NOTHING:
            return build.let(before, enter, build.seq(body, _leave(build.get(before))))
        if before in body.free:
            return build.let(before, enter, _leave(build.get(before), body))
        return _leave(enter, body)


def _is_probe(instr: Instr, kind: str) -> bool:
    return instr.op is Op.LIBRARY and instr.data is hosts.OBSERVE and instr.args[_PROBE].data.kind == kind


def _leave(before: Instr, value: Instr | None = None) -> Instr:
    return Instr(Op.LIBRARY, value.type if value else NOTHING, [before, value or build.NONE], LEAVE_LINE)
