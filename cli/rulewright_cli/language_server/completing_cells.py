"""Completes in a CSV file or a deck list."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from rulewright.model.analysis import Analysis
from rulewright.model.definition_kinds import DefinitionKind as Kind
from rulewright.model.semantics import Definition, SemanticModel
from rulewright.problems import Problems, SourceFile
from rulewright.source.headings import Header, folded_heading, possible_headers, rows_of
from rulewright.source.sheets import PIECES
from rulewright_cli.language_server import completing_code
from rulewright_cli.language_server.completing_keys import fields_of, values_of, written_type
from rulewright_cli.language_server.key_paths import MARK
from rulewright_cli.language_server.offers import Completion, of_kinds, offers_of, plain_words
from rulewright_cli.language_server.places import Cursor

_CELL_COLUMNS = ("from", "to", "links", "joins")  # of a map


@dataclass(frozen=True)
class CellPlace:
    """Where the cursor is in a sheet."""

    header: Header
    column: int
    before: str  # the cell's text up to the word
    is_heading: bool

    @property
    def heading(self) -> str:
        return folded_heading(self.header.cells[self.column].text) if self.column < len(self.header.cells) else ""


def in_table(
    cursor: Cursor, analysis: Analysis, in_code: Callable[[], list[Completion] | None]
) -> list[Completion] | None:
    model = analysis.model
    fields = _fields_named(model, cursor)
    place = _cell_at(cursor, {*fields, *_CELL_COLUMNS, *PIECES.keys, "name"})
    if place is None:
        return _titles(model) if _has_decks(analysis) else []
    if place.is_heading:
        return offers_of(fields.values()) + plain_words(PIECES.keys, 2)
    field = fields.get(place.heading)
    if field is None and place.heading in _CELL_COLUMNS:
        return of_kinds(model, Kind.CELL)
    kind = written_type(analysis, field) if field else PIECES.keys.get(place.heading, "name")
    if place.heading == "name" and not any(one.kind == Kind.ROW for one in model.definitions_in(cursor.path)):
        return _titles(model) if _has_decks(analysis) else []
    if kind in ("text", "name"):
        return in_code() if completing_code.is_in_gap(place.before) else []
    if (words := values_of(model, field)) is not None:
        return words
    return completing_code.in_script(analysis, place.before, kind == "abilities", in_code)


def _has_decks(analysis: Analysis) -> bool:
    return analysis.assembly is not None and "decks" in analysis.assembly.document


def _titles(model: SemanticModel) -> list[Completion]:
    rows = (one for one in model.definitions if one.kind == Kind.ROW and not one.is_removed)
    return [Completion(one.span.text if one.span and one.is_written else one.name, one, one.doc) for one in rows]


def _fields_named(model: SemanticModel, cursor: Cursor) -> dict[str, Definition]:
    """By heading. The checker only sees those that have a value under them, and they come before any other use."""
    uses = [use for use in reversed(model.references_in(cursor.path)) if use.definition.kind == Kind.FIELD]
    owners = [use.definition.owner for use in uses[-1:]] or list(model.members)
    declared = {folded_heading(one.name): one for owner in owners for one in fields_of(model, owner)}
    return declared | {folded_heading(use.span.text): use.definition for use in uses}


def _cell_at(cursor: Cursor, known: set[str]) -> CellPlace | None:
    """None in a file without headings that the rules know."""

    def merit(header: Header) -> int:
        return len(known.intersection(folded_heading(cell.text) for cell in header.cells))

    header = max(possible_headers(cursor.file), key=merit, default=None)
    if header is None or not merit(header):
        return None
    # The last quote closes the cursor's cell, if that is in quotes.
    so_far = SourceFile("", f'{cursor.file.text[: cursor.word.start]}{MARK}"')
    *above, row = rows_of(so_far, header.separator, Problems())
    return CellPlace(header, len(row) - 1, row[-1].text.partition(MARK)[0], len(above) <= header.place)
