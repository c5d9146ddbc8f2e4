"""One setting of the parameters, with what its games have shown."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import hypot, prod

from rulewright.lab.statistics import ENOUGH
from rulewright.lab.tally import Tally
from rulewright.lab.tuning.aims import Aim, AimEstimate
from rulewright.lab.tuning.parameters import Tunable, TunedParameter

Places = tuple[int, ...]  # of its value among each parameter's
ChangeSize = tuple[float, int]  # the shares of their ranges that the values move, added up; and how many move

SURE = 0.995  # it is high since each setting is looked at many times
RULED_OUT = 2.6  # standard errors


@dataclass(eq=False)
class TriedSetting:
    """Its games are those numbered from 1, so that any two settings are compared on the same deals and dice."""

    changes: dict[str, Tunable]  # none for the game as it stands
    aims: Sequence[Aim]
    places: Places = ()
    size: ChangeSize = (0.0, 0)
    tally: Tally = field(default_factory=Tally)
    refusal: str | None = None  # why the rules can't be loaded with it
    _estimated: tuple[int, list[AimEstimate]] = (-1, [])

    @property
    def games(self) -> int:
        return self.tally.games

    @property
    def estimates(self) -> list[AimEstimate]:
        if self._estimated[0] != self.games:
            self._estimated = self.games, [one for aim in self.aims for one in aim.estimates(self.tally)]
        return self._estimated[1]

    @property
    def chance(self) -> float:
        """That it meets every aim."""
        return prod(one.chance for one in self.estimates)

    def miss(self, errors: float = 0) -> float:
        """How far it is from the aims, in their margins, given the benefit of so many standard errors."""
        return hypot(*(one.outside(errors) for one in self.estimates))

    @property
    def is_sure(self) -> bool:
        return self.games >= ENOUGH and self.chance >= SURE

    @property
    def may_meet(self) -> bool:
        """A figure that no game has had yet may only be rare."""
        return all(self.games < ENOUGH if one.value is None else not one.outside(RULED_OUT) for one in self.estimates)


def size_of(parameters: Sequence[TunedParameter], places: Places) -> ChangeSize:
    sizes = [parameter.sizes[at] for parameter, at in zip(parameters, places, strict=True)]
    return round(sum(sizes), 9), sum(size > 0 for size in sizes)


def changes_of(parameters: Sequence[TunedParameter], places: Places) -> dict[str, Tunable]:
    return {one.name: one.values[at] for one, at in zip(parameters, places, strict=True) if one.is_change(at)}
