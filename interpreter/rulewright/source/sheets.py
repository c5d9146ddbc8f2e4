"""Reads rows of pieces, cells or paths from a CSV file or a workbook, in any of the forms that spreadsheets save."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from rulewright import limits
from rulewright.problems import Problems, SourceFile, Span, suggest
from rulewright.source.asides import check_bare_rows, is_total, without_unfilled
from rulewright.source.cells import check_separators, field_type, is_list, written_type
from rulewright.source.files import file_in, give_up
from rulewright.source.headings import Header, Headings, folded_heading, name_headings, rows_under, with_row_ends
from rulewright.source.nodes import Broken, Map, Node, Scalar, Seq, as_map
from rulewright.source.row_names import SheetRow, as_copies, label_of, labelled
from rulewright.source.trees import take
from rulewright.source.workbooks import SheetPath, is_comment, is_sound, read_as_csv, without_sheet
from rulewright.source.yaml_reader import is_printable

TICKS = dict.fromkeys(("1", "x", "y", "✓"), "true") | dict.fromkeys(("0", "n"), "false")
# What spreadsheets and their users put in a column of numbers, and that no expression could have meant.
_NOT_A_NUMBER = re.compile(
    r"n/a|nan|-?inf|#.*|[-–—?]+|\d+\s*(?:[-+*]|\?+|\(\?\))|\d+(\s\d+)+|\d+\s*%|(?:about|approx\.?|ca\.?|~)\s*\d+", re.I
)
NOT_APPLICABLE = re.compile(r"[-–—]+|n/a", re.I)
_OPENS_A_BLOCK = re.compile(r"[:\"]|\bthen\s|(?:^|[;\n])\s*\(")  # so its lines and semicolons are left to the parser
WORDS_WITH_GAPS = re.compile(r"\w+(?:[ '’&-]+\w+)*")


@dataclass(frozen=True)
class SheetKind:
    """What a sheet lists."""

    noun: str
    keys: Mapping[str, str]  # the types of the columns that need no declaring
    example: str  # of a row of headings
    named_after: tuple[str, ...] = ()  # the columns that name a row, if it has no name of its own


_ROW_KEYS = {"copies": "number", "title": "text", "text": "text", "symbol": "text", "ink": "text"}
PIECES = SheetKind("piece", _ROW_KEYS, "name,cost,copies")


class Sheets:
    """Reads the sheets that one layer names for a component or a board."""

    def __init__(self, name: str, body: Map, folder: Path, layer: int, problems: Problems) -> None:
        self.name, self.body, self.folder, self.layer, self.problems = name, body, folder, layer, problems
        self._numbers = count(1)
        self._titles: dict[str, str] = {}
        self._keys_known = ["name"]
        self._headings_seen: list[str] = []

    def read(self, key: str, fields: Map, kind: SheetKind) -> Iterator[Map]:
        """The rows by name, of each sheet that is named under that key."""
        types = {**kind.keys, **{name: field_type(fields, name) for name in fields.entries}}
        given = {name: self.body.map("headings").text(name) for name in self.body.map("headings").entries}
        names = ["name"] if kind.named_after else name_headings(self.name)
        headings = Headings(list(types), names, {key: given[key] for key in given if key in (*types, "name")})
        self._keys_known += types
        for written in self.body.scalars(key):
            name, sheet = without_sheet(written)
            path = file_in(self.folder, name, self.problems)
            file = path and read_as_csv(SheetPath(path, sheet), self.problems, self.layer, written.span)
            table = file and self._table(with_row_ends(file), headings, types, kind, fields)
            yield table or give_up(self.problems)

    def check_headings(self) -> None:
        """Those that this layer gives must be in one of its sheets. An earlier layer's needn't be."""
        seen = set(map(folded_heading, self._headings_seen))
        for key, node in self.body.map("headings").pairs():
            if not seen or node.span.file.layer < self.layer or not isinstance(node, Scalar):
                continue
            if key.text not in self._keys_known:
                hint = suggest(key.text, self._keys_known, "Write the field first and its heading second.")
                self.problems.error(key.span, "unknown-field", f"There is no field called `{key.text}`.", hint)
            elif folded_heading(node.text) not in seen:
                hint = suggest(node.text, filter(None, self._headings_seen))
                self.problems.error(node.span, "csv-header", f"No column is headed `{node.text}`.", hint)

    def _table(
        self, file: SourceFile, headings: Headings, types: Mapping[str, str], kind: SheetKind, fields: Map
    ) -> Map | None:
        needed = kind.named_after[0] if kind.named_after else "name"
        header = headings.find(file, needed)
        name_at = headings.name_column(header) if header else None
        if header is None or (name_at is None and kind is not PIECES and not kind.named_after):
            hint = f"Start with a row of headings such as `{kind.example}`, or give your own under `headings`."
            self.problems.error(Span(file, 0, 1), "csv-header", f"No column of this file is headed `{needed}`.", hint)
            return None
        self._headings_seen += (cell.text for cell in header.cells)
        columns = headings.columns(header, self.problems)
        optional = [at for at, key in columns.items() if written_type(fields, key.text) == "number or none"]
        rows = list(_rows(header, name_at, columns, optional, types, kind, self.problems))
        if len(rows) > limits.PIECES:
            message = f"This file has more rows than the limit of {limits.PIECES:,} {kind.noun}s."
            self.problems.error(rows[-1].values.span, "too-large", message, "Leave some rows out.")
            return None
        table = Map({}, Span(file, 0, len(file.text)))
        if kind is PIECES:
            self._add_pieces(rows, table, name_at is not None, "title" not in fields)
        else:
            _add_places(rows, table, kind, self.problems)
        if not table.entries and not self.problems.has_errors:
            hint = f"Add a row for each {kind.noun}, or check that the right sheet was saved."
            span = header.cells[name_at or 0].span
            self.problems.error(span, "csv-row", "There are no rows under these headings.", hint)
        return table if table.entries else None

    def _add_pieces(self, rows: list[SheetRow], table: Map, has_names: bool, has_titles: bool) -> None:
        check_bare_rows(rows, self.problems)
        rows = as_copies(without_unfilled(rows, self.problems), self.body.text("copies", "1"), self.problems)
        nameless = []
        for label, row in labelled(rows, self.name, self._numbers, self._titles):
            table.put(label, row.values)
            nameless += [] if row.title else [label]
            title = as_map(row.values).scalar("title") or row.title
            if title and has_titles and isinstance(row.values, Map):
                take(row.values, "title")
                if (shown := " ".join(title.text.split())) not in (label.text, label.text.replace("_", " ")):
                    is_fit = _is_short(title, self.problems) and is_printable(title.span, self.problems)
                    row.values.put(Scalar("title", title.span), Scalar(shown * is_fit, title.span))
        if nameless and has_names:
            others = f" {len(nameless)} rows have none in all." * (len(nameless) > 1)
            message = f"This row has no name, so it is numbered: `{nameless[0].text}`.{others}"
            hint = "Give it a name, or if it is no piece, delete it."
            self.problems.warning(nameless[0].span, "csv-row", message, hint)


def _rows(
    header: Header,
    name_at: int | None,
    columns: Mapping[int, Scalar],
    optional: Collection[int],
    types: Mapping[str, str],
    kind: SheetKind,
    problems: Problems,
) -> Iterator[SheetRow]:
    """One more than the limit, at the most. In the `optional` columns, a dash is an empty cell."""
    lists: dict[int, list[Scalar]] = {at: [] for at, key in columns.items() if is_list(types[key.text])}
    kinds, given = {name_at: "name"} | {at: types[key.text] for at, key in columns.items()}, 0
    for cells in rows_under(header, problems):
        file, filled = cells[0].span.file, {at: cell for at, cell in enumerate(cells) if cell.text}
        span = Span(file, cells[0].span.start, cells[-1].span.end)
        title = None if name_at is None else filled.get(name_at)
        dashes = [at for at in optional if at in filled and NOT_APPLICABLE.fullmatch(filled[at].text)]
        used = {at: kinds[at] for at in filled if at in kinds and at not in dashes}
        checked = {} if title and is_total(title) else used
        unsound = [at for at in checked if not is_sound(filled[at], at, problems, used[at] == "number")]
        if not unsound and len(filled) == 1 and is_comment(*filled.values()):
            continue
        if _is_left_out(title, [columns[at].text for at in used if at in columns], span, kind, problems):
            continue
        row = Map({}, span)
        for at in (at for at in used if used[at] != "name"):
            row.put(columns[at], Broken(filled[at].span) if at in unsound else _value(filled[at], used[at], problems))
            if at in lists:
                lists[at].append(filled[at])
        # In a workbook, what is beside the table can't have slipped there.
        if extra := [cell for at, cell in filled.items() if at >= len(header.cells) and not file.sheet]:
            hint = f"Put a cell that holds a `{header.separator}` in double quotes."
            problems.error(extra[0].span, "csv-row", "This row has more cells than there are headings.", hint)
        yield SheetRow(title, Broken(span) if extra else row)
        if (given := given + 1) > limits.PIECES:
            return
    for column in lists.values():
        check_separators(column, problems)


def _is_left_out(title: Scalar | None, keys: Sequence[str], span: Span, kind: SheetKind, problems: Problems) -> bool:
    """Whether the row is a total or a note, and if so, says so."""
    if title and is_total(title):
        message = f"`{title.text}` looks like a spreadsheet's row of totals, so it is left out."
        problems.warning(title.span, "csv-row", message, f"Delete the row, or rename it if it is a {kind.noun}.")
        return True
    if not title and set(keys) <= {"copies"}:
        message = "This row has no name and nothing to print, so it is left out."
        problems.warning(span, "csv-row", message, "Give it a name, or start a note with `#`.")
        return True
    return False


def _add_places(rows: Sequence[SheetRow], table: Map, kind: SheetKind, problems: Problems) -> None:
    """Cells and paths are told apart by name, so none may share one."""
    for row in rows:
        name = (row.title and label_of(row.title)) or _name_from_ends(as_map(row.values), kind, table)
        if name is None:
            problems.error(row.values.span, "csv-row", "This row has no name.", "Give it one, or delete the row.")
        elif name.text in table:
            message = f"`{name.text}` is given twice; it is also on line {table.keys[name.text].span.line}."
            problems.error(name.span, "duplicate-key", message, "Rename one, or delete it.")
        else:
            table.put(name, row.values)


def _name_from_ends(row: Map, kind: SheetKind, table: Map) -> Scalar | None:
    parts = [part for key in kind.named_after if (cell := row.scalar(key)) and (part := label_of(cell))]
    if not parts:
        return None
    plain = "_".join(part.text for part in parts)
    numbered = (plain if number == 1 else f"{plain}_{number}" for number in count(1))
    return Scalar(next(name for name in numbered if name not in table), parts[0].span)


def _is_short(cell: Scalar, problems: Problems) -> bool:
    if len(cell.text) > limits.TEXT_LENGTH:
        message = f"This is longer than the limit of {limits.TEXT_LENGTH:,} characters."
        problems.error(cell.span, "too-large", message, "Shorten it.")
    return len(cell.text) <= limits.TEXT_LENGTH


def _value(cell: Scalar, kind: str, problems: Problems) -> Node:
    if not _is_short(cell, problems) or not is_printable(cell.span, problems):
        return Broken(cell.span)
    if kind == "flag":
        return Scalar(TICKS.get(cell.text.lower(), cell.text.lower()), cell.span)
    if kind == "number":
        return number_in(cell, problems)
    if kind == "text":
        return Scalar(cell.text.replace("\\n", "\n"), cell.span)
    if kind == "word" and WORDS_WITH_GAPS.fullmatch(cell.text):
        return label_of(cell) or cell
    if kind == "steps" and _OPENS_A_BLOCK.search(cell.text):
        return Seq([cell], cell.span)
    if kind == "steps" or is_list(kind):
        pattern = r"[^\s;][^\n;]*" if kind == "steps" else r"[^\s,;|\[\]]+"
        parts = re.finditer(pattern, cell.text)
        return Seq([Scalar(part[0].rstrip(), cell.part(*part.span())) for part in parts], cell.span)
    return cell


def number_in(cell: Scalar, problems: Problems) -> Node:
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
        hint += " In a field of `number or none`, this counts as empty." * bool(NOT_APPLICABLE.fullmatch(digits))
    else:
        whole = re.fullmatch(r"\+?(-?\d+)(?:[.,]0+)?", digits)
        return Scalar(whole[1], cell.span) if whole else cell
    problems.error(cell.span, "csv-number", f"`{cell.text}` {fault}.", hint)
    return Broken(cell.span)
