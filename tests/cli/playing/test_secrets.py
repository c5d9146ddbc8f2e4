"""What `play`, `resume` and `replay --seat` keep from a player, and when people need a curtain between them."""

import json
import re

import pytest
from records.dice_and_cards import RULES
from typer.testing import CliRunner

from rulewright.records import read_record
from rulewright_cli.app import app
from support import write_ruleset

TRAPS = """
turn_limit: 9
components:
  trap:
    fields: {sprung: steps}
    table:
      pitfall: {sprung: total = 1 / total}
      snare: {sprung: total = 2 / total}
zones: {floor: {holds: trap, seen_by: nobody, starts_with: every trap}}
counters:
  total: {}
  fuse: {seen_by: nobody, range: 0 to 9000}
phases:
  lay: {do: [shuffle floor, fuse = 4242]}
  walk: {turns: forever, offer: [step, divide, dig, pick, overload, corner]}
actions:
  step: {do: floor.top.sprung}
  divide: {do: [let burnt = fuse, total = burnt / total]}
  dig: {do: draw fuse from floor to floor}
  pick: {do: 'total = item([1], fuse)'}
  overload: {do: fuse += 10000}
  corner: {do: [let burnt = fuse, {ask: opponent, choose: {way: 1 to 2}, requires: {open: way > burnt}}]}
endings: {out: {when: total > 5, outcome: draw}}
""".replace("draw fuse", "draw -fuse")


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command, *typed, status=0):
    result = CliRunner().invoke(app, command.split(), input="\n".join([*typed, ""]), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def play(folder, rules, *typed, more="", status=0):
    write_ruleset(folder, rules)
    return run(f"play rules.yaml --seed 1 --seats human,human --save game {more}", *typed, status=status)


@pytest.mark.parametrize("move", ["step", "divide", "dig", "pick", "overload", "corner"])
def test_a_fault_tells_its_values_only_to_a_designer(tmp_path, move):
    secret = re.compile("4242|pitfall|snare")
    told = [play(tmp_path, TRAPS, move, status=1), *(run(f"replay --seat 1 {how}", status=1) for how in ("", "--json"))]
    for out in told:
        assert "rules.yaml" in out and not secret.search(out[max(out.find("error"), 0) :])
    assert secret.search(run("replay", status=1).partition("error[")[2])


def test_a_fault_in_the_deal_keeps_its_values_too(tmp_path):
    rules = TRAPS.replace("fuse = 4242]", "let lit = 4000 + 242 + total,\n    total = lit / total]")
    assert "4242" not in play(tmp_path, rules, status=1)
    assert "lit is 4242" in play(tmp_path, rules, more="--trace", status=1)


def test_a_game_with_no_secrets_shows_a_fault_in_full(tmp_path):
    rules = TRAPS.replace("seen_by: nobody, ", "")
    assert "burnt is 4242" in play(tmp_path, rules, "divide", status=1)


@pytest.mark.parametrize("how", ["", "--json"])
@pytest.mark.parametrize("edit", ["dealt=2", "dealt=4", "zones.hand.seen_by=everyone", "most_taken=1"])
def test_edited_rules_show_a_seat_no_card_that_it_never_saw(tmp_path, edit, how):
    rules = RULES.replace("draw 3", "draw dealt").replace("options:", "options:\n  dealt: {default: 3}")
    play(tmp_path, rules, "take 1", "take 3", "take 1")
    deck = set(read_record(tmp_path / "game").setup.chance["shuffles"][0][:-3])
    command = f"replay --rules rules.yaml --set {edit} {how}"
    assert deck & set(re.findall(r"\w+", run(command))) or how
    out = run(f"{command} --seat 1")
    assert not deck & set(re.findall(r"\w+", out))
    assert ("didn't see in the saved game" in out) == (edit in ("dealt=4", "zones.hand.seen_by=everyone"))


def test_a_seat_is_told_the_differences_that_it_can_see(tmp_path):
    play(tmp_path, RULES, "take 1", "take 3")
    out = json.loads(run("replay --rules rules.yaml --set most_taken=2 --seat 1 --json"))
    assert out["difference"] == {"after": 0, "facts": ["No longer legal: `take 3`."]}
    assert out["stopped"] == {"number": 2, "reason": "Seat 2 can't make that move now."}
    assert "no difference to what Seat 1 saw" in run("replay --rules rules.yaml --seat 1")


def test_scores_that_the_saved_game_never_showed_are_kept_back(tmp_path):
    play(tmp_path, RULES.replace("highest: player.points", "highest: sum(player.hand.value)"), "take 1", "take 3")
    assert "Game over" in run("replay --rules rules.yaml --set goal=3")
    out = run("replay --rules rules.yaml --set goal=3 --seat 1")
    assert "Game over" not in out and "The replay stops before move 2." in out


def test_a_step_by_hand_and_a_scenario_are_not_for_a_seat(tmp_path):
    play(tmp_path, RULES, "do move deck.top to seat(2).hand", "do shuffle deck", more="--debug")
    for out in (run("replay --seat 1"), run("replay --seat 1 --json"), run("resume", "log", "undo peek")):
        assert "By hand: ?" in out and "deck.top" not in out and "shuffle deck" not in out
    assert "holds every secret" in run("replay --seat 1 --scenario odd.yaml", status=2)
    assert not (tmp_path / "odd.yaml").exists()
