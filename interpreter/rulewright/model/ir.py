"""Typed expressions and steps. Definitions are referred to by name, and storage by slot."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeGuard

from rulewright.language.builtins import Builtin
from rulewright.language.types import PLAYER, Type
from rulewright.problems import Span


@dataclass(frozen=True, eq=False)
class Local:
    name: str
    type: Type


ME = Local("me", PLAYER)  # as handed to a definition; `ask` and `for` bind fresh locals of that name


@dataclass(frozen=True, eq=False)
class Part:
    span: Span = field(repr=False)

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


@dataclass(frozen=True, eq=False)
class Expr(Part):
    type: Type


@dataclass(frozen=True, eq=False)
class Const(Expr):
    value: Any


@dataclass(frozen=True, eq=False)
class Sets(Const):
    """What `of` gives for constants."""


@dataclass(frozen=True, eq=False)
class Var(Expr):
    local: Local


@dataclass(frozen=True, eq=False)
class Lookup(Expr):
    """Something printed, so fixed for the game."""

    table: list[Any] = field(repr=False)
    index: Expr


@dataclass(frozen=True, eq=False)
class Address(Expr):
    """The slot of a zone or a counter."""

    base: int
    index: Expr | None = None
    name: str = ""


@dataclass(frozen=True, eq=False)
class Read(Expr):
    address: Expr
    secret: bool = False


@dataclass(frozen=True, eq=False)
class Apply(Expr):
    function: Builtin
    args: tuple[Expr, ...]


@dataclass(frozen=True, eq=False)
class Logic(Expr):
    operator: str
    left: Expr
    right: Expr


@dataclass(frozen=True, eq=False)
class IfElse(Expr):
    condition: Expr
    then: Expr
    otherwise: Expr


@dataclass(frozen=True, eq=False)
class Each(Expr):
    """`item` for each `local` of `source` for which `condition` holds."""

    source: Expr
    local: Local
    condition: Expr | None
    item: Expr


@dataclass(frozen=True, eq=False)
class Let(Expr):
    local: Local
    value: Expr
    body: Expr


@dataclass(frozen=True, eq=False)
class StillIn(Expr):
    players: Expr


@dataclass(frozen=True, eq=False)
class Use(Expr):
    formula: str
    me: Expr
    args: tuple[Expr, ...]


@dataclass(frozen=True, eq=False)
class Can(Expr):
    me: Expr
    offered: tuple[Offered, ...]


@dataclass(frozen=True, eq=False)
class Supposing(Expr):
    effect: Invoke
    value: Expr


@dataclass(frozen=True, eq=False)
class Template(Part):
    pieces: tuple[str | Expr, ...]


@dataclass(frozen=True, eq=False)
class Offered(Part):
    action: str
    args: tuple[Expr, ...]


@dataclass(frozen=True, eq=False)
class Choice(Part):
    local: Local
    among: Expr
    secret: bool = False


@dataclass(frozen=True, eq=False)
class Requirement(Part):
    name: str
    condition: Expr
    otherwise: Template | None = None


@dataclass(frozen=True, eq=False)
class Step(Part):
    pass


Steps = tuple[Step, ...]


@dataclass(frozen=True, eq=False)
class Assign(Step):
    target: Var | Read
    value: Expr


@dataclass(frozen=True, eq=False)
class Move(Step):
    pieces: Expr
    zone: Expr
    face_up: bool | None
    under: bool


@dataclass(frozen=True, eq=False)
class Draw(Step):
    count: Expr
    source: Expr
    zone: Expr
    face_up: bool | None
    keep_as: Local | None


@dataclass(frozen=True, eq=False)
class Shuffle(Step):
    zone: Expr


@dataclass(frozen=True, eq=False)
class Turn(Step):
    pieces: Expr
    face_up: bool


@dataclass(frozen=True, eq=False)
class Show(Step):
    pieces: Expr
    to: Expr


@dataclass(frozen=True, eq=False)
class Roll(Step):
    dice: Expr


@dataclass(frozen=True, eq=False)
class Invoke(Step):
    effect: str
    me: Expr
    args: tuple[Expr, ...]


@dataclass(frozen=True, eq=False)
class Proceed(Step):
    """An `instead_of` rule calls its own target."""

    me: Expr
    args: tuple[Expr, ...]


@dataclass(frozen=True, eq=False)
class Leave(Step):
    phase: str | None  # None for the turn


@dataclass(frozen=True, eq=False)
class End(Step):
    ending: str
    me: Expr


@dataclass(frozen=True, eq=False)
class If(Step):
    condition: Expr
    then: Steps
    otherwise: Steps = ()


@dataclass(frozen=True, eq=False)
class For(Step):
    local: Local
    source: Expr
    body: Steps
    until: Expr | None = None  # tested before each item


@dataclass(frozen=True, eq=False)
class While(Step):
    condition: Expr
    body: Steps


@dataclass(frozen=True, eq=False)
class Say(Step):
    text: Template
    to: Expr | None


@dataclass(frozen=True, eq=False)
class Hush(Step):
    """Begins or ends a stretch in which the log leaves out the moving of pieces."""

    begins: bool


@dataclass(frozen=True, eq=False)
class Offer(Step):
    who: Expr  # a player, or a list of them
    me: Local
    offered: tuple[Offered, ...]
    together: bool
    prompt: Template | None
    until: Expr | None  # tested before each of the players is asked


@dataclass(frozen=True, eq=False)
class Ask(Step):
    """One player makes choices that become locals."""

    who: Expr
    me: Local
    choices: tuple[Choice, ...]
    requirements: tuple[Requirement, ...]
    prompt: Template | None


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
