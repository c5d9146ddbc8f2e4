"""The problems that an editor is shown, and their quick fixes."""

import csv

import openpyxl
import pytest
from lsprotocol import types

from rulewright.checking.validation import validate
from support.editor import Editor


def marks(editor, path, problems):
    return [(one.code, editor.marked_by(path, one.range)) for one in problems]


def fixes(editor, path, problem):
    return editor.ask("code_action", path, range=problem.range, context=types.CodeActionContext([problem]))


def test_sound_files_have_none(editor, game):
    for path in (*game.own, game.scenarios, game.position, game.house_rule, game.its_test):
        assert editor.open(path) == []


SLIPS = [
    ("rules", "${me.points}", "${me.pionts}", "pionts"),  # after an emoji
    ("rules", "is: item.cost + extra", "is: >\n      item.cost\n      + exrta", "exrta"),
    ("rules", "if: pick.sort == tree", 'if: "pick.sort ==\n      tre"', "tre"),
    ("rules", "1 apple", "1 aple", "aple"),
    ("rules", "it.sort == beast", "it.sort == baest", "baest"),
    ("rules", "links: [well]", "links: [wel]", "wel"),
    ("rules", "seen_by: holder", "seen_bye: holder", "seen_bye"),
    ("cards", "in_play: yard", "in_play: yrad", "yrad"),
    ("sheet", "price(target, 1)", "price(tagret, 1)", "tagret"),
    ("sheet", ",hardy", ",hardi", "hardi"),
    ("house_rule", "rules.bonus", "rules.bonnus", "bonnus"),
    ("house_rule", "card.table.Goat.cost", "card.Goat.cost", "Goat"),
    ("position", "[Old_Oak]", "[Old_Oka]", "Old_Oka"),
]


@pytest.mark.parametrize(("name", "right", "wrong", "marked"), SLIPS)
def test_a_slip_is_marked_as_validate_marks_it_and_its_fix_mends_it(editor, game, name, right, wrong, marked):
    path = getattr(game, name)
    editor.write(path, editor.text(path).replace(right, wrong).replace("\n", "\r\n"))
    (problem,) = editor.problems(path)
    assert editor.marked_by(path, problem.range) == marked
    assert right in path.read_text("utf-8"), "it came from the unsaved text"
    (fix,) = fixes(editor, path, problem)
    editor.save_all()
    (told,) = validate(game.house_rule if name == "house_rule" else game.rules).problems
    assert (problem.code, problem.range.start.line + 1) == (told.code, told.line)
    assert problem.message == f"{told.message} {told.hint}"
    editor.apply(fix.edit)
    assert editor.problems(path) == []


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("pick.sort = tree", "pick.sort == tree"),
        ("pick.cost => 2", "pick.cost >= 2"),
        ('"pick.sort equals tree"', '"pick.sort == tree"'),
        ("true AND true", "true and true"),
        ("me.hand > 1", "count(me.hand) > 1"),
        ("points > 1", "me.points > 1"),
    ],
)
def test_a_fix_replaces_just_what_its_hint_is_for(editor, game, typed, mended):
    editor.replace(game.rules, "if: pick.sort == tree", f"if: {typed}")
    (fix,) = fixes(editor, game.rules, editor.problems(game.rules)[0])
    editor.apply(fix.edit)
    assert f"    if: {mended}\n" in editor.text(game.rules)


def test_a_line_separator_in_a_text_starts_no_line(editor, game):
    editor.replace(game.rules, "What a card costs.", "What a card\u2028costs.")
    editor.replace(game.rules, "+ extra", "+ exrta")
    assert marks(editor, game.rules, editor.problems(game.rules)) == [("unknown-name", "exrta")]


def test_columns_are_in_the_units_that_the_editor_asks_for(game):
    editor = Editor("neovim@v0.11.0")
    try:
        assert editor.server.capabilities.position_encoding == "utf-8"
        editor.replace(game.rules, "${me.points}", "${me.pionts}")
        (problem,) = editor.problems(game.rules)
        assert problem.range.start.character == len('      - say: "🍎 ${me} has ${me.'.encode())
    finally:
        editor.quit()


def test_a_spreadsheet_gets_its_problems_while_it_is_not_open_and_loses_them_when_it_is_saved(editor, game):
    editor.replace(game.rules, "  power: {", "  might: {")
    editor.problems(game.rules)
    assert marks(editor, game.sheet, editor.shown(game.sheet)) == [("unknown-name", "power")]
    editor.ask("hover", game.rules, "|might")
    game.sheet.write_text(editor.text(game.sheet).replace("power", "might") + "\n", encoding="utf-8")
    editor.wait_until(lambda: not editor.shown(game.sheet))


def test_an_edit_to_the_base_shows_in_an_open_house_rule_until_it_is_closed_unsaved(editor, game):
    editor.open(game.house_rule)
    editor.replace(game.rules, "  bonus:", "  reward:")
    found = editor.wait_until(lambda: editor.shown(game.house_rule))
    assert marks(editor, game.house_rule, found) == [("not-there", "bonus")]
    editor.close_all()
    editor.wait_until(lambda: not editor.shown(game.house_rule))


def test_what_is_wrong_only_at_another_table_follows_and_moves_with_its_line(editor, game):
    editor.replace(game.rules, "do: me.points += n", "do: opponent.points += n")
    assert editor.problems(game.rules) == []
    editor.wait_until(lambda: editor.shown(game.rules))
    editor.replace(game.rules, "options:", "# 🍐\noptions:")
    assert marks(editor, game.rules, editor.problems(game.rules)) == [("no-such-player", "opponent")]


def test_a_scenario_has_its_names_checked_and_is_then_played(editor, game):
    editor.replace(game.scenarios, "basket.pear", "baskett.pear")
    assert marks(editor, game.scenarios, editor.problems(game.scenarios)) == [("unknown-field", "baskett")]
    editor.replace(game.scenarios, "baskett.pear == 1", "basket.pear == 2")
    editor.replace(game.scenarios, "refused: plant Old_Oak", "refused: plant Old_Oka")
    editor.replace(game.scenarios, "gain(goal)", "gain(1)")
    assert editor.problems(game.scenarios) == []
    first, second = editor.wait_until(lambda: editor.shown(game.scenarios))
    assert "Expected the game to be over" in second.message
    editor.apply(fixes(editor, game.scenarios, first)[0].edit)
    assert "refused: plant Old_Oak" in editor.text(game.scenarios)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("orchard/ci.yaml", "jobs: [a\n"),
        ("alerts/rules.yaml", "groups:\n  - name: disk\n"),
        ("orchard/notes.csv", "a,b\n1,2\n"),
    ],
)
def test_a_file_that_is_no_part_of_a_game_is_left_alone(editor, game, name, text):
    path = game.folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    assert editor.open(path) == []
    start = types.Position(0, 1)
    assert not editor.ask("completion", path, position=start).items and not editor.ask("hover", path, position=start)
    assert not editor.ask("document_symbol", path) and not editor.ask("semantic_tokens_full", path).data


def test_a_workbooks_problems_are_shown_where_it_is_named(editor, game):
    book = openpyxl.Workbook()
    for row in csv.reader(editor.text(game.sheet).replace("gain(", "gian(").splitlines()):
        book.active.append(row)
    book.save(game.sheet.with_suffix(".xlsx"))
    editor.replace(game.cards, "cards.csv", "cards.xlsx")
    problems = editor.problems(game.cards)
    assert marks(editor, game.cards, problems) == [("unknown-name", "cards.xlsx")] * 3
    assert problems[0].message.startswith("cards.xlsx, sheet Sheet, cell E2: ") and "`gain`" in problems[0].message
    assert not fixes(editor, game.cards, problems[0])


def test_a_new_file_is_checked_once_it_is_first_saved(editor, game):
    path = game.folder / "new.yaml"
    editor.write(path, "format: 1\nid: new\nversion: 1.0.0\nextends: orchard\nremove: [rules.bonnus]\n")
    assert editor.problems(path) == []
    editor.ask("hover", path, "|bonnus")
    editor.save_all()
    assert marks(editor, path, editor.wait_until(lambda: editor.shown(path))) == [("not-there", "bonnus")]
