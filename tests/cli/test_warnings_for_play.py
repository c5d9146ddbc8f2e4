"""Whoever plays a game is told when it is not the one that was written."""

import pytest
from typer.testing import CliRunner

import rulewright
from rulewright_cli.app import app
from support import write_ruleset

RULES = """
components: {herb: {fields: {price: number, uses: list of word}, csv: herbs.csv, table: {tyme: {price: 2}}}}
zones: {garden: {holds: herb, starts_with: every herb}}
phases: {picking: {turns: forever, offer: pick}}
actions: {pick: {choose: {one: garden}, do: [show one, end done]}, spare: {}}
endings: {done: {outcome: draw}}
"""


@pytest.mark.parametrize("command", ["play --plain --seats random,random", "simulate --games 2 --jobs 1"])
def test_misread_cells_and_stray_rows_are_told_and_mere_untidiness_is_not(tmp_path, command):
    rules = write_ruleset(tmp_path, RULES, 2)
    (rules.parent / "herbs.csv").write_text('name,price,uses\nthyme,3-5,"sore throat, soup"\n', encoding="utf-8")
    result = CliRunner().invoke(app, [*command.split(), str(rules), "--seed", "1"])
    assert result.exit_code == 0 and "warning[" not in result.stdout
    told = {one.code: result.stderr.count(f"[{one.code}]") for one in rulewright.load(rules).warnings}
    assert told == {"doubtful-number": 1, "split-at-space": 1, "stray-row": 1, "never-offered": 0}
