"""The steps and expressions that a ruleset is lowered to, beside those of the checked ruleset."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from rulewright.language import slots
from rulewright.language.builtins import flow, lists, numbers
from rulewright.language.definitions import Builtin, definition_of
from rulewright.language.immutable import immutable
from rulewright.language.types import ANSWER, FLAG, NONE, NUMBER, Type
from rulewright.model import ir
from rulewright.model.ruleset import Action
from rulewright.problems import NOWHERE, Span

MOVE = ir.Local("", ANSWER)  # the move with which a decision was answered
NOTHING = Type("nothing")  # of an operation that is run only for what it does


@dataclass(eq=False)
class Routine:
    """An action, an effect, a rule or the flow itself, as steps that can be called."""

    title: str  # how a fault's chain names it
    span: Span
    params: tuple[ir.Local, ...]
    steps: ir.Steps = ()
    is_circular: bool = False  # it can lead back to itself


@dataclass(eq=False)
class Site:
    """A place in the rules where a player is asked."""

    span: Span
    me: ir.Local
    entries: tuple[tuple[int, Action, tuple[ir.Expr, ...]], ...]  # each action, its number and what it is handed
    prompt: ir.Template | None
    together: bool = False
    own_parts: tuple[ir.Part, ...] = ()  # the choices and requirements of an `ask`, which see its locals

    @property
    def reads(self) -> list[ir.Local]:
        found = dict.fromkeys([self.me, *(self.prompt.free if self.prompt else ())])
        for _, _, args in self.entries:
            found |= {local: None for arg in args for local in arg.free}
        for part in self.own_parts:
            found |= {local: None for local in part.free if local not in self.entries[0][1].locals}
        return list(found)


@dataclass(eq=False)
class Block:
    """A stretch of a routine between two points at which play can wait."""

    number: int
    routine: Routine
    span: Span
    site: Site | None = None  # the decision that it answers
    steps: ir.Steps = ()
    saved: tuple[ir.Local, ...] = ()  # what its frame holds
    is_waited_for: bool = False  # a state can hold its frame


@immutable
class Probe(ir.Expr):
    """Tells an observer that play got here, in a program that has this kind of probe."""

    kind: str
    name: str
    value: ir.Expr | None = None
    shows: tuple[ir.Local, ...] = ()  # with the kind `locals` too, a probe of that kind comes first, with their values


@immutable
class DistinctSets(ir.Apply):
    """An `of` whose sets a player chooses among, so that of those that are alike only the first is needed."""

    chooser: ir.Expr
    earlier: ir.Expr  # the pieces that the move has already


@immutable
class UseSoFar(ir.Use):
    """A formula as only its first so many `adjusts` rules leave it. A long chain of them is cut up this way."""

    adjustments: int


@immutable
class MakeRecord(ir.Expr):
    """A waiting rule or a secret answer. The first field is its tag."""

    fields: tuple[ir.Expr, ...]


@immutable
class RecordField(ir.Expr):
    record: ir.Expr
    at: int


@immutable
class Do(ir.Step):
    operation: ir.Expr


@immutable
class Tell(ir.Step):
    """Calls a method of the witness, if the move has one."""

    method: str
    args: tuple[ir.Expr, ...] = ()


@immutable
class Finish(ir.Step):
    """Ends the game, by the ending of that number or at the limit of that name."""

    ending: int | str
    outcome: ir.Expr | None = None


@immutable
class Fill(ir.Step):
    """Sets a run of slots to one value."""

    slots: range
    value: Any


@immutable
class CallRoutine(ir.Step):
    routine: Routine = field(repr=False)
    args: tuple[ir.Expr, ...]
    then: Block | None = field(default=None, repr=False)  # set once it is known that the routine can wait


@immutable
class Decide(ir.Step):
    """Lists the moves, and waits for one."""

    site: Site
    then: Block | None = field(default=None, repr=False)


@immutable
class Loop(ir.Step):
    body: ir.Steps


@immutable
class Break(ir.Step):
    pass


@immutable
class Return(ir.Step):
    pass


@immutable
class Goto(ir.Step):
    block: Block = field(repr=False)
    is_rare: bool = False  # it leaves a loop


def const(value: Any, type_: Type = NUMBER) -> ir.Const:
    return ir.Const(NOWHERE, type_, value)


def op(function: Builtin | Callable[..., Any], type_: Type, *args: ir.Expr, span: Span = NOWHERE) -> ir.Apply:
    return ir.Apply(span, type_, function if isinstance(function, Builtin) else definition_of(function), args)


def do(function: Callable[..., Any], span: Span, *args: ir.Expr) -> Do:
    return Do(span, op(function, NOTHING, *args, span=span))


def negated(condition: ir.Expr) -> ir.Expr:
    return op(numbers.opposite, FLAG, condition, span=condition.span)


def is_empty(items: ir.Expr) -> ir.Expr:
    return op(lists.empty, FLAG, items)


def part(whole: ir.Expr, at: int, type_: Type) -> ir.Expr:
    return RecordField(NOWHERE, type_, whole, at)


def get(place: int | ir.Local, type_: Type = NUMBER) -> ir.Var | ir.Read:
    """A local, or one of the engine's slots."""
    return ir.slot(place, type_, NOWHERE) if isinstance(place, int) else ir.var(place, NOWHERE)


def put(place: int | ir.Local, value: ir.Expr) -> ir.Assign:
    return ir.Assign(value.span, get(place, value.type), value)


def add(place: int | ir.Local, amount: int) -> ir.Assign:
    return put(place, op(flow.counted_on, NUMBER, get(place), const(amount)))


def when(condition: ir.Expr, *then: ir.Step) -> ir.Steps:
    return (ir.If(condition.span, condition, then),) if then else ()


def probe(kind: str, name: str, span: Span, shows: Sequence[ir.Local] = ()) -> Do:
    return Do(span, Probe(span, NONE, kind, name, None, tuple(shows)))


def probed(kind: str, name: str, span: Span, condition: ir.Expr) -> Probe:
    return Probe(span, FLAG, kind, name, condition, tuple(condition.free))


SEEKING = "seeking"  # among a program's probes: it can skip to a phase, as a starting position needs
BY_PLACE = "by place"  # among a watched program's probes: to look up the fields of a named piece is to read nothing
BY_ITSELF = "by itself"  # and: to ask whether a piece is in a zone is to read only that piece
LOCALS = Probe(NOWHERE, NONE, "locals", "")
IS_LEAVING = op(numbers.unequal, FLAG, get(slots.LEAVE), const(0))
BREAK, RETURN = Break(NOWHERE), Return(NOWHERE)
