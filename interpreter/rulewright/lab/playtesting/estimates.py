"""Estimates with their standard errors. Games that share a seed share their luck, so they count as one trial."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Hashable, Mapping
from math import inf, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulewright.lab.statistics import ALPHA, z_value

Floats = NDArray[np.float64]
Z = z_value(ALPHA)
# Results that never varied don't show how far off a rare one can be, so each error allows for this many such games.
_SURPRISES, _SURPRISES_OF_A_MEAN = 2, 8  # the latter gives a share that is 0 of N about the interval that Wilson's does
_RIDGE = 0.5  # as if each effect had been seen to be nothing in half a trial
_SPARE_TRIALS = 8  # beyond one for each effect


class Estimate(NamedTuple):
    value: float = 0.0
    error: float = inf
    trials: int = 0

    def low(self, z: float = Z) -> float:
        return self.value - z * self.error

    def high(self, z: float = Z) -> float:
        return self.value + z * self.error

    def scaled(self, factor: float, shift: float = 0.0) -> Estimate:
        return Estimate(factor * self.value + shift, abs(factor) * self.error, self.trials)

    def interval(self, least: float = -inf, most: float = inf) -> list[float] | None:
        return None if self.error == inf else [min(max(end, least), most) for end in (self.low(), self.high())]

    def as_json(self, least: float = -inf, most: float = inf) -> dict[str, Any]:
        value = min(max(self.value, least), most) if self.trials else None
        return {"value": value, "interval": self.interval(least, most), "trials": self.trials}


class Mean:
    """The mean of some strata's means. A trial gives a total over one or more games."""

    def __init__(self) -> None:
        # By stratum: the trials, and the sums of totals, counts, their squares and their products.
        self._sums = defaultdict[Hashable, list[float]](lambda: [0.0] * 6)

    def add(self, total: float, count: float = 1, stratum: Hashable = None) -> None:
        if count:
            sums = self._sums[stratum]
            for at, term in enumerate((1, total, count, total * total, count * count, total * count)):
                sums[at] += term

    def estimate(self, surprise: float = 0.5, strata: int = 1) -> Estimate:
        """It has no error until each of so many strata has a trial."""
        found, trials = len(self._sums), int(sum(sums[0] for sums in self._sums.values()))
        if not found:
            return Estimate()
        value = variance = 0.0
        for _, total, count, total_squares, count_squares, products in self._sums.values():
            mean = total / count
            value += mean / found
            variance += max(total_squares - 2 * mean * products + mean * mean * count_squares, 0) / (count * found) ** 2
        if found < strata or trials < found + 2:
            return Estimate(value, inf, trials)
        variance = variance * trials / (trials - found - 1) + _SURPRISES_OF_A_MEAN * (surprise / trials) ** 2
        return Estimate(value, sqrt(variance), trials)


class Effects(NamedTuple):
    """What a regression found, in the order of its `keys`."""

    keys: list[Hashable]
    values: Floats
    covariance: Floats
    information: Floats  # about how many trials each rests on

    def of(self, key: Hashable) -> Estimate:
        if key not in self.keys:
            return Estimate()
        at = self.keys.index(key)
        return Estimate(float(self.values[at]), sqrt(self.covariance[at, at]), round(self.information[at]))

    def among(self, places: list[int]) -> Effects:
        keys = [self.keys[at] for at in places]
        return Effects(keys, self.values[places], self.covariance[np.ix_(places, places)], self.information[places])


class Baseline(NamedTuple):
    """A regression's constant for one side at one lineup."""

    lineup: int
    side: int


class Regression:
    """Least squares with a slight ridge, whose errors allow for rows that come from one trial."""

    def __init__(self) -> None:
        self._columns: dict[Hashable, int] = {}
        self._trials: dict[Hashable, int] = {}
        self._outcomes, self._trial_of = array("d"), array("q")
        self._rows, self._places, self._values = array("q"), array("q"), array("d")

    def add(self, trial: Hashable, causes: Mapping[Any, float], outcome: float) -> None:
        for key, value in causes.items():
            self._rows.append(len(self._outcomes))
            self._places.append(self._columns.setdefault(key, len(self._columns)))
            self._values.append(value)
        self._outcomes.append(outcome)
        self._trial_of.append(self._trials.setdefault(trial, len(self._trials)))

    def fit(self, surprise: float = 0.5) -> Effects | None:
        """None while the trials are too few."""
        keys, trials = list(self._columns), len(self._trials)
        if not keys or trials <= _SPARE_TRIALS:
            return None
        causes, outcomes = np.zeros((len(self._outcomes), len(keys))), np.array(self._outcomes)
        causes[np.array(self._rows), np.array(self._places)] = self._values
        products = causes.T @ causes
        inverse = np.linalg.inv(products + np.diag([1e-6 if isinstance(key, Baseline) else _RIDGE for key in keys]))
        fitted = float(np.sum(inverse * products))  # how many effects were in fact free to move
        rows_a_trial = len(outcomes) / trials
        if trials - fitted / rows_a_trial < _SPARE_TRIALS:
            return None
        values = inverse @ (causes.T @ outcomes)
        residuals = (outcomes - causes @ values) * len(outcomes) / (len(outcomes) - fitted)
        by_trial = np.zeros((trials, len(keys)))
        np.add.at(by_trial, np.array(self._trial_of), causes * residuals[:, None])
        covariance = inverse @ by_trial.T @ by_trial @ inverse
        # Of something rare, its own few residuals say little, so it is given at least the scatter of them all.
        information = np.diag(products)
        usual = np.sum(inverse @ products * inverse, axis=1) * np.mean(residuals**2)
        is_rare = information < 100
        covariance += np.diag(np.maximum(usual - np.diag(covariance), 0) * is_rare)
        covariance += np.diag(_SURPRISES * (surprise / (information + _RIDGE)) ** 2)
        return Effects(keys, values, covariance, information)
