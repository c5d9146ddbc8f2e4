"""The checks that every shipped ruleset and house rule passes under random play."""

import json
import pickle
import random

import pytest

from rulewright.language import slots
from rulewright.runtime.interface import checked_of, engine_of, slots_of
from support import ROOT, SHIPPED, random_play, shipped, table_sizes

DECISIONS = 150
each_ruleset = pytest.mark.parametrize("ruleset", SHIPPED)


def views(game, state):
    return [state.view(seat) for seat in range(1, game.players + 1)]


def table_of(state):
    return slots_of(state)[slots.WHERE :]


def test_every_folder_of_rules_is_tested():
    folders = {path.parent.name for path in (ROOT / "rulesets").glob("*/rules.yaml")}
    assert "noble-petition" in folders
    assert folders <= set(SHIPPED)


@each_ruleset
def test_it_loads_with_no_warning_for_any_number_of_players(ruleset):
    for players in checked_of(shipped(ruleset)).ruleset.player_counts:
        assert shipped(ruleset, players).warnings == []


@each_ruleset
def test_no_piece_is_lost_or_doubled_and_invariants_hold(ruleset):
    for game in table_sizes(ruleset):
        engine = engine_of(game)
        for seed in range(3):
            state = game.start(seed=seed)
            for _ in random_play(state, seed, 2 * DECISIONS):
                s = slots_of(state)
                found = sorted((piece, slot) for slot in engine.checked.table.zone_at for piece in s[slot])
                assert found == [(n, s[slots.WHERE + n]) for n in range(len(engine.checked.ruleset.pieces))]
                engine.invariants.check(s)


@each_ruleset
def test_every_listed_move_can_be_made_in_a_copy_that_is_independent(ruleset):
    for game in table_sizes(ruleset):
        state = game.start(seed=4)
        for _ in random_play(state, 4, DECISIONS):
            before = repr(table_of(state))
            for move in state.moves()[:40]:
                state.copy().play(move)
            assert repr(table_of(state)) == before


@each_ruleset
def test_move_texts_are_distinct_and_play_the_same_game_back(ruleset):
    for game in table_sizes(ruleset):
        state, again = game.start(seed=5), game.start(seed=5, log=True)
        for move in random_play(state, 5, DECISIONS):
            texts = [str(listed) for listed in state.moves()]
            assert len(set(texts)) == len(texts)
            assert all(text.split()[0] == listed.action for text, listed in zip(texts, state.moves(), strict=True))
            assert [str(listed) for listed in again.moves()] == texts
            again.play(str(move))
        assert table_of(again) == table_of(state)
        assert views(game, again) == views(game, state)
        assert again.result == state.result


@each_ruleset
def test_equal_seeds_give_equal_games_even_through_a_pickle(ruleset):
    game = shipped(ruleset)
    first, second = game.start(seed=6, log=True), game.start(seed=6, log=True)
    list(random_play(first, 6, 3))
    list(random_play(second, 6, 3))
    second = pickle.loads(pickle.dumps(second))
    assert list(map(str, random_play(first, 7, DECISIONS))) == list(map(str, random_play(second, 7, DECISIONS)))
    assert first.log(1) == second.log(1)


@each_ruleset
def test_a_sample_looks_the_same_to_its_seat_and_can_be_played_on(ruleset):
    for game in table_sizes(ruleset):
        state, chooser = game.start(seed=8), random.Random(8)
        for number, _ in enumerate(random_play(state, 8, DECISIONS)):
            if number % 7:
                continue
            seat = chooser.randint(1, game.players)
            sample = state.sample(seat, seed=number)
            assert json.dumps(sample.view(seat)) == json.dumps(state.view(seat))
            assert seat != state.seat or sample.moves() == state.moves()
            list(random_play(sample, number, 5))
