"""Makes the fixed tables of a checked ruleset."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from rulewright.language.layout import StateLayout
from rulewright.language.types import PLAYER
from rulewright.model.ruleset import Ruleset, Zone

T = TypeVar("T")


def layout_of(ruleset: Ruleset) -> StateLayout:
    zones = {zone.name: zone for zone in ruleset.zones}

    def by_slot(fact: Callable[[Zone, int], T], otherwise: T) -> list[T]:
        """`fact` is given a zone, and whose it is."""
        table = [otherwise] * ruleset.size
        for zone in (*ruleset.zones, *ruleset.boxes.values()):
            table[zone.slots.start : zone.slots.stop] = [fact(zone, slot - zone.base) for slot in zone.slots]
        return table

    def refill_from(zone: Zone, subject: int) -> int | None:
        source = zones.get(zone.refill_from or "")
        return source.base + (subject if source.per else 0) if source else None

    rolled = {one.per.name: one.base for one in ruleset.counters if one.built_in and one.per and one.per != PLAYER}
    phases = ruleset.phases.values()
    return StateLayout(
        seats=ruleset.seats,
        pieces=len(ruleset.pieces),
        facing=ruleset.facing_base or 0,
        out=ruleset.out_base or 0,
        turns_are_fixed=not (ruleset.reorders_turns or ruleset.out_base or ruleset.automata),
        ordered=by_slot(lambda zone, _: zone.ordered, False),
        arrives_up=by_slot(lambda zone, _: zone.seen_by == "everyone", False),
        family=by_slot(lambda zone, _: zone.slots.start, 0),
        capacity=by_slot(lambda zone, _: zone.capacity, None),
        refill_from=by_slot(refill_from, None),
        may_come_short=by_slot(lambda zone, _: zone.may_come_short, False),
        holds=by_slot(lambda zone, _: zone.holds, None),
        host=by_slot(lambda zone, subject: subject if zone.per and zone.per.kind == "piece" else None, None),
        player_at=by_slot(lambda zone, subject: subject if zone.per == PLAYER else None, None),
        sides=[ruleset.components[piece.component].sides or 1 for piece in ruleset.pieces],
        rolled_at=[rolled.get(piece.component, 0) + number for number, piece in enumerate(ruleset.pieces)],
        parent=[0, *(ruleset.phases[phase.parent].numbers.start if phase.parent else 0 for phase in phases)],
        has_turns=[False, *(phase.turns is not None for phase in phases)],
        phase_names=["", *ruleset.phases],
    )
