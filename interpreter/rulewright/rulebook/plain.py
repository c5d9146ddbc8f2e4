"""Writes a rulebook as wrapped text or as Markdown. A ruleset's words never become markup or control codes."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence

from rulewright.rulebook.book import BoardMap, Book, BookEntry, BookTable, Bullet

_UNSAFE = re.compile("[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069]")
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$#]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|:(?=//)|(?<=www)\.")
_NARROWEST = 20
_NARROWEST_LAST_COLUMN = 36
_LONGEST_FACT = 30


def tidy(text: str) -> str:
    """On one line, without control codes or marks that turn the direction of writing round."""
    return " ".join(_UNSAFE.sub("\ufffd", text).split())


def picture_lines(picture: BoardMap) -> list[str]:
    step = max(len(spot.name + spot.note) for spot in picture.spots) + 2
    lines = [""] * (max(spot.y for spot in picture.spots) + 1)
    for spot in sorted(picture.spots, key=lambda spot: spot.x):
        lines[spot.y] = lines[spot.y].ljust(spot.x * step) + spot.name + spot.note
    return lines if picture.hexes else lines[::2]


def text_lines(book: Book, width: int) -> Iterator[str]:
    text = _TextWriter(max(width, _NARROWEST))
    yield from text.heading(book.title, "=")
    yield from text.wrapped(book.subtitle)
    if book.text:
        yield from ("", *text.wrapped(book.text))
    for section in book.sections:
        yield from ("", *text.heading(section.title, "-"))
        is_long = any(isinstance(part, BookEntry) and (part.parts or len(part.points) > 1) for part in section.parts)
        for at, part in enumerate(section.parts):
            if at and is_long:
                yield ""
            yield from text.part(part, 0)


class _TextWriter:
    """Writes a book as plain text, wrapped to a width."""

    def __init__(self, width: int) -> None:
        self.width = width

    def wrapped(self, text: str, indent: int = 0, lead: str = "", hang: int = 0) -> list[str]:
        margin = " " * min(indent, self.width // 3)
        rest = margin + " " * (hang or len(lead))
        return textwrap.wrap(
            tidy(text), self.width, initial_indent=margin + lead, subsequent_indent=rest, break_on_hyphens=False
        )

    def heading(self, text: str, rule: str) -> list[str]:
        lines = self.wrapped(text)
        return [*lines, rule * max(map(len, lines), default=0)]

    def part(self, part: BookEntry | BookTable | BoardMap | str, indent: int) -> Iterator[str]:
        if isinstance(part, str):
            yield from self.wrapped(part, indent)
        elif isinstance(part, BookTable):
            yield from self.table(part, indent)
        elif isinstance(part, BoardMap):
            lines = [(" " * indent + line).rstrip() for line in picture_lines(part)]
            if max(map(len, lines)) <= self.width:
                yield from ("", *lines)
        else:
            head = part.title + (f" [{part.mark}]" if part.mark else "")
            yield from self.wrapped(f"{head}: {part.text}" if part.text else head, indent, hang=4)
            yield from self.points(part.points, indent + 4)
            for inner in part.parts:
                yield from self.part(inner, indent + 4)

    def points(self, points: Sequence[Bullet], indent: int) -> Iterator[str]:
        for point in points:
            # Where there is no room to indent any further, each level gets one more dash.
            levels = 1 + max(indent - self.width // 3 + 1, 0) // 2
            yield from self.wrapped(point.text, indent, "-" * min(levels, self.width // 3) + " ")
            yield from self.points(point.under, indent + 2)

    def table(self, table: BookTable, indent: int) -> Iterator[str]:
        """In columns, of which the last may wrap. Where they don't fit, each row is a paragraph."""
        rows = [[" / ".join(map(tidy, lines_of(cell))) for cell in row] for row in (table.headings, *table.rows)]
        widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
        yield ""
        if self.width - indent - sum(widths[:-1]) >= min(widths[-1], _NARROWEST_LAST_COLUMN):
            for row in rows:
                lead = "".join(cell.ljust(width) for cell, width in zip(row[:-1], widths, strict=False))
                yield from self.wrapped(row[-1], indent, lead) or [" " * indent + lead.rstrip()]
            return
        for row in rows[1:]:
            yield from self.wrapped(_as_paragraph(rows[0], row), indent, "- ")


def _as_paragraph(headings: list[str], row: list[str]) -> str:
    """Such as `axe (cost 3, heavy): Chops wood.`"""
    facts, sentences = [], []
    for heading, cell in zip(headings[1:], row[1:], strict=True):
        if len(cell) > _LONGEST_FACT or cell.endswith("."):
            sentences.append(cell)
        elif cell:
            facts.append(heading.lower() if cell == "yes" else f"{heading.lower()} {cell}")
    head = f"{row[0]} ({', '.join(facts)})" if facts else row[0]
    return f"{head}: {' '.join(sentences)}" if sentences else head


def markdown(book: Book) -> str:
    blocks = [f"# {_escaped(book.title)}", _escaped(book.subtitle), _escaped(book.text)]
    for section in book.sections:
        blocks.append(f"## {section.title}")
        blocks += ("\n".join(_markdown(part)) for part in section.parts)
    return "\n\n".join(filter(None, blocks)) + "\n"


def _escaped(text: str) -> str:
    """A number at the start would otherwise begin a list."""
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", _MARKUP.sub(r"\\\g<0>", tidy(text)))


def _markdown_cell(text: str) -> str:
    return "<br>".join(map(_escaped, lines_of(text)))


def lines_of(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]


def _markdown(part: BookEntry | BookTable | BoardMap | str) -> Iterator[str]:
    if isinstance(part, str):
        yield _escaped(part)
    elif isinstance(part, BookTable):
        headings, *rows = (f"| {' | '.join(map(_markdown_cell, row))} |" for row in (part.headings, *part.rows))
        yield from (headings, "|" + " --- |" * len(part.headings), *rows)
    elif isinstance(part, BoardMap):
        yield from ("```text", *picture_lines(part), "```")
    else:
        mark = f" *({_escaped(part.mark)})*" if part.mark else ""
        yield f"**{_escaped(part.title)}.**{mark} {_escaped(part.text)}".rstrip()
        if part.points:
            yield from ("", *_bullets(part.points, ""))
        for inner in part.parts:
            yield ""
            yield from (f"> {line}".rstrip() if isinstance(inner, BookEntry) else line for line in _markdown(inner))


def _bullets(points: Sequence[Bullet], indent: str) -> Iterator[str]:
    for point in points:
        yield f"{indent}- {_escaped(point.text)}"
        yield from _bullets(point.under, indent + "  ")
