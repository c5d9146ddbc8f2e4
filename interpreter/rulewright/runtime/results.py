"""How a game came out."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from rulewright.language import slots
from rulewright.language.slots import Slots
from rulewright.model.ruleset import Ruleset
from rulewright.runtime.wording import spaced
from rulewright.spelling import listing


@dataclass(slots=True)
class Result:
    """How a game came out. Seats count from 1."""

    outcome: str  # win, draw, loss or unfinished
    ending: str
    winners: list[int]
    scores: dict[int, int] | None
    payoffs: dict[int, int]  # the scores, turned so that higher is better, if every ending has scores; else 1, 0, -1
    places: dict[int, int]

    @property
    def unfinished(self) -> bool:
        return self.outcome == "unfinished"

    def __str__(self) -> str:
        winners = listing([str(seat) for seat in self.winners])
        verdict = {
            "win": f"Seat {winners} wins" if len(self.winners) == 1 else f"Seats {winners} win",
            "draw": "a draw",
            "loss": "the game is lost",
            "unfinished": "unfinished",
        }[self.outcome]
        scores = ", ".join(f"Seat {seat} has {score}" for seat, score in (self.scores or {}).items())
        return f"Game over: {verdict} ({spaced(self.ending)}).{f' {scores}.' * bool(scores)}"


class ResultCache:
    """Works out the results of finished games. The same few come up again and again, so they are kept."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._out = slice(ruleset.out_base, ruleset.out_base + ruleset.seats) if ruleset.out_base else slice(0)
        self._cached = lru_cache(4096)(partial(_result, ruleset))

    def of(self, s: Slots) -> Result | None:
        if s[slots.RESULT] is None:
            return None
        number, value = s[slots.RESULT]
        key = tuple(map(tuple, value) if value and type(value[0]) is list else value or ())
        kept = self._cached(number, key, *s[self._out])
        scores = kept.scores and kept.scores.copy()
        return Result(kept.outcome, kept.ending, kept.winners[:], scores, kept.payoffs.copy(), kept.places.copy())


def _result(ruleset: Ruleset, number: int | str, value: tuple[Any, ...], *out: bool) -> Result:
    seats = range(1, ruleset.seats + 1)
    if isinstance(number, str):
        return Result("unfinished", number, [], None, dict.fromkeys(seats, 0), dict.fromkeys(seats, 1))
    endings = list(ruleset.endings.values())
    ending, scores, sign = endings[number], None, -1 if endings[number].kind == "lowest" else 1
    ranks: dict[int, Any]
    is_lost = ending.kind == "loss"
    if ending.kind in ("highest", "lowest"):
        scores = {seat: value[seat - 1][0] for seat in seats}
        sides = ruleset.teams or range(ruleset.seats)
        still_in = {side for player, side in enumerate(sides) if not (out and out[player])}
        ranks = {seat: (sides[seat - 1] in still_in, [sign * n for n in value[seat - 1]]) for seat in seats}
        best = max(ranks.values())
        winners = [seat for seat in seats if ranks[seat] == best]
        has_rivals = len(set(sides)) > 1
        is_lost = not has_rivals and not still_in
        winners = [] if is_lost or (has_rivals and len(winners) == len(seats)) else winners
    else:
        winners = [seat for seat in seats if seat - 1 in value]
        ranks = {seat: seat in winners for seat in seats}
    outcome = "win" if winners else "loss" if is_lost else "draw"
    payoffs = {seat: 0 if outcome == "draw" else 1 if seat in winners else -1 for seat in seats}
    if scores and all(other.kind in ("highest", "lowest") for other in endings):
        payoffs = _paid(
            {seat: sign * score for seat, score in scores.items()}, [s for s in seats if ranks[s][0]], is_lost
        )
    places = {seat: 1 + sum(other > rank for other in ranks.values()) for seat, rank in ranks.items()}
    return Result(outcome, ending.name, winners, scores, payoffs, places)


def _paid(scores: dict[int, int], still_in: list[int], is_lost: bool) -> dict[int, int]:
    """Sides that are out come last whatever they scored, so theirs are lowered together until that is so."""
    out = [seat for seat in scores if seat not in still_in]
    if not out or not (still_in or is_lost):
        return scores
    excess = max(scores[seat] for seat in out) + 1 - min((scores[seat] for seat in still_in), default=0)
    return scores | {seat: scores[seat] - max(excess, 0) for seat in out}
