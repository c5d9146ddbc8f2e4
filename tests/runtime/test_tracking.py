"""A piece in a hand that has no order is named to those who could follow it, and to nobody else."""

import random

import pytest

from rulewright import IllegalMove
from support import play, said

RULES = """
components:
  gem: {fields: {worth: number}, table: {jet: {worth: 1}, opal: {worth: 2}, ruby: {worth: 3}, jade: {worth: 4}}}
zones:
  bag: {holds: gem, seen_by: nobody, starts_with: jade}
  pouch: {holds: gem, per: player, seen_by: holder, ordered: false,
    starts_with: "[jet, opal] where holder == seat(1)"}
  stall: {holds: gem, starts_with: ruby}
counters:
  pledged: {type: gem or none}
  dearest: {type: gem or none}
phases:
  mix: {do: [move seat(1).pouch to bag, shuffle bag, draw 3 from bag to seat(1).pouch]}
  play:
    turns: {order: [seat(1)]}
    offer: [tender, pledge, flaunt, bare, bare_and_pledge, buy, rate, boast, sample, stow, lose, tell, wait]
actions:
  tender:
    choose: {gem: me.pouch}
    do:
      - show gem to seat(2)
      - {ask: seat(2), offer: [accept(gem), haggle(gem)], text: "Take ${gem}, worth ${gem.worth}?"}
      - {ask: seat(3), offer: wait, text: "And ${gem}?"}
      - say: Settled on ${gem}.
  accept: {takes: {offered: gem}, do: {say: "Took ${offered}."}}
  haggle: {takes: {offered: gem}, requires: {never: {that: count(stall) > 5, otherwise: "Not for ${offered}."}}}
  pledge: {choose: {gem: me.pouch}, do: pledged = gem}
  flaunt: {choose: {gem: me.pouch}, do: [show gem, pledged = gem]}
  bare: {do: show me.pouch}
  bare_and_pledge: {choose: {gem: me.pouch}, secret: gem, do: [show me.pouch, pledged = gem]}
  buy: {requires: {any: some(stall)}, do: [pledged = stall.top, move pledged to me.pouch]}
  rate: {do: dearest = max(me.pouch by it.worth)}
  boast: {do: [dearest = max(me.pouch by it.worth), show dearest]}
  sample:
    do: [let one = random(me.pouch), show one, {ask: seat(2), offer: wait, text: "${one}"}, say: "${one}"]
  stow: {choose: {gem: me.pouch}, do: [move gem to bag, shuffle bag]}
  lose: {do: [move pledged to bag, shuffle bag]}
  tell: {do: {say: "${pledged}; ${dearest}; ${me.pouch}; ${min(me.pouch by it.worth)}"}}
  wait: {}
endings: {never: {when: false, outcome: draw}}
"""


@pytest.fixture
def start(game_of):
    game = game_of(RULES, players=3)
    return lambda log=True: game.start(seed=1, log=log)


def counters(state, seat=2):
    return [counter["value"] for counter in state.view(seat)["counters"]]


@pytest.mark.parametrize("log", [False, True])
def test_a_shown_piece_is_named_in_prompts_and_refusals(start, log):
    state = play(start(log), "tender opal")
    assert state.view(2)["prompt"] == "Take opal, worth 2?"
    with pytest.raises(IllegalMove, match="Not for opal"):
        state.play("haggle")
    assert play(state, "accept").view(3)["prompt"] == "And ??"


def test_it_is_named_in_later_moves(start):
    state = play(start(), "tender opal", "accept", "wait")
    assert said(state, 2) == ["Took opal.", "Settled on opal."]
    assert said(state, 3) == ["Took ?.", "Settled on ?."]


def test_so_is_one_that_chance_picked(start):
    state = play(start(), "sample")
    name = state.view(2)["prompt"]
    assert name in ("jet", "opal", "jade")
    assert said(play(state, "wait"), 3) == [name]


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize(
    ("moves", "values"),
    [
        (["flaunt opal", "wait"], ["opal", None]),
        (["buy", "wait"], ["ruby", None]),
        (["boast", "wait"], [None, "jade"]),
        (["flaunt opal", "bare"], ["opal", None]),
        (["flaunt opal", "pledge opal"], ["?", None]),
        (["flaunt jade", "rate"], ["jade", "?"]),
        (["bare", "pledge opal"], ["?", None]),
        (["pledge opal", "bare"], ["?", None]),
        (["bare_and_pledge opal"], ["?", None]),
        (["boast", "buy", "rate"], ["ruby", "?"]),
        (["flaunt opal", "stow jet"], ["?", None]),
        (["flaunt opal", "lose"], ["?", None]),
    ],
)
def test_a_counter_names_only_what_was_followed(start, moves, values, log):
    assert counters(play(start(log), *moves)) == values


def test_a_text_lists_what_is_known_of_a_hand_but_not_where_it_stands(start):
    assert said(play(start(), "flaunt jet", "tell"), 2) == ["jet; none; jet, ?, ?; ?"]
    assert said(play(start(), "bare", "tell"), 2) == ["none; none; jet, opal, jade; jet"]


def test_an_unseen_choice_is_never_told(start):
    """Whatever came before it, and whatever follows that doesn't single the piece out."""
    for seed in range(25):
        chooser = random.Random(seed)
        earlier = chooser.sample(["flaunt jet", "flaunt opal", "bare", "buy", "rate", "boast", "wait"], 3)
        later = [*chooser.sample(["bare", "rate", "wait"], 2), "tell"]
        state = play(start(), *earlier)
        twins = [play(state.copy(), f"pledge {gem}", *later) for gem in ("jet", "opal", "jade")]
        assert all((twin.log(2), twin.view(2)) == (twins[0].log(2), twins[0].view(2)) for twin in twins), (
            earlier,
            later,
        )
