"""What `new` writes works as written, and so does everything that it suggests."""

import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

import rulewright
from rulewright.runtime.interface import checked_of
from rulewright.scenarios.suite import Suite
from rulewright.source import catalog
from rulewright.source.schemas import standalone
from rulewright.starter import write_starter
from rulewright_cli.app import app
from support import SHIPPED, shipped

GAMES = [id_ for id_ in SHIPPED if (catalog.bundled_folder() / id_).is_dir()]


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULEWRIGHT_HOME", str(tmp_path / "home"))  # other tests install games in the shared one


def run(*arguments):
    return CliRunner().invoke(app, arguments)


def text_of(path):
    return Path(path).read_text(encoding="utf-8")


def test_a_game_and_a_house_rule_for_it_pass_their_checks():
    assert run("new", "Épée à deux").exit_code == 0
    assert run("new", "no", "--extends", "Épée à deux").exit_code == 0
    assert run("validate", "--strict", "--playouts", "2", "Épée à deux", "no").exit_code == 0
    assert run("test", "Épée à deux", "no").stdout.endswith("4 passed, 0 failed\n")
    assert (rulewright.load("Épée à deux").id, rulewright.load("no").id) == ("Épée-à-deux", "no")


@pytest.mark.parametrize("base", GAMES)
def test_a_house_rule_for_each_shipped_game_passes_and_lists_its_options(base):
    rules, _ = write_starter(Path("mine"), shipped(base))
    suite = Suite("mine")
    assert [suite.run(scenario).problems for scenario in suite.scenarios] == [()]
    assert not suite.game.warnings
    assert set(re.findall(r"# options\.(\w+)", text_of(rules))) == set(checked_of(shipped(base)).ruleset.options)


def test_a_house_rule_for_a_game_that_may_skip_its_first_phase_passes():
    rules, _ = write_starter(Path("base"))
    rules.write_text(text_of(rules).replace("  set_up:\n", "  set_up:\n    if: target > 50\n"), encoding="utf-8")
    run("new", "mine", "--extends", "base")
    assert run("test", "mine").stdout.endswith("1 passed, 0 failed\n")


def test_each_suggestion_can_be_switched_on():
    write_starter(Path("base"))
    rules, _ = write_starter(Path("mine"), rulewright.load("base"))
    rules.write_text(text_of(rules).replace("\n  # ", "\n  ").replace("default: 20", "default: 8"), encoding="utf-8")
    game = rulewright.load("mine")
    assert list(checked_of(game).ruleset.rules) == ["mine_notice", "mine_cheer"]
    assert checked_of(game).ruleset.options["target"].value == 8


def test_house_rules_settings_and_players_are_written_into_a_house_rule():
    rules, _ = write_starter(Path("base"))
    rules.write_text(text_of(rules).replace("options:", "options:\n  depths: {default: [1, 2]}"), encoding="utf-8")
    run("new", "base/house-rules/deep", "--extends", "base", "--set", "sharks_to_flee=3")
    settings = "target=9", "depths=3,4", "components.card.table.shell.worth=4", "components.card.table.coin.bites=yes"
    given = "--with", "deep", "--players", "3", *(f"--set={setting}" for setting in settings)
    assert run("new", "mine", "--extends", "base", *given).exit_code == 0
    assert "extends:\n  - base >= 0.1, < 1\n  - deep >= 0.1, < 1\n" in text_of("mine/rules.yaml")
    assert "# options.target" not in text_of("mine/rules.yaml")
    game = rulewright.load("mine")
    options = {name: option.value for name, option in checked_of(game).ruleset.options.items()}
    assert (game.players, options) == (3, {"depths": [3, 4], "target": 9, "sharks_to_flee": 3})
    table = checked_of(game).assembly.document.map("components").map("card").map("table")
    assert (table.map("shell").text("worth"), table.map("coin").flag("bites")) == ("4", True)
    assert run("test", "mine").stdout.endswith("1 passed, 0 failed\n")


def test_what_a_base_brings_with_it_is_not_named_again():
    for name, base in (("low", GAMES[0]), ("high", "low"), ("mine", "high")):
        run("new", name, "--extends", base)
    assert re.findall(r"^  - (\S+) >=", text_of("mine/rules.yaml"), re.MULTILINE) == [GAMES[0], "high"]
    assert run("test", "mine").exit_code == 0


def test_settings_need_a_ruleset_to_extend():
    result = run("new", "mine", "--players", "3")
    assert result.exit_code == 2 and "--extends" in result.stderr
    assert not Path("mine").exists()


def test_the_base_is_named_by_its_id_wherever_that_finds_it():
    run("new", "games/base")
    for folder, extends in (("games/near", "base"), ("games/base/house-rules/in", "base"), ("far", "../games/base")):
        assert run("new", folder, "--extends", "games/base").exit_code == 0
        assert f"extends: {extends} >= 0.1, < 1\n" in text_of(f"{folder}/rules.yaml")
        assert rulewright.load(folder).id == Path(folder).name


@pytest.mark.parametrize(("extends", "kind"), [((), "ruleset"), (("--extends", GAMES[0]), "house-rule")])
def test_each_file_points_an_editor_at_a_schema_beside_it(extends, kind):
    run("new", "mine", *extends)
    for path, wanted in ((Path("mine/rules.yaml"), kind), (Path("mine/tests/first.yaml"), "scenario")):
        named = text_of(path).split("\n")[0].removeprefix("# yaml-language-server: $schema=")
        assert json.loads(text_of(path.parent / named)) == standalone(wanted)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["mine"], "is there already"),
        (["mine/rules.yaml"], "is a file"),
        (["+++"], "can't be made into an id"),
        (["other/mine", "--extends", "mine"], "the id of what it would extend"),
        (["other", "--extends", "mien"], "Did you mean `mine`?"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, arguments, words):
    Path("mine").mkdir()
    Path("mine/rules.yaml").write_text(text_of(write_starter(Path("spare/mine"))[0]) + "# edited\n", encoding="utf-8")
    before = {path: path.stat().st_size for path in tmp_path.rglob("*")}
    result = run("new", *arguments)
    assert result.exit_code == 1 and words in result.stderr
    assert {path: path.stat().st_size for path in tmp_path.rglob("*")} == before


@pytest.mark.parametrize("original", GAMES)
def test_a_copy_has_every_file_and_differs_only_in_its_ids(original):
    assert run("new", "Mon épée", "--like", original).exit_code == 0
    folder = catalog.bundled_folder() / original
    for path in (path for path in folder.rglob("*") if path.is_file()):
        copy = Path("Mon épée") / path.relative_to(folder)
        if copy.read_bytes() != path.read_bytes():
            changed = set(text_of(copy).splitlines()) - set(text_of(path).splitlines())
            assert all(re.search("Mon.[éÉ]pée|yaml-language-server", line) for line in changed)
    assert catalog.id_of(Path("Mon épée/rules.yaml")) == "Mon-épée"


def test_the_house_rules_of_a_copy_are_for_the_copy():
    run("new", "eights", "--like", "crazy-eights")
    layers = checked_of(rulewright.load("eights", ["queens-skip"])).assembly.layers
    assert [(layer.id, layer.name) for layer in layers[:1]] == [("eights", "Eights")]
    assert layers[1].id == "eights-queens-skip"
    assert run("test", "eights", "eights/house-rules/queens-skip").exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (("mine", "--like", "haerts"), "Did you mean `hearts`?"),
        (("hearts", "--like", "hearts"), "Give the folder another name."),
        (("mine", "--like", "hearts", "--extends", "hearts"), "--like copies a game"),
    ],
)
def test_a_copy_that_cannot_be_made_writes_nothing(arguments, told):
    result = run("new", *arguments)
    assert result.exit_code != 0 and told in result.output
    assert not Path(arguments[0]).exists()


def test_the_list_says_what_each_game_is_built_of():
    games = {game["id"]: game for game in json.loads(run("list", "--json").stdout)["rulesets"]}
    assert all(game["kind"] and game["mechanisms"] for game in games.values())
    hearts = games["hearts"]
    assert f"{hearts['kind']}: {hearts['mechanisms'][0]}".capitalize() in run("list").stdout
