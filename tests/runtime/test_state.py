"""The public API: games, states, moves and their errors."""

import copy
import pickle
import subprocess
import sys

import pytest

import rulewright
from rulewright.runtime.interface import find_move
from support import play, random_play, shipped, texts, zone

RULES = """
options:
  deal: {default: 2 + count(players), min: 1, max: 6}
  style: {default: none, one_of: [none, wild], requires: {few: style == none or deal < 6}}
components: {card: {from: standard-deck}}
zones:
  deck:
    holds: card
    starts_with: every card where it.suit == hearts and it.value >= 5
    refill_from: spent
    when_short: take_what_is_there
  rest: {holds: card, starts_with: every card where it.suit != hearts or it.value < 5}
  hand: {holds: card, per: player, ordered: false}
  spent: {holds: card}
phases:
  setup: {do: draw deal from deck to seat(1).hand}
  play: {turns: {order: [seat(1)]}, offer: [sell, take, tuck]}
actions:
  sell:
    choose: {cards: 2 of me.hand}
    requires:
      cheap: {that: sum(cards.value) < 24, otherwise: "${cards} cost too much."}
    do: move cards to spent
  take: {do: [let got = draw 6 from deck to me.hand, say: "${count(got)}"]}
  tuck: {choose: {card: me.hand}, requires: {not_king: card.rank != K}, do: move card under deck}
endings: {never: {when: style == wild, outcome: draw}}
"""


def test_the_public_surface_is_small():
    public = {name for name in dir(shipped("noble-petition").start()) if not name.startswith("_")}
    assert public == {"copy", "log", "moves", "over", "play", "result", "sample", "seat", "view"}


def test_options_and_players(game_of):
    assert len(zone(game_of(RULES, "2 to 3", seats=3).start(), 1, "hand", 1)) == 5
    assert zone(game_of(RULES, deal=1).start(), 1, "hand", 1) == ["KH"]
    assert game_of(RULES, style="wild").start().over


@pytest.mark.parametrize(
    ("settings", "hint"),
    [
        ({"deal": 7}, "from 1 to 6"),
        ({"deel": 1}, "`deal`"),
        ({"style": "wold"}, "`wild`"),
        ({"seats": 5}, "for 2"),
        ({"style": "wild", "deal": 6}, "deal < 6"),
    ],
)
def test_a_bad_setting_says_what_is_allowed(game_of, settings, hint):
    with pytest.raises(rulewright.RulesetError) as caught:
        game_of(RULES, **settings)
    (problem,) = caught.value.problems
    assert problem.code == "bad-setting"
    assert hint in problem.hint


@pytest.mark.parametrize("typed", ["sell 10H JH", "SELL  jh 10h", "sell J♥, 10♥"])
def test_a_move_may_be_typed_loosely(game_of, typed):
    assert zone(play(game_of(RULES).start(), typed), 1, "spent") == ["10H", "JH"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("sell KH QH", "QH, KH cost too much."),
        ("tuck KH", "It fails `not_king`, which needs `card.rank != K`."),
        ("tuck 2C", "`2C` can't be the card here. It isn't in your hand. Choose 10H, JH or QH."),
        ("tuck", "That is not enough. The form is `tuck CARD`."),
        ("take 3", "That is too much. The form is `take`."),
        ("sell JH", "Choose 2 of 10H, JH, QH or KH."),
        ("tack", "There is no move called `tack`. Did you mean `tuck`?"),
        ("tu 10", "There is no move called `tu`. You can `sell`, `take` or `tuck`."),
        ("", "No move was given. You can `sell`, `take` or `tuck`."),
        (1, "A move is one of `moves()`, or its text, but this is 1."),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(game_of, typed, reason):
    state = game_of(RULES).start()
    before = state.view(1)
    with pytest.raises(rulewright.IllegalMove) as caught:
        state.play(typed)
    assert str(caught.value) == reason
    assert state.view(1) == before


def test_draws_refill_and_come_short_and_a_piece_can_go_under(game_of):
    state = play(game_of(RULES).start(log=True), "tuck QH")
    assert zone(state, 1, "deck") == ["QH", "5H", "6H", "7H", "8H", "9H"]
    play(state, "sell 10H JH", "take", "take")
    assert (zone(state, 1, "deck"), zone(state, 1, "spent"), state.log(1)[-1]) == ([], [], "2")


def test_a_draw_into_the_zone_that_refills_it_goes_on_after_the_refill(game_of):
    state = play(game_of(RULES.replace("deck to me.hand,", "deck to spent,")).start(log=True), "take")
    assert (len(zone(state, 1, "deck")), len(zone(state, 1, "spent")), state.log(1)[-1]) == (4, 1, "6")


def test_a_move_keeps_its_text_and_works_only_where_it_is_legal(game_of):
    state = game_of(RULES).start()
    other, move = copy.deepcopy(state), state.moves()[0]
    state.play(move)
    assert (move.action, str(move)) == ("sell", "sell 10H JH")
    with pytest.raises(rulewright.IllegalMove):
        state.play(move)
    other.play(pickle.loads(pickle.dumps(move)))
    assert texts(other) == texts(state)


def test_a_plain_die_and_tokens_need_no_rows_and_the_log_tells_of_numbers(game_of):
    game = game_of(
        """
        components: {die: {sides: 1}, token: {copies: 2}}
        zones:
          cup: {holds: die, starts_with: every die}
          heap: {holds: token, starts_with: every token}
        counters: {lives: {per: player, start: 2}}
        phases: {play: {turns: forever, offer: [risk, boast]}}
        actions:
          risk: {do: [roll die, me.lives -= die.rolled * count(heap), me.out = true]}
          boast: {choose: {token: heap, n: 1 to 2}, do: [me.lives += n, say: "${token}!"]}
        endings: {alone: {when: count(players) == 1, winners: players}}
        """
    )
    state = game.start(log=True)
    state.play(state.moves()[find_move(state, "boast 1", prefixes=True)])
    assert play(state, "risk").log(1)[1:-1] == [
        "Seat 1: boast token 1",
        "token!",
        "Seat 2: risk",
        "die is rolled, and shows 1.",
        "Seat 2 is out.",
        "Seat 2's lives: 0, from 2.",
    ]


def test_dice_that_are_shown_tell_their_numbers_to_those_who_look(game_of):
    game = game_of("""
        components: {die: {sides: 1, copies: 2}}
        zones: {cup: {holds: die, seen_by: nobody, starts_with: every die}}
        phases: {only: {do: [roll cup, show cup to seat(1), end done]}}
        endings: {done: {outcome: draw}}
        """)
    state = game.start(log=True)
    assert "2 dice (1, 1) are shown to Seat 1." in state.log(1)
    assert "2 dice are shown to Seat 1." in state.log(2)


def test_numpy_integers_serve_as_numbers():
    one = pytest.importorskip("numpy").int64(1)
    game = rulewright.load("noble-petition", players=one + 1, options={"hand_size": one})
    state = game.start(seed=one)
    assert state.view(one) == game.start(seed=1).view(1)
    assert state.sample(one, seed=one).view(2) == state.sample(1, seed=1).view(2)


def test_seats_count_from_one():
    with pytest.raises(ValueError, match="Seats run from 1 to 2"):
        shipped("noble-petition").start().view(0)


def test_a_seed_gives_the_same_game_in_another_process(monkeypatch):
    state = shipped("noble-petition").start(seed=3)
    here = [str(move) for move in random_play(state, 1, 30)]
    script = (
        "import pickle, random, sys\n"
        "state, chooser = pickle.load(sys.stdin.buffer).start(seed=3), random.Random(1)\n"
        "for _ in range(30):\n"
        "    print(move := chooser.choice(state.moves())); state.play(move)"
    )
    monkeypatch.setenv("PYTHONHASHSEED", "77")
    game = pickle.dumps(shipped("noble-petition"))
    there = subprocess.run([sys.executable, "-c", script], input=game, capture_output=True, check=True)
    assert there.stdout.decode().splitlines() == here
