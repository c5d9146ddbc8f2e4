"""What users stored with a release opens whole: rulesets, house rules, scenarios, saved games, packages, shelves."""

import json
import shutil

import pytest

import rulewright
from released import RELEASES, in_every_release, kept, short, surface
from released.surface import run

RULESETS = in_every_release("rulesets/*")
HOUSE_RULES = in_every_release("rulesets/*/house-rules/*")
SAVED_GAMES = in_every_release("saved-games/*.jsonl")


def assert_scenarios_pass(ruleset):
    report = json.loads(run("test", ruleset, "--json").stdout)
    assert report.get("failures") == [] and report["passed"] > 0, report


@pytest.mark.parametrize("folder", RULESETS + HOUSE_RULES, ids=short)
def test_a_ruleset_passes_its_scenarios(folder):
    assert_scenarios_pass(folder)


@pytest.mark.parametrize("folder", HOUSE_RULES + in_every_release("rulesets/war-chest-nobility"), ids=short)
def test_a_house_rule_passes_on_todays_version_of_its_game(folder, tmp_path):
    """Away from the kept game, `extends` finds the bundled one."""
    assert_scenarios_pass(shutil.copytree(folder, tmp_path / "mine"))


@pytest.mark.parametrize("path", SAVED_GAMES, ids=short)
def test_a_saved_game_opens_as_it_was_played(path):
    assert surface.as_played(path) == kept(path.parents[1], "saved-games")[path.name]


@pytest.mark.parametrize("path", in_every_release("saved-games/*-1.jsonl"), ids=short)
def test_a_saved_game_that_is_resumed_half_way_ends_as_it_did(path, tmp_path):
    """It goes on with the meaning that it began with, and in the format that its release can read."""
    header, *steps = path.read_text(encoding="utf-8").splitlines()
    seats = json.loads(header) | {"seats": ["human"] * json.loads(header)["players"]}
    copy = tmp_path / "half.jsonl"
    copy.write_text("\n".join([json.dumps(seats), steps[0], ""]), encoding="utf-8")
    typed = "".join(f"{json.loads(step)['move']}\n" for step in steps[1:])
    assert run("resume", copy, typed=typed).exit_code == 0
    assert copy.read_text(encoding="utf-8").splitlines()[1:] == steps
    assert surface.as_played(copy) == kept(path.parents[1], "saved-games")[path.name]


@pytest.mark.parametrize("package", in_every_release("*.zip"), ids=short)
def test_a_package_passes_and_installs(package):
    assert_scenarios_pass(package)
    assert run("install", package).exit_code == 0
    assert rulewright.load(package.stem).start(seed=1).moves()


@pytest.mark.parametrize("release", RELEASES, ids=short)
def test_a_shelf_is_listed_played_and_cleared(release, tmp_path):
    shelf = shutil.copytree(release / "shelf", tmp_path / "home" / "rulesets")
    names = sorted(folder.name for folder in shelf.iterdir())
    listed = json.loads(run("list", "--json").stdout)
    installed = [one for one in listed["rulesets"] + listed["house_rules"] if one["origin"] == "installed"]
    assert sorted(one["id"] for one in installed) == names and all(one["source"] for one in installed)
    for name in names:
        assert_scenarios_pass(name)
        assert run("uninstall", name).exit_code == 0
        assert not (shelf / name).exists()
