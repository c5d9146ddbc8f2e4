"""Says how good a state is for each seat: by the result, or by `standing` while play goes on."""

from __future__ import annotations

from typing import NamedTuple

from rulewright.language.portable import filled, is_reference, least, most, portable
from rulewright.language.slots import RESULT, SEAT, Slots
from rulewright.runtime.imagined import ImaginedGame
from rulewright.runtime.results import LOST, Scoring, winners_in

ONE = 4096  # what a win is worth. Values are whole numbers, so that both back ends add them up alike
NO_STANDING, NO_ROUNDS = -1, -1
LEAD_PARTS = 16  # of a point
_BEST_UNSETTLED = 9 * ONE // 10  # no lead is as good as a win
_MARGIN = ONE // 5  # the weight of the score, beside winning
_FURTHEST = 64 * ONE


class Scales(NamedTuple):
    """What makes any game's standing and scores comparable with a win. Leads are in `LEAD_PARTS`."""

    standing: int  # among `standings_of` the ruleset
    level: int  # the lead of a game that stands level
    standing_unit: int
    score_unit: int
    is_for_score: bool  # then a value is in proportion to the lead, and a unit is worth ONE
    win: int  # what winning adds to that
    clock: int  # the slot that a playout's length is measured by
    reach: int  # and how far that goes on before the standing is asked
    round_phase: int  # that each round opens with, if a round takes longer than that


@portable
def values_of(s: Slots, game: ImaginedGame, scales: Scales) -> list[int]:
    """By seat: about ONE for a win, as much below 0 for a loss, and in between while play goes on."""
    if s[SEAT] is not None:
        return _by_standing(s, game, scales, _BEST_UNSETTLED)
    winners = winners_in(s, game.scoring)
    values = _by_score(s, game, scales)
    for seat in range(game.scoring.seats):
        values[seat] += worth_of(winners, seat) * scales.win // ONE
    return values


@portable
def worth_of(winners: int, seat: int) -> int:
    """Of a result, leaving scores aside."""
    if winners == 0:
        return 0
    return ONE if winners != LOST and winners >> seat & 1 == 1 else 0 - ONE


@portable
def is_scored(s: Slots, scoring: Scoring) -> bool:
    """Of a game that is over."""
    return not is_reference(s[RESULT][0]) and scoring.signs[s[RESULT][0]] != 0


@portable
def scores_in(s: Slots, scoring: Scoring) -> list[int]:
    """Turned so that higher is better."""
    scores: list[int] = []
    for with_tie_breaks in s[RESULT][1]:
        scores.append(scoring.signs[s[RESULT][0]] * with_tie_breaks[0])
    return scores


@portable
def _by_score(s: Slots, game: ImaginedGame, scales: Scales) -> list[int]:
    """With no rivals, how well one did counts for more, and where there is no score the standing says it."""
    weight = _MARGIN if game.scoring.has_rivals else 3 * _MARGIN
    if is_scored(s, game.scoring):
        leads = leads_of(scores_in(s, game.scoring), game.scoring, scales.is_for_score)
        return _valued(leads, 0, scales.score_unit, scales.is_for_score, weight)
    if game.scoring.has_rivals:
        return filled(game.scoring.seats, 0)
    return _by_standing(s, game, scales, weight)


@portable
def _by_standing(s: Slots, game: ImaginedGame, scales: Scales, weight: int) -> list[int]:
    if scales.standing != NO_STANDING:
        ratings = game.ratings(s, scales.standing)
        if len(ratings) > 0:
            leads = leads_of(ratings, game.scoring, scales.is_for_score)
            return _valued(leads, scales.level, scales.standing_unit, scales.is_for_score, weight)
    return filled(game.scoring.seats, 0)


@portable
def _valued(leads: list[int], level: int, unit: int, is_in_proportion: bool, weight: int) -> list[int]:
    for seat in range(len(leads)):
        lead = leads[seat] - level
        if is_in_proportion:
            leads[seat] = most(0 - _FURTHEST, least(ONE * lead // unit, _FURTHEST))
        else:
            leads[seat] = weight * lead // (most(lead, 0 - lead) + unit)
    return leads


@portable
def leads_of(points: list[int], scoring: Scoring, is_for_score: bool) -> list[int]:
    """By seat, how far its side is ahead of its rivals. Where only winning counts, the best of them counts most."""
    leads = filled(scoring.seats, 0)
    for seat in range(scoring.seats):
        own = 0
        friends = 0
        others = 0
        best = 0
        for player in range(len(points)):
            if scoring.side_of[player] == scoring.side_of[seat]:
                own += points[player]
                friends += 1
            else:
                best = points[player] if player == friends else most(best, points[player])
                others += points[player]
        mean = LEAD_PARTS * others // most(len(points) - friends, 1)
        rivals = mean if is_for_score or friends > 1 else (mean + LEAD_PARTS * best) // 2
        leads[seat] = LEAD_PARTS * own // friends - rivals
    return leads
