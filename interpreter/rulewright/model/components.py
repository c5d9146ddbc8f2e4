"""Reads the components, and makes their pieces."""

from __future__ import annotations

from dataclasses import replace

from rulewright import limits
from rulewright.language.types import PLAYER, STEPS, TEAM, Type
from rulewright.model.ir import Expr, Local
from rulewright.model.names import Names, Scope
from rulewright.model.printed import field_specs, refer_to_word, row_values
from rulewright.model.recorder import Namespace
from rulewright.model.recovery import fatal_error
from rulewright.model.ruleset import Component, Piece, Printed, Row
from rulewright.model.steps import StepChecker
from rulewright.source.nodes import Map, Scalar, as_map
from rulewright.source.rows_with import fill_table
from rulewright.source.sections import SECTIONS_IN_ROWS as SECTIONS_IN_ROWS

_ROW_KEYS = ("copies", "text", "symbol", "ink", *SECTIONS_IN_ROWS)


def full_table(names: Names, key: Scalar, body: Map) -> Map:
    """The rows, with what `rows_with` gives them."""
    filled = fill_table(key, body)
    for field in filled.unknown_fields:
        names.find(field, body.map("fields").entries, "field")
    for value, field_name, known in filled.unknown_values:
        names.find(value, known, field_name)
    return filled.rows


def read_component(checker: StepChecker, key: Scalar, body: Map) -> Component:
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
            copies = checker.number(
                row.get("copies") or body.get("copies"), 0, limits.PIECES, "The number of copies", 1
            )
            text = checker.text(row)
        defaulted = frozenset(spec.key.text for spec in specs if not spec.is_row_name and spec.key.text not in row)
        rows[name.text] = Row(
            name.text, text, name.span, values, copies, row.text("symbol", name.text), row.text("ink"), defaulted
        )
    per_player = body.text("per") == "player"
    pieces = _make_pieces(checker, key, rows, list(range(names.seats)) if per_player else [None])

    fields = {}
    padding = [None] * pieces.start
    for spec in specs:
        field = spec.key.text
        column = padding + [rows[names.pieces[piece].row].values[field] for piece in pieces]
        fields[field] = Printed(
            field, checker.text(spec.body), spec.key.span, spec.type, column, layout=spec.body.text("layout")
        )
        names.add_member(type_, spec.key, fields[field])
    for spec in specs:
        if spec.is_row_name and spec.type in names.domains:
            _lend_fields(checker, spec.type, fields, rows)
    owners = padding + [names.pieces[piece].owner for piece in pieces]
    names.domains[type_].members.setdefault("owner", Printed("owner", "", key.span, PLAYER, owners, built_in=True))
    sides = checker.number(body.get("sides"), 1, limits.DIE_SIDES, "The number of sides", 0) or None
    text = checker.text(body)
    return Component(key.text, text, key.span, fields, rows, pieces, per_player, sides, body.text("back"))


def read_side(checker: StepChecker, key: Scalar, body: Map) -> tuple[Local, Expr]:
    piece = Local("it", Type("piece", key.text))
    side = checker.read(body.get("belongs_to"), Scope().bind(piece))
    return piece, side if side.type in (PLAYER, TEAM) else checker.mismatch(side, PLAYER)


def _make_pieces(checker: StepChecker, key: Scalar, rows: dict[str, Row], owners: list[int] | list[None]) -> range:
    names = checker.names
    domain = names.domains[Type("piece", key.text)]
    first = len(names.pieces)
    if first + len(owners) * sum(row.copies for row in rows.values()) > limits.PIECES:
        message = f"This makes more than {limits.PIECES:,} pieces."
        fatal_error(checker.problems, key.span, "limit", message, "Use fewer copies, or a counter for plain tokens.")
        rows, owners = {name: replace(row, copies=min(row.copies, 1)) for name, row in rows.items()}, owners[:1]
    for row in rows.values():
        made: list[int] = []
        for owner in owners:
            face = len(names.pieces)
            for _ in range(row.copies):
                made.append(len(names.pieces))
                name = row.name if row.copies * len(owners) == 1 else f"{row.name}_{len(made)}"
                while name != row.name and name in rows:
                    name += "_"
                names.pieces.append(Piece(key.text, row.name, name, owner, face))
                domain.labels[made[-1]] = row.name
                domain.by_name[name] = made[-1]
        names.copies.setdefault(row.name, []).extend(made)
    return range(first, len(names.pieces))


def _lend_fields(checker: StepChecker, word: Type, fields: dict[str, Printed], rows: dict[str, Row]) -> None:
    """The word that names a row has the row's printed fields."""
    domain = checker.names.domains[word]
    for name, field in fields.items():
        if field.type not in (word, STEPS):
            column = [rows[label].values[name] if label in rows else None for label in domain.by_name]
            domain.members.setdefault(name, Printed(name, field.text, field.span, field.type, column))
