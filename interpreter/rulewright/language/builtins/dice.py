"""The built-ins that use chance. The stream itself, and the witness who may overrule it, are plain Python."""

from __future__ import annotations

from typing import Any, TypeVar

from rulewright.language import chance
from rulewright.language.definitions import Items, Trait, built_in, host
from rulewright.language.slots import WITNESS, Slots

T = TypeVar("T")


@host(chance=True)
def throw(s: Slots, count: int, sides: int, piece: int | None) -> list[int]:
    rolled = chance.dice(s, count, sides)
    return rolled if s[WITNESS] is None or not count else s[WITNESS].rolled(s, rolled, sides, piece)


@host(chance=True)
def any_place(s: Slots, item_type: Any, items: list[T]) -> int:
    at = chance.below(s, len(items))
    return at if s[WITNESS] is None else s[WITNESS].picked(at, items, item_type)


@host(chance=True)
def in_any_order(s: Slots, item_type: Any, items: list[T]) -> list[T]:
    if s[WITNESS] is None:
        return chance.in_any_order(s, items)
    return [items[at] for at in s[WITNESS].order(s, items, item_type)]


@host(writes=True)
def tell_of_winner(s: Slots, player: int) -> None:
    if s[WITNESS] is not None:
        s[WITNESS].won_roll_off(s, player)


@built_in(
    "roll", "number -> list of number", "That many six-sided dice.", inline=True, chance=True, makes_long_lists=True
)
def roll_six(s: Slots, count: int) -> list[int]:
    return throw(s, count, 6, None)


@built_in(
    "roll",
    "number, number -> list of number",
    "That many dice, with that many sides.",
    inline=True,
    chance=True,
    makes_long_lists=True,
)
def roll(s: Slots, count: int, sides: int) -> list[int]:
    return throw(s, count, sides, None)


@built_in(
    "roll_off",
    "list of player -> player",
    "Each rolls a die, again on a tie. The highest wins.",
    chance=True,
    on_empty="winner",
    work=40,
)
def roll_off(s: Slots, players: list[int]) -> int:
    rolling = players
    while len(rolling) > 1:
        rolled = throw(s, len(rolling), 6, None)
        highest = 0
        leaders: list[int] = []
        for at in range(len(rolling)):
            if rolled[at] > highest:
                highest = rolled[at]
                leaders = []
            if rolled[at] == highest:
                leaders.append(rolling[at])
        rolling = leaders
        if len(rolling) == 1:
            tell_of_winner(s, rolling[0])
    return rolling[0]


@built_in(
    "random",
    "list of T -> T",
    "One item, by chance, as if pointed at in plain sight.",
    chance=True,
    on_empty="random item",
    traits=Trait.KEEPS_ORDER,
)
def random_item(s: Slots, item_type: Any, items: list[T]) -> T:
    return items[any_place(s, item_type, items) if len(items) > 0 else 0]


@built_in(
    "shuffled",
    "list of T -> list of T",
    "The items in a random order. Pieces are shuffled in a zone.",
    inline=True,
    chance=True,
    work=64,
    items=Items.REORDERED,
)
def shuffled(s: Slots, item_type: Any, items: list[T]) -> list[T]:
    return in_any_order(s, item_type, items)
