"""The report of `compare`."""

from rulewright.lab.comparison import MOVED
from rulewright.lab.statistics import ENOUGH
from rulewright.lab.summary import Json
from rulewright_cli.output import counted
from rulewright_cli.report.document import (
    INTERVAL,
    NEVER_VARIED,
    Chart,
    ChartKind,
    ChartPoint,
    Document,
    ReportSection,
    ReportTable,
    between,
    number,
)
from rulewright_cli.report.of_simulation import length_chart
from rulewright_cli.report.preamble import doubts_of, findings_of, notes_of, setting_of

_WINS, _PACE = "Who wins", "Length and pace"
_GROUPS = {
    _WINS: ("wins", "outcome", "ending"),
    "Scores": ("score",),
    _PACE: ("pace",),
    "Measures": ("measure",),
    "Actions and rules": ("action", "offered", "rule"),
}
_VERDICTS = {"higher": "higher", "lower": "lower", "same": "much the same", "unclear": "can't tell"}
_NEAR_MISS = "A * marks an interval that misses zero, but not by enough, allowing for the number of figures tested."


def describe(first: str, second: str, results: Json) -> Document:
    sections: list[ReportSection] = []
    said: list[str] = []
    for title, kinds in _GROUPS.items():
        if entries := [entry for entry in results["differences"] if entry["kind"] in kinds]:
            texts = [] if sections else ["A change is B less A, in points where the figure is a share."]
            if any(map(_is_near_miss, entries)):
                texts.append(_NEAR_MISS)
            is_fixed = any(not entry["is_share"] and not entry["varies"] for entry in entries)
            if is_fixed and 1 < results["games"] < ENOUGH and NEVER_VARIED not in said:
                texts.append(NEVER_VARIED)
            said += texts
            sections.append(ReportSection(title, " ".join(texts), _charts(title, entries, results), [_table(entries)]))
    versions = [results["base"], results["changed"]]
    facts = f"A is {first}.\nB is {second}.\n{counted(results['games'], 'game')} each, {setting_of(versions)}"
    notes = notes_of(results, versions)
    return Document("What the change does", facts, findings_of(results), doubts_of(results), "", notes, sections)


def _is_near_miss(entry: Json) -> bool:
    low, high = entry["interval"] or (0, 0)
    return entry["verdict"] == "unclear" and not low <= 0 <= high


def _label(entry: Json) -> str:
    return str(entry["label"]).replace("`", "")


def _table(entries: list[Json]) -> ReportTable:
    rows = [
        [
            _label(entry),
            *(number(entry[key], entry["is_share"]) for key in ("base", "changed")),
            number(entry["difference"], entry["is_share"], signed=True),
            between(entry["interval"], entry["is_share"], signed=True),
            _VERDICTS[entry["verdict"]] + ("*" if _is_near_miss(entry) else ""),
        ]
        for entry in entries
    ]
    brief = [row for row, entry in zip(rows, entries, strict=True) if entry["kind"] != "offered"]
    return ReportTable(["Figure", "A", "B", "Change", INTERVAL, "Verdict"], rows, brief=brief, stacks=True)


def _charts(title: str, entries: list[Json], results: Json) -> list[Chart]:
    if title == _WINS:
        points = [ChartPoint(_label(e), e["difference"], e["interval"], e["verdict"] in MOVED) for e in entries]
        key = "Orange marks a change that luck doesn't explain." if any(point.stands_out for point in points) else ""
        return [Chart(ChartKind.DOTS, "Change in the share of games", {"": points}, is_share=True, mark=0, key=key)]
    old, new = results["base"]["length"], results["changed"]["length"]
    if title == _PACE and old["unit"] == new["unit"] and old["games_by_length"] and new["games_by_length"]:
        return [length_chart({"A": results["base"], "B": results["changed"]})]
    return []
