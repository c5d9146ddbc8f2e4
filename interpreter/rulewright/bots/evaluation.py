"""Says how good a state is for each seat: by the result, or by `standing` while play goes on."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from math import inf
from random import Random
from statistics import fmean

from rulewright.language import chance, slots
from rulewright.language.slots import ANSWERS, CHANCE, RESULT, Slots
from rulewright.model.ruleset import Rating
from rulewright.problems import RuleError
from rulewright.runtime.alike import RawMove
from rulewright.runtime.engine import Engine
from rulewright.runtime.sampling import public_opening

_BEST_UNSETTLED = 0.9  # no lead is as good as a win, which is worth 1 or more
_MARGIN = 0.2  # the weight of the score, beside winning
_TRIAL_GAMES, _TRIAL_DECISIONS, _TRIAL_STRIDE = 4, 200, 5


class Evaluation:
    """The evaluation function of a game and a standing, scaled so that a win is worth about 1 in any game."""

    def __init__(self, engine: Engine, standing: Rating | None) -> None:
        self.model, self.standing = engine.forward_model(), standing
        self.seats = range(engine.checked.ruleset.seats)
        teams = engine.checked.ruleset.side_of
        self._friends = [[other for other in self.seats if teams[other] == teams[seat]] for seat in self.seats]
        self._rivals = [[other for other in self.seats if teams[other] != teams[seat]] for seat in self.seats]
        self._rate = engine.evaluator.rater(standing) if standing else None
        self.level = [0.0] * len(self.seats)
        self._middle, self._scale, self.decisions_a_turn = self._try_out(engine) if standing else (0.0, 1.0, inf)

    def try_move(self, s: Slots, move: RawMove) -> None:
        """Make a move in a sample, so that it can be evaluated.

        A secret choice does nothing until all have chosen, so those still to choose do so at random. They follow the
        sample's dice, and so answer alike whichever move is tried, as players who can't see it would.
        """
        dice = s[CHANCE]
        self.model.apply(s, move)
        if s[ANSWERS]:
            others = Random(dice)
            while s[ANSWERS]:
                self.model.apply(s, others.choice(self.model.legal_moves(s)))

    def values(self, s: Slots) -> list[float]:
        """By seat: about 1 for a win, -1 for a loss, and in between while play goes on."""
        if s[RESULT] is not None:
            return self._by_result(s)
        if self._rate is None:
            return self.level
        leads = [lead - self._middle for lead in self._leads(self._rate(s))]
        return [_BEST_UNSETTLED * lead / (abs(lead) + self._scale) for lead in leads]

    def _by_result(self, s: Slots) -> list[float]:
        result = self.model.result(s)
        assert result
        last, values = len(self.seats), []
        for (seat, place), lead in zip(result.places.items(), self._leads([*result.payoffs.values()]), strict=True):
            if result.winners:  # of two ways to lose, the higher place is a little better
                value = 1.0 if seat in result.winners else (last - place) / (2 * last) - 1
            else:
                value = -1.0 if result.outcome == "loss" else 0.0
            margin = lead / (abs(lead) + self._scale)
            # With no rivals, the score is what one plays for.
            values.append(value + _MARGIN * margin if self._rivals[0] else 2 * value + margin)
        return values

    def _leads(self, ratings: list[int]) -> list[float]:
        """How far each seat's side is ahead of its rivals, of whom the best counts most."""
        if len(ratings) == 2 and self._rivals[0]:
            return [ratings[0] - ratings[1], ratings[1] - ratings[0]]
        sides = [sum([ratings[seat] for seat in friends]) / len(friends) for friends in self._friends]
        leads = []
        for own, rivals in zip(sides, self._rivals, strict=True):
            others = [sides[seat] for seat in rivals] or [0]
            leads.append(own - (max(others) + sum(others) / len(others)) / 2)
        return leads

    def _try_out(self, engine: Engine) -> tuple[float, float, float]:
        """A standing has no unit, so a few random games show a level game, a large lead and a turn's length."""
        assert self._rate
        model, random = self.model, Random(0)
        leads: list[float] = []
        decisions = turns = 0
        for seed in range(_TRIAL_GAMES):
            s = public_opening(engine, chance.seeded(seed, "judge"))
            with suppress(RuleError):
                model.apply(s, None)
                for decision in range(_TRIAL_DECISIONS):
                    if model.player(s) is None:
                        break
                    if decision % _TRIAL_STRIDE == 0:
                        leads += self._leads(self._rate(s))
                    model.apply(s, random.choice(model.legal_moves(s)))
            decisions, turns = decisions + s[slots.DECISIONS], turns + s[slots.TURNS]
        middle = fmean(leads) if leads and not self._rivals[0] else 0.0
        scale = 3 * fmean([abs(lead - middle) for lead in leads or [0]]) or 1.0
        return middle, scale, max(decisions, 1) / turns if turns else inf


@lru_cache(maxsize=16)
def evaluation_of(engine: Engine, standing: Rating | None) -> Evaluation:
    return Evaluation(engine, standing)
