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
    def rename(text: str) -> str:
        for path, name in names.items():
            text = text.replace(str(path), name)
        return text

    span = problem.span._replace(file=replace(problem.span.file, name=rename(problem.file)))
    return replace(problem, span=span, message=rename(problem.message), hint=rename(problem.hint))
