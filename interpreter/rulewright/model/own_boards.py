"""Boards with `per: player`. The cells of all the copies are one type, so zones and counters work as on any board."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rulewright import limits
from rulewright.language.types import PLAYER, Type, list_of
from rulewright.model.names import Domain, Names, OwnedCell
from rulewright.model.recovery import fatal_error
from rulewright.model.ruleset import Board, Printed
from rulewright.source.nodes import Map, Scalar


def one_for_each_player(names: Names, key: Scalar, body: Map, board: Board) -> Board:
    """Repeats the cells and paths of a board that has just been read. The board itself goes on describing one copy."""
    players, size, span = names.domains[PLAYER].labels, len(board.cells), body.keys["per"].span
    if board.grows:
        hint = "Give it a fixed size that has room for all that a player can lay, such as 9 by 9."
        names.problems.error(span, "bad-value", "A board that grows can't be `per` player.", hint)
        return board
    if size * len(players) > limits.CELLS:
        message = f"The players' copies of this board have {size * len(players):,} cells in all."
        fatal_error(names.problems, span, "limit", message, f"They may have {limits.CELLS:,}.")
        return board
    cell, copies = Type("cell", board.name), range(len(players))
    geometry = board.geometry.repeated(len(players))
    cells, paths = names.domains[cell], names.domains[Type("path", board.name)]
    for domain in (cells, paths):
        _repeat_members(domain, cell, size, copies)
    cells.labels, cells.by_name = {}, {}
    for player, whose in players.items():
        prefix = f"seat{player + 1}" if player < names.seats else names.automata[player]
        for name in board.cells:
            spoken = f"{whose}'s {board.name} {name}" if name.isdigit() else f"{whose}'s {name}"
            cells.owned[cells.add(f"{prefix}_{name}")] = OwnedCell(player, name, spoken.replace("_", " "))
    paths.labels = {at: f"{cells.labels[a]}-{cells.labels[b]}" for at, (a, b) in enumerate(geometry.paths)}
    owners = [player for player in copies for _ in board.cells]
    cells.members.setdefault("owner", Printed("owner", "", key.span, PLAYER, owners, built_in=True))
    own = [list(range(player * size, (player + 1) * size)) for player in copies]
    names.add_member(PLAYER, key, Printed(board.name, board.text, key.span, list_of(cell), own))
    return replace(board, all_copies=geometry)


def _repeat_members(domain: Domain, cell: Type, size: int, copies: range) -> None:
    """A field that leads to a cell of the board leads to the one on the same copy."""
    for name, member in domain.members.items():
        assert isinstance(member, Printed)
        step = size if member.type.leaf == cell else 0
        values = [_moved(value, copy * step) for copy in copies for value in member.values]
        domain.members[name] = replace(member, values=values)


def _moved(value: Any, by: int) -> Any:
    if not by or value is None:
        return value
    return [_moved(item, by) for item in value] if isinstance(value, list) else value + by
