"""What `tell` tells, and how long it lasts."""

import pytest
from checking.twin_games import hunt

import rulewright
from rulewright.language import slots
from rulewright.runtime.interface import engine_of, slots_of
from rulewright.runtime.sampling import Sampler
from support import play, random_play, said, write_ruleset

GAME = """
components:
  card:
    fields: {colour: word, rank: number}
    product: {colour: [red, blue, green], rank: 1 to 4}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card, when_short: take_what_is_there}
  hand: {holds: card, per: player, seen_by: others, when_short: take_what_is_there}
  bag: {holds: card, seen_by: nobody, ordered: false, when_short: take_what_is_there}
  shelf: {holds: card}
counters:
  luck: {seen_by: nobody, range: 0 to 3}
formulas:
  is_low: {takes: {card: card}, is: card.rank < 3}
phases:
  deal:
    do:
      - move [red_1, blue_2, red_3] to seat(1).hand
      - move [green_1, green_2, blue_4] to bag
      - shuffle seat(1).hand
      - shuffle deck
  main: {turns: forever, offer: [ACTIONS]}
turn_limit: 40
endings: {over: {when: count(shelf) == 12, outcome: draw}}
actions:
"""
RED = "{tell: everyone, about: seat(1).hand, which: it.colour == red}"


def game_with(tmp_path, **actions):
    text = GAME.replace("ACTIONS", ", ".join(actions))
    text += "".join(f"  {name}: {{do: {steps}}}\n" for name, steps in actions.items())
    return rulewright.load(write_ruleset(tmp_path, text))


def hand(state, seat):
    return next(zone["pieces"] for zone in state.view(seat)["zones"] if (zone["name"], zone["of"]) == ("hand", 1))


def start(game):
    """With Seat 1's hand as red_1, blue_2, red_3."""
    states = (game.start(seed, log=True) for seed in range(100))
    return next(state for state in states if [one["label"] for one in hand(state, 2)] == ["red_1", "blue_2", "red_3"])


@pytest.mark.parametrize(
    ("about", "question", "told"),
    [
        ("seat(1).hand", "which: it.colour == red", "only the 1st and 3rd cards in Seat 1's hand are red"),
        ("seat(1).hand", "which: it.rank == 4", "none of the cards in Seat 1's hand is rank 4"),
        ("seat(1).hand", "which: it.rank < 4", "the cards in Seat 1's hand are not rank 4"),
        ("seat(1).hand.top", "which: is_low(it)", "the 3rd card in Seat 1's hand is rank 3 or 4"),
        ("seat(1).hand.top", "what: it.colour", "the 3rd card in Seat 1's hand is red"),
        ("bag", "which: it.colour == green", "only 2 cards in the bag are green"),
        ("bag", "how_many: it.colour == green", "exactly 2 of the cards in the bag are green"),
        ("bag", "how_many: it.colour == green, at_least: 1", "at least 1 of the cards in the bag is green"),
        ("bag", "how_many: it.colour == green, at_least: 3", "at most 2 of the cards in the bag are green"),
        ("bag", "how_many: it.rank", "the total rank of the cards in the bag is exactly 7"),
        ("bag", "how_many: it.rank == 1 and it.colour == red", "none of the cards in the bag is red and rank 1"),
    ],
)
def test_the_log_gives_the_true_answer(tmp_path, about, question, told):
    state = play(start(game_with(tmp_path, hint=f"{{tell: everyone, about: {about}, {question}}}")), "hint")
    assert said(state, 1) == said(state, 2) == [f"Everyone is told that {told}."]


def test_notes_add_up_and_follow_their_pieces_until_a_shuffle(tmp_path):
    low = "{tell: everyone, about: seat(1).hand, which: it.rank == 1}"
    game = game_with(tmp_path, red=RED, low=low, drop="move seat(1).hand.bottom to shelf", mix="shuffle seat(1).hand")
    state = play(start(game), "red", "low")
    notes = [["red", "rank 1"], ["not red", "not rank 1"], ["red", "not rank 1"]]
    assert [one["told"] for one in hand(state, 1)] == [one["told"] for one in hand(state, 2)] == notes
    assert hand(state, 1)[2]["could_be"] == ["red_2", "red_3", "red_4"]
    assert [one["told"] for one in hand(play(state, "drop"), 1)] == notes[1:]
    assert not any("told" in one for one in hand(play(state, "mix"), 1))


def test_a_count_outlasts_a_shuffle_and_narrows_as_pieces_show(tmp_path):
    count = "{tell: everyone, about: seat(1).hand, how_many: it.colour == blue}"
    game = game_with(tmp_path, hint=count, mix="shuffle seat(1).hand", drop="move blue_2 to shelf")
    state = play(start(game), "hint", "mix")
    assert state.view(1)["facts"] == ["Exactly 1 of the cards in Seat 1's hand is blue."]
    state.play("drop")
    assert "facts" not in state.view(1) and [one["told"] for one in hand(state, 1)] == [["not blue"]] * 2


def test_others_learn_nothing_of_what_one_player_is_told(tmp_path):
    game = game_with(tmp_path, hint="{tell: seat(2), about: deck.top, what: it.colour}", idle="[]")
    told, untold = play(start(game), "hint"), play(start(game), "idle")
    assert told.view(1) == untold.view(1) and not said(told, 1)
    assert said(told, 2)[0].startswith("Seat 2 is told that the top card of the deck is ")


MIXED = {
    "red": RED,
    "count": "{tell: everyone, about: bag + seat(1).hand, how_many: it.rank}",
    "green": "{tell: everyone, about: bag, which: it.colour == green}",
    "peek": "{tell: me, about: 'top(deck, 2)', how_many: is_low(it), at_least: 1}",
    "fill": "draw 1 from deck to bag",
    "stow": "draw 1 from seat(1).hand to bag",
    "grab": "draw 1 from bag to seat(1).hand",
    "drop": "draw 1 from bag to shelf",
    "pour": "move bag to deck",
    "mix": "shuffle seat(1).hand",
    "show_all": "show seat(1).hand",
}


def test_every_fact_stays_true_and_keeps_to_places_that_can_be_told_apart(tmp_path):
    game, kept = game_with(tmp_path, **MIXED), 0
    bag = next(zone.base for zone in engine_of(game).checked.ruleset.zones if zone.name == "bag")
    for seed in range(25):
        state = game.start(seed, log=True)
        for _ in random_play(state, seed):
            s = slots_of(state)
            in_bag = sum(1 << piece for piece in s[bag])
            for fact in (fact for known in s[slots.KNOWN] for fact in known.facts):
                kept += 1
                assert fact.holds({}) and fact.places & in_bag in (0, in_bag)
    assert kept > 1000


def test_a_seat_learns_no_more_than_the_answers(tmp_path):
    game = game_with(tmp_path, **MIXED)
    assert sum(hunt(game, seed, decisions=20, bots=()).total() for seed in range(24)) > 300


def test_a_fact_tests_a_supposed_world_and_a_sample_keeps_it_by_place(tmp_path):
    state = play(start(game_with(tmp_path, red=RED)), "red")
    s, engine = slots_of(state), engine_of(state)
    first, second, third = (fact for fact in s[slots.KNOWN][0].facts)
    red_1, red_3, blue_2 = (fact.places.bit_length() - 1 for fact in (first, second, third))
    assert first.holds({red_1: red_3, red_3: red_1}) and not first.holds({red_1: blue_2, blue_2: red_1})
    sample = Sampler(engine, s, 0).sample(1)
    cards = sample[s[slots.WHERE + red_1]]
    assert [fact.places for fact in sample[slots.KNOWN][0].facts] == [1 << cards[at] for at in (0, 2, 1)]


@pytest.mark.parametrize(
    ("step", "told"),
    [
        ("{tell: everyone, about: bag}", "exactly one question"),
        ("{tell: everyone, which: it.rank > 1}", "about"),
        ("{tell: everyone, about: me, which: it.rank > 1}", "pieces are needed"),
        ("{tell: everyone, about: bag, which: it.rank}", "true or false is needed"),
        ("{tell: everyone, about: bag, which: it.rank > 1, at_least: 1}", "goes with `how_many`"),
        ("{tell: everyone, about: bag, which: it in deck}", "only what is printed"),
        ("{tell: everyone, about: bag, what: it}", "only what is printed"),
        ("{tell: everyone, about: bag, which: it.rank > deck.top.rank}", "can't depend on `deck.top.rank`"),
        ("{tell: everyone, about: bag, which: it.rank > luck}", "can't depend on `luck`"),
    ],
)
def test_a_question_that_cannot_be_told_is_an_error(tmp_path, step, told):
    with pytest.raises(rulewright.RulesetError, match=told):
        game_with(tmp_path, hint=step)
