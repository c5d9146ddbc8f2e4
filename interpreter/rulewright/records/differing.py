"""Where a game first goes differently under edited rules."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from rulewright.records.match import Divergence, Match
from rulewright.records.snapshot import Value, table_of
from rulewright.runtime.state import State

_MOST_NAMED = 8


class Difference(NamedTuple):
    at: int  # the number of steps made
    facts: list[str]


def first_difference(old: Match, new: Match, divergence: Divergence | None) -> Difference | None:
    """`new` and `divergence` are what `old.under(...)` gave."""
    for at, (before, after) in enumerate(zip(old.states, new.states, strict=False)):
        if facts := list(_differences(before, after)):
            return Difference(at, facts)
    return Difference(divergence.at, [divergence.reason]) if divergence else None


def _differences(old: State, new: State) -> Iterator[str]:
    was, now = (table_of(state._engine, state._slots) for state in (old, new))
    # What only one of them has is an edit, and not yet a difference in play.
    changed = [key for key in was if key in now and was[key] != now[key]]
    for key in changed[:_MOST_NAMED]:
        yield _change(key, was[key], now[key])
    if len(changed) > _MOST_NAMED:
        yield f"{len(changed) - _MOST_NAMED} more zones and counters differ."
    if (old.seat, str(old.result)) != (new.seat, str(new.result)):
        yield f"It was: {_standing(old)} It is now: {_standing(new)}"
        return
    for title, one, other in (("No longer legal", old, new), ("Newly legal", new, old)):
        known = set(other.moves()._naming.texts)
        if only := [f"`{text}`" for text in one.moves()._naming.texts if text not in known]:
            yield f"{title}: {_few(only)}."


def _change(key: str, was: Value, now: Value) -> str:
    if isinstance(was, list) and isinstance(now, list) and max(len(was), len(now)) > _MOST_NAMED:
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
