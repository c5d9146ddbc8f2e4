"""Emits lowered steps, and the jumps between blocks."""

from __future__ import annotations

from rulewright import limits
from rulewright.compiler import lowered as low
from rulewright.compiler.emit_moves import MoveEmitter
from rulewright.compiler.writer import placed
from rulewright.model import ir, slots

# A jump to a block this small is replaced by a copy of it, which saves a trip through the main loop.
_LIGHT_BLOCK = 150
_MOST_COPIED = 400


class StepEmitter(MoveEmitter):
    waits = False  # whether this is a block, which returns the next frame
    copied: tuple[low.Block, ...] = ()
    copied_weight = 0

    def steps(self, steps: ir.Steps) -> None:
        outer = self.span
        for step in steps:
            self.span = placed(step.span, outer)
            self._step(step)
        self.span = outer

    def _step(self, step: ir.Step) -> None:
        match step:
            case ir.Assign(target=ir.Var(local=local)):
                self.line(f"{self.local(local)} = {self.value(step.value)}")
            case ir.Assign(target=ir.Read(address=address)):
                value = self.value(step.value)
                self.line(f"S[{self.value(address)}] = {value}")
            case low.Fill():
                values = self.module.constant([step.value] * len(step.slots))
                self.line(f"S[{step.slots.start}:{step.slots.stop}] = {values}")
            case low.Do(operation=ir.Apply(function=low.SPEND)):
                self.line(f"S[{slots.FUEL}] -= 10; S[{slots.FUEL}] < 0 and exhausted()")
            case low.Do():
                if (code := self.value(step.operation)) != "None":
                    self.line(code)
            case ir.If():
                self._if(step)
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
                self._goto(step.block)
            case low.Call():
                self._call(step)
            case low.Decide(then=low.Block() as block):
                self._decide(step.site, block)
            case ir.Say():
                with self.block(f"if S[{slots.WITNESS}] is not None:"):
                    to = self.value(step.to) if step.to else "None"
                    values = ", ".join(map(self.local, step.text.free))
                    self.line(f"S[{slots.WITNESS}].say(S, {self.module.constant(step.text)}, [{values}], {to})")
            case _:
                self._handle_pieces(step)

    def _handle_pieces(self, step: ir.Step) -> None:
        args = [self.value(part) for part in step.parts if isinstance(part, ir.Expr)]
        kept = ""
        match step:
            case ir.Move():
                helper = "move_many" if step.pieces.type.is_many or step.under else "move_one"
                args[0] = args[0] if step.pieces.type.is_many or not step.under else f"[{args[0]}]"
                args += [str(step.face_up), *[str(step.under)] * (helper == "move_many")]
            case ir.Draw():
                helper = "draw"
                args.append(str(step.face_up))
                kept = f"{self.local(step.keep_as)} = " if step.keep_as else ""
            case ir.Turn():
                helper = "turn_over"
                args.append(str(step.face_up))
            case _:
                helper = {ir.Shuffle: "shuffle_zone", ir.Show: "show", ir.Roll: "roll_pieces"}[type(step)]
        self.cost += 10 + len(self.module.ruleset.pieces) // 10
        self.line(kept + self.mark(step, f"{helper}(S, {', '.join(args)})"))

    def _if(self, step: ir.If) -> None:
        condition = self.value(step.condition)
        if condition in ("True", "False"):
            self.steps(step.then if condition == "True" else step.otherwise)
            return
        with self.block(f"if {condition}:"):
            self.steps(step.then)
        if step.otherwise:
            with self.block("else:"):
                self.steps(step.otherwise)

    def _frame(self, block: low.Block) -> str:
        return f"({', '.join([str(block.number), 'k', *map(self.local, block.saved)])})"

    def _goto(self, block: low.Block) -> None:
        weight = self.facts.weight(block)
        fits = weight <= _LIGHT_BLOCK and self.copied_weight + weight <= _MOST_COPIED and self.indent < 8
        if block in self.copied or not fits:
            self.line(f"return {self._frame(block)}")
            return
        self.copied_weight += weight
        self.copied += (block,)
        self.steps(block.steps)
        self.copied = self.copied[:-1]

    def _call(self, step: low.Call) -> None:
        args = [self.value(arg) for arg in step.args]
        function = self.module.routine(step.routine)
        if step.routine in self.module.entries:
            onward = self._frame(step.then) if step.then else "k"
            self.line(f"return {self.mark(step, self.call(function, onward, *args))}")
        else:
            self.line(self.mark(step, self.call(function, *args)))

    def _decide(self, site: low.Site, block: low.Block) -> None:
        me = self.local(site.me)
        self.line(f"if {me} is None: nobody()")
        self.line(f"S[{slots.FRAME}] = {self._frame(block)}")
        self.line(f"S[{slots.SEAT}] = {me}")
        self.line(f"moves = S[{slots.MOVES}] = {self.call(self.module.lister(block), *map(self.local, block.saved))}")
        self.line(f"if not 0 < len(moves) <= {limits.MOVES}: stuck(S)")
        self.line("return")
