"""Lowers actions, effects and formulas to routines, with the rules that hook them woven in."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import cached_property, partial
from typing import TypeVar

from rulewright.compiler import lowered as low
from rulewright.compiler.lowered import Routine, const, do, get, op, part, put, when
from rulewright.language import slots
from rulewright.language.builtins import flow, numbers
from rulewright.language.types import DUE, FLAG, Type, list_of
from rulewright.model import ir
from rulewright.model.reach import Reach
from rulewright.model.ruleset import Action, Hook, Ruleset
from rulewright.model.taint import TaintPlan
from rulewright.problems import NOWHERE, Span

T = TypeVar("T")
_OBJECT = Type("object")
_RULES_TOGETHER = 16  # in one function. Each nests its code one deeper, and a back end can bear only so much


class Within(Enum):
    """Where steps run. An effect is lowered once for each place that it is called from."""

    FLOW = auto()  # a phase: an offer here is outermost, and `leave` unwinds
    SETTLING = auto()  # a rule outside any action: an offer here is outermost, and `leave` waits
    ACTION = auto()
    SUPPOSING = auto()


Body = Callable[[Within], ir.Steps]


class Weaver:
    """What lowering knows of rules. How single steps are lowered is left to a subclass."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.reach = Reach(ruleset)
        self.actions: list[Action] = list(ruleset.actions.values())  # each `ask` with choices adds one
        self.action_numbers = {name: number for number, name in enumerate(ruleset.actions)}
        self.waiting_hooks = ruleset.waiting_hooks
        self._routines: dict[object, Routine] = {}
        self._unfilled: list[tuple[Routine, Callable[[], ir.Steps]]] = []
        self._stages: dict[str, list[ir.Expr]] = {}

    @cached_property
    def taint_plan(self) -> TaintPlan:
        return TaintPlan(self.ruleset, self.reach)

    def steps(self, steps: ir.Steps, within: Within, original: Routine | None = None) -> ir.Steps:
        raise NotImplementedError

    def spreads(self, before: ir.Part | Hook | None) -> ir.Steps:
        """Tells the witness what is about to decide something that leads to a `show ... to`."""
        return tuple(
            low.Tell(NOWHERE, "spread", (const(spread, _OBJECT), *map(get, spread.free)))
            for spread in self.taint_plan.before(before)
        )

    def routine(
        self, key: object, title: str, span: Span, params: Sequence[ir.Local], body: Callable[[], ir.Steps]
    ) -> Routine:
        """The routine for a key. Its body is lowered later, so that routines can call each other."""
        if key not in self._routines:
            self._routines[key] = Routine(title, span, (ir.ME, *params))
            self._unfilled.append((self._routines[key], body))
        return self._routines[key]

    def fill(self) -> None:
        while self._unfilled:
            routine, body = self._unfilled.pop()
            routine.steps = body()

    def callable(self, name: str, within: Within) -> Routine:
        """An effect or an action."""
        action = self.ruleset.actions.get(name)
        definition = action or self.ruleset.effects[name]
        kind, params = ("action", action.locals) if action else ("effect", definition.takes)
        if within in (Within.FLOW, Within.SETTLING) and not self._depends_on_place(name):
            within = Within.ACTION

        def body() -> ir.Steps:
            title = f"{kind} `{name}`"
            steps = self.hooked(name, title, definition.span, params, partial(self.steps, definition.steps), within)
            steps = (low.probe(kind, name, definition.span, params), *steps)
            if self.reach.is_circular(("run", name)):
                return self.counted(self.boundary(title, definition.span, params, steps), definition.span)
            return steps

        routine = self.routine((name, within), f"{kind} `{name}`", definition.span, params, body)
        routine.is_circular = self.reach.is_circular(("supposed" if within == Within.SUPPOSING else "run", name))
        return routine

    def _depends_on_place(self, name: str) -> bool:
        parts = (part for key in self.reach.closure([("run", name)]) for part in self.reach.parts(key))
        return any(isinstance(part, ir.Offer | ir.Leave) for part in parts)

    def counted(self, steps: ir.Steps, span: Span) -> ir.Steps:
        """Steps that may lead back to themselves."""
        return do(flow.descend, span), *steps, low.add(slots.DEPTH, -1)

    def boundary(self, title: str, span: Span, params: Sequence[ir.Local], steps: ir.Steps) -> ir.Steps:
        """The steps, in a routine of their own if they return early or change what they were given."""
        for inner in ir.walk(*(running_on := _running_on(steps))):
            is_param = (
                isinstance(inner, ir.Assign) and isinstance(inner.target, ir.Var) and inner.target.local in params
            )
            if is_param or isinstance(inner, low.Return):
                return (call(Routine(title, span, (ir.ME, *params), steps), span),)
        return running_on

    def hooks(self, target: str, kind: str) -> list[Hook]:
        return [hook for hook in self.reach.hooks.get(target, ()) if hook.kind == kind]

    def hooked(
        self, target: str, title: str, span: Span, params: Sequence[ir.Local], body: Body, within: Within
    ) -> ir.Steps:
        """The body of an effect or action, with its rules around it."""
        core = self.replaced(target, title, span, params, body, within)
        after = self.fired(target, "after", params, within)
        if after:
            core = self.boundary(title, span, params, core)
        return *self.fired(target, "before", params, within), *core, *after

    def replaced(
        self, target: str, title: str, span: Span, params: Sequence[ir.Local], body: Body, within: Within
    ) -> ir.Steps:
        """The body, or the last `instead_of` rule that applies."""
        steps = body(within)
        for count, hook in enumerate(self.hooks(target, "instead_of")):
            original = Routine(title, span, (ir.ME, *params), steps)
            rule = call(self.rule(hook, within, original), hook.span)
            otherwise = steps if count % _RULES_TOGETHER else (call(original, span),)
            steps = *self.spreads(hook), ir.If(hook.span, self.applies(hook), (rule,), otherwise)
        return steps

    def fired(self, target: str, kind: str, params: Sequence[ir.Local], within: Within) -> ir.Steps:
        """The `before` or `after` rules."""
        steps: ir.Steps = ()
        for hook in self.hooks(target, kind) if within != Within.SUPPOSING else ():
            fire: ir.Step
            if hook.when_settled:
                entry = low.MakeRecord(
                    NOWHERE, DUE, (const(self.waiting_hooks.index(hook)), *map(get, (ir.ME, *params)))
                )
                fire = put(slots.DUE, op(flow.appended, list_of(DUE), get(slots.DUE, list_of(DUE)), entry))
            else:
                fire = call(self.rule(hook, Within.SETTLING if within == Within.FLOW else within), hook.span)
            steps += (*self.spreads(hook), *when(self.applies(hook), fire))
        return steps

    def applies(self, hook: Hook) -> ir.Expr:
        return low.probed("considered", hook.rule, hook.span, hook.condition or const(True, FLAG))

    def rule(self, hook: Hook, within: Within, original: Routine | None = None) -> Routine:
        def body() -> ir.Steps:
            return low.probe("rule", hook.rule, hook.span), *self.steps(hook.steps, within, original)

        return self.routine((hook, within, original), f"rule `{hook.rule}`", hook.span, hook.takes, body)

    def body_of(self, use: ir.Use) -> ir.Expr:
        """The value of the formula that is used, as its `adjusts` rules leave it."""
        if use.formula not in self._stages:
            self._stages[use.formula] = self._stages_of(use.formula)
        return self._stages[use.formula][use.adjustments if isinstance(use, low.UseSoFar) else -1]

    def _stages_of(self, name: str) -> list[ir.Expr]:
        """A formula's value before each of its `adjusts` rules, and after the last."""
        formula = self.ruleset.formulas[name]
        stages = [formula.value]
        for count, hook in enumerate(self.hooks(name, "adjusts")):
            so_far = stages[-1]
            if count and count % _RULES_TOGETHER == 0:
                so_far = low.UseSoFar(NOWHERE, so_far.type, name, get(ir.ME), tuple(map(get, formula.takes)), count)
            stages.append(self._adjusted(so_far, hook))
        return stages

    def _adjusted(self, value: ir.Expr, hook: Hook) -> ir.Expr:
        assert hook.so_far and hook.value
        type_, applies = hook.so_far.type, self.applies(hook)
        to = low.Probe(hook.span, type_, "adjusted", hook.rule, hook.value)
        if hook.so_far not in applies.free | to.free:
            return ir.IfElse(value.span, type_, applies, to, value)
        either = ir.IfElse(value.span, type_, applies, to, get(hook.so_far))
        return ir.Let(value.span, type_, hook.so_far, value, either)

    def ending(self, name: str) -> Routine:
        ending = self.ruleset.endings[name]
        finish = low.Finish(ending.span, list(self.ruleset.endings).index(name), ending.value)
        steps = low.probe("ending", name, ending.span), finish
        return self.routine(ending, f"ending `{name}`", ending.span, (), lambda: steps)

    def test_endings(self, at_once: bool = True, at_end_of_turn: bool = False) -> ir.Steps:
        endings = [
            ending
            for ending in self.ruleset.endings.values()
            if ending.when and (at_end_of_turn if ending.at_end_of_turn else at_once)
        ]

        def body() -> ir.Steps:
            return tuple(ir.If(e.span, e.when, (call(self.ending(e.name), e.span),)) for e in endings if e.when)

        routine = self.routine(tuple(endings), "", NOWHERE, (), body)
        return (call(routine, NOWHERE),) if endings else ()


def _running_on(steps: ir.Steps) -> ir.Steps:
    """The same steps, less a return at their very end, where they would stop anyway."""
    match steps[-1:]:
        case (ir.If(condition=low.IS_LEAVING, then=(low.Return(),), otherwise=()),):
            return _running_on(steps[:-1])
        case (ir.If() as last,):
            return *steps[:-1], replace(last, then=_running_on(last.then), otherwise=_running_on(last.otherwise))
        case (low.Loop() as last,):
            return *steps[:-1], replace(last, body=tuple(map(_breaking, last.body)))
    return steps


def _breaking(step: ir.Step) -> ir.Step:
    if isinstance(step, ir.If):
        return replace(step, then=tuple(map(_breaking, step.then)), otherwise=tuple(map(_breaking, step.otherwise)))
    return low.BREAK if isinstance(step, low.Return) else step


def call(routine: Routine, span: Span) -> low.CallRoutine:
    """A call that hands on the caller's locals of the same names."""
    return low.CallRoutine(span, routine, tuple(map(get, routine.params)))


def switch(number: ir.Expr, cases: list[tuple[int, T]], fork: Callable[[ir.Expr, T, T], T]) -> T:
    """The case for a number that is sure to have one, found by halving."""
    if len(cases) == 1:
        return cases[0][1]
    cases, half = sorted(cases, key=lambda case: case[0]), len(cases) // 2
    below = op(numbers.less, FLAG, number, const(cases[half][0]))
    return fork(below, switch(number, cases[:half], fork), switch(number, cases[half:], fork))


def fork_steps(condition: ir.Expr, then: ir.Steps, otherwise: ir.Steps) -> ir.Steps:
    return (ir.If(NOWHERE, condition, then, otherwise),)


def unpacking(routine: Routine, me: ir.Expr, whole: ir.Expr, first: int, span: Span) -> low.CallRoutine:
    """A call whose arguments are the parts of a move or of a waiting rule."""
    args = (part(whole, at, local.type) for at, local in enumerate(routine.params[1:], first))
    return low.CallRoutine(span, routine, (me, *args))
