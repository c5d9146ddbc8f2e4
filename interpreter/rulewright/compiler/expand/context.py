"""What the expansion of any part of the rules needs to know."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from rulewright.compiler import lowered as low
from rulewright.compiler.lir import build, subset
from rulewright.compiler.lir.nodes import Function, Inlining, Instr, Location, Op, Variable
from rulewright.compiler.lir.types import OBJECT, LowType, lowered_type
from rulewright.compiler.list_facts import ListFacts
from rulewright.compiler.lowering import Lowering
from rulewright.language.definitions import Builtin, definition_of
from rulewright.language.layout import StateLayout
from rulewright.language.types import Type
from rulewright.model import ir
from rulewright.problems import NOWHERE, Span


class Unit(Protocol):
    """The functions that are being made. Asking for one declares it, and its body is expanded later."""

    lowering: Lowering
    facts: ListFacts
    layout: StateLayout
    probes: frozenset[str]  # the kinds that are kept
    is_watching: bool  # the code notes the faces and secrets that it reads

    def domain_of(self, type_: Type) -> range | None: ...
    def formula(self, use: ir.Use) -> Function: ...
    def routine(self, routine: low.Routine) -> Function: ...
    def block(self, block: low.Block) -> Function: ...
    def lister(self, block: low.Block) -> Function: ...
    def moves_of(self, action: str) -> Function: ...
    def can(self, action: str) -> Function: ...
    def expand_steps(self, steps: ir.Steps, context: Context) -> Instr: ...


class Context(NamedTuple):
    """A point in a function."""

    unit: Unit
    span: Span  # for what has no place of its own
    scope: dict[ir.Local, Instr]  # each a constant or a variable
    assigned: dict[ir.Local, Variable]  # the locals that steps set, which are known throughout the function
    caller: Instr | None = None  # the frame to go on with, in a function that can wait
    inlinings: tuple[Inlining, ...] = ()

    def at(self, part: ir.Part | None = None) -> Location:
        if part is None or part.span is NOWHERE:
            return Location(self.span, None, self.scope, self.inlinings)
        return Location(part.span, part, self.scope, self.inlinings)

    def local(self, local: ir.Local) -> Instr:
        return self.scope.get(local) or build.get(self.assigned[local])

    def variable(self, name: str, type_: Type, is_mutable: bool = False, is_sure: bool = False) -> Variable:
        return Variable(name, lowered_type(type_), is_mutable, self.unit.domain_of(type_), is_sure)

    def knowing(self, local: ir.Local, value: Instr) -> Context:
        return self._replace(scope=self.scope | {local: value})

    def binding(self, local: ir.Local, value: Instr, body: Callable[[Context], Instr]) -> Instr:
        if build.is_steady(value):
            return body(self.knowing(local, value))
        variable = self.variable(local.name, local.type)
        return build.let(variable, value, body(self.knowing(local, build.get(variable))))

    def inside(self, title: str, call: Location) -> Context:
        """For a definition that is written out where it is used."""
        return self._replace(scope={}, inlinings=(Inlining(title, call, {}),))

    def call(self, function: Function, args: Sequence[Instr], part: ir.Part | None = None) -> Instr:
        return Instr(Op.CALL, function.result, list(args), function, self.at(part))

    def library(
        self,
        definition: Builtin | Callable[..., Any],
        args: Sequence[Instr | subset.Walk],
        part: ir.Part | None = None,
        type_: LowType | None = None,
        work: int = 0,
    ) -> Instr:
        definition = definition if isinstance(definition, Builtin) else definition_of(definition)
        supplied = [self._supplied(name, part) for name in definition.supplied]
        return subset.use(definition, [*supplied, *args], self.at(part), type_, work)

    def _supplied(self, name: str, part: ir.Part | None) -> Instr:
        if name == "item_type":
            assert isinstance(part, ir.Apply)
            return build.const(part.args[0].type.item, OBJECT)
        return build.STATE if name == "s" else build.const(self.unit.layout)
