"""Splits a sheet into cells, finds its row of headings, and says what each column gives."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from rulewright import limits
from rulewright.problems import Problems, SourceFile, Span, suggest
from rulewright.source.nodes import Scalar
from rulewright.source.separators import with_line_feeds
from rulewright.source.workbooks import width_of
from rulewright.source.yaml_reader import clean

COPIES = ("count", "qty", "quantity")
_NAMES = ("name", "title", "label")
_FOREIGN_NAMES = ("nom", "nombre", "nome", "naam", "namn", "navn", "nazwa", "titre", "titel", "título", "titolo")
_FOREIGN_NAMES_IN_OTHER_SCRIPTS = ("название", "имя", "名前", "名称", "이름", "שם", "الاسم")
_ROWS_ABOVE_HEADER = 30
_RULED = re.compile(r"[-=`~*]{3,}")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")


class Header(NamedTuple):
    """A sheet's row of headings."""

    separator: str
    place: int  # how many rows are above it
    cells: list[Scalar]


def with_row_ends(file: SourceFile) -> SourceFile:
    """So that a line feed ends each row, and no other break does."""
    text = file.text if "\n" in file.text.strip() or file.sheet else with_line_feeds(file.text)
    return replace(file, text=text.replace("\x85", "\u2028"))  # a line break, and no stray control code


def rows_of(file: SourceFile, separator: str, problems: Problems) -> Iterator[list[Scalar]]:
    """The csv module can't say where a cell was, and a problem must point at it."""
    stop = re.escape(separator)
    pattern = re.compile(rf' *+"((?:[^"]++|"")*+)" *(?=[{stop}\n]|\Z)|([^{stop}\n]*)')
    text, at = file.text, 0
    cells: list[Scalar] = []
    while at <= len(text):
        match = pattern.match(text, at)
        assert match is not None
        group = 1 if match[1] is not None else 2
        written = match[group]
        start = match.start(group) + len(written) - len(written.lstrip())
        written = written.strip()
        span = Span(file, start, start + len(written))
        if group == 2 and written.startswith('"') and written.count('"') % 2:
            problems.error(span, "unclosed", "A quote opens here and is never closed.", "Close the quote.")
        written = written.replace('""', '"') if group == 1 else written
        cells.append(Scalar(clean(with_line_feeds(_INVISIBLE.sub("", written))), span))
        if len(cells) > limits.LIST_LENGTH:
            message = f"This row has more cells than the limit of {limits.LIST_LENGTH:,}."
            problems.error(span, "too-large", message, "Delete the columns that aren't needed.")
            return
        at = match.end() + 1
        if text[match.end() : at] != separator:
            yield cells
            cells = []


def possible_headers(file: SourceFile, most_rows: int = _ROWS_ABOVE_HEADER) -> Iterator[Header]:
    """Each of the first rows, split by each separator that the file might have."""
    for separator in "," if file.sheet else ",;\t|":
        for place, cells in enumerate(islice(rows_of(file, separator, Problems()), most_rows)):
            yield Header(separator, place, cells)


def rows_under(header: Header, problems: Problems) -> Iterator[list[Scalar]]:
    """But for blank rows, ruled lines, banners, and the headings where they come again."""
    headings = [cell.text for cell in header.cells]
    for cells in islice(rows_of(header.cells[0].span.file, header.separator, problems), header.place + 1, None):
        texts = [cell.text for cell in cells]
        is_ruled = all(map(_RULED.fullmatch, filter(None, texts)))
        if any(texts) and texts != headings and not is_ruled and not _is_banner(cells, headings):
            yield cells


def _is_banner(cells: Sequence[Scalar], headings: Sequence[str]) -> bool:
    """Whether the row is one cell, merged across several headed columns."""
    at, *others = (at for at, cell in enumerate(cells) if cell.text)
    return not others and sum(map(bool, headings[at : at + width_of(cells[at], at)])) > 1


def side_table(header: Header, name_at: int | None) -> int:
    """Where a table of sums starts: past an empty heading, with one of the list's own again. Else where the row ends.

    One that has the name's heading is more of the list, set beside it, and is not to be passed over.
    """
    headings = [folded_heading(cell.text) for cell in header.cells]
    for at in range(1, len(headings)):
        if headings[at] and not headings[at - 1]:
            own, beside = set(headings[:at]), set(filter(None, headings[at:]))
            if own & beside and (name_at is None or (name_at < at and headings[name_at] not in beside)):
                return at
    return len(headings)


def folded_heading(heading: str) -> str:
    return re.sub(r"[\s_-]+", "_", heading.strip().casefold())


def name_headings(noun: str) -> list[str]:
    """Those that serve for `name`, best first. `noun` is what the rows are, such as `unit`."""
    nouns = [folded_heading(noun), "card"]
    usual = [f"{one}{gap}{word}" for word in _NAMES[:2] for one in nouns for gap in ("_", "")]
    return ["name", *usual, *_NAMES[1:], *nouns, *_FOREIGN_NAMES, *_FOREIGN_NAMES_IN_OTHER_SCRIPTS]


class Headings:
    """Which heading gives which key of a row."""

    def __init__(self, keys: Sequence[str], names: Sequence[str], given: Mapping[str, str]) -> None:
        """`names` are the headings that serve for `name`. `given` has the ruleset's own, by key."""
        self._usual = dict.fromkeys(COPIES * ("copies" in keys), "copies") | {folded_heading(key): key for key in keys}
        self._given = {folded_heading(heading): key for key, heading in given.items() if key != "name"}
        self._own_name = [folded_heading(given["name"])] if "name" in given else []
        self._names = [*self._own_name, *names]

    def find(self, file: SourceFile, needed: str) -> Header | None:
        """The row with the most known headings, among those that have the `needed` key if any has."""
        known = {*self._usual, *self._given, *self._names}
        sure = {needed, *(heading for heading, key in self._given.items() if key == needed)}
        sure |= set(self._own_name * (needed == "name"))

        def merit(header: Header) -> tuple[bool, int, int]:
            headings = {folded_heading(cell.text) for cell in header.cells if cell.text}
            is_sure = bool(headings & sure)
            return is_sure, len(headings & known), 0 if is_sure else len(headings)

        best = max(possible_headers(file), key=merit, default=None)
        return best if best and merit(best)[needed == "name"] else None

    def name_column(self, header: Header) -> int | None:
        headings = [folded_heading(cell.text) for cell in header.cells]
        return next((headings.index(name) for name in self._names if name in headings), None)

    def columns(self, header: Header, problems: Problems) -> dict[int, Scalar]:
        """The key of each column that is used, at the place of its heading."""
        headings, name_at = [folded_heading(cell.text) for cell in header.cells], self.name_column(header)
        renamed = {self._given[heading] for heading in headings if heading in self._given}
        keys = {heading: key for heading, key in self._usual.items() if key not in renamed} | self._given
        name_heading = None if name_at is None else headings[name_at]
        columns: dict[int, Scalar] = {}
        end = side_table(header, name_at)
        if not any(heading in keys and heading in headings[:end] for heading in headings[end:]):
            end = len(headings)  # what comes twice is not used, so nothing is in doubt
        for cell in header.cells[end : end + 1]:
            message = f"The columns from `{cell.text}` on look like a table of their own, so they are not used."
            hint = "Move it to another sheet, or if they belong to the list, give each a heading of its own."
            problems.warning(cell.span, "unused-column", message, hint)
        for at, (heading, cell) in enumerate(zip(headings[:end], header.cells, strict=False)):
            key, is_again = keys.get(heading), heading in headings[:at]
            if any(other.text == key for other in columns.values()) or (is_again and heading == name_heading):
                message = f"Two columns are headed `{cell.text}`." if is_again else f"Two columns give `{key}`."
                hint = "Give one another heading, or start it with `x-` for a note."
                problems.error(cell.span, "duplicate-key", message, hint)
            elif key is not None:
                columns[at] = Scalar(key, cell.span)
            elif heading and at != name_at and not cell.text.lower().startswith("x-"):
                otherwise = "Declare it under `fields`, name it under `headings`, or start it with `x-` for a note."
                hint = suggest(heading, ["name", *keys.values()], otherwise)
                message = f"The column `{cell.text}` is not a field, so it is not used."
                problems.warning(cell.span, "unused-column", message, hint)
        return columns
