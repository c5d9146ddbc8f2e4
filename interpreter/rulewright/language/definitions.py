"""How a built-in, or one of the engine's own operations, is defined: once, as a function in a small subset of Python.

The subset is what `compiler/lir/subset.py` turns into the low IR: integers, `None`, flags, lists and tuples; `if`,
`for`, `while`, `break`, `return` and `raise`; and calls of other definitions. A list is changed only while it is being
built. A body is ordinary Python too, and runs as that unless it has a quicker `python` form, which a test holds to it.

Of Python's own functions there are only `len`, `range` in a `for`, and `isinstance(x, list)`, and of methods only
`append` and `extend`. There are no comprehensions, dicts or chained comparisons. Annotations give the types, a name is
known to the end of the block that first sets it, and a parameter is never set. To fault, raise what a `@host` function
makes, as `item_at` does, or give `on_empty` and read `items[0]`, as `first` does.

Parameters with these names come first, and the compiler supplies them: `s`, the state; `layout`, what is fixed about
it; and `item_type`, the type of the first list's items.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, Flag, auto
from functools import cached_property
from typing import Any, TypedDict, TypeVar, Unpack

F = TypeVar("F", bound=Callable[..., Any])
SUPPLIED = ("s", "layout", "item_type")


class Items(Enum):
    """What is known of the list that a built-in gives."""

    ANY = auto()
    IN_ORDER = auto()  # some or all of its first list's items, in their order
    REORDERED = auto()  # the same, in another order
    DISTINCT = auto()  # none comes twice


class Trait(Flag):
    """What analyses and warnings know of a built-in. Each form states its own, joined by `|`."""

    NONE = 0
    NEGATES = auto()
    EQUATES = auto()
    COMPARES = auto()  # two values, for being equal or for their order
    TESTS_MEMBERSHIP = auto()
    MATCHES = auto()  # asks whether values, or items of lists, are the same ones
    ADDS = auto()  # numbers, or one list to another
    SUBTRACTS = auto()  # numbers
    MULTIPLIES = auto()
    LEAVES_OUT = auto()  # the items of a list that it is told to
    DROPS_REPEATS = auto()
    MAKES_SETS = auto()
    MAKES_GROUPS = auto()  # lists of some of its first list's items, each in that list's order
    MAKES_RUNS = auto()  # the same, each in the order of a key that counts up
    PICKS_GROUPS = auto()  # some of the lists in its second list, by a key that is a number
    KEEPS_ORDER = auto()  # gives some or all of its first list's items, or one of its inner lists, in their order
    REORDERS = auto()  # gives all of its list's items, in another order
    FOLLOWS_ORDER = auto()  # the order of its result comes from that of its last list
    PICKS_BY_PLACE = auto()  # an item of its first list, whatever the items are
    READS_PILE = auto()  # takes pieces from an ordered zone by their places in it
    FINDS_PLACE = auto()  # of an item in its second list
    COMMUTES = auto()  # two uses on one value give the same in either order
    NEEDS_TWO_THINGS = auto()  # it is pointless with the same on both sides
    MEASURES = auto()  # goes by a list's length alone, unless it is of flags
    SEEKS_LINES = auto()  # in every direction that the board has


@dataclass(frozen=True, eq=False)
class Builtin:
    """An operator, a built-in function, or with no signature an operation that only the compiler uses.

    In a signature, `T` is any one type, and `cell` is a cell of any one board. A function of cells is handed the
    board's geometry first, and one with `by` is handed the list of keys last. Those are of its last list's items.
    """

    name: str
    signature: str = ""
    doc: str = ""
    body: Callable[..., Any] | None = None  # None for what the runtime supplies by name
    python: Callable[..., Any] | None = None  # a quicker form for CPython
    is_host: bool = False  # the body is plain Python, outside the subset: texts, knowledge and the like
    inline: bool = False  # the body is written out at each use. It may return only on its last line
    walks: bool = False  # the body goes once through its last list, which can then be made item by item
    can_fault: bool = True
    on_empty: str = ""  # what an empty list is said to have none of
    chance: bool = False
    writes: bool = False  # it changes the state
    spends: bool = False  # it changes nothing but the fuel
    notes: bool = False  # it only tells an observer, and costs no fuel
    reads_faces: bool = False  # it tells pieces apart, so its result can give a hidden one away
    grows: bool = False  # the result may overflow, and is never `none`
    work: int = 2  # simple operations for each item of a list that it is given
    is_shallow: bool = False  # it doesn't look inside the lists that its lists hold
    makes_long_lists: bool = False  # from little, so the result is paid for too
    items: Items = Items.ANY
    traits: Trait = Trait.NONE
    shapes: tuple[str, ...] = ()  # the boards that it works on, if not all

    @cached_property
    def params(self) -> list[str]:
        return [param for param in self.signature.split("->")[0].strip().split(", ") if param]

    @property
    def result(self) -> str:
        return self.signature.split("->")[1].strip()

    @cached_property
    def supplied(self) -> tuple[str, ...]:
        if self.body is None:
            return ("s",)
        code = self.body.__code__
        return tuple(name for name in code.co_varnames[: code.co_argcount] if name in SUPPLIED)

    @cached_property
    def run(self) -> Callable[..., Any] | None:
        """The way to work it out, if the result depends on the arguments alone."""
        return None if self.supplied or self.is_host else self.python or self.body


class Properties(TypedDict, total=False):
    """The keywords of the decorators, which are fields of `Builtin`."""

    python: Callable[..., Any]
    is_host: bool
    inline: bool
    walks: bool
    can_fault: bool
    on_empty: str
    chance: bool
    writes: bool
    spends: bool
    notes: bool
    reads_faces: bool
    grows: bool
    work: int
    is_shallow: bool
    makes_long_lists: bool
    items: Items
    traits: Trait
    shapes: tuple[str, ...]


DEFINED: list[Builtin] = []  # in the order written, which is the order in which forms are tried and listed
_BY_FUNCTION: dict[object, Builtin] = {}


def built_in(name: str, signature: str, doc: str = "", **properties: Unpack[Properties]) -> Callable[[F], F]:
    """Defines one form of an operator or a function. The function's name then stands for its quickest form."""

    def define(body: F) -> F:
        definition = Builtin(name or body.__name__, signature, doc, body, **properties)
        DEFINED.append(definition)
        quickest: Any = definition.python or body
        _BY_FUNCTION.setdefault(quickest, definition)
        return quickest  # type: ignore[no-any-return]

    return define


def operation(**properties: Unpack[Properties]) -> Callable[[F], F]:
    """Defines something that rules can't name."""
    return built_in("", "", **properties)


def host(**properties: Unpack[Properties]) -> Callable[[F], F]:
    """Lets a body call a function that is plain Python."""
    properties["is_host"] = True
    properties.setdefault("work", 0)
    return operation(**properties)


def know(definition: Builtin) -> None:
    """Lets a body call a function that is no part of the language."""
    _BY_FUNCTION[definition.body] = definition


def definition_of(function: object) -> Builtin:
    return _BY_FUNCTION[function]
