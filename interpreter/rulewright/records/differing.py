"""Where a game first goes differently under edited rules."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from rulewright.records.match import Divergence, Match
from rulewright.records.snapshot import Value, table_of, table_seen
from rulewright.runtime.interface import checked_of, engine_of, naming_of, slots_of
from rulewright.runtime.state import State
from rulewright.runtime.wording import HIDDEN

_MOST_NAMED = 8


class PlayDifference(NamedTuple):
    """The first moment at which two sets of rules play a game differently, and how, in sentences."""

    at: int  # the number of steps made
    facts: list[str]


def first_difference(
    old: Match, new: Match, divergence: Divergence | None, seat: int | None = None
) -> PlayDifference | None:
    """`new` and `divergence` are what `old.under(...)` gave. With a seat, only what it can see counts."""
    for at, (before, after) in enumerate(zip(old.states, new.states, strict=False)):
        if facts := list(differences(before, after, seat)):
            return PlayDifference(at, facts)
    return PlayDifference(divergence.at, [divergence.reason]) if divergence else None


def size_differences(old: State, new: State, seat: int) -> list[str]:
    """The zones that hold more or fewer pieces, with no word of which."""
    was, now = _table(old, seat), _table(new, seat)
    zones = [key for key in was if isinstance(was[key], list) and isinstance(now.get(key), list)]
    changed = [key for key in zones if len(was[key]) != len(now[key])]
    return [f"{key} held {len(was[key])}, and now holds {len(now[key])}." for key in changed[:_MOST_NAMED]]


def _table(state: State, seat: int | None) -> dict[str, Value]:
    s = slots_of(state)
    return table_of(checked_of(state), s) if seat is None else table_seen(engine_of(state), s, seat - 1)


def differences(old: State, new: State, seat: int | None = None) -> Iterator[str]:
    """How the same moment differs under two sets of rules, in sentences."""
    was, now = _table(old, seat), _table(new, seat)
    # What only one of them has is an edit, and not yet a difference in play.
    changed = [key for key in was if key in now and was[key] != now[key]]
    for key in changed[:_MOST_NAMED]:
        yield _change(key, was[key], now[key])
    if len(changed) > _MOST_NAMED:
        yield f"{len(changed) - _MOST_NAMED} more zones and counters differ."
    if (old.seat, str(old.result)) != (new.seat, str(new.result)):
        yield f"It was: {_standing(old)} It is now: {_standing(new)}"
        return
    if seat not in (None, new.seat):
        return
    for title, one, other in (("No longer legal", old, new), ("Newly legal", new, old)):
        known = set(naming_of(other.moves()).texts)
        if only := [f"`{text}`" for text in naming_of(one.moves()).texts if text not in known]:
            yield f"{title}: {_few(only)}."


def _change(key: str, was: Value, now: Value) -> str:
    is_long = max(len(was), len(now)) > _MOST_NAMED
    if isinstance(was, list) and isinstance(now, list) and (is_long or {*was, *now} == {HIDDEN}):
        if len(was) == len(now):
            return f"{key} holds as many as it did, but other ones or in another order."
        return f"{key} held {len(was)}, and now holds {len(now)}."
    return f"{key} was {_few(was)}, and is now {_few(now)}."


def _standing(state: State) -> str:
    return str(state.result) if state.over else f"Seat {state.seat}'s decision."


def _few(value: Value) -> str:
    if isinstance(value, str):
        return value
    more = f" and {len(value) - _MOST_NAMED} more" * (len(value) > _MOST_NAMED)
    return ", ".join(value[:_MOST_NAMED]) + more or "empty"
