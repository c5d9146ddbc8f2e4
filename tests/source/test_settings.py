"""Where two settings meet in one value, none wins in silence."""

import pytest
from typer.testing import CliRunner

from rulewright.source.settings import laid_over, overlaps
from rulewright_cli.app import app

PATH = "options.hand_size.default"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.parametrize(
    ("settings", "winner"),
    [
        (["hand_size=4", "hand_size=5"], "hand_size=5"),
        (["hand_size=4", f"{PATH}=5"], "hand_size=4"),
        (["options.hand_size={default: 5}", "hand_size=4"], "hand_size=4"),
        (["zones.deck.ordered=no", "zones.deck={holds: card}"], "zones.deck={holds: card}"),
        (["zones.deck={ordered: yes}", "zones . deck.ordered=no"], "zones . deck.ordered=no"),
        (["formulas.left=1", "formulas.left.is=2"], "formulas.left.is=2"),
        (["hand_size=4", f"{PATH}=4", "hand_size=4"], None),
        (["hand_size=9", "options.hand_size.max=9"], None),
        (["zones.deck={holds: card}", "zones.deck.ordered=no"], None),
    ],
)
def test_which_wins(settings, winner):
    found = overlaps(setting.split("=") for setting in settings)
    assert [str(overlap.winner) for overlap in found] == ([winner] if winner else [])


def test_later_settings_replace_earlier_ones_by_any_name():
    assert laid_over({"hand_size": 4, "goal": 9}, {PATH: 5}) == {"goal": 9, PATH: 5}


@pytest.mark.parametrize(
    "flags",
    [
        ["--vary", f"{PATH}=1..2", "--set", "hand_size=2"],
        ["--vary", f"{PATH}=1..2", "--vary", "hand_size=1..2"],
        ["--vary", "formulas.left.is=1..2", "--vary", "formulas.left=3..4"],
    ],
)
def test_a_sweep_is_refused_if_what_it_varies_would_lose(game, flags):
    result = run("sweep", game, "--games", 1, "--jobs", 1, *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "can't be varied" in result.stderr


def test_a_sweep_says_when_it_writes_over_a_setting(game):
    result = run("sweep", game, "--games", 1, "--jobs", 1, "--vary", "hand_size=1..2", "--set", f"{PATH}=7")
    assert result.exit_code == 0
    assert result.stderr.count("--vary wins") == 1
