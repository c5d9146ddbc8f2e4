"""Reads a deck list as players type it, or as a spreadsheet saves it, into counts by the names of rows."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from rulewright import limits
from rulewright.problems import Problems, SourceFile, Span
from rulewright.source.headings import Header, possible_headers, rows_of, rows_under
from rulewright.source.nodes import Map, Node, Scalar, Seq, as_map
from rulewright.source.row_names import label_of
from rulewright.source.separators import with_line_feeds
from rulewright.source.workbooks import is_comment, is_sound
from rulewright.source.yaml_reader import clean
from rulewright.spelling import plural

_COUNT = r"(?P<count>[-+]?\d+(?:[.,]\d+)?)"
# In the order tried. The forms that a card's own name is least likely to have come first.
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_COUNT} ?[x×*]\s+(?P<name>.+)",
        r"(?P<count>\d+),(?P<name>\d+\s*[^\W\d].*)",  # a comma between two numbers may part two cells
        r"(?P<name>.*[^\W\d]\s*\d+),(?P<count>\d+)",
        rf'"?{_COUNT}"?[\s,;|:]+(?P<name>.+)',
        rf"[x×] ?{_COUNT}\s+(?P<name>.+)",
        rf"(?P<name>.+?)(?:\s[x*]|×) ?{_COUNT}",
        rf"(?P<name>.+?)[(\[][x×]?{_COUNT}[x×]?[)\]]",
        rf'(?P<name>.+?)[\s,;|:]"?{_COUNT}[x×]?"?',
        rf"{_COUNT}[x×](?P<name>.+)",
    )
]
_COMMENT = re.compile(r"(?:^|\s)(?:#(?!\d)|//).*")
_BULLET = re.compile(r"[-*•]\s+")
_MARKED_HEADING = re.compile(r".*:|\[.*\]|[-=*_~]{2,}.*|(?:name|deck|title|author|total) ?:.*", re.IGNORECASE)
_HEADINGS = ("name", "card", "deck", "decklist", "main", "maindeck", "mainboard", "cards", "total", "other", "others")
_SET_ASIDE = re.compile(r"\W*(?:side ?board|side ?deck|maybe ?board)[\W\d]*", re.IGNORECASE)
_NAME_COLUMNS = ("name", "card", "cardname", "title", "cardtitle")
_COUNT_COLUMNS = ("count", "copies", "qty", "quantity", "amount", "number", "n")
_ROWS_ABOVE_HEADER = 5
_LONGEST_LINE = 300


def folded(name: str) -> str:
    """A name without its case, spaces and punctuation, which nobody types reliably."""
    return "".join(letter for letter in name.casefold() if letter != "_" and f"_{letter}".isidentifier())


class Pool:
    """The rows that lists may name."""

    def __init__(self, component: Map) -> None:
        self._table = table = component.map("table")
        has_titles = "title" not in component.map("fields")
        self._by_folded = {folded(name): name for name in reversed(table.entries)}
        titles = ((table.map(name).text("title") if has_titles else "", name) for name in reversed(table.entries))
        self._by_title = {(title or name.replace("_", " ")).casefold(): name for title, name in titles}

    def find(self, typed: Scalar) -> str | None:
        """A title that several rows share means the first. The others go by their labels."""
        label = label_of(typed)
        if typed.text not in self._table and (titled := self.titled(typed.text)):
            return titled
        return label.text if label and label.text in self._table else self._by_folded.get(folded(typed.text))

    def titled(self, typed: str) -> str | None:
        return self._by_title.get(" ".join(typed.strip('" ').casefold().split()))

    @cached_property
    def kinds(self) -> set[str]:
        """The words that rows have, such as `spell`. Lists are often grouped under them."""
        values = (value for row in self._table.entries.values() for value in as_map(row).entries.values())
        return {value.text.casefold() for value in values if isinstance(value, Scalar) and value.text.isalpha()}

    def is_heading(self, typed: str, has_count_first: bool) -> bool:
        """`2 Beasts` can head a group, but `2 Beast` is more likely a card with half of its name missing."""
        word = folded(typed)
        return word in _HEADINGS or word in map(plural, self.kinds) or (word in self.kinds and not has_count_first)


def read_list_file(file: SourceFile, pool: Pool, problems: Problems) -> Map:
    file = file if file.sheet else SourceFile(file.name, with_line_feeds(file.text), file.layer)
    cards = _Cards(pool, Span(file, 0, len(file.text.partition("\n")[0])), problems)
    if sheet := _as_sheet(file, problems):
        for name, count in sheet:
            if folded(name.text) != "total" or pool.find(name):
                cards.add(name, count)
    elif file.sheet:
        cards.read(_rows_as_lines(file, problems))
    else:
        cards.read(Scalar(line[0], Span(file, *line.span())) for line in re.finditer(r"[^\n]+", file.text))
    return cards.found


def read_list(written: Node, pool: Pool, problems: Problems) -> Map:
    """A list in YAML: lines, one text of lines, or counts by name. What this gives can be read again."""
    cards = _Cards(pool, written.span, problems)
    for item in written.items if isinstance(written, Seq) else [written]:
        if isinstance(item, Scalar):
            cards.read(Scalar(line[0], item.part(*line.span())) for line in re.finditer(r"[^\n]+", item.text))
        for name, count in as_map(item).pairs():
            cards.add(name, count if isinstance(count, Scalar) else Scalar("?", count.span))
    return cards.found


def _as_sheet(file: SourceFile, problems: Problems) -> Iterator[tuple[Scalar, Scalar | None]] | None:
    """Each row's name and count, if there is a row of headings. Without one, a row reads well as a line."""
    for header in possible_headers(file, _ROWS_ABOVE_HEADER):
        headings = [folded(cell.text) for cell in header.cells]
        name_at, count_at = (
            next((headings.index(word) for word in words if word in headings), None)
            for words in (_NAME_COLUMNS, _COUNT_COLUMNS)
        )
        # With no counts beside it, `Title` is more likely the deck's own.
        if name_at is not None and len(headings) > 1 and (count_at is not None or headings[name_at] != "title"):
            return _columns(header, name_at, count_at, problems)
    return None


def _columns(
    header: Header, name_at: int, count_at: int | None, problems: Problems
) -> Iterator[tuple[Scalar, Scalar | None]]:
    for cells in rows_under(header, Problems()):
        used = {at: cells[at] for at in (name_at, count_at) if at is not None and at < len(cells) and cells[at].text}
        are_sound = [is_sound(cell, at, problems, at == count_at) for at, cell in used.items()]
        if name_at in used and all(are_sound) and not is_comment(cells[0]):
            if count_at is None:
                yield used[name_at], None
            elif count_at in used:  # a sheet of the whole pool has blanks for the rest
                yield used[name_at], used[count_at]


def _rows_as_lines(file: SourceFile, problems: Problems) -> Iterator[Scalar]:
    for cells in rows_of(file, ",", problems):
        filled = {at: cell for at, cell in enumerate(cells) if cell.text}
        are_sound = [is_sound(cell, at, problems) for at, cell in filled.items()]
        if filled and all(are_sound):
            span = Span(file, cells[min(filled)].span.start, cells[max(filled)].span.end)
            yield Scalar("\t".join(" ".join(cell.text.split()) for cell in filled.values()), span)


class _Cards:
    """One list as it is read. A name that no row has is kept, for the checker to report with the nearest."""

    def __init__(self, pool: Pool, span: Span, problems: Problems) -> None:
        self.pool, self.problems = pool, problems
        self.found = Map({}, span)
        self._total = 0
        self._is_set_aside = False

    def read(self, lines: Iterable[Scalar]) -> None:
        for line in lines:
            if self._is_set_aside or self._total > limits.DECK_CARDS:
                return
            self._line(line)

    def _line(self, line: Scalar) -> None:
        if _SET_ASIDE.fullmatch(line.text[:_LONGEST_LINE]) and not self.pool.find(line):
            self._is_set_aside = True
            message = "The cards from here on are not part of the deck, so they are left out."
            self.problems.warning(line.span, "set-aside", message, "Delete them, or this heading to play with them.")
            return
        text = _COMMENT.sub("", line.text).rstrip()
        start = len(text) - len(text.lstrip())
        start = bullet.end() if (bullet := _BULLET.match(text, start)) else start
        text = text[start:]

        def part(first: int, last: int) -> Scalar:
            return Scalar(clean(text[first:last]).strip(), line.part(start + first, start + last))

        if len(text) > _LONGEST_LINE:
            message = "This line is too long to be a card's name and count."
            self.problems.error(part(0, _LONGEST_LINE).span, "deck-line", message, "Write one card on each line.")
            return
        if not folded(text):
            return
        whole = part(0, len(text))
        matches = filter(None, (form.fullmatch(text) for form in _FORMS))
        readings: list[tuple[Scalar, Scalar | None]] = [
            (part(*m.span("name")), part(*m.span("count"))) for m in matches
        ]
        # `Unit 7` may be a card. Folding must not make one of `Unit, 7` or `2 Imp`, though, if those read otherwise.
        is_name = (row := self.pool.find(whole)) and row.casefold() == "_".join(whole.text.casefold().split())
        is_name = is_name or bool(self.pool.titled(whole.text))
        readings.insert(0 if is_name else len(readings), (whole, None))
        if known := next((reading for reading in readings if self.pool.find(reading[0])), None):
            self.add(*known)
        elif not (_MARKED_HEADING.fullmatch(text) or self.pool.is_heading(readings[0][0].text, text[0].isdigit())):
            self.add(*readings[0])

    def add(self, name: Scalar, count: Scalar | None) -> None:
        number = 1 if count is None else count.number
        if self._total > limits.DECK_CARDS:
            return
        if number is None or number < 0:
            assert count is not None
            message = f"`{count.text}` is not a number of copies."
            self.problems.error(count.span, "deck-line", message, "Write a whole number, as in `2 NAME`.")
            return
        self._total += number
        if self._total > limits.DECK_CARDS:
            message = f"This makes more cards than a deck's limit of {limits.DECK_CARDS:,}."
            self.problems.error((count or name).span, "too-large", message, "Check the counts, and the file.")
        elif number:
            row = self.pool.find(name) or name.text
            earlier = self.found.scalar(row)
            number += (earlier and earlier.number) or 0
            self.found.put(Scalar(row, name.span), Scalar(str(number), (count or name).span))
