"""A report as words, tables and charts, before it is drawn for the terminal or the page."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from rulewright.lab.wording import amount, span

Interval = Sequence[float] | None
INTERVAL = "95% interval"
NEVER_VARIED = "A figure that never varied has a wide interval, as so few games can miss a rare and very different one."


class ChartPoint(NamedTuple):
    """One labelled value, with its 95% interval if it has one."""

    label: str
    value: float
    interval: Interval = None
    stands_out: bool = False
    across: float = 0.0  # where it stands from left to right, in a scatter


class ChartKind(Enum):
    """Bars and dots have a row for each point. Columns and lines run from left to right."""

    BARS = auto()
    DOTS = auto()
    TIMELINE = auto()  # for this and the next, each label is the number at which its point stands
    SPIKES = auto()
    COLUMNS = auto()
    LINES = auto()
    SCATTER = auto()  # only the points that stand out are labelled


@dataclass
class Chart:
    """One or more named series of points."""

    kind: ChartKind
    title: str
    series: dict[str, list[ChartPoint]]  # a lone series needs no name
    is_share: bool = False
    mark: float | None = None  # a value to draw a line at
    across: str = ""  # the title of the axis that runs from left to right
    key: str = ""  # what its colours and its mark mean
    in_terminal: bool = False
    flags: dict[int, str] = field(default_factory=dict)  # what is written above some moments of a timeline


@dataclass
class ReportTable:
    """Rows of cells that have been worded already."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    names: int = 1  # how many columns at the left hold words; the others hold numbers
    brief: Sequence[Sequence[str]] | None = None  # of a long table, the rows to show first
    stacks: bool = False  # on a phone, each row's name goes above its numbers
    tints: dict[tuple[int, int], float] = field(default_factory=dict)  # by row and column, from -1 to 1; for the page
    is_wide: bool = False  # on the page, it has a row to itself however few its columns


@dataclass
class ReportSection:
    """One heading of a report, with all that comes under it."""

    title: str
    text: str = ""
    charts: list[Chart] = field(default_factory=list)
    tables: list[ReportTable] = field(default_factory=list)


class Headline(NamedTuple):
    """One of the few things that a page leads with."""

    title: str
    sentence: str
    detail: str
    chart: Chart | None


@dataclass
class Document:
    """A whole report."""

    title: str
    facts: str
    findings: list[tuple[str, str]]  # kind and sentence
    doubts: list[str]  # what may be amiss
    all_clear: str  # what to say if there are neither
    notes: list[str]
    sections: list[ReportSection]
    footer: str = "Whiskers are 95% intervals. These games were played by bots, and people may play otherwise."
    headlines: list[Headline] = field(default_factory=list)
    details: dict[int, str] = field(default_factory=dict)  # by finding: where it is, and how to see it
    answers: list[str] = field(default_factory=list)  # what was looked into, and is sound

    @property
    def without_findings(self) -> str:
        return "None so far, but these games leave questions open." if self.doubts else self.all_clear


def number(value: float | None, is_share: bool = False, signed: bool = False) -> str:
    return "-" if value is None else amount(value, is_share, signed)


def between(interval: Interval, is_share: bool = False, signed: bool = False) -> str:
    return span(interval, is_share, signed) if interval else "-"
