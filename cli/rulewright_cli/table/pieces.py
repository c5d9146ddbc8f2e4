"""Draws pieces, zones and counters, at one of three sizes."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from rich.cells import cell_len

from rulewright.runtime.wording import spaced
from rulewright.spelling import capital
from rulewright_cli.playing.describing import about_heap, about_thing, thing_text
from rulewright_cli.playing.scene import Heap, Key, Mark, Scene, Thing
from rulewright_cli.table import looks
from rulewright_cli.table.canvas import Picture, across, clipped, down, fitted, flowed, frame
from rulewright_cli.table.looks import Lights

CHIP, CARD, LARGE = range(3)
_LONGEST_FACE = 12
_MOST_DRAWN = 80


def face_of(thing: Thing) -> str:
    if not thing.row:
        return clipped(thing.component.back, _LONGEST_FACE)
    return clipped(spaced(thing.row.symbol or thing.row.name), _LONGEST_FACE)


def keys_in(things: list[Thing]) -> frozenset[Key]:
    return frozenset(key for thing in things for key in thing.keys)


@dataclass(frozen=True)
class Pen:
    scene: Scene
    lights: Lights

    def heap(self, heap: Heap, size: int, width: int, with_sides: bool = False) -> Picture:
        """A zone without its name. `with_sides` tags each piece with its side."""
        things, layout = heap.things, heap.zone.layout
        if not things:
            return self._gap(size).pointable(partial(about_heap, heap))
        if heap.is_known_deck and not self.lights.on(keys_in(things)):
            backs = Heap(heap.zone, [replace(thing, row=None, side=None, marks=[]) for thing in things])
            return self._pile(backs, size, with_sides)
        is_deck = heap.is_unseen and (heap.zone.seen_by == "nobody" or size == CHIP or len(things) > width // 3)
        is_stack = layout == "stack" or (heap.is_deck and heap.zone.ordered) or len(things) > _MOST_DRAWN
        # A choice from the depths of a pile spreads it out.
        below = keys_in(things[:-1]) - things[-1].keys
        if (layout == "count" or is_deck or is_stack) and not (self.lights.on(below) and len(things) <= _MOST_DRAWN):
            return self._pile(heap, size, with_sides)
        if heap.is_unseen and size > CHIP and not self.lights.on(keys_in(things)):
            return self._fan(heap, size)
        drawn = []
        for _, group in groupby(things, lambda thing: self._likeness(thing, heap, size)):
            twins = list(group)
            picture = self.thing(twins[-1], heap, size, with_sides, keys_in(twins))
            drawn.append(across([picture, Picture(f"×{len(twins)}", looks.TEXT)], 0) if len(twins) > 1 else picture)
        return flowed(drawn, width, gap=1 + size if any(thing.carries for thing in things) else 0)

    def _likeness(self, thing: Thing, heap: Heap, size: int) -> object:
        """Equal for neighbours that are drawn as one, with their number."""
        is_attached = heap.zone.per and heap.zone.per.kind == "piece"
        apart = size > CHIP or is_attached or thing.heaps or (heap.zone.ordered and self.lights.on(thing.keys))
        return id(thing) if apart else thing_text(thing, heap)

    def thing(self, thing: Thing, heap: Heap, size: int, with_side: bool, keys: frozenset[Key]) -> Picture:
        """A piece, with its counters beside it and what is attached under it."""
        body = self._body(thing, heap, size, keys).pointable(partial(about_thing, self.scene, thing, heap), keys)
        marks = [self._piece_mark(mark, size) for mark in thing.marks if mark.value]
        tag = Picture()
        if with_side and (side := thing.side):
            tag = Picture(side.tag, f"bold {looks.colour_of(side)}")
        attached = [self.heap(one, CHIP, 24) for one in thing.heaps]
        if size > CHIP:
            return down([across([body, down([tag, *marks])]), flowed(attached, 24, 0)])
        if with_side:  # it is on a board or in the middle, where it gets one row
            attached = [across([Picture("+", looks.FAINT), one], 0) for one in attached]
            return across([tag, body, across(marks), *attached], 0)
        return down([across([body, across(marks)], 0), across(attached, 0)])

    def mark(self, mark: Mark, width: int) -> Picture:
        title = Picture(clipped(mark.title, width), looks.NOTE if mark.value is True else looks.FAINT)
        value = Picture()
        if mark.value is not True:
            side = self.scene.side_in(mark)
            style = f"bold {looks.colour_of(side) if side else looks.TEXT}"
            lines = textwrap.wrap(self._shortened(mark, width - title.width - 1), max(8, width - title.width - 1))
            value = down(Picture(line, style) for line in (lines if len(lines) <= 6 else [*lines[:5], "…"]))
        about = [f"{capital(mark.title)}: {mark.text}.", *filter(None, [mark.counter.text.strip()])]
        return across([title, value]).pointable(lambda: about)

    def _shortened(self, mark: Mark, room: int) -> str:
        """Names of pieces as the table draws them, where that is their usual look or the names are too long."""
        rows = {name: row for one in self.scene.ruleset.components.values() for name, row in one.rows.items()}
        items = mark.value if isinstance(mark.value, list) else [mark.value]
        if not items or not all(isinstance(item, str) and item in rows for item in items):
            return mark.text
        if len(mark.text) <= room and not any(rows[item].ink for item in items):
            return spaced(mark.text)
        return " ".join(rows[item].symbol or item for item in items)

    def _piece_mark(self, mark: Mark, size: int) -> Picture:
        if mark.value is True:
            return Picture(clipped(mark.title, 12), looks.NOTE)
        has_room = size == LARGE or len(mark.title) <= (7 if size == CARD else 6)
        title = mark.title if has_room else clipped(mark.title, 4)
        return across([Picture(title, looks.FAINT), Picture(clipped(self._shortened(mark, 0), 12), looks.NOTE)])

    def _body(self, thing: Thing, heap: Heap, size: int, keys: frozenset[Key]) -> Picture:
        light, face = self.lights.on(keys), face_of(thing)
        is_turned = bool(thing.row) and heap.is_face_down(thing)
        paper = light.colour if light else looks.TURNED if is_turned else looks.PAPER
        style = f"bold {looks.ink(thing.row.ink)} on {paper}" if thing.row else looks.BACK
        if size == CHIP:
            left, right = light.brackets if light else ("(", ")") if is_turned else ("▐", "▌")
            edge = f"bold {light.colour}" if light else paper if thing.row else looks.BACK_GROUND
            return across([Picture(left, edge), Picture(face or "░░", style), Picture(right, edge)], 0)
        # A short sign such as `Kn` gets its name under it where there is room.
        is_sign = size == LARGE and thing.row and not thing.row.ink and face != spaced(thing.row.name)
        name = clipped(spaced(thing.row.name), _LONGEST_FACE) if is_sign and thing.row else ""
        inner, rows = max(cell_len(face), cell_len(name), 3 if size == CARD else 5), 1 if size == CARD else 3
        edges = light.edges if light else looks.TURNED_EDGES if is_turned else looks.PLAIN_EDGES
        edge = f"{looks.DARK if light else '#8a8a8a'} on {paper}" if thing.row or light else looks.BACK
        card = frame(inner + 2, rows + 2, edges, edge, style)
        if not thing.row:
            for y in range(1, rows + 1):
                card.write(1, y, fitted(face if y == (rows + 1) // 2 else "", inner, "^", "░"), style)
        elif size == LARGE and thing.row.ink and cell_len(face) < inner:
            card.write(1, 1, face, style)
            card.write(1, 2, fitted("" if face[-1].isalnum() else face[-1], inner, "^"), style)
            card.write(1, 3, fitted(face, inner, ">"), style)
        else:
            card.write(1, (rows + 1) // 2, fitted(face, inner, "^"), style)
            card.write(1, rows, fitted(name, inner, "^") if name else "", f"{style} not bold")
        return card

    def _pile(self, heap: Heap, size: int, with_side: bool) -> Picture:
        top, count = heap.things[-1], len(heap.things)
        if heap.zone.layout == "count":
            return Picture(str(count), f"bold {looks.TEXT}").pointable(partial(about_heap, heap), keys_in(heap.things))
        picture = self.thing(top, heap, size, with_side, top.keys)
        if count > 1 and size == CHIP:
            picture = across([picture, Picture(f"+{count - 1}" if top.row else f"×{count}", looks.FAINT)], 0)
        elif count > 1 and not top.row:
            picture.write(1, size, fitted(str(count), 2 * size + 1, "^"), looks.ON_BACK)
        elif count > 1:
            picture.write(1, 2 * size, f"+{count - 1}", picture.cells[0, 0][1])
        picture.spots[0] = picture.spots[0]._replace(about=partial(self._about_pile, heap))
        return picture

    def _about_pile(self, heap: Heap) -> list[str]:
        top = heap.things[-1]
        return [*(about_thing(self.scene, top, heap) if top.row else ()), *about_heap(heap)]

    def _fan(self, heap: Heap, size: int) -> Picture:
        picture = Picture()
        for at, thing in enumerate(heap.things):
            picture.paste(self._body(thing, heap, size, thing.keys), 2 * at, 0)
        count = fitted(str(len(heap.things)), 2 * size + 1, "^")
        picture.write(2 * len(heap.things) - 1, size, count, looks.ON_BACK)
        return picture.pointable(partial(about_heap, heap))

    def _gap(self, size: int) -> Picture:
        if size == CHIP:
            return Picture("none", looks.LINES)
        return frame(3 + 2 * size, 1 + 2 * size, looks.TURNED_EDGES, looks.LINES)
