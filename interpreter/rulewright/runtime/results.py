"""How a game came out."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from rulewright.language import slots
from rulewright.language.portable import is_reference, portable
from rulewright.language.slots import Slots
from rulewright.model.ruleset import Ruleset
from rulewright.runtime.wording import spaced
from rulewright.spelling import listing

LOST = -1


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
        several = "everyone wins" if len(self.winners) == len(self.places) else f"Seats {winners} win"
        verdict = {
            "win": f"Seat {winners} wins" if len(self.winners) == 1 else several,
            "draw": "a draw",
            "loss": "the game is lost",
            "unfinished": "unfinished",
        }[self.outcome]
        scores = ", ".join(f"Seat {seat} has {score}" for seat, score in (self.scores or {}).items())
        return f"Game over: {verdict} ({spaced(self.ending)}).{f' {scores}.' * bool(scores)}"


class ResultCache:
    """Works out the results of finished games. The same few come up again and again, so they are kept."""

    def __init__(self, ruleset: Ruleset) -> None:
        base = ruleset.out_base
        self._out = slice(base, base + len(ruleset.all_players)) if base else slice(0)
        self._cached = lru_cache(4096)(partial(_result, ruleset, Scoring(ruleset)))

    def of(self, s: Slots) -> Result | None:
        if s[slots.RESULT] is None:
            return None
        number, value = s[slots.RESULT]
        key = tuple(map(tuple, value) if value and type(value[0]) is list else value or ())
        kept = self._cached(number, key, *s[self._out])
        scores = kept.scores and kept.scores.copy()
        return Result(kept.outcome, kept.ending, kept.winners[:], scores, kept.payoffs.copy(), kept.places.copy())


class Scoring:
    """What `winners_of` needs of a ruleset."""

    def __init__(self, ruleset: Ruleset) -> None:
        kinds = [ending.kind for ending in ruleset.endings.values()]
        self.signs = [{"highest": 1, "lowest": -1}.get(kind, 0) for kind in kinds]  # by ending; 0 if it has no scores
        self.is_loss = [kind == "loss" for kind in kinds]
        self.out_slots = [ruleset.out_base + player for player in ruleset.all_players] if ruleset.out_base else []
        self.seats = ruleset.seats
        self.seated = (1 << ruleset.seats) - 1
        self.side_of = [*ruleset.side_of, *ruleset.all_players[ruleset.seats :]]  # each automaton is a side
        self.has_rivals = len(set(self.side_of)) > 1


@portable
def winners_in(s: Slots, scoring: Scoring) -> int:
    """Of a game that is over. One that is unfinished has none."""
    result = s[slots.RESULT]
    if is_reference(result[0]):  # the name of a limit
        return 0
    out: list[bool] = []
    for slot in scoring.out_slots:
        out.append(s[slot])
    return winners_of(scoring, result[0], result[1], out)


@portable
def winners_of(scoring: Scoring, ending: int, outcome: list[Any], out: list[bool]) -> int:
    """A mask of players, which is empty for a draw; or LOST. `out` is empty if nobody can be put out."""
    winners = 0
    if scoring.signs[ending] == 0:
        for winner in outcome:
            winners |= 1 << winner
        return LOST if winners == 0 and scoring.is_loss[ending] else _seated(scoring, winners)
    still_in = _sides_still_in(scoring, out)
    if still_in == 0 and not scoring.has_rivals:
        return LOST
    best = -1
    for player in range(len(outcome)):
        if still_in == 0 or still_in >> scoring.side_of[player] & 1 == 1:
            lead = 1 if best < 0 else scoring.signs[ending] * _difference(outcome[player], outcome[best])
            if lead > 0:
                best = player
                winners = 0
            if lead >= 0:
                winners |= 1 << player
    return 0 if scoring.has_rivals and winners == (1 << len(outcome)) - 1 else _seated(scoring, winners)


@portable
def _seated(scoring: Scoring, winners: int) -> int:
    """If only automata have won, the table has lost."""
    return LOST if winners != 0 and winners & scoring.seated == 0 else winners & scoring.seated


@portable
def _sides_still_in(scoring: Scoring, out: list[bool]) -> int:
    sides = 0
    for player in range(len(scoring.side_of)):
        if len(out) == 0 or not out[player]:
            sides |= 1 << scoring.side_of[player]
    return sides


@portable
def _difference(scores: list[int], others: list[int]) -> int:
    """At the first score or tie-break that differs."""
    for at in range(len(scores)):
        if scores[at] != others[at]:
            return scores[at] - others[at]
    return 0


def _result(ruleset: Ruleset, scoring: Scoring, number: int | str, value: Any, *out: bool) -> Result:
    seats = range(1, ruleset.seats + 1)
    if isinstance(number, str):
        return Result("unfinished", number, [], None, dict.fromkeys(seats, 0), dict.fromkeys(seats, 1))
    endings = list(ruleset.endings.values())
    ending, scores, sign = endings[number], None, scoring.signs[number]
    won = winners_of(scoring, number, value, list(out))
    is_lost = won == LOST
    winners = [] if is_lost else [seat for seat in seats if won >> seat - 1 & 1]
    ranks: dict[int, Any] = {seat: seat in winners for seat in seats}
    if sign:
        scores, still_in = {seat: value[seat - 1][0] for seat in seats}, _sides_still_in(scoring, list(out))
        ranks = {
            seat: (still_in >> side & 1, [sign * n for n in value[seat - 1]])
            for seat, side in enumerate(ruleset.side_of, 1)
        }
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
