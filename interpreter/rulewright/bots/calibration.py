"""A standing and a score have no unit, so a few random games show a level game, a large lead and a turn's length."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import groupby
from random import Random

from rulewright.bots.evaluation import NO_ROUNDS, NO_STANDING, ONE, Scales, is_scored, leads_of, scores_in
from rulewright.language import chance, slots
from rulewright.language.slots import Slots
from rulewright.model.ruleset import Rating
from rulewright.problems import RuleError
from rulewright.runtime.engine import Engine
from rulewright.runtime.imagined import imagined_in_python, standings_of
from rulewright.runtime.sampling import public_opening

_MOST_GAMES, _MOST_DECISIONS, _LONGEST, _STRIDE = 24, 600, 200, 5
_PLAYOUT = 10  # decisions, before the standing is asked
_LONGEST_ROUND = 60  # decisions, in the mean
_WIN_BESIDE_SCORE = ONE // 2


@lru_cache(maxsize=32)
def scales_of(engine: Engine, standing: Rating | None) -> Scales:
    ruleset, scoring = engine.checked.ruleset, imagined_in_python(engine).scoring
    number = standings_of(ruleset).index(standing) if standing else NO_STANDING
    # A persona's own standing is what it plays for, whatever the score.
    is_for_score = all(scoring.signs) and standing is ruleset.standing
    on_the_way, at_ends, phases = _trial_games(engine) if standing or any(scoring.signs) else ([], [], [])
    scores = [scores_in(s, scoring) for s in at_ends if s[slots.RESULT] and is_scored(s, scoring)]
    score_leads = [lead for some in scores for lead in leads_of(some, scoring, is_for_score)]
    # These games are real ones, so a standing that fails in them is at fault, as it may not be in a guess.
    rate = engine.evaluator.rater(standing) if standing else None
    midway, last = ([rate(s) for s in states] if rate else [] for states in (on_the_way, at_ends))
    rated = last if is_for_score else midway
    leads = [lead for some in rated for lead in leads_of(some, scoring, is_for_score)]
    level = 0 if scoring.has_rivals or is_for_score else sum(leads) // (len(leads) or 1)
    spread = 1 if is_for_score else 3
    standing_unit = spread * _mean_size([lead - level for lead in leads])
    score_unit = spread * _mean_size(score_leads) if scores else standing_unit
    is_for_stakes = any(map(any, scores)) and not any(map(sum, scores))  # one's gain is another's loss
    win = ONE if not is_for_score else 0 if is_for_stakes or not scoring.has_rivals else _WIN_BESIDE_SCORE
    horizon = (*_reach(at_ends), _round_phase(phases, at_ends))
    return Scales(number, level, standing_unit, score_unit, is_for_score, win, *horizon)


def _mean_size(leads: list[int]) -> int:
    return sum(map(abs, leads)) // (len(leads) or 1) or 16


def _reach(ends: list[Slots]) -> tuple[int, int]:
    """Playouts stop where a turn begins, or a move that adds a decision would push the reply out of sight."""
    decisions, turns = (sum(s[slot] for s in ends) for slot in (slots.DECISIONS, slots.TURNS))
    if not turns or decisions > 2 * _PLAYOUT * turns:
        return slots.DECISIONS, _PLAYOUT
    return slots.TURNS, max(2, round(_PLAYOUT * turns / max(decisions, 1)))


def _round_phase(phases: list[list[int]], ends: list[Slots]) -> int:
    """The first phase that play keeps coming back to, if several turns lie between. What is readied early in a round
    often pays only at its end, and a playout that stops short of that favours moves that put it off.
    """
    decisions, turns = (sum(s[slot] for s in ends) for slot in (slots.DECISIONS, slots.TURNS))
    for phase, rounds in Counter(phase for game in phases for phase, _ in groupby(game)).items():
        if 2 * rounds > 3 * len(phases):
            is_of_use = _PLAYOUT * rounds < decisions <= _LONGEST_ROUND * rounds and turns > 2 * rounds
            return phase if is_of_use else NO_ROUNDS
    return NO_ROUNDS


def _trial_games(engine: Engine) -> tuple[list[Slots], list[Slots], list[list[int]]]:
    """Some states on the way, the last of each game, and the phase of each of its decisions."""
    model, random = engine.forward_model(), Random(0)
    on_the_way: list[Slots] = []
    at_ends: list[Slots] = []
    phases: list[list[int]] = []
    for seed in range(_MOST_GAMES):
        s = public_opening(engine, chance.seeded(seed, "judge"))
        phases.append([])
        try:
            model.apply(s, None)
            while s[slots.MOVES] and s[slots.DECISIONS] < _LONGEST:
                if s[slots.DECISIONS] % _STRIDE == 0:
                    on_the_way.append(s[:])
                phases[-1].append(s[slots.PHASE])
                model.apply(s, random.choice(s[slots.MOVES]))
            at_ends.append(s)
        except RuleError:
            at_ends += on_the_way[-1:]
        if len(on_the_way) * _STRIDE >= _MOST_DECISIONS:
            break
    return on_the_way, at_ends, phases
