"""Chooses which settings to try, where there are too many to try them all."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from math import prod
from random import Random

import numpy as np
from numpy.typing import NDArray

from rulewright.lab.tuning.candidates import ChangeSize, Places, TriedSetting, size_of
from rulewright.lab.tuning.parameters import TunedParameter

POOL = 16  # settings that race at once
_SPREAD = 9  # at first, if they can't all be
_LISTED = 5000  # a space that is no larger can be written out
_GUESSES, _GUESSES_A_ROUND, _GUESSES_AN_ANCHOR = 3000, 3, 6
_INSIDE = 0.25  # of a margin: a guess aims so far inside a range, as one at its very edge can never be confirmed

Floats = NDArray[np.float64]


class Proposer:
    """Gives only settings that are not yet in `tried`. A `limit` is a size of change that they must stay under."""

    def __init__(self, parameters: Sequence[TunedParameter], tried: Mapping[Places, TriedSetting], seed: int) -> None:
        self._parameters, self._tried, self._random = parameters, tried, Random(seed)
        self.home = tuple(parameter.home for parameter in parameters)
        self.count = prod(len(parameter.values) for parameter in parameters)
        self._guessed: Counter[Places] = Counter()

    def first(self) -> list[Places]:
        """All, if they are few. Or else each parameter over its range, with the others left as they are."""
        if self.count <= POOL:
            return list(dict.fromkeys([self.home, *self._all()]))
        each = max(2, _SPREAD // len(self._parameters))
        spread = (
            _with(self.home, axis, round(step * (len(parameter.values) - 1) / (each - 1)))
            for axis, parameter in enumerate(self._parameters)
            for step in range(each)
        )
        return list(dict.fromkeys([self.home, *spread]))

    def near(self, anchor: TriedSetting, known: Sequence[TriedSetting], limit: ChangeSize | None) -> list[Places]:
        """What a model of the figures points to. Once that fails, a step each way along each parameter."""
        guesses = []
        if self._guessed[anchor.places] < _GUESSES_AN_ANCHOR and self.count > POOL:
            guesses = self._untried(self._guesses(anchor, known, limit), limit, _GUESSES_A_ROUND)
            self._guessed[anchor.places] += len(guesses) or _GUESSES_AN_ANCHOR
        return guesses or self._untried(self._steps(anchor.places), limit, POOL // 2)

    def anywhere(self, limit: ChangeSize | None) -> list[Places]:
        """Since a figure need not move one way as a value grows."""
        if self.count <= _LISTED:
            return self._untried(self._random.sample(list(self._all()), self.count), limit, POOL // 2)
        return self._untried((self._scattered(self.home) for _ in range(_LISTED)), limit, POOL // 2)

    def _all(self) -> Iterator[Places]:
        return product(*(range(len(parameter.values)) for parameter in self._parameters))

    def _untried(self, offered: Iterable[Places], limit: ChangeSize | None, most: int) -> list[Places]:
        fresh = (places for places in dict.fromkeys(offered) if places not in self._tried)
        return list(islice((one for one in fresh if not limit or size_of(self._parameters, one) < limit), most))

    def _steps(self, anchor: Places) -> Iterator[Places]:
        """Each goes half way to the nearest setting that was tried on that line, so that together they bisect."""
        for axis, parameter in enumerate(self._parameters):
            yield _with(anchor, axis, parameter.home)
        for axis, parameter in enumerate(self._parameters):
            at, count = anchor[axis], len(parameter.values)
            if not parameter.is_ordered:
                yield from (_with(anchor, axis, other) for other in range(count))
                continue
            on_line = [places[axis] for places in self._tried if _with(places, axis, at) == anchor]
            below = max((other for other in on_line if other < at), default=None)
            above = min((other for other in on_line if other > at), default=None)
            stride = max(1, count // 8)
            yield _with(anchor, axis, max(0, at - stride) if below is None else (at + below) // 2)
            yield _with(anchor, axis, min(count - 1, at + stride) if above is None else (at + above + 1) // 2)

    def _scattered(self, centre: Places) -> Places:
        """Some way off, at any scale from one step to the whole range."""
        random, places = self._random, []
        reach = 2 ** random.uniform(-7, 0)
        for parameter, at in zip(self._parameters, centre, strict=True):
            count, lot = len(parameter.values), random.random()
            if lot < 0.4:
                places.append(at if lot < 0.25 else parameter.home)
            elif parameter.is_ordered:
                places.append(min(count - 1, max(0, round(random.gauss(at, max(0.7, reach * count))))))
            else:
                places.append(random.randrange(count))
        return tuple(places)

    def _guesses(self, anchor: TriedSetting, known: Sequence[TriedSetting], limit: ChangeSize | None) -> list[Places]:
        """Best first, by a straight line through the figures of the settings near the anchor.

        It finds the way along a ridge, where two values must move together and a step of either alone is worse.
        """
        known = [one for one in known if all(estimate.value is not None for estimate in one.estimates)]
        if anchor not in known or len(known) < 3:
            return []
        offered = list(dict.fromkeys(self._scattered(anchor.places) for _ in range(_GUESSES)))
        origin = self._coordinates([anchor.places])
        seen, unseen = self._coordinates([one.places for one in known]) - origin, self._coordinates(offered) - origin
        here = np.array([estimate.value for estimate in anchor.estimates], float)
        rises = np.array([[estimate.value for estimate in one.estimates] for one in known], float) - here
        weights = (
            np.sqrt([[min(one.games, 1024)] for one in known]) / (np.abs(seen).sum(1, keepdims=True) + 0.02) ** 1.5
        )
        slopes = np.linalg.lstsq(seen * weights, rises * weights, rcond=None)[0]

        wanted = [estimate.wanted for estimate in anchor.estimates]
        lows, highs, margins = np.array([(one.low, one.high, one.margin) for one in wanted]).T
        inside = np.minimum(_INSIDE * margins, (highs - lows) / 3)
        figures = here + unseen @ slopes
        misses = np.linalg.norm(
            np.maximum(np.maximum(lows + inside - figures, figures - highs + inside), 0) / margins, axis=1
        )
        bound = _INSIDE if limit else max(_INSIDE, 0.9 * anchor.miss())
        ranked = sorted(
            (round(miss, 3), size_of(self._parameters, places), places)
            for miss, places in zip(misses.tolist(), offered, strict=True)
            if miss < bound
        )
        return [places for *_, places in ranked]

    def _coordinates(self, settings: Sequence[Places]) -> Floats:
        """A number is its share of the range, and each word has a column of its own."""
        columns = []
        for parameter, places in zip(self._parameters, np.array(settings).T, strict=True):
            if parameter.is_ordered:
                numbers = np.array(parameter.values, float)
                columns.append((numbers[places] - numbers[0]) / (numbers[-1] - numbers[0] or 1))
            else:
                columns += [(places == at) / 2 for at in range(len(parameter.values))]
        return np.column_stack(columns)


def _with(places: Places, axis: int, at: int) -> Places:
    return (*places[:axis], at, *places[axis + 1 :])
