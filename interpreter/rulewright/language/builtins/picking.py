"""One item of a list, or a few, by their place in it."""

from __future__ import annotations

from typing import TypeVar

from rulewright.language.definitions import Items, Trait, built_in, host, operation
from rulewright.language.values import Fault

T = TypeVar("T")


@built_in(
    "first",
    "list of T -> T",
    "The first item. For an ordered zone, write `deck.top` or `deck.bottom`.",
    inline=True,
    on_empty="first",
    work=0,
    traits=Trait.KEEPS_ORDER | Trait.PICKS_BY_PLACE,
)
def first(items: list[T]) -> T:
    return items[0]


@built_in(
    "first",
    "list of T, number -> list of T",
    "The first so many, or all if there are fewer.",
    items=Items.IN_ORDER,
    traits=Trait.KEEPS_ORDER | Trait.PICKS_BY_PLACE,
)
def first_few(items: list[T], wanted: int) -> list[T]:
    return items[0 : 0 if wanted < 0 else wanted]


@built_in(
    "first_or_none",
    "list of T -> T",
    "The first item, or `none` if there is none.",
    inline=True,
    can_fault=False,
    work=0,
    traits=Trait.KEEPS_ORDER | Trait.PICKS_BY_PLACE,
)
def first_or_none(items: list[T]) -> T | None:
    return items[0] if len(items) > 0 else None


@built_in(
    "last",
    "list of T -> T",
    "The last item.",
    inline=True,
    on_empty="last",
    work=0,
    traits=Trait.KEEPS_ORDER | Trait.PICKS_BY_PLACE,
)
def last(items: list[T]) -> T:
    return items[-1]


@built_in(
    "last",
    "list of T, number -> list of T",
    "The last so many, or all if there are fewer.",
    items=Items.IN_ORDER,
    traits=Trait.KEEPS_ORDER | Trait.PICKS_BY_PLACE,
)
def last_few(items: list[T], wanted: int) -> list[T]:
    return items[0 if wanted > len(items) else len(items) - wanted :]


@built_in(
    "last_or_none",
    "list of T -> T",
    "The last item, or `none` if there is none.",
    inline=True,
    can_fault=False,
    work=0,
    traits=Trait.KEEPS_ORDER | Trait.PICKS_BY_PLACE,
)
def last_or_none(items: list[T]) -> T | None:
    return items[-1] if len(items) > 0 else None


@built_in(
    "top",
    "list of T, number -> list of T",
    "The top so many of an ordered zone, or all if there are fewer.",
    inline=True,
    items=Items.IN_ORDER,
    traits=Trait.READS_PILE,
)
def top_few(items: list[T], wanted: int) -> list[T]:
    return last_few(items, wanted)


@built_in(
    "bottom",
    "list of T, number -> list of T",
    "The same, from the bottom.",
    inline=True,
    items=Items.IN_ORDER,
    traits=Trait.READS_PILE,
)
def bottom_few(items: list[T], wanted: int) -> list[T]:
    return first_few(items, wanted)


@operation(inline=True, on_empty="top", work=0, traits=Trait.READS_PILE)
def top(pieces: list[T]) -> T:
    return pieces[-1]


@operation(inline=True, on_empty="bottom", work=0, traits=Trait.READS_PILE)
def bottom(pieces: list[T]) -> T:
    return pieces[0]


@host()
def _no_such_item(place: int, among: int) -> Fault:
    return Fault("no-such-item", f"There is no number {place} among {among}.", "Counting starts at 1.")


@built_in(
    "item",
    "list of T, number -> T",
    "The item at a position, counting from 1.",
    work=0,
    traits=Trait.KEEPS_ORDER | Trait.PICKS_BY_PLACE | Trait.READS_PILE,
)
def item_at(items: list[T], place: int) -> T:
    if place < 1 or place > len(items):
        raise _no_such_item(place, len(items))
    return items[place - 1]
