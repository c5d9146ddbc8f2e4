"""Typed expressions and steps. Definitions are referred to by name, and storage by slot."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, TypeGuard

from rulewright.language.builtins import Builtin
from rulewright.language.immutable import immutable
from rulewright.language.types import PLAYER, Type
from rulewright.problems import Span


@dataclass(frozen=True, eq=False)
class Local:
    name: str
    type: Type


ME = Local("me", PLAYER)  # as handed to a definition; `ask` and `for` bind fresh locals of that name

Sentence = tuple[str | int, ...]  # how the log tells of a move: words, and the numbers of its choices or MOVER
MOVER = -1


@immutable
class Part:
    """An expression, a step, or a piece of one."""

    span: Span = field(repr=False)

    def __repr__(self) -> str:
        shown = (f"{one.name}={getattr(self, one.name)!r}" for one in fields(self) if one.repr)
        return f"{type(self).__name__}({', '.join(shown)})"

    @cached_property
    def parts(self) -> list[Part]:
        """The expressions and steps directly inside."""
        found: list[Part] = []
        for value in list(vars(self).values()):
            if isinstance(value, Part):
                found.append(value)
            elif type(value) is tuple:
                found += (item for item in value if isinstance(item, Part))
        return found

    @cached_property
    def free(self) -> dict[Local, None]:
        """The locals that an expression, a choice or a text reads from outside itself, in order."""
        found: dict[Local, None] = {self.local: None} if isinstance(self, Var) else {}
        for part in self.parts:
            found |= part.free
        if isinstance(self, Each | Let):
            found.pop(self.local, None)
            found |= (self.source if isinstance(self, Each) else self.value).free
        return found


def walk(*roots: Part | None) -> Iterator[Part]:
    stack = [root for root in reversed(roots) if root]
    while stack:
        part = stack.pop()
        yield part
        stack += reversed(part.parts)


@immutable
class Expr(Part):
    type: Type


@immutable
class Const(Expr):
    value: Any


@immutable
class Sets(Const):
    """What `of` gives for constants."""


@immutable
class Var(Expr):
    local: Local


@immutable
class Lookup(Expr):
    """Something printed, so fixed for the game."""

    table: list[Any] = field(repr=False)
    index: Expr


@immutable
class Address(Expr):
    """The slot of a zone or a counter."""

    base: int
    index: Expr | None = None
    name: str = ""


@immutable
class Read(Expr):
    address: Expr
    secret: bool = False


@immutable
class Apply(Expr):
    function: Builtin
    args: tuple[Expr, ...]


@immutable
class Logic(Expr):
    operator: str
    left: Expr
    right: Expr


@immutable
class IfElse(Expr):
    condition: Expr
    then: Expr
    otherwise: Expr


@immutable
class Each(Expr):
    """`item` for each `local` of `source` for which `condition` holds."""

    source: Expr
    local: Local
    condition: Expr | None
    item: Expr


@immutable
class Let(Expr):
    local: Local
    value: Expr
    body: Expr


@immutable
class StillIn(Expr):
    players: Expr


@immutable
class Use(Expr):
    formula: str
    me: Expr
    args: tuple[Expr, ...]


@immutable
class Can(Expr):
    me: Expr
    offered: tuple[Offered, ...]


@immutable
class Supposing(Expr):
    effect: Invoke
    value: Expr


@immutable
class Template(Part):
    pieces: tuple[str | Expr, ...]


@immutable
class Offered(Part):
    action: str
    args: tuple[Expr, ...]


@immutable
class Choice(Part):
    local: Local
    among: Expr
    secret: bool = False
    meanings: tuple[str, ...] = ()  # of the numbers from 1, where they stand for options


@immutable
class Requirement(Part):
    name: str
    condition: Expr
    otherwise: Template | None = None


@immutable
class Step(Part):
    pass


Steps = tuple[Step, ...]


@immutable
class Assign(Step):
    target: Var | Read
    value: Expr


@immutable
class Move(Step):
    pieces: Expr
    zone: Expr
    face_up: bool | None
    under: bool


@immutable
class Draw(Step):
    count: Expr
    source: Expr
    zone: Expr
    face_up: bool | None
    keep_as: Local | None


@immutable
class Shuffle(Step):
    zone: Expr
    piles: Expr | None = None  # so many pieces from the top go one into each pile, and the piles are shuffled apart


@immutable
class Turn(Step):
    pieces: Expr
    face_up: bool


@immutable
class Show(Step):
    pieces: Expr
    to: Expr


@immutable
class Roll(Step):
    dice: Expr


@immutable
class Invoke(Step):
    effect: str
    me: Expr
    args: tuple[Expr, ...]


@immutable
class Proceed(Step):
    """An `instead_of` rule calls its own target."""

    me: Expr
    args: tuple[Expr, ...]


@immutable
class Leave(Step):
    phase: str | None  # None for the turn


@immutable
class End(Step):
    ending: str
    me: Expr


@immutable
class If(Step):
    condition: Expr
    then: Steps
    otherwise: Steps = ()


@immutable
class For(Step):
    local: Local
    source: Expr
    body: Steps
    until: Expr | None = None  # tested before each item


@immutable
class While(Step):
    condition: Expr
    body: Steps


@immutable
class Say(Step):
    text: Template
    to: Expr | None


@immutable
class TellFact(Step):
    """Players learn the true answer to a question about some pieces."""

    kind: str  # which, what or how_many
    question: Each  # the pieces, and what is asked of each
    at_least: Expr | None
    to: Expr | None

    @property
    def given(self) -> list[Local]:
        """The locals that the question uses, other than the piece."""
        return [local for local in self.question.item.free if local is not self.question.local]


@immutable
class Hush(Step):
    """Begins or ends a stretch in which the log leaves out the moving of pieces."""

    begins: bool


@immutable
class Offer(Step):
    who: Expr  # a player, or a list of them
    me: Local
    offered: tuple[Offered, ...]
    together: bool
    prompt: Template | None
    until: Expr | None  # tested before each of the players is asked


@immutable
class Ask(Step):
    """One player makes choices that become locals."""

    who: Expr
    me: Local
    choices: tuple[Choice, ...]
    requirements: tuple[Requirement, ...]
    prompt: Template | None
    sentence: Sentence = ()


def is_chance(part: Part) -> bool:
    return isinstance(part, Apply) and part.function.chance


def is_zone(part: Part | None) -> TypeGuard[Read]:
    """Whether it is the pieces in one zone, as they lie."""
    return isinstance(part, Read) and part.address.type.kind == "zone"


def is_var(part: Part | None, local: Local) -> bool:
    return isinstance(part, Var) and part.local is local


def var(local: Local, span: Span) -> Var:
    return Var(span, local.type, local)


def slot(number: int, type_: Type, span: Span) -> Read:
    return Read(span, type_, Address(span, type_, number))
