"""A program written against a release keeps working: its flags, JSON keys, Python names and seeded games."""

import pytest
from docs.examples import run_examples

from released import RELEASES, in_every_release, kept, short, surface


@pytest.mark.parametrize("release", RELEASES, ids=short)
def test_every_command_takes_the_same_flags_and_needs_no_new_ones(release):
    today = surface.flags()
    for command, flags in kept(release, "flags").items():
        assert {flag: today[command].get(flag) for flag in flags} == flags, command
        assert [flag for flag in today[command].keys() - flags.keys() if today[command][flag]["required"]] == []


def test_json_has_the_same_keys_with_the_same_types():
    today = surface.json_outputs()
    for command, output in (pair for release in RELEASES for pair in kept(release, "json-keys").items()):
        assert today[command]["status"] == output["status"], command
        assert sorted(set(output["keys"]) - set(today[command]["keys"])) == [], command


@pytest.mark.parametrize("release", RELEASES, ids=short)
def test_python_names_take_the_same_parameters_first(release):
    today = surface.python_names()
    for name, parameters in kept(release, "python-names").items():
        assert today[name][: len(parameters)] == parameters, name


@pytest.mark.parametrize("page", in_every_release("docs/*.md"), ids=short)
def test_the_examples_of_its_manual_still_run(page, tmp_path):
    run_examples(page, tmp_path)


@pytest.mark.parametrize(
    ("game", "went"),
    [(one["game"], one["went"]) for release in RELEASES for one in kept(release, "seeded-games")],
    ids=lambda value: "-".join(map(str, value)) if isinstance(value, list) else "",
)
def test_a_seed_gives_the_same_game_of_each_bundled_ruleset(game, went):
    assert surface.seeded_game(*game) == went
