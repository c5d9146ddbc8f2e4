"""The pictures of `playtest`: one for each part of its report, and for each kind of finding the one that shows it."""

from collections import Counter
from collections.abc import Iterable
from math import ceil

from rulewright.lab.summary import Json
from rulewright.lab.wording import seats_named
from rulewright_cli.report.document import Chart, ChartKind, ChartPoint

_ENDS, _MOST_POLICIES, _MOST_COLUMNS = 7, 6, 24
_FLAWS = ("too_strong", "too_weak")
_FAIR = "The dashed line is a fair part."


def of_finding(finding: Json, results: Json) -> Chart | None:
    kind, evidence = finding["kind"], finding["evidence"]
    if kind in ("overpowered", "underpowered"):
        if "route" not in evidence:
            return decks(results) if evidence["type"] == "deck" else actions(results)
        groups = (
            one for one in results["strength"] if (one["type"], one["route"]) == (evidence["type"], evidence["route"])
        )
        group = next(one for one in groups if any(row["name"] == evidence["name"] for row in one["rows"]))
        return strength_by_cost(group, results, evidence["name"]) or strengths(group, results, evidence["name"])
    if kind.startswith("seat_"):
        return seats(results, evidence["players"])
    by_kind = {"no_skill": ladder, "dominant_strategy": strategies, "runaway_leader": lead, "stalls": length}
    chart = (by_kind | {"quick_wins": length}).get(kind, lambda _: None)(results)
    return chart or _share_of_games(finding, results)


def of_topic(topic: str, results: Json) -> Chart | None:
    if topic == "strength":
        group = next(group for group in results["strength"] if group["rows"])
        return strength_by_cost(group, results) or strengths(group, results)
    if topic == "seats":
        return seats(results, results["players"])
    return {"difficulty": difficulty, "skill": ladder, "lead": lead, "length": length}[topic](results)


def _point(label: str, estimate: Json, stands_out: bool = False, across: float = 0) -> ChartPoint:
    return ChartPoint(label, estimate["value"], estimate["interval"], stands_out, across)


def _rows(
    kind: ChartKind, title: str, points: Iterable[ChartPoint], is_share: bool, mark: float | None, key: str = ""
) -> Chart | None:
    known = [point for point in points if point.value is not None]
    return Chart(kind, title, {"": known}, is_share, mark, key=key) if known else None


def _share_of_games(finding: Json, results: Json) -> Chart | None:
    evidence, kind = finding["evidence"], finding["kind"]
    if kind.startswith("unused"):
        counts = results["usage"][kind.removeprefix("unused_") if kind != "unused_choice" else evidence["type"]]
        rarest = sorted(counts.items(), key=lambda pair: pair[1])[: 2 * _ENDS]
        points = (ChartPoint(name, games / results["games"], None, not games) for name, games in rarest)
        return _rows(ChartKind.DOTS, "Games in which each came up", points, True, None)
    label = {"rule_error": "Games that fail", "few_choices": "Turns with no choice"}.get(kind, "Such games")
    share = evidence.get("size") or evidence["games"] / results["games"]
    both = (ChartPoint(label, share, evidence.get("interval"), True), ChartPoint("The others", 1 - share))
    return _rows(ChartKind.BARS, "How often", both, True, None)


def _strength_points(group: Json, named: str | None) -> list[ChartPoint]:
    return [
        _point(row["name"], row["strength"], row["verdict"] in _FLAWS or row["name"] == named, row["cost"] or 0)
        for row in group["rows"]
    ]


def strength_by_cost(group: Json, results: Json, named: str | None = None) -> Chart | None:
    points = _strength_points(group, named)
    if len({point.across for point in points}) < 2:
        return None
    key = f"Each dot is a {group['type']}. Those that stand out are named."
    is_share = results["unit"] == "wins"
    return Chart(ChartKind.SCATTER, "Strength against cost", {"": points}, is_share, 0, group["cost"], key)


def strengths(group: Json, results: Json, named: str | None = None) -> Chart | None:
    points = _strength_points(group, named)
    shown = [one for at, one in enumerate(points) if one.stands_out or min(at, len(points) - 1 - at) < _ENDS]
    title = "Strength" if len(shown) == len(points) else "The strongest and the weakest"
    return _rows(ChartKind.DOTS, title, shown, results["unit"] == "wins", 0)


def actions(results: Json) -> Chart | None:
    points = (_point(one["name"], one["take_rate"], one["verdict"] in _FLAWS) for one in results["actions"])
    return _rows(ChartKind.BARS, "How often skilled players take each when they may", points, True, None)


def decks(results: Json) -> Chart | None:
    flawed = {one["evidence"]["name"] for one in results["findings"] if one["evidence"].get("type") == "deck"}
    points = (_point(one["name"], one["win_rate"], one["name"] in flawed) for one in results["decks"])
    fair = 1 / len(next(one for one in results["seats"] if one["players"] == results["players"])["sides"])
    return _rows(ChartKind.BARS, "Wins by deck", points, True, fair, _FAIR)


def seats(results: Json, players: int) -> Chart | None:
    tables = [table for table in results["seats"] if table["players"] == players]
    found = [one["evidence"] for one in results["findings"] if one["kind"].startswith("seat_")]
    flawed = [(one["seats"], one["bot"]) for one in found if one["players"] == players]
    points = (
        _point(
            f"{seats_named(side['seats']).replace('The team in s', 'S')}, {_kind_of(table, results)}",
            side["win_rate"],
            (side["seats"], table["bot"]) in flawed,
        )
        for table in tables
        for side in table["sides"]
    )
    return _rows(
        ChartKind.BARS, f"Wins by seat, at a table of {players}", points, True, 1 / len(tables[0]["sides"]), _FAIR
    )


def _kind_of(table: Json, results: Json) -> str:
    kinds = {results["bots"]["weak"]: "random", results["bots"]["skilled"]: "skilled"}
    return kinds.get(table["bot"]) or str(table["bot"])


def difficulty(results: Json) -> Chart | None:
    tables = sorted(results["seats"], key=lambda table: table["players"])
    points = (_point(f"{one['players']} {_kind_of(one, results)}", one["sides"][0]["win_rate"]) for one in tables)
    return _rows(ChartKind.BARS, "Games won, by the number and kind of players", points, True, None)


def _contests(title: str, entries: list[tuple[str, Json, bool]], results: Json) -> Chart | None:
    if results["ladder"][0]["win_rate"] is None:
        points = (_point(label, entry["gain"], stands_out) for label, entry, stands_out in entries)
        return _rows(ChartKind.DOTS, title, points, results["unit"] == "wins", 0, "The dashed line is no gain.")
    fair = 1 / len(next(one for one in results["seats"] if one["players"] == results["players"])["sides"])
    points = (_point(label, entry["win_rate"], stands_out) for label, entry, stands_out in entries)
    return _rows(ChartKind.BARS, title, points, True, fair, _FAIR)


def ladder(results: Json) -> Chart | None:
    rungs = [(f"{one['player']} v {one['against']}", one, False) for one in results["ladder"]]
    return _contests("More thought against less", rungs, results)


def strategies(results: Json) -> Chart | None:
    """With the search's own result against random players, to set them beside."""
    dominant = [one["evidence"].get("policy") for one in results["findings"]]
    best = sorted(results["strategies"], key=lambda one: one["policy"] not in dominant)[:_MOST_POLICIES]
    entries = [(one["policy"].replace("`", ""), one["results"][0], one["policy"] in dominant) for one in best]
    search = ("a search", results["ladder"][-1], False)
    return _contests("Simple policies against random play", [search, *entries], results) if entries else None


def lead(results: Json) -> Chart | None:
    stages = [one for one in (results["lead"] or {}).get("stages", ()) if one["leader_wins"]["trials"]]
    points = [_point(f"{one['at']:.0%}", one["leader_wins"]) for one in stages]
    title, across = "How often the leader goes on to win", "part of the game that has been played"
    return Chart(ChartKind.LINES, title, {"": points}, True, across=across) if points else None


def length(results: Json) -> Chart | None:
    lengths = dict(results["length"]["games_by_length"])
    if not lengths:
        return None
    low, high = min(lengths), max(lengths)
    width, counts = ceil((high - low + 1) / _MOST_COLUMNS), Counter[int]()
    for value, games in lengths.items():
        counts[value - (value - low) % width] += games
    points = [ChartPoint(str(start), counts[start] / counts.total()) for start in range(low, high + 1, width)]
    return Chart(
        ChartKind.COLUMNS, "Length, between skilled players", {"": points}, True, across=results["length"]["unit"]
    )
