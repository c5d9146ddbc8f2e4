"""Asks whether games fail, stall, end at once, or always come out the same way."""

from __future__ import annotations

from math import log

from rulewright.lab import figures as f
from rulewright.lab.figures import CountedBy
from rulewright.lab.findings import SELDOM, Assessment
from rulewright.lab.statistics import at_least, at_most
from rulewright.lab.wording import amount, of_games

TOO_OFTEN = 0.02  # of games, for stalls and for wins at once
EARLY_ROUNDS = 2


def errors(assessment: Assessment) -> None:
    for first, games, problem in assessment.tally.failures.values():
        message = (
            f"A rule fails in {games:,} of {assessment.tally.games:,} games, first in game {first}, "
            f"at {problem['file']}:{problem['line']}: {problem['message']} {problem['hint']}"
        )
        assessment.find("rule_error", message.rstrip(), games=games, game=first, problem=problem)


def foregone(assessment: Assessment) -> None:
    """Whether everyone wins, or nobody does, in all or nearly all of the finished games."""
    tally = assessment.tally
    finished = assessment.played - tally.figures[f.UNFINISHED].total
    if not finished:
        return
    noun = "games" if finished == tally.games else "finished games"
    sides, won = len(assessment.simulator.sides), assessment.won
    shared_by_all = sum(tally.side_wins.values()) == sides * won
    if won < SELDOM * finished:
        exceptions, kind = won, "seldom_won" if won else "never_won"
        draws, losses = tally.figures[f.DRAWS].total, tally.figures[f.LOSSES].total
        others = "drawn or lost by all" if draws and losses else "drawn" if draws else "lost"
        evidence = f"{of_games(finished - won, finished, noun)} were {others}"
    elif shared_by_all and finished - won < SELDOM * finished:
        exceptions, kind = finished - won, "nearly_always_won" if won < finished else "always_won"
        evidence = f"{of_games(won, finished, noun)} were won{' by everyone' if sides > 1 else ''}"
    else:
        return
    verdict, scores = kind.replace("_", " ").capitalize(), _first_score(assessment)
    p = at_most(exceptions, finished, SELDOM)
    if p < assessment.alpha:
        assessment.find(kind, f"{verdict}: {evidence}.{scores}", wins=won, games=finished, p=p)
        return
    if exceptions:
        needed = assessment.games_to_tell(exceptions, finished, SELDOM, assessment.alpha)
    else:
        needed = log(assessment.alpha) / log(1 - SELDOM) * tally.games / finished
    assessment.doubt(kind, f"{verdict} so far: {evidence}.{scores}", needed, wins=won, games=finished, p=p)


def _first_score(assessment: Assessment) -> str:
    """Where one side plays alone and the result is foregone, the score is what tells games apart."""
    scores = assessment.tally.figures[f.score(CountedBy.SEAT, 1)]
    if len(assessment.simulator.sides) > 1 or scores.count < 2:
        return ""
    whose = "The score" if len(assessment.plan.players) == 1 else "Seat 1's score"
    if not scores.unusual:
        return f" {whose} is {scores.lowest:,} every time."
    return (
        f" {whose} runs from {scores.lowest:,} to {scores.highest:,}, with a mean of {amount(scores.mean, False)} "
        f"and a standard deviation of {amount(scores.deviation, False)}."
    )


def stalls(assessment: Assessment) -> None:
    if stalled := assessment.tally.figures[f.UNFINISHED].total:
        first = assessment.tally.first_unfinished or 0
        evidence = f"{of_games(stalled, assessment.played)} reached the limit. The first is game {first}."
        _too_often(
            assessment, "stalls", f"Games stall: {evidence}", f"Games may stall too often: {evidence}", stalled, first
        )


def early_wins(assessment: Assessment) -> None:
    tally = assessment.tally
    limit, unit = EARLY_ROUNDS * len(assessment.plan.players), assessment.simulator.length.name
    early = sum(games for length, games in tally.win_lengths.items() if length <= limit)
    if tally.shortest_win:
        shortest, game = tally.shortest_win
        evidence = f"{of_games(early, assessment.played)} were won within {limit} {unit}. Game {game} took {shortest}."
        sure, unsure = f"Games are won almost at once: {evidence}", f"Too many games may be won at once: {evidence}"
        _too_often(assessment, "quick_wins", sure, unsure, early, game)


def _too_often(assessment: Assessment, kind: str, sure: str, unsure: str, games: int, example: int) -> None:
    p = at_least(games, assessment.played, TOO_OFTEN)
    if p < assessment.alpha:
        assessment.find(kind, sure, games=games, game=example, p=p)
    elif games > TOO_OFTEN * assessment.played:
        needed = assessment.games_to_tell(games, assessment.played, TOO_OFTEN, assessment.alpha)
        assessment.doubt(kind, unsure, needed, games=games, game=example, p=p)


def misfits(assessment: Assessment) -> None:
    counts = assessment.tally.sampling
    if counts["misfits"]:
        assessment.notes.append(
            f"At {counts['misfits']:,} of {counts['decisions']:,} decisions, a bot found no way to lay out the hidden "
            "pieces that fitted all that it knew. It went by the nearest, and so may have played worse."
        )
