"""Tells the rows of a sheet that are no pieces: totals, the headings of groups, and rows that wait to be filled in."""

import re
from collections.abc import Sequence
from itertools import takewhile

from rulewright.problems import Problems
from rulewright.source.nodes import Map, Scalar, as_map
from rulewright.source.row_names import SheetRow, label_of

_TOTALS = ("total", "totals", "subtotal", "grand_total")
_SUMS = ("average", "averages", "avg", "mean", "median", "sum", "total_cards", "total_copies", "deck_size")
_ENDS_A_LIST = re.compile(rf"\W*$|\W*(?:{'|'.join((*_TOTALS, *_SUMS))})\W*[,;\t|]".replace("_", "[ _]"), re.I)
_DECORATED = re.compile(r"[-–—=*~\[<].*[-–—=*~\]>]|.*:")


def is_total(name: Scalar) -> bool:
    """A card may well be called `Sum`, so such a row must stand under a gap or another total."""
    word = label.text.casefold() if (label := label_of(name)) else ""
    if word not in _SUMS:
        return word in _TOTALS
    text, end = name.span.file.text, name.span.start - name.span.column
    return bool(_ENDS_A_LIST.match(text[text.rfind("\n", 0, end) + 1 : end]))


def without_unfilled(rows: Sequence[SheetRow], problems: Problems) -> list[SheetRow]:
    """Where all the pieces have a name and copies, a row with neither holds only what was filled down its columns."""
    rows = _without_spare_end(rows, problems)
    if not _are_counted(rows):
        return list(rows)
    kept = []
    for row in rows:
        if row.title or not isinstance(row.values, Map) or "copies" in row.values:
            kept.append(row)
        else:
            message = "This row has no name and no copies, so it is left out."
            problems.warning(row.values.span, "csv-row", message, "Fill it in, or clear it.")
    return kept


def _without_spare_end(rows: Sequence[SheetRow], problems: Problems) -> Sequence[SheetRow]:
    """Tick boxes and formulas often run on for hundreds of rows under the last name."""

    def texts(row: SheetRow) -> set[str]:
        return {as_map(row.values).text(key).casefold() or "?" for key in as_map(row.values).entries} or {"?"}

    spare = list(takewhile(lambda row: not row.title and texts(row) <= {"false", "0"}, reversed(rows)))
    if not any(row.title for row in rows):
        return rows
    if any("0" in texts(row) for row in spare):
        message = "From here on the rows have no name, and nothing but zeros, so they are left out."
        problems.warning(spare[-1].values.span, "csv-row", message, "Name them, or clear them.")
    return rows[: len(rows) - len(spare)]


def check_bare_rows(rows: Sequence[SheetRow], problems: Problems) -> None:
    """Warns of a name alone that looks like the heading of a group. It may be a blank card, so it is kept."""
    full = [row.title.text for row in rows if row.title and len(as_map(row.values).entries) > 1]
    if len(full) < 2:
        return
    are_counted, are_capitals = _are_counted(rows), any(map(str.isupper, full))
    for title in (row.title for row in rows if row.title and isinstance(row.values, Map) and not row.values.entries):
        if are_counted or _DECORATED.fullmatch(title.text) or (title.text.isupper() and not are_capitals):
            message = f"`{title.text}` has nothing beside it, so it is a blank piece."
            hint = "If it heads a group, start it with `#`. If it is a piece, give it a number of copies."
            problems.warning(title.span, "csv-row", message, hint)


def _are_counted(rows: Sequence[SheetRow]) -> bool:
    named = [values for row in rows if row.title and (values := as_map(row.values)).entries]
    return len(named) > 1 and all("copies" in values for values in named)
