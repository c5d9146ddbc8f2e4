"""Completes on a line that the last analysis has not seen, without waiting for the next."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from rulewright.language.parser import Start
from rulewright.language.types import FLAG
from rulewright.model.analysis import Analysis
from rulewright.model.definition_kinds import DefinitionKind as Kind
from rulewright.model.scope import Scope
from rulewright.model.semantics import Passage
from rulewright.problems import SourceFile, Span
from rulewright_cli.language_server.completing_code import in_passage
from rulewright_cli.language_server.key_paths import KeyPath
from rulewright_cli.language_server.offers import Completion
from rulewright_cli.language_server.places import Cursor, line_at, written

_IN_PLAY = ("formulas", "phases", "groups", "actions", "effects", "rules", "endings", "invariants", "measures")
_STEP_LISTS = ("do", "then", "else")


def on_new_line(analysis: Analysis, then: SourceFile, cursor: Cursor, path: KeyPath) -> list[Completion] | None:
    """`then` is the file as the analysis saw it. None if only a new one can tell."""
    if not path.keys or any(mark in path.value for mark in ":;{}\n"):
        return None
    key, scope = path.keys[-1], _of_neighbour(analysis, then, cursor, path)
    chain = re.search(r"(?<![\w.])(\w+)(?:\.\w+)*\.$", path.value)
    if scope is None and chain and _is_the_same_anywhere(chain[1], analysis):
        scope = Scope()
    is_begun = cursor.offset > cursor.word.start and not path.value.endswith(".") and then.text != cursor.file.text
    if scope is None and not (is_begun and path.keys[0] in _IN_PLAY):
        return None
    start: Start = "step" if key in _STEP_LISTS else "binding" if key == "for" else "expression"
    expected = FLAG if key in ("if", "while") or path.keys[-2:-1] == ("requires",) else None
    offers = in_passage(analysis, Passage(cursor.word, start, scope or Scope()), path.value, "", expected)
    # Without a scope the locals are missing, but they will have come by the word's next letter.
    return [replace(offer, is_provisional=scope is None) for offer in offers] or None


def _is_the_same_anywhere(name: str, analysis: Analysis) -> bool:
    locals_ = (one for one in analysis.model.definitions if one.kind in (Kind.LOCAL, Kind.CHOICE, Kind.PARAMETER))
    return name == "me" or all(one.name != name for one in locals_)


def _of_neighbour(analysis: Analysis, then: SourceFile, cursor: Cursor, path: KeyPath) -> Scope | None:
    """Requirements share a scope. A step has that of the next, or of the last if that brings no new name."""
    line = line_at(cursor.file, cursor.offset)
    above, below = cursor.file.text[: line.start], cursor.file.text[line.end :]
    opening = re.match(r" *(?:- )?", cursor.before_word)
    assert opening
    is_step = opening[0].endswith("- ") and any(key in _STEP_LISTS for key in path.keys[-2:])
    is_requirement = path.keys[-2:-1] == ("requires",) and "{" not in cursor.before_word
    if not (is_step or is_requirement) or not (then.text.startswith(above) and then.text.endswith(below)):
        return None
    lines = [line_at(then, start) for start in then.line_starts]
    later = _sibling((one for one in lines if one.start > len(then.text) - len(below)), opening[0])
    earlier = _sibling((one for one in reversed(lines) if one.start < len(above)), opening[0])
    passages = analysis.model.passages_in(cursor.path)
    if is_requirement:
        conditions = (_condition_in(passages, one) for one in (earlier, later) if one)
        return next((one.scope for one in conditions if one), None)
    if later and re.match(r"\s*- (?:if: |for: |while: |[^:]*$)", written(later)) and (found := _on(passages, later)):
        return found.scope
    is_plain = earlier and not re.search(r"[:;]|\b(?:let|chooses?|targets?)\s", written(earlier))
    return found.scope if earlier and is_plain and (found := _on(passages, earlier)) else None


def _sibling(lines: Iterable[Span], opening: str) -> Span | None:
    """The first that opens alike, with nothing but deeper lines before it."""
    indent = len(opening) - len(opening.lstrip())
    for line in lines:
        text = written(line)
        if text.strip() and not text.lstrip().startswith("#") and len(text) - len(text.lstrip()) <= indent:
            return line if text.startswith(opening) else None
    return None


def _on(passages: list[Passage], line: Span) -> Passage | None:
    return next((one for one in passages if line.start <= one.span.start <= line.end), None)


def _condition_in(passages: list[Passage], line: Span) -> Passage | None:
    """A requirement's: on its own line, or as the `that` just under it."""
    under = line_at(line.file, min(line.end + 1, len(line.file.text)))
    if written(under).lstrip().startswith("that:") and written(line).rstrip().endswith(":"):
        return _on(passages, under)
    return None if "${" in written(line) else _on(passages, line)
