"""Turn order, leaving, ending and limits: the helpers that the compiled flow calls."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter
from typing import Any, NoReturn

from rulewright import limits
from rulewright.compiler.lowered import LOCALS, Probe
from rulewright.language import slots
from rulewright.language.slots import Slots
from rulewright.language.values import Fault, bounded
from rulewright.model.ruleset import Ruleset

TURN_LIMIT, DECISION_LIMIT = "turn_limit", "decision_limit"


class GameOver(Exception):
    """Stops the flow. The result is in the state."""


def control_helpers(ruleset: Ruleset) -> dict[str, Callable[..., Any]]:
    phases = list(ruleset.phases.values())
    out = ruleset.out_base

    def seat_after(s: Slots, player: int, steps: int) -> int | None:
        order = s[slots.ORDER] if player in s[slots.ORDER] else range(ruleset.seats)
        if player is None:
            raise TypeError
        at = order.index(player)
        if not out or not steps:
            return int(order[(at + steps) % len(order)])
        way = 1 if steps > 0 else -1
        around = [order[(at + way * step) % len(order)] for step in range(1, len(order) + 1)]
        still_in = [other for other in around if not s[out + other]]
        return still_in[(abs(steps) - 1) % len(still_in)] if still_in else None

    def up_next(s: Slots) -> int | None:
        if s[slots.UP_NEXT] is not None or s[slots.ACTIVE] is None:
            return s[slots.UP_NEXT]  # type: ignore[no-any-return]
        return seat_after(s, s[slots.ACTIVE], 1)

    @cache
    def leave_code(now: int, number: int) -> int:
        around = [phase for phase in phases if now in phase.numbers]
        if not number:
            codes = [2 * phase.numbers.start + 1 for phase in around if phase.turns]
        else:
            codes = [2 * number for phase in around if phase.numbers.start == number]
        if not codes:
            what = f"the phase `{phases[number - 1].name}`" if number else "a turn"
            raise Fault("not-in-phase", f"This leaves {what}, but play isn't in it.", "Limit the rule with `during`.")
        return codes[-1]

    def leave(s: Slots, number: int) -> None:
        """Begin to leave a phase, or with 0 the turn. Of two, the outer one wins."""
        code = leave_code(s[slots.PHASE], number)
        if not 0 < s[slots.LEAVE] < code:
            s[slots.LEAVE] = code

    of_turns = (
        seat_after,
        up_next,
        leave,
        checked_order,
        reorder,
        starter,
        following,
        passed_over,
        earliest,
        without_one,
    )
    of_endings = finish, unfinished, out_of_phases, GameOver
    of_limits = made, paid, too_many_moves, descend, exhausted, bounded, nobody
    of_watching = announce, all_announced, probe, see, see_slot
    return {helper.__name__: helper for helper in (*of_turns, *of_endings, *of_limits, *of_watching)}


def checked_order(order: list[int]) -> list[int]:
    if None in order or len(set(order)) < len(order):
        hint = "To go round and back, write `for: me in players + reversed(players)` with an `offer`."
        raise Fault("bad-order", "A turn order holds each player once at the most, and never `none`.", hint)
    return order


def reorder(s: Slots, order: list[int]) -> None:
    """Set the turn order. If that leaves the active player out, play goes on with whoever came after them."""
    old, active = s[slots.ORDER], s[slots.ACTIVE]
    s[slots.ORDER] = checked_order(order)
    if active in old and active not in order and s[slots.UP_NEXT] is None:
        at = old.index(active)
        s[slots.UP_NEXT] = next((player for player in old[at:] + old[:at] if player in order), None)


def starter(s: Slots, first: int) -> int:
    """The first player, or if they are not in the turn order, the next seat round that is."""
    return min(s[slots.ORDER], key=lambda player: (player < first, player))  # type: ignore[no-any-return]


def following(s: Slots, player: int) -> int:
    order: list[int] = s[slots.ORDER]
    chosen: int | None = s[slots.UP_NEXT]
    if chosen is not None:
        s[slots.UP_NEXT] = None
        return chosen
    if not order:
        raise Fault("no-such-player", "`turn_order` is empty, so nobody is next.", "Keep a player in it.")
    return order[(order.index(player) + 1) % len(order)] if player in order else order[0]


def passed_over(s: Slots, player: int) -> int:
    """How many players lose a turn to `up_next`. It is -1 for an extra turn, which is nobody's share."""
    order: list[int] = s[slots.ORDER]
    if player not in order or s[slots.UP_NEXT] not in order:
        return 0
    return (order.index(s[slots.UP_NEXT]) - order.index(player)) % len(order) - 1


def earliest(waiting: Sequence[tuple[Any, ...]]) -> tuple[Any, ...]:
    return min(waiting, key=itemgetter(0))


def without_one(items: list[Any], item: Any) -> list[Any]:
    at = items.index(item)
    return items[:at] + items[at + 1 :]


def finish(s: Slots, ending: int | str, value: Any) -> None:
    for one in value or ():
        if one is None or (type(one) is list and None in one):
            raise Fault("none-used", "A winner or a score is `none`.", "Make sure that it has a value by now.")
    s[slots.RESULT] = ending, value
    close(s)


def close(s: Slots) -> None:
    """Clear away what a game that has stopped no longer needs."""
    s[slots.FRAME] = s[slots.SEAT] = None
    s[slots.MOVES] = s[slots.DUE] = s[slots.ANSWERS] = []


def unfinished(s: Slots) -> None:
    finish(s, TURN_LIMIT, None)


def out_of_phases() -> NoReturn:
    hint = "Finish the last phase with an `end` step, or give it `repeat` or `turns`."
    raise Fault("out-of-phases", "The last phase is over, but the game has reached no ending.", hint)


def descend(s: Slots) -> None:
    s[slots.DEPTH] += 1
    s[slots.FUEL] -= 5
    if s[slots.DEPTH] > limits.CALL_DEPTH:
        message = f"Rules have set each other off more than {limits.CALL_DEPTH} deep."
        raise Fault("endless", message, "Give the chain a condition that stops it.")
    if s[slots.FUEL] < 0:
        exhausted()


def exhausted() -> NoReturn:
    message = "This goes on and on without coming to a decision."
    raise Fault("endless", message, "Look for a loop whose condition never changes, or for loops over long lists.")


def made(s: Slots, items: list[Any]) -> list[Any]:
    s[slots.FUEL] -= len(items) >> 2
    return items if s[slots.FUEL] >= 0 else exhausted()


def paid(s: Slots, items: list[Any]) -> list[Any]:
    """Pay for going through a list, and through any lists in it."""
    s[slots.FUEL] -= 1 + (len(items) >> 3)
    if s[slots.FUEL] < 0:
        exhausted()
    if items and type(items[0]) is list:
        for inner in items:
            paid(s, inner)
    return items


def too_many_moves() -> NoReturn:
    message = f"There are more than {limits.MOVES:,} legal moves."
    raise Fault("limit", message, "Split the action into several decisions.")


def nobody() -> NoReturn:
    raise Fault(
        "no-such-player",
        "There is nobody to ask here.",
        "Name a player with `ask:`, and one who isn't `none`.",
    )


def announce(s: Slots, given: tuple[Any, ...]) -> None:
    if s[slots.WITNESS] is not None:
        s[slots.WITNESS].announce(s, given[0], given[1])


def all_announced(s: Slots) -> None:
    if s[slots.WITNESS] is not None:
        s[slots.WITNESS].all_announced()


def probe(s: Slots, point: Probe, value: Any, shown: list[Any] | None = None) -> Any:
    if s[slots.OBSERVER] is not None:
        if shown is not None:
            s[slots.OBSERVER](s, LOCALS, dict(zip(point.shows, shown, strict=True)))
        s[slots.OBSERVER](s, point, value)
    return value


# In code that is watched for what it reads, the observer is a list: of pieces, and of negated slots.
def see(s: Slots, pieces: Any) -> Any:
    """Notes a piece, or each in a list."""
    if isinstance(pieces, list):
        for piece in pieces:
            see(s, piece)
    elif pieces is not None:
        s[slots.OBSERVER].append(pieces)
    return pieces


def see_slot(s: Slots, slot: int) -> int:
    s[slots.OBSERVER].append(-slot)
    return slot
