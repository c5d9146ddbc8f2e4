"""Makes the semantic model: ties each use that the checker noted, and each house rule's path, to its definition."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from rulewright.language.types import UNKNOWN, Type
from rulewright.model.declarations import Declaration, declarations, known_type
from rulewright.model.definition_kinds import DefinitionKind
from rulewright.model.names import Names
from rulewright.model.provided import implicit_local, provided
from rulewright.model.recorder import Namespace, Recorder, Symbol, name_span
from rulewright.model.scope import Scope
from rulewright.model.semantics import (
    Definition,
    Passage,
    Reference,
    ScopeRegion,
    SemanticModel,
    TypedExpression,
)
from rulewright.problems import NOWHERE, Span
from rulewright.source import Assembly, Change
from rulewright.source.deck_lists import folded
from rulewright.source.former_names import respelt
from rulewright.source.nodes import Map, Node, Scalar, as_map

NameAtPlace = tuple[str, str, int]  # by the file's name, since a part of the library is read anew for each use
_GLOBAL = (Namespace.VALUE, Namespace.ROUTINE, Namespace.BUILT_IN)
SUBJECTS = {
    "faces": (DefinitionKind.ROW,),
    "backs": (DefinitionKind.COMPONENT,),
    "boards": (DefinitionKind.BOARD,),
    "icons": (DefinitionKind.WORD, DefinitionKind.COUNTER, DefinitionKind.FIELD),
    "colours": (DefinitionKind.WORD, DefinitionKind.BOARD),
}


def index_rules(assembly: Assembly, names: Names) -> Index:
    recorder, index = names.recorder, Index(names)
    for declaration in declarations(assembly.document, names):
        index.add(declaration)
    for symbol, span in recorder.declared:
        index.add(Declaration(_unlisted(symbol, span, names), (symbol,)))
    index.add_lent_fields()
    for declaration in provided(names):
        index.add(declaration)
    for change in assembly.changes:
        for declaration in _replaced(change, names):
            index.add(declaration)
    index.add_notes(recorder)
    _refer_from_looks(assembly.document, index)
    _refer_from_repeated_keys(assembly.document, index)
    # A path means what the key that it found means, which may itself be a use, as a row's `cost` is.
    meanings = dict(index.references.keys()) | index.by_place
    for change in assembly.changes:
        for part, key in zip(change.names, change.keys, strict=True):
            index.refer(name_span(part), meanings.get(_place(key.text, name_span(key))))
    return index


def _refer_from_looks(document: Map, index: Index) -> None:
    """The keys that tie a picture, a colour or a sheet's heading to a name. The checker has no use for them."""
    for section, kinds in SUBJECTS.items():
        listed = document.map("pictures").map(section) if section != "colours" else document.map(section)
        named = [one for one in index.definitions if one.kind in kinds] if listed.entries else []
        subjects = {folded(one.name): one for one in reversed(named)}
        for key in listed.keys.values():
            index.refer(name_span(key), subjects.get(folded(key.text)))
    for section in ("components", "boards"):
        for name in document.map(section).entries:
            for key in document.map(section).map(name).map("headings").keys.values():
                symbol = Symbol(Namespace.MEMBER, key.text, index.names.types.get(name))
                index.refer(name_span(key), index.by_symbol.get(symbol))


def _refer_from_repeated_keys(document: Map, index: Index) -> None:
    """A row may be in a sheet and in the `table` too, and one value may hide another. The checker sees one."""
    for name, component in document.map("components").pairs():
        piece, table = index.names.types.get(name.text), as_map(component).map("table")
        for key in table.repeated:
            index.refer(name_span(key), index.by_symbol.get(Symbol(Namespace.ITEM, key.text, piece)))
        keys = [key for row in table.entries.values() for key in as_map(row).repeated]
        for by_value in as_map(component).map("rows_with").entries.values():
            keys += (key for more in as_map(by_value).entries.values() for key in as_map(more).keys.values())
        for key in keys:
            index.refer(name_span(key), index.by_symbol.get(Symbol(Namespace.MEMBER, key.text, piece)))


def _place(name: str, span: Span) -> NameAtPlace:
    return name, span.file.name, span.start


def _unlisted(symbol: Symbol, span: Span, names: Names) -> Definition:
    if symbol.namespace == Namespace.ROUTINE:
        return Definition(symbol.name, DefinitionKind.ACTION, span, doc="An action that pieces have of their own.")
    if symbol.namespace == Namespace.ITEM:
        return Definition(symbol.name, DefinitionKind.WORD, span, symbol.owner)
    return Definition(symbol.name, DefinitionKind.WORD_SET, span, names.types.get(symbol.name))


def _replaced(change: Change, names: Names) -> Iterator[Declaration]:
    """What an edit took out of the rules. Paths still name it, though no expression can."""
    if change.old is None or not change.keys:
        return
    node: Node = change.old
    for key in reversed(change.keys):
        node = Map({key.text: node}, key.span, {key.text: key})
    assert isinstance(node, Map)
    for definition, _ in declarations(node, names):
        yield Declaration(replace(definition, is_removed=True))


class Index:
    """The definitions and references so far. Of two definitions of one symbol, the first counts, as in the checker."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.definitions: list[Definition] = []
        self.by_place: dict[NameAtPlace, Definition] = {}
        self.by_symbol: dict[Symbol, Definition] = {}
        self.references: dict[tuple[NameAtPlace, Definition], Reference] = {}
        self._implicit: dict[tuple[str, Type], Definition] = {}
        self._locals_of: dict[int, tuple[Definition, ...]] = {}  # by the identity of a scope

    def continued(self) -> Index:
        """One for other text, such as a scenario's, that knows these definitions and leaves this index as it is."""
        other = Index(self.names)
        other.by_place, other.by_symbol = dict(self.by_place), self.by_symbol
        return other

    def add_notes(self, recorder: Recorder) -> None:
        for local, (span, kind) in recorder.locals.items():
            self.add(Declaration(Definition(local.name, kind, span, known_type(local.type))))
        for symbol, span in recorder.uses:
            # A piece's own action is in a group that its text doesn't name.
            if symbol.namespace != Namespace.ROUTINE or respelt(span.text, symbol.name, symbol.name):
                self.refer(span, self.look_up(symbol))
        for name, span, scope in recorder.local_uses:
            self.refer(span, self.local(name, scope))

    def model(self, recorder: Recorder) -> SemanticModel:
        scopes = [self.region(span, scope) for span, scope in recorder.scopes.items()]
        return SemanticModel(
            definitions=self.definitions,
            references=list(self.references.values()),
            expressions=[TypedExpression(span, *types) for span, types in recorder.types.items()],
            scopes=scopes,
            passages=[Passage(span, start, scope) for span, (scope, start) in recorder.passages.items()],
            globals=[found for symbol, found in self.by_symbol.items() if symbol.namespace in _GLOBAL],
            members=self.by_owner(Namespace.MEMBER),
            values=self.by_owner(Namespace.ITEM),
        )

    def add(self, declaration: Declaration) -> None:
        new = definition = declaration.definition
        if new.span:
            definition = self.by_place.setdefault(_place(new.name, new.span), new)
        elif declaration.symbols[0] in self.by_symbol:
            return  # the ruleset's own name hides a built-in one
        if definition is new:
            self.definitions.append(new)
        for symbol in declaration.symbols:
            first = self.by_symbol.setdefault(symbol, definition)
            if first is not definition and definition.span and definition.is_written:
                self.refer(definition.span, first)  # as where two components of a family have one field

    def add_lent_fields(self) -> None:
        """The word that names a row has the row's fields, and a board of paths has the paths'."""
        for owner, domain in self.names.domains.items():
            for name, member in domain.members.items():
                if field := self.by_place.get(_place(name, name_span(Scalar(name, member.span)))):
                    self.by_symbol.setdefault(Symbol(Namespace.MEMBER, name, owner), field)

    def look_up(self, symbol: Symbol) -> Definition | None:
        found = self.by_symbol.get(symbol)
        if found is None and symbol.namespace == Namespace.MEMBER:  # its `per` may be what is wrong
            return self.by_symbol.get(symbol._replace(owner=UNKNOWN))
        return found

    def local(self, name: str, scope: Scope) -> Definition:
        local = scope.locals[name]
        span = scope.declared_at.get((name, local)) or self.names.recorder.place_of(local)
        if span and (written := self.by_place.get(_place(name, span))):
            return written
        if (name, local.type) not in self._implicit:
            self._implicit[name, local.type] = implicit_local(name, local)
            self.definitions.append(self._implicit[name, local.type])
        return self._implicit[name, local.type]

    def refer(self, span: Span, definition: Definition | None) -> None:
        if definition is None or span == NOWHERE:
            return
        place = _place(definition.name, span)
        if self.by_place.get(place) is not definition:  # a declaration is no use of itself
            self.references[place, definition] = Reference(span, definition)

    def region(self, span: Span, scope: Scope) -> ScopeRegion:
        if id(scope) not in self._locals_of:
            self._locals_of[id(scope)] = tuple(self.local(name, scope) for name in scope.locals)
        return ScopeRegion(span, self._locals_of[id(scope)], is_before_play="me" not in scope.locals)

    def by_owner(self, namespace: Namespace) -> dict[Type, list[Definition]]:
        found: dict[Type, list[Definition]] = {}
        for symbol, definition in self.by_symbol.items():
            if symbol.namespace == namespace and symbol.owner and symbol.owner != UNKNOWN:
                found.setdefault(symbol.owner, []).append(definition)
        return found
