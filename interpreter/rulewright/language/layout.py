"""What is fixed about the states of one game, in the plain tables that the engine's operations read."""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.language.types import Type


@dataclass(frozen=True, eq=False)
class StateLayout:
    """The lists go by slot, unless they say otherwise, and mean something only at the slot of a zone."""

    seats: int
    pieces: int
    facing: int  # where the face-up flags start, or 0 if pieces are never turned over
    out: int  # where the `out` flags start, or 0 if nobody is ever put out
    turns_are_fixed: bool  # play always goes round all the seats
    ordered: list[bool]
    arrives_up: list[bool]
    family: list[int]  # equal for the zones of one name
    capacity: list[int | None]
    refill_from: list[int | None]
    may_come_short: list[bool]
    holds: list[Type | None]
    host: list[int | None]  # the piece that the zone is attached to
    player_at: list[int | None]
    sides: list[int]  # by piece
    rolled_at: list[int]  # by piece: the slot of the number that a die shows
    parent: list[int]  # by phase: 0 for none
    has_turns: list[bool]  # by phase
    phase_names: list[str]
