"""Counters with `times_seen`."""

import pytest

import rulewright
from support import play, texts
from support.native import assert_same_natively

RULES = """
components: {pawn: {copies: 2}}
boards: {spot: {ring: 3}}
zones:
  pile: {holds: pawn, per: spot, starts_with: every pawn where holder == spot(1)}
  bag: {holds: pawn, seen_by: nobody}
counters:
  repeats: {times_seen: pile}
  returns: {times_seen: [pile, shown], per: player}
  shown: {type: list of number}
  seen: {type: list of number}
phases: {main: {turns: forever, offer: [step, wait]}}
actions:
  step:
    choose: {place: spot where some(it.pile), goal: place.neighbours}
    requires: {allowed: true}
    do: 'carry(place, goal)'
  wait: {do: 'seen = [repeats, me.returns]'}
effects:
  carry: {takes: {place: spot, goal: spot}, do: move place.pile.bottom to goal.pile}
endings: {never: {when: repeats > 99, outcome: draw}}
"""


def seen(state):
    return next(counter["value"] for counter in state.view(1)["counters"] if counter["name"] == "seen")


def test_it_counts_the_turns_that_began_so_and_takes_identical_pieces_alike(game_of):
    game = game_of(RULES)
    state = game.start(1)
    assert seen(play(state, "wait")) == [1, 1]
    assert seen(play(state, "step 1 2", "step 2 1", "wait")) == [3, 2]  # the pawns have changed places
    assert seen(play(state, "step 1 3", "wait")) == [1, 1]
    assert_same_natively(game)


def test_a_move_that_would_repeat_a_position_can_be_refused(game_of):
    game = game_of(RULES.replace("allowed: true", "allowed: '(repeats supposing carry(place, goal)) == 0'"))
    assert [text for text in texts(play(game.start(1), "step 1 2")) if text.startswith("step 2")] == ["step 2 3"]
    assert_same_natively(game)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("times_seen: pile", "times_seen: piles", "Did you mean `pile`"),
        ("times_seen: pile", "times_seen: bag", "Not everyone sees `bag`"),
        ("times_seen: pile", "times_seen: pile, start: 1", "can't have `start`"),
        ("times_seen: pile", "times_seen: pile, per: spot", "counts turns"),
        ("times_seen: pile", "times_seen: []", "names nothing"),
        ("seen = [repeats, me.returns]", "repeats = 0", "can't be set"),
    ],
)
def test_mistakes(game_of, old, new, words):
    with pytest.raises(rulewright.RulesetError) as caught:
        game_of(RULES.replace(old, new))
    assert words in str(caught.value.problems[0])
