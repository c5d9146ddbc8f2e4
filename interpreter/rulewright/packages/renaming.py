"""Tells of problems in a scratch folder by the names that the user knows."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from rulewright.problems import Problem, RulesetError

Names = Mapping[Path, str]  # a file comes before the folder that holds it


@contextmanager
def named_as(names: Names) -> Iterator[None]:
    try:
        yield
    except RulesetError as error:
        raise RulesetError([renamed(problem, names) for problem in error.problems]) from None


def renamed(problem: Problem, names: Names) -> Problem:
    file, message = problem.file, problem.message
    for path, name in names.items():
        file, message = file.replace(str(path), name), message.replace(str(path), name)
    span = problem.span._replace(file=replace(problem.span.file, name=file))
    return replace(problem, span=span, message=message)
