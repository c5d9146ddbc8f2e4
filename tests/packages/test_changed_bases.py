"""What `diff`, `install`, `list` and a house rule's errors say when its game changes."""

import json

import pytest
from typer.testing import CliRunner

from rulewright.packages import install
from rulewright_cli import output
from rulewright_cli.app import app
from support.orchard import Orchard


def run(*words, typed=None):
    return CliRunner().invoke(app, list(map(str, words)), input=typed)


@pytest.fixture
def old(tmp_path):
    return Orchard(tmp_path / "old")


@pytest.fixture
def new(tmp_path):
    made = Orchard(tmp_path / "new")
    change(made, "version: 1.0.0", "version: 1.1.0")
    return made


@pytest.fixture
def _installed(old):
    install(old.rules.parent)
    install(old.house_rule.parent)


def change(game, before, after):
    texts = {path: path.read_text("utf-8") for path in game.own}
    assert any(before in text for text in texts.values())
    for path, text in texts.items():
        path.write_text(text.replace(before, after), encoding="utf-8")


@pytest.mark.parametrize(
    ("before", "after", "told"),
    [
        ("  bonus:", "  reward:", "`rules.bonus` is gone."),
        ("Hen,1", "Duck,1", "`components.card.table.Hen` is gone."),
        ("cheap:", "fair:", "`actions.plant.requires.cheap` is gone."),
        ("place", "there", "`actions.walk.choose.place` is gone."),
        ("    if: pick.sort == tree\n", "", "`rules.bonus.if` is gone."),
        ("pear", "quince", "`fruit` no longer has `pear`."),
        ("{n: number}", "{n: number, who: player}", "`gain` was the effect `gain(n: number)`, and is now"),
        ("is: unit.cost", "is: unit.cost > 1", "-> number`, and is now the formula `power(unit: card) -> flag`"),
        ("spot: {per: player, ", "spot: {", "`player.spot` has another owner, and is now written `spot`."),
        ("2 to 3", "2", "no longer for 3 players"),
    ],
)
def test_diff_says_what_would_break_a_house_rule(old, new, before, after, told):
    change(new, before, after)
    lines = run("diff", old.rules, new.rules).stdout.partition("What would break a house rule")[2].splitlines()
    found = [line for line in lines if line.startswith("  ")]
    assert told in found[-1] and all(before.strip(" :{")[:3] in line for line in found[:-1]), lines


def test_diff_tells_of_a_lost_word_though_its_colour_has_gone_too(old, new):
    for game in (old, new):
        change(game, "zones:", "colours: {pear: green}\nzones:")
    change(new, "pear", "quince")
    assert "`fruit` no longer has `pear`." in run("diff", old.rules, new.rules).stdout


def test_diff_finds_nothing_broken_by_new_values_new_things_or_listed_names(old, new):
    change(new, "default: 5", "default: 7")
    change(new, "pear", "quince")
    change(new, "extra", "more")
    change(new, "  bonus:", "  fine: {after: walk, do: gain(1)}\n  reward:")
    change(new, "zones:", "former_names: {reward: bonus, quince: pear, more: extra}\nzones:")
    said = run("diff", old.rules, new.rules).stdout
    assert "Renamed rule bonus to reward" in said and "Removed" not in said
    assert [line for line in said.splitlines() if "quince" in line] == ["  Renamed pear to quince"]
    assert "Every name still works" in said
    assert "house rule" not in run("diff", old.rules, old.house_rule).stdout


@pytest.mark.usefixtures("_installed")
def test_install_names_what_would_break_while_the_old_version_is_still_there(new, monkeypatch):
    change(new, "  bonus:", "  reward:")
    refused = run("install", new.rules.parent)
    assert refused.exit_code == 1 and "`windfall` doesn't work with this version" in refused.stderr
    assert "`rules` has no `bonus`" in refused.stderr
    monkeypatch.setattr(output, "at_terminal", lambda: True)
    declined = run("install", new.rules.parent, "--replace", typed="n\n")
    assert declined.exit_code == 1 and "`windfall` doesn't work" in declined.stderr
    assert "Orchard 1.0.0" in run("list").stdout and "no longer fits" not in run("list").stdout
    assert "windfall stays installed" in run("install", new.rules.parent, "--replace", typed="y\n").stdout


@pytest.mark.usefixtures("_installed")
def test_a_house_rule_that_no_longer_fits_is_marked_and_its_error_says_why(old, new):
    change(new, "  bonus:", "  reward:")
    install(new.rules.parent, replace=True)
    assert "It no longer fits orchard 1.1.0. `rulewright validate windfall` says why." in run("list").stdout
    listed = {one["id"]: one for one in json.loads(run("list", "--json").stdout)["house_rules"]}
    assert [id_ for id_, one in listed.items() if not one["fits"]] == ["windfall"]
    assert listed["windfall"]["problem"]["code"] == "not-there"
    for command in ("validate", "show", "test"):
        told = "`orchard` has changed: `windfall` fitted version 1.0.0, and then 1.1.0 was installed."
        assert told in run(command, "windfall").output
    change(new, "zones:", "former_names: {reward: bonus}\nzones:")
    assert not install(new.rules.parent, replace=True).broken
    assert "no longer fits" not in run("list").stdout and run("test", "windfall").exit_code == 0


def test_a_working_copy_is_told_only_if_its_base_is_later_than_it_names(old, new):
    for game in (old, new):
        change(game, "  bonus:", "  reward:")
    assert "may have changed" not in run("validate", old.house_rule).stdout
    assert "`windfall` is for 1.0 onwards, and this is 1.1.0." in run("validate", new.house_rule).stdout


def test_a_house_rule_on_one_that_the_new_version_drops_does_not_fit(old, new):
    (old.rules.parent / "house-rules").mkdir()
    head = "format: 1\nversion: 1.0.0\n"
    (old.rules.parent / "house-rules" / "own.yaml").write_text(f"{head}id: own\nextends: orchard\n", encoding="utf-8")
    (old.folder / "upon.yaml").write_text(f"{head}id: upon\nextends: own\n", encoding="utf-8")
    install(old.rules.parent)
    install(old.folder / "upon.yaml")
    assert "It needs `own`, which this version doesn't bring." in run("install", new.rules.parent).stderr
