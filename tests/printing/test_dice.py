"""Dice, and boards that grow."""

import pytest
from printing.workshop import GAME, area, boxes, printed, seen, words

from rulewright import rulebook
from rulewright.printing.kit import Kit
from support import shipped

GROWING = """
boards: {plain: {grid: grows}}
counters: {mark: {per: plain, type: player or none}}
phases: {over: {do: end done}}
endings: {done: {outcome: draw}}
"""


def test_a_cube_has_opposite_faces_that_add_up_to_seven(tmp_path):
    (page,), said = printed(tmp_path, GAME, "--only", "die")
    pips = boxes(page, 18 / 5.5, 18 / 5.5)
    on = [sum(0 < x - left < 18 and 0 < y - top < 18 for x, y in pips) for left, top in boxes(page, 18, 18)]
    above, *round_it, below = on
    assert "1 die on 1 sheet" in said and sorted(on) == [1, 2, 3, 4, 5, 6]
    assert above + below == round_it[0] + round_it[2] == round_it[1] + round_it[3] == 7


def test_any_other_die_has_a_sticker_a_side(tmp_path):
    (page,), _ = printed(tmp_path, GAME.replace("sides: 6", "sides: 10"), "--only", "die")
    assert words(page) == "1 2 3 4 5 6. 7 8 9. 10" and len(boxes(page, 12, 12)) == 10


@pytest.mark.parametrize(
    ("game", "count", "told"),
    [("backgammon", 2, "2 dice with 6 sides"), ("yacht", 5, "Some dice with 6 sides"), ("leduc-poker", 0, "")],
)
def test_the_dice_that_the_rules_roll_are_in_the_kit_and_the_rulebook(game, count, told):
    assert sum(item.count for item in Kit(shipped(game)).items if item.noun == "die") == count
    book = rulebook.as_text(shipped(game), 200)
    assert told in book and ("6 sides" in book) == bool(count)


def test_a_board_that_grows_is_a_blank_grid_unless_it_is_made_of_tiles(tmp_path):
    pages, said = printed(tmp_path, GROWING)
    assert "120 tokens and 1 board on 2 sheets" in said and len(boxes(pages[1], 18, 18)) == 10 * 13
    assert {item.noun for item in Kit(shipped("polder")).items} == {"tile", "token"}


def test_the_square_at_the_bottom_left_of_a_chequered_board_is_dark(tmp_path):
    board = "boards: {plain: {grid: {columns: 4, rows: 4, a1: bottom_left}, layout: chequers, size: 20}}"
    (page,), _ = printed(tmp_path, GROWING.replace("boards: {plain: {grid: grows}}", board), "--only", "plain")
    *_, (x, y), _, _, _ = boxes(page, 20, 20)
    corner, beside = (seen(page).getpixel((round(2 * (x + right)), round(2 * (y + 12)))) for right in (10, 30))
    assert sum(corner) < sum(beside) - 100 and area(seen(page), corner) > 8 * 300


def test_a_piece_shows_the_icon_that_stands_for_it_in_texts():
    guide, coin = (
        next(item.front for item in Kit(shipped("war-chest"), ["archer"]).items if item.noun == noun)
        for noun in ("card", "token")
    )
    assert guide.card["icon"] in [shape.get("file") for shape in coin.shapes if shape["kind"] == "picture"]
