"""The search finds what is forced, plays for the score where that counts, and is the same on both back ends."""

import pytest

import rulewright
from rulewright.backends.choice import Backend
from rulewright.bots import make_bot
from rulewright.bots.thinking import thinker_of
from rulewright.runtime.interface import engine_of
from rulewright.session import BotTurn
from rulewright.session.hints import hint_lines
from support import random_play, shipped

# What is sown shows in the standing only when it is far too late.
HARVEST = """
options: {weeks: {default: 7}}
words: {seed: [corn, weed]}
counters:
  sown: {type: seed or none}
  crop: {per: player}
phases:
  spring: {do: {ask: seat(1), offer: sow}}
  summer: {turns: {each: weeks}, offer: rest}
  autumn: {do: [seat(1).crop = 5 if sown == corn else -5, end reaped]}
actions:
  sow: {choose: {kind: every seed}, do: sown = kind}
  rest: {}
endings: {reaped: {highest: player.crop}}
standing: player.crop
"""

# To take the coin is a little better. Whoever wins is then all but a matter of luck, 140 decisions on.
LOTTERY = """
counters:
  coins: {per: player}
phases:
  offering: {do: {ask: seat(1), offer: [take, leave]}}
  waiting: {turns: {each: 70}, offer: hum}
  draw: {do: [{for: player in players, do: "player.coins += 100 * sum(roll(1, 6))"}, end counted]}
actions:
  take: {do: "me.coins += 4 + sum(roll(1, 6))"}
  leave: {}
  hum: {}
endings: {counted: {highest: player.coins}}
standing: player.coins
"""

# A boast looks well until the round is settled, twenty decisions on. The dice hide that from playouts that go further.
BOASTS = """
counters:
  fame: {per: player}
  boasts: {per: player}
phases:
  season:
    repeat: {times: 6}
  parade: {in: season, turns: {each: 10}, offer: [boast, bow]}
  reckoning: {in: season, turns: {each: 1}, offer: settle}
  last: {do: [{for: player in players, do: "player.fame += sum(roll(10, 20))"}, end counted]}
actions:
  boast: {do: [me.fame += 1, me.boasts += 1]}
  bow: {}
  settle: {do: [me.fame -= 3 * me.boasts, me.boasts = 0]}
endings: {counted: {highest: player.fame}}
standing: player.fame
"""

# A jack ties at best, one time in four. To call costs 6.75 on average, and to fold 5.
BEATEN = """
phase: betting
active: 2
middle: [K]
seat 1: {hand: [Q], stake: 9}
seat 2: {hand: [J], stake: 5}
raises: 2
"""


def choices(name, game, state, times):
    return {str(make_bot(name, game, seed).choose(state)) for seed in range(times)}


@pytest.mark.parametrize("weeks", [7, 25, 150])
def test_a_standing_does_not_hide_a_win_that_is_far_off(game_of, weeks):
    game = game_of(HARVEST, weeks=weeks)
    assert choices("mcts:100", game, game.start(), 12) == {"sow corn"}


def test_the_luck_of_a_far_end_does_not_drown_what_the_standing_shows(game_of):
    game = game_of(LOTTERY)
    assert choices("mcts:400", game, game.start(), 16) == {"take"}


def test_what_pays_only_at_the_end_of_a_round_is_judged_there(game_of):
    game = game_of(BOASTS)
    assert choices("greedy", game, game.start(), 4) == {"boast"}
    assert choices("mcts:400", game, game.start(), 4) == {"bow"}


def test_where_the_score_is_played_for_a_lost_hand_is_folded(tmp_path):
    (position := tmp_path / "beaten.yaml").write_text(BEATEN, "utf-8")
    game = rulewright.load("leduc-poker", options={"phases.round.repeat.times": 1})
    assert choices("mcts:200", game, game.start(1, position), 12) == {"fold"}


def after(state, *moves):
    state = state.copy()
    for move in moves:
        state.play(move)
    return state


@pytest.mark.parametrize("name", ["mcts:1", "mcts:4"])
def test_the_smallest_search_wins_and_blocks_in_one(name):
    game = shipped("tic-tac-toe")
    must_block = after(game.start(), "mark a1", "mark b2", "mark b1")
    assert choices(name, game, must_block, 10) == choices(name, game, after(must_block, "mark a2"), 10) == {"mark c1"}


def test_normal_never_loses_at_tic_tac_toe():
    """Against every line of play."""
    game = shipped("tic-tac-toe")
    bot, met = make_bot("normal", game, 1), set()

    def losses(seat, state, marks):
        if (seat, marks) in met:
            return 0
        met.add((seat, marks))
        if state.over:
            return int(state.result.winners == [3 - seat])
        options = [bot.choose(state)] if state.seat == seat else state.moves()
        return sum(losses(seat, after(state, str(move)), marks | {(state.seat, str(move))}) for move in options)

    assert [losses(seat, game.start(), frozenset()) for seat in (1, 2)] == [0, 0]
    assert len(met) > 300


DECISIONS_FIRST = {"hearts": 22, "goofspiel": 3, "leduc-poker": 1, "yacht": 1}
DECISIONS_FIRST |= {"duel-of-nobles": 30, "noble-petition": 8, "connect-four": 12}


@pytest.mark.parametrize(("ruleset", "decisions"), DECISIONS_FIRST.items())
def test_both_back_ends_come_to_the_same_verdict(ruleset, decisions):
    game, verdicts = shipped(ruleset), []
    assert thinker_of(engine_of(game), Backend.NATIVE).prepare() is None
    state = game.start(1)
    for number, _ in enumerate(random_play(state, 1, 60)):
        if number >= decisions and not state.over and len(state.moves()) > 1:
            break
    for backend in Backend:
        (bot := make_bot("mcts:320", game, 4, backend)).choose(state)
        verdicts.append(bot.verdict)
    assert verdicts[0] == verdicts[1] and verdicts[0].playouts > 100


def test_a_search_for_a_time_makes_playouts_and_a_sound_move():
    game = shipped("tic-tac-toe")
    bot = game.bot("mcts:30ms", seed=1)
    assert str(bot.choose(after(game.start(), "mark a1", "mark b2", "mark b1"))) == "mark c1"
    assert bot.verdict.playouts > 0


def test_a_hint_compares_the_best_few_moves():
    game = shipped("tic-tac-toe")

    def hint(*moves):
        state = after(game.start(), *moves)
        return hint_lines(BotTurn(state.seat, 0, "human", game, state, 1).hint(), list(map(str, state.moves())))

    assert hint("mark a1", "mark b2", "mark b1", "mark a2") == ["A bot would choose mark c1, which wins."]
    first, *others = hint("mark a1", "mark b2", "mark b1")
    assert first.startswith("A bot would choose mark c1")
    assert len(others) == 3 and all(line.endswith((" loses.", " much worse.")) for line in others)
