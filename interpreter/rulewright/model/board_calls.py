"""Hands the built-ins of tiles, rays, shapes and growing boards the fixed tables that they read."""

from __future__ import annotations

from rulewright.language.builtins import CELL_AT, GROWN, Builtin, boards, grids, numbers
from rulewright.language.definitions import definition_of
from rulewright.language.tiling import Occupancy
from rulewright.language.types import NUMBER, SHAPE, Type, list_of
from rulewright.model import ir
from rulewright.model.checking import Checking, unknown
from rulewright.model.names import Names
from rulewright.model.ruleset import Board
from rulewright.problems import Span

_TABLE = Type("board")
_FORMS = list_of(list_of(list_of(NUMBER)))


def is_of_tiles(form: Builtin) -> bool:
    return form.params[0] in ("tile", "feature")


def call_on_tiles(checker: Checking, form: Builtin, args: list[ir.Expr], result: Type, span: Span) -> ir.Expr:
    names = checker.names
    if not names.tiles:
        if not names.tile:
            hint = "Give a component a `terrain`, and a field `edges: list of terrain`."
            checker.problems.error(span, "wrong-type", f"`{form.name}` is for tiles, but this game has none.", hint)
        elif not checker.problems.has_errors:
            message = f"This must be known before play begins, but `{span.text}` isn't."
            checker.problems.error(span, "not-fixed", message, "Use numbers, earlier options and `count(players)`.")
        return unknown(span)
    wanted = {"tile": Type("piece", names.tile), "cell": names.tiles.zone.per}
    for param, arg in zip(form.params, args, strict=True):
        if (type_ := wanted.get(param)) and arg.type != type_:
            return checker.mismatch(arg, type_)
    return checker.apply(form, result, span, ir.Const(span, _TABLE, names.tiles.tiling), *args)


def with_board(checker: Checking, form: Builtin, board: Board, args: list[ir.Expr], span: Span) -> list[ir.Expr]:
    """The arguments of a function of cells, as its definition takes them."""
    names = checker.names
    if form is definition_of(grids.rays):
        return [ir.Const(span, _TABLE, occupancy_of(names, board)), *args]
    if form.params[0] == SHAPE.name:
        if names.pictures is None:
            hint = "Draw them under `shapes`, or in a field of type `shape`, and not as a set of words."
            checker.problems.error(span, "wrong-type", "This game's shapes have no pictures.", hint)
        forms = names.tables.get(SHAPE, [])
        args = [checker.folded(ir.Lookup(args[0].span, _FORMS, forms, args[0])), *args[1:]]
    return [ir.Const(span, _TABLE, board.played_on), *args]


def for_its_shape(form: Builtin, board: Board, args: list[ir.Expr], span: Span) -> tuple[Builtin, list[ir.Expr]]:
    """`next` is defined for a lone ring, where it is quickest."""
    is_next = form in map(definition_of, (boards.next_cell, boards.cell_after))
    if not is_next or (board.shape == "ring" and not board.per_player):
        return form, args
    instead = boards.along_track if board.shape == "track" else boards.round_own_ring
    return definition_of(instead), [*args, ir.Const(span, NUMBER, 1)][:3]


def occupancy_of(names: Names, board: Board) -> Occupancy:
    """One for each board, so that native code has one function for it."""
    zones = [zone for zone in names.zones.values() if zone.per == Type("cell", board.name)]
    key = "occupancy", board.name, names.size
    if key not in names.tables:
        pieces = sorted({piece for zone in zones for piece in names.all_values(zone.holds)})
        names.tables[key] = [Occupancy(board.played_on, [zone.base for zone in zones], pieces, names.size)]
    found: Occupancy = names.tables[key][0]
    return found


def cells_in_use(names: Names, board: Board, span: Span) -> ir.Expr:
    """What the name of a growing board means."""
    table = ir.Const(span, _TABLE, occupancy_of(names, board))
    return ir.Apply(span, list_of(Type("cell", board.name)), GROWN, (table,))


def cell_by_coordinates(checker: Checking, board: Board, x: ir.Expr, y: ir.Expr, span: Span) -> ir.Expr:
    down = checker.apply(definition_of(numbers.negate), NUMBER, y.span, y) if board.counts_upwards else y
    table = ir.Const(span, _TABLE, board.geometry)
    return checker.apply(CELL_AT, Type("cell", board.name), span, table, x, down)
