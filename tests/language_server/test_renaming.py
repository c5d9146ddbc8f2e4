"""Renaming across files, and the former name that it offers to list."""

import shutil

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from rulewright.checking.validation import validate
from rulewright.scenarios.suite import Suite
from support import ROOT
from support.editor import Editor
from support.orchard import FILES


def rename(editor, path, marked, new):
    editor.apply(editor.ask("rename", path, marked, new_name=new))


def assert_all_works(*mains):
    for main in mains:
        assert list(map(str, validate(main).problems)) == []
        suite = Suite(main)
        assert suite.scenarios and not suite.warnings
        assert [str(problem) for one in suite.scenarios for problem in suite.run(one).problems] == []


@pytest.mark.parametrize(
    ("name", "marked", "new", "gone", "written"),
    [
        ("rules", "|points: {per", "score", ".points", "${me.score}"),
        ("house_rule", "me.|hand", "held", "hand:", "count(me.held)"),
        ("scenarios", "|plant Goat", "sow", "plant", "after: sow"),
        ("sheet", "|Old Oak", "Tall Elm", "Oak", "Tall Elm,4"),
        ("rules", "== |beast", "pony", "beast", "friendly ponies"),
        ("cards", "|cost: number", "fee", "Cost", "Name,Fee"),
        ("cards", "|card:", "tile", "card_actions", "tile_actions"),
        ("cards", "|hardy", "tough", "hardy", ",tough"),
        ("rules", "1 |apple", "plum", "apple", "basket.plum"),
        ("rules", "|well: {", "pond", "well", "walk pond"),
        ("rules", "|pick: me", "seed", "pick", "if: seed.cost"),
        ("rules", "|cheap", "fair", "cheap", "because: fair"),
        ("house_rule", "options.|goal", "target_score", "goal", "{target_score: 4}"),
        ("position", "|harvest", "autumn", "harvest", "phase: autumn"),
    ],
)
def test_everything_works_as_before_under_the_new_name(editor, game, name, marked, new, gone, written):
    rename(editor, getattr(game, name), marked, new)
    editor.save_all()
    everything = "".join((game.folder / file).read_text("utf-8") for file in FILES)
    assert gone not in everything and written in everything
    assert_all_works(game.rules, game.house_rule)


def test_another_thing_of_the_same_name_is_left(editor, game):
    editor.replace(game.rules, "{takes: {unit: card}, is: unit.cost}", "{takes: {item: card}, is: item.cost}")
    rename(editor, game.rules, "is: |item.cost + extra", "thing")
    assert "{thing: card, extra" in editor.text(game.rules) and "{item: card}, is: item.cost" in editor.text(game.rules)


def test_names_that_are_made_of_it_follow(editor, game):
    product = "  chip:\n    fields: {hue: word, n: number}\n    product: {hue: [red, blue], n: 1 to 2}\n"
    editor.write(game.cards, editor.text(game.cards) + product)
    editor.replace(game.rules, "  yard:", "  pot: {holds: chip, starts_with: every chip without red_2}\n  yard:")
    rename(editor, game.cards, "[|red", "pink")
    assert "without pink_2}" in editor.text(game.rules)


def test_the_words_that_a_scenario_looks_for_follow_only_where_they_are_the_name(editor, game):
    editor.replace(game.rules, "${me} has ${me.points}", "A beast of a ${pick.sort}: ${pick}")
    editor.replace(game.scenarios, "  - expect: seat", "  - said: 'A beast of a beast: Goat'\n  - expect: seat")
    rename(editor, game.rules, "== |beast", "pony")
    rename(editor, game.sheet, "|Goat", "Ram")
    editor.save_all()
    assert "said: 'A beast of a pony: Ram'" in editor.text(game.scenarios)
    assert_all_works(game.rules)


def test_a_row_that_is_in_a_sheet_and_in_the_table_is_one_thing(editor, game):
    editor.replace(game.cards, "    in_play", "    table: {Hen: {cost: 2}}\n    in_play")
    rename(editor, game.sheet, "|Hen", "Duck")
    assert "{Duck: {cost: 2}}" in editor.text(game.cards)


def test_a_question_is_renamed_in_the_moves_that_answer_it_and_in_no_others(editor, game):
    editor.replace(game.sheet, "me.basket += 1 pear", "choose spot from 1 to 2; me.basket += 1 pear; gain(spot)")
    editor.replace(game.scenarios, "play: plant Goat", "play: [plant Goat, spot 2]")
    rename(editor, game.rules, "|spot: {per", "place_now")
    assert "spot 2]" in editor.text(game.scenarios)
    rename(editor, game.scenarios, "|spot 2", "prize")
    assert "prize 2]" in editor.text(game.scenarios) and "gain(prize)" in editor.text(game.sheet)


def test_a_picture_and_a_heading_follow(editor, game):
    editor.replace(game.cards, "    in_play", "    headings: {cost: Cost}\n    colour_by: cost\n    in_play")
    editor.write(game.rules, editor.text(game.rules) + "pictures:\n  faces: {Old Oak: oak.svg}\n")
    game.rules.with_name("oak.svg").write_text("<svg/>", encoding="utf-8")
    rename(editor, game.sheet, "|Old Oak", "Tall Elm")
    rename(editor, game.cards, "{|cost: n", "fee")
    editor.save_all()
    assert "{Tall Elm: oak.svg}" in editor.text(game.rules) and "colour_by: fee" in editor.text(game.cards)
    assert_all_works(game.rules)


@pytest.mark.parametrize(
    ("marked", "new", "why"),
    [
        ("|some(", "any_of", "part of the language"),
        ("|format", "form", "no name here"),
        ("|points: {per", "two words", "can't be a name"),
        ("|points: {per", "where", "can't be a name"),
        ("|points: {per", "basket", "there would be an error"),
        ("|extra: number", "goal", "already means something else"),
    ],
)
def test_a_renaming_that_would_go_wrong_is_refused(editor, game, marked, new, why):
    with pytest.raises(JsonRpcException, match=why):
        rename(editor, game.rules, marked, new)


def test_it_waits_for_a_line_with_the_name_to_be_mended(editor, game):
    editor.replace(game.rules, "me.points += n", "me.points += (n")
    with pytest.raises(JsonRpcException, match=r"Mend .*rules.yaml:36 first"):
        rename(editor, game.rules, "|points: {per", "score")


def test_a_bundled_game_is_not_the_users_to_change(editor, game):
    game.house_rule.write_text(
        "format: 1\nid: x\nversion: 1.0.0\nextends: noble-petition\nremove: [rules.queen_skips]\n"
    )
    with pytest.raises(JsonRpcException, match="not one of your own files"):
        editor.ask("prepare_rename", game.house_rule, "|queen_skips")


def test_a_house_rule_anywhere_in_the_editors_folder_is_found(game):
    far = game.folder / "mods" / "spring"
    far.mkdir(parents=True)
    (far / "thin.yaml").write_text("format: 1\nid: x\nversion: 1.0.0\nextends: ../../orchard\nremove: [rules.bonus]\n")
    editor = Editor(folders=[game.folder])
    try:
        rename(editor, game.rules, "|bonus", "reward")
        assert "[rules.reward]" in editor.text(far / "thin.yaml")
    finally:
        editor.quit()


@pytest.mark.parametrize(
    ("ending", "listed"),
    [
        ("", "\nformer_names:\n  score: points\n"),
        ("...\n", "\nformer_names:\n  score: points\n...\n"),
        ("former_names:\n", "former_names:\n  score: points\n"),
        ("former_names:\n    deck: pile  # why\n", "former_names:\n    deck: pile  # why\n    score: points\n"),
        ("former_names: {deck: pile}\n", "former_names: {score: points, deck: pile}\n"),
        ("former_names:\n  points: marks\n", "former_names:\n  score: [marks, points]\n"),
    ],
)
def test_the_former_name_is_listed_if_the_user_agrees(editor, game, ending, listed):
    editor.write(game.rules, editor.text(game.rules) + ending)
    editor.answer = 0
    rename(editor, game.rules, "|points: {per", "score")
    editor.wait_until(lambda: editor.text(game.rules).endswith(f"player.score\n{listed}"))
    assert "may use `points`" in editor.questions[-1]
    assert editor.problems(game.rules) == []


def test_it_can_be_listed_later_by_a_quick_fix(editor, game):
    rename(editor, game.sheet, "|Goat", "Ram")
    at = editor.position(game.sheet, "|Ram")
    (action,) = editor.ask("code_action", game.sheet, range=types.Range(at, at), context=types.CodeActionContext([]))
    assert action.title == "List `Goat` as a former name of `Ram`" and "former_names" not in editor.text(game.rules)
    editor.apply(action.edit)
    editor.write(game.house_rule, FILES["windfall/rules.yaml"])
    (warning,) = editor.problems(game.house_rule)
    assert warning.message.startswith("`Goat` is now called `Ram`.")
    cost = editor.ask("definition", game.house_rule, "Goat.c|ost: 1")
    assert editor.marked_by(game.cards, cost[0].range) == "cost", "what follows a former name keeps its place"
    (fix,) = editor.ask("code_action", game.house_rule, range=warning.range, context=types.CodeActionContext([warning]))
    editor.apply(fix.edit)
    assert "table.Ram.cost" in editor.text(game.house_rule)


def test_a_unit_of_war_chest_is_renamed_in_its_expansion_too(editor, tmp_path):
    base, expansion = (
        shutil.copytree(ROOT / "rulesets" / one, tmp_path.resolve() / one)
        for one in ("war-chest", "war-chest-nobility")
    )
    edit = editor.ask("rename", base / "units.yaml", " |archer:", new_name="bowman")
    editor.apply(edit)
    editor.save_all()
    assert any(path.is_relative_to(expansion / "tests") for path in editor.texts)
    suite = Suite(expansion)
    about = [one for one in suite.scenarios if "bowman" in one.body.span.text and not one.options][:6]
    assert about and [problem for one in about for problem in suite.run(one).problems] == []
