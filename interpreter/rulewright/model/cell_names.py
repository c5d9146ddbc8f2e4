"""Checks the ways to name one cell of a board: `track(3)`, `land(2, 5)`, `me.sheet(3)` and `me.sheet.b2`."""

from __future__ import annotations

from rulewright.language import builtins, syntax
from rulewright.language.builtins import boards
from rulewright.language.definitions import definition_of
from rulewright.language.types import NUMBER, PLAYER, UNKNOWN, Type, list_of
from rulewright.model import board_calls, ir
from rulewright.model.checking import Checking, unknown
from rulewright.model.names import Names, Scope
from rulewright.model.recorder import Namespace
from rulewright.model.ruleset import Board, Printed
from rulewright.problems import Span


def cell_called(checker: Checking, board: Board, tree: syntax.Call, scope: Scope) -> ir.Expr:
    """By its number or its coordinates. Of a board that is `per` player, this is the first player's cell."""
    span, cell = tree.span, Type("cell", board.name)
    if len(tree.args) == 2 and not tree.by and board.shape in ("grid", "hex"):
        x, y = (checker.want(arg, scope, NUMBER) for arg in tree.args)
        return board_calls.cell_by_coordinates(checker, board, x, y, span)
    if len(tree.args) != 1 or tree.by:
        checker.problems.error(span, "wrong-arguments", f"`{board.name}` takes one value.", "Remove the others.")
        return unknown(span)
    number = checker.want(tree.args[0], scope, NUMBER)
    if board.shape == "track":
        ends = (ir.Const(span, NUMBER, int(board.cells[end])) for end in (0, -1))
        return checker.apply(definition_of(boards.numbered), cell, span, number, *ends)
    cells = list(range(len(board.cells))) if board.per_player else checker.names.all_values(cell)
    return checker.apply(builtins.builtin("item"), cell, span, ir.Const(span, list_of(cell), cells), number)


def call(checker: Checking, tree: syntax.Call, scope: Scope) -> ir.Expr | None:
    """`me.sheet(3)`, or None if what is called is no player's board."""
    target = tree.target
    board = checker.names.boards.get(target.name.text) if isinstance(target, syntax.Field) else None
    if not (isinstance(target, syntax.Field) and board and board.per_player):
        return None
    cell, player = Type("cell", board.name), checker.want(target.base, scope, PLAYER)
    checker.names.recorder.refer(target.name, Namespace.MEMBER, PLAYER)
    checker.names.recorder.expression(target.span, scope, list_of(cell), None)
    first = cell_called(checker, board, tree, scope)
    if UNKNOWN in (player.type, first.type):
        return unknown(tree.span)
    size = ir.Const(tree.span, NUMBER, len(board.cells))
    return checker.apply(definition_of(boards.on_copy), cell, tree.span, player, first, size)


def whole_copy(names: Names, cells: ir.Expr) -> Board | None:
    """The board, if these are all the cells of one player's copy, as `me.sheet` is."""
    board = names.boards.get(cells.type.item.name) if cells.type.item.kind == "cell" else None
    own = names.domains[PLAYER].members.get(board.name) if board and board.per_player else None
    if not isinstance(own, Printed):
        return None
    is_read = isinstance(cells, ir.Lookup) and cells.table is own.values
    return board if is_read or (isinstance(cells, ir.Const) and cells.value in own.values) else None


def cell_named(checker: Checking, board: Board, cells: ir.Expr, name: syntax.Name, span: Span) -> ir.Expr:
    cell = Type("cell", board.name)
    checker.names.recorder.refer(name, Namespace.ITEM, cell)
    place = ir.Const(name.span, NUMBER, board.cells.index(name.text) + 1)
    return checker.apply(builtins.builtin("item"), cell, span, cells, place)


def say_whose(checker: Checking, board: Board, span: Span, written: str) -> ir.Expr:
    hint = f"Say whose, as in `me.{written}`."
    hint += f" For the cells of them all, write `seats.{board.name}`." * (written == board.name)
    checker.problems.error(span, "unknown-name", f"Each player has their own `{board.name}`.", hint)
    return unknown(span)
