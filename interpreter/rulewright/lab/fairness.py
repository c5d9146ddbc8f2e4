"""Asks whether any seat, team or player does better than its part."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from rulewright.lab import figures as f
from rulewright.lab.figures import CountedBy
from rulewright.lab.findings import Assessment
from rulewright.lab.statistics import (
    ALPHA,
    ENOUGH,
    Trials,
    mean_interval,
    misses,
    tails,
    trials_to_tell,
    values_to_tell,
    z_value,
)
from rulewright.lab.wording import amount, of_games, percent, seats_named, span, too_few

CLOSE = 0.05  # a run should at least know each seat's share of the wins this closely
_FEWEST_SCORES = 20  # games; with fewer, a mean is too unsure to test


class UnevenGroup(NamedTuple):
    """A group that seems to win more or less than its part."""

    at: int
    wins_more: bool
    p: float
    evidence: str
    games_needed: float | None  # None if these games show it


def _uneven(assessment: Assessment, groups: Sequence[Sequence[int]], pairs: Sequence[int]) -> Iterator[UnevenGroup]:
    """`groups` has the wins of each side in each group, and `pairs` how often two of a group's sides won together.

    Games that nobody won say nothing.
    """
    won = assessment.won
    if not won or len(groups) < 2:
        return
    fair = sum(map(sum, groups)) / sum(map(len, groups)) / won
    for at, (group, together) in enumerate(zip(groups, pairs, strict=True)):
        hits, size = sum(group), len(group)
        trials = Trials(hits, won * size, hits + 2 * together, won * size * size, hits * size)
        more, fewer = tails(hits, trials.count, fair, trials.design_effect)
        wins_more = hits > fair * trials.count
        if len(groups) == 2 and not wins_more:  # of two, one's loss is the other's gain
            continue
        p, alpha = more if wins_more else fewer, assessment.alpha / (2 if len(groups) == 2 else 2 * len(groups))
        noun = "games that had a winner" if size == 1 else "chances in games that had a winner"
        evidence = (
            f"it won {of_games(hits, trials.count, noun, trials.interval())}, where a fair part is {percent(fair)}"
        )
        if p < alpha:
            yield UnevenGroup(at, wins_more, p, evidence, None)
        elif misses(trials.interval(), fair):
            effect = max(1.0, trials.design_effect)
            needed = assessment.games_to_tell(hits / effect, trials.count / effect, fair, alpha)
            yield UnevenGroup(at, wins_more, p, evidence, needed)


def _tests_seats(assessment: Assessment) -> bool:
    plan = assessment.plan
    return len(assessment.simulator.sides) > 1 and (len(set(plan.players)) == 1 or plan.rotate)


def seats(assessment: Assessment) -> None:
    sides = assessment.simulator.sides
    if not _tests_seats(assessment):
        if len(sides) > 1:
            note = "The players differ and keep their seats, so a good seat can't be told from good play."
            assessment.notes.append(note)
            assessment.doubt("seats_untested", f"{note} Rotating them would tell.", None)
        return
    wins = [assessment.tally.side_wins[at] for at in range(len(sides))]
    uneven = list(_uneven(assessment, [[hits] for hits in wins], [0] * len(sides)))
    for at, wins_more, p, evidence, needed in uneven:
        kind, state = ("seat_advantage", "favoured") if wins_more else ("seat_disadvantage", "at a disadvantage")
        who, facts = seats_named(sides[at]), {"seats": sides[at], "wins": wins[at], "p": p}
        if needed is None:
            assessment.find(kind, f"{who} is {state}: {evidence}.", **facts)
        else:
            assessment.doubt(kind, f"{who} may be {state}: {evidence}.", needed, **facts)
    if assessment.simulator.plays_for_score and all(one.games_needed for one in uneven):
        _scores(assessment)


def _scores(assessment: Assessment) -> None:
    """A seat can win its part of the games, and yet win big and lose small."""
    sides, count = assessment.simulator.sides, len(assessment.plan.players)
    alpha = assessment.alpha / (1 if len(sides) == 2 else len(sides))
    for side in sides:
        margins = assessment.tally.margins[f.score(CountedBy.SEAT, side[0])]
        is_better = (margins.total > 0) == (assessment.simulator.best_score == "highest")
        interval = mean_interval(margins)
        if margins.count < _FEWEST_SCORES or not interval or not misses(interval, 0):
            continue
        if len(sides) == 2 and not is_better:
            continue
        kind, way = ("score_advantage", "better") if is_better else ("score_disadvantage", "worse")
        evidence = (
            f"{amount(margins.mean / count, False, True)} a game against the mean of the table "
            f"(95% interval {span([end / count for end in interval], False, True)})"
        )
        if misses(mean_interval(margins, alpha), 0):
            assessment.find(kind, f"{seats_named(side)} scores {way} than the others: {evidence}.", seats=side)
        else:
            needed = values_to_tell(margins, alpha) * assessment.tally.games / margins.count
            assessment.doubt(
                kind, f"{seats_named(side)} may score {way} than the others: {evidence}.", needed, seats=side
            )


def players(assessment: Assessment) -> None:
    plan, tally, sides = assessment.plan, assessment.tally, assessment.simulator.sides
    if not plan.rotate:
        return
    if len({len(side) for side in sides}) > 1:
        assessment.notes.append("The teams differ in size, so partners change and the players aren't tested.")
        return
    # Rotation keeps partners together, so those who start on one side are one entrant. Like entrants are pooled.
    entrants: dict[str, list[int]] = {}
    for side in sides:
        name = " with ".join(sorted({f"`{plan.players[seat - 1]}`" for seat in side}))
        entrants.setdefault(name, []).append(side[0])
    wins = [[tally.figures[f.wins(CountedBy.PLAYER, seat)].total for seat in group] for group in entrants.values()]
    pairs = [
        sum(tally.players_won_together[pair] for pair in combinations(sorted(group), 2)) for group in entrants.values()
    ]
    for at, wins_more, p, evidence, needed in _uneven(assessment, wins, pairs):
        name, facts = list(entrants)[at], {"wins": sum(wins[at]), "p": p}
        if wins_more and needed is None:
            message = f"How one plays matters. {name} does better than the others: {evidence}."
            assessment.find("player_advantage", message, **facts)
        elif wins_more:
            assessment.doubt("player_advantage", f"{name} may do better than the others: {evidence}.", needed, **facts)


def enough_games(assessment: Assessment) -> None:
    """Say what a run is too short to rule out, though nothing points to it."""
    tally, won = assessment.tally, assessment.won
    open_questions, needed = [], 0.0
    spoken_of = any("seats" in one["evidence"] for one in (*assessment.findings, *assessment.doubts))
    if _tests_seats(assessment) and won and not spoken_of:
        fair = sum(tally.side_wins.values()) / len(assessment.simulator.sides) / won
        wins_needed = fair * (1 - fair) * (z_value(ALPHA) / CLOSE) ** 2
        if won < wins_needed:
            open_questions.append(f"a seat that is {100 * CLOSE:.0f} points from fair")
            needed = (
                trials_to_tell(fair + CLOSE if fair <= 0.5 else fair - CLOSE, fair, assessment.alpha / 2)
                * tally.games
                / won
            )
    if assessment.played < ENOUGH:
        open_questions.append("a stall, a failing rule or an odd game that comes only now and then")
        needed = max(needed, ENOUGH * tally.games / assessment.played)
    if open_questions:
        assessment.doubt("too_few_games", f"{too_few(tally.games)} to rule out {', or '.join(open_questions)}.", needed)
