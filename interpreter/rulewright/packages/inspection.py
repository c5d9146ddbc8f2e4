"""Checks a ruleset, and the house rules that come with it, before it is packed or installed."""

from dataclasses import dataclass, field
from pathlib import Path

from rulewright.checking.validation import validate
from rulewright.problems import Problem, Problems, RulesetError
from rulewright.scenarios.suite import Suite
from rulewright.source import catalog


@dataclass
class Inspection:
    warnings: list[Problem] = field(default_factory=list)
    passed: int = 0
    failures: list[Problem] = field(default_factory=list)  # of the scenarios


def inspect(main: Path, playouts: bool) -> Inspection:
    """Raises RulesetError if any of the rules have errors."""
    problems, found = Problems(), Inspection()
    mains = [main, *catalog.house_rules_of(main)]
    for path in mains:
        validation = validate(path)
        if playouts:
            validation.play()
        for problem in validation.problems:
            problems.add(problem)
        problems.raise_errors()
    found.warnings = problems.in_order()
    for path in mains:
        try:
            suite = Suite(path)
        except RulesetError as error:
            found.failures += error.problems
            continue
        for verdict in map(suite.run, suite.scenarios):
            found.passed += not verdict.problems
            found.failures += verdict.problems
    return found
