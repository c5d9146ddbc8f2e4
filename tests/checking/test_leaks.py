"""Each way in which other engines have leaked a secret, and planted leaks that the property must catch."""

import json
from collections import Counter

import pytest
from checking.twin_games import Leak, hunt

import rulewright
from rulewright.bots import Bot, make_bot
from rulewright.language import slots
from rulewright.language.chance import Script
from rulewright.records.match import Match
from rulewright.records.peeking import peek_in
from rulewright.runtime import refusals, sampling, views
from rulewright.runtime.allowance import Allowance
from rulewright.runtime.interface import play_witnessed, slots_of, start_witnessed
from rulewright.runtime.log import log_entries
from rulewright.runtime.texts import FilledText
from support import play, texts, write_ruleset, zone

SPIES = """
turn_limit: 30
components:
  card: {fields: {worth: number}, table: {ant: {worth: 1, copies: 2}, bee: {worth: 2}, cat: {worth: 3}, dog: {worth: 4},
    eel: {worth: 5}, fox: {worth: 6}, gnu: {worth: 7}, hen: {worth: 8}}}
  die: {sides: 6, table: {cube: {}}}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  hand: {per: player, holds: card, seen_by: holder, ordered: false}
  bag: {holds: card, seen_by: nobody, ordered: false}
  table: {holds: card}
  cup: {holds: die, seen_by: nobody, starts_with: every die}
counters:
  plan: {per: player, seen_by: holder, range: 0 to 2}
  score: {per: player}
groups:
  hand_sign: {}
phases:
  deal:
    do:
      - shuffle deck
      - roll cup
      - for: player in players
        do: draw 2 from deck to player.hand
      - {ask: players, together: true, offer: hand_sign}
  main: {turns: forever, offer: [hide, pull, scheme, spy, show_off, dare, wait]}
actions:
  rock: {groups: hand_sign}
  paper: {groups: hand_sign}
  wait: {}
  hide:
    choose: {card: me.hand}
    do: [say: "${card} is hidden.", move card to bag]
  pull: {requires: {any: some(bag)}, do: draw 1 from bag to me.hand}
  scheme: {choose: {aim: 1 to 2}, secret: aim, do: me.plan = aim}
  spy: {requires: {any: some(opponent.hand)}, do: show random(opponent.hand) to me}
  show_off: {choose: {card: me.hand}, do: [move card to table, me.score += card.worth]}
  dare:
    requires:
      never: {that: me.score < 0, otherwise: "The top card is ${deck.top}."}
endings:
  done: {when: count(table) == 3, highest: player.score}
standing: player.score + sum(player.hand.worth) + deck.top.worth * player.plan
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return rulewright.load(write_ruleset(tmp_path_factory.mktemp("spies"), SPIES))


def dealt(game, *top):
    """Seat 1 has the first two cards, and seat 2 the next two."""
    state, _ = start_witnessed(game, 1, None, True, Script(shuffles=[list(reversed(top))]))
    return play(state, "rock", "rock")


def received(state, seat):
    return json.dumps([state.view(seat), state.log(seat), state.seat == seat and texts(state)])


def test_the_property_holds_for_every_kind_of_swap(game):
    compared = sum((hunt(game, seed, decisions=16, swaps=1, most=5, bots=["greedy"]) for seed in range(6)), Counter())
    assert set(compared) == {"shuffle", "pick", "die", "answer", "secret choice", "chosen piece"}


def lasting_ids(patch):
    honest = views._ViewBuilder._piece
    patch.setattr(
        views._ViewBuilder, "_piece", lambda self, number, *more: honest(self, number, *more) | {"id": number}
    )


def one_log_for_all(patch):
    patch.setattr(rulewright.State, "log", lambda self, _: [entry.texts[-1] for entry in log_entries(self._slots)])


def true_state_as_a_sample(patch):
    patch.setattr(sampling.Sampler, "sample", lambda self, _: self.s[:])


def reasons_for_the_referee(patch):
    def unmet(self, requirement, bound):
        otherwise = requirement.otherwise
        filled = otherwise and FilledText(self.evaluator, otherwise, self.s, bound, Allowance())
        text = filled and filled.worded(self.checked.wording, 0, lambda _: True)
        return refusals.Refusal(text or "")

    patch.setattr(refusals._RefusalSearch, "_unmet", unmet)


def a_bot_that_peeks(patch):
    def choose(_, state):
        return state.moves()[sum(at * zone for at, zone in enumerate(slots_of(state)[slots.WHERE :][:9])) % 7 % 2]

    patch.setattr(Bot, "choose", choose)


@pytest.mark.parametrize(
    ("plant", "what"),
    [
        (lasting_ids, "view"),
        (one_log_for_all, "log"),
        (true_state_as_a_sample, "sample"),
        (reasons_for_the_referee, "why not"),
        (a_bot_that_peeks, "bot's choice"),
    ],
)
def test_a_planted_leak_is_caught(game, monkeypatch, plant, what):
    plant(monkeypatch)
    with pytest.raises(Leak, match=f"'s {what} tells"):
        for seed in range(6):
            hunt(game, seed, decisions=16, swaps=1, most=5, bots=["random"])


def test_a_ruleset_whose_moves_tell_is_caught(game_of):
    game = game_of(SPIES.replace("me.score < 0", "deck.top.worth > 4"))
    with pytest.raises(Leak, match="'s moves tells"):
        for seed in range(20):
            hunt(game, seed, decisions=4, swaps=4, most=4, bots=())


def test_a_hidden_piece_has_no_id_and_no_place_in_a_sorted_hand(game):
    low, high = dealt(game, "dog", "eel", "ant", "bee"), dealt(game, "dog", "eel", "hen", "cat")
    assert received(low, 1) == received(high, 1)
    # What leaves is the first of one sorted hand, and the last of the other.
    assert received(play(low, "wait", "hide ant"), 1) == received(play(high, "wait", "hide hen"), 1)
    assert received(low, 2) != received(high, 2)


def test_the_log_and_a_sample_carry_nothing_that_the_view_strips(game):
    state = play(dealt(game, "dog", "eel", "fox", "gnu"), "wait", "hide fox")
    assert "fox is hidden." in state.log(2)
    assert "? is hidden." in state.log(1)
    assert "fox" not in received(state, 1) and "gnu" not in received(state, 1)
    sample = slots_of(state.sample(1, seed=3))
    assert sample[slots.LOG] is None and sample[slots.TRAIL] is None


def test_a_spied_card_is_remembered_until_it_could_have_left_unseen(game):
    state = dealt(game, "dog", "eel", "fox", "gnu")
    play_witnessed(state, "spy", Script(picks=["fox"]))
    play(state, "wait", "wait")
    assert zone(state, 1, "hand", 2) == ["fox", "?"]
    assert all("fox" in zone(state.sample(1, seed), 2, "hand", 2) for seed in range(5))
    kept, hid = play(state.copy(), "hide gnu"), play(state.copy(), "hide fox")
    assert received(kept, 1) == received(hid, 1)
    assert zone(kept, 1, "hand", 2) == ["?"]


def test_a_player_with_no_choice_is_still_asked(game_of):
    rules = SPIES.replace("[hide, pull, scheme, spy, show_off, dare, wait]", "[show_off, wait]")
    game = game_of(rules.replace("{card: me.hand},", "{card: me.hand where it == hen},"))
    can, cannot = (play(dealt(game, "dog", "eel", "fox", card), "wait") for card in ("hen", "gnu"))
    assert (texts(can), texts(cannot)) == (["show_off hen", "wait"], ["wait"])
    assert received(can, 1) == received(cannot, 1)


@pytest.mark.parametrize("bot", ["greedy", "mcts:8"])
def test_a_bot_knows_neither_the_true_cards_nor_the_coming_dice(game, bot):
    one, other = dealt(game, "dog", "eel", "ant", "bee", "hen"), dealt(game, "dog", "eel", "gnu", "hen", "ant")
    slots_of(other)[slots.CHANCE] += 1 << 64
    samples = [state.sample(1, seed=5) for state in (one, other)]
    for pair in (samples, [sample.sample(1, seed=6) for sample in samples]):  # a sample carries what was inferred
        first, second = (slots_of(sample)[: slots.PAST] + slots_of(sample)[slots.PAST + 1 :] for sample in pair)
        assert first == second
    assert make_bot(bot, game, seed=2).choose(one) == make_bot(bot, game, seed=2).choose(other)


def test_undo_across_a_newly_seen_card_is_a_peek(game):
    match = Match.begin(game, seed=1)
    for move in ("rock", "rock", "wait", "wait"):
        match.play(move)
    assert "replied" in peek_in(match, 2, [1])
    assert peek_in(match, 3, [2]) is None
    match.play("spy")
    assert peek_in(match, 2, [1]) == "a hidden piece has been seen"
