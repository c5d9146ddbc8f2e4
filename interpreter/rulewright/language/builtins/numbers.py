"""Arithmetic, comparisons and `not`."""

from __future__ import annotations

from typing import TypeVar

from rulewright.language.definitions import Items, Trait, built_in
from rulewright.language.values import check_length

T = TypeVar("T")


@built_in("+", "number, number -> number", inline=True, grows=True, traits=Trait.ADDS | Trait.COMMUTES)
def add(a: int, b: int) -> int:
    return a + b


@built_in("-", "number, number -> number", inline=True, grows=True, traits=Trait.SUBTRACTS | Trait.NEEDS_TWO_THINGS)
def subtract(a: int, b: int) -> int:
    return a - b


@built_in("*", "number, number -> number", inline=True, grows=True, traits=Trait.MULTIPLIES | Trait.COMMUTES)
def multiply(a: int, b: int) -> int:
    return a * b


@built_in("/", "number, number -> number", inline=True, grows=True)
def divide(a: int, b: int) -> int:
    return a // b


@built_in("-", "number -> number", inline=True, grows=True, traits=Trait.SUBTRACTS | Trait.NEEDS_TWO_THINGS)
def negate(a: int) -> int:
    return 0 - a


@built_in("not", "flag -> flag", inline=True, can_fault=False, traits=Trait.NEGATES)
def opposite(a: bool) -> bool:
    return not a


@built_in(
    "==",
    "T, T -> flag",
    inline=True,
    can_fault=False,
    reads_faces=True,
    traits=Trait.EQUATES | Trait.COMPARES | Trait.MATCHES,
)
def equal(a: T, b: T) -> bool:
    return a == b


@built_in("!=", "T, T -> flag", inline=True, can_fault=False, reads_faces=True, traits=Trait.COMPARES | Trait.MATCHES)
def unequal(a: T, b: T) -> bool:
    return a != b


@built_in("<", "number, number -> flag", inline=True, traits=Trait.COMPARES)
def less(a: int, b: int) -> bool:
    return a < b


@built_in("<=", "number, number -> flag", inline=True, traits=Trait.COMPARES)
def at_most(a: int, b: int) -> bool:
    return a <= b


@built_in(">", "number, number -> flag", inline=True, traits=Trait.COMPARES)
def greater(a: int, b: int) -> bool:
    return a > b


@built_in(">=", "number, number -> flag", inline=True, traits=Trait.COMPARES)
def at_least(a: int, b: int) -> bool:
    return a >= b


def _numbers(low: int, high: int) -> list[int]:
    check_length(high - low + 1)
    return list(range(low, high + 1))


@built_in("to", "number, number -> list of number", python=_numbers, makes_long_lists=True, items=Items.DISTINCT)
def numbers(low: int, high: int) -> list[int]:
    check_length(high - low + 1)
    found: list[int] = []
    for number in range(low, high + 1):
        found.append(number)
    return found


@built_in("abs", "number -> number", "The number without its sign.", python=abs, grows=True)
def absolute(a: int) -> int:
    return 0 - a if a < 0 else a


@built_in("remainder", "number, number -> number", "What is left over by `/`.", inline=True)
def remainder(a: int, b: int) -> int:
    return a % b
