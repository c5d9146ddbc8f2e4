"""Checks a ruleset, and the house rules that come with it, before it is packed or installed."""

from dataclasses import dataclass, field
from pathlib import Path

from rulewright.checking.validation import Validation, merged, validate
from rulewright.problems import Problem, Problems, RulesetError
from rulewright.scenarios.suite import Suite
from rulewright.source import catalog


@dataclass
class Inspection:
    """What was found in rules that load."""

    warnings: list[Problem] = field(default_factory=list)
    faults: list[Problem] = field(default_factory=list)  # the errors of the playouts
    faulty: list[str] = field(default_factory=list)  # the ids of the rulesets that have them
    passed: int = 0
    failures: list[Problem] = field(default_factory=list)  # of the scenarios


def check(main: Path) -> dict[Path, Validation]:
    """The static checks, of it and its house rules. Raises RulesetError if any of the rules have errors."""
    problems, validations = Problems(), {}
    for path in (main, *catalog.house_rules_of(main)):
        validations[path] = validation = validate(path)
        for problem in validation.problems:
            problems.add(problem)
        problems.raise_errors()
    return validations


def inspect(main: Path) -> Inspection:
    """Checks it as `check` does, then plays random games and runs the scenarios."""
    validations, found = check(main), Inspection()
    for path, validation in validations.items():
        if not _plays(validation):
            found.faulty.append(catalog.id_of(path))
    for problem in merged(problem for validation in validations.values() for problem in validation.problems):
        (found.faults if problem.severity == "error" else found.warnings).append(problem)
    for path in validations:
        try:
            suite = Suite(path)
        except RulesetError as error:
            found.failures += error.problems
            continue
        for verdict in map(suite.run, suite.scenarios):
            found.passed += not verdict.problems
            found.failures += verdict.problems
    return found


def _plays(validation: Validation) -> bool:
    validation.play()
    return all(problem.severity != "error" for problem in validation.problems)
