"""Places as the checker and the editor each name them. One counts characters, and the other mostly UTF-16 units."""

from __future__ import annotations

import os
import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from rulewright.problems import SourceFile, Span

WORD = re.compile(r"\w+")


@lru_cache(4096)
def real_path(name: str | Path) -> Path:
    return Path(os.path.realpath(name))


def line_at(file: SourceFile, offset: int) -> Span:
    """Without its line feed."""
    end = file.text.find("\n", offset)
    return Span(file, file.text.rfind("\n", 0, offset) + 1, len(file.text) if end < 0 else end)


def written(span: Span) -> str:
    return span.file.text[span.start : span.end]


def changed_stretch(old: str, new: str) -> tuple[int, int, int]:
    """Where two texts begin to differ, and where that ends in the old one and in the new."""
    start = _shared_start(old, new)
    tail = _shared_start(old[start:][::-1], new[start:][::-1])
    return start, len(old) - tail, len(new) - tail


def _shared_start(a: str, b: str) -> int:
    return bisect_left(range(1, min(len(a), len(b)) + 1), True, key=lambda length: a[:length] != b[:length])


@dataclass(frozen=True)
class Cursor:
    """A place between two characters of a file."""

    file: SourceFile
    offset: int

    @property
    def path(self) -> Path:
        return Path(self.file.name)

    @property
    def place(self) -> tuple[str, int, int]:
        """As the semantic model is asked."""
        span = Span(self.file, self.offset, self.offset)
        return self.file.name, span.line, span.column

    @cached_property
    def word(self) -> Span:
        """The name that it is in or beside. It may be empty."""
        line = line_at(self.file, self.offset)
        words = (found.span() for found in WORD.finditer(self.file.text, line.start, line.end))
        touched = next((ends for ends in words if ends[0] <= self.offset <= ends[1]), (self.offset, self.offset))
        return Span(self.file, *touched)

    @property
    def before_word(self) -> str:
        """On its line."""
        return self.file.text[line_at(self.file, self.offset).start : self.word.start]


@dataclass(frozen=True)
class ColumnUnits:
    """Converts to and from the units that were agreed with the editor."""

    codec: PositionCodec

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.file, span.start), self.position(span.file, span.end))

    def position(self, file: SourceFile, offset: int) -> types.Position:
        offset = min(offset, len(file.text))
        line = Span(file, offset, offset).line - 1
        return types.Position(line, self.units(file.text[file.line_starts[line] : offset]))

    def units(self, text: str) -> int:
        return len(text) if text.isascii() else int(self.codec.client_num_units(text))

    def cursor(self, file: SourceFile, position: types.Position) -> Cursor:
        """One past the end of a line or of the file is at that end."""
        if position.line >= len(file.line_starts):
            return Cursor(file, len(file.text))
        _, offset, end = line_at(file, file.line_starts[position.line])
        left = position.character
        while offset < end and left > 0:
            left -= self.units(file.text[offset])
            offset += 1
        return Cursor(file, offset)
