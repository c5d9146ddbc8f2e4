"""Reads the boards whose cells are the corners, the edges or the paths of another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rulewright import limits
from rulewright.language.geometry import Geometry, Network, Point
from rulewright.language.lattice import Lattice, LatticePart
from rulewright.language.types import Type, list_of
from rulewright.model.boards import read_board, read_fields
from rulewright.model.recorder import Namespace
from rulewright.model.ruleset import Board, Printed
from rulewright.model.steps import StepChecker
from rulewright.source.nodes import Map, Scalar, as_map

_KEYS = ("corners_of", "edges_of", "paths_of")  # in the order in which they are read
_OTHER_KEYS = ("text", "fields", "cells")


def read_boards(checker: StepChecker, document: Map) -> dict[str, Board]:
    written = [(key, as_map(node)) for key, node in document.map("boards").pairs()]
    kinds = {key.text: next((kind for kind in _KEYS if kind in body), "") for key, body in written}
    for key, body in written:
        if not kinds[key.text]:
            read_board(checker, key, body, any(other.text("paths_of") == key.text for _, other in written))
    for kind in _KEYS:
        for key, body in written:
            if kinds[key.text] == kind:
                _PartReader(checker, key, body, kind).read()
    return {key.text: checker.names.boards[key.text] for key, _ in written if key.text in checker.names.boards}


class _PartReader:
    """Reads one such board, and gives the boards that it belongs with their ways to it."""

    def __init__(self, checker: StepChecker, key: Scalar, body: Map, kind: str) -> None:
        self.checker, self.names, self.key, self.body, self.kind = checker, checker.names, key, body, kind
        self.shape = kind.removesuffix("_of")
        self.type = Type("cell", key.text)
        self.domain = self.names.domains[self.type]

    def read(self) -> None:
        whole = self._whole()
        if whole is None:
            self.names.broken.add(self.key.text)
            return
        board = self._paths(whole) if self.shape == "paths" else self._corners_or_edges(whole)
        self._give(self.key.text, "neighbours", self.key.text, board.geometry.neighbours)
        self.names.boards[board.name] = board = replace(board, fields=board.fields | self._fields())
        self.names.add_value(self.key, board)

    def _whole(self) -> Board | None:
        error, name = self.checker.problems.error, self.body.scalar(self.kind)
        for key in self.body.keys.values():
            if key.text not in (self.kind, *_OTHER_KEYS) and not key.text.startswith("x-"):
                message = f"A board with `{self.kind}` takes its shape from that board, so it can't have `{key.text}`."
                error(key.span, "bad-value", message, "Remove it, or move it to a board of its own.")
        wholes = {board.name: board for board in self.names.boards.values() if not board.part_of}
        if not name or not self.names.find(name, wholes, "board with cells of its own", Namespace.VALUE):
            return None
        if wholes[name.text].per_player:
            message = f"`{name.text}` is `per` player, so its {self.shape} can't be a board."
            error(
                name.span,
                "bad-value",
                message,
                f"Keep a counter on each cell, such as `wall_east: {{per: {name.text}}}`.",
            )
        elif self.shape != "paths" and wholes[name.text].shape not in ("grid", "hex"):
            message = f"Only squares and hexes have {self.shape}, and `{name.text}` has neither."
            error(name.span, "wrong-type", message, "For the ways between its cells, write `paths_of`.")
        elif other := self.names.part_of(name.text, self.shape):
            message = f"The {self.shape} of `{name.text}` are called `{other.name}` already ({other.span})."
            error(name.span, "name-taken", message, "Use that name.")
        elif self.shape == "paths" and not wholes[name.text].geometry.paths:
            if not self.checker.problems.has_errors:  # or else they may have been written wrongly
                error(name.span, "bad-value", f"`{name.text}` has no paths.", "Give it `paths`, or its cells `links`.")
        elif self.shape == "paths" and _is_too_dense(wholes[name.text].geometry):
            message = f"`{name.text}` has too many paths, or too many that meet, for them to be a board."
            error(name.span, "limit", message, "Leave some paths out.")
        else:
            return wholes[name.text]
        return None

    def _corners_or_edges(self, whole: Board) -> Board:
        lattice = Lattice(whole.cells, [point for point in whole.points if point], whole.shape == "hex")
        parts = lattice.corners if self.shape == "corners" else lattice.edges
        self._name_cells([part.names for part in parts])
        name, ends = self.key.text, [edge.ends for edge in lattice.edges]
        self._give(name, "cells", whole.name, [part.cells for part in parts])
        points = [part.point for part in parts]
        if self.shape == "corners":
            self._give(whole.name, "corners", name, lattice.corners_of)
            return self._board(whole, points, Geometry(len(parts), [(a, b) for a, b in ends]))
        self._give(whole.name, "edges", name, lattice.edges_of)
        network, corners = Network(len(lattice.corners), ends), self.names.part_of(whole.name, "corners")
        if corners:
            self._give(name, "ends", corners.name, ends)
            self._give(corners.name, "edges", name, network.edges_at)
        lines = tuple(_line(lattice, edge) for edge in parts)
        return replace(self._board(whole, points, network), ends_on=corners.name if corners else "", lines=lines)

    def _paths(self, whole: Board) -> Board:
        labels: dict[str, None] = {}
        given = set(whole.path_names.values())
        for number, (a, b) in enumerate(whole.geometry.paths):
            label = whole.path_names.get(number) or f"{whole.cells[a]}_{whole.cells[b]}"
            while label in labels or (label in given and number not in whole.path_names):
                label += "_"
            labels[label] = None
        ends = [[whole.cells[end] for end in pair] for pair in whole.geometry.paths]
        self._name_cells(_with_reversed_names(list(labels), ends))
        network = Network(len(whole.cells), [list(ends) for ends in whole.geometry.paths])
        self._give(self.key.text, "ends", whole.name, network.ends)
        self._give(whole.name, "paths", self.key.text, network.edges_at)
        self.domain.members.update(whole.path_fields)
        board = self._board(whole, [None] * len(labels), network)
        return replace(board, fields=whole.path_fields, ends_on=whole.name)

    def _name_cells(self, names: list[list[str]]) -> None:
        for first, *_ in names:
            self.domain.add(first)
        for number, (_, *others) in enumerate(names):
            self.domain.by_name.update(dict.fromkeys(others, number))
            self.domain.other_names[number] = others

    def _board(self, whole: Board, points: Sequence[Point | None], geometry: Geometry) -> Board:
        name, text, cells = self.key.text, self.checker.text(self.body), tuple(self.domain.labels.values())
        board = Board(name, text, self.key.span, self.shape, cells, tuple(points), geometry, {}, {}, {}, True)
        return replace(board, part_of=whole.name)

    def _give(self, owner: str, name: str, board: str, values: list[Any]) -> None:
        """A field of the ruleset's own hides it."""
        printed = Printed(name, "", self.key.span, list_of(Type("cell", board)), values, built_in=True)
        self.names.domains[Type("cell", owner)].members.setdefault(name, printed)

    def _fields(self) -> dict[str, Printed]:
        rows: dict[int, tuple[Scalar, Map]] = {}
        for name, node in self.body.map("cells").pairs():
            if self.names.find(name, self.domain.by_name, self.shape.removesuffix("s"), Namespace.ITEM, self.type):
                earlier, _ = rows.setdefault(self.domain.by_name[name.text], (name, as_map(node)))
                if earlier is not name:
                    message = f"`{name.text}` is another name for `{earlier.text}` ({earlier.span})."
                    self.checker.problems.error(name.span, "duplicate-key", message, "Put their fields together.")
        return read_fields(self.checker, self.key, self.type, self.body.map("fields"), rows, ("text",))


def _with_reversed_names(labels: list[str], ends: list[list[str]]) -> list[list[str]]:
    """A path that is named after its ends may be typed from either, unless that name is taken."""
    taken, found = set(labels), []
    for label, (a, b) in zip(labels, ends, strict=True):
        names = [label]
        for start, other in ((f"{a}_{b}", f"{b}_{a}"), (f"{b}_{a}", f"{a}_{b}")):
            if f"{label}_".startswith(f"{start}_") and (name := other + label.removeprefix(start)) not in taken:
                taken.add(name)
                names.append(name)
        found.append(names)
    return found


def _is_too_dense(geometry: Geometry) -> bool:
    meeting = Counter(end for ends in geometry.paths for end in ends).values()
    return len(geometry.paths) > limits.LIST_LENGTH or sum(count * count for count in meeting) > limits.STATE_SLOTS


def _line(lattice: Lattice, edge: LatticePart) -> tuple[Point, Point]:
    return lattice.corners[edge.ends[0]].point, lattice.corners[edge.ends[1]].point
