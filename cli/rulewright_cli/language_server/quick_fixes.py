"""Turns the name that a problem suggests into an edit."""

import re

from rulewright.problems import Problem, Span
from rulewright.spelling import nearest
from rulewright_cli.language_server.places import WORD, line_at, written

_SUGGESTED = re.compile(r"(?:Did you mean|It still works, but write) (`[^`]+`(?: or `[^`]+`)*)[?.]")
_WHOLE = ("wrong-type", "former-name", "unused-column", "unknown-card", "missing-file", "unknown-key", "unknown-part")


def fixes_for(problem: Problem) -> list[tuple[Span, str]]:
    """Each stretch to replace, with its new text."""
    found = _SUGGESTED.search(problem.hint)
    names = re.findall(r"`([^`]+)`", found[1]) if found and problem.span.end else []
    return [(span, name) for name in names if (span := _meant_for(problem, name))]


def _meant_for(problem: Problem, name: str) -> Span | None:
    """A problem may mark more than the slip, as a whole move, or less, as one part of a path."""
    file, start, end = span = problem.span
    if problem.code == "not-there" and "." in name:
        line = line_at(file, start)
        paths = (found.span() for found in re.compile(r"[\w.]+").finditer(file.text, line.start, line.end))
        return next((Span(file, *ends) for ends in paths if ends[0] <= start < ends[1]), None)
    if written(span)[:1] in "'\"" and written(span)[-1:] == written(span)[:1]:
        span = Span(file, start + 1, end - 1)
    words = {word[0]: word.span() for word in WORD.finditer(file.text, span.start, span.end)}
    if problem.code in _WHOLE or len(words) == 1 or nearest(written(span), [name]):
        return span
    slip = nearest(name, words)
    return Span(file, *words[slip]) if slip else None
