"""Finds printed values that would load as something other than what was meant, such as a date in a column of numbers.

This is part of reading files and not of checking a game, so a saved game keeps the values that it was played with.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from rulewright.problems import Problems, SourceFile
from rulewright.source.nodes import Broken, Map, Node, Scalar, Seq, as_map
from rulewright.spelling import listing

LIST_ITEM = re.compile(r"[^\s,;\[\]]+")

_DAY, _MONTH, _YEAR = r"(?:0?[1-9]|[12]\d|3[01])", r"(?:0?[1-9]|1[0-2])", r"(?:19|20)\d\d"
_MONTH_NAME = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_TIME = r"\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m|Z)?"
_DATES = (
    rf"{_YEAR}(?P<a>[-/.]) ?{_MONTH}(?P=a) ?{_DAY}\.?",
    rf"{_DAY}(?P<b>[-/.]) ?{_DAY}(?P=b) ?(?:{_YEAR}|\d\d)",
    rf"{_YEAR}[-/]0[1-9]|0[1-9][-/]{_YEAR}",
    rf"{_DAY}\. ?{_MONTH}\.",
    rf"(?=.*\d)(?:\d{{1,4}}[-/. ]+)?{_MONTH_NAME}\.?(?:[-/., ]+\d{{1,4}}){{0,2}}",
    r"(?:\d{4}[年년] ?)?\d{1,2}[月월] ?\d{1,2}[日일]",
)
_DATE_OR_TIME = rf"(?:{'|'.join(_DATES)})(?:[ T]{_TIME})?|{_TIME}"  # slow to compile, so that waits for its first use
# The days from 2000 to 2049, as a spreadsheet counts them.
_DAY_NUMBERS = range(36_526, 54_789)
_WHOLE_NUMBER = "Write one whole number."
_AS_PLAIN = "Spreadsheets make dates of entries such as `1-2` and `1/2`, unless the column's format is plain text."


def check_cells(document: Map, problems: Problems) -> None:
    """Checks the rows of each component, the cells and paths of each board, and numbers that are set before play."""
    names = {*document.map("options").entries, *document.map("formulas").entries}
    for kind, places in _columns(document):
        if is_list(kind):
            check_separators([cell for row, key in places if (cell := row.scalar(key))], problems)
        if kind in ("number", "list of number"):
            for row, key in places:
                if key == "copies" and (cell := row.scalar(key)) and cell.text not in names:
                    row.entries[key] = _without_times(cell)
                cells = [row.entries[key]] if kind == "number" else items_of(row.entries[key])
                usable = [_is_usable(cell, names, problems) for cell in cells if isinstance(cell, Scalar)]
                if not all(usable):
                    row.entries[key] = Broken(row.entries[key].span)
            _check_day_numbers([cell for row, key in places if (cell := row.scalar(key))], problems)
    names |= set(document.map("counters").entries)
    # A bare `52/4` is ordinary arithmetic in these, so only dates are looked for.
    for body, key in _settings(document):
        if (cell := body.scalar(key)) and _refuse_date(cell, names, problems):
            body.entries[key] = Broken(cell.span)


def check_separators(cells: Sequence[Scalar], problems: Problems) -> None:
    """In a column of lists that has commas between items, a space was most likely meant as part of one."""
    if not any(re.search(r"[,;|]", cell.text) for cell in cells):
        return
    for cell in cells:
        if spaced := re.search(r"(?<![^\s,;|\[\]])[^\s,;|\[\]]++(?:[^\S\n]++[^\s,;|\[\]]++)+", cell.text):
            items = spaced[0].split()
            message = f"`{spaced[0]}` is read as {len(items)} items: {listing([f'`{item}`' for item in items])}."
            as_one = "".join(items) if all(map(str.isdigit, items)) else "_".join(items)
            hint = f"Write `{as_one}` for one, or `{', '.join(items)}` for {len(items)}."
            problems.warning(cell.part(*spaced.span()), "split-at-space", message, hint)


def _columns(document: Map) -> Iterator[tuple[str, list[tuple[Map, str]]]]:
    """Each field's type, and the places that give it a value."""
    for component in map(as_map, document.map("components").entries.values()):
        shared = (more for values in _parts(component, "rows_with") for more in values.entries.values())
        rows = [*_parts(component, "table"), *map(as_map, shared)]
        yield "number", [(row, "copies") for row in (component, *rows) if "copies" in row]
        yield from _fields(component.map("fields"), rows)
    for board in map(as_map, document.map("boards").entries.values()):
        yield from _fields(board.map("fields"), _parts(board, "cells"))
        yield from _fields(board.map("path_fields"), _parts(board, "paths"))


def _settings(document: Map) -> Iterator[tuple[Map, str]]:
    """The places in options and counters that can hold a number."""
    for section, keys in (("options", ("default", "min", "max")), ("counters", ("start",))):
        for name, node in document.map(section).entries.items():
            if "one_of" not in as_map(node) and field_type(document.map(section), name) in ("", "number"):
                yield from ((as_map(node), key) for key in keys)


def _parts(parent: Map, key: str) -> list[Map]:
    return [as_map(node) for node in parent.map(key).entries.values()]


def _fields(fields: Map, rows: list[Map]) -> Iterator[tuple[str, list[tuple[Map, str]]]]:
    for name in fields.entries:
        places = [(fields.map(name), "default"), *((row, name) for row in rows)]
        yield field_type(fields, name), [(row, key) for row, key in places if key in row]


def field_type(fields: Map, name: str) -> str:
    """Such as `list of number`. It is empty for a field that lists its words."""
    return written_type(fields, name).removesuffix(" or none")


def written_type(fields: Map, name: str) -> str:
    """With its `or none`, if it has one."""
    return " ".join((fields.text(name) or fields.map(name).text("type")).split())


def is_list(kind: str) -> bool:
    """Whether a cell of a field of this type is split into single words. Amounts of goods have spaces in them."""
    return kind.startswith("list of") and not kind.startswith("list of goods of ")


def items_of(node: Node) -> list[Node]:
    """A list, or one cell of a spreadsheet that holds several values."""
    if isinstance(node, Scalar):
        return [Scalar(found[0], node.part(*found.span())) for found in LIST_ITEM.finditer(node.text)]
    return node.items if isinstance(node, Seq) else [node]


def _without_times(cell: Scalar) -> Scalar:
    """Copies are often written as `2x` or `x2`."""
    times = re.fullmatch(r"([0-9]+) ?[x×]|[x×] ?([0-9]+)", cell.text, re.IGNORECASE)
    return Scalar(times[1] or times[2], cell.span) if times else cell


def _is_usable(cell: Scalar, names: Collection[str], problems: Problems) -> bool:
    text = cell.text.strip()
    if text.isdigit() and text != "000":
        return True
    if _refuse_date(cell, names, problems):
        return False
    if doubt := _doubt(text):
        problems.warning(cell.span, "doubtful-number", *doubt)
    return True


def _refuse_date(cell: Scalar, names: Collection[str], problems: Problems) -> bool:
    """Reports a date or a time, and says whether it was one."""
    text = cell.text.strip()
    date = re.fullmatch(_DATE_OR_TIME, text, re.IGNORECASE)
    if not date or date["month"] in names:
        return False
    message = f"`{text}` is a date or a time, but a number is needed here."
    problems.error(cell.span, "date-for-number", message, f"{_WHOLE_NUMBER} {_AS_PLAIN}")
    return True


def _doubt(text: str) -> tuple[str, str] | None:
    """The message and the hint for something that is worked out as a number, but seldom the one that was meant."""
    if match := re.fullmatch(r"(-?[0-9]{1,18})( ?)([-/]) ?(-?[0-9]{1,18})((?:[-/][0-9]+)*)", text):
        first, second, is_range = int(match[1]), int(match[4]), match[3] == "-"
        # With spaces round its sign it is arithmetic, unless it goes up as a range does, or leaves a fraction.
        if match[2] and not match[5] and (first >= second if is_range else second and first % second == 0):
            return None
        looks, worked = ("a range", "subtraction") if is_range else ("a fraction", "division")
        if not match[5] and (is_range or second):
            worked += f", which gives {first - second if is_range else first // second}"
        message = f"`{text}` looks like {looks}, or a spreadsheet's short date, but is read as a {worked}."
        return message, f"{_WHOLE_NUMBER} For two numbers, use two fields."
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}\.000", text):
        return f"`{text}` is read as {int(text[:-4])}, and not as thousands.", "Write it with digits alone."
    if text == "000":
        return f"`{text}` is a number of its own here, and not the end of a larger one.", "Write `1000` for `1,000`."
    if re.fullmatch(r"\(\d+\)", text):
        message = f"`{text}` is below zero in a spreadsheet, but is read as {text[1:-1]}."
        return message, "Drop the brackets, and use a minus if meant."
    return None


def is_a_sheet(file: SourceFile) -> bool:
    return bool(file.sheet) or file.name.lower().endswith((".csv", ".tsv", ".txt"))


def _check_day_numbers(cells: list[Scalar], problems: Problems) -> None:
    """A date whose cell is then formatted as a number shows as a count of days, far above the rest of its column."""
    numbers = [(cell, number) for cell in cells if (number := cell.number) is not None]
    days = [cell for cell, number in numbers if number in _DAY_NUMBERS and number % 50]
    others = [number for _, number in numbers if number not in _DAY_NUMBERS]
    if others and max(others) < 1000:
        for cell in (cell for cell in days if is_a_sheet(cell.span.file)):
            message = f"`{cell.text}` is far above the rest of its column, and is how a spreadsheet counts a date."
            hint = f"{_AS_PLAIN} If it is meant, write `{cell.text} + 0`."
            problems.warning(cell.span, "doubtful-number", message, hint)
