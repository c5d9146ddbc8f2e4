"""Rules and house rules that get in each other's way are warned of, wherever they are played."""

import json
from pathlib import Path

import pytest
from checking.sample import edited
from typer.testing import CliRunner

import rulewright
from rulewright_cli.app import app

LUCKY = "formulas:\n", "formulas:\n  lucky: {takes: {card: card}, is: card.value == 1}\n"
TWO, THREE = "instead_of: rest, do: earn(2)", "instead_of: rest, do: earn(3)"
DOUBLE, BONUS = "adjusts: worth, to: so_far * 2", "adjusts: worth, to: so_far + 1"


@pytest.fixture(autouse=True)
def _game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    edited(tmp_path, *LUCKY)


def house_rule(name, rule="", header="extends: trial"):
    added = f"add:\n  rules.{name}: {{{rule}}}\n" if rule else ""
    Path(f"{name}.yaml").write_text(f"format: 1\nid: {name}\nversion: 1.0.0\n{header}\n{added}", encoding="utf-8")
    return f"{name}.yaml"


def codes(*house_rules, **options):
    return [warning.code for warning in rulewright.load("rules.yaml", house_rules, options).warnings]


@pytest.mark.parametrize(
    ("one", "other", "in_order", "in_reverse"),
    [
        (TWO, THREE, "never-runs", "never-runs"),
        (f"{TWO}, if: pot > 1", THREE, "never-runs", "order-decides"),
        (f"{TWO}, if: pot > 1", f"{THREE}, if: me.gold > 1", "order-decides", "order-decides"),
        (TWO, "instead_of: rest, do: [rest(), rest()]", "order-decides", "never-runs"),
        (DOUBLE, BONUS, "order-decides", "order-decides"),
        (BONUS, "adjusts: worth, to: 'min(so_far, 3)'", "order-decides", "order-decides"),
        (
            "adjusts: lucky, to: so_far or pot > 1",
            "adjusts: lucky, if: card.suit == clubs, to: false",
            *["order-decides"] * 2,
        ),
        ("after: rest, do: pot = 0", "after: rest, do: pot += 1", "order-decides", "order-decides"),
        ("after: rest, if: me.gold > 4, do: pot += 1", "after: rest, do: earn(1)", "order-decides", "order-decides"),
        (f"{TWO}, if: pot > 1", f"{THREE}, if: pot == 0", "", ""),
        (f"{DOUBLE}, if: card.value == 1", f"{BONUS}, if: card == clubs_2", "", ""),
        (BONUS, "adjusts: worth, to: so_far - pot", "", ""),
        ("adjusts: lucky, to: so_far or pot > 1", "adjusts: lucky, if: card.suit == clubs, to: true", "", ""),
        ("instead_of: rest, do: [rest(), pot += 1]", "instead_of: rest, do: [rest(), rest()]", "", ""),
        ("after: rest, do: pot -= 2", "after: rest, do: pot += 1", "", ""),
        ("before: rest, do: pot = 0", "after: rest, do: pot += 1", "", ""),
    ],
)
def test_two_house_rules_in_each_order(one, other, in_order, in_reverse):
    files = house_rule("one", one), house_rule("other", other)
    assert (codes(*files), codes(*reversed(files))) == (in_order.split(), in_reverse.split())


@pytest.mark.parametrize("rules", [(TWO, THREE), (DOUBLE, BONUS)])
@pytest.mark.parametrize("header", ["extends: one", "extends: trial\noverrides: one", "extends: middle"])
def test_an_order_that_is_declared_is_meant(rules, header):
    files = house_rule("one", rules[0]), house_rule("middle", header="extends: one")
    assert codes(*files, house_rule("other", rules[1], header)) == []


def test_a_house_rule_that_extends_two_gives_their_order():
    house_rule("one", DOUBLE), house_rule("other", BONUS)
    assert codes(house_rule("pair", header="extends: [one, other]")) == []


def test_a_house_rule_that_hides_one_of_the_games_is_told_how_to_remove_it(tmp_path):
    edited(tmp_path, "rules:\n", f"rules:\n  usual: {{{BONUS}}}\n")
    (warning,) = rulewright.load("rules.yaml", [house_rule("flat", "adjusts: worth, to: 1")]).warnings
    assert (warning.code, warning.span.text) == ("never-runs", "usual")
    assert "`rules.usual` under `remove` in `flat`" in warning.hint
    assert codes(house_rule("flat", "adjusts: worth, to: 1", "extends: trial\nremove: rules.usual")) == []


def test_a_variant_behind_an_option_may_hide_a_rule(tmp_path):
    edited(tmp_path, "rules:\n", f"rules:\n  usual: {{{TWO}}}\n  quick: {{{THREE}, if: hand_size == 1}}\n")
    assert codes(hand_size=1) == []
    edited(tmp_path, "rules:\n", f"rules:\n  usual: {{{TWO}}}\n  quick: {{{THREE}}}\n")
    assert codes(hand_size=1) == ["never-runs"]


@pytest.mark.parametrize(
    "command",
    [
        "play --plain --seats random,random",
        "simulate --games 2 --jobs 1 --json",
        "compare --games 2 --jobs 1 --json",
        "sweep --vary hand_size=1..2 --games 2 --jobs 1 --json",
    ],
)
def test_whoever_plays_is_told_once_on_standard_error(tmp_path, command):
    edited(tmp_path, "do: me.gold += amount", "do: [me.gold += amount, show deck.top]")
    Path("late.yaml").write_text("phase: main", encoding="utf-8")
    laid_on = ["--with", house_rule("one", TWO), "--with", house_rule("other", THREE)]
    result = CliRunner().invoke(app, [*command.split(), "rules.yaml", *laid_on, "--from", "late.yaml", "--seed", "1"])
    assert result.exit_code == 0
    assert (result.stderr.count("[never-runs]"), result.stderr.count("[box-order]")) == (1, 1)
    assert "warning[" not in result.stdout
    if "--json" in command:
        assert json.loads(result.stdout)["games"] == 2
