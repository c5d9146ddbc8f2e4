"""The report of `simulate`."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from rulewright.lab.statistics import share_interval
from rulewright.lab.summary import Json
from rulewright_cli.output import counted
from rulewright_cli.report.document import Chart, Document, Point, Section, Table, between, number

INTERVAL = "95% interval"
_OUTCOMES = {"draws": "Draws", "losses": "Lost by all", "unfinished": "Unfinished", "errors": "Errors"}
_PACE = {
    "turns": "Turns",
    "decisions": "Decisions",
    "choices_a_turn": "Real choices a turn",
    "moves_a_decision": "Legal moves a decision",
    "lead_changes": "Lead changes",
    "comebacks": "Won from behind at half-way",
}
_AT_EACH_END = 4
_MOST_COLUMNS, _MOST_BARS = 40, 24


def describe(title: str, results: Json) -> Document:
    parts = (_wins, _endings, _length, _actions, _rules, _pieces, _starting_pieces, _measures)
    return Document(
        title,
        f"{counted(results['games'], 'game')}, {setting_of(results)}",
        findings_of(results),
        "Nothing is amiss that these games can show.",
        [*results["notes"], *_about_random_play(results), *how_to_repeat(results)],
        [section for part in parts for section in part(results)],
    )


def _about_random_play(results: Json) -> list[str]:
    names = [entry["player"] for entry in results.get("players") or results["seats"]]
    if set(names) != {"random"}:
        return []
    better = ",".join(["greedy"] * len(names))
    return [f"Every seat played at random, and better players may play quite a different game. Try --seats {better}."]


def findings_of(results: Json) -> list[tuple[str, str]]:
    return [(finding["kind"], finding["message"]) for finding in results["findings"]]


def how_to_repeat(results: Json) -> list[str]:
    if not any("game" in finding.get("evidence", ()) for finding in results["findings"]):
        return []
    return [f"To see game N again, run `simulate` with the same settings and --seed {results['seed']} --game N."]


def setting_of(results: Json) -> str:
    names = ", ".join(entry["player"] for entry in results.get("players") or results["seats"])
    start = f", from the position {results['position']}" if results["position"] else ""
    return f"seed {results['seed']}{start}. Players: {names}{', moving round the table' * ('players' in results)}."


def _share(label: str, hits: int, games: int) -> Point:
    return Point(label, hits / games, share_interval(hits, games))


def _shares(heading: str, counts: dict[str, int], games: int) -> tuple[list[Point], Table]:
    points = [_share(label, hits, games) for label, hits in counts.items()]
    rows = [[p.label, f"{counts[p.label]:,}", number(p.value, True), between(p.interval, True)] for p in points]
    return points, Table([heading, "Games", "Share", INTERVAL], rows)


def _wins(results: Json) -> Iterator[Section]:
    games, section = results["games"], Section("Who wins")
    named = len({entry["player"] for entry in results["seats"]}) > 1
    seats = {f"Seat {e['seat']}{f''' ({e['player']})''' * named}": e["wins"] for e in results["seats"]}
    others = {label: results[key] for key, label in _OUTCOMES.items() if results[key] or key != "losses"}
    groups = {"Result": ("By seat", seats | others)}
    if "players" in results:
        groups["Player"] = "By player", {f"{e['seat']}. {e['player']}": e["wins"] for e in results["players"]}
    for heading, (title, counts) in groups.items():
        points, table = _shares(heading, counts, games)
        section.charts.append(Chart("bars", title, {"": points}, share=True))
        section.tables.append(table)
    yield section


def _endings(results: Json) -> Iterator[Section]:
    if results["endings"]:
        points, table = _shares("Ending", results["endings"], results["games"])
        yield Section("How games end", "", [Chart("bars", "Share of games", {"": points}, share=True)], [table])


def length_points(lengths: list[list[int]], span: tuple[int, int], games: int) -> list[Point]:
    """The share of games in each of a few dozen stretches of equal width."""
    step = ceil((span[1] - span[0] + 1) / _MOST_COLUMNS)
    counts: Counter[int] = Counter()
    for length, times in lengths:
        counts[(length - span[0]) // step] += times
    return [Point(str(start), counts[at] / games) for at, start in enumerate(range(span[0], span[1] + 1, step))]


def _averages(heading: str, entries: dict[str, Json]) -> Table:
    rows = [[name, number(e["mean"], e["share"]), between(e["interval"], e["share"])] for name, e in entries.items()]
    return Table([heading, "Mean", INTERVAL], rows)


def _length(results: Json) -> Iterator[Section]:
    length = results["length"]
    if length["median"] is None:
        return
    text = (
        "The median game lasts {median:,} {unit}, and eight in ten last from {tenth:,} to {ninetieth:,}. "
        "The shortest took {shortest:,} and the longest {longest:,}."
    ).format(**length)
    if results["unfinished"]:
        text += " Unfinished games count as far as they got."
    points = length_points(length["games_by_length"], (length["shortest"], length["longest"]), results["games"])
    chart = Chart("columns", "Share of games by length", {"": points}, share=True, across=length["unit"])
    table = _averages("In a game", {_PACE[name]: entry for name, entry in results["pace"].items()})
    yield Section("Length and pace", text, [chart], [table])


def _times(title: str, entries: dict[str, Json]) -> Chart:
    points = [Point(name, entry["mean"], entry["interval"]) for name, entry in entries.items()]
    return Chart("bars", title, {"": sorted(points, key=lambda point: -point.value)[:_MOST_BARS]})


def _actions(results: Json) -> Iterator[Section]:
    actions = results["actions"]
    rows = [
        [name, number(e["offered"]), number(e["mean"]), number(e["take_rate"], True)] for name, e in actions.items()
    ]
    table = Table(["Action", "Offered", "Taken", "Taken when offered"], rows)
    if rows:
        yield Section("Actions", "Times a game.", [_times("Taken, times a game", actions)], [table])


def _rules(results: Json) -> Iterator[Section]:
    rules, played = results["rules"], max(results["games"] - results["errors"], 1)
    rows = [[name, number(e["mean"]), number(e["games"] / played, True)] for name, e in rules.items()]
    if rows:
        text = "A rule that adjusts a formula counts each time that it is applied, even to list the legal moves."
        yield Section("Rules", text, [], [Table(["Rule", "Times a game", "Games with it"], rows)])


def _ends(rows: list[list[str]]) -> list[list[str]] | None:
    if len(rows) <= 3 * _AT_EACH_END:
        return None
    return [*rows[:_AT_EACH_END], [f"({len(rows) - 2 * _AT_EACH_END} more)"], *rows[-_AT_EACH_END:]]


def _label(entry: Json, among: list[Json]) -> str:
    return f"{entry['name']} ({entry['type']})" if len({other["type"] for other in among}) > 1 else str(entry["name"])


def _pieces(results: Json) -> Iterator[Section]:
    pieces, played = results["pieces"], max(results["games"] - results["errors"], 1)
    weighed = any(entry["take_rate"] is not None for entry in pieces)
    rows = [
        [_label(e, pieces), number(e["mean"]), number(e["games"] / played, True), number(e["take_rate"], True)]
        for e in sorted(pieces, key=lambda entry: -entry["mean"])
    ]
    rows = [row[: 3 + weighed] for row in rows]
    if rows:
        headings = ["Piece", "Times a game", "Games with it", "Taken when optional"][: 3 + weighed]
        yield Section("What moves choose", "Most chosen first.", [], [Table(headings, rows, brief=_ends(rows))])


def _starting_pieces(results: Json) -> Iterator[Section]:
    pieces = results["starting_pieces"]
    if not pieces:
        return
    points = [Point(_label(e, pieces), e["win_rate"], e["interval"], e["stands_out"]) for e in pieces]
    rows = [
        [p.label + " *" * p.stands_out, f"{e['held']:,}", number(p.value, True), between(p.interval, True)]
        for p, e in zip(points, pieces, strict=True)
    ]
    usual = sum(e["expected"] * e["held"] for e in pieces) / sum(e["held"] for e in pieces)
    half = _MOST_BARS // 2
    title, shown = "Win rate of the holder", points if len(points) <= _MOST_BARS else points[:half] + points[-half:]
    chart = Chart("dots", title if shown is points else f"{title}: best and worst", {"": shown}, True, usual)
    text = "How often a side wins when it holds a piece as play begins, after any deal or draft. " + (
        "A star marks a rate that luck doesn't explain."
        if any(point.stands_out for point in points)
        else "Luck could explain all of these differences."
    )
    yield Section("Starting pieces", text, [chart], [Table(["Piece", "Held", "Wins", INTERVAL], rows, 1, _ends(rows))])


def measures_of(results: Json) -> dict[str, Json]:
    entries = {}
    for name, measure in results["measures"].items():
        if "mean" in measure:
            entries[name] = measure
        for key in ("seats", "players"):
            entries |= {f"{name}, {key[:-1]} {at}": entry for at, entry in enumerate(measure.get(key, ()), 1)}
    return entries


def _measures(results: Json) -> Iterator[Section]:
    if results["measures"]:
        texts = [f"`{name}`: {entry['text']}" for name, entry in results["measures"].items() if entry["text"]]
        text = "\n".join(["The ruleset's own figures, from finished games.", *texts])
        yield Section("Measures", text, [], [_averages("Measure", measures_of(results))])
