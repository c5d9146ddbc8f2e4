"""Triggers, auras, actions, keywords and changes that last."""

import pytest
from abilities.arena import Arena, load_arena, spell, unit
from abilities.pool import CARDS

from rulewright import IllegalMove

POWERS = "power(one) for one in players.field"


def test_a_trigger_runs_for_its_holder_whoever_sets_it_off(arena):
    assert arena("Storm", "/ Moth").play("play Storm")["players.life"] == [20, 23]


def test_each_copy_triggers_for_itself(arena):
    game = arena("Dart Dart / Tallier Tallier", "/ Pup Tallier").play(*["play Dart", "target Pup"] * 2)
    assert game["players.life"] == [22, 21]


def test_abilities_do_nothing_outside_their_zones(arena):
    game = arena("Storm Tallier Mother Archer / Pup Cycler / Tallier Mother Archer", "/ Pup")
    assert not [move for move in game.moves if move.startswith(("shoot", "cycle"))]
    assert game.play("play Storm")[f"[me.life] + ({POWERS})"] == [20, 2, 2]


@pytest.mark.parametrize("order", [1, -1])
def test_those_that_die_together_see_each_other_die(tmp_path, order):
    game = load_arena(tmp_path, {name: CARDS[name] for name in ("Quake", "Tallier", "Widow", "Moth")[::order]})
    for field in ("Tallier Widow Moth Pup", "Pup Moth Widow Tallier"):
        after = Arena(game, tmp_path, f"Quake / {field}", "/ Tallier").play("play Quake")
        assert after["players.life"] == [20 + 4 + 5 + 3, 20 + 4]


def test_turns_are_told_apart_by_whose_they_are(arena):
    game = arena("/ Well Dusk")
    start = game["seat(1).life"]
    assert game.play("pass")["players.life"] == [start, 20]
    assert game.play("pass")["players.life"] == [start + 1, 19]


def test_a_trigger_knows_what_its_event_chose(arena):
    assert arena("Study Pup / Adept", "/ Adept").play("play Study", "play Pup")[POWERS] == [3, 2, 2]


def test_actor_is_who_set_it_off(arena):
    assert arena("Dart", "/ Thorn").play("play Dart", "target Thorn")["players.life"] == [19, 20]


def test_an_ability_can_name_another_zone(arena):
    game = arena("// Ghoul", "// Ghoul").play("pass")
    assert (game["me.graveyard"], "Ghoul" in game["me.hand"]) == ("", True)
    assert arena("Giant / Pup Ox").play("play Giant")["me.mana"] == 1


def test_a_replacement_takes_the_place_of_its_event(arena):
    assert arena("Dart", "/ Ox Ward").play("play Dart", "target Ox")["opponent.field.damage"] == [0, 1]
    game = arena("Storm / Tallier", "/ Phoenix").play("play Storm")
    assert (game["opponent.hand"], game["me.life"]) == ("Phoenix", 20)


def test_each_replacement_applies_once(arena):
    assert arena("Dart / Twice Twice", "/ Ox").play("play Dart", "target Ox")["opponent.field.damage"] == [4]


def test_keywords_bring_their_abilities_and_their_numbers(arena):
    game = arena("Storm / Pup", "/ Plate Ox")
    assert [move for move in game.moves if move.startswith("fight")] == ["fight Pup Plate"]
    assert game.play("play Storm")["opponent.field.damage"] == [1, 2]


def test_once_per_turn_counts_for_each_copy(arena):
    game = arena("Storm / First First", "/ Ox Ox").play("play Storm")
    assert game["me.life"] == 22
    game = arena("/ Archer Archer", "/ Ox")
    for _ in range(2):
        game.play(next(move for move in game.moves if move.startswith("shoot")), "target Ox")
    assert not [move for move in game.moves if move.startswith("shoot")]
    assert "shoot Archer" in [move.split("@")[0] for move in game.play("pass", "pass").moves]


def test_an_action_needs_its_targets_and_requirements(arena):
    assert "shoot Archer" not in arena("/ Archer").moves
    game = arena("Cycler Cycler / Priest").play("cycle Cycler", "heal Priest")
    assert (game["me.life"], game.moves) == (22, ["play Cycler", "pass"])


@pytest.mark.parametrize(
    ("mine", "theirs", "powers"),
    [
        ("/ Mother Pup Shade", "/ Pup", [2, 3, 2, 2]),
        ("/ Mother Mother Pup", "", [3, 3, 4]),
        ("/ Horde Pup Ox", "/ Horde", [4, 2, 2, 2]),
        ("/ Mother Pup", "/ Leveller", [1, 2, 1]),
        ("/ Doubler Pup Mother Doubler", "/ Leveller", [1, 8, 4, 1, 1]),
    ],
)
def test_auras_set_then_add_then_work_from_the_value_so_far(arena, mine, theirs, powers):
    assert arena(mine, theirs)[POWERS] == powers


def test_an_aura_follows_the_table(arena):
    game = arena("Dart Steal / Pup", "/ Rage Mother Pup")
    assert game.play("play Dart", "target Rage")[POWERS] == [2, 5, 2, 3]
    assert game.play("play Steal", "target Mother")[POWERS] == [3, 2, 5, 2]


def test_what_an_aura_kept_alive_dies_with_it(arena):
    assert arena("Storm", "/ Banner Pup").play("play Storm")["opponent.graveyard"] == "Banner Pup"


def test_auras_change_prices_keywords_and_formulas_of_a_player(arena):
    assert arena("Study Pup / Scribe", "Study")["price(one) for one in players.hand"] == [1, 0, 1]
    assert arena("/ Captain Pup", "/ Ox")["any guards"] == "Pup"
    game = arena("/ Library")
    assert (game["hand_limit"], game.play("pass")["hand_limit"]) == (9, 7)


def test_a_change_ends_when_it_says(arena):
    game = arena("Growth Growth Veil / Pup", "Dart").play(*["play Growth", "target Pup"] * 2, "play Veil")
    assert game[POWERS] == [8]
    assert (game.play("pass")[POWERS], game["any stealth"], "play Dart" in game.moves) == ([2], "Pup", False)
    assert game.play("pass")["any stealth"] == ""


def test_a_change_with_no_end_lasts_until_its_piece_leaves_play(arena):
    game = arena("Bless Bounce / Pup").play("play Bless", "target Pup", "pass", "pass")
    assert (game[POWERS], game["any guards"]) == ([3], "Pup")
    game.play("play Bounce", "target Pup", "play Pup")
    assert (game[POWERS], game["any guards"]) == ([2], "")


def test_a_change_can_end_with_another_piece(arena):
    game = arena("Jailer Bounce", "/ Ox").play("play Jailer", "foe Ox")
    assert game[POWERS] == [2, 0]
    assert game.play("play Bounce", "target Jailer")[POWERS] == [2]


def test_a_change_can_end_with_an_event(arena):
    game = arena("Sale Pup Ox").play("play Sale", "play Pup")
    assert (game["me.mana"], game.play("play Ox")["me.mana"]) == (9, 8)


def test_a_silenced_piece_loses_what_is_printed(arena):
    game = arena("Hush Hush Storm", "/ Mother Ox Moth").play("play Hush", "target Mother", "play Hush", "target Moth")
    assert game[POWERS] == [2, 2, 2]
    assert game.play("play Storm")["opponent.life"] == 20


def test_steps_can_start_a_trigger(arena):
    game = arena("Loan", "/ Ox").play("play Loan", "target Ox")
    assert (game["me.field"], game.play("pass")["me.field"]) == ("Ox", "Ox")
    game = arena("Feast Storm", "Quake / Pup Pup").play("play Feast", "play Storm")
    assert game["me.life"] == 24


def test_steps_can_start_an_aura(arena):
    assert arena("Emblem Pup", "/ Ox").play("play Emblem", "pass", "pass", "play Pup")[POWERS] == [3, 2]


def test_copies_with_different_changes_are_different_moves(arena):
    game = arena("Growth Bless Bounce / Pup Pup").play("play Growth", "target Pup", "play Bless", "target Pup@field#2")
    assert len(game.play("play Bounce").moves) == 2


def test_a_trigger_that_waits_remembers_a_list(arena):
    game = arena("Hatch Swarm").play("play Hatch", "play Swarm")
    assert (game["count(me.field)"], game.play("pass")[POWERS]) == (3, [3, 3])


def test_a_change_may_say_last_how_long_it_lasts(arena):
    game = arena("Brace / Pup").play("play Brace", "a Pup", "pass")
    assert (game[POWERS], game.play("pass")[POWERS]) == ([3], [2])


def test_once_per_game_outlasts_turns_and_leaving_play(arena):
    game = arena("Bounce / Relic").play("wish Relic", "pass", "pass", "play Bounce", "target Relic", "play Relic")
    assert (game["me.life"], "wish Relic" in game.moves) == (25, False)


def test_an_effect_that_starts_with_require_is_a_cost(arena):
    game = arena("/ Toller").play("toll Toller", "toll Toller")
    assert game["[me.mana, me.life]"] == [2, 22]
    with pytest.raises(IllegalMove, match="Toller can't do that now"):
        game.play("toll Toller")


def test_a_sort_in_an_event_fits_a_piece_that_has_left_play(arena):
    assert arena("Quake / Keener Pup Pup Shade", "/ Pup").play("play Quake")["players.life"] == [22, 20]


def test_sorts_can_have_alternatives_and_be_added_up(arena):
    game = arena("Pup Dart Cancel / Cheap", "Pup Dart")
    assert game["price(one) for one in players.hand"] == [1, 0, 0, 0, 1]


def test_a_sort_can_be_with_or_without_a_keyword(arena):
    game = arena("Siege / Lament Plate", "/ Ox Shade").play("play Siege")
    assert game["players.field.damage"] == [0, 8, 1, 0]
    game = arena("Quake / Lament Pup Shade").play("play Quake")
    assert game["[me.life, count(me.field)]"] == [21, 0]


def test_a_cell_may_start_with_a_capital(arena):
    assert arena("Clutch / Lament").play("play Clutch")[POWERS] == [3, 2, 2]


def test_a_step_ends_the_changes_to_one_piece(arena):
    game = arena("Bless Bless Growth Purge / Pup Ox Mother")
    game.play("play Bless", "target Pup", "play Growth", "target Pup", "play Bless", "target Ox")
    assert (game[POWERS], game["my guards"]) == ([7, 4, 2], "Pup Ox")
    game.play("play Purge", "target Pup")
    assert (game[POWERS], game["my guards"]) == ([3, 4, 2], "Ox")  # the aura goes on


def test_to_end_changes_leaves_what_the_piece_has_done(arena):
    game = arena("Jailer Purge Purge / Archer", "/ Ox").play("play Jailer", "foe Ox", "shoot Archer", "target Ox")
    game.play("play Purge", "target Jailer", "play Purge", "target Archer")
    assert game[POWERS] == [2, 2, 0]
    assert "shoot Archer" not in game.moves


def test_to_end_changes_ends_the_triggers_that_last_with_a_piece(tmp_path):
    venom = spell("for one in enemy creatures: until one leaves play: after turn: hurt(one, 1)")
    cards = {"Venom": venom, "Cure": spell("End all changes on enemy beasts"), "Imp": unit()}
    game = Arena(load_arena(tmp_path, cards), tmp_path, "Venom Cure", "/ Ox Pup Imp")
    assert game.play("play Venom", "play Cure", "pass")["me.field.damage"] == [0, 0, 1]


def test_a_component_has_steps_for_each_trigger_that_fires(tmp_path):
    hook = ("    create_limit:", "    when_triggered: it.damage += 1; me.mana -= 1\n    create_limit:")
    cards = {name: CARDS[name] for name in ("Dart", "Feast", "Plate", "Tallier")}
    game = Arena(load_arena(tmp_path, cards, hook), tmp_path, "Dart Dart Feast", "/ Plate Pup Tallier")
    game.play("play Feast", "play Dart", "target Plate", "play Dart", "target Pup")
    assert (game["opponent.field.damage"], game["opponent.mana"]) == ([1, 1, 0], 9)
    game = Arena(game.game, tmp_path, "Dart Dart Feast", "/ Pup Tallier")
    game.play("play Feast", *["play Dart", "target Pup"] * 2)
    assert (game["opponent.field.damage"], game["me.graveyard where it.damage == 1"]) == ([1], "Feast")
