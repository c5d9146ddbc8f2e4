"""Gives the merged rules to the tools that only read them, and so don't mind mistakes in their expressions."""

from collections.abc import Mapping, Sequence

from rulewright.model.check import run_checker
from rulewright.model.recorder import Recorder
from rulewright.model.recovery import TolerantProblems
from rulewright.problems import Problems
from rulewright.source import Assembly, assemble
from rulewright.source.changed_bases import changed_bases
from rulewright.source.former_names import FilesRead, Respelling, former_names
from rulewright.source.stack import Given


def merged_rules(
    ruleset: Given, house_rules: Sequence[Given], settings: Mapping[str, str], prefer: Sequence[Given]
) -> Assembly:
    """With new names in place of former ones. Raises RulesetError if the files can't be read or merged."""

    def attempt() -> FilesRead[Assembly]:
        problems, clues = Problems(), TolerantProblems()
        assembly = assemble(ruleset, problems, house_rules, settings, prefer)
        if former := former_names(assembly.document):
            run_checker(assembly.document, clues, None, {}, Recorder())
        found = problems.in_order()
        if problems.has_errors:
            return FilesRead(None, [*found, *changed_bases(assembly, found)], former, clues.in_order())
        return FilesRead(assembly, found, former, clues.in_order())

    return Respelling().read(attempt).or_raise()
