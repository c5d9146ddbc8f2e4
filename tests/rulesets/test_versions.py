"""A bundled game's patch version rises when it is mended, and that shuts no house rule out."""

import pytest

import rulewright


def house_rule(folder, extends):
    path = folder / "pinned.yaml"
    text = f"format: 1\nid: pinned\nversion: 0.1.0\nextends: {extends}\nchange: {{options.cards.default: 4}}\n"
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("versions", ["== 1.0.0", "== 1.0", "<= 1.0"])
def test_a_house_rule_for_an_earlier_patch_version_loads_with_a_warning(tmp_path, versions):
    game = rulewright.load(house_rule(tmp_path, f"goofspiel {versions}"))
    assert [warning.code for warning in game.warnings] == ["wrong-version"]
    assert len(game.start(seed=1).moves()) == 4


def test_one_for_any_other_version_is_refused(tmp_path):
    with pytest.raises(rulewright.RulesetError, match="wrong-version"):
        rulewright.load(house_rule(tmp_path, "goofspiel == 0.9.0"))
