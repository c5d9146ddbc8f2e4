"""The types of the low IR. Every value fits one 64-bit word: a number, or a reference to a list, record or object."""

from __future__ import annotations

from enum import Enum
from typing import Any, NamedTuple

from rulewright.language.types import Type


class Shape(Enum):
    NOTHING = "nothing"  # of an instruction that is run only for what it does
    INT = "int"  # or `none`
    FLAG = "flag"
    FLOAT = "float"
    LIST = "list"
    RECORD = "record"  # a tag and then fields, as in a move, a frame or a waiting rule; or `none`
    OBJECT = "object"  # the host's: only handed on and compared
    ANY = "any"  # the items of `[]`, a bare `none`, and a slot that is read with no type given


class LowType(NamedTuple):
    shape: Shape
    item: LowType | None = None

    def __str__(self) -> str:
        return f"[{self.item}]" if self.item else self.shape.value


NOTHING, INT, FLAG, FLOAT, _, RECORD, OBJECT, ANY = map(LowType, Shape)
_OF_KIND = {
    "flag": FLAG,
    "none": ANY,
    "unknown": ANY,
    "due": RECORD,
    "answer": RECORD,
    "given": RECORD,
    "frame": RECORD,
}
_OF_KIND |= dict.fromkeys(("text", "steps", "board", "object"), OBJECT)


def list_type(item: LowType) -> LowType:
    return LowType(Shape.LIST, item)


def lowered_type(type_: Type) -> LowType:
    """Players, pieces, cells, words and zones are all integers."""
    return list_type(lowered_type(type_.item)) if type_.kind == "list" else _OF_KIND.get(type_.kind, INT)


def type_of(value: Any) -> LowType:
    if isinstance(value, list) or type(value) is tuple:
        return list_type(next((type_of(item) for item in value if item is not None and item != []), ANY))
    return ANY if value is None else {bool: FLAG, int: INT, float: FLOAT}.get(type(value), OBJECT)


def shared_type(a: LowType, b: LowType) -> LowType | None:
    """The type that values of both have, if there is one."""
    if a == b or b is ANY:
        return a
    if a is ANY:
        return b
    item = shared_type(a.item, b.item) if a.item and b.item else None
    return item and list_type(item)
