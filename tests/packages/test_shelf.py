"""Installing from this machine, listing, and uninstalling."""

import json
import os
import shutil
from pathlib import Path

import pytest
from packages.samples import BYTES, FILES, RULES, house_rule, installed, package, run, tree, write

import rulewright
from rulewright.packages import install
from support import SHIPPED


def newer(version="2.0.0"):
    return write("newer", FILES | {"rules.yaml": RULES.replace("1.0.0", version)})


@pytest.mark.parametrize("source", ["race", "race/rules.yaml", "race.zip"])
def test_what_is_installed_no_longer_needs_its_source(source):
    Path("race.zip").write_bytes(package())
    assert "Installed race 1.0.0.\nIts house rules: hats." in run("install", source).stdout
    shutil.rmtree("race")
    assert installed() == {"race": "1.0.0", "hats": "0.1.0"}
    assert rulewright.load("hats").id == "hats"
    assert run("test", "race").stdout.endswith("1 passed, 0 failed\n")


def test_the_list_is_brief_about_bundled_games_until_one_is_asked_for():
    games = json.loads(run("list", "--json").stdout)["rulesets"]
    said = run("list").stdout
    assert all(name in said for game in games for name in (game["id"], *game["house_rules"]))
    assert len(said.splitlines()) < 2 * len(games) + 1
    assert "+ doubling-cube  Doubling Cube" in run("list", "backgammon").stdout
    assert [game["id"] for game in json.loads(run("list", "Dice", "race", "--json").stdout)["rulesets"]] == [
        "backgammon"
    ]
    assert run("list", "no such thing").exit_code == 1


def test_the_list_gives_origins_and_each_games_house_rules(tmp_path):
    write("mods", {"longer.yaml": house_rule("longer", "hats")})
    install("race")
    install("mods/longer.yaml")
    lines = run("list").stdout.splitlines()
    at = lines.index(f"race  Race 1.0.0, 2 players, installed from {tmp_path / 'race'}")
    assert lines[at + 1].strip() == "Reach 2."
    assert lines[at + 3].startswith("  + longer  longer 0.1.0, a house rule on top of hats, installed from")
    games = {game["id"]: game for game in json.loads(run("list", "--json").stdout)["rulesets"]}
    assert games["race"]["house_rules"] == ["hats", "longer"]
    assert (games["race"]["players"], games["race"]["source"]) == ([2], str(tmp_path / "race"))


def test_a_missing_or_unsuitable_base_is_named_even_if_one_lies_beside_the_source(home):
    write("longer", {"rules.yaml": house_rule("longer")})
    result = run("install", "longer")
    assert result.exit_code == 1 and "no ruleset called `race`" in result.stderr
    assert f"{Path('longer/rules.yaml')}:4:10" in result.stderr and not home.exists()
    install(newer())
    assert "needs `race` >= 1.0, < 2, and this is version 2.0.0" in run("install", "longer").stderr
    assert "longer" not in installed()


def test_another_version_is_replaced_only_when_asked(home):
    install("race")
    install(write("longer", {"rules.yaml": house_rule("longer")}))
    before = tree(home)
    assert "installed already, and is the same" in run("install", "race").stdout
    for version in ("1.0.0 # edited", "2.0.0"):
        refused = run("install", newer(version))
        assert refused.exit_code == 1 and "--replace" in refused.stderr and tree(home) == before
    result = run("install", "newer", "--replace")
    assert "Installed race 2.0.0, in place of 1.0.0." in result.stdout
    assert "`longer` doesn't work with this version" in result.stderr
    assert sorted(os.listdir(home / "rulesets")) == ["longer", "race"]


@pytest.mark.parametrize("failing", [1, 2])
def test_a_failure_half_way_leaves_the_old_version(home, monkeypatch, failing):
    install("race")
    before, moves, rename = tree(home), [], os.rename

    def fail_once(source, target):
        moves.append(target)
        if len(moves) == failing:
            raise PermissionError(13, "Permission denied", str(target))
        rename(source, target)

    monkeypatch.setattr(os, "rename", fail_once)
    assert "Permission denied" in run("install", newer(), "--replace").stderr
    assert tree(home) == before


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"rules.yaml": house_rule(SHIPPED[0].upper(), "race")}, "comes with Rulewright"),
        ({"rules.yaml": house_rule("hats", "race")}, "Uninstall `race` first"),
        ({"rules.yaml": house_rule("mod"), "house-rules/a.yaml": house_rule("hats")}, "Uninstall `race` first"),
        ({"rules.yaml": house_rule("aux")}, "on every system"),
        ({"rules.yaml": house_rule("mod", "../race")}, "Name it by its id"),
        ({"rules.yaml": house_rule("mod", "race", "include: ../race/parts/play.yaml")}, "leads outside"),
        ({"rules.yaml": house_rule("mod", "race", "change: {options.gaol.default: 1}")}, "Did you mean `goal`?"),
        ({"rules.yaml": "a: ["}, "rules.yaml:"),
        ({"games/one/rules.yaml": RULES}, "`--subfolder`: games/one"),
    ],
)
def test_a_refusal_changes_nothing(home, files, words):
    install("race")
    before = tree(home)
    result = run("install", write("mod", files), "--replace")
    assert result.exit_code == 1 and words in result.stderr
    assert tree(home) == before


def test_a_manifest_must_agree_with_the_rules():
    Path("race.zip").write_bytes(package(version="9.0"))
    assert "another `version`" in run("install", "race.zip").stderr
    assert not installed()


def test_a_link_out_of_the_folder_is_not_followed(tmp_path):
    write(".", {"private.txt": "secret"})
    try:
        os.symlink(tmp_path / "private.txt", "race/LICENSE")
    except OSError:
        pytest.skip("this account can't make links")
    assert "`LICENSE` is a link that leads outside" in run("install", "race").stderr
    assert not installed()


def test_a_failing_scenario_is_only_a_warning():
    write("race", {"rules.yaml": RULES.replace("default: 2", "default: 5")})
    assert "warning[scenario-failed]" in run("install", "race").stderr
    assert "race" in installed()


def with_set_up(id_, step):
    return house_rule(id_, "race", f"change: {{phases.setup.do: {step}}}")


def test_a_house_rule_that_faults_in_set_up_is_not_offered_for_play():
    install("race")
    write(".", {"half.yaml": with_set_up("half", "seat(1).steps = 1 / seat(2).steps")})
    assert run("validate", "half.yaml").exit_code == 1
    result = run("install", "half.yaml")
    assert result.exit_code == 0 and result.stdout == "Installed half 0.1.0.\n"
    assert "--> half.yaml:5" in result.stderr
    assert "`half` fails when it is played. `rulewright validate half` says why." in result.stderr


def test_a_fault_in_a_house_rule_that_comes_with_a_game_is_told_by_its_id():
    write("race", {"house-rules/half.yaml": with_set_up("half", "seat(1).steps = 1 / seat(2).steps")})
    result = run("install", "race")
    assert "`half` fails when it is played" in result.stderr and "rulewright play race" in result.stdout


def test_a_house_rule_that_loads_but_faults_with_the_new_version_is_named():
    install("race")
    assert not install(write("share", {"rules.yaml": with_set_up("share", "seat(1).steps = 1 / (goal - 1)")})).faulty
    write("race", {"rules.yaml": RULES.replace("default: 2", "default: 1")})
    assert [entry.id for entry in install("race", replace=True).broken] == ["share"]


@pytest.mark.skipif(os.name == "nt", reason="the quoting is that of Unix")
def test_a_suggested_command_is_quoted():
    install("race")
    result = run("install", write("odd", {"rules.yaml": house_rule("a$(b)&c")}))
    assert "Play it with `rulewright play 'a$(b)&c'`." in result.stdout


def test_a_refusal_makes_no_home(home):
    assert run("uninstall", "race").exit_code == 1
    assert run("install", write("mine", {"rules.yaml": house_rule(SHIPPED[0].upper(), "hearts", "")})).exit_code == 1
    assert not home.exists()


def test_uninstalling_warns_of_what_depends_on_it(home):
    install("race")
    install(write("longer", {"rules.yaml": house_rule("longer", "hats")}))
    install(write("longest", {"rules.yaml": house_rule("longest", "longer")}))
    for name, words in ((SHIPPED[0], "comes with"), ("hats", "a part of `race`"), ("rcae", "`race`?"), ("..", "not")):
        result = run("uninstall", name)
        assert result.exit_code == 1 and words in result.stderr
    result = run("uninstall", "race")
    assert result.stdout == "Uninstalled race 1.0.0.\n"
    assert "`longer` depends on `race`" in result.stderr and "`longest` depends on `race`" in result.stderr
    assert sorted(os.listdir(home / "rulesets")) == ["longer", "longest"]
    assert "can't be played without hats" in run("list").stdout


def test_one_that_was_damaged_after_it_was_installed_can_be_uninstalled(home):
    install("race")
    write(home / "rulesets" / "race", {"rules.yaml": "{"})
    assert run("uninstall", "race").exit_code == 0
    assert not tree(home / "rulesets")


def test_what_a_later_release_adds_to_a_package_is_installed_whole(home):
    Path("race.zip").write_bytes(package(BYTES | {"art/boot.png": b"\x89PNG"}, release="99.0", signed_by="key"))
    assert run("install", "race.zip").stderr == ""
    assert (home / "rulesets" / "race" / "art" / "boot.png").read_bytes() == b"\x89PNG"
    assert install("race.zip").was_there
    assert "not the same" in run("install", "race").stderr


@pytest.mark.parametrize("receipt", ['{"shelf": 1, "source": "afar", "pinned": true}', "", "[]", '{"shelf": "x"}'])
def test_a_receipt_with_more_keys_or_with_damage_does_not_stand_in_the_way(home, receipt):
    write(home / "rulesets" / "race", FILES | {".installed.json": receipt})
    assert rulewright.load("hats").id == "hats"
    assert ("installed from afar" in run("list").stdout) == ("afar" in receipt)


def test_what_was_installed_in_a_newer_format_is_refused_until_it_is_replaced(home):
    write(home / "rulesets" / "race", FILES | {".installed.json": '{"shelf": 2}'})
    os.rename("race", "source")
    for id_ in ("race", "hats"):
        assert "`race` was installed by a newer Rulewright" in run("show", id_).stderr
    install("source", replace=True)
    assert rulewright.load("race").id == "race"


def test_an_installed_game_keeps_its_id_when_a_release_bundles_another(home):
    mine = FILES | {"rules.yaml": RULES.replace("id: race", "id: crazy-eights")}
    del mine["house-rules/hats/rules.yaml"]
    write(home / "rulesets" / "crazy-eights", mine)
    assert rulewright.load("crazy-eights").name == "Race"
    games = json.loads(run("list", "--json").stdout)["rulesets"]
    assert [(game["name"], game["house_rules"]) for game in games if game["id"] == "crazy-eights"] == [("Race", [])]
    assert install(write("mine", mine | {"README.md": "Better."}), replace=True).replaced
    assert run("uninstall", "crazy-eights").exit_code == 0
    assert rulewright.load("crazy-eights").name == "Crazy Eights"


def test_a_folder_is_not_looked_for_in_a_package():
    Path("race.zip").write_bytes(package())
    assert "has no tags or folders" in run("install", "race.zip", "--subfolder", "house-rules/hats").stderr
    assert not installed()


def test_a_problem_in_an_included_file_is_told_by_its_own_path():
    write("race", {"parts/play.yaml": "actoins: {}"})
    assert f"--> {Path('race/parts/play.yaml')}:1:1" in run("install", "race/rules.yaml").stderr


@pytest.mark.parametrize("command", ["install", "validate", "pack"])
def test_a_web_page_that_was_saved_as_a_yaml_file_is_called_one(command):
    write(".", {"race.yaml": '<!DOCTYPE html>\n<html lang="en">\n<title>race.yaml: games</title>\n'})
    result = run(command, "race.yaml")
    assert result.exit_code == 1 and "This is a web page" in result.output
