"""Runs the scenarios of every shipped ruleset and house rule."""

import pytest

from rulewright.checking.testing import run_suite
from rulewright.scenarios.suite import Suite
from support import SHIPPED


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_its_scenarios_pass_and_reach_every_rule_action_and_ending(ruleset):
    suite = Suite(ruleset)
    assert suite.scenarios
    assert suite.warnings == []
    run = run_suite(suite, coverage=True)
    assert [f"{verdict.scenario.name}: {problem}" for verdict in run.verdicts for problem in verdict.problems] == []
    assert [f"{goal.span}: {goal}" for goal in run.missed if goal.kind in ("rule", "action", "ending")] == []
