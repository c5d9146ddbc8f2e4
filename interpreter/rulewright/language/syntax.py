"""The syntax tree of expressions and one-line steps, before names are resolved."""

from __future__ import annotations

from rulewright.language.immutable import immutable
from rulewright.problems import Span

_RESERVED = (
    "and by else every face_down face_up false for from if in none not of or supposing to true under where without"
)
RESERVED = frozenset(_RESERVED.split())
AMOUNT = "amount"  # the operator between a number and a good, as in `2 wood`
STEP_WORDS = ("move", "draw", "let", "shuffle", "turn", "show", "roll", "leave", "end")
OWN_WORDS = ("my", "your", "friendly")
SORT_WORDS = (*OWN_WORDS, "enemy", "other", "another", "any", "all", "each", "every")


def is_name(text: str) -> bool:
    """Whether the text is one token. Numbers and labels such as `10H` are."""
    return bool(text) and f"_{text}".isidentifier()


@immutable
class Syntax:
    span: Span

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"


@immutable
class Name(Syntax):
    """A name, a word, a number, `true`, `false` or `none`. Which it is depends on what is expected."""

    text: str


@immutable
class Quoted(Syntax):
    """A text, without its quotes."""

    text: str


@immutable
class Every(Syntax):
    kind: Name


@immutable
class Sort(Syntax):
    """The pieces in play of some sort, such as `other friendly beasts`."""

    words: tuple[Name, ...]


@immutable
class ListOf(Syntax):
    items: tuple[Syntax, ...]


@immutable
class Field(Syntax):
    base: Syntax
    name: Name


@immutable
class Call(Syntax):
    target: Syntax
    args: tuple[Syntax, ...]
    by: Syntax | None = None


@immutable
class Unary(Syntax):
    operator: str
    operand: Syntax


@immutable
class Binary(Syntax):
    operator: str
    left: Syntax
    right: Syntax


@immutable
class IfElse(Syntax):
    then: Syntax
    condition: Syntax
    otherwise: Syntax


@immutable
class Where(Syntax):
    source: Syntax
    condition: Syntax


@immutable
class Binding(Syntax):
    name: Name
    source: Syntax


@immutable
class ForEach(Syntax):
    item: Syntax
    binding: Binding
    inner: tuple[Binding, ...] = ()  # any further `for`s, each of which goes round inside those before it


@immutable
class Supposing(Syntax):
    value: Syntax
    effect: Syntax


@immutable
class Move(Syntax):
    pieces: Syntax
    zone: Syntax
    face_up: bool | None
    under: bool


@immutable
class Draw(Syntax):
    count: Syntax
    source: Syntax
    zone: Syntax
    face_up: bool | None
    keep_as: Name | None = None


@immutable
class Let(Syntax):
    name: Name
    value: Syntax


@immutable
class Shuffle(Syntax):
    zone: Syntax


@immutable
class ShuffleThrough(Syntax):
    pieces: Syntax
    zone: Syntax


@immutable
class Turn(Syntax):
    pieces: Syntax
    face_up: bool


@immutable
class Show(Syntax):
    pieces: Syntax
    to: Syntax | None


@immutable
class Roll(Syntax):
    dice: Syntax


@immutable
class Leave(Syntax):
    target: Name


@immutable
class End(Syntax):
    ending: Name


@immutable
class Assign(Syntax):
    target: Syntax
    operator: str
    value: Syntax


@immutable
class Invoke(Syntax):
    call: Syntax
