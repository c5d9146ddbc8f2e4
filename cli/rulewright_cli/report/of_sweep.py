"""The report of `sweep`."""

from typing import NamedTuple

from rulewright.lab.statistics import share_interval
from rulewright.lab.summary import Json
from rulewright.lab.wording import OUTCOME_LABELS, PACE_LABELS, spelt
from rulewright_cli.output import counted
from rulewright_cli.report.document import (
    Chart,
    ChartKind,
    ChartPoint,
    Document,
    Interval,
    ReportSection,
    ReportTable,
    number,
)
from rulewright_cli.report.of_simulation import measures_of, precision_of, scores_of
from rulewright_cli.report.preamble import doubts_of, findings_of, notes_of, setting_of


class Reading(NamedTuple):
    """One figure at one setting."""

    value: float
    interval: Interval
    is_share: bool


Readings = dict[str, Reading]  # by label, without the figures that this setting lacks


def describe(title: str, results: Json) -> Document:
    points, names = results["points"], results["vary"]
    unit = points[0]["length"]["unit"]
    outcomes = [key for key in OUTCOME_LABELS if any(point[key] for point in points)]
    wins = _Grid(results, [_wins(point, outcomes) for point in points])
    endings = _Grid(results, [_shares(point["endings"], point["games"]) for point in points])
    scores = _Grid(results, [_means(scores_of(point)) for point in points])
    spreads = _Grid(results, [_spreads(scores_of(point)) for point in points])
    length = _Grid(results, [_pace(point, unit) for point in points])
    pace = _Grid(results, [_pace(point, unit, "lead_changes", "comebacks") for point in points])
    measures = _Grid(results, [_means(measures_of(point)) for point in points])

    about_wins = f"Shares of all games. {precision_of(points)}"
    about_pace = "Means. Unfinished games count as far as they got." if "unfinished" in outcomes else "Means."
    sections = [
        wins.section("Who wins", about_wins, wins.charts("Share of games", in_terminal=True)),
        scores.section("Scores", "Means over the games that ended with a score.", scores.charts("Mean score")),
        spreads.section("Spread of scores", "Standard deviations.", []),
        endings.section("How games end", "", endings.charts("Share of games")),
        pace.section("Length and pace", about_pace, length.charts(f"Mean {unit}", in_terminal=True)),
        measures.section("Measures", "Means over finished games.", []),
    ]
    return Document(
        f"{title}, by {' and '.join(names)}",
        f"{counted(results['games'], 'game')} at each of {counted(len(points), 'setting')}, {setting_of(points)}",
        findings_of(results),
        doubts_of(results),
        "Nothing is amiss at any setting that these games can show.",
        notes_of(results, points),
        [section for section in sections if section],
    )


def _shares(counts: dict[str, int], games: int) -> Readings:
    return {label: Reading(hits / games, share_interval(hits, games), True) for label, hits in counts.items()}


def _wins(point: Json, outcomes: list[str]) -> Readings:
    counts = {f"Seat {entry['seat']}": entry["wins"] for entry in point["seats"]}
    counts |= {f"Player {entry['seat']} ({entry['player']})": entry["wins"] for entry in point.get("players", ())}
    return _shares(counts | {OUTCOME_LABELS[key]: point[key] for key in outcomes}, point["games"])


def _means(entries: dict[str, Json]) -> Readings:
    return {
        label: Reading(entry["mean"], entry["interval"], entry["is_share"])
        for label, entry in entries.items()
        if entry["mean"] is not None
    }


def _spreads(entries: dict[str, Json]) -> Readings:
    deviations = {label: entry["standard_deviation"] for label, entry in entries.items()}
    return {label: Reading(deviation, None, False) for label, deviation in deviations.items() if deviation is not None}


def _pace(point: Json, *names: str) -> Readings:
    return _means({PACE_LABELS[name]: point["pace"][name] for name in names if name in point["pace"]})


class _Grid:
    """A few figures at every setting."""

    def __init__(self, results: Json, readings: list[Readings]) -> None:
        self.names: list[str] = results["vary"]
        settings = [[spelt(value) for value in point["values"].values()] for point in results["points"]]
        self.rows = list(zip(settings, readings, strict=True))
        fullest_first = sorted(readings, key=len, reverse=True)
        self.labels = list(dict.fromkeys(label for found in fullest_first for label in found))

    def section(self, title: str, text: str, charts: list[Chart]) -> ReportSection | None:
        rows = [
            [*setting, *(number(found[at].value, found[at].is_share) if at in found else "-" for at in self.labels)]
            for setting, found in self.rows
        ]
        table = ReportTable([*self.names, *self.labels], rows, len(self.names))
        return ReportSection(title, text, charts, [table]) if self.labels else None

    def charts(self, title: str, in_terminal: bool = False) -> list[Chart]:
        """With one option, a line for each figure. With two, a chart for each, and a line for each second value."""
        charts: dict[str, Chart] = {}
        for label in self.labels:
            heading = title if len(self.names) == 1 or len(self.labels) == 1 else f"{title}: {label}"
            for (across, *second), found in self.rows:
                if label not in found:
                    continue
                value, interval, is_share = found[label]
                if heading not in charts:
                    shown = in_terminal and not charts
                    charts[heading] = Chart(
                        ChartKind.LINES, heading, {}, is_share, across=self.names[0], in_terminal=shown
                    )
                line = f"{self.names[1]}={second[0]}" if second else label
                charts[heading].series.setdefault(line, []).append(ChartPoint(across, value, interval))
        return list(charts.values())
