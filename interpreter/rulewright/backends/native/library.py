"""Which of the library's functions have a native form, and what it is. The runtime adds those that need sight."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from itertools import count
from typing import Any

from rulewright.backends.native.bodies import boards as native_boards
from rulewright.backends.native.bodies import chance as native_chance
from rulewright.backends.native.bodies import grids as native_grids
from rulewright.backends.native.bodies import lists as native_lists
from rulewright.backends.native.bodies import sets as native_sets
from rulewright.backends.native.linking import Body, call, calling, giving_up
from rulewright.compiler import hosts
from rulewright.compiler.lir.build import SKIP
from rulewright.compiler.lir.nodes import Instr, Op
from rulewright.language.builtins import boards, dice, grids, lists, networks, ordering, pieces, sets
from rulewright.language.definitions import Builtin, definition_of
from rulewright.language.portable import copied

_FORMS: dict[Callable[..., Any], Callable[..., Any]] = {
    lists.concatenated: native_lists.concatenated,
    lists.sliced: native_lists.sliced,
    lists.is_in: native_lists.is_in,
    lists.without_one: native_lists.without_one,
    lists.distinct: native_lists.distinct,
    networks.zeros: native_lists.zeros,
    ordering.precedes: native_lists.precedes,
    ordering.sorted_pieces: native_lists.sorted_numbers,
    ordering.in_order: native_lists.in_order,
    ordering.in_order_of: native_lists.sorted_by,
    sets.sets_of: native_sets.every_set,
    dice.throw: native_chance.throw,
    dice.any_place: native_chance.any_place,
    dice.in_any_order: native_chance.in_any_order,
    pieces.taken_blindly: native_chance.taken_blindly,
    copied: native_lists.copy_of,
}
_ON_BOARDS: dict[Callable[..., Any], Callable[..., Any]] = {
    boards.distance: native_boards.distance,
    boards.path: native_boards.path,
    grids.placements: native_grids.placements,
}
_BITS = 62
_TELLERS = (dice.tell_of_winner, pieces.tell_moved, pieces.tell_turned, pieces.tell_shuffled, pieces.tell_shown)
_ONLY_TELLING = (hosts.TELL, *map(definition_of, _TELLERS))


def native_bodies() -> dict[Builtin, Body]:
    """For one module."""
    numbers = count()
    memory_of = cache(lambda board: native_boards.BoardMemory(board, next(numbers)))

    ray_tables = cache(native_grids.RayTables)

    def on_board(form: Callable[..., Any]) -> Body:
        return lambda board, *operands: call(form, board, *operands, memory_of(board.data))

    bodies = {definition_of(function): calling(form) for function, form in _FORMS.items()}
    bodies |= {definition_of(function): on_board(form) for function, form in _ON_BOARDS.items()}
    any_lines = on_board(native_boards.lines)

    def lines(board: Instr, cells: Instr, length: Instr) -> Instr:
        if length.op is not Op.CONST or (length.data or 0) < 2 or board.data.size > _BITS:
            return any_lines(board, cells, length)
        runs = board.data.lines_among(length.data, *range(board.data.size))
        return call(native_boards.lines_by_masks, cells, native_boards.RunMasks(runs))

    def grown(s: Instr, board: Instr) -> Instr:
        return call(native_grids.grown, s, board, memory_of(board.data.geometry))

    def rays(s: Instr, board: Instr, start: Instr, ways: Instr) -> Instr:
        return call(native_grids.rays, s, board, start, ways, ray_tables(board.data))

    bodies[definition_of(grids.rays)] = rays
    bodies[definition_of(boards.lines)] = lines
    bodies[definition_of(grids.grown)] = grown
    return bodies | dict.fromkeys(_ONLY_TELLING, _nothing) | {hosts.STUCK: giving_up}


def _nothing(*_: Instr) -> Instr:
    return SKIP
