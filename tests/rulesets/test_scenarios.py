"""Runs the scenarios of every shipped ruleset and house rule."""

import pytest

from rulewright.scenarios.suite import Suite
from support import SHIPPED


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_its_scenarios_pass(ruleset):
    suite = Suite(ruleset)
    assert suite.scenarios
    assert suite.warnings == []
    verdicts = [suite.run(scenario) for scenario in suite.scenarios]
    assert [f"{verdict.scenario.name}: {problem}" for verdict in verdicts for problem in verdict.problems] == []
