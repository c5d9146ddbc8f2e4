"""Sizes, places and texts, read back out of the PDF."""

import subprocess
import sys

import pytest
from PIL import ImageChops, ImageStat
from printing.workshop import GAME, MM, PICTURES, area, boxes, draw_pictures, pages_of, paths, printed, run, seen, words
from pypdfium2.raw import FPDF_PAGEOBJ_TEXT

from rulewright.cards import PAPERS
from rulewright.model.sizes import PrintSize, parse_size
from rulewright.printing import typesetting
from rulewright.printing.kit import Kit
from rulewright.printing.sheets import Imposition
from rulewright.printing.typesetting import typesetter
from rulewright.source import catalog
from support import shipped

CARDS = ("--only", "card")
RED = (192, 0, 0)


@pytest.mark.parametrize(
    ("paper", "size", "width", "height", "on_a_sheet"),
    [
        ("a4", "poker", 63.5, 88.9, 9),
        ("letter", "poker", 63.5, 88.9, 9),
        ("a4", "bridge", 88.9, 57.15, 10),  # on their sides, which saves a sheet
        ("a4", "mini", 44.45, 63.5, 10),
        ("letter", "tarot", 70, 120, 4),
        ("a4", "square", 70, 70, 8),
        ("a4", "59x91", 59, 91, 9),
        ("a4", "3.5 x 2.5 in", 88.9, 63.5, 8),
    ],
)
def test_cards_are_true_to_size_and_have_crop_marks(tmp_path, paper, size, width, height, on_a_sheet):
    pages, said = printed(tmp_path, GAME, *CARDS, "--paper", paper, "--size", size)
    assert [side / MM for side in pages[0].get_size()] == pytest.approx(PAPERS[paper], abs=0.01)
    corners = boxes(pages[0], width, height)
    assert len(corners) == on_a_sheet and "warning" not in said
    assert sum(len(boxes(page, width, height)) for page in pages) == 10
    lefts = sorted({x for x, _ in corners})
    cuts = [*lefts, lefts[-1] + width]
    above = [x for x, y, across, down in paths(pages[0]) if across < 0.01 and y + down < corners[0][1]]
    assert sorted(above) == pytest.approx(sorted(cuts), abs=0.06)


@pytest.mark.parametrize("typed", ["44x68", "44 X 68 mm", "44mm × 68mm", "4,4x6.8cm", " 44 by 68 "])
def test_a_size_as_people_type_it(typed):
    assert parse_size(typed) == (44, 68)


def test_a_card_says_what_the_rules_do_and_each_part_is_in_its_place(tmp_path):
    pages, said = printed(tmp_path, GAME, "--only", "axe", "--only", "long_bow", "--set", "price=8")
    assert "9 cards on 1 sheet." in said
    (left, top), text = boxes(pages[0], 63.5, 88.9)[0], pages[0].get_textpage()

    def within(x, y, right, bottom):
        up = pages[0].get_height() - top * MM
        found = text.get_text_bounded((left + x) * MM, up - bottom * MM, (left + right) * MM, up - y * MM)
        return " ".join(found.split())

    assert (within(0, 0, 13, 13), within(13, 0, 63, 12)) == ("8", "Axe")
    assert within(0, 13, 63, 73) == "A Tool Gives 2 wood 1 ore"
    assert within(0, 74, 63, 89) == "Changed by a setting 7 Power"
    assert words(*pages).count("Pay 1 wood to shoot far. Yew bends.") == 5 and "99" not in words(*pages)


def test_a_designer_places_the_fields(tmp_path):
    placed = GAME.replace("power: number", "power: {type: number, layout: corner}")
    (page,), _ = printed(tmp_path, placed.replace("kind: word", "kind: {type: word, layout: shown}"), "--only", "axe")
    assert "7 Power Axe Card Kind tool Gives 2 wood 1 ore 2 Cost" in words(page)


@pytest.mark.parametrize("bleed", [0, 3])
def test_each_back_lies_behind_its_front(tmp_path, bleed):
    pages, said = printed(tmp_path, GAME, "--backs", "--bleed", bleed, "--set", "components.pawn.size=25")
    assert len(pages) % 2 == 0 and f"on {len(pages) // 2} sheets" in said
    count = 0
    for at in range(0, len(pages), 2):
        for width, height in ((63.5, 88.9), (88.9, 63.5), (25, 25)):
            fronts, backs = boxes(pages[at], width, height), boxes(pages[at + 1], width, height)
            mirrored = sorted((round(210 - x - width, 1), round(y, 1)) for x, y in fronts)
            assert [part for one in mirrored for part in one] == pytest.approx(
                [part for one in sorted(backs) for part in one], abs=0.11
            )
            count += len(fronts)
    assert count == 14 and words(*pages).count("Market") == 10


def test_the_back_of_a_card_on_its_side_is_the_right_way_up(tmp_path):
    """Flipping the sheet turns left into right, so the two sides are turned opposite ways."""
    pages, _ = printed(tmp_path, GAME, "--only", "axe", "--only", "long_bow", "--size", "89x63", "--backs")
    front, back = (next(page.get_objects([FPDF_PAGEOBJ_TEXT])).get_matrix() for page in pages)
    assert len(boxes(pages[0], 63, 89)) == 9 and front.b * back.b < 0


def test_colour_bleeds_beyond_the_cut_and_low_ink_leaves_it_out(tmp_path):
    plain, bled, pale = (
        seen(printed(tmp_path, GAME, "--only", "axe", *more)[0][0]) for more in ([], ["--bleed", 3], ["--low-ink"])
    )
    assert area(bled, RED) - area(plain, RED) == pytest.approx(4 * (69.5 * 94.9 - 63.5 * 88.9), rel=0.15)
    assert area(pale, (255, 255, 255)) > 0.93 * 210 * 297 > area(plain, (255, 255, 255)) and not area(pale, RED)


def test_pictures_are_the_art_the_backs_and_the_icons(tmp_path):
    draw_pictures(tmp_path)
    pages, _ = printed(tmp_path, GAME + PICTURES, "--only", "axe", "--only", "long_bow", "--backs")
    assert area(seen(pages[0]), (0, 255, 0)) > 4 * 50 * 25 and area(seen(pages[0]), (255, 0, 255)) > 9 * 4
    assert area(seen(pages[1]), (0, 0, 255)) == pytest.approx(9 * 63.5 * 88.9, rel=0.02)
    assert "Pay 1 to shoot far." in words(pages[0])


def test_text_shrinks_and_what_still_does_not_fit_is_named(tmp_path):
    long = GAME.replace("It is loud.", "It is loud. " * 40 + "Finis.")
    (page,), said = printed(tmp_path, long, "--only", "drum")
    (left, top), text = boxes(page, 63.5, 88.9)[0], page.get_textpage()
    up = page.get_height() - top * MM
    on_card = text.get_text_bounded(left * MM, up - 84 * MM, (left + 60) * MM, up)
    assert "warning" not in said and " ".join(on_card.split()).count("It is loud.") == 40 and "Finis." in on_card
    _, said = printed(tmp_path, GAME.replace("It is loud.", "It is loud. " * 200), *CARDS)
    assert said.count("warning") == 1 and "The text of Drum doesn't fit." in said


def test_a_word_that_is_wider_than_the_card_stays_on_it(tmp_path):
    (page,), said = printed(tmp_path, GAME.replace("It is loud.", "W" * 22 + " " + "m" * 90), "--only", "drum")
    text = page.get_textpage()
    right = max(text.get_charbox(at)[2] for at in range(text.count_chars())) / MM
    assert right < boxes(page, 63.5, 88.9)[0][0] + 60 and "warning" not in said


def test_a_text_stays_text(tmp_path):
    text = '#read("rules.yaml") *a* $x^2$ <b> @c // d \\ ] Ωμέγα Жук ♠'
    pages, said = printed(tmp_path, GAME.replace("It is loud.", f"'{text}'"), "--only", "drum")
    assert text in words(*pages) and "warning" not in said


def test_right_to_left_text_starts_on_the_right(tmp_path):
    (page,), said = printed(tmp_path, GAME.replace("It is loud.", "אב 12 גד."), "--only", "drum")
    text = page.get_textpage()
    lefts = {text.get_text_range(at, 1): text.get_charbox(at)[0] for at in range(text.count_chars())}
    assert lefts["א"] > lefts["ב"] > lefts["2"] > lefts["ג"] > lefts["ד"] and "warning" not in said


@pytest.mark.parametrize(("command", "where"), [("cards", "Drum"), ("rules", "the rulebook")])
def test_a_missing_glyph_is_named(tmp_path, command, where):
    said = run(tmp_path, GAME.replace("It is loud.", "é \U000f1234"), "--out", tmp_path / "a.pdf", command=command)
    assert f"has \U000f1234 (U+F1234), so there are empty boxes in {where}." in said


def test_a_large_board_is_tiled_with_nothing_left_out(tmp_path):
    pages, said = printed(tmp_path, GAME.replace("columns: 12", "columns: 14"), "--only", "meadow")
    assert "1 board on 2 sheets" in said and "column 2 of 2" in words(pages[1])
    assert {f"{column}{row}" for column in "abcdefghijklmn" for row in "123"} <= set(words(*pages).split())
    # Each half has seven columns and a margin of 9 mm.
    assert [len(boxes(page, 108, 219)) for page in pages] == [1, 1] and len(boxes(pages[0], 30, 30)) >= 21


def test_tokens_and_shapes(tmp_path):
    (page,), said = printed(
        tmp_path, GAME.replace("copies: 2,", "copies: 2, size: 25mm,"), "--only", "pawn", "--only", "hook"
    )
    assert "1 tile and 4 tokens on 1 sheet" in said and words(page).count("Seat 2") == 2
    assert (len(boxes(page, 25, 25)), len(boxes(page, 30, 30))) == (4, 4)


def test_only_what_differs_from_another_version_is_printed(tmp_path):
    (tmp_path / "old").mkdir()
    run(tmp_path / "old", GAME, "--out", tmp_path / "old.html")
    new = GAME.replace("It is loud.", "It is soft.").replace("copies: 5", "copies: 7").replace("hook:", "crook:")
    new = new.replace("luck: 99", "luck: 1").replace("Put your feet up.", "Doze.")
    since = "--since", tmp_path / "old", "--set", "components.card.back=Fair"
    pages, said = printed(tmp_path, new, *since)
    assert "No longer in the game: 1 × Hook." in said and "3 cards and 1 tile on" in said
    assert [words(*pages).count(name) for name in ("Axe", "Long bow", "It is soft.", "Crook")] == [0, 2, 1, 1]
    assert "12 cards" in printed(tmp_path, new, *since, "--backs")[1]
    assert "4 cards on 1 sheet" in run(tmp_path, new, *since, "--out", tmp_path / "new.html")
    assert "no piece is added or changed" in run(tmp_path, GAME, *since, "--out", tmp_path / "no.pdf", status=1)


def test_a_card_whose_picture_changed_is_printed_again(tmp_path):
    (tmp_path / "old").mkdir()
    for folder in (tmp_path, tmp_path / "old"):
        draw_pictures(folder)
    run(tmp_path / "old", GAME + PICTURES, "--out", tmp_path / "old.html")
    (tmp_path / "axe.png").write_bytes((tmp_path / "back.png").read_bytes())
    assert "4 cards on 1 sheet" in printed(tmp_path, GAME + PICTURES, "--since", tmp_path / "old")[1]


def test_a_very_large_deck_is_set_in_parts_and_joined(tmp_path, monkeypatch):
    long = GAME.replace("It is loud.", "It is loud. " * 200)
    whole, _ = printed(tmp_path, long, "--backs")
    monkeypatch.setattr(typesetting, "_MOST_FACES_AT_ONCE", 2)
    monkeypatch.setattr(typesetting, "_PAGES_IN_A_PART", 3)
    joined, said = printed(tmp_path, long, "--backs")
    assert list(map(words, joined)) == list(map(words, whole)) and "The text of Drum doesn't fit." in said
    assert ImageStat.Stat(ImageChops.difference(seen(joined[0]), seen(whole[0]))).mean[0] < 0.5
    printed(tmp_path, GAME, "--only", "drum")  # it is known as ours, so it may be replaced


def test_the_rulebook(tmp_path):
    run(
        tmp_path,
        GAME.replace("Put your feet up.", "'*Put* #your feet up.'"),
        "--out",
        tmp_path / "r.pdf",
        "--paper",
        "letter",
        command="rules",
    )
    pages = pages_of(tmp_path / "r.pdf")
    assert pages[0].get_size() == pytest.approx((612, 792))
    assert all(part in words(*pages) for part in ("Rest. *Put* #your feet up.", "Pay 1 wood to shoot far.", "l3"))
    assert "How the game ends" in [entry.get_title() for entry in pages.get_toc()]


def test_a_pdf_replaces_only_an_earlier_one_of_its_kind(tmp_path):
    out = "--out", tmp_path / "a.pdf"
    run(tmp_path, GAME, *out, "--only", "drum")
    run(tmp_path, GAME, *out, "--only", "drum")
    assert "is there already" in run(tmp_path, GAME, *out, command="rules", status=2)
    out[1].write_bytes(b"%PDF-1.4 my own")
    assert "is there already" in run(tmp_path, GAME, *out, status=2) and out[1].read_bytes() == b"%PDF-1.4 my own"


@pytest.mark.parametrize(
    ("old", "new", "arguments", "message"),
    [
        ("", "", ["--size", "pokr"], "Did you mean `poker`?"),
        ("", "", ["--size", "2.5x3.5"], "add `in` or `cm`"),
        ("", "", ["--size", "250x250"], "doesn't fit the paper"),
        ("", "", ["--bleed", "nan"], "from 0 to 10 millimetres"),
        ("", "", ["--only", "medow"], "Did you mean `meadow`?"),
        ("rows: 3}, size: 30", "rows: 30}, size: 200", ["--only", "meadow"], "would take more than 100 pages"),
    ],
)
def test_mistakes(tmp_path, old, new, arguments, message):
    assert message in run(tmp_path, GAME.replace(old, new), "--out", tmp_path / "a.pdf", *arguments, status=2)
    assert not (tmp_path / "a.pdf").exists()


def test_a_size_that_is_none_is_an_error_in_the_rules(tmp_path):
    said = run(tmp_path, GAME.replace("back: Market", "size: huge"), command="validate", status=1)
    assert "`huge` is not a size." in said and "rules.yaml:12:11" in said


def test_a_damaged_picture_is_named_with_its_line(tmp_path):
    draw_pictures(tmp_path)
    (tmp_path / "axe.png").write_bytes((tmp_path / "axe.png").read_bytes()[:60])
    said = run(tmp_path, GAME + PICTURES, "--out", tmp_path / "a.pdf", status=1)
    assert "`axe.png` is damaged" in said and f"rules.yaml:{GAME.count(chr(10)) + 5}:" in said


@pytest.mark.parametrize("link", ["../axe.png", "{outside}/axe.png", "file://{outside}/axe.png"])
def test_a_drawing_brings_in_no_file_from_outside(tmp_path, link):
    draw_pictures(tmp_path)
    (folder := tmp_path / "game").mkdir()
    image = f'<image href="{link.format(outside=tmp_path.as_posix())}" width="9" height="9"/>'
    (folder / "a.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{image}</svg>', "utf-8")
    said = run(folder, GAME + "pictures: {faces: {axe: a.svg}}", "--out", tmp_path / "a.pdf", status=1)
    assert "`a.svg` is damaged, or needs another file" in said


def test_without_the_extra_the_message_says_what_to_install(tmp_path):
    code = "import sys; sys.modules['typst'] = None; from rulewright_cli.app import main; main()"
    command = [sys.executable, "-c", code, "cards", "leduc-poker", "--out", tmp_path / "a.pdf"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert result.returncode == 2 and "need the extra `print`" in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize("game", [one.id for one in catalog.listing() if one.origin == "bundled" and not one.extends])
def test_all_of_a_bundled_game_fits(game):
    kit = Kit(shipped(game))
    with typesetter(kit.art.used) as setter:
        assert setter.pdf(Imposition(kit.items, PrintSize(*PAPERS["letter"])).pages, game).startswith(b"%PDF")
    assert setter.warnings == []
