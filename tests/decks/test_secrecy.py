"""A deck list is a secret: nothing that a seat receives depends on the cards of others that it hasn't seen."""

from collections import Counter

import pytest
from checking.twin_games import Leak
from decks.duel import OWN, READY, write_duel
from decks.twin_decks import compare

import rulewright
from rulewright.bots import make_bot
from rulewright.bots.calibration import scales_of
from rulewright.runtime.deck_guesses import DeckGuesser
from rulewright.runtime.interface import checked_of, engine_of, slots_of
from rulewright.runtime.knowledge import Knowledge
from support import random_play, zone


def cards_of(state, seat):
    """The true list of a seat, wherever its cards are."""
    checked, s = checked_of(state), slots_of(state)
    in_game = (piece for one in checked.ruleset.zones for slot in one.slots for piece in s[slot])
    pieces = map(checked.ruleset.pieces.__getitem__, in_game)
    return Counter(piece.row for piece in pieces if piece.owner == seat - 1)


def hunt(game, seeds, **more):
    return sum(compare(game, seed, seed % 2, 6 + seed % 4 * 7, **more) for seed in seeds)


@pytest.mark.parametrize(("decks", "ready"), [(["ember", "tide"], READY), ([OWN, "ember"], READY), ([OWN], {})])
def test_twins_that_differ_in_a_list_look_alike(tmp_path, decks, ready):
    game = rulewright.load(write_duel(tmp_path, ready=ready), decks=decks)
    assert hunt(game, range(8), bots=["greedy", "mcts:6"]) > 100


def test_the_property_catches_a_guess_from_the_true_cards(tmp_path, monkeypatch):
    monkeypatch.setattr(DeckGuesser, "guess", lambda *_: {})
    with pytest.raises(Leak, match="sample"):
        hunt(rulewright.load(write_duel(tmp_path)), range(4))


def test_a_bot_does_not_take_its_measure_of_the_game_from_the_true_decks(tmp_path):
    duel = write_duel(tmp_path)
    games = [rulewright.load(duel, decks=["ember", other]) for other in ("tide", OWN)]
    scales = {scales_of(engine_of(game), checked_of(game).ruleset.standing) for game in games}
    assert len(scales) == 1


def test_a_copy_that_may_be_the_one_seen_before_tells_of_no_second():
    first, second, other = 1, 2, 4
    known = Knowledge(first | second | other, (first | second | other,), unmet=second | other)
    assert known.meet(1, first | second).unmet.bit_count() == known.meet(0, first | second).unmet.bit_count() == 2


def test_a_seat_knows_its_own_list_but_not_the_others(tmp_path):
    state = rulewright.load(write_duel(tmp_path, ("do: [shuffle me.deck, draw 3", "do: [draw 0"))).start(1)
    assert "?" not in zone(state, 1, "deck", 1)
    assert zone(state, 1, "deck", 2) == ["?"] * 8
    assert [one["name"] for one in state.view(1)["zones"][::2]] == ["deck", "hand", "traps", "field"]


def test_open_lists_are_known_and_need_no_other_cards(tmp_path):
    game = rulewright.load(write_duel(tmp_path, ("  size: 8", "  size: 8\n  open: true")), decks=["ember", OWN])
    state = game.start(1)
    assert len(checked_of(game).ruleset.pieces) == 16
    assert all(cards_of(state.sample(1, seed), 2) == cards_of(state, 2) for seed in range(5))


def test_a_sample_takes_a_ready_deck_until_a_card_says_which(tmp_path):
    game = rulewright.load(write_duel(tmp_path), decks=["ember", "tide"])
    state, ready = game.start(3), checked_of(game).ruleset.decks.ready

    def guessed():
        lists = [cards_of(state.sample(1, seed), 2) for seed in range(40)]
        return Counter(next((name for name in ready if ready[name].cards == one), "other") for one in lists)

    assert guessed().keys() == {"ember", "tide"}
    state.play("wait")
    state.play(next(move for move in state.moves() if str(move) in ("play Gate_Warden", "play Reef_Giant")))
    assert guessed()["tide"] >= 34


@pytest.mark.parametrize("ready", [READY, {}])
def test_samples_are_legal_keep_the_cards_seen_and_can_be_played(tmp_path, ready):
    game = rulewright.load(write_duel(tmp_path, ready=ready), decks=[OWN])
    for seed in range(4):
        state, seen = game.start(seed), Counter()
        for count, _ in enumerate(random_play(state, seed)):
            (field,) = (one for one in state.view(1)["zones"] if (one["name"], one["of"]) == ("field", 2))
            seen |= Counter(card["label"] for card in field["pieces"] if card["owner"] == 2)
            sample = state.sample(1, count)
            for one in (sample, sample.sample(2, count), sample.sample(1, count)):
                assert cards_of(one, 1).total() == cards_of(one, 2).total() == 8
            cards = cards_of(sample, 2)
            assert cards_of(sample, 1) == cards_of(state, 1)
            assert seen <= cards
            assert max(cards.values()) <= 2
            assert cards["Fire_Dart"] + cards["Hush"] + cards["Éclair"] <= 4
            if count % 9 == 0:
                list(random_play(sample, count))
                assert sample.over


@pytest.mark.parametrize("bot", ["greedy", "mcts:30"])
def test_bots_beat_random_play_against_a_deck_that_they_cannot_know(tmp_path, bot):
    game, wins = rulewright.load(write_duel(tmp_path), decks=["ember", OWN]), 0
    for seed in range(6):
        state, bots = game.start(seed), [make_bot(bot, game, seed), make_bot("random", game, seed)]
        while not state.over:
            state.play(bots[state.seat - 1].choose(state))
        wins += state.result.winners == [1]
    assert wins >= 5


def test_an_agent_has_the_same_spaces_and_observations_whatever_the_other_brought(tmp_path):
    rl = pytest.importorskip("rulewright.rl")
    duel, seen = write_duel(tmp_path), []
    for other in ("tide", OWN):
        env = rl.env(duel, decks=["ember", other])
        env.reset(seed=1)
        observation = env.observe("seat_1")
        space = env.observation_space("seat_1")
        assert space.contains(observation)
        seen.append([env.action_names, env.observation_names, space, *(part.tolist() for part in observation.values())])
        for _ in env.agent_iter():
            observation, _, over, cut, _ = env.last()
            env.step(None if over or cut else int(observation["action_mask"].argmax()))
    assert seen[0] == seen[1]
