"""Warns of values that were meant for a component's rows, and miss them."""

import re
from collections import Counter
from collections.abc import Iterable

from rulewright.problems import Problems
from rulewright.source.cells import LIST_ITEM, field_type
from rulewright.source.nodes import Map, Node, Scalar, as_map
from rulewright.source.rows_with import FilledTable, fill_table
from rulewright.source.sections import SECTIONS_IN_ROWS
from rulewright.spelling import listing, nearest

_MOST_SEARCHES = 50  # for a near name, each of which reads every name
_SHORT_NAME = 4  # names this short are all a slip or two apart


def check_new_rows(
    new: Iterable[tuple[Scalar, Node]], known: Map, fields: Map, problems: Problems, beside_sheet: bool = False
) -> None:
    """A row with a known name adds to that row, so one whose name just misses makes a piece that nobody meant."""
    strangers = [(name, as_map(row)) for name, row in new if name.text not in known and f"_{name.text}".isidentifier()]
    if not strangers or not known.entries:
        return
    by_letters = {_letters(name): name for name in known.entries}
    given = Counter(key for row in known.entries.values() for key in as_map(row).entries if key in fields)
    usual = [key for key, count in given.items() if 2 * count > len(known.entries)]
    words = {
        key: {as_map(row).text(key) for row in known.entries.values()}
        for key in usual
        if field_type(fields, key) == "word"
    }
    searches = 0
    for name, row in strangers:
        missing = [key for key in usual if key not in row]
        is_whole = bool(usual) and not missing
        has_new_word = any(key in row and row.text(key) not in had for key, had in words.items())
        meant = by_letters.get(_letters(name.text))
        if not meant and not has_new_word and not (is_whole and len(usual) > 1) and searches < _MOST_SEARCHES:
            searches += 1
            meant = nearest(name.text, known.entries)
            if meant and not missing and _are_of_a_series(name.text, meant):
                meant = None
        lacks = f", with no {listing([f'`{key}`' for key in missing], 'or')}" if missing else ""
        message = f"No other row is called `{name.text}`, so this makes a new piece{lacks}."
        if meant:
            otherwise = "give it those fields" if missing else "give it a name that is less alike"
            problems.warning(name.span, "stray-row", message, f"Did you mean `{meant}`? If it is new, {otherwise}.")
        elif beside_sheet and missing and missing == usual and not _is_plain_extra(row, fields, usual):
            hint = "If the sheet calls it something else, use that name. If it is new, give it those fields."
            problems.warning(name.span, "stray-row", message, hint)


def _letters(name: str) -> str:
    return name.casefold().replace("_", "")


def _are_of_a_series(one: str, other: str) -> bool:
    """Such as `wolf_1` and `wolf_2`, or `gate_a` and `gate_b`."""
    stems = {re.sub(r"\d+|_(?:.|[IVX]+|[ivx]+)$", "", name).strip("_") for name in (one, other)}
    return len(stems) == 1 or len(one) <= _SHORT_NAME


def _is_plain_extra(row: Map, fields: Map, usual: list[str]) -> bool:
    """Whether it reads as a piece of its own: it says how many there are, or only takes the defaults."""
    takes_defaults = all("default" in fields.map(key) for key in usual)
    return ("copies" in row or takes_defaults) and row.entries.keys().isdisjoint(SECTIONS_IN_ROWS)


def check_rows_with(document: Map, problems: Problems) -> None:
    """What names no field or no row at all is an error, which the checker reports."""
    for key, node in document.map("components").pairs():
        if isinstance(node, Map) and "rows_with" in node:
            filled = fill_table(key, node)
            for (field, value), matched in filled.matches.items():
                values = node.map("rows_with").map(field)
                _check_passed_over(values.keys[value], field, node, filled, problems)
                _check_given(values.map(value), matched, node, filled, problems)


def _check_passed_over(value: Scalar, field: str, component: Map, filled: FilledTable, problems: Problems) -> None:
    """Rows are picked by how their value is written, so `yes` misses `true`."""
    kind = field_type(component.map("fields"), field)
    if kind not in ("flag", "number") and not kind.startswith("list of"):
        return
    matched = set(filled.matches[field, value.text])
    default = component.map("fields").map(field)
    for name, row in filled.rows.entries.items():
        own = component.map("table").map(name)
        if name in matched or own.get(field) is not as_map(row).get(field):
            continue
        written = list(own.scalars(field)) or list(default.scalars("default"))
        if kind == "flag":
            is_same = value.flag is not None and value.flag == (written[0].flag if written else False)
        elif kind == "number":
            is_same = value.number is not None and any(one.number == value.number for one in written)
        else:
            is_same = any(value.text in LIST_ITEM.findall(one.text) for one in written)
        if is_same:
            message = f"This misses the row `{name}`, whose `{field}` is not written as just `{value.text}`."
            hint = "Write it alike in both places, or give that row the values itself."
            problems.warning(value.span, "misses-rows", message, hint)
            return


def _check_given(given: Map, matched: list[str], component: Map, filled: FilledTable, problems: Problems) -> None:
    for key, _ in given.pairs():
        if key.text in SECTIONS_IN_ROWS:
            message = f"`rows_with` gives only values, so these `{key.text}` are never used."
            hint = "Move them to the top of the file, and test the field in an `if`."
            problems.warning(key.span, "misses-rows", message, hint)
        elif all(_keeps_its_own(component.map("table").map(name), filled.rows.map(name), key) for name in matched):
            message = f"Each of these rows has a `{key.text}` of its own, which wins, so this changes nothing."
            problems.warning(key.span, "misses-rows", message, "Change it in the rows, or leave it out of them.")


def _keeps_its_own(written: Map, filled: Map, key: Scalar) -> bool:
    """Whether a row's own value wins by accident. That of a later house rule or a setting is meant to."""
    own = written.get(key.text)
    if own is None or own is not filled.get(key.text):
        return False
    return own.span.file.layer <= key.span.file.layer and not own.span.file.name.startswith("--set")
