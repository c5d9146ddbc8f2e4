"""Bots keep to what they can see, and find what there is to find."""

from collections import Counter

import pytest

from rulewright import RulesetError
from rulewright.bots import bot_names, make_bot
from rulewright.language.chance import Script
from rulewright.runtime.interface import start_witnessed
from support import random_play, shipped

GUESS = """
components:
  card: {fields: {value: number}, table: {low: {value: 1}, mid: {value: 2}, high: {value: 3}}}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
counters:
  score: {per: player}
phases:
  deal: {do: shuffle deck}
  call: {turns: {each: 1}, offer: [guess, pick, bet]}
  finish: {do: end scored}
actions:
  guess: {choose: {value: 1 to 3}, do: me.score += 1 if deck.top.value == value else 0}
  pick: {choose: {card: deck}, do: me.score += 1 if card == high else 0}
  bet: {choose: {value: 1 to 3}, do: me.score += 1 if random(1 to 3) == value else 0}
endings:
  scored: {highest: player.score}
standing: player.score
"""

# Spending scores at once. Saving at every step of the one turn scores far more.
THRIFT = """
counters:
  score: {per: player}
  gold: {per: player}
phases:
  market:
    turns: {each: 1}
    do:
      - for: step in 1 to 3
        do: {offer: [spend, save, idle]}
  finish: {do: end scored}
actions:
  spend: {do: me.score += 1}
  save: {do: [me.gold += 1, me.score += 10 if me.gold == 3 else 0]}
  idle: {do: me.score += 0}
endings:
  scored: {highest: player.score}
standing: player.score
personas:
  hoarder: {standing: player.gold}
  dreamer: {prefers: {idle: 3}}
  ascetic: {bot: greedy, prefers: {spend: 0}}
"""


def choices(name, game, state, times):
    return [str(make_bot(name, game, seed).choose(state)) for seed in range(times)]


@pytest.mark.parametrize("name", ["random", "greedy", "mcts:40"])
def test_a_choice_depends_on_neither_the_hidden_cards_nor_the_dice_to_come(game_of, name):
    game = game_of(GUESS)
    orders = (["low", "mid", "high"], ["high", "low", "mid"], ["mid", "high", "low"])
    states = [start_witnessed(game, seed, script=Script(shuffles=[order]))[0] for seed, order in enumerate(orders)]
    first, *others = (choices(name, game, state, 12) for state in states)
    assert others == [first, first]
    assert len(set(first)) > 3


@pytest.mark.parametrize("ruleset", ["noble-petition", "duel-of-nobles", "coup-de-card", "war-chest", "goofspiel"])
def test_in_shipped_games_a_bot_chooses_alike_in_states_that_it_cannot_tell_apart(ruleset):
    game = shipped(ruleset)
    state = game.start(seed=3)
    for number, _ in enumerate(random_play(state, 3, 14)):
        if number % 13 == 0:
            before, twin = state.view(state.seat), state.sample(state.seat, seed=number)
            assert choices("mcts:12", game, state, 1) == choices("mcts:12", game, twin, 1)
            assert state.view(state.seat) == before


def test_greedy_takes_the_gain_at_hand_and_the_search_plans_its_own_next_moves(game_of):
    game = game_of(THRIFT.replace("1 to 3", "1 to 2").replace("gold == 3", "gold == 2"), players=1)
    assert set(choices("greedy", game, game.start(), 5)) == {"spend"}
    assert set(choices("mcts", game, game.start(), 5)) == {"save"}


def test_the_search_wins_if_it_can_and_blocks_if_it_must():
    game = shipped("tic-tac-toe")
    state = game.start()
    for cell in ("a1", "b2", "b1"):
        state.play(f"mark {cell}")
    assert set(choices("mcts:200", game, state, 3)) == {"mark c1"}
    state.play("mark a2")
    assert set(choices("mcts:200", game, state, 3)) == {"mark c1"}


@pytest.mark.parametrize("name", ["greedy", "mcts:30"])
def test_a_bot_helps_its_partner_and_not_a_rival(game_of, name):
    game = game_of(
        """
        teams: [red, blue]
        counters: {score: {per: player}}
        phases: {play: {turns: forever, offer: give}}
        actions: {give: {choose: {friend: players without me}, do: friend.score += 1}}
        endings: {won: {when: sum(players.score) > 99, outcome: draw}}
        standing: player.score
        """,
        players=4,
    )
    assert Counter(choices(name, game, game.start(), 9)).most_common(1)[0][0] == "give seat3"


@pytest.mark.parametrize("name", ["greedy", "mcts:60"])
def test_a_secret_choice_is_judged_once_all_have_chosen(game_of, name):
    """Hiding gains a little for sure. Raiding gains more, unless the other player guards, which is one move in four."""
    game = game_of(
        """
        counters: {score: {per: player}, raided: {per: player}, guarded: {per: player}}
        phases:
          plot:
            do:
              - {ask: players, together: true, offer: [hide, raid, guard, nap]}
              - for: me in players
                do: me.score += 20 * me.raided * (1 - opponent.guarded)
              - end scored
        actions:
          hide: {requires: {first: me == seat(1)}, do: me.score += 1}
          raid: {requires: {first: me == seat(1)}, do: me.raided = 1}
          guard: {requires: {second: me == seat(2)}, do: [me.guarded = 1, me.score += 5]}
          nap: {choose: {hours: 1 to 3}, do: me.score += 5 if me == seat(2) else 0}
        endings: {scored: {highest: player.score}}
        standing: player.score
        """
    )
    assert choices(name, game, game.start(), 10).count("raid") >= 9


def test_personas_follow_their_own_standing_and_preferences(game_of):
    game = game_of(THRIFT)
    assert bot_names(game) == ["random", "greedy", "mcts", "easy", "normal", "hard", "hoarder", "dreamer", "ascetic"]
    assert set(choices("hoarder", game, game.start(), 5)) == {"save"}
    assert set(choices("ascetic", game, game.start(), 20)) == {"save", "idle"}
    assert choices("dreamer", game, game.start(), 400).count("idle") == pytest.approx(300, abs=30)


def test_a_rule_that_fails_only_in_thought_does_not_stop_a_bot(game_of):
    game = game_of(THRIFT.replace("me.score += 0}", "me.score += 1 / me.gold}"))
    assert choices("greedy", game, game.start(), 1) == ["spend"]
    assert choices("mcts:30", game, game.start(), 1) != ["idle"]


def test_nor_does_a_standing_that_fails_only_in_a_guess(game_of):
    rules = THRIFT.replace("counters:", "counters:\n  purse: {seen_by: nobody, range: 0 to 1, start: 1}")
    game = game_of(rules.replace("standing: player.score", "standing: player.score / purse"))
    assert set(choices("greedy", game, game.start(), 8)) <= {"spend", "save", "idle"}


@pytest.mark.parametrize(("name", "hint"), [("gredy", "`greedy`"), ("horder", "`hoarder`"), ("mcts:0", "`mcts:100`")])
def test_an_unknown_bot_gets_the_nearest_name(game_of, name, hint):
    with pytest.raises(RulesetError) as caught:
        make_bot(name, game_of(THRIFT), 1)
    (problem,) = caught.value.problems
    assert problem.code == "bad-setting"
    assert hint in problem.hint
