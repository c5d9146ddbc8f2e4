"""House rules, positions and scenarios that were written before something in their game was renamed."""

import re

import pytest

import rulewright
from rulewright.checking.validation import validate
from rulewright.model.merged_rules import merged_rules
from rulewright.problems import Problems
from rulewright.scenarios.suite import Suite
from rulewright.source.pictures import pictures_of
from rulewright.source.writer import write_assembly
from support import play, texts, write_ruleset
from support.orchard import Orchard

RENAMED = {
    "hand": "held",
    "points": "score",
    "plant": "sow",
    "pick": "seed",
    "goal": "aim",
    "gain": "earn",
    "bonus": "reward",
    "cheap": "fair",
    "harvest": "autumn",
    "rich": "wealthy",
    "pear": "quince",
    "well": "pond",
    "basket": "trug",
    "Goat": "Ram",
    "Old_Oak": "Elm",
    "beast": "animal",
    "cost": "fee",
    "card": "tile",
}


@pytest.fixture
def game(tmp_path):
    return Orchard(tmp_path)


def rename(game, names, listed=True):
    """In the game's own rules, and nowhere else."""
    for path in game.own:
        text = path.read_text("utf-8")
        for old, new in names.items():
            text = re.sub(rf"(?i)\b{old.replace('_', '.')}(?=s?\b|_actions)(?!s\.[cy])", new, text)
        path.write_text(text, encoding="utf-8")
    if listed:
        append(game.rules, "former_names:\n" + "".join(f"  {new}: {old}\n" for old, new in names.items()))


def append(path, text):
    path.write_text(path.read_text("utf-8") + text, encoding="utf-8")


def all_problems(game):
    found = [*validate(game.rules).problems, *validate(game.house_rule).problems]
    for suite in map(Suite, (game.rules, game.house_rule)):
        found += [*suite.warnings, *(problem for one in suite.scenarios for problem in suite.run(one).problems)]
    return found


@pytest.mark.parametrize("names", [*({old: new} for old, new in RENAMED.items()), RENAMED], ids=[*RENAMED, "all"])
def test_they_keep_working_with_a_warning_at_each_former_name(game, names):
    rename(game, names)
    found = all_problems(game)
    assert {(problem.code, problem.severity) for problem in found} == {("former-name", "warning")}, found[0]
    for problem in found:
        old = problem.span.text
        assert problem.message == f"`{old}` is now called `{names[old]}`."
        assert problem.span.file.text == open(problem.file, encoding="utf-8").read()  # noqa: SIM115
    assert {problem.span.text for problem in found} == set(names)


@pytest.mark.parametrize(("key", "passes"), [("said", True), ("not_said", False)])
def test_the_words_that_a_scenario_looks_for_follow(game, key, passes):
    game.rules.write_text(game.rules.read_text("utf-8").replace("${me} has", "${pick}!"), encoding="utf-8")
    text = game.scenarios.read_text("utf-8").replace("  - expect: seat", f"  - {key}: Goat!\n  - expect: seat")
    game.scenarios.write_text(text, encoding="utf-8")
    rename(game, {"Goat": "Ram"})
    suite = Suite(game.rules)
    verdict = suite.run(suite.scenarios[0])
    assert (not verdict.problems) == passes
    assert [(one.line, one.message) for one in verdict.warnings] == [(11, "`Goat` is now called `Ram`.")] * passes


def test_without_the_list_they_break(game):
    rename(game, {"hand": "held"}, listed=False)
    assert [problem.code for problem in validate(game.house_rule).problems] == ["unknown-field"]


def test_a_word_in_a_house_rules_row_does_not_become_a_new_one(game):
    rename(game, {"beast": "animal"})
    shown = write_assembly(merged_rules(game.house_rule, (), {}, ()))
    assert "Mule: {cost: 3, sort: animal}" in shown


def test_a_word_that_means_something_else_is_left(game):
    rename(game, {"plant": "sow"})
    game.rules.write_text(game.rules.read_text("utf-8").replace("sow: plant", "sow: [move, count]"), encoding="utf-8")
    text = game.house_rule.read_text("utf-8").replace("after: plant", "after: move")
    game.house_rule.write_text(text.replace("gain(1)", "move pick to deck"), encoding="utf-8")
    (warning,) = validate(game.house_rule).problems
    assert (warning.line, warning.span.text) == (12, "move")


def test_of_two_things_with_one_former_name_each_use_gets_its_own(tmp_path):
    rules = """
        former_names: {pot: bid, raise: bid}
        counters: {pot: {}}
        actions: {raise: {do: pot += 1}}
        phases: {play: {turns: forever, offer: raise}}
        endings: {done: {when: pot > 2, outcome: draw}}
    """
    more = tmp_path / "more.yaml"
    text = (
        "format: 1\nid: more\nversion: 1.0.0\nextends: ./rules.yaml\nadd:\n  rules.more: {after: bid, do: bid += 2}\n"
    )
    more.write_text(text, encoding="utf-8")
    game = rulewright.load(write_ruleset(tmp_path, rules), [more])
    assert [warning.message[-8:] for warning in game.warnings] == ["`raise`.", "d `pot`."]
    assert play(game.start(), "raise").over


def test_another_mistake_on_the_line_keeps_its_column(game):
    rename(game, {"pick": "chosen_card"})
    game.house_rule.write_text(game.house_rule.read_text("utf-8").replace("me.hand", "me.hnad"), encoding="utf-8")
    assert [(one.code, one.span.text, one.column) for one in validate(game.house_rule).problems] == [
        ("former-name", "pick", 9),
        ("unknown-field", "hnad", 30),
    ]


def test_a_house_rule_lists_those_of_its_own_things(game):
    text = game.house_rule.read_text("utf-8").replace("Mule", "Ass")
    game.house_rule.write_text(text + "former_names: {Ass: Mule}\n", encoding="utf-8")
    assert [problem.message for problem in all_problems(game)] == ["`Mule` is now called `Ass`."]


def test_a_deck_list_a_position_and_a_picture_follow_a_card(tmp_path):
    rules = """
        former_names: {Soot_Imp: Ash_Imp}
        components: {card: {table: {Soot_Imp: {}, Rat: {}}}}
        zones: {hand: {holds: card, per: player}}
        decks: {start_in: hand, ready: {rats: [2 Rat]}}
        pictures: {faces: {all: "*.svg"}}
        actions: {show_off: {choose: {card: me.hand}, requires: {own: card.holder == me}, do: end done}}
        phases: {play: {turns: forever, offer: show_off}}
        endings: {done: {outcome: draw}}
    """
    main = write_ruleset(tmp_path, rules)
    for name, text in [
        ("old.txt", "1 ash imp\n"),
        ("Ash Imp.svg", "<svg/>"),
        ("positions/a.yaml", "seat 1: {hand: [Ash_Imp]}"),
    ]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    game = rulewright.load(main, decks=tmp_path / "old.txt")
    assert texts(game.start()) == ["show_off Soot_Imp"]
    assert [warning.message for warning in game.warnings] == ["`ash imp` is now called `Soot Imp`."]
    assert [problem.code for problem in validate(main).problems] == ["former-name"]
    assert list(pictures_of(merged_rules(main, (), {}, ()), Problems())) == [("faces", "sootimp")]


@pytest.mark.parametrize(("entry", "hint"), [("cards: hand", "The new name comes first"), ("hnad: cards", "`hand`?")])
def test_an_entry_for_nothing_is_a_warning(game, entry, hint):
    append(game.rules, f"former_names:\n  {entry}\n")
    (warning,) = validate(game.rules).problems
    assert warning.code == "stray-former-name" and hint in warning.hint
