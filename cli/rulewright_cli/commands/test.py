"""`rulewright test`: runs scenario tests."""

import sys

import typer

from rulewright_cli import output
from rulewright_cli.options import HouseRules, Json, Players, Rulesets, Settings, parse_settings
from rulewright_cli.problems import show_fault, show_problems


def run(
    rulesets: Rulesets,
    house_rules: HouseRules = None,
    settings: Settings = None,
    players: Players = None,
    as_json: Json = False,
) -> None:
    """Run the scenarios in each ruleset's tests folder."""
    from rulewright.scenarios.suite import Suite

    suites = [Suite(ruleset, house_rules or (), parse_settings(settings), players) for ruleset in rulesets]
    verdicts = [suite.run(scenario) for suite in suites for scenario in suite.scenarios]
    failed = [verdict for verdict in verdicts if verdict.problems]
    passed = [verdict.scenario for verdict in verdicts if not verdict.problems]
    if as_json:
        output.say_json(
            {
                "passed": len(passed),
                "failed": len(failed),
                "covers": list(dict.fromkeys(rule for scenario in passed for rule in scenario.covers)),
                "failures": [
                    {"name": verdict.scenario.name, "problems": [p.as_json() for p in verdict.problems]}
                    for verdict in failed
                ],
            }
        )
    else:
        show_problems([warning for suite in suites for warning in suite.warnings])
        for verdict in failed:
            output.say(output.styled("FAILED ", "red", bold=True), verdict.scenario.name)
            show_problems(verdict.problems, sys.stdout)
            if verdict.fault:
                show_fault(verdict.fault, sys.stdout)
        output.say(f"{len(passed)} passed, {len(failed)} failed")
    if failed:
        raise typer.Exit(1)
