"""Notes what the checker sees as it goes. `indexing` makes a `SemanticModel` of the notes afterwards."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple

from rulewright.language import syntax
from rulewright.language.parser import Start
from rulewright.language.types import Type
from rulewright.model.definition_kinds import DefinitionKind
from rulewright.model.ir import Local
from rulewright.model.scope import Scope
from rulewright.problems import Span
from rulewright.source.nodes import Node, Scalar, Seq

WrittenName = Scalar | syntax.Name


class Namespace(Enum):
    """Where a name is looked up. Things in different namespaces may share a name."""

    VALUE = auto()  # options, boards, and the zones and counters that belong to nothing
    ROUTINE = auto()  # formulas, effects, actions and groups
    TYPE = auto()
    PHASE = auto()
    ENDING = auto()
    RULE = auto()
    DECK = auto()
    REQUIREMENT = auto()  # one namespace for each action or group
    MEMBER = auto()  # what follows a dot; one namespace for each type
    ITEM = auto()  # words, rows and cells; one namespace for each type
    BUILT_IN = auto()


class Symbol(NamedTuple):
    """A name with all that it takes to look it up."""

    namespace: Namespace
    name: str
    owner: Type | None = None


def requirements_of(routine: str) -> Type:
    """What stands for an action or a group as the owner of a symbol."""
    return Type("routine", routine)


def name_span(name: WrittenName) -> Span:
    """The place of a name, without any quotes round it."""
    if name.span.file.text.startswith(("'", '"'), name.span.start):
        return Scalar(name.text, name.span).part(0, len(name.text))
    return name.span


class Recorder:
    """One that is off notes nothing, so that loading a game doesn't pay for what only an editor needs.

    A use is noted by its symbol, whether or not that is declared: so a name whose declaration has an error is still
    tied to it. Text may be checked more than once, and then its last type and scope count.
    """

    def __init__(self, is_on: bool = False) -> None:
        self.is_on = is_on
        self.declared: list[tuple[Symbol, Span]] = []  # types, words and pieces' actions, which no section lists
        self.uses: list[tuple[Symbol, Span]] = []
        self.locals: dict[Local, tuple[Span, DefinitionKind]] = {}
        self._earlier_locals: dict[Local, tuple[Span, DefinitionKind]] = {}
        self.local_uses: list[tuple[str, Span, Scope]] = []
        self.formula_types: dict[str, Type] = {}
        self.types: dict[Span, tuple[Type, Type | None]] = {}  # found and expected
        self.scopes: dict[Span, Scope] = {}
        self.passages: dict[Span, tuple[Scope, Start]] = {}  # each is parsed as a whole
        self.stands_for: dict[Type, Type] = {}  # in a row's own text, the type of `it` stands for its component
        self.operands: list[tuple[syntax.Syntax, Scope]] = []
        self.postponed: list[Callable[[], object]] = []

    def continued(self) -> Recorder:
        """An empty one for more text, whose scopes may hold this one's locals."""
        other = Recorder(self.is_on)
        other._earlier_locals = self._earlier_locals or self.locals
        return other

    def declare(self, name: Scalar, namespace: Namespace, owner: Type | None = None) -> None:
        if self.is_on:
            self.declared.append((Symbol(namespace, name.text, owner), name_span(name)))

    def refer(self, name: WrittenName, namespace: Namespace, owner: Type | None = None) -> None:
        if self.is_on:
            owner = owner and self.stands_for.get(owner, owner)
            self.uses.append((Symbol(namespace, name.text, owner), name_span(name)))

    def declare_local(self, local: Local, name: WrittenName, kind: DefinitionKind) -> Local:
        if self.is_on:
            self.locals[local] = name_span(name), kind
        return local

    def refer_to_local(self, name: WrittenName, scope: Scope) -> None:
        if self.is_on:
            self.local_uses.append((name.text, name_span(name), scope))

    def place_of(self, local: Local) -> Span | None:
        found = self.locals.get(local) or self._earlier_locals.get(local)
        return found[0] if found else None

    def enter(self, node: Node | None, scope: Scope, start: Start = "expression") -> None:
        """The scope of some text, noted before it is parsed, since half-typed text doesn't parse."""
        if self.is_on and node:
            file, first, end = node.span
            while file.text.startswith(" ", end):  # where the next word is about to be typed
                end += 1
            self.scopes[Span(file, first, end)] = scope
            rows = (one for one in scope.locals.values() if one.type in self.stands_for) if self.stands_for else ()
            pieces = [Local(one.name, self.stands_for[one.type]) for one in rows]  # a row's own type doesn't last
            self.passages[Span(file, first, end)] = scope.bind(*pieces) if pieces else scope, start
            for item in node.items if isinstance(node, Seq) else ():
                self.enter(item, scope, start)

    def expression(self, span: Span, scope: Scope, found: Type, expected: Type | None) -> None:
        if self.is_on:
            self.types[span] = self.stands_for.get(found, found), expected
            self.scopes[span] = scope

    def expect(self, operands: Iterable[syntax.Syntax], scope: Scope) -> None:
        """If an error keeps the checker from these, they are looked at in the end."""
        if self.is_on:
            self.operands += ((operand, scope) for operand in operands)

    def postpone(self, check: Callable[[], object]) -> None:
        """Checking that an error has made pointless, but for the names that it would find."""
        if self.is_on:
            self.postponed.append(check)
