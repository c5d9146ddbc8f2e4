"""The shapes that faces and boards are drawn with, as data for `drawing.typ`. Lengths are in millimetres."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rulewright.model.sizes import PrintSize
from rulewright.rulebook.plain import tidy

Shape = dict[str, Any]
XY = tuple[float, float]
BLACK, WHITE, PAPER, CUT_LINE = "#1d1d22", "#ffffff", "#fffdf7", "#9a9a9a"
HEX_WIDTH = 2 / math.sqrt(3)  # from corner to corner, if it is 1 from side to side


@dataclass(frozen=True)
class Tint:
    """A colour, and those that go with it. With `low_ink`, areas are left white and only lines and words have it."""

    colour: str
    low_ink: bool

    @property
    def fill(self) -> str:
        return WHITE if self.low_ink else self.colour

    @property
    def on_fill(self) -> str:
        return self.dark if self.low_ink else BLACK if self._is_light else WHITE

    @property
    def dark(self) -> str:
        """It can be read on white."""
        return mixed(self.colour, "#000000", 0.55 if self._is_light else 0.2)

    def pale(self, share: float) -> str:
        return WHITE if self.low_ink else mixed(self.colour, PAPER, share)

    @property
    def _is_light(self) -> bool:
        red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(self.colour[1:]))
        return bool(0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.22)


def mixed(colour: str, other: str, share: float) -> str:
    """With that share of the other."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()


def _paint(fill: str | None, line: str | None, weight: float) -> Shape:
    return {"fill": fill, "line": line, "weight": weight}


def box(
    centre: XY, size: XY, fill: str | None, line: str | None = None, weight: float = 0.3, radius: float = 0
) -> Shape:
    return {"kind": "box", "centre": centre, "size": size, "radius": radius, **_paint(fill, line, weight)}


def disc(centre: XY, size: XY, fill: str | None, line: str | None = None, weight: float = 0.3) -> Shape:
    return {"kind": "disc", "centre": centre, "size": size, **_paint(fill, line, weight)}


def path(steps: Sequence[Sequence[XY]], fill: str | None, line: str | None = None, weight: float = 0.3) -> Shape:
    """It starts at the first step. A step of two points is a curve. It is closed if it is filled."""
    return {"kind": "path", "steps": steps, "closed": fill is not None, **_paint(fill, line, weight)}


def polygon(points: Sequence[XY], fill: str | None, line: str | None = None, weight: float = 0.3) -> Shape:
    return path([[point] for point in points], fill, line, weight) | {"closed": True}


def stroke(start: XY, end: XY, colour: str, weight: float) -> Shape:
    return path([[start], [end]], None, colour, weight)


def hexagon(centre: XY, height: float) -> list[XY]:
    """Its top is flat."""
    radius, angles = height * HEX_WIDTH / 2, [corner * math.pi / 3 for corner in range(6)]
    return [(centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles]


def label(
    text: str, centre: XY, points: float, colour: str, room: XY | None = None, font: str = "serif", turn: float = 0
) -> Shape:
    """Given its `room`, it is wrapped and made smaller until it fits. The fonts are in `text.typ`."""
    text = "\n".join(map(tidy, text.splitlines()))
    look = {"points": points, "colour": colour, "font": font, "turn": turn}
    return {"kind": "label", "text": text, "centre": centre, "size": room, **look}


def picture(file: str, centre: XY, size: XY, fit: str = "cover") -> Shape:
    return {"kind": "picture", "file": file, "centre": centre, "size": size, "fit": fit}


def moved(shape: Shape, right: float, down: float) -> Shape:
    if shape["kind"] == "path":
        return shape | {"steps": [[(x + right, y + down) for x, y in step] for step in shape["steps"]]}
    return shape | {"centre": (shape["centre"][0] + right, shape["centre"][1] + down)}


def xy(point: complex) -> XY:
    return point.real, point.imag


def middle(size: PrintSize) -> XY:
    return size.width / 2, size.height / 2


def bounds(shape: Shape) -> tuple[float, float, float, float]:
    """Left, top, right and bottom, with some to spare for its line or for a label that has no room of its own."""
    if shape["kind"] == "path":
        xs, ys = zip(*(point for step in shape["steps"] for point in step), strict=True)
    else:
        (x, y), (width, height) = shape["centre"], shape["size"] or (30, 30)
        xs, ys = (x - width / 2, x + width / 2), (y - height / 2, y + height / 2)
    spare = shape.get("weight", 0)
    return min(xs) - spare, min(ys) - spare, max(xs) + spare, max(ys) + spare
