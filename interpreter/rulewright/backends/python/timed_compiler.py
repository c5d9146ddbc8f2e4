"""Compiles a ruleset to Python that reports to a stopwatch."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rulewright.backends.python.program import Compiled, Compiler, Program
from rulewright.backends.python.stopwatch import CONTROL, FLOW, Stopwatch
from rulewright.compiler.list_facts import ListFacts
from rulewright.compiler.module import Module
from rulewright.compiler.options import CompileOptions
from rulewright.compiler.timing import ENTER_LINE, LEAVE_LINE, LineAt, TimedModule
from rulewright.language.editions import Edition
from rulewright.model import ir
from rulewright.model.names import Names
from rulewright.problems import RulesetError


class TimedCompiler(Compiler):
    """Takes the place of a compiler that has compiled nothing yet. With no `line_at`, it makes the stopwatch's control.

    Code that watches what it reads serves the keeping of secrets, and is timed as a whole with whatever needed it.
    """

    def __init__(
        self, plain: Compiler, names: Names, edition: Edition, line_at: LineAt | None, stopwatch: Stopwatch
    ) -> None:
        helpers: dict[str, Compiled] = {
            **plain.helpers,
            ENTER_LINE.name: stopwatch.enter,
            LEAVE_LINE.name: stopwatch.leave,
        }
        super().__init__(plain.ruleset, names, plain.layout, helpers, edition)
        self.lowering, self._facts = plain.lowering, ListFacts(plain.lowering, names)
        self._line_at, self._stopwatch = line_at, stopwatch
        self._timed_programs: dict[tuple[frozenset[str], bool], Program] = {}
        self._timed_expressions: dict[object, Compiled] = {}

    def new_module(self, options: CompileOptions) -> Module:
        if options.is_watching or not self._line_at:
            return super().new_module(options)
        return TimedModule(self._facts, self.layout, options, self._line_at)

    def program(self, probes: frozenset[str] = frozenset(), watching: bool = False) -> Program:
        """It is optimised from the start, as a long run's soon would be."""
        if (probes, watching) not in self._timed_programs:
            with self._stopwatch.paused():
                try:
                    program = self.program_in(CompileOptions(probes, watching, is_optimised=True))
                except RulesetError:  # inlining may have nested it more deeply than Python can bear
                    program = self.program_in(CompileOptions(probes, watching, is_optimised=False))
            self._timed_programs[probes, watching] = program if watching else self._with_entries(program)
        return self._timed_programs[probes, watching]

    def expression(self, expr: ir.Expr, watching: bool = False, probes: frozenset[str] = frozenset()) -> Compiled:
        key = expr, watching, probes
        if key not in self._timed_expressions:
            with self._stopwatch.paused():
                function = super().expression(expr, watching, probes)
            self._timed_expressions[key] = function if watching else self._entry(function)
        return self._timed_expressions[key]

    def _with_entries(self, program: Program) -> Program:
        blocks = [block and self._entry(block) for block in program.blocks]
        for number in program.listers if self._line_at else ():
            blocks[number] = self._counted(blocks[number])
        return replace(
            program,
            start=self._entry(program.start),
            blocks=blocks,
            listers={number: self._entry(lister) for number, lister in program.listers.items()},
        )

    def _counted(self, answer: Compiled) -> Compiled:
        def counted(*args: Any) -> Any:
            self._stopwatch.moves += 1
            return answer(*args)

        return counted

    def _entry(self, function: Compiled) -> Compiled:
        """A fault or the end of a game skips the code that leaves lines, so they are all left here."""
        enter, leave, whole = self._stopwatch.enter, self._stopwatch.leave, FLOW if self._line_at else CONTROL

        def timed(*args: Any) -> Any:
            before = enter(whole, 1)
            try:
                return function(*args)
            finally:
                leave(before, None)

        return timed
