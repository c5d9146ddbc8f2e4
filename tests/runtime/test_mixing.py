"""Pieces leave a hidden zone that has no order in an order that says nothing of their faces."""

from collections import Counter

import pytest

from rulewright.language.chance import Script
from rulewright.records import Match, read_record
from rulewright.runtime.interface import start_witnessed
from support import play, zone
from support.native import also_natively


@pytest.fixture
def game_of(game_of):
    """Native code has a form of its own for this."""
    return also_natively(game_of)


TOMBOLA = """
    components: {ball: {fields: {size: number}, product: {size: 1 to 4}}}
    zones:
      drum: {holds: ball, seen_by: SEEN, ordered: false, starts_with: every ball}
      rack: {holds: ball, seen_by: nobody}
      tray: {holds: ball}
    counters: {saved: {type: list of ball}, luck: {}}
    formulas: {whole_drum: drum where it.size > 0}
    effects: {line_up: {takes: {balls: list of ball}, do: move balls to rack}}
    phases:
      laying: {do: [STEPS]}
      going: {turns: forever, offer: [take, tip]}
    actions:
      take: {choose: {one: rack}, do: move one to tray}
      tip: {choose: {balls: 4 of drum}, do: line_up(balls)}
    endings: {never: {when: false, outcome: draw}}
"""


def tombola(game_of, steps, seen="nobody"):
    return game_of(TOMBOLA.replace("STEPS", steps).replace("SEEN", seen))


def tops(game, *first, games=200):
    return Counter(zone(play(game.start(seed), *first, "take rack#4"), 1, "tray")[0] for seed in range(games))


@pytest.mark.parametrize(
    "steps",
    [
        "move drum to rack",
        "move drum under rack",
        "move whole_drum to rack",
        "move reversed(drum) to rack",
        "move drum + rack to rack",
        "move first(4 of drum) to rack",
        "let some = drum, move some to rack",
        "saved = drum, move saved to rack",
        "line_up(drum)",
        "{for: one in drum, do: move one to rack}",
        "{for: one in whole_drum, do: move one under rack}",
        "shuffle rack, move drum to rack",
        "move every ball where it in drum to rack",
        "move every ball where it in whole_drum to rack",
        "{for: one in every ball where it in drum, do: move one to rack}",
    ],
)
def test_each_piece_is_as_likely_to_be_on_top(game_of, steps):
    counts = tops(tombola(game_of, steps))
    assert len(counts) == 4 and all(25 <= count <= 75 for count in counts.values())


def test_pieces_that_are_found_by_their_holder_are_mixed_too(game_of):
    rules = TOMBOLA.replace(
        "      tray:", "      bag: {holds: ball, per: player, seen_by: holder, ordered: false}\n      tray:"
    )
    steps = "move drum to seat(2).bag, move every ball where it.holder == seat(2) to rack"
    assert len(tops(game_of(rules.replace("STEPS", steps).replace("SEEN", "nobody")), games=40)) == 4


def test_a_chosen_set_is_mixed_too(game_of):
    assert len(tops(tombola(game_of, ""), "tip drum drum drum drum", games=40)) == 4


@pytest.mark.parametrize(
    ("steps", "seen", "top"),
    [
        ("move sorted(drum by it.size) to rack", "nobody", "4"),
        ("let some = sorted(drum by -it.size), move some to rack", "nobody", "1"),
        ("move (drum where it.size > 1) + (drum where it.size == 1) to rack", "nobody", "1"),
        ("move drum to rack", "everyone", "4"),
        ("move sorted(every ball where it in drum) to rack", "nobody", "4"),
        ("move every ball where it.size > 0 to rack", "nobody", "4"),
    ],
)
def test_an_order_that_is_asked_for_or_in_plain_sight_is_kept(game_of, steps, seen, top):
    assert tops(tombola(game_of, steps, seen), games=20) == {top: 20}


def test_mixing_leaves_the_seeds_other_chance_as_it_was(game_of):
    games = [tombola(game_of, "move drum to rack, 'luck = sum(roll(1, 999))'", seen) for seen in ("nobody", "everyone")]
    mixed, plain = ([game.start(seed).view(1)["counters"] for seed in range(5)] for game in games)
    assert mixed == plain


def test_a_shuffle_that_follows_needs_no_mixing(game_of):
    game = tombola(game_of, "{for: p in players, do: move drum to rack}, luck = 1, shuffle rack")
    assert start_witnessed(game, 1)[1].orders == []


def test_a_watched_game_goes_as_an_unwatched_one_and_is_saved_so(game_of, tmp_path):
    game = tombola(game_of, "move drum to rack")
    for seed in range(5):
        match = Match.begin(game, seed)
        match.play("take rack#1")
        match.save_to(path := tmp_path / f"{seed}.jsonl", ["human"] * 2)
        path.write_text(path.read_text("utf-8").replace(f'"seed":{seed}', '"seed":99'), "utf-8")
        unwatched = play(game.start(seed), "take rack#1")
        assert zone(Match.of(read_record(path)).state, 1, "tray") == zone(unwatched, 1, "tray")


@pytest.mark.parametrize(("orders", "bottom"), [([], "1"), ([["3"]], "3")])
def test_a_script_gives_the_order_or_leaves_that_of_the_table(game_of, orders, bottom):
    state, _ = start_witnessed(tombola(game_of, "move drum to rack"), 1, script=Script(orders=orders))
    assert zone(play(state, "take rack#1"), 1, "tray") == [bottom]


@pytest.mark.parametrize(
    ("pick", "is_warned_of"),
    [
        ("item(drum, 2)", True),
        ("first(whole_drum)", True),
        ("last(drum where it.size > 1, 2)", True),
        ("first(drum where it.size == 2)", False),
        ("first(sorted(drum))", False),
        ("random(drum)", False),
    ],
)
def test_a_pick_by_place_is_warned_of(game_of, pick, is_warned_of):
    game = tombola(game_of, f"'move {pick} to rack'")
    assert ("order-tells" in [warning.code for warning in game.warnings]) == is_warned_of


@pytest.mark.parametrize(
    ("test", "codes"),
    [
        ("it.size == 1 and it.shade == luck", []),
        ("it.size == 1", ["order-tells"]),
        ("it.size == it.shade", ["order-tells"]),
    ],
)
def test_fields_that_together_leave_one_face_are_no_pick_by_place(game_of, test, codes):
    rules = TOMBOLA.replace("number}, product: {", "number, shade: number}, product: {shade: 1 to 2, ")
    game = game_of(rules.replace("STEPS", f"'move first(drum where {test}) to rack'").replace("SEEN", "nobody"))
    assert [warning.code for warning in game.warnings if warning.code == "order-tells"] == codes


def test_nor_is_a_value_that_only_one_row_has(game_of):
    rules = TOMBOLA.replace("size: 1 to 4}", "size: 1 to 4}, table: {spare: {size: 1}}").replace("SEEN", "nobody")
    games = (game_of(rules.replace("STEPS", f"'move first(drum where it.size == {size}) to rack'")) for size in (1, 2))
    assert ["order-tells" in [warning.code for warning in game.warnings] for game in games] == [True, False]
