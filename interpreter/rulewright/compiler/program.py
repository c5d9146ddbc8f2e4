"""A compiled ruleset: its flow as a table of blocks, and single expressions and steps on demand."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulewright.compiler.blocks import Blocks
from rulewright.compiler.facts import Facts
from rulewright.compiler.flow import Flow
from rulewright.compiler.lowered import Block, Routine
from rulewright.compiler.lowering import Lowering
from rulewright.compiler.module import Module
from rulewright.compiler.weaving import Within
from rulewright.compiler.writer import Function
from rulewright.language.editions import Edition
from rulewright.model import ir
from rulewright.model.names import Names
from rulewright.model.ruleset import Ruleset
from rulewright.problems import Problem, RulesetError, Span

Compiled = Callable[..., Any]


@dataclass(frozen=True)
class Program:
    """Every program of a ruleset has the same blocks, so a state can go on in any of them."""

    start: Compiled  # (S, None, None) -> the next frame, or None at a decision
    blocks: list[Any]  # (S, frame), with the move too if the block answers a decision
    listers: dict[int, Compiled]  # by block: (S, *the frame's locals) -> moves
    module: Module


class Compiler:
    def __init__(self, ruleset: Ruleset, names: Names, helpers: Mapping[str, Compiled], edition: Edition) -> None:
        self.ruleset, self.helpers = ruleset, helpers
        self.lowering = Lowering(ruleset, edition)
        self.facts = Facts(self.lowering, names)
        self._programs: dict[tuple[frozenset[str], bool], Program] = {}
        self._expressions: dict[object, Compiled] = {}

    @cached_property
    def _flow(self) -> tuple[Routine, Blocks]:
        main = Flow(self.lowering).main()
        return main, Blocks(main)

    @property
    def blocks(self) -> list[Block]:
        return self._flow[1].blocks

    def program(self, probes: frozenset[str] = frozenset(), watching: bool = False) -> Program:
        """The whole flow, with the given kinds of probe. With `watching`, it notes the faces and secrets it reads."""
        if (probes, watching) not in self._programs:
            with _within_limits(self.ruleset.span):
                main, cut = self._flow
                module = Module(self.facts, cut.entries, probes, watching)
                start = module.routine(main)
                module.jumped_to += (block for block in cut.blocks if block.is_waited_for)
                blocks: dict[int, Function] = {}
                for block in module.jumped_to:  # which grows: a block that is only ever copied needs no function
                    if block.number not in blocks:
                        blocks[block.number] = module.block(block)
                listers = {block.number: module.lister(block) for block in cut.blocks if block.site}
                module.load(self.helpers)
            found = module.namespace
            by_number = [found[blocks[block.number].name] if block.number in blocks else None for block in cut.blocks]
            listing = {number: found[function.name] for number, function in listers.items()}
            self._programs[probes, watching] = Program(found[start.name], by_number, listing, module)
        return self._programs[probes, watching]

    def expression(self, expr: ir.Expr, watching: bool = False, probes: frozenset[str] = frozenset()) -> Compiled:
        """A function of the state and of the expression's free locals, in their order."""
        key = expr, watching, probes
        if key not in self._expressions:
            with _within_limits(expr.span):
                module = Module(self.facts, probes=probes, watching=watching)
                function = module.expression(expr, list(expr.free))
                module.load(self.helpers)
            self._expressions[key] = module.namespace[function.name]
        return self._expressions[key]

    def steps(self, steps: Sequence[ir.Step], span: Span, probes: frozenset[str] = frozenset()) -> Compiled:
        """A function of the state and `me`, for steps from outside the flow."""
        if asks := self.lowering.reach.find(steps, lambda part: isinstance(part, ir.Offer | ir.Ask)):
            message = f"These steps can't ask a player, but they lead to the question at {asks.span}."
            raise RulesetError([Problem(span, "cannot-ask", message, "Make the move with `play` instead.")])
        with _within_limits(span):
            routine = Routine("", span, (ir.ME,), self.lowering.steps(tuple(steps), Within.ACTION))
            self.lowering.fill()
            module = Module(self.facts, probes=probes)
            function = module.routine(routine)
            module.load(self.helpers)
        compiled: Compiled = module.namespace[function.name]
        return compiled


@contextmanager
def _within_limits(span: Span) -> Iterator[None]:
    try:
        yield
    except (RecursionError, SyntaxError, MemoryError) as error:
        if isinstance(error, SyntaxError) and "too many" not in error.msg:
            raise
        message = "These rules have too many loops, choices or calls inside each other."
        raise RulesetError([Problem(span, "limit", message, "Move the inner ones into effects or formulas.")]) from None
