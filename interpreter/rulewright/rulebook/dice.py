"""The dice that the rules roll, and that are no pieces."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from rulewright.model import ir
from rulewright.model.reach import all_roots
from rulewright.model.ruleset import Ruleset
from rulewright.rulebook.book import BookEntry
from rulewright.rulebook.reachability import reachable_parts

_USUAL_SIDES = 6


class LooseDice(NamedTuple):
    """Those with one number of sides."""

    sides: int
    most: int  # that any fixed roll takes
    may_need_more: bool


def loose_dice(ruleset: Ruleset) -> list[LooseDice]:
    """A die whose number of sides is worked out in play is left out."""
    counts: dict[int, list[int | None]] = {}
    for call in (one for one in reachable_parts(all_roots(ruleset)) if isinstance(one, ir.Apply) and ir.is_chance(one)):
        fixed = [arg.value if isinstance(arg, ir.Const) else None for arg in call.args]
        if call.function.name == "roll_off":
            counts.setdefault(_USUAL_SIDES, []).append(1)
        elif call.function.name == "roll" and (sides := [*fixed, _USUAL_SIDES][1]) and fixed[0] != 0:
            counts.setdefault(sides, []).append(fixed[0])
    return [LooseDice(sides, max(one or 1 for one in each), None in each) for sides, each in sorted(counts.items())]


def dice_entries(ruleset: Ruleset) -> Iterator[BookEntry]:
    for dice in loose_dice(ruleset):
        how_many = "Some dice" if dice.may_need_more else "1 die" if dice.most == 1 else f"{dice.most:,} dice"
        yield BookEntry(f"{how_many} with {dice.sides:,} sides", "")
