"""What a seat remembers and infers, in games too large to list."""

from collections import Counter

import pytest

import rulewright
from rulewright.lab import Plan, RunSettings, simulate
from rulewright.language.slots import WHERE
from rulewright.runtime.interface import checked_of, slots_of
from support import shipped, zone

STASH = """
components: {card: {from: standard-deck}}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  hand: {holds: card, per: player, seen_by: holder, ordered: false}
  stash: {holds: card, seen_by: nobody}
phases:
  deal:
    do:
      - show KH
      - move KH to seat(1).hand
      - shuffle deck
      - for: player in players
        do: draw 3 from deck to player.hand
  play: {turns: forever, offer: stash_one}
actions:
  stash_one: {choose: {card: me.hand}, do: move card to stash}
endings: {done: {when: count(stash) > 1, outcome: draw}}
"""

# Nobody sees their own tiles, but each is marked with its number.
MARKED = """
components:
  tile: {fields: {shade: word, number: number}, product: {shade: [ash, clay, moss, rust, sand], number: 1 to 6}}
zones:
  bag: {holds: tile, seen_by: nobody, starts_with: every tile}
  rack: {holds: tile, per: player, seen_by: others}
counters:
  mark: {per: tile, seen_by: everyone}
phases:
  deal:
    do:
      - shuffle bag
      - for: player in players
        do: draw 6 from bag to player.rack
      - for: tile in players.rack
        do: tile.mark = tile.number
  play: {turns: {each: 1}, offer: give_back}
  finish: {do: end done}
actions: {give_back: {choose: {tile: me.rack}, do: move tile to bag}}
endings: {done: {outcome: draw}}
invariants:
  marks_are_true: {for: tile in players.rack, that: tile.mark == tile.number}
"""

LAST_TRICKS = """
phase: trick
leader: seat(1)
seat 1: {hand: [QC, 8C, 3S]}
seat 2: {hand: [4S, 5S, 9S]}
seat 3: {hand: [3C, 5C, 7S]}
seat 4: {hand: [4C, 6C, 7C]}
rest: {deck: seat(1).taken}
"""

VOIDS = """
format: 1
id: noted-voids
version: 0.1.0
extends: hearts
add:
  counters.out_of: {per: player, type: list of suit}
  rules.note_it: {after: play, if: card.suit != led and led not in me.out_of, do: me.out_of += led}
  invariants.stays_out: {for: player in players, that: empty(player.hand where it.suit in player.out_of)}
"""


def test_a_card_that_was_seen_is_followed_through_a_hidden_move(game_of):
    state = game_of(STASH).start(1)
    state.play(state.moves()[0])
    table = checked_of(state).table
    (king,) = (number for number, piece in enumerate(table.ruleset.pieces) if piece.name == "KH")
    places = Counter(table.zone_at[slots_of(state.sample(2, seed))[WHERE + king]].name for seed in range(400))
    assert places.keys() == {"hand", "stash"}
    assert places["hand"] == pytest.approx(300, abs=30)


@pytest.mark.parametrize("has_secret", [False, True])
def test_a_card_that_was_put_face_down_is_one_that_the_rules_allow(game_of, has_secret):
    rules = STASH.replace("me.hand}, do", "me.hand}, requires: {no_queen: card != QS}, do").replace("draw 3", "draw 9")
    if has_secret:  # on which another move hangs
        rules = (
            rules.replace("offer: stash_one", "offer: [stash_one, boast]")
            + "counters: {luck: {seen_by: nobody, range: 0 to 3}}"
        )
        rules = rules.replace("actions:", "actions:\n  boast: {requires: {lucky: luck < 9}}")
    game = game_of(rules)
    state = next(one for one in map(game.start, range(9)) if "QS" not in zone(one, 2, "hand", 2))
    state.play(state.moves()[0])
    table = checked_of(state).table
    (queen,) = (number for number, piece in enumerate(table.ruleset.pieces) if piece.name == "QS")
    places = {table.zone_at[slots_of(state.sample(2, seed))[WHERE + queen]].name for seed in range(300)}
    assert places == {"deck", "hand"}


def test_a_seat_that_did_not_follow_suit_is_dealt_none_of_it(tmp_path):
    (position := tmp_path / "last.yaml").write_text(LAST_TRICKS, "utf-8")
    state = shipped("hearts").start(1, position)
    for card in ("QC", "4S", "3C", "4C"):
        state.play(f"play {card}")
    hands = {tuple(zone(state.sample(1, seed), 2, "hand", 2)) for seed in range(60)}
    assert hands == {("5S", "7S"), ("5S", "9S"), ("7S", "9S")}


def test_games_finish_whose_invariants_few_deals_keep_to(game_of, tmp_path):
    (house_rule := tmp_path / "voids.yaml").write_text(VOIDS, "utf-8")
    for game in (game_of(MARKED), rulewright.load("hearts", [house_rule])):
        results = simulate(Plan(game, ["greedy"], seed=1), RunSettings(2))
        assert (results["errors"], results["unfinished"], results["sampling"]["misfits"]) == (0, 0, 0)
        assert results["sampling"]["decisions"] >= 4


def test_where_no_deal_is_found_the_nearest_serves_and_is_counted(game_of):
    """Only one guess in ten thousand at the code keeps to the invariants."""
    rules = MARKED.replace("counters:", "counters:\n  code: {seen_by: nobody, range: 0 to 9999, start: 77}")
    rules += "  locked: code == 77\n"
    results = simulate(Plan(game_of(rules), ["greedy"], seed=1), RunSettings(1))
    assert results["errors"] == 0
    assert results["sampling"]["misfits"] > 0
    assert any("went by the nearest" in note for note in results["notes"])
