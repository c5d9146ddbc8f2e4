"""Lays a whole scene out in the room that there is: other seats above, boards in the middle, your seat below."""

from __future__ import annotations

import textwrap
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rulewright.language.types import TEAM
from rulewright.model.ruleset import Board
from rulewright.runtime.wording import spaced
from rulewright.session.describing import about_place, about_zone
from rulewright.session.scene import Place, SceneZone
from rulewright_cli.table import theme
from rulewright_cli.table.boxes import draw_boxes, is_in_boxes
from rulewright_cli.table.canvas import Canvas, across, clipped, down, flowed
from rulewright_cli.table.columns import draw_columns, is_in_columns
from rulewright_cli.table.landscape import draw_landscape, has_terrain
from rulewright_cli.table.lattices import draw_lattice
from rulewright_cli.table.maps import DoesNotFit, draw_map
from rulewright_cli.table.pieces import CARD, CHIP, LARGE, Painter
from rulewright_cli.table.points import draw_points, is_crowded, points_legend
from rulewright_cli.table.routes import draw_routes
from rulewright_cli.table.squares import draw_sheets, has_rows, has_sheets, sheet_of
from rulewright_cli.table.terrain import terrain_legend
from rulewright_cli.table.tiles import draw_in_rows, draw_tiles, legend

_NARROWEST_COLUMN = 30
_MOST_LARGE = 12
_TALLEST_SEAT = 12  # in a column; a long hand looks better along the bottom


class LayoutPlan(NamedTuple):
    """The size of each part."""

    own: int
    others: int
    middle: int
    boards: int
    beside: bool = False  # the seats are in a column beside the boards, and not above and below
    in_rows: bool = False  # a map is not spread out, and at the least size a grid has one line for each row
    scrolls: bool = False  # not all will fit, so what matters most comes first


_SIZES = [
    (LARGE, LARGE, LARGE, LARGE),
    (LARGE, CARD, CARD, LARGE),
    (CARD, CARD, CARD, LARGE),
    (CARD, CARD, CARD, CARD),
    (CARD, CARD, CHIP, CARD),
    (CARD, CHIP, CARD, CARD),
    (CARD, CHIP, CHIP, CARD),
    (CHIP, CHIP, CHIP, CARD),
    (CHIP, CHIP, CHIP, CHIP),
]
PLANS = [
    LayoutPlan(own, others, middle, boards, beside)
    for own, others, middle, boards in _SIZES
    for beside in (False, True)
]


class Layout:
    """Draws the seats, the middle and the boards by one plan."""

    def __init__(self, painter: Painter, name_of: Callable[[int], str], plan: LayoutPlan) -> None:
        self.painter, self.scene, self.name_of, self.plan = painter, painter.scene, name_of, plan

    def draw(self, width: int, height: int) -> Canvas:
        """Raises DoesNotFit if the plan doesn't suit this game or width. The picture may be larger than the room."""
        scene = self.scene
        count, own = len(scene.seats), scene.seat or 1
        others = [(own + at) % count + 1 for at in range(count - 1)]
        if self.plan.beside:
            boards = self._boards(width - _NARROWEST_COLUMN - 2)
            space = width - boards.width - 2
            if not boards.width or space < _NARROWEST_COLUMN:
                raise DoesNotFit
            parts = [self._seats(others, space), self._middle(space), self._seat(own, space, self.plan.own)]
            if self.plan.own > CHIP and parts[-1].height > _TALLEST_SEAT:
                raise DoesNotFit
            return across([_spaced_out([Canvas(), boards, Canvas()], height), _spaced_out(parts, height)], 2)
        boards = self._boards(width)
        if self.plan.scrolls:
            own_seat, centre = self._seat(own, width, self.plan.own), down([boards], centred_in=width)
            picture = down([own_seat, centre, self._middle(width), self._seats(others, width)])
            picture.stops = [own_seat.height]
            return picture
        space = width - boards.width - 3
        centre = down([self._middle(width), boards], centred_in=width)
        if boards.height and space >= 8:
            middle = self._middle(min(space, 24))
            if middle.width <= space and middle.height <= boards.height:
                centre = down([across([middle, boards], 3)], centred_in=width)
        return _spaced_out([self._seats(others, width), centre, self._seat(own, width, self.plan.own)], height)

    def _boards(self, width: int) -> Canvas:
        """Those of automata too, as they have no seat."""
        seats = [self.scene.side_of(seat) for seat in range(1, len(self.scene.seats) + 1)]
        shared = ((board, cells) for board, cells in self.scene.boards if cells[0].side not in seats)
        return flowed((self._titled_board(board, cells, width) for board, cells in shared), width, 3)

    def _boards_of(self, seat: int, width: int) -> Canvas:
        own = ((board, cells) for board, cells in self.scene.boards if cells[0].side == self.scene.side_of(seat))
        return flowed((self._titled_board(board, cells, width, spaced(board.name)) for board, cells in own), width, 2)

    def _titled_board(self, board: Board, cells: list[Place], width: int, title: str = "") -> Canvas:
        picture = self._board(board, cells, width)
        if not board.per_player and board.shape != "track":
            return picture
        heading = Canvas(clipped(title or self.scene.title_of(board, cells), max(picture.width, 12)), theme.FAINT)
        return down([heading, picture])

    def _board(self, board: Board, cells: list[Place], width: int) -> Canvas:
        parts, size = self.scene.parts_of(board), self.plan.boards
        if parts and board.shape in ("hex", "grid"):
            return draw_lattice(self.painter, board, cells, size)
        if parts:
            return draw_routes(self.painter, board, cells, size, width, self.plan.in_rows)
        if is_in_boxes(self.scene, board):
            return draw_boxes(self.painter, board, cells)
        if has_terrain(self.scene, board):
            land = draw_landscape(self.scene, self.painter.highlights, board, cells, size == LARGE)
            notes = "  ".join(terrain_legend(self.scene)) if size > CHIP else ""
            return down([land, Canvas(clipped(notes, max(land.width, 48)), theme.FAINT)])
        if has_sheets(self.scene, board, cells):
            return draw_sheets(self.painter, board, cells, width)
        if is_crowded(board, cells):
            notes = "  ".join(points_legend(self.scene, cells))
            return down([draw_points(self.painter, board, cells, size), Canvas(notes, theme.FAINT)])
        if has_rows(board) and self.plan.in_rows and size == CHIP:
            return draw_in_rows(self.painter, board, cells)
        if board.shape in ("hex", "grid"):
            tiles = draw_tiles(self.painter, board, cells, size)
            notes = "  ".join(legend(self.scene, cells)) if size > CHIP else ""
            return down([tiles, Canvas(clipped(notes, max(tiles.width, 26)), theme.FAINT)])
        if is_in_columns(board, cells):
            return draw_columns(self.painter, board, cells, size, width, self.plan.in_rows)
        return draw_map(self.painter, board, cells, size, width, self.plan.in_rows)

    def _middle(self, width: int) -> Canvas:
        painter, middle, size = self.painter, self.scene.middle, self.plan.middle
        zones = []
        for zone in middle.zones:
            is_compact = zone.is_unseen or zone.is_deck or zone.definition.layout == "stack" or len(zone.pieces) <= 4
            if zone.pieces or (size > CHIP and (zone.definition.layout == "stack" or zone.definition.refill_from)):
                zones.append(self._titled(zone, size if is_compact else CHIP, width, with_sides=True))
            elif zone.definition.seen_by == "nobody":
                zones.append(self._titled(zone, CHIP, width))
        counters = [
            painter.counter(counter, width)
            for counter in middle.counters
            if not (counter.is_blank or counter.is_on_board)
        ]
        words = [self._word(place, width) for place in self.scene.words if self._is_pile(place) or not place.is_bare]
        facts = (Canvas(line, theme.NOTE) for fact in self.scene.facts for line in textwrap.wrap(fact, max(width, 8)))
        return down([flowed([*zones, *counters], width, 2), flowed(words, width, 2), *facts])

    def _is_pile(self, place: Place) -> bool:
        """All that the word has is one stack, such as a suit's foundation, and there is room to draw it as one."""
        layouts = [zone.definition.layout for zone in place.zones]
        return self.plan.middle > CHIP and layouts == ["stack"] and all(one.is_blank for one in place.counters)

    def _word(self, place: Place, width: int) -> Canvas:
        """What a team, a suit or any other word has."""
        name = f"team {place.name}" if place.type == TEAM else spaced(place.name)
        if self._is_pile(place):
            pile = self.painter.zone(place.zones[0], self.plan.middle, width)
            return down([self._name(place, clipped(name, width - 2), theme.FAINT), pile])
        parts = [self._titled(zone, CHIP, width) for zone in place.zones if zone.pieces]
        parts += [self.painter.counter(counter, width) for counter in place.counters if not counter.is_blank]
        return flowed([self._name(place, clipped(name, width - 2), theme.TEXT), *parts], width)

    def _name(self, place: Place, name: str, colour: str) -> Canvas:
        highlight = self.painter.highlights.on({place.key})
        name = f"{highlight.brackets[0]}{name}{highlight.brackets[1]}" if highlight else name
        picture = Canvas(name, f"bold {highlight.colour if highlight else colour}")
        return picture.pointable(partial(about_place, place), [place.key])

    def _titled(self, zone: SceneZone, size: int, width: int, with_sides: bool = False) -> Canvas:
        title = Canvas(clipped(zone.title, width // 2 + 4), theme.FAINT).pointable(partial(about_zone, zone))
        if size == CHIP or zone.definition.layout == "count":
            return across([title, self.painter.zone(zone, CHIP, width - title.width - 1, with_sides)])
        return down([title, self.painter.zone(zone, size, width, with_sides)])

    def _seats(self, seats: list[int], width: int) -> Canvas:
        has_boards = any(board.per_player for board, _ in self.scene.boards)
        narrowest = 38 if has_boards else 30 if self.scene.ruleset.teams else 16
        columns = max(1, min(len(seats), width // narrowest))
        space = (width - 2 * (columns - 1)) // columns
        return flowed((self._seat(seat, space, self.plan.others) for seat in seats), width, 2)

    def _seat(self, seat: int, width: int, size: int) -> Canvas:
        scene, place = self.scene, self.scene.seats[seat - 1]
        colour = theme.colour_of(scene.side_of(seat))
        name = f"▶ {self.name_of(seat)}" if seat == scene.asked else self.name_of(seat)
        if seat in scene.out:
            name += ", out"
        head = [self._name(place, clipped(name, width), colour)]
        if team := scene.team_of(seat):
            head.append(Canvas(clipped(f"team {team}", width), colour))
        sheets = (board for board, cells in scene.boards if has_sheets(scene, board, cells))
        drawn = [counter for board in sheets for counter in sheet_of(place, board)]
        head += [self.painter.counter(one, width) for one in place.counters if not (one.is_blank or one in drawn)]
        large: list[Canvas] = []
        small = []
        for zone in place.zones:
            if zone.pieces and size > CHIP and self._stands_out(zone, place):
                needs_title = bool(large) or not _speaks_for_itself(zone)
                title = Canvas(clipped(zone.title, 12) if needs_title else "", theme.FAINT)
                large.append(across([title, self.painter.zone(zone, size, width - title.width - 1)]))
            elif zone.pieces:
                small.append(self._titled(zone, CHIP, width))
        # Short ones share the line with the name.
        top = flowed([*head, *(one for one in small if one.height == 1 and one.width <= 20)], width, 2)
        rule = Canvas()
        if (free := width - max(x for x, y in top.cells if y == 0) - 2) > 0:
            rule.write(width - free, 0, "─" * free, colour)
        top.paste(rule, 0, 0)
        rest = flowed((one for one in small if one.height > 1 or one.width > 20), width, 2)
        return down([top, flowed([self._boards_of(seat, width), *large], width, 2), rest])

    def _stands_out(self, zone: SceneZone, place: Place) -> bool:
        """A hand, or pieces in play. Stores and discards are drawn small."""
        if zone.definition.layout in ("stack", "count") or zone.definition.seen_by == "nobody":
            return False
        if any(piece.carries for piece in zone.pieces) or (
            zone.definition.ordered and zone.definition.seen_by == "everyone"
        ):
            return len(zone.pieces) <= _MOST_LARGE
        is_open = all(piece.row and not piece.remembered for piece in zone.pieces)
        rivals = (
            one
            for one in place.zones
            if one.definition.holds == zone.definition.holds and one.definition.seen_by != "nobody"
        )
        return zone is next(rivals) and (is_open or self.plan.others == LARGE)


def _speaks_for_itself(zone: SceneZone) -> bool:
    return zone.definition.seen_by != "everyone" or any(piece.carries for piece in zone.pieces)


def _spaced_out(parts: list[Canvas], height: int) -> Canvas:
    """The first at the top, the last at the bottom, and the other midway."""
    first, middle, last = parts
    spare = max(0, height - sum(part.height for part in parts))
    whole = Canvas()
    whole.paste(first, 0, 0)
    whole.paste(middle, 0, first.height + spare // 2)
    whole.paste(last, 0, first.height + middle.height + spare)
    return whole
