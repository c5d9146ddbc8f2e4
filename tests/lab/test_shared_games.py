"""Figures to which one game gives several trials, in whole runs of games whose true rates are known."""

import pytest

from rulewright.lab import Plan, RunSettings, simulate
from rulewright.lab.simulator import Simulator
from rulewright.lab.statistics import misses
from rulewright.lab.summary import summarise
from rulewright.lab.tally import Tally

# The whole crew gets ropes or the whole crew gets lamps. A coin then saves them all or none, whatever they hold.
CREW = """
components:
  tool:
    fields: {long: flag}
    table: {rope: {copies: 5, long: true}, lamp: {copies: 5, long: false}}
zones:
  ropes: {holds: tool, starts_with: every tool where it.long}
  lamps: {holds: tool, starts_with: every tool where not it.long}
  pack: {holds: tool, per: player}
counters:
  roped: {}
phases:
  equip:
    do:
      - roped = random(0 to 1)
      - for: p in players
        do:
          - if: roped == 1
            then: draw 1 from ropes to p.pack
            else: draw 1 from lamps to p.pack
  climb: {turns: {each: 1}, offer: step}
  summit:
    do: {if: random(1 to 2) == 1, then: end saved, else: end fallen}
actions:
  step: {}
endings:
  saved: {winners: players}
  fallen: {outcome: loss}
"""

# A coin gives the game to the odd seats or to the even ones, though they are not teams. Nothing else matters.
ODD_OR_EVEN = """
counters:
  first: {}
phases:
  wait: {turns: {each: 1}, offer: nod}
  toss:
    do:
      - first = random(1 to 2)
      - end chosen
actions:
  nod: {}
endings:
  chosen: {winners: "[seat(first), seat(first + 2), seat(first + 4)]"}
personas:
  quiet: {bot: random, prefers: {nod: 1}}
"""


def runs(plan, count, games):
    """Stretches of one long run are as good as runs with seeds of their own, and the rules are compiled once."""
    simulator = Simulator(plan)
    for run in range(count):
        tally = Tally()
        tally.add(simulator.play_stretch(range(run * games + 1, (run + 1) * games + 1)))
        yield summarise(simulator, tally)


def test_holders_who_win_together_are_not_counted_as_games_apart(game_of):
    results = list(runs(Plan(game_of(CREW, players=5)), 60, 30))
    pieces = [piece for result in results for piece in result["starting_pieces"]]
    assert len(pieces) == 120
    assert sum(misses(piece["interval"], 0.5) for piece in pieces) <= 11
    assert sum(any(piece["stands_out"] for piece in result["starting_pieces"]) for result in results) <= 3


def test_a_piece_that_helps_a_whole_crew_still_stands_out(game_of):
    text = CREW.replace("random(1 to 2) == 1", "random(1 to 4) <= 1 + 2 * roped")
    best = simulate(Plan(game_of(text, players=5)), RunSettings(100))["starting_pieces"][0]
    assert (best["name"], best["stands_out"]) == ("rope", True)


def test_like_players_who_win_together_are_not_counted_as_games_apart(game_of):
    plan = Plan(game_of(ODD_OR_EVEN, players=6), ["quiet", "random"] * 3, rotate=True)
    results = list(runs(plan, 100, 18))
    for key, most in (("findings", 2), ("doubts", 9)):
        assert sum(one["kind"] == "player_advantage" for result in results for one in result[key]) <= most


@pytest.mark.parametrize(("text", "seats"), [(CREW, ["random"] * 5), (ODD_OR_EVEN, ["quiet", "random"] * 3)])
def test_a_tally_is_the_same_in_batches(game_of, text, seats):
    simulator = Simulator(Plan(game_of(text, players=len(seats)), seats, rotate=True))
    whole, first, second = Tally(), Tally(), Tally()
    for tally, numbers in ((whole, range(1, 21)), (first, range(1, 8)), (second, range(8, 21))):
        tally.add(simulator.play_stretch(numbers))
    first.merge(second)
    assert whole.sides_won_together
    assert first == whole
