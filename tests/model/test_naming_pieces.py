"""Ways to name rows and pieces: rows made from a product and a board, a die named after a word, a seat's own copy."""

import pytest

from rulewright import rulebook
from rulewright.problems import RulesetError
from rulewright.runtime.interface import slots_of
from rulewright.runtime.log import log_entries
from rulewright.scenarios.suite import Suite
from support import play, said, write_ruleset, zone

RULES = """
words: {colour: [red, blue]}
boards: {town: {cells: {mill: {}, ford: {}}}}
components:
  card:
    one_for_each: town
    fields: {size: number, badge: word}
    product: {size: 1 to 2, badge: [key]}
    table: {ford_2_key: {size: 9}}
  die: {sides: 1, one_for_each: colour}
  agent: {per: player, copies: 2}
zones:
  deck: {holds: card, starts_with: every card}
  cup: {holds: die, starts_with: every die}
  reserve: {holds: agent, per: player, starts_with: every agent}
  streets: {holds: agent, per: town}
counters:
  visited: {per: [player, town], type: flag}
formulas:
  unseen: {takes: {who: player}, is: town where not who.visited(it)}
phases: {main: {turns: forever, offer: [look, cut]}}
actions:
  look: {do: [roll blue, {say: "${blue.rolled}; ${deck.size}; ${deck.town}; ${unseen(me)}"}]}
  cut: {do: move deck.top under deck}
endings: {done: {when: empty(deck), outcome: draw}}
"""


def test_a_row_for_each_cell_and_each_row_of_a_product(game_of):
    state = play(game_of(RULES).start(1, log=True), "look")
    assert zone(state, 1, "deck") == ["mill_1_key", "mill_2_key", "ford_1_key", "ford_2_key"]
    assert said(state) == ["1; 1, 2, 1, 9; mill, mill, ford, ford; mill, ford"]


def test_the_log_says_which_end_of_its_own_zone_a_piece_goes_to(game_of):
    state = play(game_of(RULES).start(1, log=True), "cut")
    assert log_entries(slots_of(state))[-1].sentences[0] == "The ford 2 key goes to the bottom of the deck."


def test_the_rulebook_reads_out_a_flag_per_two_things(game_of):
    assert "the given player is not visited for it" in " ".join(rulebook.as_text(game_of(RULES)).split())


def test_turns_have_no_next(game_of):
    with pytest.raises(RulesetError, match="Set `up_next`"):
        game_of(RULES.replace("turns: forever", "turns: {next: me}"))


@pytest.mark.parametrize(
    ("given", "expected", "complaint"),
    [
        ("mill.streets: [agent of seat 2, agent]", "'mill.streets.owner == [seat(2), seat(1)]'", ""),
        ("mill.streets: [agent of seat 2]", "{mill.streets: [agent of seat 2]}", ""),
        ("mill.streets: [agent of seat 2]", "{mill.streets: [agent of seat 1]}", "It holds agent of seat 2"),
        ("mill.streets: [agent of seat 3]", "'true'", "Seat 3 has no `agent`"),
        ("deck: [mill_1_key of seat 1]", "'true'", "`per: player`"),
        ("seat 1: {visited: [ford]}", "'unseen(me) == [mill]'", ""),
        ("seat 1: {visited: [false, true]}", "{seat 1: {visited: [ford]}}", ""),
    ],
)
def test_positions(tmp_path, given, expected, complaint):
    write_ruleset(tmp_path, RULES)
    (tmp_path / "tests").mkdir()
    scenario = f"name: One\ngiven: {{{given}}}\nsteps:\n- expect: {expected}\n"
    (tmp_path / "tests" / "one.yaml").write_text(scenario, encoding="utf-8")
    suite = Suite(tmp_path)
    result = suite.run(suite.scenarios[0])
    told = " ".join(map(str, result.problems))
    assert (complaint in told, bool(told)) == (True, bool(complaint))
