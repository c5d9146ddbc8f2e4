"""A move's text means one move, what is typed is what is played, and a refusal says what would be legal."""

import pytest

from rulewright import IllegalMove
from rulewright.runtime.interface import find_move
from support import play, shipped, texts

NAMES = """
    words: {stuff: [iron, iron_ore]}
    components: {tool: {table: {axe: {}, axe_head: {}}}, chip: {copies: 12}}
    boards: {yard: {grid: {columns: 1, rows: 10}}}
    zones:
      shed: {holds: tool, starts_with: every tool}
      pile: {holds: chip, seen_by: nobody, starts_with: every chip}
    phases: {go: {turns: forever, offer: [dig, mine, use, owe, rob, flip, rest, rest_well]}}
    actions:
      dig: {choose: {spot: yard where it.row == 10}}
      mine: {choose: {what: "[iron_ore]"}}
      use: {choose: {one: shed where it != axe}}
      owe: {choose: {debt: "[-10]"}}
      rob: {choose: {whom: "[seat(10)]"}}
      flip: {choose: {one: "[item(pile, 10)]"}}
      rest: {requires: {tired: false}}
      rest_well: {}
    endings: {never: {when: false, outcome: draw}}
"""


@pytest.mark.parametrize("typed", ["dig a1", "mine iron", "use axe", "owe -1", "rob seat1", "flip pile#1", "rest"])
def test_a_whole_name_is_no_abbreviation(game_of, typed):
    with pytest.raises(IllegalMove):
        find_move(game_of(NAMES, players=10).start(1), typed, prefixes=True)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("di a", "dig a10"), ("mine ir", "mine iron_ore"), ("use axe_", "use axe_head"), ("flip pile", "flip pile#10")],
)
def test_part_of_a_name_still_is(game_of, typed, meant):
    state = game_of(NAMES, players=10).start(1)
    assert texts(state)[find_move(state, typed, prefixes=True)] == meant


SPLITS = """
    counters: {size: {}}
    phases: {go: {turns: forever, offer: [split, swap]}}
    actions:
      split: {choose: {heaps: "[[[1], [2, 3]], [[1, 2], [3]], [[], [4]]]"}, do: size = count(first(heaps))}
      swap: {choose: {give: "[[1], [1, 2]]", take: "[[2, 3], [3]]"}, do: size = count(give)}
    endings: {never: {when: false, outcome: draw}}
"""


def test_inner_lists_are_set_apart(game_of):
    assert texts(game_of(SPLITS).start(1)) == [
        *("split [1] [2 3]", "split [1 2] [3]", "split [] [4]"),
        *("swap [1] [2 3]", "swap 1 3", "swap 1 2 2 3", "swap [1 2] [3]"),
    ]


@pytest.mark.parametrize(
    ("typed", "size"),
    [("SPLIT [2,1][3]", 2), ("split [1] [3 2]", 1), ("swap [2 1] [3]", 2), ("split 1 2 3", 1), ("split 1 2 3 (2)", 2)],
)
def test_they_can_be_typed_loosely_or_as_the_first_release_wrote_them(game_of, typed, size):
    assert play(game_of(SPLITS).start(1), typed).view(1)["counters"][0]["value"] == size


def test_brackets_that_fit_no_move_play_none(game_of):
    with pytest.raises(IllegalMove):
        game_of(SPLITS).start(1).play("split [1 3] [2]")


def test_a_refusal_names_the_zone_and_only_the_legal_choices():
    state = shipped("hearts").start(1)
    while state.moves()[0].action != "play" or not 1 < len(state.moves()) < 8:
        state.play(state.moves()[0])
    hand = next(one for one in state.view(state.seat)["zones"] if (one["name"], one["of"]) == ("hand", state.seat))
    absent = next(card for card in ("AS", "KS", "QS", "JS") if card not in [piece["label"] for piece in hand["pieces"]])
    *others, last = (text.removeprefix("play ") for text in texts(state))
    with pytest.raises(IllegalMove) as refusal:
        state.play(f"play {absent}")
    advice = f"Choose {', '.join(others)} or {last}."
    assert str(refusal.value) == f"`{absent}` can't be the card here. It isn't in your hand. {advice}"


def test_a_refusal_says_nothing_of_a_zone_that_the_chooser_cannot_see(game_of):
    rules = NAMES.replace("shed: {holds: tool,", "shed: {holds: tool, seen_by: nobody,").replace(" where it != axe", "")
    with pytest.raises(IllegalMove, match=r"^`axe` can't be the one here. Choose shed#1 or shed#2.$"):
        game_of(rules, players=10).start(1).play("use axe")
