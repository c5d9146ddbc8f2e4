"""Draws a report in the terminal."""

import io
import sys
import textwrap

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from rulewright_cli import output
from rulewright_cli.report.document import Chart, Document, ReportSection, ReportTable, number

_WIDEST_TEXT, _LONGEST_BAR = 110, 40


def say_document(document: Document) -> None:
    say_text(document.title, bold=True)
    say_text(document.facts)
    output.say()
    say_text("Findings", bold=True)
    for at, (_, sentence) in enumerate(document.findings):
        say_text(sentence, "  - ")
        for line in document.details.get(at, "").splitlines():  # unwrapped, so that a command can be copied
            output.say("    ", output.styled(output.safe(line.replace("`", "")), dim=True))
    if not document.findings:
        say_text(document.without_findings, "  ")
    if document.doubts:
        output.say()
        say_text("Open questions", bold=True)
    for sentence in document.doubts:
        say_text(sentence, "  - ")
    if document.answers:
        output.say()
        say_text("Answers", bold=True)
    for sentence in document.answers:
        say_text(sentence, "  - ")
    for note in document.notes:
        say_text(f"Note: {note}", "  ")
    for section in document.sections:
        say_section(section)


def say_section(section: ReportSection) -> None:
    output.say()
    say_text(section.title, bold=True)
    say_text(section.text, "  ")
    for at, table in enumerate(section.tables):
        if at or section.text:
            output.say()
        _say_table(table)
    for chart in section.charts:
        if chart.in_terminal:
            _say_chart(chart)


def say_text(text: str, lead: str = "", bold: bool = False) -> None:
    wrapper = textwrap.TextWrapper(min(output.width(), _WIDEST_TEXT), lead, " " * len(lead), break_on_hyphens=False)
    wrapper.break_long_words = False  # a path stays whole, to be clicked or copied
    for paragraph in text.split("\n"):
        for line in wrapper.wrap(output.safe(paragraph)):
            output.say(output.styled(line, bold=True) if bold else line)


def _say_table(table: ReportTable) -> None:
    """A table that is too wide goes on below, or as a last resort becomes a list."""
    rows = table.brief or table.rows
    widths = [_column_width(table, at) + 2 for at in range(len(table.headings))]
    room = output.width() - sum(widths[: table.names])
    if max(widths[table.names :], default=0) > room:
        for row in rows:
            say_text("; ".join(map(": ".join, zip(table.headings, row, strict=False))), "  - ")
        return
    parts: list[list[int]] = [[]]
    for at in range(table.names, len(widths)):
        if sum(widths[column] for column in (*parts[-1], at)) > room:
            parts.append([])
        parts[-1].append(at)
    for part in parts:
        kept = [*range(table.names), *part]
        if part is not parts[0]:
            output.say()
        cells = [[row[at] for at in kept if at < len(row)] for row in rows]
        _say_grid(ReportTable([table.headings[at] for at in kept], cells, table.names))


def _say_grid(table: ReportTable) -> None:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for at, heading in enumerate(table.headings):
        side = "left" if at < table.names else "right"
        least = _column_width(table, at)
        grid.add_column(Text(output.safe(heading)), justify=side, overflow="fold", min_width=least)  # type: ignore[arg-type]
    for row in table.rows:
        grid.add_row(*(Text(output.safe(cell)) for cell in row))
    # Rich only lays it out. The lines then go the usual way, which knows of pipes and of missing characters.
    page = io.StringIO()
    Console(file=page, width=output.width() - 2, color_system=None, legacy_windows=False).print(grid)
    for line in page.getvalue().splitlines():
        output.say("  ", line.rstrip())


def _column_width(table: ReportTable, at: int) -> int:
    """Words may wrap, and numbers may not."""
    cells = [row[at] for row in table.brief or table.rows if at < len(row)]
    parts = " ".join(cells).split() if at < table.names else cells
    return max(map(len, [*table.headings[at].split(), *parts]), default=1)


def _say_chart(chart: Chart) -> None:
    """Bars, all to one scale."""
    points = [point for series in chart.series.values() for point in series]
    label_width = max(len(point.label) for point in points)
    room = max(5, min(_LONGEST_BAR, output.width() - label_width - 16))
    top = max(point.value for point in points) or 1
    block = "█" if "utf" in (sys.stdout.encoding or "").lower() else "#"
    title = f"{chart.title}, by {chart.across}"
    for name, series in chart.series.items():
        output.say()
        say_text(f"{title}: {name}" if len(chart.series) > 1 else title, "  ")
        for point in series:
            bar = output.styled(block * round(room * point.value / top), "cyan")
            output.say(f"    {point.label:>{label_width}} ", bar, f" {number(point.value, chart.is_share)}")
