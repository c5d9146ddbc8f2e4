"""Reads rows of pieces, cells or paths from a CSV file, in any of the forms that spreadsheets save."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count, islice

from rulewright import limits
from rulewright.problems import Problems, SourceFile, Span, suggest
from rulewright.source.cells import check_separators, is_list
from rulewright.source.nodes import Broken, Map, Node, Scalar, Seq
from rulewright.source.separators import with_line_feeds
from rulewright.source.yaml_reader import clean, is_printable

_SEPARATORS = ",;\t|"
_ROW_KEYS = {"copies": "number", "text": "text", "symbol": "text", "ink": "text"}
_COPIES = ("count", "qty", "quantity")
_TOTALS = ("total", "totals", "subtotal", "grand_total")
_TICKS = dict.fromkeys(("1", "x", "y", "✓"), "true") | dict.fromkeys(("0", "n"), "false")
_ROWS_ABOVE_HEADER = 30
# What spreadsheets and their users put in a column of numbers, and that no expression could have meant.
_NOT_A_NUMBER = re.compile(
    r"n/a|nan|-?inf|#.*|[-–—?]+|\d+-|\d+(\s\d+)+|\d+\s*%|(?:about|approx\.?|ca\.?|~)\s*\d+", re.I
)
_OPENS_A_BLOCK = re.compile(r"[:\"]|\bthen\s|(?:^|[;\n])\s*\(")  # so its lines and semicolons are left to the parser
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")


@dataclass(frozen=True)
class SheetKind:
    """What a sheet lists."""

    noun: str
    keys: Mapping[str, str]  # the types of the columns that need no declaring
    example: str  # of a row of headings
    named_after: tuple[str, ...] = ()  # the columns that name a row, if it has no name of its own


PIECES = SheetKind("piece", _ROW_KEYS, "name,cost,copies")


def read_sheet(file: SourceFile, fields: Mapping[str, str], problems: Problems, kind: SheetKind = PIECES) -> Map | None:
    """Rows by name. `fields` gives each declared field's type."""
    if "\n" not in file.text.strip():  # nothing else can be what ends its rows
        file = replace(file, text=with_line_feeds(file.text))
    file = replace(file, text=file.text.replace("\x85", "\u2028"))  # a line break, and no stray control code
    types = {**kind.keys, **fields}
    keys = dict.fromkeys(_COPIES * ("copies" in types), "copies") | {_folded(key): key for key in ("name", *types)}
    needed = kind.named_after[0] if kind.named_after else "name"
    if (header := _find_header(file, keys, needed)) is None:
        hint = f"Start with a row of headings such as `{kind.example}`."
        problems.error(Span(file, 0, 1), "csv-header", f"No column of this file is headed `{needed}`.", hint)
        return None
    separator, place = header
    rows = _rows(file, separator, problems)
    headings = next(islice(rows, place, None))
    columns = _columns(headings, keys, problems)
    places = {key.text: at for at, key in columns.items()}
    table = Map({}, Span(file, 0, len(file.text)))
    lists: dict[int, list[Scalar]] = {at: [] for at, key in columns.items() if is_list(types.get(key.text, ""))}
    for cells in rows:
        filled = [cell for cell in cells if cell.text]
        if not filled or [cell.text for cell in cells] == [cell.text for cell in headings]:
            continue
        if len(filled) == 1 and filled[0].text.startswith("#"):
            continue
        span = Span(file, cells[0].span.start, cells[-1].span.end)
        if len(table.entries) >= limits.PIECES:
            message = f"This file has more rows than the limit of {limits.PIECES:,} {kind.noun}s."
            problems.error(span, "too-large", message, "Leave some rows out.")
            return None
        name = _name({key: cells[at] for key, at in places.items() if at < len(cells)}, kind, table)
        if name is None:
            problems.error(span, "csv-row", "This row has no name.", "Give it one, or delete the row.")
        elif name.text.casefold() in _TOTALS:
            message = f"`{name.text}` looks like a spreadsheet's row of totals, so it is left out."
            problems.warning(name.span, "csv-row", message, f"Delete the row, or rename it if it is a {kind.noun}.")
        elif name.text in table:
            message = f"`{name.text}` is given twice; it is also on line {table.keys[name.text].span.line}."
            hint = "Rename one, or use a `copies` column." if "copies" in types else "Rename one, or delete it."
            problems.error(name.span, "duplicate-key", message, hint)
        elif extra := [cell for cell in cells[len(headings) :] if cell.text]:
            hint = f"Put a cell that holds a `{separator}` in double quotes."
            problems.error(extra[0].span, "csv-row", "This row has more cells than there are headings.", hint)
            table.put(name, Broken(span))
        else:
            row = Map({}, span)
            for at, key in columns.items():
                if at < len(cells) and cells[at].text and types.get(key.text, "name") != "name":
                    row.put(key, _value(cells[at], types[key.text], problems))
                    if at in lists:
                        lists[at].append(cells[at])
            table.put(name, row)
    for column in lists.values():
        check_separators(column, problems)
    if not table.entries and not problems.has_errors:
        hint = f"Add a row for each {kind.noun}, or check that the right sheet was saved."
        problems.error(headings[places[needed]].span, "csv-row", "There are no rows under these headings.", hint)
    return table if table.entries else None


def _rows(file: SourceFile, separator: str, problems: Problems) -> Iterator[list[Scalar]]:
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


def _find_header(file: SourceFile, keys: Mapping[str, str], needed: str) -> tuple[str, int] | None:
    """The separator and the row that together give the most known headings."""
    best, most = None, 0
    for separator in _SEPARATORS:
        for place, cells in enumerate(islice(_rows(file, separator, Problems()), _ROWS_ABOVE_HEADER)):
            known = {_folded(cell.text) for cell in cells} & keys.keys()
            if needed in known and len(known) > most:
                best, most = (separator, place), len(known)
    return best


def _columns(headings: list[Scalar], keys: Mapping[str, str], problems: Problems) -> dict[int, Scalar]:
    columns: dict[int, Scalar] = {}
    for at, heading in enumerate(headings):
        key = keys.get(_folded(heading.text))
        if key is None:
            if heading.text and not heading.text.lower().startswith("x-"):
                otherwise = "Declare it under `fields`, or start its heading with `x-` to keep it as a note."
                hint = suggest(_folded(heading.text), keys.values(), otherwise)
                message = f"The column `{heading.text}` is not a field, so it is not used."
                problems.warning(heading.span, "unused-column", message, hint)
        elif any(other.text == key for other in columns.values()):
            problems.error(heading.span, "duplicate-key", f"Two columns give `{key}`.", "Keep one of them.")
        else:
            columns[at] = Scalar(key, heading.span)
    return columns


def _folded(heading: str) -> str:
    return re.sub(r"[\s_-]+", "_", heading.strip().casefold())


def _name(cells: Mapping[str, Scalar], kind: SheetKind, table: Map) -> Scalar | None:
    if "name" in cells and (name := label_of(cells["name"])):
        return name
    parts = [part for key in kind.named_after if key in cells and (part := label_of(cells[key]))]
    if not parts:
        return None
    plain = "_".join(part.text for part in parts)
    numbered = (plain if number == 1 else f"{plain}_{number}" for number in count(1))
    return Scalar(next(name for name in numbered if name not in table), parts[0].span)


def label_of(cell: Scalar) -> Scalar | None:
    """A row's name as one word, so that a move or a dotted path can hold it."""
    text = cell.text.replace("'", "").replace("’", "")
    letters = (letter if f"_{letter}".isidentifier() else " " for letter in text)
    label = "_".join("".join(letters).split())
    return Scalar(label, cell.span) if label else None


def _value(cell: Scalar, kind: str, problems: Problems) -> Node:
    if len(cell.text) > limits.TEXT_LENGTH:
        message = f"This is longer than the limit of {limits.TEXT_LENGTH:,} characters."
        problems.error(cell.span, "too-large", message, "Shorten it.")
        return Broken(cell.span)
    if not is_printable(cell.span, problems):
        return Broken(cell.span)
    if kind == "flag":
        return Scalar(_TICKS.get(cell.text.lower(), cell.text.lower()), cell.span)
    if kind == "number":
        return _number(cell, problems)
    if kind == "steps" and _OPENS_A_BLOCK.search(cell.text):
        return Seq([cell], cell.span)
    if kind == "steps" or is_list(kind):
        pattern = r"[^\s;][^\n;]*" if kind == "steps" else r"[^\s,;|\[\]]+"
        parts = re.finditer(pattern, cell.text)
        return Seq([Scalar(part[0].rstrip(), cell.part(*part.span())) for part in parts], cell.span)
    return cell


def _number(cell: Scalar, problems: Problems) -> Node:
    """A whole number in plain digits. What is no spreadsheet's way to write one is left to be read as an expression."""
    if re.fullmatch(r"[-+]?\d(\.\d{1,9})?E\+?0?\d", cell.text, re.IGNORECASE) and float(cell.text).is_integer():
        return Scalar(str(int(float(cell.text))), cell.span)
    digits = unicodedata.normalize("NFKC", cell.text).replace("\u2212", "-")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}([.,]\d{3})+", digits):
        fault, hint = "means different numbers in different countries", "Write a whole number, with digits alone."
    elif re.fullmatch(r"\([\d.,]+\)", digits):
        fault = "is below zero in a spreadsheet, and above it in an expression"
        hint = "Drop the brackets, and use a minus if meant."
    elif _NOT_A_NUMBER.fullmatch(digits):
        fault = "is not a whole number"
        hint = "Write a whole number such as `1200` or `-3`, or leave the cell empty for the field's default."
    else:
        whole = re.fullmatch(r"\+?(-?\d+)(?:[.,]0+)?", digits)
        return Scalar(whole[1], cell.span) if whole else cell
    problems.error(cell.span, "csv-number", f"`{cell.text}` {fault}.", hint)
    return Broken(cell.span)
