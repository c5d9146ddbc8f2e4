"""Who comes after whom."""

from __future__ import annotations

from rulewright.language.definitions import built_in, host, operation
from rulewright.language.layout import StateLayout
from rulewright.language.slots import ACTIVE, ORDER, UP_NEXT, Slots
from rulewright.language.values import Fault


@operation()
def place_in(order: list[int], player: int) -> int:
    """Where a player stands in an order, from 0; or -1."""
    for at in range(len(order)):
        if order[at] == player:
            return at
    return -1


@host()
def _has_no_neighbours() -> Fault:
    return Fault("no-such-player", "An automaton has no seat, so nobody is next to it.", "Count from a seated player.")


@operation(work=40)
def _player_after(s: Slots, layout: StateLayout, player: int, steps: int) -> int | None:
    order: list[int] = s[ORDER]
    at = place_in(order, player)
    if at < 0:  # one who is not in the order is followed as the seats go
        if player >= layout.seats:  # which `none` fails
            raise _has_no_neighbours()
        at = player
        order = []
        for seat in range(layout.seats):
            order.append(seat)
    if layout.out == 0 or steps == 0:
        return order[(at + steps) % len(order)]
    way = 1 if steps > 0 else -1
    still_in: list[int] = []
    for step in range(1, len(order) + 1):
        other = order[(at + way * step) % len(order)]
        if not s[layout.out + other]:
            still_in.append(other)
    return still_in[(way * steps - 1) % len(still_in)] if len(still_in) > 0 else None


@built_in("next", "player -> player", "The next player still in, in turn order.", inline=True)
def next_player(s: Slots, layout: StateLayout, player: int) -> int | None:
    return player_after(s, layout, player, 1)


@built_in("next", "player, number -> player", "That many on; back, if negative.", inline=True)
def player_after(s: Slots, layout: StateLayout, player: int, steps: int) -> int | None:
    return (player + steps) % layout.seats if layout.turns_are_fixed else _player_after(s, layout, player, steps)


@operation(can_fault=False)
def up_next(s: Slots, layout: StateLayout) -> int | None:
    chosen: int | None = s[UP_NEXT]
    return chosen if chosen is not None or s[ACTIVE] is None else player_after(s, layout, s[ACTIVE], 1)
