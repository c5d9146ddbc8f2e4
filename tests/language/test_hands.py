"""Groups, sets, runs, the best split and texts, in play and against the naive interpreter."""

import random

import pytest
from oracle.naive import functions

import rulewright
from rulewright import limits, rulebook
from rulewright.language.builtins import hands
from rulewright.language.definitions import definition_of
from rulewright.language.slots import FUEL
from rulewright.language.values import Fault
from support import play, said, texts

RULES = """
components:
  card: {from: standard-deck}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  hand: {holds: card, per: player, seen_by: holder, ordered: false}
  pile: {holds: card, seen_by: nobody}
counters:
  score: {per: player}
formulas:
  melds: sets(me.hand, 3 by it.rank) + runs(me.hand, 3 by [it.suit, it.rank])
phases:
  deal: {do: "move [9H, 10H, JH, JC, JD, KH] to seat(1).hand"}
  main: {turns: forever, offer: lay}
actions:
  lay:
    choose: {meld: melds}
    do:
      - move meld to pile
      - award(count(meld), "a set" if same(meld.rank) else "a run")
effects:
  award:
    takes: {points: number, reason: text}
    do:
      - ask: me
        choose: {extra: 0 to 1}
      - me.score += points + extra
      - say: ${me} scores ${points} for ${reason}.
endings:
  done: {when: some(players where it.score > 0), highest: player.score}
"""


def naive(function, *args):
    return functions.apply(None, definition_of(function), args)


def test_each_agrees_with_trying_every_way():
    chooser, found = random.Random(1), 0
    for _ in range(300):
        items = [chooser.randrange(6) for _ in range(chooser.randrange(9))]
        keys = [[chooser.choice([0, 0, 0, 1]), chooser.choice([None, *range(4)])] for _ in items]
        fewest = chooser.randrange(4)
        assert hands.grouped_by(items, keys) == naive(hands.grouped_by, items, keys)
        for function in (hands.sets_by, hands.runs_by):
            assert function(items, fewest, keys) == naive(function, items, fewest, keys)
        groups = [[chooser.randrange(6) for _ in range(chooser.randrange(4))] for _ in range(chooser.randrange(8))]
        values = [chooser.choice([None, *range(-1, 5)]) for _ in groups]
        split = hands.best_split({FUEL: limits.STEPS}, items, groups, values)
        assert split == naive(hands.best_split, items, groups, values)
        found += len(split) > 2
    assert found > 10


def test_a_whole_deck_is_split_within_the_fuel_of_a_move():
    deck = list(range(52))
    melds = hands.runs_by(deck, 3, [[card // 13, card % 13] for card in deck])
    split = hands.best_split({FUEL: limits.STEPS}, deck, melds, list(map(len, melds)))
    assert sorted(card for meld in split for card in meld) == deck


def test_too_much_is_refused():
    pairs = [[a, b] for a in range(60) for b in range(a)]
    with pytest.raises(Fault, match="endless"):
        hands.best_split({FUEL: 100_000}, list(range(60)), pairs, [1] * len(pairs))
    with pytest.raises(Fault, match="60 at the most"):
        hands.best_split({FUEL: limits.STEPS}, list(range(61)), pairs, [1] * len(pairs))
    for function, items in ((hands.sets_alike, [1] * 40), (hands.runs_of_numbers, list(range(30)) * 3)):
        with pytest.raises(Fault, match="too many ways"):
            function(items, 20)


def test_a_meld_is_typed_in_any_order_and_a_text_outlasts_a_decision(game_of):
    state = game_of(RULES).start(1, log=True)
    assert texts(state) == ["lay JC JD JH", "lay 9H 10H JH"]
    assert said(play(state, "lay JH 9H 10H", "extra 0")) == ["Seat 1 scores 3 for a run."]


def test_a_hidden_set_is_laid_down_in_an_order_of_chance(game_of):
    game = game_of(RULES)
    piles = [play(game.start(seed), "lay JC JD JH").view(1)["zones"][-1]["pieces"] for seed in range(8)]
    assert len({str(pile) for pile in piles}) > 1


def test_the_rulebook_reads_them_out(game_of):
    book = " ".join(rulebook.as_text(game_of(RULES)).split())
    assert "the words “a set” if" in book and "the sets of 3 or more among the cards in your hand that match in" in book


def test_a_bare_word_for_a_text_is_told_to_take_quotes(game_of):
    with pytest.raises(rulewright.RulesetError) as caught:
        game_of(RULES.replace('"a run"', "sequence"))
    assert [problem.hint for problem in caught.value.problems] == ['A text goes in double quotes: `"sequence"`.']


def test_a_rulesets_own_type_hides_text(game_of):
    rules = RULES.replace('"a set"', "alike").replace('"a run"', "rising")
    state = game_of(f"words: {{text: [alike, rising]}}{rules}").start(1, log=True)
    assert said(play(state, "lay JC JD JH", "extra 0")) == ["Seat 1 scores 3 for alike."]
