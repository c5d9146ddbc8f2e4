"""Lowers the phases: their order, repeats, turns, resets and limits.

A starting position sets SEEK to the number of a phase. Until that phase's body begins, earlier phases are
skipped, the phases around it go straight to their parts, and nothing is reset. Only the program that starts
positions has these tests: in any other, SEEK is the constant 0.
"""

from __future__ import annotations

from rulewright.compiler import lowered as low
from rulewright.compiler.lowered import BREAK, RETURN, Routine, add, const, do, get, negated, op, put, when
from rulewright.compiler.lowering import Lowering
from rulewright.compiler.weaving import Within
from rulewright.language import slots
from rulewright.language.builtins import WITH_ITEM, builtin, flow, lists, numbers, picking
from rulewright.language.types import FLAG, NUMBER, PLAYER, list_of
from rulewright.model import ir
from rulewright.model.ruleset import Counter, Phase, Turns

_SEEK, _LEAVE = get(slots.SEEK), get(slots.LEAVE)
_IS_SEEKING = op(numbers.unequal, FLAG, _SEEK, const(0))
_PLAYERS = list_of(PLAYER)


def _compare(left: ir.Expr, sign: str, right: int | None) -> ir.Expr:
    return op(builtin(sign), FLAG, left, const(right))


def _both(left: ir.Expr, right: ir.Expr, operator: str = "and") -> ir.Expr:
    return ir.Logic(right.span, FLAG, operator, left, right)


class Flow:
    """Makes the routine that a game begins in."""

    def __init__(self, lowering: Lowering) -> None:
        self.lowering, self.ruleset = lowering, lowering.ruleset
        self._leaves = {name: self._leave_steps(phase) for name, phase in self.ruleset.phases.items()}

    def main(self) -> Routine:
        top = [phase for phase in self.ruleset.phases.values() if phase.parent is None]
        steps = [step for phase in top for step in self._phase(phase)]
        span = top[-1].span if top else self.ruleset.span
        main = Routine("", span, (ir.ME,), (*steps, do(flow.out_of_phases, span)))
        self.lowering.fill()
        return main

    def _leave_steps(self, outer: Phase) -> list[ir.Leave]:
        """The `leave` steps that can run during a phase."""
        roots: list[ir.Part] = []
        for phase in self.ruleset.phases.values():
            if phase.numbers.start in outer.numbers:
                hooks = [hook for hook in self.ruleset.hooks if hook.target in ("turn", f"phases.{phase.name}")]
                roots += [*phase.steps, *(step for hook in hooks for step in hook.steps)]
        return [part for part in self.lowering.reach.reached(roots) if isinstance(part, ir.Leave)]

    def _unwind(self, phase: Phase) -> ir.Steps:
        """Go on leaving, if it is something around this phase that is being left."""
        phases = self.ruleset.phases
        goes_further = any(
            step.phase is None or phases[step.phase].numbers.start not in phase.numbers
            for step in self._leaves[phase.name]
        )
        return when(low.IS_LEAVING, RETURN) if goes_further and phase.parent else ()

    def _phase(self, phase: Phase) -> ir.Steps:
        steps = *self._run(phase), *self._unwind(phase)
        if phase.repeat:
            start: ir.Steps = ()
            stop: ir.Steps = () if self._always_asks(phase) else (do(flow.go_round, phase.span),)
            if phase.repeat.until:
                start += when(
                    negated(_IS_SEEKING), *self._resets(phase.name)
                )  # or it would see the last run of last time
                stop += when(_both(negated(_IS_SEEKING), phase.repeat.until), BREAK)
            if phase.repeat.times:
                left = ir.Local("", NUMBER)
                start = (put(left, phase.repeat.times), *start)
                stop += (*when(_compare(get(left), "<=", 0), BREAK), add(left, -1))
            steps = *start, low.Loop(phase.span, (*stop, *steps))
        if phase.condition:
            steps = when(_both(_IS_SEEKING, phase.condition, "or"), *steps)
        is_last = phase.numbers.stop >= self._end_of(phase.parent)
        return steps if is_last else when(_compare(_SEEK, "<", phase.numbers.stop), *steps)

    def _end_of(self, name: str | None) -> int:
        return self.ruleset.phases[name].numbers.stop if name else len(self.ruleset.phases) + 1

    def _always_asks(self, phase: Phase, in_turn: bool = False) -> bool:
        """Whether each run or turn comes to a decision, so that a loop over it needs no fuel."""
        if self._leaves[phase.name] or self.lowering.hooks(f"phases.{phase.name}", "instead_of"):
            return False
        asks = any(isinstance(step, ir.Offer) and step.who.type == PLAYER for step in phase.steps)
        return asks and (in_turn or not phase.turns)

    def _run(self, phase: Phase) -> ir.Steps:
        """The phase, once."""
        lowering, number, target = self.lowering, phase.numbers.start, f"phases.{phase.name}"

        def body(_: Within) -> ir.Steps:
            return self._turns(phase, phase.turns) if phase.turns else self._body(phase)

        parent = self.ruleset.phases[phase.parent].numbers.start if phase.parent else 0
        return (
            *(self._count(slots.RUNS, phase) if self.ruleset.limit_counts == phase.name else ()),
            put(slots.PHASE, const(number)),
            low.probe("phase", phase.name, phase.span),
            *self._framed(phase, target, lowering.replaced(target, "", phase.span, (), body, Within.FLOW), True),
            *((put(slots.SEEK, const(0)),) if phase.turns or lowering.hooks(target, "instead_of") else ()),
            put(slots.PHASE, const(parent)),
            *self._leave_outer_turn(phase),
        )

    def _leave_outer_turn(self, phase: Phase) -> ir.Steps:
        """A rule on the phase runs outside the phase's own turns, so its `leave turn` means the turn around it."""
        if not phase.turns:
            return ()
        hooks = self.lowering.reach.hooks.get(f"phases.{phase.name}", ())
        parts = self.lowering.reach.reached(step for hook in hooks for step in hook.steps)
        may_leave = any(isinstance(part, ir.Leave) and part.phase is None for part in parts)
        if not (may_leave or (self.lowering.waiting_hooks and self._leaves[phase.name])):
            return ()
        is_left = _compare(_LEAVE, "==", 2 * phase.numbers.start + 1)
        return when(is_left, put(slots.LEAVE, const(0)), do(flow.leave, phase.span, const(0)))

    def _note_positions(self) -> ir.Steps:
        """Adds the position to each `times_seen` counter. That is never in the log, as the counter is hidden."""
        steps = []
        for counter in self.ruleset.counters:
            if counter.position:
                span, whose = counter.span, get(ir.ME) if counter.per else None
                history = ir.Read(span, counter.type, ir.Address(span, counter.type, counter.base, whose))
                longer = ir.Apply(span, counter.type, WITH_ITEM, (history, counter.position))
                steps.append(ir.Assign(span, history, longer))
        return tuple(steps)

    def _framed(self, phase: Phase, target: str, core: ir.Steps, test_endings: bool) -> ir.Steps:
        """A run or a turn, with its resets and rules, and the point at which leaving it stops."""
        lowering, number, is_turn = self.lowering, phase.numbers.start, target == "turn"
        is_aside = is_turn and phase.turns is not None and phase.turns.aside is not None
        before = () if is_aside else lowering.fired(target, "before", (), Within.FLOW)
        after = () if is_aside else lowering.fired(target, "after", (), Within.FLOW)
        resets = (*self._resets("turn"), *self._holders_resets()) if is_turn else self._resets(phase.name)
        stop: ir.Steps = ()
        if self._leaves[phase.name]:
            core = lowering.boundary("", phase.span, (), core)
            core = when(negated(low.IS_LEAVING), *core) if before else core
            stop = when(_compare(_LEAVE, "==", 2 * number + is_turn), put(slots.LEAVE, const(0)))
        return (
            *when(negated(_IS_SEEKING), *(() if is_aside else resets)),
            *(self._note_positions() if is_turn and not is_aside else ()),
            *when(_compare(_SEEK, "<=", number), *before, *(lowering.settle() if before else ())),
            *core,
            *after,
            *lowering.settle(),
            *lowering.test_endings(test_endings or bool(before or after), is_turn and not is_aside),
            *stop,
        )

    def _body(self, phase: Phase) -> ir.Steps:
        lowering = self.lowering
        steps: ir.Steps = (put(slots.SEEK, const(0)),)
        for step in phase.steps:
            steps += lowering.steps((step,), Within.FLOW)
            if lowering.waiting_hooks and not isinstance(step, ir.Offer | ir.Assign | ir.Say | ir.Hush):
                steps += (*lowering.settle(), *lowering.unwind(step, Within.FLOW))
        if phase.children:
            steps = when(_compare(_SEEK, "<=", phase.numbers.start), *steps)
        return *steps, *(step for name in phase.children for step in self._phase(self.ruleset.phases[name]))

    def _count(self, slot: int, phase: Phase) -> ir.Steps:
        limit = self.ruleset.turn_limit
        applies = limit and (slot == slots.RUNS) == bool(self.ruleset.limit_counts)
        stop = when(_compare(get(slot), ">=", limit), low.Finish(phase.span, flow.TURN_LIMIT)) if applies else ()
        return *stop, add(slot, 1)

    def _resets(self, moment: str) -> ir.Steps:
        steps: list[ir.Step] = []
        for start in self.ruleset.starts:
            counter, subject = start.stored, start.subject
            if moment not in start.resets or not isinstance(counter, Counter):
                continue
            if isinstance(start.value, ir.Const) and len(counter.slots) > 1:
                steps.append(low.Fill(counter.span, counter.slots, start.value.value))
                continue
            address = ir.Address(counter.span, counter.type, counter.base, get(subject) if subject else None)
            reset = ir.Assign(counter.span, ir.Read(counter.span, counter.type, address), start.value)
            everyone = const([slot - counter.base for slot in counter.slots], list_of(NUMBER))
            steps.append(ir.For(counter.span, subject, everyone, (reset,)) if subject else reset)
        return tuple(steps)

    def _holders_resets(self) -> ir.Steps:
        steps = []
        for start in self.ruleset.starts:
            counter, subject = start.stored, start.subject
            if start.is_mine and subject and isinstance(counter, Counter):
                address = ir.Address(counter.span, counter.type, counter.base, get(subject))
                reset = ir.Assign(counter.span, ir.Read(counter.span, counter.type, address), start.value)
                everyone = const([slot - counter.base for slot in counter.slots], list_of(NUMBER))
                steps.append(ir.For(counter.span, subject, everyone, when(start.is_mine, reset)))
        return tuple(steps)

    def _turns(self, phase: Phase, turns: Turns) -> ir.Steps:
        ruleset, me = self.ruleset, get(ir.ME)
        outer, outer_order = ir.Local("", PLAYER), ir.Local("", _PLAYERS)
        left, skipped = ir.Local("", NUMBER), ir.Local("", NUMBER)
        order, active = get(slots.ORDER, _PLAYERS), get(slots.ACTIVE, PLAYER)
        reordered = ruleset.reorders_turns
        lap = op(lists.count, NUMBER, order) if reordered else const(ruleset.seats)
        arrived = _compare(_SEEK, "<=", phase.numbers.start) if phase.children else const(True, FLAG)

        start: list[ir.Step] = [put(outer, me)]
        finish: list[ir.Step] = [put(ir.ME, get(outer)), put(slots.ACTIVE, me)]
        if turns.order:
            checked = op(flow.checked_order, _PLAYERS, turns.order, span=turns.order.span)
            start += put(outer_order, order), put(slots.ORDER, checked)
            finish.append(put(slots.ORDER, get(outer_order)))
        if ruleset.sets_turn_order:
            outer_next = ir.Local("", PLAYER)
            start += put(outer_next, get(slots.UP_NEXT, PLAYER)), put(slots.UP_NEXT, const(None, PLAYER))
            finish.append(put(slots.UP_NEXT, get(outer_next)))
        if turns.each:
            start.append(put(left, op(numbers.multiply, NUMBER, turns.each, lap, span=turns.each.span)))
        first = turns.first or op(picking.first, PLAYER, order, span=phase.span)
        first = self.lowering.seated(first) if turns.first else first
        first = op(flow.starter, PLAYER, first, span=first.span) if reordered and turns.first else first
        given = _both(_both(_IS_SEEKING, _compare(active, "!=", None)), _compare(me, "==", None))
        turn = self._turn(phase)

        is_extra = ir.Local("", FLAG)

        def in_order(*steps: ir.Step) -> ir.Steps:
            """What an extra turn leaves out."""
            return when(negated(get(is_extra)), *steps) if turns.extra else steps

        is_checked = reordered and (turns.extra or ruleset.automata)
        loop: ir.Steps = (put(slots.ACTIVE, op(flow.seated, PLAYER, me, span=phase.span) if is_checked else me),)
        if turns.each:
            loop += in_order(*when(_compare(get(left), "<=", 0), BREAK), add(left, -1))
        if turns.until:
            loop += when(_both(arrived, turns.until), BREAK)
        skip = _both(arrived, turns.skip) if turns.skip else None
        if out := self.lowering.is_out(me):
            skip = _both(out, skip, "or") if skip else out
        if skip:
            start.append(put(skipped, const(0)))
            all_skipped = when(op(numbers.at_least, FLAG, get(skipped), lap), BREAK)
            turn = (ir.If(phase.span, skip, in_order(add(skipped, 1), *all_skipped), (put(skipped, const(0)), *turn)),)
        following: ir.Expr = ir.Lookup(phase.span, PLAYER, [*range(1, ruleset.seats), 0], me)
        following = op(flow.following, PLAYER, me, span=phase.span) if reordered else following
        if turns.each and ruleset.sets_turn_order:
            lost = op(flow.passed_over, NUMBER, me)
            turn += in_order(put(left, op(numbers.subtract, NUMBER, get(left), lost)))
        onward: ir.Steps = (put(ir.ME, following),)
        if owed := turns.extra:
            start.append(put(is_extra, const(False, FLAG)))
            out_of_order = (
                *in_order(put(slots.UP_NEXT, following)),
                put(ir.ME, op(flow.nth, PLAYER, owed, const(0))),
                ir.Assign(owed.span, owed, op(flow.all_but_first, _PLAYERS, owed)),
                put(is_extra, const(True, FLAG)),
            )
            as_usual = *onward, put(is_extra, const(False, FLAG))
            onward = (ir.If(phase.span, low.is_empty(owed), as_usual, out_of_order),)
        is_tested = (turns.until or turns.skip) and not turns.aside
        play = (
            put(ir.ME, ir.IfElse(first.span, PLAYER, given, active, first)),
            *(when(negated(_IS_SEEKING), *self._resets("turn")) if is_tested else ()),
            low.Loop(phase.span, (*loop, *turn, *onward)),
        )
        return *start, *(when(negated(low.is_empty(order)), *play) if reordered else play), *finish

    def _turn(self, phase: Phase) -> ir.Steps:
        only_offers = not phase.children and all(isinstance(step, ir.Offer) for step in phase.steps)
        return (
            *(() if self._always_asks(phase, in_turn=True) else (do(flow.go_round, phase.span),)),
            *self._count(slots.TURNS, phase),
            low.probe("turn", phase.name, phase.span),
            *self._framed(phase, "turn", self._body(phase), not only_offers),
            *(when(low.IS_LEAVING, BREAK) if self._leaves[phase.name] else ()),
        )
