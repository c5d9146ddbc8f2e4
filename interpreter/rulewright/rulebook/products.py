"""Sums up rows that are every combination of two fields, so that a deck is not listed card by card."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from rulewright.rulebook.book import BookTable
from rulewright.rulebook.words import heading
from rulewright.runtime.wording import spaced
from rulewright.spelling import listing

Facts = dict[str, str]  # a row's printed fields, without the blank ones
_FEWEST_ROWS = 12
_MOST_FIELDS = 12
_ROWS_FOR_AN_EXCEPTION = 12


@dataclass(frozen=True)
class Product:
    """Rows that are every combination of two fields, and the words that sum them up."""

    rows: set[str]
    summary: str
    tables: list[BookTable]  # for the fields that follow from one of the two, and the rows that break that pattern


def find_product(facts: Mapping[str, Facts], copies: Mapping[str, int]) -> Product | None:
    fields = list(dict.fromkeys(field for fact in facts.values() for field in fact))
    for first, second in combinations(fields[:_MOST_FIELDS], 2):
        rows = {name: fact for name, fact in facts.items() if first in fact and second in fact}
        counts = {copies[name] for name in rows}
        if len(counts) != 1 or not _is_product(rows, first, second):
            continue
        others = [field for field in fields if field not in (first, second)]
        if (tables := _tables(rows, (first, second), others)) is not None:
            count = counts.pop()
            each, among = (f"{spaced(axis)} ({listing(_values(rows, axis))})" for axis in (first, second))
            return Product(set(rows), f"{count if count > 1 else 'One'} of each {each} in each {among}.", tables)
    return None


def run_of(values: list[str]) -> str:
    """`2 to 10` for numbers that count up, or else a list."""
    if len(values) > 2 and values[0].isdecimal():
        start = int(values[0])
        if values == [str(number) for number in range(start, start + len(values))]:
            return f"{values[0]} to {values[-1]}"
    return ", ".join(values)


def _values(rows: Mapping[str, Facts], axis: str) -> list[str]:
    return list(dict.fromkeys(fact[axis] for fact in rows.values()))


def _is_product(rows: Mapping[str, Facts], first: str, second: str) -> bool:
    across, down = len(_values(rows, first)), len(_values(rows, second))
    pairs = {(fact[first], fact[second]) for fact in rows.values()}
    return min(across, down) > 1 and across * down == len(pairs) == len(rows) >= _FEWEST_ROWS


def _tables(rows: Mapping[str, Facts], axes: tuple[str, str], fields: list[str]) -> list[BookTable] | None:
    """None if too many rows break the pattern."""
    by_axis: dict[str, dict[str, dict[str, str]]] = {axis: {} for axis in axes}
    exceptions: dict[str, Facts] = {}
    for field in fields:
        fits = []
        for axis in axes:
            usual = _usual(rows, axis, field)
            fits.append(
                ([name for name, fact in rows.items() if fact.get(field, "") != usual[fact[axis]]], axis, usual)
            )
        odd, axis, usual = min(fits, key=lambda fit: len(fit[0]))
        by_axis[axis][field] = usual
        for name in odd:
            exceptions.setdefault(name, {})[field] = rows[name].get(field, "none")
    if len(exceptions) * _ROWS_FOR_AN_EXCEPTION > len(rows):
        return None
    tables = [_table(axis, _values(rows, axis), by_axis[axis]) for axis in axes]
    columns = {heading(field): [odd.get(field, "") for odd in exceptions.values()] for field in fields}
    tables.append(BookTable.of({"Except": [spaced(name) for name in exceptions]} | columns))
    return [table for table in tables if len(table.headings) > 1]


def _usual(rows: Mapping[str, Facts], axis: str, field: str) -> dict[str, str]:
    """For each value on the axis, what most of its rows have in the field."""
    tallies: dict[str, Counter[str]] = {}
    for fact in rows.values():
        tallies.setdefault(fact[axis], Counter())[fact.get(field, "")] += 1
    return {value: tally.most_common(1)[0][0] for value, tally in tallies.items()}


def _table(axis: str, values: list[str], fields: dict[str, dict[str, str]]) -> BookTable:
    """Values that say the same share a line. A number that only repeats its value counts as the same."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for value in values:
        said = tuple("as shown" if usual[value] == value else usual[value] for usual in fields.values())
        alike.setdefault(said, []).append(value)
    columns = {heading(field): [said[at] for said in alike] for at, field in enumerate(fields)}
    return BookTable.of({heading(axis): [run_of(run) for run in alike.values()]} | columns)
