"""What the checker learnt about a ruleset, as an editor asks for it: definitions, references, scopes and types."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Generic, Protocol, TypeVar

from rulewright.language.parser import Start
from rulewright.language.types import Type
from rulewright.model.definition_kinds import DefinitionKind
from rulewright.model.scope import Scope
from rulewright.problems import Span
from rulewright.source.deck_lists import folded

FileName = str | os.PathLike[str]


@dataclass(frozen=True, eq=False)
class Definition:
    """One named thing. A key that declares two at once, such as an option and the set of its words, is one."""

    name: str
    kind: DefinitionKind
    span: Span | None = field(repr=False)  # of its name, or of what generates it. None if the language provides it
    type: Type | None = None  # None if it has no value, or an error hides the type
    doc: str = field(default="", repr=False)  # its `text` as written, or a built-in's help
    owner: Type | None = None  # for what follows a dot: the type before the dot
    takes: tuple[tuple[str, Type], ...] = ()
    is_removed: bool = False  # by a house rule

    @property
    def is_written(self) -> bool:
        """Whether its place spells its name, perhaps as a title. That of a grid's cell or a product's row doesn't."""
        return self.span is not None and (self.span.text == self.name or folded(self.span.text) == folded(self.name))


@dataclass(frozen=True)
class Reference:
    """A use of a name. One place can have several, as in a rule on two actions that each choose a `card`."""

    span: Span
    definition: Definition


@dataclass(frozen=True)
class TypedExpression:
    """An expression or a part of one. Its type is `UNKNOWN` if it has an error."""

    span: Span
    type: Type
    expected: Type | None  # what the text around it calls for


@dataclass(frozen=True)
class ScopeRegion:
    """A stretch of text in which the same names are in scope, unless a smaller region inside says otherwise."""

    span: Span
    locals: tuple[Definition, ...]  # outermost first
    is_before_play: bool  # as in an option's default, where zones, counters and formulas mean nothing yet


@dataclass(frozen=True)
class Passage:
    """A whole expression or step, which need not parse."""

    span: Span
    start: Start  # what it is parsed as
    scope: Scope = field(repr=False)


class _HasSpan(Protocol):
    """Anything that may have a place in a file."""

    @property
    def span(self) -> Span | None: ...


T = TypeVar("T", bound=_HasSpan)


class _PlaceIndex(Generic[T]):
    """Finds the things at a line and column."""

    def __init__(self, things: Iterable[T]) -> None:
        by_name: dict[str, list[tuple[Span, T]]] = {}
        for thing in things:
            if span := thing.span:
                by_name.setdefault(span.file.name, []).append((span, thing))
        self._by_file: dict[str, list[tuple[Span, T]]] = {}
        for name, placed in by_name.items():
            self._by_file.setdefault(_normal_path(name), []).extend(placed)

    def in_file(self, file: FileName) -> list[T]:
        placed = self._by_file.get(_normal_path(file), ())
        return [thing for _, thing in sorted(placed, key=lambda pair: pair[0].start)]

    def at(self, file: FileName, line: int, column: int) -> list[T]:
        """Innermost first. A cursor just after a thing still touches it, but what it is inside comes first."""
        placed = self._by_file.get(_normal_path(file))
        if not placed:
            return []
        source = placed[0][0].file
        if not (1 <= line <= len(source.line_starts) and column >= 1):
            return []
        offset = source.line_starts[line - 1] + column - 1
        if "\n" in source.text[source.line_starts[line - 1] : offset]:
            return []
        found = [(span, thing) for span, thing in placed if span.start <= offset <= span.end]
        is_on_a_name = source.text[offset : offset + 1].isalnum()
        found.sort(key=lambda pair: (is_on_a_name and offset == pair[0].end, pair[0].end - pair[0].start))
        return [thing for _, thing in found]


def _normal_path(file: FileName) -> str:
    return os.path.normcase(os.path.abspath(file))


@dataclass(frozen=True)
class SemanticModel:
    """Lines and columns count from 1, and a column counts characters, as in a `Problem`."""

    definitions: Sequence[Definition] = ()
    references: Sequence[Reference] = ()
    expressions: Sequence[TypedExpression] = ()
    scopes: Sequence[ScopeRegion] = ()
    passages: Sequence[Passage] = ()
    globals: Sequence[Definition] = ()  # what any expression or step can name, built-ins last
    members: Mapping[Type, Sequence[Definition]] = field(default_factory=dict)  # what can follow a dot, by its owner
    values: Mapping[Type, Sequence[Definition]] = field(default_factory=dict)  # the words, rows or cells of a type

    def definition_at(self, file: FileName, line: int, column: int) -> Definition | None:
        """What the name there refers to, or else declares."""
        return next(iter(self.definitions_at(file, line, column)), None)

    def definitions_at(self, file: FileName, line: int, column: int) -> list[Definition]:
        """The same, with every meaning that the name has there."""
        used = [reference.definition for reference in self._references.at(file, line, column)]
        return used or [found for found in self._definitions.at(file, line, column) if found.is_written]

    def definitions_in(self, file: FileName) -> list[Definition]:
        """In the order written."""
        return self._definitions.in_file(file)

    def references_to(self, definition: Definition) -> list[Reference]:
        return [reference for reference in self.references if reference.definition is definition]

    def expression_at(self, file: FileName, line: int, column: int) -> TypedExpression | None:
        """The smallest expression there."""
        return next(iter(self._expressions.at(file, line, column)), None)

    def passage_at(self, file: FileName, line: int, column: int) -> Passage | None:
        """The smallest one there."""
        return next(iter(self._passages.at(file, line, column)), None)

    def passages_in(self, file: FileName) -> list[Passage]:
        return self._passages.in_file(file)

    def references_in(self, file: FileName) -> list[Reference]:
        return self._references.in_file(file)

    def moved(self, place: Callable[[Span], Span]) -> SemanticModel:
        """The same, with everything at another place."""

        @cache
        def twin(old: Definition) -> Definition:
            return replace(old, span=place(old.span)) if old.span and place(old.span) != old.span else old

        return SemanticModel(
            [twin(one) for one in self.definitions],
            [Reference(place(one.span), twin(one.definition)) for one in self.references],
            [replace(one, span=place(one.span)) for one in self.expressions],
            [replace(one, span=place(one.span), locals=tuple(map(twin, one.locals))) for one in self.scopes],
            [replace(one, span=place(one.span)) for one in self.passages],
            [twin(one) for one in self.globals],
            {owner: [twin(one) for one in some] for owner, some in self.members.items()},
            {owner: [twin(one) for one in some] for owner, some in self.values.items()},
        )

    def names_in_scope(self, file: FileName, line: int, column: int) -> list[Definition]:
        """Innermost first, without those that a local hides. Empty outside any expression or step."""
        scope = next(iter(self._scopes.at(file, line, column)), None)
        if scope is None:
            return []
        hidden = {local.name for local in scope.locals}
        return [
            *reversed(scope.locals),
            *(
                other
                for other in self.globals
                if (other.name not in hidden or other.kind in _CALLED or other.takes)
                and (other.kind in _KNOWN_BEFORE_PLAY or not scope.is_before_play)
            ),
        ]

    def members_of(self, type_: Type) -> list[Definition]:
        """What can follow a dot. A list or a zone has the members of its items."""
        of_items = self.members_of(type_.item) if type_.is_many else []
        return [*self.members.get(Type("zone") if type_.kind == "zone" else type_, ()), *of_items]

    @cached_property
    def _definitions(self) -> _PlaceIndex[Definition]:
        return _PlaceIndex(self.definitions)

    @cached_property
    def _references(self) -> _PlaceIndex[Reference]:
        return _PlaceIndex(self.references)

    @cached_property
    def _expressions(self) -> _PlaceIndex[TypedExpression]:
        return _PlaceIndex(self.expressions)

    @cached_property
    def _scopes(self) -> _PlaceIndex[ScopeRegion]:
        return _PlaceIndex(self.scopes)

    @cached_property
    def _passages(self) -> _PlaceIndex[Passage]:
        return _PlaceIndex(self.passages)


_CALLED = (DefinitionKind.EFFECT, DefinitionKind.ACTION, DefinitionKind.GROUP, DefinitionKind.BUILT_IN_FUNCTION)
_KNOWN_BEFORE_PLAY = (
    DefinitionKind.OPTION,
    DefinitionKind.AUTOMATON,
    DefinitionKind.BOARD,
    DefinitionKind.BUILT_IN_VALUE,
    DefinitionKind.BUILT_IN_FUNCTION,
)
