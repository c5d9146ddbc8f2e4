"""Colours names by what they name, and the words, numbers and signs of expressions."""

from __future__ import annotations

import re
from pathlib import Path

from lsprotocol import types

from rulewright.language import syntax
from rulewright.model.definition_kinds import DefinitionKind as Kind
from rulewright.model.semantics import Definition, SemanticModel
from rulewright.problems import Span
from rulewright_cli.language_server.places import ColumnUnits, written
from rulewright_cli.language_server.snapshot import Snapshot

_KINDS = {
    "type": (Kind.COMPONENT, Kind.BOARD, Kind.WORD_SET, Kind.BUILT_IN_TYPE),
    "enumMember": (Kind.WORD, Kind.ROW, Kind.CELL, Kind.PATH),
    "function": (Kind.FORMULA, Kind.KEYWORD, Kind.EFFECT, Kind.BUILT_IN_FUNCTION),
    "method": (Kind.ACTION, Kind.GROUP),
    "property": (Kind.FIELD, Kind.ZONE, Kind.COUNTER),
    "parameter": (Kind.PARAMETER, Kind.CHOICE),
    "event": (Kind.PHASE, Kind.ENDING, Kind.RULE),
    "variable": (Kind.LOCAL, Kind.OPTION, Kind.AUTOMATON, Kind.BUILT_IN_VALUE),
}
_COLOURS = [*_KINDS, "keyword", "number", "operator"]
_COLOUR_OF = {kind: colour for colour, kinds in _KINDS.items() for kind in kinds}
_MODIFIERS = ["declaration", "defaultLibrary"]
LEGEND = types.SemanticTokensLegend(_COLOURS, _MODIFIERS)
_TOKEN = re.compile(r"(?P<number>\d+\b)|(?P<keyword>\w+)|(?P<operator>[-+*/=<>!]+)")
_WORDS = {*syntax.RESERVED, *syntax.STEP_WORDS, *syntax.SORT_WORDS, "through"}

Token = tuple[Span, str, int]  # with its colour, and its modifiers as bits


def colours(snapshot: Snapshot, path: Path, positions: ColumnUnits) -> types.SemanticTokens:
    tokens: dict[int, Token] = {}
    for _, model in snapshot.models(path):
        tokens |= {token[0].start: token for token in _tokens(model, path)}
    data, last, end = list[int](), types.Position(0, 0), 0
    for start, (span, colour, modifiers) in sorted(tokens.items()):
        if start >= end and "\n" not in written(span):
            at = positions.position(span.file, start)
            column = at.character - (last.character if at.line == last.line else 0)
            data += at.line - last.line, column, positions.units(written(span)), _COLOURS.index(colour), modifiers
            last, end = at, span.end
    return types.SemanticTokens(data)


def _tokens(model: SemanticModel, path: Path) -> list[Token]:
    """Of two at one place, the later counts: so an action called `move` is no keyword."""
    found: list[Token] = []
    for file, start, end in (passage.span for passage in model.passages_in(path)):
        for token in _TOKEN.finditer(file.text, start + (file.text[start : start + 1] in ">|"), end):
            if token.lastgroup and (token.lastgroup != "keyword" or token[0] in _WORDS):
                found.append((Span(file, *token.span()), token.lastgroup, 0))
    named: list[tuple[Span, Definition, int]] = [
        (use.span, use.definition, 0 if use.definition.span else 2) for use in model.references_in(path)
    ]
    named += ((one.span, one, 1) for one in model.definitions_in(path) if one.span and one.is_written)
    return found + [(span, _COLOUR_OF[one.kind], bits) for span, one, bits in named if one.kind in _COLOUR_OF]
