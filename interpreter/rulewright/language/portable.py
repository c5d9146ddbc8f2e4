"""Parts of the engine that are written once, run as Python, and are compiled into the native module.

A portable function is in the subset that `definitions.py` gives, and may also shift bits and set an item of an `Array`
or of a `blank` list. Nothing in it is checked: an index must be in range and not negative, but for the constant -1,
and a number must fit 63 bits. A NamedTuple is a record, whose fields are found by the annotations. Any other argument
that is neither a number nor a list, such as a dataclass of tables, is fixed when the function is compiled, so its
attributes cost nothing.
"""

from __future__ import annotations

from collections.abc import Callable
from math import sqrt
from typing import Any, NoReturn, TypeVar

from rulewright.language.definitions import Builtin, know

F = TypeVar("F", bound=Callable[..., Any])


class Array(list[Any]):
    """So many numbers, at first 0, that may be set in place. Its name finds it in a module that came from the cache."""

    def __init__(self, name: str, length: int) -> None:
        super().__init__([0] * length)
        self.name = name


class Reserved(Array):
    """An array that only native code uses, and so that takes no room in Python."""

    def __init__(self, name: str, length: int) -> None:
        super().__init__(name, 0)
        self._length = length

    def __len__(self) -> int:
        return self._length


def portable(body: F) -> F:
    know(Builtin(body.__name__, body=body, can_fault=False, writes=True))
    return body


def inlined(body: F) -> F:
    """A portable function that is small and hot, and so is copied into its callers. Only its last line returns."""
    know(Builtin(body.__name__, body=body, can_fault=False, writes=True, inline=True))
    return body


def primitive(body: F) -> F:
    """For what the subset can't say. The body is plain Python, and each back end has its own form."""
    know(Builtin(body.__name__, body=body, is_host=True, can_fault=False, writes=True))
    return body


@primitive
def blank(length: int) -> list[Any]:
    """A new list, each item of which must be set before it is read."""
    return [None] * length


@primitive
def overwrite(target: list[Any], at: int, items: list[Any]) -> None:
    """Sets a stretch of an array."""
    target[at : at + len(items)] = items


@primitive
def is_reference(value: Any) -> bool:
    """Whether it is a list, a record or a text, where that isn't known beforehand."""
    return isinstance(value, list | tuple | str)


@primitive
def items_of(reference: Any) -> Any:
    """A text's are its code points."""
    return list(map(ord, reference)) if isinstance(reference, str) else reference


@primitive
def like(reference: Any, items: list[Any]) -> Any:
    """The items as a list or as a record, whichever that one is. A text stays as it was."""
    return reference if isinstance(reference, str) else type(reference)(items)


@primitive
def arena_top() -> int:
    """A mark for `release`."""
    return 0


@primitive
def release(top: int) -> None:
    """In native code, frees all that has been made since the mark was taken."""
    del top


@primitive
def square_root(number: int) -> int:
    """Rounded down, by way of a float, which rounds alike everywhere."""
    return int(sqrt(number))


@primitive
def copied(items: list[Any]) -> list[Any]:
    """A new list, whose items may be set."""
    return items[:]


@inlined
def least(a: int, b: int) -> int:
    return a if a < b else b


@inlined
def most(a: int, b: int) -> int:
    return a if a > b else b


@portable
def filled(length: int, number: int) -> list[int]:
    """A new list, whose items may be set."""
    found = blank(length)
    for at in range(length):
        found[at] = number
    return found


@inlined
def scrambled(number: int) -> int:
    """From 32 bits to 32 bits, each of which hangs on all of them."""
    once = (number ^ number >> 16) * 0x21F0_AAAD & 0xFFFF_FFFF
    twice = (once ^ once >> 15) * 0x735A_2D97 & 0xFFFF_FFFF
    return twice ^ twice >> 15


@primitive
def give_up() -> NoReturn:
    """Fails as a check does. The Python back end can say what is wrong."""
    raise NotImplementedError("Only native code can give up.")
