"""Reads one sheet of an `.xlsx` or `.ods` file as the CSV that it would be saved as, with a line for each row.

So one reader serves all three, and a place in that text tells its cell. The libraries are slow to import, and wait
for their first use.
"""

import re
import warnings
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from io import BytesIO
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from rulewright import limits
from rulewright.problems import Problems, RulesetError, SourceFile, Span, split_sheet, suggest
from rulewright.source.files import read_bytes, read_source, start_of
from rulewright.source.nodes import Scalar
from rulewright.source.workbooks.cells import Flaw, Oversized, Workbook
from rulewright.source.yaml_reader import clean
from rulewright.spelling import listing

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".ods")
_OTHER_SUFFIXES = (".xls", ".xlsb", ".numbers", ".gsheet", ".fods")
_SPREADSHEET_ERROR = re.compile(r"#(?:REF!|NAME\?|DIV/0!|VALUE!|N/A|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:5\d\d")
_CELLS_LOOKED_AT = 1_000
_MOST_SHEETS_NAMED = 12
_UNLESS_A_NOTE = "If the game has no use for the column, start its heading with `x-`."


class SheetPath(NamedTuple):
    """A CSV file, or a workbook and perhaps the name of one of its sheets."""

    path: Path
    sheet: str = ""


@dataclass(frozen=True, eq=False)
class BookSheet(SourceFile):
    """Its name is the workbook's, a `#` and the sheet's."""

    flaws: Mapping[tuple[int, int], Flaw] = field(default_factory=dict)  # by row and column, from 0
    widths: Mapping[tuple[int, int], int] = field(default_factory=dict)  # of the cells that are merged across


def sheet_path(written: str) -> SheetPath:
    """For a name such as `cards.xlsx#Spells`."""
    path, sheet = split_sheet(written)
    return SheetPath(Path(path), sheet)


def without_sheet(written: Scalar) -> tuple[Scalar, str]:
    """The file that a ruleset names, and the sheet."""
    name, sheet = split_sheet(written.text.strip())
    return Scalar(name, written.span), sheet


def read_as_csv(
    place: SheetPath,
    problems: Problems,
    layer: int = 0,
    named: Span | None = None,
    fits: Callable[[SourceFile], bool] | None = None,
) -> SourceFile | None:
    """A text file is read as it is. `named` is where a ruleset names it.

    A sheet needs no naming if it alone `fits`.
    """
    whole, suffix = start_of(str(place.path), layer), place.path.suffix.lower()
    if suffix not in (*WORKBOOK_SUFFIXES, *_OTHER_SUFFIXES):
        return read_source(place.path, problems, layer)
    if (data := read_bytes(place.path, problems, layer)) is None:
        return None
    if suffix in _OTHER_SUFFIXES:
        message = f"A `{suffix}` file can't be read."
        problems.error(whole, "bad-workbook", message, "Save it or download it as `.xlsx`, `.ods` or CSV.")
        return None
    try:
        with warnings.catch_warnings(action="ignore"):  # of the styles and add-ons that a library passes over
            book = _opened(data)
            name = _chosen(book, place, named or whole, fits, problems)
            return None if name is None else _as_csv(book, name, SourceFile(f"{place.path}#{clean(name)}", "", layer))
    except Oversized:
        message = (
            f"This workbook is larger than the limits of {limits.WORKBOOK_BYTES:,} bytes unpacked, and in a sheet, "
            f"{limits.SHEET_CELLS:,} cells and {limits.FILE_BYTES:,} letters."
        )
        problems.error(whole, "too-large", message, "Copy the table into a new workbook, and save that.")
    except (ImportError, RulesetError):
        raise
    except Exception:  # the libraries raise whatever a damaged file happens to cause
        message = f"This is not a whole `{suffix}` file. It may be damaged, have a password, or be of another kind."
        problems.error(whole, "bad-workbook", message, "Open it in a spreadsheet, and save it again with no password.")
    return None


def is_sound(cell: Scalar, column: int, problems: Problems, is_for_number: bool = False) -> bool:
    """Reports a cell that holds an error or an unsaved formula, and warns of a date.

    In a CSV file an error is only a text, which may be meant. What is in a column of numbers is checked as a number.
    """
    file = cell.span.file
    flaw = file.flaws.get((cell.span.line - 1, column)) if isinstance(file, BookSheet) and file.flaws else None
    if flaw == Flaw.UNSAVED:
        message = "The value of this formula was not saved with it."
        hint = "Open the file in a spreadsheet, let it work the formulas out, and save it again."
        problems.error(cell.span, "cell-error", message, hint)
    elif flaw == Flaw.ERROR or (not is_for_number and _SPREADSHEET_ERROR.fullmatch(cell.text)):
        report = problems.error if flaw else problems.warning
        hint = f"Mend it, and save again. {_UNLESS_A_NOTE}"
        report(cell.span, "cell-error", f"This cell holds the error `{cell.text}`.", hint)
    elif flaw == Flaw.DATE and not is_for_number:
        message = "The spreadsheet keeps this cell as a date or a time, and not as it was typed."
        hint = f"Format the column as plain text, and type the cell again. {_UNLESS_A_NOTE}"
        problems.warning(cell.span, "cell-error", message, hint)
    return flaw not in (Flaw.ERROR, Flaw.UNSAVED)


def width_of(cell: Scalar, column: int) -> int:
    """How many columns it is merged across."""
    file = cell.span.file
    return file.widths.get((cell.span.line - 1, column), 1) if isinstance(file, BookSheet) and file.widths else 1


def is_comment(cell: Scalar) -> bool:
    return cell.text.startswith("#") and not _SPREADSHEET_ERROR.fullmatch(cell.text)


def _opened(data: bytes) -> Workbook:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        is_open_document = "content.xml" in archive.namelist()
        most = limits.WORKBOOK_BYTES if is_open_document else limits.UNTRIMMED_WORKBOOK_BYTES
        if sum(part.file_size for part in archive.infolist()) > most:
            raise Oversized
    if is_open_document:
        from rulewright.source.workbooks.ods import OpenDocumentBook

        return OpenDocumentBook(data)
    from rulewright.source.workbooks.xlsx import ExcelBook

    return ExcelBook(data)


def _chosen(
    book: Workbook, place: SheetPath, span: Span, fits: Callable[[SourceFile], bool] | None, problems: Problems
) -> str | None:
    """With no name given, the only sheet that is shown and has a table on it, or else that has anything."""
    if place.sheet:
        wanted = clean(place.sheet).strip().casefold()
        if found := [name for name in book.sheets if clean(name).strip().casefold() == wanted]:
            return place.sheet if place.sheet in found else found[0]
        message = f"`{place.path.name}` has no sheet called `{place.sheet}`."
        problems.error(span, "which-sheet", message, suggest(place.sheet, map(clean, book.sheets)))
        return None
    shown = [name for name, is_shown in book.sheets.items() if is_shown]
    used = [name for name in shown if next(book.cells(name), None)] if len(shown) > 1 else shown
    tables = [name for name in used if _has_columns(book, name)] if len(used) > 1 else used
    if fits and 1 < len(tables) <= _MOST_SHEETS_NAMED:
        sheets = ((name, _as_csv(book, name, SourceFile(f"{place.path}#{clean(name)}", ""))) for name in tables)
        tables = [name for name, sheet in sheets if fits(sheet)] or tables
    if len(tables) == 1 or not used:
        return [*tables, *book.sheets][0]
    names = [f"`{clean(name)}`" for name in used[:_MOST_SHEETS_NAMED]] + ["more"] * (len(used) > _MOST_SHEETS_NAMED)
    example = f"{place.path.name if span.end else place.path}#{clean([*tables, *used][0])}"
    if span.end:
        hint = f"Say which, with no space before the `#`: `{example}`."
    else:  # it was named in a command
        hint = f'Say which, as `"{example}"`. Name the file once for each sheet that you want.'
    problems.error(span, "which-sheet", f"`{place.path.name}` has several sheets: {listing(names)}.", hint)
    return None


def _has_columns(book: Workbook, sheet: str) -> bool:
    """A sheet of notes seldom has two cells side by side."""
    return any(one.row == other.row for one, other in pairwise(islice(book.cells(sheet), _CELLS_LOOKED_AT)))


def _as_csv(book: Workbook, sheet: str, file: SourceFile) -> BookSheet:
    rows: list[list[str]] = []
    flaws, widths, letters, area = {}, {}, 0, 0
    for row, column, text, flaw, width in book.cells(sheet):
        area += 1 + max(row - len(rows), 0)
        if area + column > limits.SHEET_CELLS or (letters := letters + len(text)) > limits.FILE_BYTES:
            raise Oversized
        rows += ([] for _ in range(row + 1 - len(rows)))
        area += max(column - len(rows[row]), 0)
        rows[row] += [""] * (column + 1 - len(rows[row]))
        text = re.sub("\r*\n|\r", "\u2028", text.strip())  # which is a line break in a cell, and ends no row
        rows[row][column] = '"' + text.replace('"', '""') + '"' if '"' in text or "," in text else text
        if flaw:
            flaws[row, column] = flaw
        if width > 1:
            widths[row, column] = width
    return BookSheet(file.name, "".join(",".join(row) + "\n" for row in rows), file.layer, flaws, widths)
