"""Checks a ruleset for an editor: it gives all that could be learnt, with the problems beside it."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rulewright.model.check import run_checker
from rulewright.model.indexing import Index, index_rules
from rulewright.model.recorder import Recorder
from rulewright.model.recovery import TolerantProblems, recovering
from rulewright.model.ruleset import Ruleset
from rulewright.model.semantics import SemanticModel
from rulewright.model.steps import StepChecker
from rulewright.problems import NOWHERE, Problem, RulesetError
from rulewright.source import Assembly, assemble
from rulewright.source.decks import with_set_aside
from rulewright.source.former_names import FilesRead, FormerNames, Respelling, former_names
from rulewright.source.overlay import Texts, overlaid, overlaid_texts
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
    former: FormerNames = field(default_factory=dict)
    _index: Index | None = None
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def check_more(self, check: Callable[[StepChecker], object]) -> tuple[SemanticModel, list[Problem]]:
        """Checks other text against these rules, such as a scenario's. The model has that text's places alone."""
        if self._index is None:
            return SemanticModel(), []
        names, problems, index = self._index.names, TolerantProblems(), self._index.continued()
        with self._lock, names.reporting_to(problems):
            names.recorder = recorder = names.recorder.continued()
            with recovering(problems, NOWHERE):
                check(StepChecker(names))
            problems.close()
            _check_what_errors_hid(StepChecker(names))
            index.add_notes(recorder)
            return index.model(recorder), problems.in_order()


def analyse(
    ruleset: Given,
    house_rules: Sequence[Given] = (),
    options: Mapping[str, object] | None = None,
    players: int | None = None,
    texts: Texts | None = None,
    *,
    set_aside: Mapping[str, int] | None = None,
    former: FormerNames | None = None,
) -> Analysis:
    """Reads and checks a ruleset: an id, a folder or a file. Nothing that is wrong with it raises an error.

    `texts` stand in for the files at those paths, as an editor's unsaved ones do. `set_aside` has the cards that a
    position places in a game with decks, and `former` more former names than the rules list.
    """
    given = options or {}

    def attempt() -> FilesRead[Analysis]:
        problems = TolerantProblems()
        assembly: Assembly | None
        try:
            assembly = assemble(ruleset, problems, house_rules, {name: as_yaml(given[name]) for name in given})
        except RulesetError as error:
            problems.close(error.problems)
            assembly = salvage(ruleset, house_rules, overlaid_texts(), error.problems)
        if assembly is None:
            return FilesRead(Analysis(SemanticModel(), []), problems.in_order(), {})
        if set_aside and "decks" in assembly.document:
            assembly = with_set_aside(assembly, set_aside)
        by_name = {name: value for name, value in given.items() if "." not in name}
        checked, names = run_checker(assembly.document, problems, players, by_name, Recorder(is_on=True))
        problems.close()
        if checked is None:
            _check_what_errors_hid(StepChecker(names))
        index, known = index_rules(assembly, names), {**former_names(assembly.document), **(former or {})}
        analysis = Analysis(index.model(names.recorder), [], checked, assembly, known, index)
        return FilesRead(analysis, problems.in_order(), known)

    respelling = Respelling()
    with overlaid(texts or {}):
        reading = respelling.read(attempt)
    analysis = reading.or_raise()
    model = analysis.model.moved(respelling.as_written) if respelling else analysis.model
    return replace(analysis, model=model, problems=reading.problems)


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
