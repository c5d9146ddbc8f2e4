"""What a designer wants of a game, and how near some games come to it."""

from __future__ import annotations

import re
from collections.abc import Callable
from enum import StrEnum, auto
from functools import partial
from math import inf
from statistics import NormalDist, fmean
from typing import NamedTuple, NoReturn

from rulewright.lab.fairness import CLOSE
from rulewright.lab.figures import CountedBy, Figure, FigureKind
from rulewright.lab.simulator import Simulator
from rulewright.lab.statistics import ALPHA, ENOUGH, Interval, mean_interval, share_interval, unseen_distance, z_value
from rulewright.lab.tally import Tally
from rulewright.lab.wording import OUTCOME_LABELS, PACE_LABELS, seats_named
from rulewright.problems import refuse, suggest
from rulewright.spelling import nearest

EVEN = 0.03  # how far from its fair part of the wins a seat may be
_Z = z_value(ALPHA)
_NUMBER = r"\s*([-+]?(?:[0-9]{1,12}(?:\.[0-9]{1,12})?|\.[0-9]{1,12}))\s*(%?)\s*"
_RANGE = re.compile(rf"(?:{_NUMBER})?\s*(?:\.\.|to)\s*(?:{_NUMBER})?")
_HOW = "Write `even`, or a figure and a range, such as `turns=20..30`, `turns=..30` or `draws=0..5%`."
_PREFIXES = {FigureKind.OUTCOME: "", FigureKind.PACE: "", FigureKind.WINS: "wins"}
_NAMELESS = (FigureKind.OFFERED,)


class AimVerdict(StrEnum):
    """From best to worst."""

    MET = auto()
    UNCLEAR = auto()
    MISSED = auto()


class Wanted(NamedTuple):
    """The range that a figure should be in. An open end is infinite."""

    low: float
    high: float
    is_share: bool

    @property
    def margin(self) -> float:
        """A difference that matters. Misses are counted in these, and an interval may stick out by one."""
        ends = [end for end in (self.low, self.high) if abs(end) != inf]
        if self.is_share:
            return min(CLOSE, max(0.01, min(self.high, 1.0) - max(self.low, 0.0)))
        return max(0.05 * max(map(abs, ends), default=0), (ends[-1] - ends[0]) / 4 if ends else 0, 0.03)


class AimEstimate(NamedTuple):
    """One figure of an aim, in some games. Its value is None if none of them had it."""

    label: str
    wanted: Wanted
    value: float | None
    interval: Interval
    is_constant: bool = False  # a mean that was the same in each of enough games

    def outside(self, errors: float = 0) -> float:
        """By how many margins it misses, given the benefit of so many standard errors."""
        if self.value is None:
            return inf
        below, above = self._errors
        too_low, too_high = (
            self.wanted.low - self.value - errors * above,
            self.value - errors * below - self.wanted.high,
        )
        return max(too_low, too_high, 0.0) / self.wanted.margin

    @property
    def _errors(self) -> tuple[float, float]:
        """The standard errors downward and upward, which differ where a figure is skewed."""
        value = self.value or 0.0
        if self.is_constant and self.wanted.low <= value <= self.wanted.high:
            return 0.0, 0.0
        return (value - self.interval[0]) / _Z, (self.interval[1] - value) / _Z

    @property
    def chance(self) -> float:
        """That the true figure is in the range, going by these games alone."""
        if self.value is None:
            return 0.0
        return max(0.0, 1 - self._beyond(self.wanted.high, 1) - self._beyond(self.wanted.low, -1))

    def _beyond(self, end: float, way: int) -> float:
        gap = way * (end - (self.value or 0.0))
        error = self._errors[(gap >= 0) == (way > 0)]
        return NormalDist().cdf(-gap / error) if error and abs(gap) != inf else float(gap < 0)

    def verdict(self, games: int) -> AimVerdict:
        if self.value is None:
            return AimVerdict.MISSED if games >= ENOUGH else AimVerdict.UNCLEAR
        (low, high, _), margin = self.wanted, self.wanted.margin
        if self.interval[1] < low or self.interval[0] > high or (self.is_constant and self.outside()):
            return AimVerdict.MISSED
        is_near = low - margin <= self.interval[0] and self.interval[1] <= high + margin
        return AimVerdict.MET if is_near and not self.outside() else AimVerdict.UNCLEAR

    @property
    def is_settled(self) -> bool:
        """Whether the whole interval is in the range."""
        return self.value is not None and not self.outside(-_Z)


class Aim(NamedTuple):
    """An aim as it was written. One can have several figures, as `even` has one for each seat."""

    text: str
    is_share: bool
    estimates: Callable[[Tally], list[AimEstimate]]


def aim_of(text: str, simulator: Simulator) -> Aim:
    name, equals, wanted = (part.strip() for part in text.partition("="))
    if name.lower() == "even":
        return _even(text, wanted if equals else f"{100 * EVEN}%", simulator)
    figures = _figures_by_name(simulator)
    if not re.fullmatch(r"[^\s<>~:]+", name):
        _refuse(text, _HOW)
    if name not in figures:
        close = nearest(name, ["even", *figures]) or next((one for one in figures if one.endswith(f".{name}")), None)
        main = [one for one in figures if not one.startswith(("action.", "rule.")) and not one[-1].isdecimal()]
        hint = f"Did you mean `{close}`?" if close else suggest(name, ["even", *main[:23]])
        refuse("bad-setting", f"This game has no figure called `{name}` to aim at.", hint)
    some = figures[name]
    is_share = not some or simulator.is_share(some[0])
    is_count = not some or some[0].kind not in (FigureKind.MEASURE, FigureKind.SCORE)
    label, within = _label(name, some), _wanted(text, name, wanted, is_share, is_count)
    return Aim(text, is_share, lambda tally: [_estimate(label, within, some, tally)])


def _refuse(text: str, hint: str) -> NoReturn:
    refuse("bad-setting", f"`{text}` is not an aim.", hint)


def _figures_by_name(simulator: Simulator) -> dict[str, list[Figure]]:
    """As the table of games heads its columns. A figure of each seat's, without a seat, is the mean over them."""
    named: dict[str, list[Figure]] = {"wins": []}
    for figure in (*simulator.figures, *simulator.scores):
        if figure.by != CountedBy.PLAYER and figure.kind not in _NAMELESS:
            name = ".".join(filter(None, (_PREFIXES.get(figure.kind, figure.kind), figure.name)))
            if figure.seat:
                named[f"{name}.{figure.seat}"] = [figure]
            if figure.kind != FigureKind.WINS:
                named.setdefault(name, []).append(figure)
    return named


def _label(name: str, figures: list[Figure]) -> str:
    if not figures:
        return "Games that are won"
    if figures[0].kind == FigureKind.WINS:
        return f"Seat {figures[0].seat} wins"
    return (OUTCOME_LABELS | PACE_LABELS).get(name, name)


def _wanted(text: str, name: str, written: str, is_share: bool, is_count: bool) -> Wanted:
    found = _RANGE.fullmatch(written) or _RANGE.fullmatch(f"{written}..{written}")
    if not found or not (found[1] or found[3]):
        _refuse(text, f"Give it a range with two dots, as in `{name}={'0..5%' if is_share else '20..30'}`.")
    in_percent = bool(found[2] or found[4])
    ends = [float(end) / (100 if in_percent else 1) if end else None for end in (found[1], found[3])]
    given = sorted(end for end in ends if end is not None)
    if in_percent and not is_share:
        _refuse(text, f"`{name}` is a mean over games and not a share of them, so leave out the `%`.")
    if is_share and not in_percent and given[-1] >= 1:
        _refuse(text, f"`{name}` is a share of the games, so write it with a percent sign: `{name}={written}%`.")
    if is_share and given[-1] > 1:
        _refuse(text, "A share runs from 0% to 100%.")
    if (is_share or is_count) and given[0] < 0:
        _refuse(text, f"`{name}` is never below 0.")
    low, high = (-inf if ends[0] is None else given[0]), (inf if ends[1] is None else given[-1])
    if low == high:  # no mean is ever exactly so much
        room = 0.01 if is_share else max(0.05 * abs(low), 0.03)
        low, high = low - room, high + room
    # An end that the figure can't pass is no limit, and an interval that touches it must not count against the aim.
    return Wanted(
        -inf if (is_share or is_count) and low <= 0 else low, inf if is_share and high >= 1 else high, is_share
    )


def _estimate(label: str, wanted: Wanted, figures: list[Figure], tally: Tally) -> AimEstimate:
    if not figures:
        return _share(label, wanted, sum(tally.win_lengths.values()), tally.games)
    sums, unit = [tally.figures[figure] for figure in figures], figures[0].unit
    if wanted.is_share:
        intervals = [share_interval(one.total, one.count) if one.count else None for one in sums]
    else:
        intervals = [mean_interval(one, unseen=unseen_distance(one.mean, one.count, unit)) for one in sums]
    if not all(intervals):
        return AimEstimate(label, wanted, None, (-inf, inf))
    # However the seats' figures hang together, the mean of their intervals is wide enough.
    low, high = (fmean(ends[end] for ends in intervals if ends) / unit for end in (0, 1))
    is_constant = not wanted.is_share and all(one.count >= ENOUGH and not one.unusual for one in sums)
    return AimEstimate(label, wanted, fmean(one.mean for one in sums) / unit, (low, high), is_constant)


def _share(label: str, wanted: Wanted, hits: int, count: int) -> AimEstimate:
    return AimEstimate(label, wanted, hits / count if count else None, share_interval(hits, count))


def _even(text: str, written: str, simulator: Simulator) -> Aim:
    found = re.fullmatch(_NUMBER, written)
    if not found or not found[2] or not 0 < float(found[1]) < 50:
        _refuse(text, "Write `even`, or `even=5%` to let a seat be 5 points from its fair part of the wins.")
    if len(simulator.sides) < 2:
        hint = "To say how hard it should be, aim at the games that are won, as in `wins=40..60%`."
        refuse("bad-setting", "`even` is for seats that play against each other, and here none do.", hint)
    return Aim(text, True, partial(_sides_wins, simulator.sides, float(found[1]) / 100))


def _sides_wins(sides: list[list[int]], room: float, tally: Tally) -> list[AimEstimate]:
    """Among the games that had a winner, as `simulate` asks it. Of two sides, one tells of both."""
    won, wins = sum(tally.win_lengths.values()), [tally.side_wins[at] for at in range(len(sides))]
    fair = fmean(wins) / won if won else 1 / len(sides)
    wanted = Wanted(fair - room, fair + room, True)
    shown = sides[:1] if len(sides) == 2 else sides
    return [_share(f"{seats_named(side)} wins", wanted, wins[at], won) for at, side in enumerate(shown)]
