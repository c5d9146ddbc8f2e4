"""The statements of a script: what a cell or a line of YAML holds. Their expressions are kept as text."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from enum import Enum, auto

from rulewright.language.immutable import immutable
from rulewright.problems import Span
from rulewright.source.nodes import Node, Scalar
from rulewright.spelling import plural


@immutable
class Statement:
    span: Span  # of its first clause


# A `Scalar` is one plain step, and a `Map` a step that is written with YAML's keys.
Script = tuple[Statement | Node, ...]


@immutable
class Unreadable(Statement):
    """Its problem has been reported. `names` are those that it seems to declare."""

    names: tuple[str, ...] = ()


@immutable
class Bracketed(Statement):
    body: Script


@immutable
class Conditional(Statement):
    condition: Scalar
    body: Script
    otherwise: Script


@immutable
class ForLoop(Statement):
    binding: Scalar
    body: Script


@immutable
class WhileLoop(Statement):
    condition: Scalar
    body: Script


@immutable
class Repetition(Statement):
    times: Scalar
    body: Script


@immutable
class Require(Statement):
    condition: Scalar


class Quantity(Enum):
    ONE = auto()
    EXACTLY = auto()
    UP_TO = auto()
    ANY = auto()


@immutable
class Pick(Statement):
    """`choose` or `target`. With no body of its own, the steps after it are its body."""

    name: Scalar
    among: Scalar
    quantity: Quantity
    count: Scalar | None
    who: Scalar | None
    is_target: bool
    is_optional: bool
    is_random: bool
    body: Script | None = None
    otherwise: Script = ()


@immutable
class Modes(Statement):
    """`choose one: ... or: ...`. Each option comes with its text."""

    who: Scalar | None
    count: int
    options: tuple[tuple[str, Script], ...]


@immutable
class May(Statement):
    who: Scalar | None
    question: str
    body: Script
    otherwise: Script


@immutable
class OncePer(Statement):
    period: str  # turn or game
    body: Script


@immutable
class Create(Statement):
    count: Scalar | None
    what: Scalar
    zone: Scalar
    keep_as: Scalar | None
    is_copy: bool

    def row_among(self, rows: Collection[str]) -> str:
        """The one that it names, perhaps in the plural, or nothing."""
        name = self.what.text
        return name if name in rows else next((row for row in rows if plural(row) == name), "")


@immutable
class Remove(Statement):
    pieces: Scalar


@immutable
class EndChanges(Statement):
    pieces: Scalar


@immutable
class Event(Statement):
    """Such as `after my play if card.cost > 3`."""

    kind: str  # before, after or instead_of
    whose: str  # `my`, `enemy` or nothing
    name: Scalar
    values: tuple[Scalar, ...]
    condition: Scalar | None


@immutable
class Trigger(Statement):
    event: Event
    body: Script
    is_once: bool


@immutable
class Aura(Statement):
    body: Script


@immutable
class OwnAction(Statement):
    name: Scalar
    groups: tuple[Scalar, ...]
    condition: Scalar | None
    body: Script


@immutable
class WhileIn(Statement):
    zones: tuple[Scalar, ...]  # none, for anywhere
    body: Script


@immutable
class Until(Statement):
    """It ends at the first of the events, or when the piece leaves play. With neither, it lasts for the game."""

    events: tuple[Event, ...]
    leaves: Scalar | None
    body: Script


Ability = Trigger | Aura | OwnAction | WhileIn


def walk(script: Script) -> Iterator[Statement | Node]:
    """Each statement, and all that are inside it."""
    for statement in script:
        yield statement
        for body in (body for _, body in statement.options) if isinstance(statement, Modes) else ():
            yield from walk(body)
        yield from walk((*(getattr(statement, "body", None) or ()), *getattr(statement, "otherwise", ())))
