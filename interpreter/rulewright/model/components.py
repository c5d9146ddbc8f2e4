"""Reads the components, and makes their pieces."""

from __future__ import annotations

from itertools import count

from rulewright import limits
from rulewright.language.types import PLAYER, STEPS, TEAM, Type
from rulewright.model.abilities.faces import with_keywords
from rulewright.model.allotment import Allotment, Share
from rulewright.model.ir import Expr, Local, Template
from rulewright.model.names import Names, Scope
from rulewright.model.recorder import Namespace
from rulewright.model.recovery import fatal_error
from rulewright.model.rows import read_rows
from rulewright.model.ruleset import Component, Piece, Printed, Row
from rulewright.model.sizes import read_size
from rulewright.model.steps import StepChecker
from rulewright.problems import suggest
from rulewright.source.nodes import Map, Scalar


def read_component(checker: StepChecker, key: Scalar, body: Map, allotment: Allotment) -> Component:
    names = checker.names
    type_ = Type("piece", key.text)
    pool = allotment.pool if key.text == names.box.pool else None
    specs, rows = pool or read_rows(checker, key, body, body.get("copies"))
    per_player = body.text("per") == "player" or pool is not None
    players = list(range(names.seats)) if pool else names.all_values(PLAYER)  # an automaton brings no deck
    pieces = _make_pieces(checker, key, rows, players if per_player else [None], allotment)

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
    looks = (
        body.text("back"),
        body.text("form"),
        read_size(body, checker.problems),
        _colour_by(names, Type("piece", key.text), body, fields),
    )
    return Component(key.text, text, key.span, fields, rows, pieces, per_player, sides, *looks)


def _colour_by(names: Names, piece: Type, body: Map, fields: dict[str, Printed]) -> str:
    """A wrong one is only a warning, since a house rule may have removed the field."""
    node, usable = body.scalar("colour_by"), [name for name, field in fields.items() if field.type.kind != "steps"]
    if node is not None:
        names.recorder.refer(node, Namespace.MEMBER, piece)
    if node is not None and node.text not in usable:
        message = f"There is no field called `{node.text}` to colour the pieces by."
        names.problems.warning(node.span, "unknown-name", message, suggest(node.text, usable))
    return node.text if node is not None and node.text in usable else ""


def read_side(checker: StepChecker, key: Scalar, body: Map) -> tuple[Local, Expr]:
    piece = Local("it", Type("piece", key.text))
    side = checker.read(body.get("belongs_to"), Scope().bind(piece))
    return piece, side if side.type in (PLAYER, TEAM) else checker.mismatch(side, PLAYER)


def read_face(checker: StepChecker, key: Scalar, body: Map) -> tuple[Local, Template] | None:
    piece = Local("it", Type("piece", key.text))
    template = checker.template(body.scalar("face"), Scope().bind(piece))
    return (piece, with_keywords(checker.names, piece, template)) if template else None


def _make_pieces(
    checker: StepChecker, key: Scalar, rows: dict[str, Row], owners: list[int] | list[None], allotment: Allotment
) -> range:
    names = checker.names
    domain = names.domains[Type("piece", key.text)]
    first = len(names.pieces)
    shares = {name: [allotment.share(key.text, row, owner) for owner in owners] for name, row in rows.items()}
    if first + sum(sum(share) for each in shares.values() for share in each) > limits.PIECES:
        message = f"This makes more than {limits.PIECES:,} pieces."
        fatal_error(checker.problems, key.span, "limit", message, "Use fewer copies, or a counter for plain tokens.")
        shares = {name: [Share(min(each[0].used, 1), 0, 0)] for name, each in shares.items()}
    for row, each in shares.items():
        start, is_alone = len(names.pieces), sum(map(sum, each)) == 1 and key.text != names.box.pool
        # Those in the game are numbered first, so that a saved game's names outlive a change to the ready decks.
        used, spare = (sum(share.used for share in each), sum(share.spare for share in each))
        numbers, spare_numbers, absent_numbers = count(1), count(used + 1), count(used + spare + 1)
        for owner, share in zip(owners, each, strict=False):
            face = len(names.pieces)
            for copy in range(sum(share)):
                is_boxed, is_spare = copy >= share.used, copy >= share.used + share.absent
                number = next(spare_numbers if is_spare else absent_numbers if is_boxed else numbers)
                name = row if is_alone else f"{row}_{number}"
                while name != row and name in rows:
                    name += "_"
                if is_spare:
                    names.box.spare_pieces.setdefault((key.text, row, owner), []).append(len(names.pieces))
                domain.labels[len(names.pieces)] = row
                names.pieces.append(Piece(key.text, row, name, owner, face, is_boxed, is_spare))
        if len(names.pieces) > start:
            names.box.rows_in_play.add((key.text, row))
        if key.text != names.box.pool:
            names.copies.setdefault(row, [])
    pieces = range(first, len(names.pieces))
    if key.text != names.box.pool:  # whether the rules are sound must not depend on what the seats bring
        name_pieces(names, pieces)
    return pieces


def name_pieces(names: Names, pieces: range) -> None:
    """Let expressions and positions name them."""
    for number in pieces:
        piece = names.pieces[number]
        names.domains[Type("piece", piece.component)].by_name[piece.name] = number
        names.copies.setdefault(piece.row, []).append(number)


def _lend_fields(checker: StepChecker, word: Type, fields: dict[str, Printed], rows: dict[str, Row]) -> None:
    """The word that names a row has the row's printed fields."""
    domain = checker.names.domains[word]
    for name, field in fields.items():
        if field.type not in (word, STEPS):
            column = [rows[label].values[name] if label in rows else None for label in domain.by_name]
            domain.members.setdefault(name, Printed(name, field.text, field.span, field.type, column))
