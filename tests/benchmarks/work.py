"""The work that is timed. Each maker returns a function that does a little of it and says how much it did."""

import random
from itertools import count
from operator import attrgetter
from pathlib import Path

import rulewright
from benchmarks.baseline import Petition
from rulewright.backends.python.program import HOT_AFTER


def playouts(start, over, moves, play, result, unit):
    """The one loop that drives every engine: a random game from its start to its result."""
    choice, seeds = random.Random(1).choice, count()

    def work():
        state, decisions = start(next(seeds)), 0
        while not over(state):
            play(state, choice(moves(state)))
            decisions += 1
        result(state)
        return decisions if unit == "decisions" else 1

    return work


def ruleset(name, unit, **settings):
    game = rulewright.load(name, **settings)
    kind = type(game.start(0))
    decide = playouts(game.start, attrgetter("over"), kind.moves, kind.play, attrgetter("result"), "decisions")
    made = 0
    while made <= HOT_AFTER:  # so that compiling, which optimising is part of, isn't timed
        made += decide()
    return playouts(game.start, attrgetter("over"), kind.moves, kind.play, attrgetter("result"), unit)


def no_rules(players, **options):
    """A deal and a number of decisions, in which nothing is tested or done."""
    return ruleset(Path(__file__).with_name("no-rules.yaml"), "playouts", players=players, options=options)


def baseline():
    return playouts(Petition, attrgetter("over"), Petition.moves, Petition.play, attrgetter("result"), "decisions")


def copies(name):
    """Copies of states from halfway through ten random games."""
    game, choice, states = rulewright.load(name), random.Random(1).choice, []
    for seed in range(10):
        state, passed = game.start(seed), []
        while not state.over:
            passed.append(state.copy())
            state.play(choice(state.moves()))
        states += [passed[len(passed) // 2]] * 100

    def work():
        for state in states:
            state.copy()
        return len(states)

    return work


def open_spiel_hearts():
    import pyspiel

    game = pyspiel.load_game("hearts", {"pass_cards": False})

    def start(seed):
        state = game.new_initial_state()
        state.apply_action(0)  # no passing: it lists all four directions, whatever the parameter says
        return state

    # Every card is as likely to be dealt as another, so `legal_actions` serves for chance too, and is the quicker way.
    return _open_spiel(start)


def open_spiel_tic_tac_toe():
    from open_spiel.python.games.tic_tac_toe import TicTacToeGame

    game = TicTacToeGame()
    return _open_spiel(lambda seed: game.new_initial_state())


def _open_spiel(start):
    kind = type(start(0))
    return playouts(start, kind.is_terminal, kind.legal_actions, kind.apply_action, kind.returns, "playouts")


def rlcard_leduc():
    """RLCard's public interface is its environment, which also builds an observation at each step."""
    import rlcard

    env = rlcard.make("leduc-holdem", {"seed": 1})

    def start(seed):
        env.reset()
        return env

    kind = type(env)
    return playouts(start, kind.is_over, _legal_in_rlcard, _step_in_rlcard, kind.get_payoffs, "playouts")


def _legal_in_rlcard(env):
    return env.game.get_legal_actions()


def _step_in_rlcard(env, action):
    env.step(action, raw_action=True)


def rlcard_leduc_rules():
    """The game inside that environment, with no observations."""
    import rlcard

    game = rlcard.make("leduc-holdem", {"seed": 1}).game

    def start(seed):
        game.init_game()
        return game

    kind = type(game)
    return playouts(start, kind.is_over, kind.get_legal_actions, kind.step, kind.get_payoffs, "playouts")
