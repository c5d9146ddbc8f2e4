"""What the functions of a `Playable` do in native code, whatever the game."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from rulewright import limits
from rulewright.backends.native.assembly import moves_at, resume
from rulewright.backends.native.bodies.chance import SEED, below
from rulewright.backends.native.bodies.lists import MOST_STRAIN, STRAIN_LEFT, copy_of
from rulewright.backends.native.support import copy_into, word_of
from rulewright.backends.native.words import ADDRESS, WORD
from rulewright.language import slots
from rulewright.language.builtins.flow import DECISION_LIMIT, Record, finish
from rulewright.language.portable import Array, arena_top, blank, give_up, inlined, is_reference, portable, release
from rulewright.language.slots import DECISIONS, FRAME, FUEL, MOVES, RESULT, SEAT, WITNESS, Slots
from rulewright.runtime.alike import BLIND

T = TypeVar("T")
# Where the lists of the opening end, below which nothing is freed until another is loaded; whether the flow has begun
# in it; where the arena is next compacted; and the work that has been done, in simple operations.
MARKS = Array("marks", 4)
FLOOR, HAS_BEGUN, _FULL, WORK = range(4)
_ROOM = 192 << 10  # bytes between compactions, which a processor's cache can hold
_NEVER = 1 << 40
_A_UNIT, _UNPAID = 128, 4_000  # simple operations: in a unit of fuel, and taken to be done without paying
_ENGINE_LISTS = [FRAME, MOVES, slots.ORDER, RESULT, slots.DUE, slots.ANSWERS]


@dataclass(eq=False)
class Rules:
    """What is made for one game."""

    opening: Array
    fired: Array
    fired_in_opening: Array
    with_lists: list[int]  # the slots that may hold one
    flow: Callable[[Record, int | None], Record]  # from its start
    holds: Callable[[int | None], bool]  # every invariant and range. Like `measures`, it is given `me`
    standings: Callable[[], list[int]]
    measures: Callable[[int | None], list[int | None]]


def slots_with_lists(of_rules: list[int]) -> list[int]:
    return _ENGINE_LISTS + of_rules


@inlined
def refuel(s: Slots) -> None:
    s[FUEL] = limits.STEPS
    STRAIN_LEFT[0] = MOST_STRAIN


@inlined
def _count_work(s: Slots) -> None:
    MARKS[WORK] += _UNPAID + (limits.STEPS - s[FUEL]) * _A_UNIT + MOST_STRAIN - STRAIN_LEFT[0]


@portable
def start(s: Slots, seed: int, rules: Rules) -> None:
    copy_into(s, 0, rules.opening)
    copy_into(rules.fired, 0, rules.fired_in_opening)
    s[SEED] = seed
    release(MARKS[FLOOR])
    MARKS[_FULL] = MARKS[FLOOR] + _ROOM
    if MARKS[HAS_BEGUN] == 0:
        refuel(s)
        _go_on(s, rules.flow(None, None))


@portable
def begin(s: Slots, seed: int) -> None:
    """For an imagined game, which frees its lists itself."""
    s[SEED] = -1 - seed
    s[slots.CHANCE] = 0
    MARKS[_FULL] = _NEVER


@portable
def play(s: Slots, at: int, rules: Rules) -> None:
    if arena_top() > MARKS[_FULL]:
        _compact(s, rules)
    refuel(s)
    move: Record = s[MOVES][at]
    if move[0] == BLIND:
        move = move[1][below(s, len(move[1]))]
    s[DECISIONS] += 1
    _go_on(s, resume(s[FRAME], move))


@portable
def _go_on(s: Slots, first: Record) -> None:
    frame = first
    while frame is not None:
        frame = resume(frame, None)
    if s[DECISIONS] >= limits.DECISIONS and s[FRAME] is not None:
        finish(s, DECISION_LIMIT, [])
    _count_work(s)


@portable
def _compact(s: Slots, rules: Rules) -> None:
    """Copies what is live above all else, and then back down to the floor."""
    top = arena_top()
    _copy_live(s, rules)
    live = arena_top() - top
    if live < top - MARKS[FLOOR]:
        release(MARKS[FLOOR])
        _copy_live(s, rules)
    MARKS[_FULL] = arena_top() + _ROOM + 2 * live


@portable
def _copy_live(s: Slots, rules: Rules) -> None:
    for slot in rules.with_lists:
        s[slot] = _moved(s[slot])


@portable
def _moved(value: Any) -> Any:
    return _moved_list(value) if is_reference(value) and word_of(value) & ADDRESS >= MARKS[FLOOR] else value


@portable
def _moved_list(items: Any) -> Any:
    found = blank(len(items))
    for at in range(len(items)):
        found[at] = _moved(items[at])
    return found


@portable
def save(s: Slots) -> list[Any]:
    MARKS[_FULL] = _NEVER
    return copy_of(s)


@portable
def restore(s: Slots, saved: list[Any]) -> None:
    copy_into(s, 0, saved)
    release((word_of(saved) & ADDRESS) + WORD * len(saved))


@portable
def list_moves(s: Slots) -> None:
    refuel(s)
    s[MOVES] = moves_at(s[FRAME])
    _count_work(s)


@portable
def has_moves(s: Slots) -> bool:
    list_moves(s)
    return len(s[MOVES]) > 0


@portable
def _me_in(s: Slots) -> int | None:
    me: int | None = s[slots.ACTIVE] if s[SEAT] is None else s[SEAT]
    return me


@portable
def check(s: Slots, rules: Rules) -> None:
    top = arena_top()
    refuel(s)
    if not rules.holds(_me_in(s)):
        give_up()
    _count_work(s)
    release(top)


@portable
def is_in_range(s: Slots, first: int, openings: list[Any], allowed: list[Any], is_a_run: bool) -> bool:
    """For one counter, which starts at the slot `first`. It may also be `none`, or as it was at first."""
    for at in range(len(openings)):
        value = s[first + at]
        is_allowed = allowed[0] <= value and value <= allowed[-1] if is_a_run else value in allowed
        if not is_allowed and value is not None and value != openings[at]:
            return False
    return True


@portable
def standings(s: Slots, rules: Rules) -> list[int]:
    refuel(s)
    found = or_zeros(rules.standings())
    _count_work(s)
    return found


@portable
def or_zeros(numbers: list[int]) -> list[int]:
    found: list[int] = []
    for number in numbers:
        found.append(0 if number is None else number)
    return found


@portable
def measures(s: Slots, rules: Rules) -> list[int | None]:
    refuel(s)
    found = rules.measures(_me_in(s))
    _count_work(s)
    return found


@portable
def count_rule(s: Slots, fired: list[int], number: int, value: T) -> T:
    if s[WITNESS] is None:  # what is only supposed must not be counted as having happened
        fired[number] += 1
    return value
