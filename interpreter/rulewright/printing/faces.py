"""One side of one thing to print, as data for `pages.typ`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from rulewright.model.sizes import PrintSize
from rulewright.printing import drawing
from rulewright.printing.drawing import Shape


class Outline(Enum):
    """How a piece is cut out."""

    RECTANGLE = auto()
    ROUND = auto()
    HEXAGON = auto()
    OWN = auto()  # its drawing shows where

    def shape(self, size: PrintSize, fill: str | None, line: str | None = None, weight: float = 0.3) -> Shape:
        centre = drawing.middle(size)
        if self is Outline.HEXAGON:
            return drawing.polygon(drawing.hexagon(centre, size.height), fill, line, weight)
        return (drawing.disc if self is Outline.ROUND else drawing.box)(centre, size, fill, line, weight)


@dataclass(frozen=True, eq=False)
class PrintFace:
    """`shapes` are drawn first, and then the `card`, if it is one whose parts are placed as its text needs."""

    name: str  # for warnings
    size: PrintSize
    shapes: Sequence[Shape]
    outline: Outline = Outline.RECTANGLE
    card: Shape | None = None
    bleed: Sequence[Shape] = ()  # stretched beyond the cut; by default, the first shape
    footer: Sequence[Shape] = field(default=())  # small print, which is no reason to print the piece again

    @cached_property
    def content(self) -> str:
        """The same for two faces that a player couldn't tell apart."""
        return json.dumps([self.size, self.shapes, self.card], ensure_ascii=False)

    def as_json(self) -> Shape:
        shapes = [*self.shapes, *self.footer]
        return {"size": self.size, "shapes": shapes, "card": self.card, "bleed": self.bleed or self.shapes[:1]}
