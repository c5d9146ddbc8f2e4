"""The sizes at which pieces are printed. All lengths are in millimetres."""

from __future__ import annotations

import re
from typing import NamedTuple

from rulewright.problems import Problems, suggest
from rulewright.source.nodes import Map

SMALLEST, LARGEST = 10, 280
_INCH = 25.4
_NUMBER = r"(\d{1,4}(?:[.,]\d{1,3})?)"
_UNIT = r"""(mm|cm|in|inch|inches|"|”|″)?"""
_GIVEN = re.compile(rf"{_NUMBER}\s*{_UNIT}(?:\s*(?:x|×|\*|by)\s*{_NUMBER}\s*{_UNIT})?")


class PrintSize(NamedTuple):
    width: float
    height: float

    def __str__(self) -> str:
        return f"{round(self.width, 1):g} × {round(self.height, 1):g} mm"


CARD_SIZES = {
    "poker": PrintSize(63.5, 88.9),
    "bridge": PrintSize(57.15, 88.9),
    "mini": PrintSize(44.45, 63.5),
    "tarot": PrintSize(70, 120),
    "square": PrintSize(70, 70),
}


def parse_size(text: str) -> PrintSize:
    """A name, `44x68`, `2.5x3.5in`, or one length for both. The ValueError has a message and a hint."""
    if named := CARD_SIZES.get(text.strip().casefold()):
        return named
    found = _GIVEN.fullmatch(text.strip().casefold())
    if not found:
        ways = f"Write {', '.join(CARD_SIZES)}, millimetres as in `44x68`, or inches as in `2.5x3.5in`."
        raise ValueError(f"`{text}` is not a size.", suggest(text, CARD_SIZES, ways))
    width, first_unit, height, last_unit = found.groups()
    size = PrintSize(_length(width, first_unit or last_unit), _length(height or width, last_unit or first_unit))
    if not SMALLEST <= min(size) <= max(size) <= LARGEST:
        hint = "For inches or centimetres, add `in` or `cm`." if not (first_unit or last_unit) else ""
        raise ValueError(f"`{text}` is {size}, but a side must be from {SMALLEST} to {LARGEST} mm.", hint)
    return size


def _length(number: str, unit: str | None) -> float:
    return round(float(number.replace(",", ".")) * {"mm": 1, "cm": 10}.get(unit or "mm", _INCH), 3)


def read_size(body: Map, problems: Problems) -> PrintSize | None:
    if (node := body.scalar("size")) is not None:
        try:
            return parse_size(node.text)
        except ValueError as error:
            problems.error(node.span, "bad-value", *error.args)
    return None
