"""Places in files, the problems found at them, and the errors that carry those to the caller."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, NoReturn

from rulewright import limits
from rulewright.spelling import column_letters, nearest

_SHEET = re.compile(r"(.*?\.(?:xlsx|xlsm|ods))#([^/\\]*)", re.IGNORECASE)


def split_sheet(name: str) -> tuple[str, str]:
    """The file and the sheet in a name such as `cards.xlsx#Spells`. Any other name is only a file's."""
    match = _SHEET.fullmatch(name)
    return (match[1], match[2]) if match else (name, "")


@dataclass(frozen=True, eq=False)
class SourceFile:
    """A decoded file. Its lines end in a bare line feed."""

    name: str
    text: str
    layer: int = 0  # 0 for the base game, then 1, 2, ... for house rules in the order applied

    @property
    def path(self) -> str:
        """Its name on the disk, which the sheets of a workbook share."""
        return split_sheet(self.name)[0]

    @cached_property
    def sheet(self) -> str:
        """If it is a sheet of a workbook, that sheet's name. Its text is then CSV, with a line for each row."""
        return split_sheet(self.name)[1]

    @cached_property
    def line_starts(self) -> list[int]:
        starts = [0]
        for line in self.text.split("\n")[:-1]:
            starts.append(starts[-1] + len(line) + 1)
        return starts


class Span(NamedTuple):
    """A stretch of a file, as character offsets."""

    file: SourceFile
    start: int
    end: int

    @property
    def line(self) -> int:
        return bisect_right(self.file.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.file.line_starts[self.line - 1] + 1

    @property
    def cell(self) -> str:
        """In a sheet of a workbook, the cell where it starts, such as `C7`."""
        before = re.sub(r'"[^"]*"?', "", self.file.text[self.start - self.column + 1 : self.start])
        return f"{column_letters(before.count(','))}{self.line}"

    @property
    def text(self) -> str:
        """What is written there, on one line."""
        return " ".join(self.file.text[self.start : self.end].split())

    def __str__(self) -> str:
        return f"{self.file.name}:{self.cell if self.file.sheet else self.line}"


NOWHERE = Span(SourceFile("", ""), 0, 0)


@dataclass(frozen=True)
class Problem:
    """One thing to mend, with where it is and how."""

    span: Span
    code: str
    message: str
    hint: str = ""
    severity: Literal["error", "warning"] = "error"

    @property
    def file(self) -> str:
        return self.span.file.name

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    @property
    def place(self) -> str:
        file = self.span.file
        if file.sheet:
            return f"{file.path}, sheet {file.sheet}, cell {self.span.cell}"
        return f"{self.file}:{self.line}:{self.column}"

    def as_json(self) -> dict[str, str | int]:
        keys, file = ("file", "line", "column", "severity", "code", "message", "hint"), self.span.file
        in_workbook = {"file": file.path, "sheet": file.sheet, "cell": self.span.cell} if file.sheet else {}
        return {key: getattr(self, key) for key in keys} | in_workbook

    def __str__(self) -> str:
        place = f"{self.place}: " if self.file else ""
        return f"{place}{self.severity}[{self.code}]: {self.message} {self.hint}".rstrip()


@dataclass(frozen=True)
class Clash(Problem):
    """Two house rules that disagree, with what a front end needs to offer the ways out."""

    ids: tuple[str, ...] = ()
    setting: str = ""  # such as `OPTION=5`, if `--set` can settle it


class Problems:
    """Gathers the problems of one run, each once."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, int, str], Problem] = {}
        self._counts = {"error": 0, "warning": 0}
        self._explanations: list[Problem] = []

    def add(self, problem: Problem) -> None:
        # Anything without a place of its own is told apart by its message.
        # So are the rules that one deck breaks.
        is_placed = problem.span.end and problem.code != "illegal-deck"
        what = problem.code if is_placed else problem.message
        key = problem.file, problem.span.start, what
        if key in self._found:
            return
        self._counts[problem.severity] += 1
        if self._counts[problem.severity] <= limits.PROBLEMS:
            self._found[key] = problem
        elif problem.severity == "error":
            message = f"There are more than {limits.PROBLEMS} errors, so checking stopped here."
            raise RulesetError([*self.in_order(), Problem(problem.span, "limit", message, "Mend these first.")])

    def error(self, span: Span, code: str, message: str, hint: str = "") -> None:
        self.add(Problem(span, code, message, hint))

    def warning(self, span: Span, code: str, message: str, hint: str = "") -> None:
        self.add(Problem(span, code, message, hint, "warning"))

    def explain(self, *explanations: Problem) -> None:
        """Notes what may be the cause of errors. It is told after them, and not at all if there are none."""
        self._explanations += (problem for problem in explanations if problem not in self._explanations)

    @property
    def has_errors(self) -> bool:
        return self._counts["error"] > 0

    def in_order(self) -> list[Problem]:
        found = sorted(self._found.values(), key=lambda p: (p.span.file.layer, p.file, p.span.start))
        return found + self._explanations if self.has_errors else found

    def raise_errors(self) -> None:
        if self.has_errors:
            raise RulesetError(self.in_order())


def refuse(code: str, message: str, hint: str = "") -> NoReturn:
    """Stops with a problem that has no line to point at."""
    raise RulesetError([Problem(NOWHERE, code, message, hint)])


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint that offers the nearest name, or else lists the names if they are few."""
    names = list(dict.fromkeys(known))
    if (match := nearest(name, names)) is not None:
        return f"Did you mean `{match}`?"
    if otherwise or not 0 < len(names) <= 24:
        return otherwise
    return f"Choose from: {', '.join(names)}."


class RulesetError(Exception):
    """A ruleset, house rule, position or scenario can't be used as written."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(problems)
        self.problems = list(problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class RuleError(Exception):
    """A rule failed in play. `chain` lists what led there, outermost first.

    It may tell any secret of the game. `runtime.faults.concealed` gives what a player may read.
    """

    public_span: Span | None = None  # where to point a player, if the true place would name a piece

    def __init__(self, problem: Problem, chain: Sequence[str] = (), values: Sequence[tuple[str, str]] = ()) -> None:
        super().__init__(problem, chain, values)
        self.problem = problem
        self.chain = list(chain)
        self.values = dict(values)
        self.file = problem.file
        self.line = problem.line

    def __str__(self) -> str:
        return str(self.problem)


class IllegalMove(ValueError):
    """A move can't be made now. The message says why not, and the state is unchanged."""

    def __str__(self) -> str:
        return str(self.args[0])  # a second argument holds the details, for the package's own tools
