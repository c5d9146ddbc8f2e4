"""What the log says by itself: the names of many things, lists inside lists, and changes to counters."""

import re

import pytest

from support import play, said

CARDS = """
components:
  card: {from: standard-deck}
  die: {sides: 6, table: {red: , blue: }}
boards: {town: {grid: {columns: 3, rows: 1}}}
words: {ware: [silk, tea], sky: [sun, rain]}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  hand: {holds: card, per: player, seen_by: holder, ordered: false}
  open: {holds: card}
  cup: {holds: die, seen_by: nobody, starts_with: every die}
counters:
  plague: {per: town}
  lord: {per: town, type: player or none}
  price: {per: ware, start: 2}
  wounds: {per: card}
  bruises: {per: card, resets: turn}
  chips: {per: card, seen_by: everyone}
  notes: {per: town, layout: hidden}
  weather: {type: sky, start: sun}
  storm: {start: false}
  piles: {type: list of list of card}
effects: {hushed: {quiet: true, do: a1.plague += 1}}
phases:
  deal: {quiet: true, do: ["move [AS, 2S, 3S] to seat(1).hand", "move [KH, QH] to open"]}
  play: {turns: {order: [seat(1)]}, offer: go}
actions:
  go: ACTION
endings: {never: {when: false, outcome: draw}}
"""


@pytest.fixture
def after(game_of):
    def after(steps="[]", choose="{}", move="go", more=""):
        state = game_of(CARDS.replace("ACTION", f"{{choose: {choose}, do: {steps}{more}}}")).start(seed=1, log=True)
        return play(state, move if isinstance(move, str) else state.moves()[move])

    return after


def news(state, seat=2):
    log = state.log(seat)
    return log[log.index("-- Play --") + 2 :]


def labels(line):
    return re.findall(r"\b(?:10|[2-9AJQK])[SHDC]\b", line)


@pytest.mark.parametrize("step", ["show deck", "turn deck face_up", "move deck to open"])
def test_many_pieces_are_all_named(after, step):
    assert len(set(labels(news(after(f"[{step}, move open to deck, shuffle deck]"))[0]))) == 47


def test_many_pieces_that_are_swept_up_are_not_named_twice(after):
    assert news(after("[move deck to open, move open to deck]"))[1] == "49 cards go from the open to the deck."
    assert len(labels(news(after("[move deck to open, 'move top(open, 20) to deck']"))[1])) == 20


def test_every_die_of_a_large_roll_is_told(after):
    line = news(after("['let dice = roll(200, 100)']"))[0]
    assert sum(map(int, re.findall(r"(\d+) x", line))) == 200


def test_shown_dice_keep_their_names(after):
    state = after("[red.rolled = 5, blue.rolled = 2, show cup]")
    assert news(state) == ["2 dice (blue 2, red 5) are shown to everyone."]


def test_a_secret_choice_is_named_when_it_is_played_face_up(after):
    state = after("move it to open", "{it: me.hand}", "go 2S", ", secret: it")
    assert state.log(2)[-2:] == ["Seat 1: go ?", "2S goes to the open."]


def test_lists_inside_a_list_are_set_apart(after):
    state = after("[say: '${split}']", "{split: '[[[KH], [QH], []], [[KH, QH]]]'}", 0)
    assert state.log(2)[-2:] == ["Seat 1: go [KH] [QH] []", "[KH], [QH], []"]


def test_hidden_inner_lists_stand_in_no_telling_order(after):
    def seen(piles):
        state = after(f"['piles = {piles}', say: '${{piles}}']")
        return said(state, 2), state.view(2)["counters"][-1]["value"]

    assert seen("[me.hand, open]") == (["[KH, QH], [?, ?, ?]"], [["KH", "QH"], ["?", "?", "?"]])
    assert seen("[open, me.hand]") == seen("[me.hand, open]")


def test_two_lists_that_could_run_together_are_set_apart(after):
    choose = "{mine: 0 to 3 of (1 to 3), yours: '[(1 to 3) without mine]'}"
    lines = [after(choose=choose, move=at).log(2)[-1] for at in range(8)]
    assert len(set(lines)) == 8
    assert {"Seat 1: go [1 2] [3]", "Seat 1: go [1] [2 3]", "Seat 1: go [] [1 2 3]"} < set(lines)
    assert after(choose="{mine: 2 of (1 to 2), yours: '[[3]]'}", move=0).log(2)[-1] == "Seat 1: go 1 2 3"


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        ("b1.plague += 2", ["b1's plague: 2, from 0."]),
        ("{for: one in town, do: one.plague += 1}", ["Plague of a1, b1 and c1: 1, from 0."]),
        ("KH.wounds += 3", ["KH's wounds: 3, from 0."]),
        ("[KH.wounds += 3, move KH to deck]", ["KH's wounds: 3, from 0.", "KH goes from the open to the deck."]),
        ("tea.price -= 1", ["tea's price: 1, from 2."]),
        ("[weather = rain, storm = true]", ["Weather: rain, from sun.", "Storm: yes."]),
        ("a1.lord = me", ["a1's lord: Seat 1."]),
        ("2S.chips = 1", ["Chips of a card in Seat 1's hand: 1, from 0."]),
        ("2S.wounds = 1", []),
        ("[2S.wounds = 1, move 2S to open]", ["2S goes from Seat 1's hand to the open."]),
        ("a1.notes = 1", []),
        ("[b1.plague += 1, hushed(), c1.plague += 2]", ["b1's plague: 1, from 0.", "c1's plague: 2, from 0."]),
        ("[say: It spreads., a1.plague += 1]", ["It spreads."]),
    ],
)
def test_a_change_to_a_counter(after, steps, lines):
    assert news(after(steps)) == lines


def test_a_counter_on_a_hidden_face_is_told_to_its_holder(after):
    assert news(after("2S.wounds = 1"), 1) == ["2S's wounds: 1, from 0."]


def test_a_counter_that_resets_is_told_but_its_reset_is_not(after):
    state = after("[KH.bruises += 1, {ask: me, choose: {n: 1 to 2}}]")
    assert news(play(state, "n 1")) == ["KH's bruises: 1, from 0.", "Seat 1: n 1"]


def test_a_die_is_told_once_when_rolled_and_again_when_set(after):
    lines = news(after("[turn red face_up, roll red, red.rolled = 9]"))
    assert [re.sub("[1-6]", "N", line) for line in lines[1:]] == [
        "red is rolled, and shows N.",
        "red's rolled: 9, from N.",
    ]


def test_what_the_move_already_says_is_not_said_again(after):
    assert news(after("spot.lord = me", "{spot: town}", "go b1")) == []
    assert news(after("spot.lord = opponent", "{spot: town}", "go b1")) == ["b1's lord: Seat 2."]


def test_public_counters_on_hidden_pieces_are_told_in_no_telling_order(after):
    assert news(after("[AS.chips = 1, 3S.chips = 2]")) == news(after("[AS.chips = 2, 3S.chips = 1]"))


def test_chance_may_pick_none_in_a_game_with_a_log(game_of):
    rules = """
        components: {card: {copies: 2}}
        zones: {deck: {holds: card, starts_with: every card}}
        counters: {kept: {type: card or none}, chief: {type: player or none}}
        phases: {only: {do: ["kept = random([kept])", "chief = roll_off([chief, chief])", end done]}}
        endings: {done: {outcome: draw}}
        """
    assert "Nobody wins the roll-off." in game_of(rules).start(seed=1, log=True).log(1)
