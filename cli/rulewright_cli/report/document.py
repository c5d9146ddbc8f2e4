"""A report as words, tables and charts, before it is drawn for the terminal or the page."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rulewright.lab.wording import amount

Interval = Sequence[float] | None
INTERVAL = "95% interval"


class Point(NamedTuple):
    label: str
    value: float
    interval: Interval = None
    stands_out: bool = False


@dataclass
class Chart:
    """Kinds: `bars` and `dots` have a row for each point; `columns` and `lines` run from left to right."""

    kind: str
    title: str
    series: dict[str, list[Point]]  # a lone series needs no name
    is_share: bool = False
    mark: float | None = None  # a value to draw a line at
    across: str = ""  # the title of the axis that runs from left to right
    key: str = ""  # what its colours and its mark mean
    in_terminal: bool = False


@dataclass
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    names: int = 1  # how many columns at the left hold words; the others hold numbers
    brief: Sequence[Sequence[str]] | None = None  # of a long table, the rows to show first
    stacks: bool = False  # on a phone, each row's name goes above its numbers


@dataclass
class Section:
    title: str
    text: str = ""
    charts: list[Chart] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)


@dataclass
class Document:
    title: str
    facts: str
    findings: list[tuple[str, str]]  # kind and sentence
    all_clear: str  # what to say if there are none
    notes: list[str]
    sections: list[Section]


def number(value: float | None, is_share: bool = False, signed: bool = False) -> str:
    return "-" if value is None else amount(value, is_share, signed)


def between(interval: Interval, is_share: bool = False, signed: bool = False) -> str:
    return " to ".join(number(end, is_share, signed) for end in interval) if interval else "-"
