"""Faults, and the limits on values. At run time a value is an integer, a flag, None, or a list that never changes."""

from __future__ import annotations

from typing import Any

from rulewright import limits
from rulewright.language.definitions import host, operation
from rulewright.language.slots import FUEL, Slots


class Fault(Exception):
    """A rule failed. The runtime adds where, and raises it as a RuleError."""

    def __init__(self, code: str, message: str, hint: str = "", zone: int | None = None) -> None:
        self.code, self.message, self.hint = code, message, hint
        self.zone = zone  # the slot whose name belongs at `{zone}` in the message


@host()
def too_big() -> Fault:
    return Fault("overflow", "This number is too big.", f"Numbers run up to {limits.NUMBER_MAX:,} either way.")


def bounded(number: int) -> int:
    if not limits.NUMBER_MIN <= number <= limits.NUMBER_MAX:
        raise too_big()
    return number


@host()
def too_long() -> Fault:
    return Fault("limit", f"This list would hold more than {limits.LIST_LENGTH:,} items.", "Make it shorter.")


@operation()
def check_length(length: int) -> None:
    if length > limits.LIST_LENGTH:
        raise too_long()


@host()
def out_of_fuel() -> Fault:
    message = "This goes on and on without coming to a decision."
    return Fault("endless", message, "Look for a loop whose condition never changes, or for loops over long lists.")


@operation(spends=True)
def spend(s: Slots, fuel: int) -> None:
    s[FUEL] -= fuel
    if s[FUEL] < 0:
        raise out_of_fuel()


def frozen(value: Any) -> Any:
    """The value with its lists as tuples, so that it can be a key."""
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value
