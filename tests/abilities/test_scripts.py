"""Conditions, loops, choices and tokens in a cell."""

import pytest


@pytest.mark.parametrize(
    ("mine", "life"),
    [
        ("Ladder Pup Ox", 21),
        ("Ladder Pup", 22),
        ("Ladder", 23),
        ("Nest / Pup Shade", 141),
        ("Fence Pup", 131),
        ("Fence", 120),
        ("Rite // Pup Ox", 27),
        ("Keyed Pup / Pup Ox", 32),
        ("Keyed", 120),
    ],
)
def test_a_block_runs_to_the_end_of_its_line_or_its_brackets_and_over_the_lines_under_it(arena, mine, life):
    assert arena(mine).play(f"play {mine.split()[0]}")["me.life"] == life


def test_then_serves_for_a_colon(arena):
    assert arena("Study").play("play Study")["count(me.hand)"] == 1
    assert arena("Study Pup Pup Ox").play("play Study")["count(me.hand)"] == 3


def test_a_cell_can_hold_the_steps_that_have_several_keys(arena):
    state = arena("Whisper", "Pup Ox Dart").play("play Whisper").state
    assert ["Psst" in state.log(seat) for seat in (1, 2)] == [False, True]
    assert any("exactly 2 of the cards in Seat 2's hand" in line for line in state.log(1))
    game = arena("Dare / Pup", "/ Ox").play("play Dare")
    assert (game.state.view(2)["prompt"], game.moves) == ("Will you fight?", ["fight Ox Pup", "pass"])


def test_a_target_may_have_a_block_of_its_own(arena):
    assert arena("Jab", "/ Ox").play("play Jab", "target Ox")["opponent.field.damage + [me.life]"] == [1, 21]
    assert "play Jab" not in arena("Jab").moves


def test_keywords_may_be_set_apart_as_sentences(arena):
    assert arena("/ Sentry")["armour(one) for one in my guards"] == [2]


def test_the_log_tells_where_an_attacker_went(arena):
    log = arena("/ Pup", "/ Ox").play("fight Pup Ox").state.log(2)
    assert "Pup goes from Seat 1's field to Seat 1's graveyard." in log


def test_a_loop_goes_through_its_list(arena):
    game = arena("Storm / Pup", "/ Pup Ox").play("play Storm")
    assert (game["me.field"], game["opponent.field"], game["opponent.field.damage"]) == ("Pup", "Ox", [2])


def test_chance_picks_afresh_each_time(arena):
    assert arena("Volley", "/ Ox Ox").play("play Volley")["sum(opponent.field.damage)"] == 3


def test_a_choice_with_nothing_to_choose_is_passed_over(arena):
    assert arena("Spark").play("play Spark")["me.field"] == "Spark"
    game = arena("Spark", "/ Ox Pup").play("play Spark")
    assert game.moves == ["victim Ox", "victim Pup"]
    assert game.play("victim Pup")["opponent.field.damage"] == [0, 1]


@pytest.mark.parametrize(
    ("mine", "theirs", "is_offered"),
    [
        ("Dart", "", False),
        ("Dart", "/ Pup", True),
        ("Dart", "/ Shade", False),
        ("Bounce / Shade", "", True),
        ("Fork", "/ Pup", False),
        ("Fork", "/ Pup Ox", True),
        ("Spray", "", True),
        ("Rite // Pup", "", False),
        ("Raise // Dart", "// Pup", False),
        ("Raise // Pup", "", True),
        ("Duel / Pup", "/ Ox", False),
        ("Duel / Pup Mother", "/ Ox", True),
    ],
)
def test_a_card_with_no_target_is_not_offered(arena, mine, theirs, is_offered):
    assert (f"play {mine.split()[0]}" in arena(mine, theirs).moves) == is_offered


def test_a_first_target_that_leaves_no_second_is_not_offered(arena):
    assert arena("Duel / Pup Mother", "/ Ox").play("play Duel").moves == ["mine Pup"]


def test_several_targets_are_one_move(arena):
    game = arena("Spray", "/ Pup Ox").play("play Spray")
    assert len(game.moves) == 4
    assert game.play("target Pup Ox")["opponent.field.damage + [me.life]"] == [1, 1, 21]
    assert arena("Spray").play("play Spray")["me.life"] == 21


def test_a_mode_with_no_target_is_not_offered(arena):
    assert arena("Charm").play("play Charm").moves == ["option 2", "option 3"]
    assert arena("Charm").play("play Charm", "option 2")["players.life"] == [24, 20]
    assert arena("Charm", "/ Ox").play("play Charm", "option 1", "target Ox")["opponent.graveyard"] == "Ox"


def test_may_asks_and_has_an_else(arena):
    assert arena("Pact").play("play Pact", "answer yes")["[me.life, count(me.hand)]"] == [18, 1]
    assert arena("Pact").play("play Pact", "answer no")["[me.life, count(me.hand)]"] == [21, 0]
    game = arena("Toll").play("play Toll")
    assert game.state.seat == 2
    assert game.play("answer no")["players.life"] == [25, 20]


@pytest.mark.parametrize(
    ("card", "prompt", "move", "life"),
    [
        ("Toll", "Toll: Do this? opponent.life -= 3.", "answer yes", [20, 17]),
        ("Bribe", "Bribe: Pay 3; or else?", "answer no", [25, 20]),
        ("Omen", "Omen: Choose one: (1) Rest: gain 4. (2) Strike.", "option 2", [20, 19]),
    ],
)
def test_a_question_has_the_words_that_are_in_quotes(arena, card, prompt, move, life):
    game = arena(card).play(f"play {card}")
    assert game.state.view(game.state.seat)["prompt"] == prompt
    assert game.play(move)["players.life"] == life


def test_a_number_can_be_chosen(arena):
    assert arena("Blaze").play("play Blaze", "x 4")["[me.mana, opponent.life]"] == [5, 16]


def test_whoever_searches_a_hidden_zone_is_shown_what_they_may_pick(arena):
    game = arena("Tutor").play("play Tutor")
    assert {move.split("@")[0] for move in game.moves} == {"found Pup", "found Ox", "found Mother"}
    assert "Mother" not in " ".join(game.state.log(2))
    game.play("found Mother")
    assert (game["me.hand"], "Mother" in " ".join(game.state.log(2))) == ("Mother", False)
    game = arena("Pry", "Ox Pup").play("play Pry")
    assert game.moves == ["lost Pup", "lost Ox"]
    assert game.play("lost Ox")["opponent.hand"] == "Pup"


def test_the_top_of_the_deck_can_be_sorted(arena):
    game = arena("Scry /// Pup Ox").play("play Scry", "cards Ox")
    assert game["[me.deck.bottom, me.deck.top]"] == "Ox Pup"


def test_another_player_can_choose(arena):
    game = arena("Rot", "Ox Pup").play("play Rot")
    assert (game.state.seat, game.moves) == (2, ["lost Pup", "lost Ox"])


def test_responses_answer_each_other(arena):
    def cast(*moves):
        return arena("Pup Cancel", "Cancel").play("play Pup", *moves)["me.field"]

    assert cast("pass") == "Pup"
    assert cast("respond Cancel", "pass", "target Pup") == ""
    assert cast("respond Cancel", "respond Cancel", "target Cancel") == "Pup"


def test_tokens_are_made_up_to_their_limit_and_are_their_holders_own(arena):
    game = arena("Quake", "/ Hen Hen").play("play Quake")
    assert (game["opponent.field"], game["made"]) == ("Chick Chick Chick", 3)
    assert game["all(chick.owner == opponent for chick in opponent.field)"]


def test_what_was_made_can_be_named(arena):
    assert arena("Hatch").play("play Hatch")["power(one) for one in me.field"] == [3, 3]


def test_a_copy_is_as_printed(arena):
    game = arena("Dart Mirror", "/ Ox").play("play Dart", "target Ox", "play Mirror", "target Ox")
    assert (game["players.field"], game["players.field.damage"]) == ("Ox Ox", [0, 1])


def test_a_removed_token_can_be_made_again_with_new_counters(arena):
    game = arena("Hex Hex Hatch Hatch", "/ Ox").play("play Hex", "target Ox")
    assert (game["opponent.field"], game["opponent.graveyard"]) == ("Chick", "")
    assert game["count(every card where it.health == 9 and it.tribe == beast)"] == 3
