"""Reads the cells of an Excel workbook."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from io import BytesIO
from itertools import repeat
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from rulewright import limits
from rulewright.source.workbooks.cells import BookCell, Flaw, Oversized, Shown, number_text
from rulewright.source.workbooks.trimming import trimmed

# openpyxl tells of merged cells only if it loads every sheet whole, pictures and all.
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]{1,3}\d+):([A-Z]{1,3}\d+)""")
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s>/]")
_TO_BE_WORKED_OUT = re.compile(rb"""fullCalcOnLoad=["'](?:1|true)""")


class ExcelBook:
    """openpyxl gives either a formula or its saved value, so a sheet that has formulas is read twice."""

    def __init__(self, data: bytes) -> None:
        self._data = trimmed(data)
        self._reader = self._opened(data_only=True)
        listed = [(sheet, link) for sheet, link in self._reader.parser.find_sheets() if "chartsheet" not in link.Type]
        self._parts = {sheet.name: link.target for sheet, link in listed}
        self.sheets = {sheet.name: sheet.state in ("visible", None) for sheet, _ in listed}

    def cells(self, sheet: str) -> Iterator[BookCell]:
        written = self._reader.archive.read(self._parts[sheet])
        ranges = ([coordinate_to_tuple(end.decode()) for end in ends] for ends in _MERGED.findall(written))
        sizes = {first: (last[0] - first[0] + 1, last[1] - first[1] + 1) for first, last in ranges}
        # Programs that write formulas without working them out save a 0, and ask the spreadsheet to do it.
        is_stale = _TO_BE_WORKED_OUT.search(self._reader.archive.read(self._reader.parser.workbook_part_name))
        formulas = _all_cells(self._opened(data_only=False), sheet) if _FORMULA.search(written) else repeat(None)
        for cell, formula in zip(_all_cells(self._reader, sheet), formulas, strict=False):
            is_missing = (cell.value is None and cell.data_type != "str") or (is_stale and cell.value == 0)
            if formula is not None and formula.data_type == "f" and is_missing:
                shown: Shown = getattr(formula.value, "text", None) or str(formula.value), Flaw.UNSAVED
            elif cell.value is None and cell.data_type != "e":
                continue
            else:
                shown = _shown(cell)
            height, width = sizes.get((cell.row, cell.column), (1, 1))
            for down in range(height):
                yield BookCell(cell.row - 1 + down, cell.column - 1, *shown, width)

    def _opened(self, data_only: bool) -> Any:
        reader = ExcelReader(BytesIO(self._data), read_only=True, data_only=data_only, keep_links=False)
        reader.read()
        return reader


def _all_cells(reader: Any, name: str) -> Iterator[Any]:
    sheet, passed = reader.wb[name], 0
    sheet.reset_dimensions()  # some programs save them wrong, and the rest of the sheet would be lost
    for row in sheet.iter_rows():
        passed += 1 + len(row)
        if passed > limits.SHEET_CELLS:
            raise Oversized
        yield from row


def _shown(cell: Any) -> Shown:
    value = cell.value
    if cell.data_type == "e":
        return value or "#N/A", Flaw.ERROR
    if isinstance(value, bool):
        return str(value).lower(), None
    if isinstance(value, datetime | date | time | timedelta):
        return str(value).removesuffix(" 00:00:00"), Flaw.DATE
    if not isinstance(value, int | float):
        # An escape holds half of an emoji, and the halves are joined here.
        return unescape(value).encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass"), None
    if "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format):
        return f"{number_text(value * 100)}%", None
    return number_text(value).zfill(len(cell.number_format) if re.fullmatch("0+", cell.number_format) else 0), None
