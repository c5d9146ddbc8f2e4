"""Tells a thing that is out of line with its peers from one that is only the best or the worst of them.

Cards are meant to differ. So each is set against what the others give at its cost, and must stand out both from the
noise, with allowance for how many are tested, and from the spread that the others truly have.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from math import hypot, sqrt
from typing import NamedTuple

import numpy as np

from rulewright.lab.playtesting.estimates import Effects, Estimate, Floats
from rulewright.lab.playtesting.games import Usage
from rulewright.lab.statistics import share_interval, z_value

MARGIN = 0.04  # of a win. A smaller difference is no flaw
_MARGIN_OF_TWO = 0.2  # where there is no spread to go by
_ALPHA = 0.012
_MOST_SET_ASIDE = 6
_FEWEST_DRAWN = 12  # games
_RULED_OUT = 2.5  # standard errors


class Comparand(NamedTuple):
    """One thing beside its peers."""

    key: Hashable
    strength: Estimate
    expected: float  # by its peers
    excess: Estimate
    bar: float  # the excess that would be out of line, if there were no noise
    z: float
    is_out_of_line: bool
    is_suspect: bool
    is_open: bool  # more games could change the verdict


def compare_peers(effects: Effects, costs: Mapping[Hashable, float], scale: float = 1.0) -> list[Comparand]:
    """`scale` is what a win is worth, in the unit of the effects."""
    count = len(effects.keys)
    if count < 2:
        return []
    judge = _PeerJudge(effects, np.array([costs.get(key, 0.0) for key in effects.keys]), scale)
    # Two flaws would hide each other, so the furthest few are set aside in turn (Rosner's procedure).
    kept = left = list(range(count))
    for _ in range(min(max(1, (count - 1) // 3), _MOST_SET_ASIDE) if count > 2 else 0):
        furthest = judge.furthest(left)
        left = [at for at in left if at != furthest]
        if judge.beside(furthest, left).is_out_of_line:
            kept = left
    judged = [judge.beside(at, [other for other in kept if other != at]) for at in range(count)]
    return [one._replace(is_out_of_line=False) if at in kept and count > 2 else one for at, one in enumerate(judged)]


def with_margins(by_wins: Comparand, by_margin: Comparand) -> Comparand:
    """A win rate can rise only so far, and says nothing of how a game was won, so the final margin often tells sooner.

    What is out of line by that counts if it also has a clear effect on winning.
    """
    gain = by_wins.excess.value if by_margin.excess.value > 0 else -by_wins.excess.value
    surplus = (gain - MARGIN) / by_wins.excess.error
    if by_wins.is_out_of_line or not (by_margin.is_out_of_line or by_margin.is_suspect):
        return by_wins
    if by_margin.is_out_of_line and surplus > 2.5:
        return by_wins._replace(is_out_of_line=True, is_open=by_margin.is_open or surplus < 3.5)
    if by_margin.is_open or (by_margin.is_out_of_line and surplus > -2 and by_wins.excess.error > MARGIN / 4):
        return by_wins._replace(is_suspect=surplus > 0, is_open=True)
    return by_wins


def shunned_among(usage: Mapping[str, Usage]) -> list[str]:
    """The one or two that are played far less than any other. Where rates tail off, as a run of ranks' do, none is."""
    rates = sorted((one.taken / one.offered, name) for name, one in usage.items() if one.offered >= _FEWEST_DRAWN)
    usual = rates[len(rates) // 2][0] if rates else 0
    seldom = [name for rate, name in rates if rate < usual / 4]
    if not 0 < len(seldom) <= 1 + len(rates) // 20:
        return []
    most = max(share_interval(usage[name].taken, usage[name].offered)[1] for name in seldom)
    return seldom if most < rates[len(seldom)][0] / 3 else []


def if_shunned(one: Comparand, scale: float) -> Comparand:
    """What players leave in their hands is too weak if drawing it is any clear loss, however its peers are spread."""
    if one.is_out_of_line:
        return one
    excess, margin = one.excess, MARGIN * scale
    is_out = excess.high(_RULED_OUT) < 0 and excess.value < -margin
    is_open = excess.high(_RULED_OUT + 1) > 0 and excess.low() < -margin and excess.error > margin / 8
    return one._replace(bar=margin, z=_RULED_OUT, is_out_of_line=is_out, is_suspect=excess.value < 0, is_open=is_open)


class _Prediction(NamedTuple):
    """Of one thing, from its peers."""

    weights: Floats
    freedom: int
    spread: float  # of their true strengths round what is predicted for them, erring on the wide side
    least_spread: float


class _PeerJudge:
    def __init__(self, effects: Effects, costs: Floats, scale: float) -> None:
        self._effects, self._costs, self._scale = effects, costs, scale
        self._noise = np.diag(effects.covariance)

    def furthest(self, among: list[int]) -> int:
        values, noise = self._effects.values[among], self._noise[among]
        distances = np.abs(values - np.median(values))
        nearest_first = np.argsort(distances / np.sqrt(noise + np.median(distances) ** 2), kind="stable")
        candidates = [among[int(at)] for at in nearest_first[-8:]]

        def distance(at: int) -> float:
            one = self.beside(at, [other for other in among if other != at])
            return abs(one.excess.value) / hypot(one.z * one.excess.error, one.bar)

        return max(candidates, key=distance)

    def beside(self, at: int, peers: list[int]) -> Comparand:
        effects, count = self._effects, len(self._effects.keys)
        fit = level = self._fitted(at, peers, by_cost=False)
        if len(peers) > 2 and np.ptp(self._costs[peers]) > 0:
            line = self._fitted(at, peers, by_cost=True)
            fit = line if line.spread < 0.8 * level.spread else level
        contrast = np.zeros(count)
        contrast[peers], contrast[at] = -fit.weights, 1
        key, strength = effects.keys[at], effects.of(effects.keys[at])
        value, error = float(contrast @ effects.values), sqrt(contrast @ effects.covariance @ contrast)
        size, z = abs(value), z_value(_ALPHA / count)
        margin = self._scale * (MARGIN if fit.freedom else _MARGIN_OF_TWO)
        spreads = max(2.5, z_value(0.1 / count)) + 2 / max(fit.freedom, 1)
        reach, least_reach = (
            spreads * sqrt(1 + fit.weights @ fit.weights) * spread for spread in (fit.spread, fit.least_spread)
        )
        # A cheap card that is good for its cost is not too strong unless it is also better than most.
        is_so_outright = value * (strength.value - level.weights @ effects.values[peers]) > 0
        is_out = bool(is_so_outright and size > hypot(z * error, reach) and size - 2 * error > margin)
        bar = max(margin, least_reach)
        if is_out:
            is_open = size < max(hypot(z * error, reach) + error / 2, max(margin, reach) + _RULED_OUT * error)
        else:
            is_open = size + _RULED_OUT * error > 1.5 * bar
        return Comparand(
            *(key, strength, strength.value - value, Estimate(value, error, strength.trials), bar, z),
            is_out_of_line=is_out,
            is_suspect=bool(is_so_outright and size > max(margin, 0.8 * reach, (z - 0.8) * error)),
            is_open=is_open and error > bar / 8,
        )

    def _fitted(self, at: int, peers: list[int], by_cost: bool) -> _Prediction:
        values, noises = self._effects.values[peers], self._noise[peers]
        terms = np.vander(self._costs[[*peers, at]], 1 + by_cost)
        trust = 1 / (noises + np.median(noises) + np.var(values))
        solver = np.linalg.pinv(terms[:-1].T @ (terms[:-1] * trust[:, None])) @ (terms[:-1].T * trust)
        freedom = len(peers) - terms.shape[1]
        if not freedom:
            return _Prediction(terms[-1] @ solver, 0, 0.0, 0.0)
        residuals = values - terms[:-1] @ (solver @ values)
        scatter = np.average(residuals**2, weights=trust) * len(peers) / freedom
        # The noise is taken out of the scatter. A few peers may look alike by chance, which leaves that unsure.
        noise, unsure = np.average(noises, weights=trust), sqrt(2 / freedom)
        spread = sqrt(max(scatter - (1 - min(unsure / 2, 1)) * noise, 0) + 2 * noise / freedom)
        return _Prediction(terms[-1] @ solver, freedom, spread, sqrt(max(scatter - (1 + 2 * unsure) * noise, 0)))
