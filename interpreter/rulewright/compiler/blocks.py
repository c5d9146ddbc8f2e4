"""Cuts the routines that can reach a decision into blocks, so that a waiting game is plain data."""

from __future__ import annotations

from dataclasses import replace

from rulewright.compiler import lowered as low
from rulewright.compiler.lowered import BREAK, MOVE, RETURN, Block, Routine, const, get, negated, op, put, when
from rulewright.language.builtins import flow, lists, numbers
from rulewright.language.types import FLAG, NUMBER
from rulewright.model import ir
from rulewright.problems import Span


class Blocks:
    """The blocks of every routine that the flow can wait in."""

    def __init__(self, main: Routine) -> None:
        self.blocks: list[Block] = []
        self.entries: dict[Routine, ir.Steps] = {}  # the steps up to the first cut, of each routine that waits
        self._uncut: list[tuple[Block, ir.Steps, ir.Step, ir.Step]] = []
        self._waiting = _waiting_routines(main)
        for routine in self._waiting:
            self.entries[routine] = self._cut(routine, routine.steps, RETURN, RETURN)
        while self._uncut:
            block, steps, after, on_break = self._uncut.pop()
            block.steps = self._cut(block.routine, steps, after, on_break)
        self._find_saved()

    def _waits(self, step: ir.Step) -> bool:
        return any(
            isinstance(inner, low.Decide) or (isinstance(inner, low.CallRoutine) and inner.routine in self._waiting)
            for inner in _steps_in(step)
        )

    def _block(self, routine: Routine, span: Span, steps: ir.Steps, after: ir.Step, on_break: ir.Step) -> Block:
        block = Block(len(self.blocks), routine, span)
        self.blocks.append(block)
        self._uncut.append((block, steps, after, on_break))
        return block

    def _cut(self, routine: Routine, steps: ir.Steps, after: ir.Step, on_break: ir.Step) -> ir.Steps:
        """The steps up to the first that can wait. Every path through them ends by going somewhere."""
        at = next((at for at, step in enumerate(steps) if self._waits(step)), len(steps))
        done = _redirected(steps[:at], on_break)
        if at == len(steps):
            return *done, after
        step, rest = steps[at], steps[at + 1 :]
        if isinstance(step, ir.For):
            return *done, *self._cut(routine, (*_unrolled(step), *rest), after, on_break)
        if isinstance(step, low.Decide):
            block = self._block(routine, step.span, rest, after, on_break)
            block.site, block.is_waited_for = step.site, True
            return *done, replace(step, then=block)
        if rest:
            after = low.Goto(step.span, self._block(routine, step.span, rest, after, on_break))
        if isinstance(step, low.CallRoutine):
            if isinstance(after, low.Goto):
                after.block.is_waited_for = True
                step = replace(step, then=after.block)
            return *done, step
        if isinstance(step, ir.If):
            then, otherwise = (self._cut(routine, way, after, on_break) for way in (step.then, step.otherwise))
            return *done, ir.If(step.span, step.condition, then, otherwise)
        assert isinstance(step, low.Loop)
        again = low.Goto(step.span, Block(len(self.blocks), routine, step.span))
        self.blocks.append(again.block)
        on_break = replace(after, is_rare=True) if isinstance(after, low.Goto) else after
        self._uncut.append((again.block, step.body, again, on_break))
        return *done, again

    def _find_saved(self) -> None:
        """A frame holds the locals that are read later before they are set."""
        needs: dict[Block, dict[ir.Local, None]] = {}
        edges: list[tuple[Block, Block, set[ir.Local]]] = []
        for block in self.blocks:
            needs[block] = dict.fromkeys(block.site.reads if block.site else ())
            onward: list[tuple[Block, set[ir.Local]]] = []
            _scan(block.steps, {MOVE}, needs[block], onward)
            edges += ((block, target, assigned) for target, assigned in onward)
        changed = True
        while changed:
            changed = False
            for block, target, assigned in reversed(edges):
                for local in list(needs[target]):
                    if local not in assigned and local not in needs[block]:
                        needs[block][local] = None
                        changed = True
        for block in self.blocks:
            block.saved = tuple(needs[block])


def _steps_in(*roots: ir.Step) -> list[ir.Step]:
    found = list(roots)
    for step in found:
        found += (part for part in step.parts if isinstance(part, ir.Step))
    return found


def _waiting_routines(main: Routine) -> dict[Routine, None]:
    callers: dict[Routine, list[Routine]] = {main: []}
    routines, waiting = [main], [main]
    for routine in routines:
        for step in _steps_in(*routine.steps):
            if isinstance(step, low.Decide):
                waiting.append(routine)
            elif isinstance(step, low.CallRoutine):
                if step.routine not in callers:
                    routines.append(step.routine)
                callers.setdefault(step.routine, []).append(routine)
    found = dict.fromkeys(waiting)
    for routine in waiting:
        fresh = [caller for caller in callers[routine] if caller not in found]
        found |= dict.fromkeys(fresh)
        waiting += fresh
    return found


def _redirected(steps: ir.Steps, on_break: ir.Step) -> ir.Steps:
    """The steps, with each break out of a loop that has been cut turned into a jump."""
    return tuple(
        on_break
        if step is BREAK
        else replace(step, then=_redirected(step.then, on_break), otherwise=_redirected(step.otherwise, on_break))
        if isinstance(step, ir.If)
        else step
        for step in steps
    )


def _unrolled(step: ir.For) -> ir.Steps:
    """A `for` as a loop whose place is in locals, which a frame can hold."""
    items, at = ir.Local("", step.source.type), ir.Local("", NUMBER)
    more = op(numbers.less, FLAG, get(at), op(lists.count, NUMBER, get(items)))
    take = put(step.local, op(flow.nth, step.local.type, get(items), get(at))), low.add(at, 1)
    body = *when(negated(more), BREAK), low.do(flow.go_round, step.span), *take, *step.body
    return put(items, step.source), put(at, const(0)), low.Loop(step.span, body)


def _scan(
    steps: ir.Steps,
    assigned: set[ir.Local],
    needs: dict[ir.Local, None],
    onward: list[tuple[Block, set[ir.Local]]],
) -> None:
    assigned = set(assigned)
    for step in steps:
        sets = step.target.local if isinstance(step, ir.Assign) and isinstance(step.target, ir.Var) else None
        for part in [step.value] if sets and isinstance(step, ir.Assign) else step.parts:
            if not isinstance(part, ir.Step):
                needs |= {local: None for local in part.free if local not in assigned}
        match step:
            case ir.If():
                _scan(step.then, assigned, needs, onward)
                _scan(step.otherwise, assigned, needs, onward)
            case ir.For():
                _scan(step.body, assigned | {step.local}, needs, onward)
            case low.Loop():
                _scan(step.body, assigned, needs, onward)
            case ir.Draw():
                sets = step.keep_as
            case low.Goto(block=target) | low.CallRoutine(then=Block() as target) | low.Decide(then=Block() as target):
                onward.append((target, set(assigned)))
        if sets:
            assigned.add(sets)
