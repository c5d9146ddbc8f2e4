"""Intervals and tests, from whole-number sums."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil, exp, floor, hypot, lgamma, log, log1p, log10, pi, sqrt, tan
from statistics import NormalDist

ALPHA = 0.05
ENOUGH = 125  # games; with fewer, a kind of game that never came up could still be more than 3% of all games
Interval = tuple[float, float]

TRUSTED = 2 / 3  # of a gap that caught the eye, which tends to be wider than the true one
_FAR = 10
_POWER = 0.9  # the chance that a suggested number of games settles its question


@dataclass(slots=True)
class Sums:
    """What is kept of a figure that each game has once. It is the same however the games are split into batches."""

    count: int = 0
    total: int = 0
    squares: int = 0
    nonzero: int = 0
    lowest: int = 0
    highest: int = 0
    at_lowest: int = 0  # how many values equal it
    at_highest: int = 0

    def add(self, value: int, times: int = 1) -> None:
        if not self.count:
            self.lowest = self.highest = value
        self.count += times
        if value:
            self.total += value * times
            self.squares += value * value * times
            self.nonzero += times
        if value == self.lowest:
            self.at_lowest += times
        elif value < self.lowest:
            self.lowest, self.at_lowest = value, times
        if value == self.highest:
            self.at_highest += times
        elif value > self.highest:
            self.highest, self.at_highest = value, times

    def merge(self, other: Sums) -> None:
        if not other.count:
            return
        if not self.count or other.lowest < self.lowest:
            self.lowest, self.at_lowest = other.lowest, 0
        if not self.count or other.highest > self.highest:
            self.highest, self.at_highest = other.highest, 0
        if other.lowest == self.lowest:
            self.at_lowest += other.at_lowest
        if other.highest == self.highest:
            self.at_highest += other.at_highest
        self.count += other.count
        self.total += other.total
        self.squares += other.squares
        self.nonzero += other.nonzero

    @property
    def mean(self) -> float:
        return self.total / self.count if self.count else 0.0

    @property
    def variance(self) -> float:
        """That of the values themselves, with no allowance for their being a sample."""
        return (self.count * self.squares - self.total**2) / self.count**2

    @property
    def deviation(self) -> float:
        """The sample's standard deviation. It takes two values."""
        return sqrt(self.variance * self.count / (self.count - 1))

    @property
    def unusual(self) -> int:
        """How many values differ from the usual one: zero, the lowest or the highest, whichever is commonest."""
        return min(self.nonzero, self.count - self.at_lowest, self.count - self.at_highest)


@dataclass(frozen=True)
class Trials:
    """Hits in trials of which one game can give several, such as the holders of a piece.

    The trials of one game hang together, so what is summed is each game's own numbers of trials and hits.
    """

    hits: int
    count: int
    hit_squares: int
    count_squares: int
    products: int  # of hits and trials

    @property
    def design_effect(self) -> float:
        """How many of these trials tell as much as one independent trial: 1 if no game has two."""
        rate = self.hits / self.count
        residuals = self.hit_squares - 2 * rate * self.products + rate * rate * self.count_squares
        worst = self.count_squares / self.count  # if the trials of a game always agree
        # Few hits, or few misses, can't show how far trials agree. So one more game is taken to be of the worst kind.
        return (residuals / worst + worst) / (self.count * rate * (1 - rate) / worst + 1)

    def interval(self, alpha: float = ALPHA) -> Interval:
        effect = self.design_effect
        return share_interval(self.hits / effect, self.count / effect, alpha)


def z_value(alpha: float) -> float:
    """How many standard errors each way leave out `alpha` of a normal distribution."""
    return -NormalDist().inv_cdf(alpha / 2)


def t_value(alpha: float, freedom: int) -> float:
    """The same for Student's t: exact for one or two degrees of freedom, then by Fisher's series."""
    if freedom == 1:
        return 1 / tan(pi * alpha / 2)
    if freedom == 2:
        return sqrt(2 / (alpha * (2 - alpha)) - 2)
    z = z_value(alpha)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))


def share_interval(hits: float, count: float, alpha: float = ALPHA) -> Interval:
    """Wilson's score interval, as Brown, Cai and DasGupta modify it for very few hits or misses."""
    if not count:
        return 0.0, 1.0
    return _least_share(hits, count, alpha), 1 - _least_share(count - hits, count, alpha)


def _least_share(hits: float, count: float, alpha: float) -> float:
    if hits <= 0:
        return 0.0
    z = z_value(alpha)
    wilson = (hits + z * z / 2 - z * sqrt(hits * (count - hits) / count + z * z / 4)) / (count + z * z)
    if hits >= count:  # the exact bound is the lower of the two for a handful of games
        return min(wilson, exp(log(alpha) / count))
    if hits > (3 if count > 50 else 2):
        return wilson
    # Here Wilson's bound misses a rare event up to one time in six. This is Poisson's, in Byar's approximation.
    poisson = hits * max(0.0, 1 - 1 / (9 * hits) - z_value(2 * alpha) / (3 * sqrt(hits))) ** 3
    return min(wilson, poisson / count)


def mean_interval(sums: Sums, alpha: float = ALPHA, unseen: float | None = None) -> Interval | None:
    """Student's interval, widened to allow for games that come too seldom for the sample to have its share of them.

    Values that never vary say nothing of how far off a rare game may be, so `unseen` is assumed.
    """
    mean = sums.mean
    if sums.count < 2:
        return None
    if not sums.unusual:
        reach = _score_reach(sums, unseen_distance(mean, sums.count) if unseen is None else unseen, alpha)
        return mean - reach, mean + reach
    student = _student_reach(sums, alpha)
    beyond = 2 * (sums.highest - sums.lowest) / sums.unusual  # a few odd games don't show how odd one can be
    below = _score_reach(sums, mean - sums.lowest + beyond, alpha)
    above = _score_reach(sums, sums.highest - mean + beyond, alpha)
    return mean - max(student, below), mean + max(student, above)


def unseen_distance(size: float, games: int, unit: int = 1) -> float:
    """How far from a figure of this size a game that never came up is taken to be.

    A short run can miss a kind of game that is quite common, so it assumes far worse than a long one.
    """
    return max(abs(size), unit) * (_FAR if games < ENOUGH else 1)


def _student_reach(sums: Sums, alpha: float) -> float:
    return t_value(alpha, sums.count - 1) * sums.deviation / sqrt(sums.count) if sums.count > 1 else 0.0


def _score_reach(sums: Sums, distance: float, alpha: float) -> float:
    """How far the true mean may lie toward a value at this distance, if such values are commoner than they seemed.

    Wilson's reasoning, for any numbers: the variance is that of the sample with enough of those values mixed in to
    move its mean so far. For zeros and ones it gives Wilson's interval.
    """
    if distance <= 0:
        return 0.0
    z_squared = z_value(alpha) ** 2
    weight, pull = sums.count + z_squared, z_squared * (distance - sums.variance / distance) / 2
    return (pull + sqrt(pull * pull + weight * z_squared * sums.variance)) / weight


def paired_share_interval(differences: Sums, alpha: float = ALPHA) -> Interval:
    """For differences of -1, 0 and 1, whose extremes are known. So it has width even if no pair differs."""
    mean, student = differences.mean, _student_reach(differences, alpha)
    below, above = (max(student, _score_reach(differences, distance, alpha)) for distance in (1 + mean, 1 - mean))
    return max(-1.0, mean - below), min(1.0, mean + above)


def bounded_interval(sums: Sums, most: int, alpha: float = ALPHA) -> Interval:
    """For the mean, as a share of `most`, of values that can run from 0 to that. It has width even if none differs."""
    mean, student = sums.mean, _student_reach(sums, alpha)
    below, above = (max(student, _score_reach(sums, distance, alpha)) for distance in (mean, most - mean))
    return max(0.0, (mean - below) / most), min(1.0, (mean + above) / most)


def unpaired_interval(before: Sums, after: Sums, share: bool, alpha: float = ALPHA, unit: int = 1) -> Interval | None:
    """For the second less the first, from the interval of each (Newcombe's method)."""
    old, new = (
        share_interval(sums.total, sums.count, alpha)
        if share
        else mean_interval(sums, alpha, unseen_distance(sums.mean, sums.count, unit))
        for sums in (before, after)
    )
    if old is None or new is None:
        return None
    below, above = hypot(after.mean - new[0], old[1] - before.mean), hypot(new[1] - after.mean, before.mean - old[0])
    return after.mean - before.mean - below, after.mean - before.mean + above


def misses(interval: Interval | None, value: float) -> bool:
    return interval is not None and not interval[0] <= value <= interval[1]


def at_least(hits: int, count: int, chance: float) -> float:
    """The exact probability of that many hits or more."""
    if hits <= 0 or chance >= 1:
        return 1.0
    if hits > count or chance <= 0:
        return 0.0
    if hits < count * chance:  # sum the short tail, whose terms fall away
        return 1 - at_least(count - hits + 1, count, 1 - chance)
    ways = lgamma(count + 1) - lgamma(hits + 1) - lgamma(count - hits + 1)
    total = term = exp(ways + hits * log(chance) + (count - hits) * log1p(-chance))
    for so_far in range(hits, count):
        term *= (count - so_far) / (so_far + 1) * chance / (1 - chance)
        total += term
        if term <= total * 1e-15:
            break
    return min(total, 1.0)


def at_most(hits: int, count: int, chance: float) -> float:
    return at_least(count - hits, count, 1 - chance)


def tails(hits: int, count: int, chance: float, design_effect: float = 1) -> tuple[float, float]:
    """The probabilities of so many hits or more, and of so few or fewer. Trials that hang together count as fewer."""
    effect = max(1.0, round(design_effect, 9))
    trials = ceil(count / effect)
    rounded_down, rounded_up = hits * trials // count, -(-hits * trials // count)
    return at_least(rounded_down, trials, chance), at_most(rounded_up, trials, chance)


def trials_to_tell(rate: float, other: float, alpha: float) -> float:
    """About how many trials at one rate show that it isn't the other, by a one-sided test at `alpha`."""
    spread = z_value(2 * alpha) * sqrt(other * (1 - other)) + NormalDist().inv_cdf(_POWER) * sqrt(rate * (1 - rate))
    return (spread / (rate - other)) ** 2


def values_to_tell(sums: Sums, alpha: float) -> float:
    """About how many values like these show that their mean isn't zero, by a two-sided test at `alpha`."""
    return ((z_value(alpha) + NormalDist().inv_cdf(_POWER)) * sums.deviation / (TRUSTED * sums.mean)) ** 2


def round_up(games: float) -> int:
    """To one significant figure."""
    step: int = 10 ** floor(log10(games))
    return ceil(games / step) * step


def quantile(counts: Mapping[int, int], share: float) -> int:
    """The least value that this share of the values doesn't exceed."""
    left = share * sum(counts.values())
    for value in sorted(counts):
        left -= counts[value]
        if left <= 0:
            break
    return value
