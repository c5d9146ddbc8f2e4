"""Reads the rows of a component."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

from rulewright import limits
from rulewright.language.types import Type
from rulewright.model.computed import computed
from rulewright.model.names import Names
from rulewright.model.printed import FieldSpec, field_specs, left_out, refer_to_word, row_values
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
    table = [(name, as_map(node)) for name, node in full_table(names, key, body).pairs()]
    has_titles = "title" not in body.map("fields")  # a field of that name hides the key
    keys = (*_ROW_KEYS, *["title"] * has_titles)
    printed = {name.text: row_values(checker, type_, specs, name, row, keys) for name, row in table}
    _compute_fields(checker, type_, specs, printed)
    for name, row in table:
        names.is_usable(name, "a piece", as_word=True)
        values = printed[name.text]
        with checker.about_row(type_, {spec.key.text: (spec.type, values[spec.key.text]) for spec in specs}):
            copies = checker.number(row.get("copies") or usual_copies, 0, limits.PIECES, "The number of copies", 1)
            text = checker.text(row)
        defaulted = frozenset(spec.key.text for spec in specs if spec.may_default and spec.key.text not in row)
        symbol, title = row.text("symbol", name.text), " ".join(row.text("title").split()) if has_titles else ""
        title = title or name.text.replace("_", " ")
        rows[name.text] = Row(name.text, text, name.span, values, copies, symbol, row.text("ink"), defaulted, title)
    return Rows(specs, rows)


def _compute_fields(checker: StepChecker, piece: Type, specs: list[FieldSpec], rows: dict[str, dict[str, Any]]) -> None:
    """Fills in each field that has an `is`, and its type. It may use those that are worked out before it."""
    names = checker.names
    for at, spec in enumerate(specs):
        if "is" not in spec.body:
            continue
        known = {one.key.text: one.type for place, one in enumerate(specs) if place < at or "is" not in one.body}
        columns = {name: (type_, [row[name] for row in rows.values()]) for name, type_ in known.items()}
        members = names.fields_of_members.get((piece, spec.key.text))
        having = {row for member in members for row in names.members[member]} if members else rows.keys()
        with checker.about_rows(piece, columns) as it:
            type_, values = computed(checker, spec, it, {n: name for n, name in enumerate(rows) if name in having})
        specs[at] = replace(spec, type=type_)
        for number, row in enumerate(rows.values()):
            row[spec.key.text] = values.get(number, left_out(type_))
