"""Intervals and tests, from whole-number sums."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from math import exp, hypot, lgamma, log, log1p, pi, sqrt, tan
from statistics import NormalDist

ALPHA = 0.05
Interval = tuple[float, float]


@dataclass(slots=True)
class Sums:
    count: int = 0
    total: int = 0
    squares: int = 0
    nonzero: int = 0

    def add(self, value: int) -> None:
        self.count += 1
        if value:
            self.total += value
            self.squares += value * value
            self.nonzero += 1

    def merge(self, other: Sums) -> None:
        self.count += other.count
        self.total += other.total
        self.squares += other.squares
        self.nonzero += other.nonzero

    @property
    def mean(self) -> float:
        return self.total / self.count if self.count else 0.0

    @property
    def error(self) -> float:
        """The standard error of the mean. It takes two values."""
        return sqrt((self.count * self.squares - self.total**2) / (self.count**2 * (self.count - 1)))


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


def share_interval(hits: int, count: int, alpha: float = ALPHA) -> Interval:
    """Wilson's score interval."""
    if not count:
        return 0.0, 1.0
    z = z_value(alpha)
    middle = (hits + z * z / 2) / (count + z * z)
    reach = z * sqrt(hits * (count - hits) / count + z * z / 4) / (count + z * z)
    return (middle - reach if hits else 0.0), (middle + reach if hits < count else 1.0)


def mean_interval(sums: Sums, alpha: float = ALPHA) -> Interval | None:
    if sums.count < 2:
        return None
    reach = t_value(alpha, sums.count - 1) * sums.error
    return sums.mean - reach, sums.mean + reach


def paired_share_interval(differences: Sums, alpha: float = ALPHA) -> Interval:
    """Agresti and Min's interval for differences of -1, 0 and 1, which has width even if no pair differs."""
    count, total, unequal = differences.count + 2, differences.total, differences.nonzero + 1
    reach = z_value(alpha) * sqrt(unequal - total * total / count) / count
    return max(-1.0, total / count - reach), min(1.0, total / count + reach)


def unpaired_interval(before: Sums, after: Sums, share: bool, alpha: float = ALPHA) -> Interval | None:
    """For the second less the first, from the interval of each (Newcombe's method)."""
    old, new = (share_interval(s.total, s.count, alpha) if share else mean_interval(s, alpha) for s in (before, after))
    if old is None or new is None:
        return None
    below, above = hypot(after.mean - new[0], old[1] - before.mean), hypot(new[1] - after.mean, before.mean - old[0])
    return after.mean - before.mean - below, after.mean - before.mean + above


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


def quantile(counts: Mapping[int, int], share: float) -> int:
    """The least value that this share of the values doesn't exceed."""
    left = share * sum(counts.values())
    for value in sorted(counts):
        left -= counts[value]
        if left <= 0:
            break
    return value
