"""A compiled ruleset: its flow as a table of blocks, and single expressions and steps on demand."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, Any

from rulewright.backends.compiling import ONE_AT_A_TIME, room_to_compile
from rulewright.compiler.blocks import Blocks
from rulewright.compiler.flow import Flow
from rulewright.compiler.list_facts import ListFacts
from rulewright.compiler.lowered import Block, Routine
from rulewright.compiler.lowering import Lowering
from rulewright.compiler.options import CompileOptions
from rulewright.compiler.weaving import Within
from rulewright.language.editions import Edition
from rulewright.language.layout import StateLayout
from rulewright.language.slots import LOG, Slots
from rulewright.model import ir
from rulewright.model.names import Names
from rulewright.model.ruleset import Ruleset
from rulewright.problems import Problem, RulesetError, Span

# The low IR is imported only once something is compiled, which `validate --playouts 0` may never do.
if TYPE_CHECKING:
    from rulewright.backends.python.loader import Loader
    from rulewright.backends.python.printer import PrintedFunction
    from rulewright.compiler.module import Module

Compiled = Callable[..., Any]
# Optimising takes longer than a game between people saves by it, so a program is optimised after so many decisions.
# Those that are logged don't count: their time goes on the log, and people would be kept waiting.
HOT_AFTER = 3_000


@dataclass
class Program:
    """Every program of a ruleset has the same blocks, so a state can go on in any of them."""

    start: Compiled  # (S, None, None) -> the next frame, or None at a decision
    blocks: list[Any]  # (S, frame), with the move too if the block answers a decision
    listers: dict[int, Compiled]  # by block: (S, *the frame's locals) -> moves
    probes: frozenset[str]
    printed: Sequence[PrintedFunction]

    @property
    def source(self) -> str:
        return "\n".join(one.source for one in self.printed)


class Compiler:
    """Compiles one ruleset to Python. `helpers` are the host functions that the runtime supplies by name."""

    def __init__(
        self, ruleset: Ruleset, names: Names, layout: StateLayout, helpers: Mapping[str, Compiled], edition: Edition
    ) -> None:
        self.ruleset, self.layout, self.helpers = ruleset, layout, helpers
        self.lowering = Lowering(ruleset, edition)
        self._facts = ListFacts(self.lowering, names)
        self._loaders: dict[CompileOptions, Loader] = {}
        self._programs: dict[tuple[frozenset[str], bool], Program] = {}
        self._expressions: dict[object, Compiled] = {}
        self._steps: dict[object, Compiled] = {}

    @cached_property
    def flow(self) -> tuple[Routine, Blocks]:
        """The routine that a game begins with, and the blocks that the flow is cut into."""
        with ONE_AT_A_TIME:
            main = Flow(self.lowering).main()
            return main, Blocks(main)

    @property
    def blocks(self) -> list[Block]:
        return self.flow[1].blocks

    def new_module(self, options: CompileOptions) -> Module:
        from rulewright.compiler.module import Module

        return Module(self._facts, self.layout, options)

    @contextmanager
    def _compiling(self, options: CompileOptions, span: Span) -> Iterator[Loader]:
        from rulewright.backends.python.loader import Loader

        with room_to_compile():
            if options not in self._loaders:
                self._loaders[options] = Loader(self.new_module(options), self.helpers)
            try:
                yield self._loaders[options]
            except (RecursionError, SyntaxError, MemoryError) as error:
                del self._loaders[options]
                if isinstance(error, SyntaxError) and "too many" not in error.msg:
                    raise
                message = "These rules have too many loops, choices or calls inside each other."
                hint = "Move the inner ones into effects or formulas."
                raise RulesetError([Problem(span, "limit", message, hint)]) from None

    def program(self, probes: frozenset[str] = frozenset(), watching: bool = False) -> Program:
        """The whole flow, with the given kinds of probe. With `watching`, it notes the faces and secrets it reads."""
        if (probes, watching) not in self._programs:
            options = CompileOptions(probes, watching, is_optimised=not HOT_AFTER)
            program = self.program_in(options)
            if not options.is_optimised:
                _optimise_when_hot(program, lambda: self.program_in(options._replace(is_optimised=True)))
            self._programs[probes, watching] = program
        return self._programs[probes, watching]

    def program_in(self, options: CompileOptions) -> Program:
        """The whole flow with just those options, which it keeps to however long it is played."""
        with self._compiling(options, self.ruleset.span) as loader:
            return self._loaded(loader)

    def _loaded(self, loader: Loader) -> Program:
        (main, cut), module = self.flow, loader.module
        module.entries = cut.entries
        asking = [block for block in cut.blocks if block.site]
        waited_for = [module.block(block) for block in cut.blocks if block.is_waited_for]
        start, *listers = loader.load([module.routine(main), *map(module.lister, asking), *waited_for])
        # A block that is only ever copied to where it is jumped to has no function.
        found = loader.namespace
        blocks = {function.block: found.values[name] for function, name in found.functions.items()}
        by_number = [blocks.get(block.number) for block in cut.blocks]
        listing = {block.number: lister for block, lister in zip(asking, listers, strict=False)}
        return Program(start, by_number, listing, module.probes, list(loader.printed.values()))

    def expression(self, expr: ir.Expr, watching: bool = False, probes: frozenset[str] = frozenset()) -> Compiled:
        """A function of the state and of the expression's free locals, in their order."""
        key = expr, watching, probes
        if key not in self._expressions:
            with self._compiling(CompileOptions(probes, watching, not watching), expr.span) as loader:
                (self._expressions[key],) = loader.load([loader.module.expression(expr)])
        return self._expressions[key]

    def steps(self, steps: Sequence[ir.Step], span: Span, probes: frozenset[str] = frozenset()) -> Compiled:
        """A function of the state and `me`, for steps from outside the flow."""
        key = tuple(steps), probes
        if key not in self._steps:  # a position's are run for every game that starts from it
            self._steps[key] = self._compiled_steps(steps, span, probes)
        return self._steps[key]

    def _compiled_steps(self, steps: Sequence[ir.Step], span: Span, probes: frozenset[str]) -> Compiled:
        if asks := self.lowering.reach.find(steps, lambda part: isinstance(part, ir.Offer | ir.Ask)):
            message = f"These steps can't ask a player, but they lead to the question at {asks.span}."
            raise RulesetError([Problem(span, "cannot-ask", message, "Make the move with `play` instead.")])
        with self._compiling(CompileOptions(probes, False, False), span) as loader:
            routine = Routine("", span, (ir.ME,), self.lowering.steps(tuple(steps), Within.ACTION))
            self.lowering.fill()
            return loader.load([loader.module.routine(routine)])[0]


@contextmanager
def _collected_once() -> Iterator[None]:
    """Has the collector go through a new program once, now, and not once for each generation in the middle of play."""
    if not gc.isenabled():
        yield
        return
    before = sys.getallocatedblocks()
    gc.disable()
    try:
        yield
        # Python makes a full collection once the heap has grown by a quarter, so in a larger heap none is due.
        gc.collect(2 if sys.getallocatedblocks() > 1.25 * before else 1)
    finally:
        gc.enable()


def _optimise_when_hot(program: Program, optimised: Callable[[], Program]) -> None:
    """Has the program count its decisions, and then take on the optimised code, which can go on from any frame."""
    plain, decisions = program.blocks[:], count(1)

    def answer(s: Slots, frame: tuple[Any, ...], move: object) -> Any:
        if s[LOG] is None and next(decisions) == HOT_AFTER:
            program.blocks[:] = plain
            with _collected_once(), suppress(RulesetError):  # inlining may nest it more deeply than Python can bear
                better = optimised()
                program.blocks[:] = [new or old for new, old in zip(better.blocks, plain, strict=True)]
                program.start, program.listers, program.printed = better.start, better.listers, better.printed
        return plain[frame[0]](s, frame, move)

    for number in program.listers:
        program.blocks[number] = answer
