"""The report of `compare`."""

from collections.abc import Iterator

from rulewright.lab.summary import Json
from rulewright_cli.output import counted
from rulewright_cli.report.document import Chart, Document, Point, Section, Table, between, number
from rulewright_cli.report.of_simulation import INTERVAL, findings_of, how_to_repeat, length_points, setting_of

_GROUPS = {
    "Who wins": ("seat", "player", "outcome", "ending"),
    "Length and pace": ("length", "choices", "lead"),
    "Measures": ("measure", "player_measure"),
    "Actions and rules": ("action", "offered", "rule"),
}
_VERDICTS = {"higher": "higher", "lower": "lower", "same": "much the same", "unclear": "can't tell"}
_NEAR_MISS = "A * marks an interval that misses zero, but not by enough, allowing for the number of figures tested."


def describe(first: str, second: str, results: Json) -> Document:
    sections: list[Section] = []
    for title, kinds in _GROUPS.items():
        if entries := [entry for entry in results["differences"] if entry["kind"] in kinds]:
            texts = ["A change is B less A, in points where the figure is a share."] * (not sections)
            texts += [_NEAR_MISS] * any(map(_is_near_miss, entries))
            charts = list(_charts(kinds[0], entries, results))
            sections.append(Section(title, " ".join(texts), charts, [_table(entries)]))
    facts = f"A is {first}.\nB is {second}.\n{counted(results['games'], 'game')} each, {setting_of(results['base'])}"
    return Document("What the change does", facts, findings_of(results), "", how_to_repeat(results), sections)


def _is_near_miss(entry: Json) -> bool:
    low, high = entry["interval"] or (0, 0)
    return entry["verdict"] == "unclear" and not low <= 0 <= high


def _table(entries: list[Json]) -> Table:
    rows = [
        [
            entry["label"].replace("`", ""),
            *(number(entry[key], entry["share"]) for key in ("base", "changed")),
            number(entry["difference"], entry["share"], signed=True),
            between(entry["interval"], entry["share"], signed=True),
            _VERDICTS[entry["verdict"]] + "*" * _is_near_miss(entry),
        ]
        for entry in entries
    ]
    brief = [row for row, entry in zip(rows, entries, strict=True) if entry["kind"] != "offered"]
    return Table(["Figure", "A", "B", "Change", INTERVAL, "Verdict"], rows, brief=brief, stacks=True)


def _charts(kind: str, entries: list[Json], results: Json) -> Iterator[Chart]:
    if kind == "seat":
        points = [
            Point(e["label"].replace("`", ""), e["difference"], e["interval"], e["verdict"] in ("higher", "lower"))
            for e in entries
        ]
        yield Chart("dots", "Change in the share of games", {"": points}, share=True, mark=0)
    old, new = (results[key]["length"] for key in ("base", "changed"))
    if kind == "length" and old["unit"] == new["unit"] and None not in (old["median"], new["median"]):
        span = min(old["shortest"], new["shortest"]), max(old["longest"], new["longest"])
        series = {
            name: length_points(length["games_by_length"], span, results["games"])
            for name, length in (("A", old), ("B", new))
        }
        yield Chart("columns", "Share of games by length", series, share=True, across=old["unit"])
