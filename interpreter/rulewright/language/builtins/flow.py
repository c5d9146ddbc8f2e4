"""What the lowered flow of a game calls on: turn order, leaving, waiting rules, ending, and the limits."""

from __future__ import annotations

from typing import Any, TypeVar

from rulewright import limits
from rulewright.language import slots
from rulewright.language.builtins.players import place_in
from rulewright.language.definitions import host, operation
from rulewright.language.layout import StateLayout
from rulewright.language.slots import Slots
from rulewright.language.values import Fault, spend

T = TypeVar("T")
Record = Any  # a move, a frame or a waiting rule: its tag, and then its fields
TURN_LIMIT, DECISION_LIMIT = "turn_limit", "decision_limit"


class GameOver(Exception):
    """Stops the flow. The result is in the state."""


@host()
def _bad_order() -> Fault:
    hint = "To go round and back, write `for: me in players + reversed(players)` with an `offer`."
    return Fault("bad-order", "A turn order holds each player once at the most, and never `none`.", hint)


@operation()
def checked_order(order: list[int]) -> list[int]:
    for at in range(len(order)):
        if order[at] is None or place_in(order, order[at]) != at:
            raise _bad_order()
    return order


@operation(writes=True)
def reorder(s: Slots, order: list[int]) -> None:
    """Set the turn order. If that leaves the active player out, play goes on with whoever came after them."""
    old: list[int] = s[slots.ORDER]
    s[slots.ORDER] = checked_order(order)
    at = place_in(old, s[slots.ACTIVE])
    if at >= 0 and old[at] not in order and s[slots.UP_NEXT] is None:
        for player in old[at:] + old[0:at]:
            if player in order:
                s[slots.UP_NEXT] = player
                break


@operation()
def starter(s: Slots, layout: StateLayout, first: int) -> int:
    """The first player, or if they are not in the turn order, the next seat round that is."""
    order: list[int] = s[slots.ORDER]
    player = first % layout.seats
    while player not in order:
        player = (player + 1) % layout.seats
    return player


@host()
def _nobody_is_next() -> Fault:
    return Fault("no-such-player", "`turn_order` is empty, so nobody is next.", "Keep a player in it.")


@operation(writes=True)
def following(s: Slots, player: int) -> int:
    order: list[int] = s[slots.ORDER]
    chosen: int | None = s[slots.UP_NEXT]
    if chosen is not None:
        s[slots.UP_NEXT] = None
        return chosen
    if len(order) == 0:
        raise _nobody_is_next()
    return order[(place_in(order, player) + 1) % len(order)]


@operation(can_fault=False)
def passed_over(s: Slots, player: int) -> int:
    """How many players lose a turn to `up_next`. It is -1 for an extra turn, which is nobody's share."""
    order: list[int] = s[slots.ORDER]
    if player not in order or s[slots.UP_NEXT] not in order:
        return 0
    return (place_in(order, s[slots.UP_NEXT]) - place_in(order, player)) % len(order) - 1


@operation(can_fault=False, work=0)
def all_but_first(players: list[int]) -> list[int]:
    return players[1:]


@host()
def _no_seat() -> Fault:
    hint = "Only a seated player has turns and is asked. Write an automaton's moves as steps, in `for: me in automata`."
    return Fault("no-such-player", "This needs a player with a seat, but has `none` or an automaton.", hint)


@operation(inline=True)
def seated(layout: StateLayout, player: int | None) -> int:
    if player is None or player >= layout.seats:
        raise _no_seat()
    return player


@host()
def _not_in_phase(name: str) -> Fault:
    what = f"the phase `{name}`" if name else "a turn"
    return Fault("not-in-phase", f"This leaves {what}, but play isn't in it.", "Limit the rule with `during`.")


@operation(writes=True)
def leave(s: Slots, layout: StateLayout, wanted: int) -> None:
    """Begin to leave a phase, or with 0 the turn. Of two, the outer one wins."""
    phase: int = s[slots.PHASE]
    while phase != 0 and phase != wanted and not (wanted == 0 and layout.has_turns[phase]):
        phase = layout.parent[phase]
    if phase == 0:
        raise _not_in_phase(layout.phase_names[wanted])
    code = 2 * phase + (1 if wanted == 0 else 0)
    if s[slots.LEAVE] == 0 or code < s[slots.LEAVE]:
        s[slots.LEAVE] = code


@operation(inline=True, can_fault=False)
def appended(items: list[T], item: T) -> list[T]:
    return items + [item]  # noqa: RUF005 - the subset has no `*`


@operation(can_fault=False)
def earliest(waiting: list[Record]) -> Record:
    """The waiting rule that is written first."""
    found = waiting[0]
    for rule in waiting:
        if rule[0] < found[0]:
            found = rule
    return found


@operation(inline=True, can_fault=False, work=0)
def nth(items: list[T], at: int) -> T:
    return items[at]


@operation(inline=True, can_fault=False)
def counted_on(count: int, amount: int) -> int:
    """For the engine's own counts, which can't overflow."""
    return count + amount


def _fill(s: Slots, start: int, values: list[Any]) -> None:
    s[start : start + len(values)] = values


@operation(python=_fill, writes=True, can_fault=False, work=1)
def fill(s: Slots, start: int, values: list[T]) -> None:
    for at in range(len(values)):
        s[start + at] = values[at]


@host()
def _no_value() -> Fault:
    return Fault("none-used", "A winner or a score is `none`.", "Make sure that it has a value by now.")


@operation(writes=True)
def finish(s: Slots, ending: Any, outcome: list[T]) -> None:
    """`outcome` holds the winners, or for each seat a list of its score and tie-breaks."""
    for one in outcome:
        if one is None or (isinstance(one, list) and None in one):
            raise _no_value()
    s[slots.RESULT] = (ending, outcome)
    close(s)


@operation(writes=True, can_fault=False)
def close(s: Slots) -> None:
    """Clear away what a game that has stopped no longer needs."""
    s[slots.FRAME] = None
    s[slots.SEAT] = None
    s[slots.MOVES] = []
    s[slots.DUE] = []
    s[slots.ANSWERS] = []


@host()
def _no_ending() -> Fault:
    hint = "Finish the last phase with an `end` step, or give it `repeat` or `turns`."
    return Fault("out-of-phases", "The last phase is over, but the game has reached no ending.", hint)


@operation(writes=True)
def out_of_phases() -> None:
    raise _no_ending()


@host()
def _too_deep() -> Fault:
    message = f"Rules have set each other off more than {limits.CALL_DEPTH} deep."
    return Fault("endless", message, "Give the chain a condition that stops it.")


@operation(inline=True, writes=True)
def descend(s: Slots) -> None:
    """On the way into something that can lead back to itself."""
    s[slots.DEPTH] += 1
    if s[slots.DEPTH] > limits.CALL_DEPTH:
        raise _too_deep()
    spend(s, 5)


@operation(inline=True, writes=True)
def go_round(s: Slots) -> None:
    """Pays for one round of a loop that needn't end."""
    spend(s, 10)


@host()
def _too_many_moves() -> Fault:
    message = f"There are more than {limits.MOVES:,} legal moves."
    return Fault("limit", message, "Split the action into several decisions.")


@operation(inline=True, work=0)
def check_moves(moves: list[Record]) -> None:
    if len(moves) > limits.MOVES:
        raise _too_many_moves()


@host()
def _nobody_to_ask() -> Fault:
    hint = "Name a player with `ask:`, and one who isn't `none`."
    return Fault("no-such-player", "There is nobody to ask here.", hint)


@operation(inline=True)
def check_asked(player: int | None) -> None:
    if player is None:
        raise _nobody_to_ask()


@operation(spends=True, work=0)
def pay_for_lists(s: Slots, lists: list[T], work: int, depth: int) -> None:
    """Pays for going through a list of lists, and all that is in them. `work` is in 128ths of a unit for each item.

    `depth` goes by the type, as native code does: a key such as `[hand, 2]` counts as a list of numbers.
    """
    spend(s, 1 + len(lists) // 8)
    for inner in lists:
        if isinstance(inner, list):
            if depth > 2 and len(inner) > 0 and isinstance(inner[0], list):
                pay_for_lists(s, inner, work, depth - 1)
            elif len(inner) > 8:
                spend(s, len(inner) * work // 128)
