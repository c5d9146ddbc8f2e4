"""A die on paper: a cube to fold, or for any other number of sides, a sticker for each."""

from __future__ import annotations

import math
from collections.abc import Iterator

from rulewright.model.sizes import PrintSize
from rulewright.printing.drawing import CUT_LINE, WHITE, Shape, Tint, box, disc, label, middle, polygon, xy
from rulewright.printing.faces import Outline, PrintFace

MOST_SIDES = 100
_SIDE, _STICKER = 18, 12
# By its number, a face's column and row in the net, so that opposite faces add up to 7.
_NET = {1: (0, 1), 2: (1, 1), 6: (2, 1), 5: (3, 1), 3: (1, 0), 4: (1, 2)}
_TABS = {3: (-1, 1, -1j), 4: (-1, 1, 1j), 5: (1,)}  # by face, the ways in which they point
_PIPS: dict[int, list[complex]] = {1: [0], 2: [-1 - 1j, 1 + 1j]}
_PIPS |= {3: [0, *_PIPS[2]], 4: [*_PIPS[2], 1 - 1j, -1 + 1j]}
_PIPS |= {5: [0, *_PIPS[4]], 6: [*_PIPS[4], -1, 1]}


def die_face(title: str, sides: int, tint: Tint, size: PrintSize | None = None) -> PrintFace:
    """`size` is that of one of its faces."""
    if sides == len(_NET):
        side = min(size) if size else _SIDE
        whole, shapes = PrintSize(4.3 * side, 3.6 * side), list(_net(title, side, tint))
    else:
        side, across = min(size) if size else _STICKER, math.ceil(math.sqrt(sides))
        whole = PrintSize(across * side, math.ceil(sides / across) * side)
        shapes = [shape for at in range(sides) for shape in _sticker(at + 1, divmod(at, across), side, tint)]
    return PrintFace(title, whole, shapes, Outline.OWN, bleed=[box(middle(whole), whole, None)])


def _net(title: str, side: float, tint: Tint) -> Iterator[Shape]:
    for number, (column, row) in _NET.items():
        centre = complex(column + 0.5, row + 0.8) * side
        for way in _TABS.get(number, ()):
            corners = (0.5 - 0.5j, 0.8 - 0.3j, 0.8 + 0.3j, 0.5 + 0.5j)
            yield polygon([xy(centre + corner * way * side) for corner in corners], WHITE, CUT_LINE, 0.2)
        yield box(xy(centre), (side, side), tint.fill, tint.dark, 0.25)
        yield from (disc(xy(centre + pip * side * 0.26), (side / 5.5,) * 2, tint.on_fill) for pip in _PIPS[number])
    yield label(title, (1.5 * side, 0.16 * side), 6, tint.dark, (side * 0.65, side * 0.26), "sans")


def _sticker(number: int, place: tuple[int, int], side: float, tint: Tint) -> list[Shape]:
    centre, text = ((place[1] + 0.5) * side, (place[0] + 0.5) * side), f"{number}{'.' * (number in (6, 9))}"
    room = (side * 0.8, side * 0.8)
    return [box(centre, (side, side), tint.fill, tint.dark, 0.25), label(text, centre, side * 1.5, tint.on_fill, room)]
