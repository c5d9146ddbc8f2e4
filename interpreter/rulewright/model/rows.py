"""Reads the rows of a component."""

from __future__ import annotations

from typing import NamedTuple

from rulewright import limits
from rulewright.language.types import Type
from rulewright.model.names import Names
from rulewright.model.printed import FieldSpec, field_specs, refer_to_word, row_values
from rulewright.model.recorder import Namespace
from rulewright.model.ruleset import Row
from rulewright.model.steps import StepChecker
from rulewright.source.nodes import Map, Node, Scalar, as_map
from rulewright.source.rows_with import fill_table
from rulewright.source.sections import SECTIONS_IN_ROWS

_ROW_KEYS = ("copies", "text", "symbol", "ink", *SECTIONS_IN_ROWS)


class Rows(NamedTuple):
    """A component's fields, and its rows by name."""

    specs: list[FieldSpec]
    rows: dict[str, Row]


def full_table(names: Names, key: Scalar, body: Map) -> Map:
    """The rows, with what `rows_with` gives them."""
    filled = fill_table(key, body)
    for field in filled.unknown_fields:
        names.find(field, body.map("fields").entries, "field")
    for value, field_name, known in filled.unknown_values:
        names.find(value, known, field_name)
    return filled.rows


def read_rows(checker: StepChecker, key: Scalar, body: Map, usual_copies: Node | None) -> Rows:
    names = checker.names
    type_ = Type("piece", key.text)
    specs = field_specs(names, body.map("fields"), _ROW_KEYS)
    for spec in (spec for spec in specs if spec.key.text in body.map("rows_with")):
        names.recorder.refer(body.map("rows_with").keys[spec.key.text], Namespace.MEMBER, type_)
        for word in body.map("rows_with").map(spec.key.text).keys.values():
            refer_to_word(names, word, spec.type)
    rows = {}
    for name, node in full_table(names, key, body).pairs():
        row = as_map(node)
        names.is_usable(name, "a piece", as_word=True)
        values = row_values(checker, type_, specs, name, row, _ROW_KEYS)
        with checker.about_row(type_, {spec.key.text: (spec.type, values[spec.key.text]) for spec in specs}):
            copies = checker.number(row.get("copies") or usual_copies, 0, limits.PIECES, "The number of copies", 1)
            text = checker.text(row)
        defaulted = frozenset(spec.key.text for spec in specs if not spec.is_row_name and spec.key.text not in row)
        rows[name.text] = Row(
            name.text, text, name.span, values, copies, row.text("symbol", name.text), row.text("ink"), defaulted
        )
    return Rows(specs, rows)
