"""Emits lowered steps, and the jumps between blocks."""

from __future__ import annotations

from functools import partial

from rulewright.compiler import lowered as low
from rulewright.compiler.emit_pieces import PieceEmitter
from rulewright.compiler.writer import Bound, copying, pay, placed
from rulewright.language import slots
from rulewright.model import ir

# A jump or a call to something this small is replaced by a copy of it. The sizes are in steps and expressions.
_LIGHT_BLOCK = 150
_LIGHT_EXIT = 40
_LIGHT_ROUTINE = 70
_MOST_COPIED = 400


class StepEmitter(PieceEmitter):
    waits = False  # whether this is a block, which returns the next frame
    copied: tuple[low.Block | low.Routine, ...] = ()
    copied_weight = 0

    def steps(self, steps: ir.Steps) -> None:
        outer = self.span
        for step in steps:
            self.span = placed(step.span, outer)
            self._step(step)
            if self.last_line.startswith(("return", "break")):
                break
        self.span = outer

    def _step(self, step: ir.Step) -> None:
        match step:
            case ir.Assign(target=ir.Var(local=local)):
                self.line(f"{self.local(local)} = {self.value(step.value)}")
            case ir.Assign(target=ir.Read(address=ir.Address(base=slots.SEEK, index=None))):
                self.line(f"S[{slots.SEEK}] = 0" if low.SEEKING in self.module.probes else "")
            case ir.Assign(target=ir.Read(address=ir.Address(base=slots.PHASE, index=None)), value=ir.Const()):
                if self.last_line.startswith(f"S[{slots.PHASE}] = "):
                    self.lines.pop()  # nothing happened in that phase
                self.line(f"S[{slots.PHASE}] = {self.value(step.value)}")
            case ir.Assign(target=ir.Read(address=address)):
                value = self.value(step.value)
                self.line(f"S[{self.value(address)}] = {value}")
            case low.Fill():
                self.cost += copying(len(step.slots))
                values = self.module.constant([step.value] * len(step.slots))
                self.line(f"S[{step.slots.start}:{step.slots.stop}] = {values}")
            case low.Do(operation=ir.Apply(function=low.SPEND)):
                self.line(self.mark(step, pay("10")))
            case low.Do(operation=ir.Apply(function=low.FINISH | low.UNFINISHED)):
                # A block can stop the flow by giving no next frame, which is quicker than raising.
                code = self.value(step.operation)
                self.line(f"return {code}" if self.waits else f"{code}; raise GameOver")
            case low.Do():
                if (code := self.value(step.operation)) != "None":
                    self.line(code)
            case ir.If():
                self.either(
                    self.value(step.condition), partial(self.steps, step.then), partial(self.steps, step.otherwise)
                )
            case ir.For():
                with self.loop(self.local(step.local), self.value(step.source), self.facts.longest(step.source), False):
                    self.steps(step.body)
            case low.Loop():
                with self.endless_loop():
                    self.steps(step.body)
            case low.Break():
                self.line("break")
            case low.Return():
                self.line("return k" if self.waits else "return")
            case low.Goto():
                self._goto(step)
            case low.Call():
                self._call(step)
            case low.Decide(then=low.Block() as block):
                self._decide(step.site, block)
            case ir.Hush():
                self.line(f"if S[{slots.WITNESS}] is not None: S[{slots.WITNESS}].hush(S, {step.begins})")
            case ir.Say():
                # Worked out even when nobody watches, so that a fault in it is the same either way.
                to = self.keep(self.value(step.to)) if step.to else "None"
                with self.block(f"if S[{slots.WITNESS}] is not None:"):
                    values = ", ".join(map(self.local, step.text.free))
                    self.line(f"S[{slots.WITNESS}].say(S, {self.module.constant(step.text)}, [{values}], {to})")
            case _:
                self.handle_pieces(step)

    def _frame(self, block: low.Block) -> str:
        return f"({', '.join([str(block.number), 'k', *map(self.local, block.saved)])})"

    def _has_room(self, target: low.Block | low.Routine, most: int) -> bool:
        weight = self.facts.weight(target)
        if target in self.copied or weight > most or self.copied_weight + weight > _MOST_COPIED or self.indent > 7:
            return False
        self.copied_weight += weight
        return True

    def _copy(self, target: low.Block | low.Routine) -> None:
        self.copied += (target,)
        self.steps(target.steps)
        self.copied = self.copied[:-1]

    def _goto(self, step: low.Goto) -> None:
        if self._has_room(step.block, _LIGHT_EXIT if step.is_rare else _LIGHT_BLOCK):
            self._copy(step.block)
        else:
            self.module.jumped_to.append(step.block)
            self.line(f"return {self._frame(step.block)}")

    def _call(self, step: low.Call) -> None:
        routine, args = step.routine, [self.value(arg) for arg in step.args]
        if routine in self.module.entries:
            onward = self._frame(step.then) if step.then else "k"
            self.line(f"return {self.mark(step, self.call(self.module.routine(routine), onward, *args))}")
        elif self.facts.is_straight(routine) and self._has_room(routine, _LIGHT_ROUTINE):
            # Its own locals get names of their own, since the caller may be a copy of the same steps.
            bound = {local: Bound(self.temp(), 0) for local in self.facts.locals_set(routine)}
            bound |= {local: Bound(self.keep(arg), 0) for local, arg in zip(routine.params, args, strict=True)}
            with self.binding(bound, (routine.title, step.span)):
                self._copy(routine)
        else:
            self.line(self.mark(step, self.call(self.module.routine(routine), *args)))

    def _decide(self, site: low.Site, block: low.Block) -> None:
        me = self.local(site.me)
        self.line(f"if {me} is None: nobody()")
        self.line(f"S[{slots.FRAME}] = {self._frame(block)}")
        self.line(f"S[{slots.SEAT}] = {me}")
        self.line(f"moves = S[{slots.MOVES}] = {self.call(self.module.lister(block), *map(self.local, block.saved))}")
        self.line("if not moves: stuck(S)")
        self.line("return")
