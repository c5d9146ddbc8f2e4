"""Checks a ruleset for an editor: it gives all that could be learnt, with the problems beside it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rulewright.model.check import run_checker
from rulewright.model.indexing import build_model
from rulewright.model.recorder import Recorder
from rulewright.model.recovery import TolerantProblems, recovering
from rulewright.model.ruleset import Ruleset
from rulewright.model.semantics import SemanticModel
from rulewright.model.steps import StepChecker
from rulewright.problems import NOWHERE, Problem, RulesetError
from rulewright.source import Assembly, assemble
from rulewright.source.overlay import Texts, overlaid
from rulewright.source.salvage import salvage
from rulewright.source.settings import as_yaml
from rulewright.source.stack import Given


@dataclass(frozen=True)
class Analysis:
    """What came of checking a ruleset, for one number of players."""

    model: SemanticModel  # empty if nothing of the files could be read
    problems: list[Problem]  # those that reading and checking give when a game is loaded
    ruleset: Ruleset | None = None  # if there is no error
    assembly: Assembly | None = None  # without any entries that are not YAML


def analyse(
    ruleset: Given,
    house_rules: Sequence[Given] = (),
    options: Mapping[str, object] | None = None,
    players: int | None = None,
    texts: Texts | None = None,
) -> Analysis:
    """Reads and checks a ruleset: an id, a folder or a file. Nothing that is wrong with it raises an error.

    `texts` stand in for the files at those paths, as an editor's unsaved ones do.
    """
    problems = TolerantProblems()
    assembly: Assembly | None
    try:
        with overlaid(texts or {}):
            settings = {name: as_yaml(value) for name, value in (options or {}).items() if "." not in name}
            assembly = assemble(ruleset, problems, house_rules, settings)
    except RulesetError as error:
        problems.close(error.problems)
        assembly = salvage(ruleset, house_rules, texts or {}, error.problems)
    if assembly is None:
        return Analysis(SemanticModel(), problems.in_order())
    checked, names = run_checker(assembly.document, problems, players, options or {}, Recorder(is_on=True))
    problems.close()
    if checked is None:
        _check_what_errors_hid(StepChecker(names))
    return Analysis(build_model(assembly, names), problems.in_order(), checked, assembly)


def _check_what_errors_hid(checker: StepChecker) -> None:
    """Such as the arguments of a misspelt function. Their own problems would only be noise, and go unreported."""
    recorder = checker.names.recorder
    while recorder.postponed or recorder.operands:
        with recovering(checker.problems, NOWHERE):
            if recorder.postponed:
                recorder.postponed.pop()()
                continue
            operand, scope = recorder.operands.pop()
            if operand.span not in recorder.types:
                checker.check(operand, scope)
