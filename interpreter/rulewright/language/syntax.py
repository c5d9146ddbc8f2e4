"""The syntax tree of expressions and one-line steps, before names are resolved."""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.problems import Span

_RESERVED = (
    "and by else every face_down face_up false for from if in none not of or supposing to true under where without"
)
RESERVED = frozenset(_RESERVED.split())
STEP_WORDS = ("move", "draw", "let", "shuffle", "turn", "show", "roll", "leave", "end")


def is_name(text: str) -> bool:
    """Whether the text is one token. Numbers and labels such as `10H` are."""
    return bool(text) and f"_{text}".isidentifier()


@dataclass(frozen=True)
class Syntax:
    span: Span


@dataclass(frozen=True)
class Name(Syntax):
    """A name, a word, a number, `true`, `false` or `none`. Which it is depends on what is expected."""

    text: str


@dataclass(frozen=True)
class Every(Syntax):
    kind: Name


@dataclass(frozen=True)
class ListOf(Syntax):
    items: tuple[Syntax, ...]


@dataclass(frozen=True)
class Field(Syntax):
    base: Syntax
    name: Name


@dataclass(frozen=True)
class Call(Syntax):
    target: Syntax
    args: tuple[Syntax, ...]
    by: Syntax | None = None


@dataclass(frozen=True)
class Unary(Syntax):
    operator: str
    operand: Syntax


@dataclass(frozen=True)
class Binary(Syntax):
    operator: str
    left: Syntax
    right: Syntax


@dataclass(frozen=True)
class IfElse(Syntax):
    then: Syntax
    condition: Syntax
    otherwise: Syntax


@dataclass(frozen=True)
class Where(Syntax):
    source: Syntax
    condition: Syntax


@dataclass(frozen=True)
class Binding(Syntax):
    name: Name
    source: Syntax


@dataclass(frozen=True)
class ForEach(Syntax):
    item: Syntax
    binding: Binding


@dataclass(frozen=True)
class Supposing(Syntax):
    value: Syntax
    effect: Syntax


@dataclass(frozen=True)
class Move(Syntax):
    pieces: Syntax
    zone: Syntax
    face_up: bool | None
    under: bool


@dataclass(frozen=True)
class Draw(Syntax):
    count: Syntax
    source: Syntax
    zone: Syntax
    face_up: bool | None
    keep_as: Name | None = None


@dataclass(frozen=True)
class Let(Syntax):
    name: Name
    value: Syntax


@dataclass(frozen=True)
class Shuffle(Syntax):
    zone: Syntax


@dataclass(frozen=True)
class Turn(Syntax):
    pieces: Syntax
    face_up: bool


@dataclass(frozen=True)
class Show(Syntax):
    pieces: Syntax
    to: Syntax | None


@dataclass(frozen=True)
class Roll(Syntax):
    dice: Syntax


@dataclass(frozen=True)
class Leave(Syntax):
    target: Name


@dataclass(frozen=True)
class End(Syntax):
    ending: Name


@dataclass(frozen=True)
class Assign(Syntax):
    target: Syntax
    operator: str
    value: Syntax


@dataclass(frozen=True)
class Invoke(Syntax):
    call: Syntax
