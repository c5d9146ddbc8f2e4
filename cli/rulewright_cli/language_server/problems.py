"""Finds the problems of the open files: first those that are quick to find, and then all."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from rulewright.checking.validation import validate
from rulewright.problems import Problem, RulesetError, Span
from rulewright.scenarios.suite import Suite
from rulewright.source import catalog
from rulewright.source.overlay import overlaid
from rulewright_cli.language_server.places import changed_stretch, line_at, real_path
from rulewright_cli.language_server.snapshot import Snapshot


def games_open(snapshot: Snapshot, first: Path | None) -> list[Path]:
    """The main file of each, starting with that of the file which is being edited."""
    paths = sorted(snapshot.unsaved, key=lambda path: path != first)
    return list(dict.fromkeys(role.main for path in paths if (role := snapshot.role(path))))


def quick_problems(snapshot: Snapshot, main: Path) -> list[Problem]:
    """Of the rules at their usual table, and of the names in the open scenarios and positions."""
    found = list(snapshot.rules(main).problems)
    for path in snapshot.unsaved:
        if (role := snapshot.role(path)) and role.main == main and role.is_side_file:
            found += snapshot.side_file(path, role).problems
    return _placed(found, snapshot, main)


def slow_problems(snapshot: Snapshot, main: Path, quick: list[Problem], is_wanted: Callable[[], bool]) -> list[Problem]:
    """What else `validate --playouts 0` finds, and the failures of the open scenarios."""
    broken = {real_path(problem.file) for problem in quick if problem.severity == "error"}
    roles = {path: role for path in snapshot.unsaved.keys() - broken if (role := snapshot.role(path))}
    scenarios = {path for path, role in roles.items() if (role.main, role.kind) == (main, "scenario")}
    with overlaid(snapshot.texts):
        validation = validate(main)
        found = list(validation.problems)
        with suppress(RulesetError):  # another file of scenarios can't be read, which shows when it is opened
            suite = Suite(main) if scenarios and validation.tables and is_wanted() else None
            for scenario in suite.scenarios if suite else ():
                if suite and real_path(scenario.span.file.name) in scenarios and is_wanted():
                    verdict = suite.run(scenario)
                    found += (*verdict.problems, *verdict.warnings)
    known = set(map(_identity, quick))
    return [problem for problem in _placed(found, snapshot, main) if _identity(problem) not in known]


def _identity(problem: Problem) -> tuple[Path, int, str, str]:
    """Those that were moved share a place. Otherwise the wording may differ from one table to the next."""
    return real_path(problem.file), problem.span.start, problem.code, "" if problem.hint else problem.message


def _placed(problems: Iterable[Problem], snapshot: Snapshot, main: Path) -> list[Problem]:
    """One that has no file goes on the first line of the main one, and one in a workbook where that is named."""
    top = line_at(snapshot.file(main), 0)
    return [
        problem if Path(problem.file).is_file() else _moved(problem, _naming(problem, snapshot, main) or top)
        for problem in problems
    ]


def _naming(problem: Problem, snapshot: Snapshot, main: Path) -> Span | None:
    workbook = Path(problem.span.file.path).name
    declared = snapshot.rules(main).model.definitions if problem.span.file.sheet else ()
    names = dict.fromkeys(one.span.file.name for one in declared if one.span)
    beside = catalog.rulesets_in(main.parent) if problem.span.file.sheet else ()
    for path in (*beside, *(name for name in names if name.endswith(catalog.SUFFIXES))):
        file = snapshot.file(real_path(path))
        if found := re.search(rf"^[^#\n]*?({re.escape(workbook)})", file.text, re.MULTILINE):
            return Span(file, *found.span(1))
    return None


def _moved(problem: Problem, span: Span) -> Problem:
    file = problem.span.file
    where = f"{Path(file.path).name}, sheet {file.sheet}, cell {problem.span.cell}: " if file.sheet else ""
    # A suggested name is for another place than this, so it must not become a quick fix.
    return replace(problem, span=span, message=f"{where}{problem.message} {problem.hint}".strip(), hint="")


@dataclass
class Findings:
    """The problems that are on show, by the main file of their game."""

    quick: dict[Path, list[Problem]] = field(default_factory=dict)
    slow: dict[Path, list[Problem]] = field(default_factory=dict)

    def keep_only(self, games: Iterable[Path]) -> None:
        for gone in self.quick.keys() - set(games):
            del self.quick[gone]
            self.slow.pop(gone, None)

    def by_file(self, snapshot: Snapshot) -> dict[Path, list[Problem]]:
        """Those that are a few keystrokes old move with their text, so that they don't flicker."""
        found: dict[Path, list[Problem]] = {}
        for problem in _carried(
            [one for some in (*self.quick.values(), *self.slow.values()) for one in some], snapshot
        ):
            found.setdefault(Path(problem.file), []).append(problem)
        return {path: _each_once(problems) for path, problems in found.items()}


def _each_once(problems: list[Problem]) -> list[Problem]:
    """A house rule's problems include those of its base."""
    unique: dict[object, Problem] = {}
    for problem in problems:
        unique.setdefault(_identity(problem), problem)
    return sorted(unique.values(), key=lambda problem: problem.span.start)


def _carried(problems: Iterable[Problem], snapshot: Snapshot) -> Iterator[Problem]:
    stretches: dict[object, tuple[int, int, int]] = {}
    for problem in problems:
        then, start, end = problem.span
        now = snapshot.file(real_path(then.name))
        if then.text and then.text != now.text:
            if then not in stretches:
                stretches[then] = changed_stretch(then.text, now.text)
            first, old_end, new_end = stretches[then]
            if start >= old_end:
                start, end = start + new_end - old_end, end + new_end - old_end
            elif end > first:
                continue
        yield replace(problem, span=Span(now, start, end))
