"""How checking goes on past an error at which loading a game stops."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from rulewright.problems import Problem, Problems, RulesetError, Span


class TolerantProblems(Problems):
    """Where loading would stop, this closes and drops whatever follows. So both end with the same problems."""

    def __init__(self) -> None:
        super().__init__()
        self._final: list[Problem] | None = None
        self._has_failed = False

    @property
    def is_closed(self) -> bool:
        return self._final is not None

    def close(self, final: list[Problem] | None = None) -> None:
        """`final` are the problems of the error that stopped the work, if one did."""
        if self._final is None:
            self._final, self._has_failed = final or super().in_order(), bool(final)

    @property
    def has_errors(self) -> bool:
        return self._has_failed or super().has_errors

    def add(self, problem: Problem) -> None:
        if self._final is not None:
            return
        try:
            super().add(problem)
        except RulesetError as too_many:
            self.close(too_many.problems)

    def in_order(self) -> list[Problem]:
        return super().in_order() if self._final is None else self._final


def is_heard(problems: Problems) -> bool:
    """Whether a problem would still be kept, and so is worth the search for a hint."""
    return not (isinstance(problems, TolerantProblems) and problems.is_closed)


def fatal_error(problems: Problems, span: Span, code: str, message: str, hint: str) -> None:
    """An error that later ones would only follow from. If this returns, the caller goes on with a stand-in."""
    problems.error(span, code, message, hint)
    if not isinstance(problems, TolerantProblems):
        raise RulesetError(problems.in_order()) from None
    problems.close()


@contextmanager
def recovering(problems: Problems, document: Span) -> Iterator[None]:
    """With tolerant problems, checking goes on after the block, whatever limit cuts the block short."""
    try:
        yield
    except RecursionError:
        message = "Formulas, effects or phases depend on each other in too long a chain."
        fatal_error(problems, document, "limit", message, "Shorten the chain.")
    except RulesetError as error:
        if not isinstance(problems, TolerantProblems):
            raise
        problems.close(error.problems)
