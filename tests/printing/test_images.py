"""PNG files, and the sheets for Tabletop Simulator."""

import pytest
from PIL import Image
from printing.workshop import GAME, PICTURES, draw_pictures, run

RED, BLUE = (192, 0, 0, 255), (0, 0, 255, 255)


def test_each_face_is_a_picture_at_300_dpi(tmp_path):
    said = run(tmp_path, GAME.replace("columns: 12", "columns: 2"), "--images", tmp_path / "out")
    assert sorted(path.stem for path in (tmp_path / "out").glob("*.png")) == [
        *("board-meadow", "card-axe", "card-back", "card-drum", "card-long-bow", "die-die", "patch-back", "patch-hook"),
        *("pawn-back-seat-1", "pawn-back-seat-2", "pawn-pawn-seat-1", "pawn-pawn-seat-2"),
    ]
    card, token = (Image.open(tmp_path / f"out/{name}.png") for name in ("card-axe", "pawn-pawn-seat-1"))
    assert card.size == (750, 1050) and card.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    assert card.getpixel((2, 2)) == RED and token.getpixel((2, 2))[3] == 0
    assert "as 13 pictures" in said and not list(tmp_path.glob("*.html"))


def test_a_bleed_goes_round_the_picture(tmp_path):
    run(tmp_path, GAME, "--images", tmp_path, "--only", "axe", "--bleed", 3.175)
    card = Image.open(tmp_path / "card-axe.png")
    assert card.size == (825, 1125) and card.getpixel((2, 2)) == card.getpixel((822, 1122)) == RED


def test_deck_sheets_have_every_copy_and_the_back_in_their_last_place(tmp_path):
    draw_pictures(tmp_path)
    many = GAME.replace("copies: 4", "copies: 70") + PICTURES
    run(tmp_path, many, "--images", tmp_path / "out", "--only", "axe", "--only", "drum")
    first, second = sorted((tmp_path / "out/tabletop-simulator").iterdir())
    assert (first.stem, second.stem) == ("card-1-width-10-height-7-number-69", "card-2-width-3-height-2-number-2")
    for path, across, down, axes in ((first, 10, 7, 69), (second, 3, 2, 1)):
        sheet = Image.open(path)
        width, height = sheet.width / across, sheet.height / down
        assert max(sheet.size) <= 4096 and width / height == pytest.approx(63.5 / 88.9, abs=0.002)
        corners = [sheet.getpixel((x * width + 5, y * height + 5)) for y in range(down) for x in range(across)]
        assert sheet.mode == "RGB" and corners[-1] == BLUE[:3]
        assert corners[:axes] == [RED[:3]] * axes and corners.count(RED[:3]) == axes


def test_only_earlier_pictures_are_replaced(tmp_path):
    arguments = "--images", tmp_path / "out", "--only", "drum"
    run(tmp_path, GAME, *arguments)
    run(tmp_path, GAME, *arguments)
    Image.new("RGB", (3, 3)).save(tmp_path / "out/card-back.png")
    (tmp_path / "out/card-drum.png").unlink()
    assert "is there already" in run(tmp_path, GAME, *arguments, status=2)
    assert not (tmp_path / "out/card-drum.png").exists()
    own = GAME + "pictures: {backs: {card: out/card-back.png}}"
    assert "one of the game's own pictures" in run(tmp_path, own, *arguments, "--force", status=2)
    assert Image.open(tmp_path / "out/card-back.png").size == (3, 3)


def test_rows_whose_names_are_alike_get_files_of_their_own(tmp_path):
    alike = GAME.replace("drum:", "back: {}\n      Back_: {}\n      drum:")
    run(tmp_path, alike, "--images", tmp_path / "out", "--only", "back", "--only", "Back_")
    assert len({path.read_bytes() for path in (tmp_path / "out").glob("card-back*.png")}) == 3
