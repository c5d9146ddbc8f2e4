"""Sums up rows that are every combination of two fields, so that a deck is not listed card by card."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations, groupby

from rulewright.rulebook.book import Table
from rulewright.rulebook.english import title
from rulewright.runtime.wording import listing, spaced

Facts = dict[str, str]  # a row's printed fields, without the blank ones
_FEWEST_ROWS = 12
_MOST_FIELDS = 12


@dataclass(frozen=True)
class Product:
    rows: set[str]
    summary: str
    tables: list[Table]  # for the fields that follow from one of the two


def find_product(facts: Mapping[str, Facts], copies: Mapping[str, int]) -> Product | None:
    fields = list(dict.fromkeys(field for fact in facts.values() for field in fact))
    for axes in combinations(fields[:_MOST_FIELDS], 2):
        rows = {name: fact for name, fact in facts.items() if all(axis in fact for axis in axes)}
        values = [{fact[axis]: fact for fact in rows.values()} for axis in axes]
        pairs = {(fact[axes[0]], fact[axes[1]]) for fact in rows.values()}
        is_whole = len(values[0]) * len(values[1]) == len(pairs) == len(rows) and min(map(len, values)) > 1
        if not is_whole or len(rows) < _FEWEST_ROWS or len({copies[name] for name in rows}) > 1:
            continue
        left = [field for field in fields if field not in axes]
        tables = []
        for axis, by_value in zip(axes, values, strict=True):
            follow = [f for f in left if all(fact.get(f) == by_value[fact[axis]].get(f) for fact in rows.values())]
            left = [field for field in left if field not in follow]
            tables.append(_table(axis, by_value, follow))
        if not left:
            count = copies[next(iter(rows))]
            first, second = (f"{spaced(axis)} ({listing([*v])})" for axis, v in zip(axes, values, strict=True))
            summary = f"{count if count > 1 else 'One'} of each {first} in each {second}."
            return Product(set(rows), summary, [table for table in tables if len(table.headings) > 1])
    return None


def _table(axis: str, by_value: dict[str, Facts], fields: list[str]) -> Table:
    """Neighbours that say the same share a line. A number that only repeats its row's name counts as the same."""

    def cells(value: str) -> list[str]:
        said = (by_value[value].get(field, "") for field in fields)
        return ["as shown" if cell == value else cell for cell in said]

    runs = [(said, list(values)) for said, values in groupby(by_value, cells)]
    columns = {title(axis): [f"{run[0]} to {run[-1]}" if _counts_up(run) else ", ".join(run) for _, run in runs]}
    return Table.of(
        columns | {title(field.removeprefix("is_")): [said[at] for said, _ in runs] for at, field in enumerate(fields)}
    )


def _counts_up(run: list[str]) -> bool:
    return len(run) > 2 and run[0].isdecimal() and run == [str(int(run[0]) + step) for step in range(len(run))]
