"""The report of `review`, for the terminal and for the page."""

import sys
from collections.abc import Iterator
from pathlib import PurePath
from statistics import fmean

from rulewright.lab.review.remarks import duration, side_named, thought_said
from rulewright.lab.review.reviewer import BREAK_SECONDS
from rulewright.lab.summary import Json
from rulewright.session.seats import HUMAN
from rulewright.spelling import listing
from rulewright_cli import output
from rulewright_cli.output import counted
from rulewright_cli.report.document import Chart, ChartKind, ChartPoint, Document, ReportSection, ReportTable
from rulewright_cli.report.preamble import findings_of
from rulewright_cli.report.terminal import say_document, say_text

_BLOCKS, _PLAIN_BLOCKS = "▁▂▃▄▅▆▇█", "0123456789"
_LONGEST_LINE, _LONGEST_LOG = 60, 400
_NOBODY = "Nobody wins"
_HOW = "Chances come from playouts by quick bots that see all that any player does, and are rough."


def describe(results: Json) -> Document:
    document = _opening(results)
    document.sections += (section for game in results["games"] for section in _game_sections(game))
    return document


def say_review(results: Json) -> None:
    say_document(_opening(results))
    for game in results["games"]:
        output.say()
        say_text(f"{game['file']}: {game['title']}", bold=True)
        say_text(_facts(game), "  ")
        output.say()
        _say_chances(game)
        if moments := sorted(_moments(game), key=lambda moment: moment[0]):
            output.say()
        for _, sentence in moments:
            say_text(sentence, "  - ")
        if game["turning_points"]:
            at = max(game["turning_points"], key=lambda point: point["swing"])["first_move"] - 1
            output.say(f"  To look: {output.command_line('replay', game['file'], '--at', str(at))}")


def _opening(results: Json) -> Document:
    games, rulesets = results["games"], results["rulesets"]
    moves = sum(len(game["moves"]) for game in games)
    return Document(
        f"Review of {listing([ruleset['name'] for ruleset in rulesets])}",
        f"{counted(len(games), 'saved game')}, {counted(moves, 'move')}.",
        findings_of(results),
        [],
        "Nothing stands out.",
        list(_notes(games, rulesets)),
        [_choices(ruleset, len(rulesets) > 1) for ruleset in rulesets if ruleset["actions"]],
        footer=_HOW,
    )


def _notes(games: list[Json], rulesets: list[Json]) -> Iterator[str]:
    times = [move["seconds"] for game in games for move in _peoples_moves(game)]
    if not any(HUMAN in game["seats"] for game in games):
        yield "Only bots played, so there is nothing to say of what people thought or used."
    elif times and all(seconds is None for seconds in times):
        yield "No move has its time. A table keeps them in a browser or at a terminal, but not from a pipe."
    if breaks := sum((seconds or 0) > BREAK_SECONDS for seconds in times):
        yield f"Left out of the times, as breaks: {counted(breaks, 'move')} of over {BREAK_SECONDS // 60} minutes."
    for game in games:
        if min((one["nobody"] for one in game["chances"] if one and not one["certain"]), default=0) > 0.97:
            yield f"Quick bots hardly ever win from any moment of {game['file']}, so its chances say little."
    for ruleset in rulesets:
        if ruleset["versions"] > 1:
            yield f"The games of {ruleset['name']} were played under {ruleset['versions']} versions of its rules."


def _peoples_moves(game: Json) -> list[Json]:
    return [move for move in game["moves"] if move["seat"] and game["seats"][move["seat"] - 1] == HUMAN]


def _choices(ruleset: Json, is_one_of_several: bool) -> ReportSection:
    is_timed = ruleset["median_seconds"] is not None
    rows = [
        [action["name"], *(f"{action[key]:,}" for key in ("offered", "taken", "bot_would"))]
        + ["-" if action["median_seconds"] is None else duration(action["median_seconds"])] * is_timed
        for action in ruleset["actions"]
    ]
    headings = ["action", "on offer", "people took it", "a bot would have", *["usual time"] * is_timed]
    title = f"What people chose in {ruleset['name']}" if is_one_of_several else "What people chose"
    text = "At people's own decisions. The bot knows only what they knew."
    return ReportSection(title, text, tables=[ReportTable(headings, rows)])


def _facts(game: Json) -> str:
    seats = ", ".join(f"Seat {seat} {who}" for seat, who in enumerate(game["seats"], 1))
    undos = f", {counted(game['undos'], 'undo')}" if game["undos"] else ""
    calm = "" if game["turning_points"] or not game["moves"] else " No one move turned it."
    return f"{seats}. {counted(len(game['moves']), 'move')}{undos}. {game['outcome']}{calm}"


def _lines(game: Json) -> dict[str, list[float | None]]:
    """Each side's chances, by moment. That nobody wins is shown only where it is likely, and isn't just the rest."""
    moments = game["chances"]
    lines = {side_named(side, game): [one and one["seats"][side[0] - 1] for one in moments] for side in game["sides"]}
    if len(lines) > 1 and any(one and one["nobody"] >= 0.2 for one in moments):
        lines[_NOBODY] = [one and one["nobody"] for one in moments]
    return lines


def _note_said(note: Json) -> str:
    text = " ".join(note["text"].split())
    if note["rating"] is not None:
        return f"Seat {note['seat']} gave the game {note['rating']} of 5{f': “{text}”' if text else '.'}"
    when = f"After move {note['after']}" if note["after"] else "Before the first move"
    return f"{when}, Seat {note['seat']} noted: “{text}”"


def _moments(game: Json) -> Iterator[tuple[float, str]]:
    """Each sentence with its place in the game."""
    yield from ((at, thought_said(game["moves"][at - 1])) for at in game["longest_thoughts"])
    yield from ((point["move"], point["message"]) for point in game["turning_points"])
    yield from ((note["after"] + 0.5, _note_said(note)) for note in game["notes"])


def _say_chances(game: Json) -> None:
    lines, count = _lines(game), len(game["chances"])
    name_width = max(map(len, lines))
    room = max(10, min(_LONGEST_LINE, output.width() - name_width - 18))
    blocks = _BLOCKS if "utf" in (sys.stdout.encoding or "").lower() else _PLAIN_BLOCKS
    width = min(room, count * max(1, min(4, room // count)))
    say_text(f"Chances of winning, from the start to move {count - 1}:", "  ")
    for name, values in lines.items():
        known = [value for value in values if value is not None]
        if known:
            ends = ((at * len(known) // width, (at + 1) * len(known) // width) for at in range(width))
            means = (fmean(known[start : max(stop, start + 1)]) for start, stop in ends)
            drawn = "".join(blocks[round(mean * (len(blocks) - 1))] for mean in means)
            output.say(f"    {name:<{name_width}} {known[0]:>4.0%} ", output.styled(drawn, "cyan"), f" {known[-1]:.0%}")


def _game_sections(game: Json) -> Iterator[ReportSection]:
    lines = _lines(game)
    series = {
        name: [ChartPoint(str(at), value) for at, value in enumerate(values) if value is not None]
        for name, values in lines.items()
    }
    flags = {note["after"]: "✎" for note in game["notes"] if note["rating"] is None}
    flags |= {point["move"]: f"{point['move']}{flags.get(point['move'], '')}" for point in game["turning_points"]}
    key = "A number marks a turning point, and a pencil a note." if flags else ""
    charts = [Chart(ChartKind.TIMELINE, "Chances of winning", series, True, across="move", key=key, flags=flags)]
    timed = [move for move in _peoples_moves(game) if move["seconds"] and move["seconds"] <= BREAK_SECONDS]
    if timed:
        times: dict[str, list[ChartPoint]] = {}
        for move in sorted(timed, key=lambda move: move["seat"]):
            times.setdefault(f"Seat {move['seat']}", []).append(ChartPoint(str(move["move"]), move["seconds"]))
        longest = {at: str(at) for at in game["longest_thoughts"]}
        charts.append(Chart(ChartKind.SPIKES, "Seconds of thought", times, across="move", flags=longest))
    title = f"{PurePath(game['file']).name}: {game['title']}"
    has_moves = game["moves"] and all(series.values())
    yield ReportSection(title, _facts(game), charts if has_moves else [], [_move_by_move(game, lines)])


def _move_by_move(game: Json, lines: dict[str, list[float | None]]) -> ReportTable:
    """What is said of a move comes under it, and the brief form has only those moves."""
    said: dict[int, list[list[str]]] = {}
    for at, sentence in sorted(_moments(game), key=lambda moment: moment[0]):
        said.setdefault(int(at), []).append([sentence])
    rows, brief = [], []
    for at, move in enumerate([None, *game["moves"]]):
        text = (" ".join(move["log"]) or move["titled"]) if move else "The start."
        time = duration(move["seconds"]) if move and move["seconds"] is not None else ""
        chances = ("-" if (value := values[at]) is None else f"{value:.0%}" for values in lines.values())
        own = [[str(at or ""), output.shortened(text, _LONGEST_LOG), time, *chances], *said.get(at, ())]
        rows += own
        brief += own if at in said or at in (0, len(game["moves"])) else []
    return ReportTable(["move", "what happened", "time", *lines], rows, 2, brief, is_wide=True)
