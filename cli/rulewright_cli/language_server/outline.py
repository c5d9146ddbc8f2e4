"""A file's sections and the named things in them, or its scenarios."""

from __future__ import annotations

from pathlib import Path

from lsprotocol import types

from rulewright.model.definition_kinds import DefinitionKind as Kind
from rulewright.model.recovery import TolerantProblems
from rulewright.model.semantics import Definition
from rulewright.problems import Span
from rulewright.source.nodes import Map, Node, Scalar, as_map
from rulewright.source.salvage import salvage_documents
from rulewright.source.yaml_reader import parse_file
from rulewright_cli.language_server.places import ColumnUnits, line_at
from rulewright_cli.language_server.snapshot import Snapshot

_Icon = types.SymbolKind
_ICONS = {
    **dict.fromkeys((Kind.FORMULA, Kind.KEYWORD, Kind.EFFECT), _Icon.Function),
    **dict.fromkeys((Kind.ACTION, Kind.GROUP), _Icon.Method),
    **dict.fromkeys((Kind.ROW, Kind.CELL, Kind.PATH), _Icon.EnumMember),
    **dict.fromkeys((Kind.COMPONENT, Kind.BOARD, Kind.WORD_SET), _Icon.Class),
    **dict.fromkeys((Kind.FIELD, Kind.ZONE, Kind.COUNTER), _Icon.Field),
    **dict.fromkeys((Kind.PHASE, Kind.ENDING, Kind.RULE), _Icon.Event),
    Kind.OPTION: _Icon.Constant,
}
_TOO_SMALL = (Kind.LOCAL, Kind.PARAMETER, Kind.CHOICE, Kind.WORD)


def outline(snapshot: Snapshot, path: Path, positions: ColumnUnits) -> list[types.DocumentSymbol]:
    if (role := snapshot.role(path)) is None:
        return []
    definitions = [] if role.is_side_file else snapshot.rules(role.main).model.definitions_in(path)
    named = {one.span.start: one for one in definitions if one.span and one.is_written and one.kind not in _TOO_SMALL}
    outliner = _SymbolMaker(named, positions)
    if role.kind == "table":
        spans = ((one, one.span) for one in named.values() if one.span)
        return [outliner.symbol(one.name, span, line_at(span.file, span.start), one) for one, span in spans]
    problems = TolerantProblems()
    documents = map(as_map, parse_file(snapshot.file(path), problems) or salvage_documents(problems.in_order()))
    if role.kind == "scenario":
        names = ((body, body.scalar("name")) for body in documents)
        return [outliner.symbol(name.text, name.span, body.span) for body, name in names if name and name.text.strip()]
    return [symbol for body in documents for key, node in body.pairs() for symbol in outliner.entry(key, node, 0)]


class _SymbolMaker:
    """Keeps the keys that name something, or have such a key under them."""

    def __init__(self, named: dict[int, Definition], positions: ColumnUnits) -> None:
        self.named, self.positions = named, positions

    def entry(self, key: Scalar, node: Node, depth: int, is_edit: bool = False) -> list[types.DocumentSymbol]:
        has_edits = depth == 0 and key.text in ("add", "change")
        pairs = node.pairs() if isinstance(node, Map) else ()
        inner = [symbol for name, value in pairs for symbol in self.entry(name, value, depth + 1, has_edits)]
        places = range(key.span.end, key.span.start - 1, -1)
        definition = next((self.named[at] for at in places if at in self.named), None)
        if not (definition or is_edit or (depth == 0 and isinstance(node, Map))):
            return inner
        whole = key.span._replace(end=max(key.span.end, node.span.end))
        return [self.symbol(key.text, key.span, whole, definition, inner)]

    def symbol(
        self,
        name: str,
        own: Span,
        whole: Span,
        definition: Definition | None = None,
        children: list[types.DocumentSymbol] | None = None,
    ) -> types.DocumentSymbol:
        icon = _ICONS.get(definition.kind, _Icon.Property) if definition else _Icon.Namespace
        detail = str(definition.type) if definition and definition.type and icon != _Icon.Class else None
        around = Span(own.file, min(own.start, whole.start), max(own.end, whole.end))
        return types.DocumentSymbol(
            name, icon, self.positions.range(around), self.positions.range(own), detail, children=children
        )
