"""Draws a chart as SVG to go inside the page, at a size that a phone can show whole."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Sequence
from itertools import pairwise
from math import ceil, inf
from typing import TYPE_CHECKING, Any

from rulewright_cli.output import safe
from rulewright_cli.report.document import Chart, ChartKind, ChartPoint
from rulewright_cli.report.plotting import plain_style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_WIDTH, _HEIGHT, _ROW = 4.6, 2.8, 0.25  # inches
_INK = "#010203"  # stands for the page's own colour of text, which is light in a dark theme
_COLOURS = ("#2b7bba", "#e08214", "#1b9e77", "#c2529b", "#8c8c8c", "#d6453d", "#56b4e9", "#a6a23a")
_SPREAD = 0.15  # of the gap between two settings
_MARKERS = "osD^vP*"
_LONGEST_LABEL, _MOST_TICKS, _MOST_LINES = 26, 10, 12
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 10,
    **dict.fromkeys(("text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"), _INK),
    **{"grid.color": _INK, "grid.alpha": 0.15, "axes.axisbelow": True, "axes.linewidth": 0.6},
    **{"axes.spines.top": False, "axes.spines.right": False, "legend.frameon": False},
    **{"legend.handlelength": 1.2, "legend.handletextpad": 0.4, "legend.columnspacing": 1.0},
}


def svg_of(chart: Chart, number: int) -> str:
    """`number` keeps the ids of one chart apart from those of the others on the page."""
    in_rows = chart.kind in (ChartKind.BARS, ChartKind.DOTS)
    points = next(iter(chart.series.values()))
    with plain_style({**_STYLE, "svg.hashsalt": str(number)}), warnings.catch_warnings():
        from matplotlib.figure import Figure  # only now, as `plain_style` must be the first to load it
        from matplotlib.ticker import MaxNLocator

        warnings.simplefilter("ignore")  # about glyphs that its own font lacks, though the browser draws the text
        figure = Figure((_WIDTH, 0.5 + _ROW * len(points) if in_rows else _HEIGHT), layout="constrained")
        axes = figure.add_subplot()
        if in_rows:
            _draw_rows(axes, chart, points)
        elif chart.kind in (ChartKind.TIMELINE, ChartKind.SPIKES):
            _draw_timeline(axes, chart)
        elif chart.kind is ChartKind.SCATTER:
            _draw_scatter(axes, chart, points)
        else:
            _draw_across(axes, chart)
        axis = axes.xaxis if in_rows else axes.yaxis
        axis.grid(True)
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        if chart.is_share:
            axis.set_major_formatter(lambda value, _: f"{round(100 * value, 6) + 0:g}%")
        file = io.StringIO()
        blank = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        figure.savefig(file, format="svg", transparent=True, metadata=blank)
    return _inline(file.getvalue())


def _inline(svg: str) -> str:
    def tidy(tag: re.Match[str]) -> str:
        text = re.sub(r' xmlns(:\w+)?="[^"]*"|(?<=<g) id="[^"]*"|font-family: [^;"]*;? ?', "", tag[0])
        return text.replace(_INK, "currentColor")

    return re.sub(r"<[^>]*>", tidy, svg[svg.index("<svg") :])


def _short(label: str) -> str:
    return safe(label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…")


def _reach(points: Sequence[ChartPoint]) -> list[list[float]]:
    """How far each interval runs below and above its value."""
    return [[abs(p.interval[end] - p.value) if p.interval else 0 for p in points] for end in (0, 1)]


def _draw_rows(axes: Axes, chart: Chart, points: list[ChartPoint]) -> None:
    rows, values = range(len(points)), [point.value for point in points]
    colours = [_COLOURS[point.stands_out] for point in points]
    if chart.kind is ChartKind.BARS:
        axes.barh(rows, values, 0.66, color=colours)
    else:
        axes.scatter(values, rows, 30, colours, zorder=3)
    axes.errorbar(values, rows, xerr=_reach(points), fmt="none", ecolor=_INK, elinewidth=0.9, capsize=2)
    if chart.kind is ChartKind.BARS:
        axes.set_xlim(left=0)
    if chart.mark is not None:
        axes.axvline(chart.mark, color=_INK, linewidth=0.8, linestyle="--")
    axes.set_yticks(rows, [_short(point.label) for point in points])
    axes.set_ylim(len(points) - 0.4, -0.6)
    axes.tick_params("y", length=0)


def _draw_scatter(axes: Axes, chart: Chart, points: list[ChartPoint]) -> None:
    columns: dict[float, list[ChartPoint]] = {}
    for point in points:
        columns.setdefault(point.across, []).append(point)
    ends = min(columns), max(columns)
    gap = min((right - left for left, right in pairwise(sorted(columns))), default=1)
    for across, column in columns.items():
        for at, point in enumerate(sorted(column)):  # by name, and each a little aside, so that whiskers show
            place = across + 0.6 * gap * ((at + 0.5) / len(column) - 0.5)
            style: dict[str, Any] = {"color": _COLOURS[point.stands_out], "elinewidth": 0.6, "markersize": 4}
            axes.errorbar(place, point.value, _reach([point]), marker="o", zorder=2 + point.stands_out, **style)
            if point.stands_out:
                is_left = across <= sum(ends) / 2
                beside: dict[str, Any] = {"xytext": (6 if is_left else -6, 0), "ha": "left" if is_left else "right"}
                axes.annotate(_short(point.label), (place, point.value), textcoords="offset points", **beside)
    if chart.mark is not None:
        axes.axhline(chart.mark, color=_INK, linewidth=0.8, linestyle="--")
    axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    axes.set_xlabel(safe(chart.across))


def _draw_across(axes: Axes, chart: Chart) -> None:
    labels = list(dict.fromkeys(point.label for points in chart.series.values() for point in points))
    drawn = []
    for at, points in enumerate(chart.series.values()):
        places, values = [labels.index(point.label) for point in points], [point.value for point in points]
        colour = _COLOURS[at % len(_COLOURS)]
        if chart.kind is ChartKind.COLUMNS:
            drawn.append(axes.bar(places, values, 0.92, color=colour, alpha=0.6 if len(chart.series) > 1 else 1))
        else:
            marker = _MARKERS[at % len(_MARKERS)]
            # Each line steps aside a little, so that whiskers don't hide each other.
            aside = _SPREAD * ((at + 0.5) / len(chart.series) - 0.5)
            beside = [place + aside for place in places]
            line = axes.errorbar(beside, values, _reach(points), color=colour, marker=marker, markersize=4, capsize=2)
            drawn.append(line)  # type: ignore[arg-type]
    room = max(2, min(_MOST_TICKS, 44 // (1 + max(len(_short(label)) for label in labels))))
    ticks = range(0, len(labels), ceil(len(labels) / room))
    axes.set_xticks(ticks, [_short(labels[at]) for at in ticks])
    axes.set_xlabel(safe(chart.across))
    if all(point.value >= 0 for points in chart.series.values() for point in points):
        axes.set_ylim(0, 1.04 * axes.get_ylim()[1])  # with room for a marker at the very top
    _add_legend(axes, chart, drawn)


def _draw_timeline(axes: Axes, chart: Chart) -> None:
    drawn: list[Any] = []
    for at, points in enumerate(chart.series.values()):
        places, values = [int(point.label) for point in points], [point.value for point in points]
        colour = _COLOURS[at % len(_COLOURS)]
        if chart.kind is ChartKind.SPIKES:
            drawn.append(axes.vlines(places, 0, values, colour, linewidth=max(0.8, min(4, 120 / max(places)))))
        else:
            drawn += axes.plot(places, values, color=colour, linewidth=1.4, clip_on=False)
    axes.set_ylim(0, 1 if chart.is_share else 1.04 * axes.get_ylim()[1])
    axes.set_xlim(left=0)
    last, row = -inf, 0
    for place, text in sorted(chart.flags.items()):
        row = 1 - row if place - last < 0.08 * axes.get_xlim()[1] else 0  # neighbours take turns to step up
        last = place
        axes.axvline(place, color=_INK, linewidth=0.6, linestyle=":")
        above: dict[str, Any] = {"xytext": (0, 3 + 10 * row), "textcoords": "offset points", "ha": "center"}
        axes.annotate(text, (place, 1), xycoords=("data", "axes fraction"), fontsize=9, **above)
    axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    axes.set_xlabel(safe(chart.across))
    _add_legend(axes, chart, drawn, 1.14 if chart.flags else 1)


def _add_legend(axes: Axes, chart: Chart, drawn: Sequence[Any], height: float = 1) -> None:
    if 1 < len(drawn) <= _MOST_LINES:
        names = list(map(_short, chart.series))
        across = max(1, min(4, 40 // (4 + max(map(len, names)))))
        axes.legend(drawn, names, loc="lower left", bbox_to_anchor=(0, height), ncols=across, borderaxespad=0.2)
