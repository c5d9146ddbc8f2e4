"""Who has the most, and the prizes for each place."""

from __future__ import annotations

from typing import TypeVar

from rulewright.language.builtins.lists import position
from rulewright.language.builtins.ordering import Key, precedes
from rulewright.language.definitions import Trait, built_in

T = TypeVar("T")


@built_in(
    "rank",
    "T, list of T, by -> number",
    "1, and 1 more for each item with a greater key, so ties are level: `rank(me, players by it.gold)`. "
    "It is `none` for what isn't in the list.",
    can_fault=False,
    reads_faces=True,
    work=6,
    traits=Trait.MATCHES,
)
def rank(sought: T, items: list[T], keys: list[Key]) -> int | None:
    place = position(sought, items)
    if place is None:
        return None
    ahead = 0
    for key in keys:
        if precedes(keys[place - 1], key):
            ahead += 1
    return ahead + 1


@built_in(
    "prize",
    "T, list of number, list of T, by -> number",
    "Its prize, where the greatest key takes the first: `prize(me, [6, 3], players by it.gold)`. Those that tie share "
    "the prizes of their places, rounded down. It is 0 past the last prize, and for what isn't in the list.",
    grows=True,
    reads_faces=True,
    work=12,
    traits=Trait.MATCHES,
)
def prize(sought: T, prizes: list[int], items: list[T], keys: list[Key]) -> int:
    place = position(sought, items)
    if place is None:
        return 0
    ahead = 0
    level = 0
    for key in keys:
        if precedes(keys[place - 1], key):
            ahead += 1
        elif not precedes(key, keys[place - 1]):
            level += 1
    total = 0
    for shared in prizes[ahead : ahead + level]:
        total += shared
    return total // level
