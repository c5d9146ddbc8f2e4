"""The report of `simulate`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil

from rulewright.lab.statistics import ENOUGH, share_interval
from rulewright.lab.summary import Json
from rulewright.lab.wording import OUTCOME_LABELS, PACE_LABELS
from rulewright.spelling import listing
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
from rulewright_cli.report.preamble import doubts_of, findings_of, notes_of, setting_of

_AT_EACH_END = 4
_MOST_COLUMNS, _MOST_BARS = 40, 24


def describe(title: str, results: Json) -> Document:
    parts = (_wins, _scores, _endings, _length, _actions, _rules, _choices, _starting_pieces, _measures)
    return Document(
        title,
        f"{counted(results['games'], 'game')}, {setting_of([results])}",
        findings_of(results),
        doubts_of(results),
        f"Nothing is amiss that these games can show. {precision_of([results])}",
        notes_of(results, [results]),
        [section for part in parts for section in part(results)],
    )


def precision_of(summaries: Sequence[Json]) -> str:
    seats = [seat for summary in summaries for seat in summary["seats"]]
    reach = max(abs(end - seat["win_rate"]) for seat in seats for end in seat["interval"])
    return f"At 95%, a seat's share of the wins is good to {100 * reach:.1f} points either way."


def _share(label: str, hits: int, games: int) -> ChartPoint:
    return ChartPoint(label, hits / games, share_interval(hits, games))


def _shares(heading: str, counts: dict[str, int], games: int) -> tuple[list[ChartPoint], ReportTable]:
    points = [_share(label, hits, games) for label, hits in counts.items()]
    rows = [[p.label, f"{counts[p.label]:,}", number(p.value, True), between(p.interval, True)] for p in points]
    return points, ReportTable([heading, "Games", "Share", INTERVAL], rows)


def _wins(results: Json) -> Iterator[ReportSection]:
    games, section = results["games"], ReportSection("Who wins", _extremes(results))
    keep_their_seats = "players" not in results
    is_mixed = len({entry["player"] for entry in results["seats"]}) > 1
    label = "Seat {seat} ({player})" if is_mixed and keep_their_seats else "Seat {seat}"
    seats = {label.format(**entry): entry["wins"] for entry in results["seats"]}
    others = {name: results[key] for key, name in OUTCOME_LABELS.items() if results[key] or key != "losses"}
    groups = {"Result": ("By seat", seats | others)}
    if "players" in results:
        groups["Player"] = "By player", {f"{e['seat']}. {e['player']}": e["wins"] for e in results["players"]}
    for heading, (title, counts) in groups.items():
        points, table = _shares(heading, counts, games)
        section.charts.append(Chart(ChartKind.BARS, title, {"": points}, is_share=True))
        section.tables.append(table)
    yield section


def _extremes(results: Json) -> str:
    """Which seats always won, and which never did."""
    sentences = []
    for wins, words in ((results["games"], "always won"), (0, "never won")):
        seats = [str(entry["seat"]) for entry in results["seats"] if entry["wins"] == wins]
        if seats and results["games"] > 1:
            sentences.append(f"{'Seat' if len(seats) == 1 else 'Seats'} {listing(seats)} {words} in these games.")
    return " ".join(sentences)


def scores_of(results: Json) -> dict[str, Json]:
    """By label, for each seat and each player who moves round the table."""
    scores = results["scores"] or {}
    entries = {f"Seat {entry['seat']}": entry for entry in scores.get("seats", ())}
    for entry, player in zip(scores.get("players", ()), results.get("players", ()), strict=False):
        entries[f"Player {entry['seat']} ({player['player']})"] = entry
    return entries


def _scores(results: Json) -> Iterator[ReportSection]:
    entries = scores_of(results)
    if not entries:
        return
    games, best = entries["Seat 1"]["games"], results["scores"]["best"]
    text = f"The {best} score wins. " if best and len(results["sides"]) > 1 else ""
    if games < results["games"]:
        text += f"These are from the {counted(games, 'game')} that ended with a score. "
    text += "The spread is the standard deviation."
    rows = [
        [
            label,
            number(entry["mean"]),
            between(entry["interval"]),
            number(entry["standard_deviation"]),
            f"{entry['lowest']:,.0f} to {entry['highest']:,.0f}",
        ]
        for label, entry in entries.items()
    ]
    points = [ChartPoint(label, entry["mean"], entry["interval"]) for label, entry in entries.items()]
    charts = [Chart(ChartKind.DOTS, "Mean score", {"": points})] if len(points) > 1 else []
    table = ReportTable(["Score", "Mean", INTERVAL, "Spread", "Range"], rows)
    yield ReportSection("Scores", text + _caution(entries), charts, [table])


def _caution(entries: dict[str, Json]) -> str:
    """Why an interval is so wide, if one is."""
    means = [entry for entry in entries.values() if not entry["is_share"] and 1 < entry["games"] < ENOUGH]
    return f" {NEVER_VARIED}" if any(entry["lowest"] == entry["highest"] for entry in means) else ""


def _endings(results: Json) -> Iterator[ReportSection]:
    if results["endings"]:
        points, table = _shares("Ending", results["endings"], results["games"])
        yield ReportSection(
            "How games end", "", [Chart(ChartKind.BARS, "Share of games", {"": points}, is_share=True)], [table]
        )


def length_chart(summaries: dict[str, Json]) -> Chart:
    """The share of games in each of a few dozen stretches of equal width, for one version or two."""
    lengths = [summary["length"] for summary in summaries.values()]
    first, last = min(one["shortest"] for one in lengths), max(one["longest"] for one in lengths)
    step = ceil((last - first + 1) / _MOST_COLUMNS)
    series = {}
    for name, summary in summaries.items():
        counts: Counter[int] = Counter()
        for length, games in summary["length"]["games_by_length"]:
            counts[length - (length - first) % step] += games
        series[name] = [
            ChartPoint(str(start), counts[start] / summary["games"]) for start in range(first, last + 1, step)
        ]
    across = lengths[0]["unit"] + (f", in steps of {step:,}" if step > 1 else "")
    return Chart(ChartKind.COLUMNS, "Share of games by length", series, is_share=True, across=across)


def _averages(heading: str, entries: dict[str, Json]) -> ReportTable:
    rows = [
        [name, number(entry["mean"], entry["is_share"]), between(entry["interval"], entry["is_share"])]
        for name, entry in entries.items()
    ]
    return ReportTable([heading, "Mean", INTERVAL], rows)


def _length(results: Json) -> Iterator[ReportSection]:
    length = results["length"]
    if length["median"] is None:
        return
    text = (
        "The median game lasts {median:,} {unit}, and eight in ten last from {percentile_10:,} to {percentile_90:,}. "
        "The shortest took {shortest:,} and the longest {longest:,}."
    ).format(**length)
    if length["shortest"] == length["longest"]:
        text = "Every game took {longest:,} {unit}.".format(**length)
    if results["unfinished"]:
        text += " Unfinished games count as far as they got."
    if "comebacks" in results["pace"]:
        text += " A comeback is a win from behind at half-way."
    table = _averages("In a game", {PACE_LABELS[name]: entry for name, entry in results["pace"].items()})
    yield ReportSection("Length and pace", text + _caution(results["pace"]), [length_chart({"": results})], [table])


def _played(results: Json) -> int:
    """What to divide by for a share of the games in which no rule failed."""
    return max(int(results["games"] - results["errors"]), 1)


def _actions(results: Json) -> Iterator[ReportSection]:
    actions = sorted(results["actions"].items(), key=lambda pair: -pair[1]["mean"])
    if not actions:
        return
    points = [ChartPoint(name, entry["mean"], entry["interval"]) for name, entry in actions[:_MOST_BARS]]
    rows = [[name, number(e["offered"]), number(e["mean"]), number(e["take_rate"], True)] for name, e in actions]
    table = ReportTable(["Action", "Offered", "Taken", "Taken when offered"], rows)
    chart = Chart(ChartKind.BARS, "Taken, times a game", {"": points})
    yield ReportSection("Actions", "Times a game, most taken first.", [chart], [table])


def _rules(results: Json) -> Iterator[ReportSection]:
    rules, played = results["rules"], _played(results)
    rows = [[name, number(e["mean"]), number(e["games_with_it"] / played, True)] for name, e in rules.items()]
    if rows:
        text = "A rule that adjusts a formula counts each time that it is applied, even to list the legal moves."
        yield ReportSection("Rules", text, [], [ReportTable(["Rule", "Times a game", "Games with it"], rows)])


def _ends(rows: list[list[str]]) -> list[list[str]] | None:
    if len(rows) <= 3 * _AT_EACH_END:
        return None
    return [*rows[:_AT_EACH_END], [f"({len(rows) - 2 * _AT_EACH_END} more)"], *rows[-_AT_EACH_END:]]


def _label(entry: Json, among: list[Json]) -> str:
    return f"{entry['name']} ({entry['type']})" if len({other["type"] for other in among}) > 1 else str(entry["name"])


def _choices(results: Json) -> Iterator[ReportSection]:
    choices, played = sorted(results["choices"], key=lambda entry: -entry["mean"]), _played(results)
    headings = ["Choice", "Times a game", "Games with it"]
    rows = [[_label(e, choices), number(e["mean"]), number(e["games_with_it"] / played, True)] for e in choices]
    rates = [entry["optional_take_rate"] for entry in choices]
    if any(rate is not None for rate in rates):
        headings.append("Taken when optional")
        rows = [[*row, number(rate, True)] for row, rate in zip(rows, rates, strict=True)]
    if rows:
        yield ReportSection(
            "What moves choose", "Most chosen first.", [], [ReportTable(headings, rows, brief=_ends(rows))]
        )


def _starting_pieces(results: Json) -> Iterator[ReportSection]:
    pieces = results["starting_pieces"]
    if not pieces:
        return
    points = [ChartPoint(_label(e, pieces), e["win_rate"], e["interval"], e["stands_out"]) for e in pieces]
    rows = [
        [
            f"{point.label} *" if point.stands_out else point.label,
            f"{entry['held']:,}",
            number(point.value, True),
            between(point.interval, True),
        ]
        for point, entry in zip(points, pieces, strict=True)
    ]
    title, shown, half = "Win rate of the holder", points, _MOST_BARS // 2
    if len(points) > _MOST_BARS:
        title, shown = f"{title}: best and worst", points[:half] + points[-half:]
    usual = sum(e["expected_win_rate"] * e["held"] for e in pieces) / sum(e["held"] for e in pieces)
    text = "How often a side wins when it holds a piece as play begins, after any deal or draft."
    key = "The dashed line is what those seats win anyway."
    if any(point.stands_out for point in points):
        text += " A star marks a rate that luck doesn't explain."
        key += " Orange marks the starred pieces."
    else:
        text += " Luck could explain all of these differences."
    chart = Chart(ChartKind.DOTS, title, {"": shown}, is_share=True, mark=usual, key=key)
    table = ReportTable(["Piece", "Held", "Win rate", INTERVAL], rows, brief=_ends(rows))
    yield ReportSection("Starting pieces", text, [chart], [table])


def measures_of(results: Json) -> dict[str, Json]:
    """By label, with an entry for each seat or player where a measure has those."""
    entries = {}
    for name, measure in results["measures"].items():
        if "mean" in measure:
            entries[name] = measure
        for by in ("seat", "player"):
            entries |= {f"{name}, {by} {entry['seat']}": entry for entry in measure.get(f"{by}s", ())}
    return entries


def _measures(results: Json) -> Iterator[ReportSection]:
    if results["measures"]:
        texts = [f"`{name}`: {entry['text']}" for name, entry in results["measures"].items() if entry["text"]]
        text = "\n".join([f"The ruleset's own figures, from finished games.{_caution(measures_of(results))}", *texts])
        yield ReportSection("Measures", text, [], [_averages("Measure", measures_of(results))])
