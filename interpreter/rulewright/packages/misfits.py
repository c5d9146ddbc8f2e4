"""Finds the installed house rules that don't fit their base, or wouldn't fit a new version of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rulewright.checking.validation import validate
from rulewright.problems import NOWHERE, Problem, RulesetError
from rulewright.runtime.game import load
from rulewright.runtime.interface import checked_of
from rulewright.source import catalog
from rulewright.source.catalog import Entry


@dataclass(frozen=True)
class Misfit:
    """A house rule, and the first thing that goes wrong with it."""

    entry: Entry
    reason: str

    def as_warning(self) -> Problem:
        return Problem(NOWHERE, "misfit", f"`{self.entry.id}` doesn't work with this version.", self.reason, "warning")


def misfits_with(main: Path, house_rules: Sequence[Entry], replaced: Path) -> list[Misfit]:
    """`main` is not installed yet. It would take the place of the file or folder `replaced`."""
    return [Misfit(entry, reason) for entry in house_rules if (reason := _why_not(main, entry, replaced))]


def _why_not(main: Path, house_rule: Entry, replaced: Path) -> str:
    validation = validate(main, [house_rule.path])
    for table in validation.tables[:1]:
        for layer in checked_of(table).assembly.layers:
            if layer.path and layer.path.is_relative_to(replaced):
                return f"It needs `{layer.id}`, which this version doesn't bring."
    validation.play()
    error = next((problem for problem in validation.problems if problem.severity == "error"), None)
    if error and Path(error.file).is_relative_to(catalog.installed_folder()):
        return f"{error.span}: {error.message}"
    return error.message if error else ""


def first_error(house_rule: Path) -> Problem | None:
    """Of loading it, which is quick. Faults in play are not looked for."""
    try:
        load(house_rule)
    except RulesetError as error:
        return next(problem for problem in error.problems if problem.severity == "error")
    return None
