"""Steps the classics beside OpenSpiel's own with the same cards, and works out the figures that it gives."""

import random
from fractions import Fraction
from itertools import combinations, permutations
from statistics import mean

import pytest

import rulewright
from rulewright.language.chance import Script
from rulewright.runtime.interface import start_witnessed
from support import shipped
from support.peers import same_moves

pyspiel = pytest.importorskip("pyspiel")


def dealt(game, cards):
    """A game whose first shuffle brings these cards off the deck in this order."""
    return start_witnessed(game, seed=0, script=Script(shuffles=[cards[::-1]]))[0]


def after(state, move):
    state = state.copy()
    state.play(move)
    return state


def test_tic_tac_toe_agrees_in_every_position():
    seen = {}

    def explore(ours, theirs):
        """The number of games from here, and the chances under random play of a win for seat 1 and of a draw."""
        pairs = same_moves(ours, theirs, lambda action: f"mark {'abc'[action % 3]}{action // 3 + 1}")
        if ours.over:
            assert list(ours.result.payoffs.values()) == theirs.returns()
            return 1, Fraction(ours.result.winners == [1]), Fraction(ours.result.outcome == "draw")
        below = []
        for move, action in pairs:
            child = theirs.child(action)
            if (board := str(child)) not in seen:
                seen[board] = explore(after(ours, move), child)
            below.append(seen[board])
        games, wins, draws = map(sum, zip(*below, strict=True))
        return games, wins / len(below), draws / len(below)

    figures = explore(shipped("tic-tac-toe").start(), pyspiel.load_game("tic_tac_toe").new_initial_state())
    assert figures == (255_168, Fraction(737, 1260), Fraction(8, 63))
    assert len(seen) + 1 == 5478


def test_leduc_agrees_in_every_line_of_every_deal():
    def mean_score(ours, theirs, cards):
        while theirs.is_chance_node():
            theirs, cards = theirs.child(cards[0]), cards[1:]
        pairs = same_moves(ours, theirs, ["fold", "call", "raise"].__getitem__)
        if ours.over:
            assert list(ours.result.scores.values()) == list(ours.result.payoffs.values()) == theirs.returns()
            return Fraction(ours.result.scores[1])
        return sum(mean_score(after(ours, move), theirs.child(action), cards) for move, action in pairs) / len(pairs)

    game, root = shipped("leduc-poker"), pyspiel.load_game("leduc_poker").new_initial_state()
    deals = list(permutations(range(6), 3))
    scores = [mean_score(dealt(game, ["JQK"[card // 2] for card in deal]), root, deal) for deal in deals]
    assert mean(scores) == Fraction(-5, 64)


def label(card):
    return [*map(str, range(2, 11)), *"JQKA"][card // 4] + "CDHS"[card % 4]


def random_hearts(passing, games):
    """Finished games of OpenSpiel's. Its first action is the direction, and the next 52 deal one card at a time."""
    game, choice = pyspiel.load_game("hearts"), random.Random(1).choice
    for _ in range(games):
        state = game.new_initial_state()
        state.apply_action(["none", "left", "across", "right"].index(passing))
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
        yield state


def replay_hearts(game, finished):
    history = finished.history()
    deal, actions = history[1:53], iter(history[53:])
    ours = dealt(game, [label(card) for seat in range(4) for card in deal[seat::4]])
    theirs = finished.get_game().new_initial_state()
    for action in history[:53]:
        theirs.apply_action(action)
    for _ in range(4 if history[0] else 0):  # it passes one card at a time
        assert ours.seat == theirs.current_player() + 1
        offered = sorted(sorted(str(move).split()[1:]) for move in ours.moves())
        assert offered == sorted(sorted(map(label, cards)) for cards in combinations(theirs.legal_actions(), 3))
        cards = [next(actions) for _ in range(3)]
        ours.play(f"pass {' '.join(map(label, cards))}")
        for card in cards:
            theirs.apply_action(card)
    for card in actions:
        same_moves(ours, theirs, lambda action: f"play {label(action)}")
        ours.play(f"play {label(card)}")
        theirs.apply_action(card)
    assert [26 - points for points in ours.result.scores.values()] == theirs.returns()
    return ours.result.ending


@pytest.mark.parametrize(("passing", "games"), [("none", 60), ("left", 4), ("right", 4), ("across", 4)])
def test_hearts_agrees_at_every_decision(passing, games):
    game = rulewright.load("hearts", options={"passing": passing})
    assert "all_played" in {replay_hearts(game, finished) for finished in random_hearts(passing, games)}


def test_hearts_agrees_when_one_player_takes_all():
    moons = [finished for finished in random_hearts("none", 500) if sum(finished.returns()) == 26]
    assert {replay_hearts(shipped("hearts"), finished) for finished in moons} == {"shot_the_moon"}


def test_goofspiel_gives_each_seat_the_same_chances():
    def our_chances(state):
        if state.over:
            return [state.result.winners == [seat] for seat in (1, 2)]
        return [sum(wins) for wins in zip(*(our_chances(after(state, move)) for move in state.moves()), strict=True)]

    def their_chances(state):
        if state.is_terminal():
            return [payoff > 0 for payoff in state.returns()]
        return [sum(wins) for wins in zip(*map(their_chances, map(state.child, state.legal_actions())), strict=True)]

    # Every game is as likely as another, so wins can be counted: there are 4! orders of prizes and of each hand.
    game = rulewright.load("goofspiel", options={"cards": 4})
    ours = [sum(wins) for wins in zip(*(our_chances(dealt(game, p)) for p in permutations("1234")), strict=True)]
    theirs = their_chances(pyspiel.load_game_as_turn_based("goofspiel", {"num_cards": 4}).new_initial_state())
    assert ours == theirs == [24**3 * Fraction(29, 72)] * 2
