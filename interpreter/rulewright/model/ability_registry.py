"""What the checker gathers about abilities as it meets them, until `weaving` makes rules of them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field

from rulewright.language.immutable import immutable
from rulewright.language.types import Type
from rulewright.model import ir
from rulewright.model.ruleset import Counter, Formula, Zone
from rulewright.model.scope import Scope
from rulewright.problems import Span

PieceTest = Callable[[ir.Expr, ir.Expr], ir.Expr]  # of a piece and `me`


@dataclass(eq=False)
class PieceRules:
    """What a component says once about the abilities of all its rows."""

    type: Type
    in_play: tuple[Zone, ...]
    rows: tuple[str, ...]
    has_works_if: bool
    has_targetable: bool
    steps_run_as_holder: bool
    keywords: dict[str, Type] = field(default_factory=dict)  # each is a formula, which gives a flag or a number
    words: dict[str, PieceTest | None] = field(default_factory=dict)  # that describe its pieces, once they are needed


@immutable
class Printing:
    """Abilities that pieces have while they are in some zones: those of a row, or of a keyword."""

    component: PieceRules
    zones: tuple[Zone, ...]
    row: str
    keyword: str
    piece: ir.Local  # `self`
    me: ir.Local


@dataclass(eq=False)
class Lasting:
    """A step that starts a change, or waits for an event. Each time that it runs, the ledger gets an entry."""

    number: int
    captured: tuple[ir.Local, ...] = ()  # the locals whose values an entry keeps


@immutable
class Reaction:
    """A trigger, as it applies to one effect, action, `phases.NAME` or `turn`."""

    span: Span
    kind: str  # before, after or instead_of
    target: str
    takes: tuple[ir.Local, ...]
    about: ir.Local | None  # the one of `takes` that must be the piece itself
    condition: ir.Expr | None
    steps: ir.Steps
    ends: bool = False  # it takes its entry out of the ledger


@immutable
class BoundName:
    """A name for a value, or with `is_loop`, for each item of a list."""

    local: ir.Local
    value: ir.Expr
    is_loop: bool = False


Guard = ir.Expr | BoundName


@immutable
class Adjustment:
    """A change to a formula's result."""

    span: Span
    formula: str
    about: ir.Local | None  # what the formula takes that must be the piece itself
    guards: tuple[Guard, ...]  # outermost first
    so_far: ir.Local
    value: ir.Expr
    adds: bool  # the value is a number to add, and not the new result


@immutable
class RowAction:
    """What one row or keyword does as an action."""

    span: Span
    action: str
    condition: ir.Expr
    steps: ir.Steps


@immutable
class EventTarget:
    """One thing that an event's name stands for, with the names of what it takes and chooses."""

    name: str
    takes: tuple[ir.Local, ...]
    scope: Scope


@dataclass
class Registry:
    """It stays empty in a ruleset whose pieces have no abilities."""

    components: dict[str, PieceRules] = field(default_factory=dict)
    rows: dict[str, Collection[str]] = field(default_factory=dict)  # by component, with or without abilities
    per_player: set[str] = field(default_factory=set)
    fields: set[str] = field(default_factory=set)  # those of the type `abilities`, as COMPONENT.FIELD
    counters: dict[str, Counter] = field(default_factory=dict)  # the hidden ones
    reactions: list[tuple[Printing | Lasting, Reaction]] = field(default_factory=list)
    adjustments: list[tuple[Printing | Lasting, Adjustment]] = field(default_factory=list)
    activations: list[tuple[Printing, RowAction]] = field(default_factory=list)
    actions: set[str] = field(default_factory=set)  # those that rows and keywords bring
    legal: dict[str, tuple[ir.Local, ir.Expr]] = field(default_factory=dict)  # by field of steps: can they be run
    tested: set[str] = field(default_factory=set)  # the fields of steps that `can` asks about
    targeting: dict[str, Span] = field(default_factory=dict)  # by field of steps, where one first needs something
    together: set[str] = field(default_factory=set)  # the effects that are handed a list
    created: set[str] = field(default_factory=set)  # components
    lasting_steps: int = 0  # those of rows with no pieces count too, so that no number depends on a deck
    has_anchors: bool = False  # some change ends when a piece leaves play
    ends_changes: bool = False  # some step ends the changes to a piece
    once_steps: list[int] = field(default_factory=list)  # the numbers of those that only note that they have been run
    is_live: bool = True  # false while a row that has no pieces is checked
    row: tuple[str, str] | None = None  # the component and the row that are being checked
    askers: dict[str, set[tuple[str, str] | None]] = field(default_factory=dict)  # by name of a move, whose it is
    written: list[ir.Part] = field(default_factory=list)  # all that was checked, kept or not, for the rulebook
    values: dict[ir.Local, ir.Expr] = field(default_factory=dict)  # what each `let` started with
    requirements: dict[str, Formula | None] = field(default_factory=dict)  # by effect, what it starts by requiring
    requirement_of: Callable[[str], Formula | None] = lambda _: None
    when_created: set[str] = field(default_factory=set)  # the components that have that key
    when_triggered: set[str] = field(default_factory=set)  # and those that have this
    targets_of: Callable[[str], Iterable[EventTarget]] = lambda _: ()

    def note_move(self, name: str) -> None:
        self.askers.setdefault(name, set()).add(self.row)
