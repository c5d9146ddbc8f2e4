"""Lays a whole scene out in the room that there is: other seats above, boards in the middle, your seat below."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rulewright.language.types import TEAM
from rulewright.runtime.wording import spaced
from rulewright_cli.playing.describing import about_heap, about_place
from rulewright_cli.playing.scene import Heap, Place
from rulewright_cli.table import looks
from rulewright_cli.table.canvas import Picture, across, clipped, down, flowed
from rulewright_cli.table.maps import NoRoom, draw_map
from rulewright_cli.table.pieces import CARD, CHIP, LARGE, Pen
from rulewright_cli.table.tiles import draw_tiles, legend

_NARROWEST_COLUMN = 30
_MOST_LARGE = 12
_TALLEST_SEAT = 12  # in a column; a long hand looks better along the bottom


class Plan(NamedTuple):
    """The size of each part."""

    own: int
    others: int
    middle: int
    boards: int
    beside: bool = False  # the seats are in a column beside the boards, and not above and below
    in_rows: bool = False  # a map is not spread out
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
    Plan(own, others, middle, boards, beside) for own, others, middle, boards in _SIZES for beside in (False, True)
]


class Layout:
    def __init__(self, pen: Pen, name_of: Callable[[int], str], plan: Plan) -> None:
        self.pen, self.scene, self.name_of, self.plan = pen, pen.scene, name_of, plan

    def draw(self, width: int, height: int) -> Picture:
        """Raises NoRoom if the plan doesn't suit this game or width. The picture may be larger than the room."""
        scene = self.scene
        count, own = len(scene.seats), scene.seat or 1
        others = [(own + at) % count + 1 for at in range(count - 1)]
        if self.plan.beside:
            boards = self._boards(width - _NARROWEST_COLUMN - 2)
            room = width - boards.width - 2
            if not scene.boards or room < _NARROWEST_COLUMN:
                raise NoRoom
            parts = [self._seats(others, room), self._middle(room), self._seat(own, room, self.plan.own)]
            if self.plan.own > CHIP and parts[-1].height > _TALLEST_SEAT:
                raise NoRoom
            return across([_spaced_out([Picture(), boards, Picture()], height), _spaced_out(parts, height)], 2)
        boards = self._boards(width)
        if self.plan.scrolls:
            own_seat, centre = self._seat(own, width, self.plan.own), down([boards], centred_in=width)
            picture = down([own_seat, centre, self._middle(width), self._seats(others, width)])
            picture.stops = [own_seat.height]
            return picture
        room = width - boards.width - 3
        centre = down([self._middle(width), boards], centred_in=width)
        if boards.height and room >= 8:
            middle = self._middle(min(room, 24))
            if middle.width <= room and middle.height <= boards.height:
                centre = down([across([middle, boards], 3)], centred_in=width)
        return _spaced_out([self._seats(others, width), centre, self._seat(own, width, self.plan.own)], height)

    def _boards(self, width: int) -> Picture:
        drawn = []
        for board, cells in self.scene.boards:
            if board.shape in ("hex", "grid"):
                tiles = draw_tiles(self.pen, board, cells, self.plan.boards)
                notes = "  ".join(legend(self.scene, cells)) if self.plan.boards > CHIP else ""
                drawn.append(down([tiles, Picture(clipped(notes, max(tiles.width, 26)), looks.FAINT)]))
            else:
                drawn.append(draw_map(self.pen, board, cells, self.plan.boards, width, self.plan.in_rows))
        return flowed(drawn, width, 3)

    def _middle(self, width: int) -> Picture:
        pen, middle, size = self.pen, self.scene.middle, self.plan.middle
        heaps = []
        for heap in middle.heaps:
            is_compact = heap.is_unseen or heap.is_deck or heap.zone.layout == "stack" or len(heap.things) <= 4
            if heap.things or (size > CHIP and (heap.zone.layout == "stack" or heap.zone.refill_from)):
                heaps.append(self._titled(heap, size if is_compact else CHIP, width, with_sides=True))
            elif heap.zone.seen_by == "nobody":
                heaps.append(self._titled(heap, CHIP, width))
        marks = [pen.mark(mark, width) for mark in middle.marks if not (mark.is_blank or mark.is_on_board)]
        words = [self._word(place, width) for place in self.scene.words if not place.is_bare]
        return down([flowed([*heaps, *marks], width, 2), flowed(words, width, 2)])

    def _word(self, place: Place, width: int) -> Picture:
        """What a team, a suit or any other word has."""
        name = f"team {place.name}" if place.type == TEAM else spaced(place.name)
        parts = [self._titled(heap, CHIP, width) for heap in place.heaps if heap.things]
        parts += [self.pen.mark(mark, width) for mark in place.marks if not mark.is_blank]
        return flowed([self._name(place, clipped(name, width - 2), looks.TEXT), *parts], width)

    def _name(self, place: Place, name: str, colour: str) -> Picture:
        light = self.pen.lights.on({place.key})
        name = f"{light.brackets[0]}{name}{light.brackets[1]}" if light else name
        picture = Picture(name, f"bold {light.colour if light else colour}")
        return picture.pointable(partial(about_place, place), [place.key])

    def _titled(self, heap: Heap, size: int, width: int, with_sides: bool = False) -> Picture:
        title = Picture(clipped(heap.title, width // 2 + 4), looks.FAINT).pointable(partial(about_heap, heap))
        if size == CHIP or heap.zone.layout == "count":
            return across([title, self.pen.heap(heap, CHIP, width - title.width - 1, with_sides)])
        return down([title, self.pen.heap(heap, size, width, with_sides)])

    def _seats(self, seats: list[int], width: int) -> Picture:
        columns = max(1, min(len(seats), width // (30 if self.scene.ruleset.teams else 16)))
        room = (width - 2 * (columns - 1)) // columns
        return flowed((self._seat(seat, room, self.plan.others) for seat in seats), width, 2)

    def _seat(self, seat: int, width: int, size: int) -> Picture:
        scene, place = self.scene, self.scene.seats[seat - 1]
        colour = looks.colour_of(scene.side_of(seat))
        name = f"▶ {self.name_of(seat)}" if seat == scene.asked else self.name_of(seat)
        if seat in scene.out:
            name += ", out"
        head = [self._name(place, clipped(name, width), colour)]
        if team := scene.team_of(seat):
            head.append(Picture(clipped(f"team {team}", width), colour))
        head += [self.pen.mark(mark, width) for mark in place.marks if not mark.is_blank]
        large: list[Picture] = []
        small = []
        for heap in place.heaps:
            if heap.things and size > CHIP and self._stands_out(heap, place):
                needs_title = bool(large) or not _speaks_for_itself(heap)
                title = Picture(clipped(heap.title, 12) if needs_title else "", looks.FAINT)
                large.append(across([title, self.pen.heap(heap, size, width - title.width - 1)]))
            elif heap.things:
                small.append(self._titled(heap, CHIP, width))
        # Short ones share the line with the name.
        top = flowed([*head, *(one for one in small if one.height == 1 and one.width <= 20)], width, 2)
        rule = Picture()
        if (free := width - max(x for x, y in top.cells if y == 0) - 2) > 0:
            rule.write(width - free, 0, "─" * free, colour)
        top.paste(rule, 0, 0)
        rest = flowed((one for one in small if one.height > 1 or one.width > 20), width, 2)
        return down([top, flowed(large, width, 2), rest])

    def _stands_out(self, heap: Heap, place: Place) -> bool:
        """A hand, or pieces in play. Stores and discards are drawn small."""
        if heap.zone.layout in ("stack", "count") or heap.zone.seen_by == "nobody":
            return False
        if any(thing.carries for thing in heap.things) or (heap.zone.ordered and heap.zone.seen_by == "everyone"):
            return len(heap.things) <= _MOST_LARGE
        is_open = all(thing.row and not thing.remembered for thing in heap.things)
        rivals = (one for one in place.heaps if one.zone.holds == heap.zone.holds and one.zone.seen_by != "nobody")
        return heap is next(rivals) and (is_open or self.plan.others == LARGE)


def _speaks_for_itself(heap: Heap) -> bool:
    return heap.zone.seen_by != "everyone" or any(thing.carries for thing in heap.things)


def _spaced_out(parts: list[Picture], height: int) -> Picture:
    """The first at the top, the last at the bottom, and the other midway."""
    first, middle, last = parts
    spare = max(0, height - sum(part.height for part in parts))
    whole = Picture()
    whole.paste(first, 0, 0)
    whole.paste(middle, 0, first.height + spare // 2)
    whole.paste(last, 0, first.height + middle.height + spare)
    return whole
