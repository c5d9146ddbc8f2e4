"""Testing the endings, and who has won."""

from typing import NamedTuple

from oracle.naive import expressions
from oracle.naive.stops import Fault, GameOver
from rulewright.model import ir


class Result(NamedTuple):
    """Seats count from 1 here."""

    outcome: str
    ending: str
    winners: list[int]
    scores: dict[int, int] | None = None


def test(world, me, is_end_of_turn=False):
    for ending in world.ruleset.endings.values():
        is_tested = ending.when and (is_end_of_turn or not ending.at_end_of_turn)
        if is_tested and expressions.value(world, ending.when, {ir.ME: me}):
            end(world, ending, me)


def end(world, ending, me):
    if ending.kind == "win":
        raise GameOver(Result("win", ending.name, list(range(1, world.ruleset.seats + 1))))
    if ending.value is None:
        raise GameOver(Result(ending.kind, ending.name, []))
    found = expressions.value(world, ending.value, {ir.ME: me})
    if None in (found if ending.kind == "winners" else [score for row in found for score in row]):
        raise Fault("none-used", ending.span)
    if ending.kind == "winners":
        result = Result("win" if found else "draw", ending.name, sorted({player + 1 for player in found}))
    else:
        result = _by_scores(world, ending, found)
    seated = [seat for seat in result.winners if seat <= world.ruleset.seats]
    raise GameOver(result._replace(outcome="loss" if result.winners and not seated else result.outcome, winners=seated))


def _by_scores(world, ending, rows):
    seats, seated = range(len(rows)), range(world.ruleset.seats)
    sides = [*(world.ruleset.teams or seated), *(automaton.name for automaton in world.ruleset.automata)]
    scores = {seat + 1: rows[seat][0] for seat in seated}
    sides_in = {sides[seat] for seat in seats if not world.is_out(seat)}
    if len(set(sides)) == 1 and not sides_in:
        return Result("loss", ending.name, [], scores)
    rivals = [seat for seat in seats if sides[seat] in sides_in] or seats
    best = (max if ending.kind == "highest" else min)(rows[seat] for seat in rivals)
    winners = [seat + 1 for seat in rivals if rows[seat] == best]
    if len(winners) == len(seats) and len(set(sides)) > 1:
        return Result("draw", ending.name, [], scores)
    return Result("win", ending.name, winners, scores)
