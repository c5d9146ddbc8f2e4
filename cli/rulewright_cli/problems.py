"""Shows a problem with its line, the spot marked, and the fix."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from typing import TextIO

from rulewright.problems import Problem, RuleError, Span
from rulewright_cli import output
from rulewright_cli.clashes import ways_out
from rulewright_cli.output import counted, styled, write

HAS_ERRORS = 1
WRONG_USAGE = 2
INTERRUPTED = 130
_LONGEST_LINE = 120
_MARGINS = 10  # for the line's number, and the frame that the table puts round a problem
_MOST_PLACES = 12
_OF_MANY_CELLS = ("cell-error", "csv-row")  # one cause, though each cell of the column reads differently
Line = tuple[str, ...]
Notes = Sequence[tuple[str, str]]  # each a label and a text


def show_problems(problems: Sequence[Problem], stream: TextIO | None = None) -> None:
    """Each problem, with an empty line after it. The default stream is standard error."""
    for problem, others in gathered(problems):
        show_problem(problem, stream, last=others)


def gathered(problems: Sequence[Problem]) -> Iterator[tuple[Problem, Notes]]:
    """One slip in a declaration is wrong at every use, so a message is shown once, with its other places."""
    alike: dict[object, list[Problem]] = {}
    for problem in problems:
        text = "" if problem.code in _OF_MANY_CELLS else problem.span.text
        alike.setdefault((problem.code, problem.message, problem.hint, text), []).append(problem)
    for first, *others in alike.values():
        places = [_place_in_file(other.span) if other.file == first.file else str(other.span) for other in others]
        places = list(dict.fromkeys(places))
        listed = ", ".join(places[:_MOST_PLACES])
        if len(places) > _MOST_PLACES:
            listed += f" and {len(places) - _MOST_PLACES} more"
        yield first, [("also at", listed), *ways_out(first)]


def _place_in_file(span: Span) -> str:
    return f"cell {span.cell}" if span.file.sheet else f"line {span.line}"


def show_problem(problem: Problem, stream: TextIO | None = None, notes: Notes = (), last: Notes = ()) -> None:
    """With notes before the hint, and after it."""
    for line in (*problem_lines(problem, notes, last), ()):
        write(stream or sys.stderr, *line)


def show_fault(error: RuleError, stream: TextIO | None = None) -> None:
    """A rule that failed in play, with the values involved and what led there."""
    for line in problem_lines(error.problem, fault_notes(error)):
        write(stream or sys.stderr, *line)


def fault_notes(error: RuleError) -> Notes:
    values = [("value", f"{name} is {value}") for name, value in error.values.items()]
    return [*values, *(("during", link) for link in error.chain)]


def file_trouble(error: OSError) -> str:
    return f"`{error.filename}`: {error.strerror}." if error.filename else str(error)


def exit_status(problems: Sequence[Problem]) -> int:
    """For a command that these problems have stopped. A bad setting is the caller's mistake, not the ruleset's."""
    return WRONG_USAGE if any(problem.code == "bad-setting" for problem in problems) else HAS_ERRORS


def tally(problems: Sequence[Problem]) -> str:
    """Such as `2 errors and 1 warning`."""
    counts = {kind: sum(problem.severity == kind for problem in problems) for kind in ("error", "warning")}
    return " and ".join(counted(number, kind) for kind, number in counts.items() if number) or "no problems"


def problem_lines(problem: Problem, notes: Notes = (), last: Notes = ()) -> Iterator[Line]:
    colour = "red" if problem.severity == "error" else "yellow"
    heading = styled(f"{problem.severity}[{problem.code}]", colour, bold=True)
    yield heading, styled(f": {problem.message}", bold=True)
    margin = " " * len(str(problem.line))
    if problem.file:
        yield styled(f"{margin}--> ", "blue"), problem.place
    before, marked, after = _excerpt(problem.span)
    if problem.span.end and (before or marked or after):
        yield (styled(f"{margin} |", "blue"),)
        yield styled(f"{problem.line} | ", "blue"), before, marked, after
        carets = styled("^" * max(1, output.columns(marked)), colour, bold=True)
        yield styled(f"{margin} | ", "blue"), " " * output.columns(before), carets
    for label, text in (*notes, ("hint", problem.hint), *last):
        if text:
            yield styled(f"{margin} = ", "blue"), styled(f"{label}: ", bold=True), text


def _excerpt(span: Span) -> tuple[str, str, str]:
    """The span's first line in three parts, cut down to the neighbourhood of the spot."""
    text = span.file.text
    line_end = text.find("\n", span.start)
    line_end = len(text) if line_end < 0 else line_end
    end = max(span.start, min(span.end, line_end))
    parts = text[span.start - span.column + 1 : span.start], text[span.start : end], text[end:line_end].rstrip()
    before, marked, after = (part.replace("\t", "    ").replace("\u2028", "↵") for part in parts)
    # A line that the terminal wraps would part from its marks.
    columns = shutil.get_terminal_size((_LONGEST_LINE + _MARGINS, 24)).columns
    room = max(30, min(_LONGEST_LINE, columns - _MARGINS))
    if len(before + marked + after) > room:
        most_before, most_after = room * 2 // 5, room // 4
        before = before if len(before) <= most_before else "..." + before[3 - most_before :]
        after = after if len(after) <= most_after else after[: most_after - 3] + "..."
        if len(before + marked + after) > room:
            marked, after = marked[: room - len(before) - 3], "..."
    return before, marked, after
