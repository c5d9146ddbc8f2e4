"""Whether taking moves back would let someone choose again knowing more than they did."""

from collections.abc import Collection

from rulewright.model import slots
from rulewright.records.match import Match


def peek_in(match: Match, to: int, seats: Collection[int]) -> str | None:
    """What those seats have learnt since `states[to]`, in words; None if nothing. In doubt, it is a peek."""
    table, viewers = match.game._engine.table, [seat - 1 for seat in seats]
    for at in range(to, len(match.steps)):
        before, after, chance = match.states[at]._slots, match.states[at + 1]._slots, match.steps[at].chance
        if "dice" in chance:
            return "dice have been rolled"
        if any(before[slots.KNOWN][v].hidden & ~after[slots.KNOWN][v].hidden for v in viewers):
            return "a hidden piece has been seen"
        if chance:
            return "something has been drawn or shuffled"
        if len(after[slots.ANSWERS]) < len(before[slots.ANSWERS]):
            return "secret choices have been shown"
        # No account is kept of who has learnt a secret counter, but a `say` or the result can tell it.
        if any(entry.kind in ("say", "end") for entry in match.told(at + 1)) and any(
            not table.sees_counter(viewer, counter, slot - counter.base)
            for slot, counter in table.counter_at.items()
            if not (counter.per and counter.per.kind == "piece")
            for viewer in viewers
        ):
            return "a secret value may have been told"
    return None
