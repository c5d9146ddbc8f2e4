"""Creating the piece that a chosen word names."""

import pytest

import rulewright
from support import play, write_ruleset, zone
from support.native import assert_same_natively

RULES = """
components:
  soldier:
    per: player
    create_limit: 2
    fields: {rank: name, arm: [foot, horse]}
    table:
      private: {arm: foot}
      captain: {arm: horse, copies: 0}
      scout: {arm: horse, copies: 0}
zones:
  camp: {holds: soldier, per: player, starts_with: every soldier}
phases:
  playing: {turns: {each: 4}, offer: recruit}
  counting: {do: end over}
actions:
  recruit:
    choose: {word: %s}
    do: create %s in me.camp
endings:
  over: {highest: count(player.camp where it.owner == player and it.rank == captain)}
"""


def test_the_word_picks_the_row_and_the_zone_its_owner(tmp_path):
    game = rulewright.load(write_ruleset(tmp_path, RULES % ("[captain, scout]", "word")))
    state = game.start()
    for first, second in [("captain", "scout"), ("captain", "captain"), ("captain", "scout"), ("scout", "scout")]:
        play(state, f"recruit {first}", f"recruit {second}")
    # Each seat's third of a kind is over the limit.
    assert zone(state, 1, "camp", 1) == ["private", "captain", "captain", "scout"]
    assert zone(state, 2, "camp", 2) == ["private", "scout", "captain", "scout"]
    assert list(state.result.scores.values()) == [2, 1]
    assert_same_natively(game)


@pytest.mark.parametrize(
    ("among", "what"), [("[foot, horse]", "word"), ("1 to 2", "word"), ("[captain, scout]", "wrd")]
)
def test_a_word_that_is_no_row_is_refused(tmp_path, among, what):
    with pytest.raises(rulewright.RulesetError, match=f"There is no soldier called `{what}`") as refusal:
        rulewright.load(write_ruleset(tmp_path, RULES % (among, what)))
    assert ("a field of type `name`" in refusal.value.problems[0].hint) == (what == "word")
