"""The rulebook's account of the boards: a picture, and what is printed on their spaces and paths."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.model.ruleset import Board, Printed
from rulewright.rulebook.book import BoardMap, BookEntry, BookTable, Bullet, MapCell
from rulewright.rulebook.equipment import explained, printed_value
from rulewright.rulebook.words import counted, heading, title
from rulewright.rulebook.written import Written
from rulewright.runtime.checked import CheckedGame
from rulewright.runtime.wording import spaced

_WIDEST_PICTURE = 26
Notes = dict[str, str]  # by the heading of a column


class Boards:
    """Makes the entries for boards."""

    def __init__(self, checked_game: CheckedGame, written: Written) -> None:
        self.names, self.boards, self.written = checked_game.names, checked_game.ruleset.boards, written

    def entries(self) -> Iterator[BookEntry]:
        for board in self.boards.values():
            cells = [self._notes(board, board.fields, at, "cells", name) for at, name in enumerate(board.cells)]
            picture = None if board.grows else _picture(board, cells)
            tables = [_cells(board, cells, picture), self._paths(board)] if board.shape != "paths" else []
            parts = [part for part in (picture, *tables) if part]
            told = self.boards[board.part_of].path_fields if board.shape == "paths" else {}  # in that board's entry
            fields = [one for one in (*board.fields.values(), *board.path_fields.values()) if one.name not in told]
            points = [
                *[Bullet("Each player has their own.")] * board.per_player,
                Bullet(self._shape(board)),
                *explained(fields),
            ]
            yield BookEntry(title(board.name), board.text, points, self.written.mark(("boards", board.name)), parts)

    def _shape(self, board: Board) -> str:
        if board.part_of:
            return _about_part(board)
        size = counted(len(board.cells), "hex" if board.shape == "hex" else "space")
        if board.grows:
            return (
                f"It grows. At first it has one {'hex' if board.shape == 'hex' else 'square'}, the centre. Then it has "
                "those with a piece on them, and their neighbours. Each is named by its steps from the centre: n2e1."
            )
        if board.shape == "track":
            return f"It is a track of {size}, from {board.cells[0]} to {board.cells[-1]}. Nothing moves on past an end."
        if board.shape == "ring":
            return f"It is a ring of {size}."
        if self.written.body("boards", board.name).map("grid").flag("diagonals"):
            return f"It has {size}. Those that touch at a corner are neighbours too."
        return f"It has {size}."

    def _notes(self, board: Board, fields: dict[str, Printed], at: int, section: str, name: str) -> Notes:
        shown = (field for field in fields.values() if not field.built_in)
        notes = {heading(field.name): printed_value(self.names, field.type, field.values[at]) for field in shown}
        text = self.written.body("boards", board.name).map(section).map(name).scalar("text")
        return notes | {"What it does": self.written.filled_in(text)}

    def _paths(self, board: Board) -> BookTable | None:
        paths = {}
        for at, ends in enumerate(board.geometry.paths):
            notes = self._notes(board, board.path_fields, at, "paths", board.path_names.get(at, ""))
            # Elsewhere, the shape or the list of neighbours shows that the path is there.
            is_extra = at in board.path_names and board.shape != "graph"
            if is_extra or any(notes.values()):
                way = " to ".join(spaced(board.cells[end]) for end in ends)
                while way in paths:
                    way += ", again"
                paths[way] = notes
        if not paths:
            return None
        first = next(iter(paths.values()))
        is_all = len(paths) == len(board.geometry.paths) and not board.path_names
        if is_all and all(notes == first for notes in paths.values()):
            paths = {"every path": first}
        return BookTable.of({"Path": list(paths)} | {key: [notes[key] for notes in paths.values()] for key in first})


def _about_part(board: Board) -> str:
    these = f"These are the {len(board.cells)} {board.shape} of the {spaced(board.part_of)}."
    if board.shape == "paths":
        return these
    return f"{these} Each goes by a space that it touches and a compass point, as {board.cells[0]} does."


def _picture(board: Board, cells: list[Notes]) -> BoardMap | None:
    if board.shape not in ("grid", "hex"):
        return None
    hexes = board.shape == "hex"
    points = [(x, 2 * y + (x if hexes else 0)) for x, y in filter(None, board.points)]
    left, top = min(x for x, _ in points), min(y for _, y in points)
    noted = [any(notes.values()) for notes in cells]
    star = "" if all(noted) else "*"
    spots = [
        MapCell(x - left, y - top, name, star if is_noted else "")
        for name, (x, y), is_noted in zip(board.cells, points, noted, strict=True)
    ]
    return BoardMap(spots, hexes) if max(spot.x for spot in spots) < _WIDEST_PICTURE else None


def _cells(board: Board, cells: list[Notes], picture: BoardMap | None) -> BookTable | None:
    """Spaces that say the same share a line."""
    alike: dict[tuple[tuple[str, str], ...], list[str]] = {}
    for at, (name, notes) in enumerate(zip(board.cells, cells, strict=True)):
        if board.shape == "graph":
            neighbours = ", ".join(spaced(board.cells[other]) for other in board.geometry.neighbours[at])
            notes = {"Next to": neighbours} | notes
        if any(notes.values()) or board.shape == "graph":
            alike.setdefault(tuple(notes.items()), []).append(name if board.part_of else spaced(name))
    if not alike:
        return None
    is_starred = picture is not None and any(spot.note for spot in picture.spots)
    columns = {
        "Spaces (*)" if is_starred else heading(board.shape) if board.part_of else "Spaces": [
            ", ".join(names) for names in alike.values()
        ]
    }
    return BookTable.of(columns | {key: [dict(notes)[key] for notes in alike] for key, _ in next(iter(alike))})
