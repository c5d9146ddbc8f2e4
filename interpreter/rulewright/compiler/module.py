"""Makes the functions of the low IR that something needs: expands them, charges their fuel, and optimises them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property

from rulewright.compiler import lowered as low
from rulewright.compiler import passes
from rulewright.compiler.expand import moves
from rulewright.compiler.expand.alike import Lookalikes
from rulewright.compiler.expand.context import Context
from rulewright.compiler.expand.expressions import value
from rulewright.compiler.expand.steps import expand_steps, local_set_by
from rulewright.compiler.fuel import charge
from rulewright.compiler.invariants import kept_once
from rulewright.compiler.lir import build
from rulewright.compiler.lir.nodes import FAULTS, NOTES, READS, SPENDS, WRITES, Function, Instr, Op, Variable, holding
from rulewright.compiler.lir.types import FLAG, INT, NOTHING, RECORD, LowType, lowered_type
from rulewright.compiler.list_facts import ListFacts
from rulewright.compiler.options import CompileOptions
from rulewright.language import slots
from rulewright.language.builtins import flow
from rulewright.language.layout import StateLayout
from rulewright.language.types import Type
from rulewright.model import ir
from rulewright.model.reach import all_roots
from rulewright.problems import Span

_LOOKS = READS | FAULTS | SPENDS | NOTES  # all that a function can do without changing the table
Body = Callable[[Context], Instr]


class Module:
    """The functions of one ruleset with one set of options. Every module of a ruleset has the same blocks."""

    def __init__(self, facts: ListFacts, layout: StateLayout, options: CompileOptions) -> None:
        self.facts, self.lowering, self.ruleset = facts, facts.lowering, facts.ruleset
        self.layout = layout
        self.probes, self.is_watching, self._is_optimised, self._is_native, self._is_thorough = options
        self.entries: dict[low.Routine, ir.Steps] = {}  # the steps up to the first cut, of each routine that waits
        self._alike = Lookalikes(facts)
        self._functions: dict[object, Function] = {}
        self._unfinished: list[tuple[Function, Callable[[], Instr]]] = []
        self._circular: set[Function] = set()

    def finish(self) -> list[Function]:
        """Makes all that has been asked for ready, and gives what is new."""
        try:
            for function, body in self._unfinished:  # which grows
                function.body = body()
            new = list(self._callees_first([function for function, _ in self._unfinished]))
            for function in new:
                if self._is_native:
                    function.depth = 1 + max((callee.depth for callee in _callees(function.body)), default=0)
                function.body = kept_once(function, may_spend=True)
                charge(function, is_circular=function in self._circular)
                if self._is_optimised:
                    passes.optimise(function, self._is_native, self._is_thorough)
                if function not in self._circular:
                    function.effects &= function.body.bits | WRITES  # on which the fuel of later functions hangs
                    function.may_be_copied = True
            if self._is_optimised and not self._is_native:  # there, a jump costs next to nothing
                passes.optimise_together(new)
        except BaseException:
            dropped = {function for function, _ in self._unfinished}
            self._functions = {key: function for key, function in self._functions.items() if function not in dropped}
            raise
        finally:
            self._unfinished = []
        return new

    def _callees_first(self, functions: list[Function]) -> Iterator[Function]:
        """Every circle of calls goes through a function that is known to be circular, and nothing waits for those."""
        waiting = set(functions)
        stack = [(function, False) for function in reversed(functions)]
        while stack:
            function, is_due = stack.pop()
            if is_due:
                yield function
            elif function in waiting:
                waiting.remove(function)
                stack.append((function, True))
                stack += ((callee, False) for callee in _callees(function.body) if callee not in self._circular)

    @cached_property
    def has_suppositions(self) -> bool:
        return any(isinstance(part, ir.Supposing) for part in ir.walk(*all_roots(self.ruleset)))

    def domain_of(self, type_: Type) -> range | None:
        domain = self.facts.names.domains.get(type_)
        return range(next(iter(domain.labels)), next(reversed(domain.labels)) + 1) if domain and domain.labels else None

    def expand_steps(self, steps: ir.Steps, context: Context) -> Instr:
        return expand_steps(steps, context)

    def _declare(
        self,
        key: object,
        title: str,
        span: Span,
        params: Sequence[ir.Local],
        result: LowType,
        body: Body,
        steps: ir.Steps = (),
        waits: bool = False,
        sure: Collection[ir.Local] = (),
    ) -> Function:
        """`steps` are those of the body, if it has any. `sure` are the parameters that are never `none`."""
        context = Context(self, span, {}, {})
        for local in filter(None, map(local_set_by, ir.walk(*steps))):
            context.assigned.setdefault(local, context.variable(local.name, local.type, is_mutable=True))
        variables = [
            context.assigned.get(one) or context.variable(one.name, one.type, is_sure=one in sure) for one in params
        ]
        context = context._replace(scope=dict(zip(params, map(build.get, variables), strict=True)))
        if waits:
            variables.insert(0, Variable("caller", RECORD))
            context = context._replace(caller=build.get(variables[0]))
        effects = _LOOKS | WRITES if steps or waits else _LOOKS
        function = self._functions[key] = Function(title, variables, result, effects, context.at(), waits)
        function.may_be_supposed = not (self._is_native and (waits or not self.has_suppositions))
        self._unfinished.append((function, lambda: body(context)))
        return function

    def expression(self, expr: ir.Expr) -> Function:
        """A function of the expression's free locals, in their order."""
        result = lowered_type(expr.type)
        return self._declare(object(), "", expr.span, list(expr.free), result, lambda context: value(expr, context))

    def formula(self, use: ir.Use) -> Function:
        formula, expr = self.ruleset.formulas[use.formula], self.lowering.body_of(use)
        if known := self._functions.get((formula, expr)):
            return known
        is_circular = self.facts.is_circular(formula.name) and not isinstance(use, low.UseSoFar)

        def body(context: Context) -> Instr:
            if not is_circular:
                return value(expr, context)
            ascend = build.store(slots.DEPTH, build.arithmetic(Op.SUB, build.load(slots.DEPTH, INT), build.const(1)))
            result = Variable("result", lowered_type(use.type))
            worked_out = build.let(result, value(expr, context), build.seq(ascend, build.get(result)))
            return build.seq(context.library(flow.descend, []), worked_out)

        about = f"formula `{formula.name}`", formula.span, (ir.ME, *formula.takes), lowered_type(use.type)
        function = self._declare((formula, expr), *about, body)
        function.effects |= WRITES * self.facts.uses_chance(use)
        if is_circular:
            self._circular.add(function)
        return function

    def routine(self, routine: low.Routine) -> Function:
        if routine not in self._functions:
            waits = routine in self.entries
            steps = self.entries[routine] if waits else routine.steps
            about = routine.title, routine.span, routine.params, RECORD if waits else NOTHING
            function = self._declare(routine, *about, lambda context: expand_steps(steps, context), steps, waits)
            if routine.is_circular:
                self._circular.add(function)
        return self._functions[routine]

    def block(self, block: low.Block) -> Function:
        if block not in self._functions:
            params = (*block.saved, low.MOVE) if block.site else block.saved
            about = block.routine.title, block.span, params, RECORD
            function = self._declare(
                block, *about, lambda context: expand_steps(block.steps, context), block.steps, True
            )
            function.block, function.is_answered = block.number, bool(block.site)
        return self._functions[block]

    def lister(self, block: low.Block) -> Function:
        """Lists the moves of a decision, given what its frame holds."""
        site = block.site
        assert site
        return self._functions.get(site) or self._declare(
            site,
            "",
            site.span,
            block.saved,
            moves.MOVES,
            lambda context: moves.moves_at(site, context, self._alike),
            sure=[site.me],
        )

    def moves_of(self, name: str) -> Function:
        action, number = self.lowering.action(name), self.lowering.action_numbers[name]
        about = f"action `{name}`", action.span, (ir.ME, *action.takes), moves.MOVES
        return self._functions.get(("moves", name)) or self._declare(
            ("moves", name), *about, lambda context: moves.moves_of(action, number, context, self._alike), sure=[ir.ME]
        )

    def can(self, name: str) -> Function:
        action = self.lowering.action(name)
        about = f"action `{name}`", action.span, (ir.ME, *action.takes), FLAG
        if ("can", name) not in self._functions:
            function = self._declare(("can", name), *about, lambda context: moves.has_a_move(action, context))
            if self.lowering.reach.is_circular(("list", name)):
                self._circular.add(function)
        return self._functions["can", name]


def _callees(body: Instr) -> Iterator[Function]:
    stack, calls = [body], holding(Op.CALL)
    while stack:
        instr = stack.pop()
        if instr.op is Op.CALL:
            yield instr.data
        stack += (arg for arg in instr.args if arg.bits & calls)
