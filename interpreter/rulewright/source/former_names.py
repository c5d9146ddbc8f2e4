"""Keeps files working that use a name which the rules list under `former_names`.

Only the checker can tell what a word means where it stands. So the files are read as they are, and wherever that gives
a problem at a former name, they are read again with the new one in its place. Nothing on the disk changes.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, NamedTuple, TypeVar

from rulewright.problems import Problem, Problems, RulesetError, SourceFile, Span, suggest
from rulewright.source.cells import field_type, items_of
from rulewright.source.deck_lists import folded
from rulewright.source.nodes import Map, Node, Scalar, Seq, as_map
from rulewright.source.overlay import overlaid, overlaid_texts
from rulewright.spelling import capital, plural

KEY = "former_names"
FormerNames = Mapping[str, Sequence[str]]  # the names of today, by a former one
T = TypeVar("T")

_UNKNOWN = (
    "unknown-name",
    "unknown-field",
    "unknown-type",
    "unknown-card",
    "not-there",
    "unused-column",
)
_MISUSED = ("wrong-kind", "wrong-type", "ambiguous-name")  # something else has the former name too
_MOST_READINGS = 20  # one name can hide the next, as in `old_zone.top.old_field`


def former_names(document: Map) -> FormerNames:
    listed, found = document.map(KEY), dict[str, list[str]]()
    for new in listed.entries:
        for old in listed.scalars(new):
            found.setdefault(old.text, []).append(new)
    return found


def respelt(written: str, old: str, new: str) -> str | None:
    """The new name in the form in which the old one is written: plural, or as a title. None if that is not it."""
    if written == old:
        return new
    if old.strip() and written == plural(old):
        return plural(new)
    if not folded(old) or folded(written) != folded(old):
        return None
    spaced = new.replace("_", " ") if " " in written else new
    return capital(spaced) if written[0].isupper() and old[0].islower() else spaced


class FilesRead(NamedTuple, Generic[T]):
    """What came of reading some files once."""

    value: T | None  # None if the problems left nothing
    problems: list[Problem]
    former: FormerNames
    clues: Sequence[Problem] = ()  # more problems, which only serve to find former names

    def or_raise(self) -> T:
        if self.value is None:
            raise RulesetError(self.problems)
        return self.value


@dataclass
class Respelling:
    """The former names that were found in some files, and what stands in for each."""

    # For each stretch of a file as it is written: the texts that are still to be tried there, the current one first.
    _tries: dict[str, dict[tuple[int, int], list[str]]] = field(default_factory=dict)
    _written: dict[str, SourceFile] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return any(any(tries.values()) for tries in self._tries.values())

    def read(self, attempt: Callable[[], FilesRead[T]]) -> FilesRead[T]:
        """The problems are in the files as they are written, with a warning for each former name."""
        reading = attempt()
        for _ in range(_MOST_READINGS):
            if not reading.former or not self._learn(reading):
                break
            with overlaid({**overlaid_texts(), **{name: self._text(name) for name in self._tries}}):
                reading = attempt()
        if not self:
            return reading
        problems = [replace(problem, span=self.as_written(problem.span)) for problem in reading.problems]
        return reading._replace(problems=[*self._warnings(), *problems])

    def as_written(self, span: Span) -> Span:
        """The place in the file itself, of a place in the text that stood in for it."""
        if span.file.name not in self._tries:
            return span
        start, end, shift = span.start, span.end, 0
        for first, last, text in self._edits(span.file.name):
            if span.start >= first + shift:
                beyond = span.start - (first + shift + len(text))
                start = first if beyond < 0 else last + beyond
            if span.end > first + shift:
                end = last + max(span.end - (first + shift + len(text)), 0)
            shift += len(text) - (last - first)
        return Span(self._written[span.file.name], start, end)

    def _edits(self, name: str) -> list[tuple[int, int, str]]:
        return sorted((*place, texts[0]) for place, texts in self._tries[name].items() if texts)

    def _text(self, name: str) -> str:
        written, parts, at = self._written[name].text, list[str](), 0
        for start, end, text in self._edits(name):
            parts += written[at:start], text
            at = end
        return "".join([*parts, written[at:]])

    def _learn(self, reading: FilesRead[T]) -> bool:
        """Whether the problems give anything new to try."""
        troubled = {
            (span.file.name, span.start, span.end): (span, problem.code)
            for problem in (*reading.problems, *reading.clues)
            if (problem.code in _UNKNOWN or problem.severity == "error") and os.path.isfile(problem.file)
            for span in [self.as_written(problem.span)]
        }
        is_new = False
        for (name, start, end), (span, code) in troubled.items():
            tries = self._tries.get(name, {})
            if (start, end) in tries:
                # The last new name stays if it is known, since then its problem says more than the old one's.
                if len(texts := tries[start, end]) > (code in _MISUSED):
                    del texts[0]
                    is_new = True
            elif code not in _UNKNOWN + _MISUSED or any(
                texts and start < last and first < end for (first, last), texts in tries.items()
            ):
                continue
            elif texts := list(_respellings(span.file.text[start:end], reading.former, in_part=code in _UNKNOWN)):
                self._written.setdefault(name, span.file)
                self._tries.setdefault(name, {})[start, end] = texts
                is_new = True
        return is_new

    def _warnings(self) -> Iterator[Problem]:
        for name, file in self._written.items():
            for start, end, text in self._edits(name):
                yield former_name_warning(Span(file, start, end), text)


def former_name_warning(span: Span, new: str) -> Problem:
    message = f"`{span.text}` is now called `{new}`."
    return Problem(span, "former-name", message, f"It still works, but write `{new}`.", "warning")


def _respellings(written: str, former: FormerNames, in_part: bool) -> Iterator[str]:
    """A part may be the name, as in `phases.deal`, `gem_2`, `canal1` or `red_7 face_up`."""
    pairs = [(old, new) for old, news in former.items() for new in news]
    yield from filter(None, (respelt(written, old, new) for old, new in pairs))
    for old, new in pairs if in_part else ():
        parts = re.split(rf"(?<![^\W_]){re.escape(old)}(?![^\W\d_])", written) if old and old in written else []
        if len(parts) > 1 and any(parts):
            yield new.join(parts)


def add_former_names(document: Map, top: Map, problems: Problems) -> None:
    """Joins one layer's list to the game's, once its edits are made."""
    own = top.map(KEY)
    if not own.entries:
        return
    known = {name for key, node in document.entries.items() if key != KEY for name in _names_in(node)}
    listed = document.map(KEY)
    for key, _ in own.pairs():
        if key.text not in known:
            is_backwards = any(old.text in known for old in own.scalars(key.text))
            hint = "The new name comes first, and the former one after the colon."
            hint = hint if is_backwards else suggest(key.text, sorted(known), "If it is gone, delete this line.")
            problems.warning(key.span, "stray-former-name", f"Nothing in the rules is called `{key.text}`.", hint)
        if top is not document:
            listed.put(key, Seq([*listed.list(key.text), *own.list(key.text)], key.span))
    document.put(top.keys[KEY], listed)


def _names_in(node: Node) -> Iterator[str]:
    if isinstance(node, Scalar):
        yield from re.findall(r"\w+", node.text)
    elif isinstance(node, Seq):
        for item in node.items:
            yield from _names_in(item)
    elif isinstance(node, Map):
        for key, value in node.entries.items():
            yield key
            yield from _names_in(value) if key != "text" else ()


def check_former_words(document: Map, problems: Problems) -> None:
    """A field of the type `word` takes any word, so a former one in a house rule's row would pass for a new one."""
    if not (former := former_names(document)):
        return
    owners = [("components", "fields", "table"), ("boards", "fields", "cells"), ("boards", "path_fields", "paths")]
    words: dict[str, list[Scalar]] = {}  # fields of one name share their words
    for section, fields, rows in owners:
        for owner in map(as_map, document.map(section).entries.values()):
            for name in owner.map(fields).entries:
                if field_type(owner.map(fields), name) in ("word", "list of word"):
                    values = filter(None, (as_map(row).get(name) for row in owner.map(rows).entries.values()))
                    items = (item for value in values for item in items_of(value))
                    words.setdefault(name, []).extend(item for item in items if isinstance(item, Scalar))
    for used in words.values():
        first_layer = {word.text: word.span.file.layer for word in sorted(used, key=lambda w: -w.span.file.layer)}
        for word in used:
            for new in former.get(word.text, ()):
                if new in first_layer and first_layer[new] < first_layer[word.text]:
                    problems.warning(
                        word.span, "unknown-name", f"`{word.text}` is now called `{new}`.", f"Write `{new}`."
                    )
