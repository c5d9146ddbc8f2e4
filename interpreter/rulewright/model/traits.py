"""What the checker's analyses and warnings know of each built-in. They ask for a trait, and never for a name."""

from __future__ import annotations

from enum import Enum, auto
from typing import TypeGuard

from rulewright.language.builtins import Builtin
from rulewright.model import ir


class Trait(Enum):
    """Something that holds of every form of a built-in."""

    NEGATES = auto()
    EQUATES = auto()
    COMPARES = auto()  # two values, for being equal or for their order
    TESTS_MEMBERSHIP = auto()
    ADDS = auto()  # numbers, or one list to another
    SUBTRACTS = auto()  # numbers
    MULTIPLIES = auto()
    LEAVES_OUT = auto()  # the items of a list that it is told to
    DROPS_REPEATS = auto()
    MAKES_SETS = auto()
    KEEPS_ORDER = auto()  # gives some or all of its first list's items, or one of its inner lists, in their order
    REORDERS = auto()  # gives all of its list's items, in another order
    FOLLOWS_ORDER = auto()  # the order of its result comes from that of its last list
    PICKS_BY_PLACE = auto()  # an item of its first list, whatever the items are
    FINDS_PLACE = auto()  # of an item in its second list
    COMMUTES = auto()  # two uses on one value give the same in either order
    NEEDS_TWO_THINGS = auto()  # it is pointless with the same on both sides


_NAMES = {
    Trait.NEGATES: {"not"},
    Trait.EQUATES: {"=="},
    Trait.COMPARES: {"==", "!=", "<", "<=", ">", ">="},
    Trait.TESTS_MEMBERSHIP: {"in"},
    Trait.ADDS: {"+"},
    Trait.SUBTRACTS: {"-"},
    Trait.MULTIPLIES: {"*"},
    Trait.LEAVES_OUT: {"without"},
    Trait.DROPS_REPEATS: {"distinct"},
    Trait.MAKES_SETS: {"of"},
    Trait.KEEPS_ORDER: {"without", "distinct", "flat", "first", "last", "item", "random", "max", "min"},
    Trait.REORDERS: {"sorted", "reversed"},
    Trait.FOLLOWS_ORDER: {"of", "reversed"},
    Trait.PICKS_BY_PLACE: {"first", "last", "item"},
    Trait.FINDS_PLACE: {"position"},
    Trait.COMMUTES: {"+", "*", "max", "min"},
    Trait.NEEDS_TWO_THINGS: {"-", "without", "max", "min", "distance", "path", "direction", "between"},
}


def has(function: Builtin, *traits: Trait) -> bool:
    """Whether it has any of the traits."""
    return any(function.name in _NAMES[trait] for trait in traits)


def applies(part: ir.Part | None, *traits: Trait) -> TypeGuard[ir.Apply]:
    """Whether it is a use of a built-in that has any of the traits."""
    return isinstance(part, ir.Apply) and has(part.function, *traits)
