"""A match keeps little for each past move, and gives every past state back as it was."""

import gc
import random
import tracemalloc

import pytest
from records.dice_and_cards import RULES

from rulewright.language import slots
from rulewright.records import Match, history
from rulewright.records.peeking import peek_in
from rulewright.runtime.interface import slots_of
from rulewright.session.debugger import RuleTrace
from support import SHIPPED, shipped, texts

AUCTION = """
turn_limit: 999
PARTS
counters: {spent: {per: player}, COUNTERS}
phases: {sale: {turns: forever, do: [BEFORE {offer: bid}, AFTER]}}
actions: {bid: {choose: {CHOICES}, do: me.spent += 1}}
endings: {broke: {when: max(players.spent) > 900, outcome: draw}}
"""
BULKY = {
    "many moves": {"CHOICES": "lot: 1 to 20, price: 1 to 20"},
    "a long local": {"BEFORE": "let lots = me.spent to me.spent + 9000,", "AFTER": "me.spent += count(lots) - 9001"},
    "a large table": {
        "PARTS": "boards: {hall: {grid: {columns: 25, rows: 40}}}",
        "COUNTERS": ", ".join(f"tag_{letter}: {{per: hall}}" for letter in "abcdefghijklmno"),
    },
}


@pytest.mark.parametrize("bulk", BULKY)
def test_what_is_kept_for_a_move_is_small_however_large_the_state_is(game_of, bulk):
    rules = AUCTION
    for word, usual in {"PARTS": "", "COUNTERS": "", "BEFORE": "", "AFTER": "", "CHOICES": "lot: 1 to 2"}.items():
        rules = rules.replace(word, BULKY[bulk].get(word, usual))
    match = Match.begin(game_of(rules), seed=1)

    def held_after(moves):
        for _ in range(moves):
            match.play(match.state.moves()[0])
        return tracemalloc.get_traced_memory()[0]

    gc.disable()  # the commands collect seldom, so a state that only a circle of references holds is as good as kept
    tracemalloc.start()
    try:
        early, late = held_after(8), held_after(20)
    finally:
        tracemalloc.stop()
        gc.enable()
    # Each of these states takes more than 100 KB.
    assert (late - early) / 20 < 60_000


@pytest.fixture
def _no_checkpoints(monkeypatch):
    monkeypatch.setattr(history, "VALUES_PER_STEP", 0)


def played(match, count):
    """The states as they were made."""
    chooser, states = random.Random(1), [match.state]
    while len(states) <= count and not match.state.over:
        match.play(chooser.choice(match.state.moves()))
        states.append(match.state)
    return states


@pytest.mark.usefixtures("_no_checkpoints")
@pytest.mark.parametrize("ruleset", SHIPPED)
def test_a_state_that_is_played_again_is_the_one_that_was_made(ruleset):
    match = Match.begin(shipped(ruleset), seed=2)
    states = played(match, 30)
    assert list(map(slots_of, match.states)) == list(map(slots_of, states))
    at = len(states) // 2
    assert texts(match.states[at]) == texts(states[at]) and match.states[at].log(1) == states[at].log(1)


@pytest.mark.usefixtures("_no_checkpoints")
def test_an_undo_far_back_passes_a_step_by_hand_and_is_not_traced_again(game_of):
    game = game_of(RULES, goal=900)
    trace = RuleTrace(game)
    match = Match.begin(game, None, watcher=trace.watcher)
    match.do("[shuffle deck, draw 1 from deck to me.hand]")
    states = played(match, 20)
    trace.take()
    match.undo(3, peek=True)
    assert slots_of(match.state) == slots_of(states[2]) and len(match.steps) == 3
    assert trace.take() == [] and slots_of(match.state)[slots.OBSERVER]
    match.play("take 1")
    assert trace.take() and match.told(4)[0].texts[0].endswith("take 1")


def test_peeks_are_judged_alike_with_few_checkpoints(game_of, monkeypatch):
    game, verdicts = game_of(RULES, goal=900), []
    for values in (history.VALUES_PER_STEP, 20):
        monkeypatch.setattr(history, "VALUES_PER_STEP", values)
        match = Match.begin(game, seed=1)
        played(match, 20)
        verdicts.append([peek_in(match.up_to(at + 1), at, [1, 2]) for at in range(20)])
    assert verdicts[0] == verdicts[1] and len(set(verdicts[0])) > 2
