"""Turns the name that a problem suggests into an edit."""

import re

from rulewright.language import syntax
from rulewright.model.semantics import SemanticModel
from rulewright.problems import Problem, Span
from rulewright.spelling import nearest
from rulewright_cli.language_server.places import WORD, line_at, written

_SUGGESTED = re.compile(r"(?:Did you mean|It still works, but write) (`[^`]+`(?: or `[^`]+`)*)[?.]")
_REPLACEMENT = re.compile(r"(?:Write|Say whose, as in) `([^`]+)`\.")
_WHOLE = ("wrong-type", "former-name", "unused-column", "unknown-card", "missing-file", "unknown-key", "unknown-part")


def fixes_for(problem: Problem, model: SemanticModel) -> list[tuple[Span, str]]:
    """Each stretch to replace, with its new text. The model may be a few keystrokes old."""
    if (plain := _REPLACEMENT.match(problem.hint)) and _takes_its_place(plain[1], problem):
        file, start, end = problem.span
        is_turned_round = file.text[start : end + 1] == plain[1][::-1] != plain[1]  # only half of `=>` is marked
        return [(Span(file, start, end + is_turned_round), plain[1])]
    found = _SUGGESTED.search(problem.hint)
    names = re.findall(r"`([^`]+)`", found[1]) if found and problem.span.end else []
    spans = (
        _reworded(problem, name, model) if problem.code == "syntax" else _meant_for(problem, name) for name in names
    )
    return [(span, name) for span, name in zip(spans, names, strict=True) if span]


def _takes_its_place(text: str, problem: Problem) -> bool:
    """As `==` does for `=`, and `count(me.hand)` for `me.hand`. Other such hints only show a form."""
    slip = written(problem.span)
    if problem.code == "syntax":
        return bool(re.fullmatch(r"[=<>&|!]+", slip) and re.fullmatch(r"[=<>!]+|and|or", text))
    return bool(slip) and bool(re.fullmatch(rf"me\.{re.escape(slip)}|\w+\({re.escape(slip)}\)", text))


def _reworded(problem: Problem, text: str, model: SemanticModel) -> Span | None:
    """What is suggested for a text that doesn't parse is one word, or else the whole of it."""
    if text in (*syntax.RESERVED, *syntax.STEP_WORDS) or "doesn't fit here" not in problem.message:
        return _meant_for(problem, text) if text.isidentifier() else None
    passage = model.passage_at(problem.file, problem.line, problem.span.column)
    if passage is None or passage.span.file.text != problem.span.file.text:
        return None
    inner = re.fullmatch(r"""(?:["']|[>|][-+]?\s+)?(.*?)["']?\s*""", written(passage.span), re.DOTALL)
    assert inner
    return Span(problem.span.file, *(passage.span.start + at for at in inner.span(1)))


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
