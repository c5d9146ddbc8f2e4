"""What changes a counter that has a `min` or a `max`, or that is kept per two things.

The latter is stored with the first thing, as a list that has an entry for each value of the second.
"""

from __future__ import annotations

from typing import TypeVar

from rulewright import limits
from rulewright.language.definitions import operation
from rulewright.language.values import too_big

T = TypeVar("T")


@operation(inline=True, can_fault=False)
def held_within(number: int | None, low: int | None, high: int | None) -> int | None:
    found = number
    if number is not None and low is not None and number < low:
        found = low
    if number is not None and high is not None and number > high:
        found = high
    return found


@operation(inline=True, grows=True)
def added_within(number: int, more: int, low: int | None, high: int | None) -> int | None:
    return held_within(number + more, low, high)


@operation(inline=True, work=0)
def entry(entries: list[T], at: int) -> T:
    return entries[at]


@operation()
def with_entry(entries: list[T], at: int, value: T) -> list[T]:
    found: list[T] = []
    found.extend(entries[0:at])
    found.append(value)
    found.extend(entries[at + 1 :])
    return found


@operation()
def with_entry_added(entries: list[int], at: int, more: int, low: int | None, high: int | None) -> list[int | None]:
    total = held_within(entries[at] + more, low, high)
    if total is not None and (total < limits.NUMBER_MIN or total > limits.NUMBER_MAX):
        raise too_big()
    return with_entry(entries, at, total)  # type: ignore[arg-type]
