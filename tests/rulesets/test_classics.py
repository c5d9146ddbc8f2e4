"""What the classics' scenarios can't show: figures from many games, secrets, and house rules in every combination."""

import random
from collections import Counter
from itertools import combinations

import pytest

import rulewright
from support import random_play, shipped

HOUSE_RULES = ("twos-draw-two", "queens-skip", "aces-reverse", "draw-until-you-can-play")
COMBINATIONS = [chosen for size in range(5) for chosen in combinations(HOUSE_RULES, size)]


def test_random_hearts_gives_the_known_figures():
    game, choice, games, totals = shipped("hearts"), random.Random(1).choice, 2000, Counter()
    for seed in range(games):
        state = game.start(seed)
        while not state.over:
            state.play(choice(state.moves()))
        totals[state.result.ending, sum(state.result.scores.values())] += 1
    assert totals.keys() == {("all_played", 26), ("shot_the_moon", 78)}
    error = (0.0109 * (1 - 0.0109) / games) ** 0.5
    assert totals["shot_the_moon", 78] / games == pytest.approx(0.0109, abs=3 * error)
    points = sum(total * count for (_, total), count in totals.items())
    assert points / games / 4 == pytest.approx(6.641, abs=3 * 13 * error)


def test_in_goofspiel_the_second_bidder_learns_nothing_of_the_first_bid():
    state, rounds = rulewright.load("goofspiel", options={"cards": 5}).start(seed=1, log=True), 0
    for _ in random_play(state):
        if state.seat == 1:
            seen = []
            for bid in state.moves():
                other = state.copy()
                other.play(bid)
                guess = other.sample(2, seed=1)
                guess.play(guess.moves()[0])
                seen.append((other.view(2), other.log(2), list(map(str, other.moves())), guess.view(2)))
            assert seen == seen[:1] * (5 - rounds)
            rounds += 1
    assert rounds == 5


def sizes(state):
    """The number of cards in each hand, and the number that could still be drawn."""
    zones = {(zone["name"], zone["of"]): len(zone["pieces"]) for zone in state.view(1)["zones"]}
    return [zones["hand", seat] for seat in (1, 2, 3, 4)], zones["stock", None] + zones["discards", None] - 1


@pytest.mark.parametrize("chosen", COMBINATIONS, ids=lambda chosen: "+".join(chosen) or "none")
def test_each_house_rule_of_crazy_eights_does_its_job_and_no_other(chosen):
    """Follows whose turn it is and the size of each hand, from the rules as a player would tell them."""
    game, seen = rulewright.load("crazy-eights", house_rules=chosen, players=4), set()
    assert game.warnings == []
    twos, queens, aces, drawing = (rule in chosen for rule in HOUSE_RULES)
    for seed in range(3):
        state, choice = game.start(seed), random.Random(seed).choice
        player, way, (hands, left) = 0, 1, sizes(state)
        while not state.over:
            assert state.seat == player + 1
            move = choice(state.moves())
            kind = str(move).split()[1][:-1] if move.action == "play" else move.action
            seen.add(kind)
            state.play(move)
            change = {"play": -1, "draw": 1}.get(move.action, 0)
            hands[player] += change
            left -= change
            if kind == "2" and twos:
                hands[(player + way) % 4] += min(2, left)
                left -= min(2, left)
            if kind == "A" and aces:
                way = -way
            steps = {"8": 0, "Q": 2 if queens else 1, "draw": 0 if drawing else 1}.get(kind, 1)
            player = (player + way * steps) % 4
        assert sizes(state) == (hands, left)
        assert state.result.winners == [hands.index(0) + 1]
    assert seen >= {"2", "Q", "A", "8", "name", "draw"}


@pytest.mark.parametrize("players", [2, 6])
def test_the_order_of_the_house_rules_makes_no_difference(players):
    games = [rulewright.load("crazy-eights", rules, players=players) for rules in (HOUSE_RULES, HOUSE_RULES[::-1])]
    first, second = ([str(move) for move in random_play(game.start(seed=1))] for game in games)
    assert first == second
    assert len(first) > 10
