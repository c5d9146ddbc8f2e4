"""Reads the cells of an OpenDocument spreadsheet."""

import re
from collections.abc import Iterator
from io import BytesIO

from odfdo import Document, Element

from rulewright.source.workbooks.cells import BookCell, Flaw, Shown, number_text

_ROWS = "descendant::table:table-row"
_CELLS = "table:table-cell | table:covered-table-cell"
_ERROR = re.compile(r"#[A-Z][A-Z/0]+[!?]?|Err:\d+")


class OpenDocumentBook:
    """Like rows and cells are saved once with a count, which is a million for the blank ones at the end."""

    def __init__(self, data: bytes) -> None:
        document = Document(BytesIO(data))
        self._tables = {table.name or "": table for table in document.body.tables}
        self.sheets = {name: document.get_table_displayed(name) for name in self._tables}

    def cells(self, sheet: str) -> Iterator[BookCell]:
        top = 0
        for row in self._tables[sheet].get_elements(_ROWS):
            left, rows = 0, _count(row, "rows-repeated")
            for cell in row.get_elements(_CELLS):
                (text, flaw), columns = _shown(cell), _count(cell, "columns-repeated")
                if text and cell.tag == "table:table-cell":
                    width = _count(cell, "columns-spanned")
                    for down in range(rows - 1 + _count(cell, "rows-spanned")):
                        yield from (BookCell(top + down, left + across, text, flaw, width) for across in range(columns))
                left += columns
            top += rows


def _count(element: Element, what: str) -> int:
    return max(1, int(element.get_attribute_string(f"table:number-{what}") or 1))


def _shown(cell: Element) -> Shown:
    """A cell's comment is among its children too, so only its own paragraphs are read."""
    saved = cell.get_attribute_string
    kind, formula = saved("office:value-type"), saved("table:formula")
    text = "\n".join(paragraph.inner_text for paragraph in cell.get_elements("text:p | text:h"))
    if formula and _ERROR.fullmatch(text):
        return text, Flaw.ERROR
    if formula in ("of:=TRUE()", "of:=FALSE()"):  # a tick box that came from another program is saved as a number
        return formula[4:-2].lower(), None
    if kind in ("float", "currency", "percentage") and (value := saved("office:value")):
        if kind == "percentage":
            return f"{number_text(float(value) * 100)}%", None
        number = number_text(float(value))
        return text if text.isdigit() and text.lstrip("0") == number else number, None
    if kind == "boolean":
        return saved("office:boolean-value") or text, None
    if kind in ("date", "time"):
        return saved("office:date-value") or text, Flaw.DATE
    if formula and kind != "string" and not cell.get_elements("text:p"):
        return formula.removeprefix("of:"), Flaw.UNSAVED
    return text or saved("office:string-value") or "", None
