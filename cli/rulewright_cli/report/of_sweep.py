"""The report of `sweep`."""

from collections.abc import Callable
from functools import partial

from rulewright.lab.statistics import share_interval
from rulewright.lab.summary import Json
from rulewright_cli.output import counted
from rulewright_cli.report.document import Chart, Document, Interval, Point, Section, Table, number
from rulewright_cli.report.of_simulation import findings_of, how_to_repeat, measures_of, setting_of

# Reads one figure from the results at one setting: its value and interval, or None if that setting lacks it.
Reading = tuple[float, Interval] | None
Reader = Callable[[Json], Reading]

_OUTCOMES = {"draws": "Draws", "losses": "Lost", "unfinished": "Unfinished", "errors": "Errors"}


def describe(title: str, results: Json) -> Document:
    points, names = results["points"], results["vary"]
    first = max(points, key=lambda point: len(point["seats"]))
    unit = first["length"]["unit"]
    wins: dict[str, Reader] = {
        f"{key[:-1].capitalize()} {at + 1}": partial(_wins, key, at)
        for key in ("seats", "players")
        for at in range(len(first.get(key, ())))
    }
    wins |= {label: partial(_outcome, key) for key, label in _OUTCOMES.items() if any(p[key] for p in points)}
    endings: dict[str, Reader] = {name: partial(_ending, name) for name in first["endings"]}
    pace: dict[str, Reader] = {
        name.replace("_", " ").capitalize(): partial(_pace, name)
        for name in (unit, "lead_changes", "comebacks")
        if name in first["pace"]
    }
    measures: dict[str, Reader] = {name: partial(_measure, name) for name in measures_of(first)}
    shares = {*wins, *endings, "Comebacks", *(name for name, entry in measures_of(first).items() if entry["share"])}
    draw = _Drawer(points, names, shares)

    reach = max((entry["interval"][1] - entry["interval"][0]) / 2 for point in points for entry in point["seats"])
    sections = [
        Section(
            "Who wins",
            f"Shares of all games. At 95%, a seat's share is good to {100 * reach:.1f} points either way.",
            draw.charts("Share of games", wins, in_terminal=True),
            [draw.table(wins)],
        ),
        Section("How games end", "", draw.charts("Share of games", endings), [draw.table(endings)]),
        Section(
            "Length and pace",
            "Means. Unfinished games count as far as they got." if "Unfinished" in wins else "Means.",
            draw.charts(f"Mean {unit}", dict(list(pace.items())[:1]), in_terminal=True),
            [draw.table(pace)],
        ),
    ]
    if measures:
        sections.append(Section("Measures", "Means over finished games.", [], [draw.table(measures)]))
    facts = f"{counted(results['games'], 'game')} at each of {counted(len(points), 'setting')}, {setting_of(first)}"
    all_clear = "Nothing is amiss at any setting that these games can show."
    return Document(
        f"{title}, by {' and '.join(names)}", facts, findings_of(results), all_clear, how_to_repeat(results), sections
    )


def _wins(key: str, at: int, point: Json) -> Reading:
    return (point[key][at]["win_rate"], point[key][at]["interval"]) if at < len(point[key]) else None


def _outcome(key: str, point: Json) -> Reading:
    return point[key] / point["games"], share_interval(point[key], point["games"])


def _ending(name: str, point: Json) -> Reading:
    games = point["endings"].get(name, 0)
    return games / point["games"], share_interval(games, point["games"])


def _pace(name: str, point: Json) -> Reading:
    return _mean(point["pace"].get(name))


def _measure(name: str, point: Json) -> Reading:
    return _mean(measures_of(point).get(name))


def _mean(entry: Json | None) -> Reading:
    return (entry["mean"], entry["interval"]) if entry and entry["mean"] is not None else None


class _Drawer:
    def __init__(self, points: list[Json], names: list[str], shares: set[str]) -> None:
        self.points, self.names, self.shares = points, names, shares

    def table(self, readers: dict[str, Reader]) -> Table:
        rows = []
        for point in self.points:
            readings = {label: read(point) for label, read in readers.items()}
            cells = [number(found[0] if found else None, label in self.shares) for label, found in readings.items()]
            rows.append([*map(str, point["values"].values()), *cells])
        return Table([*self.names, *readers], rows, len(self.names))

    def charts(self, title: str, readers: dict[str, Reader], in_terminal: bool = False) -> list[Chart]:
        """With one option, a line for each figure. With two, a chart for each, and a line for each second value."""
        charts: dict[str, Chart] = {}
        for label, read in readers.items():
            heading = title if len(self.names) == 1 or len(readers) == 1 else f"{title}: {label}"
            chart = Chart("lines", heading, {}, label in self.shares, None, self.names[0], in_terminal and not charts)
            chart = charts.setdefault(heading, chart)
            for point in self.points:
                across, *second = point["values"].values()
                if found := read(point):
                    line = f"{self.names[1]}={second[0]}" if second else label
                    chart.series.setdefault(line, []).append(Point(str(across), *found))
        return [chart for chart in charts.values() if chart.series]
