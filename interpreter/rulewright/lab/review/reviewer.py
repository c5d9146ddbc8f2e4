"""Reviews some saved games, and gives what `rulewright review --json` prints."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean, median

from rulewright.lab.review.chances import WinChances
from rulewright.lab.review.remarks import findings_of, turning_point_said
from rulewright.lab.review.turning_points import ChanceTrack, TurningPoint
from rulewright.lab.review.usage import PeoplesUsage
from rulewright.lab.summary import Json, rounded
from rulewright.records import Match, Record
from rulewright.records.record import fingerprint
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of, find_move, naming_of
from rulewright.session.events import EventKind, events_of
from rulewright.session.replay import Replay
from rulewright.session.seats import HUMAN

_LONGEST_THOUGHTS = 3
BREAK_SECONDS = 600  # a move that took longer is taken for a break, and not for thought
_SEEDS = 1 << 40


@dataclass(frozen=True)
class ReviewSettings:
    playouts: int = 400  # for each moment, at most
    seed: int = 0
    progress: Callable[[int, int], None] | None = None  # told how much is done, and of how much
    on_notice: Callable[[str], None] | None = None  # told if native code should play but can't


def review(records: Sequence[Record], settings: ReviewSettings | None = None) -> Json:
    """A damaged game is refused before any is worked on. After Ctrl-C it has those that were done, if any was."""
    settings = settings or ReviewSettings()
    replays = [Replay(record) for record in records]
    total, done, seed = sum(2 * len(record.steps) + 1 for record in records), 0, settings.seed % _SEEDS

    def advance() -> None:
        nonlocal done
        done += 1
        if settings.progress:
            settings.progress(done, total)

    games: list[Json] = []
    usages: dict[str, tuple[Game, PeoplesUsage]] = {}  # by the game's id, as its versions have much in common
    notices: set[str] = set()
    is_stopped = False
    try:
        for replay in replays:
            match, record = replay.match, replay.record
            track = ChanceTrack(match, settings.playouts, seed, advance)
            if (why := track.forecaster.why_not_native) and settings.on_notice and why not in notices:
                notices.add(why)
                settings.on_notice(f"{why} Python plays instead, with the same results but more slowly.")
            _, usage = usages.setdefault(match.game.id, (match.game, PeoplesUsage()))
            usage.add_game(match, _people(record), str(record.path), seed, advance)
            games.append(_game_json(replay, track))
        for game, usage in usages.values():
            if usage.taken:
                usage.add_bots_games(game, seed)
    except KeyboardInterrupt:
        if not games:
            raise
        is_stopped = True
    by_ruleset = (
        (game, usage, [one for one in games if one["ruleset"]["id"] == id_]) for id_, (game, usage) in usages.items()
    )
    rulesets = [_ruleset_json(game, usage, own) for game, usage, own in by_ruleset if own]
    findings = list(findings_of(games, rulesets))
    results: Json = rounded({"games": games, "rulesets": rulesets, "findings": findings, "stopped": is_stopped})
    return results


def _people(record: Record) -> list[int]:
    return [seat for seat, player in enumerate(record.seats, 1) if player == HUMAN]


def _chances_json(chances: WinChances | None) -> Json | None:
    return {"seats": chances.seats, "nobody": chances.nobody, "certain": chances.is_certain} if chances else None


def _game_json(replay: Replay, track: ChanceTrack) -> Json:
    match, record = replay.match, replay.record
    game, result, fault = match.game, match.state.result, replay.fault(len(match.steps))
    teams, moves = checked_of(game).ruleset.side_of, list(_moves_json(match))
    reviewed = {
        "file": str(record.path),
        "title": replay.title(),
        "ruleset": {"id": game.id, "name": game.name, "version": game.version},
        "hash": fingerprint(record.setup.frozen["rules"]),
        "seats": record.seats,
        "sides": [[seat for seat, own in enumerate(teams, 1) if own == team] for team in sorted(set(teams))],
        "has_rivals": track.forecaster.has_rivals,
        "result": asdict(result) if result else None,
        "outcome": str(result) if result else "It stopped at a rule that failed." if fault else "It is not finished.",
        "fault": fault.problem.as_json() if fault else None,
        "undos": record.undos,
        "moves": moves,
        "chances": list(map(_chances_json, track.chances)),
        "longest_thoughts": [move["move"] for move in _longest(_timed(moves, _people(record)))],
        # An undo can leave a note beyond the last move.
        "notes": [
            {"seat": note.seat, "after": max(0, min(note.at, len(moves))), "text": note.text, "rating": note.rating}
            for note in record.notes
        ],
    }
    return reviewed | {"turning_points": [_turning_point_json(point, reviewed) for point in track.turning_points]}


def _moves_json(match: Match) -> Iterator[Json]:
    lines: dict[int, list[str]] = {}
    for event in events_of(match, checked_of(match.game).table.referee):
        if event.kind not in (EventKind.PHASE, EventKind.END):
            lines.setdefault(event.at, []).append(event.text)
    for at, step in enumerate(match.steps):
        state = match.states[at]
        made = find_move(state, step.text) if step.seat else None
        yield {
            "move": at + 1,
            "seat": step.seat,
            "text": step.text,
            "titled": step.text if made is None else naming_of(state.moves()).titled_texts[made],
            "action": None if made is None else state.moves()[made].action,
            "legal_moves": len(state.moves()),
            "seconds": step.seconds if step.seconds is not None and 0 <= step.seconds < _SEEDS else None,
            "log": lines.get(at + 1, []),
        }


def _timed(moves: list[Json], people: list[int]) -> list[Json]:
    return [
        one for one in moves if one["seat"] in people and one["seconds"] is not None and one["seconds"] <= BREAK_SECONDS
    ]


def _longest(timed: list[Json]) -> list[Json]:
    slow = (one for one in timed if one["seconds"] > 0)
    return sorted(slow, key=lambda one: -one["seconds"])[:_LONGEST_THOUGHTS]


def _turning_point_json(point: TurningPoint, game: Json) -> Json:
    found = {
        "move": point.last,
        "first_move": point.first,
        "cause": point.cause,
        "swing": point.before.gap_to(point.after),
        "before": _chances_json(point.before),
        "after": _chances_json(point.after),
        "better": point.better and _better_json(*point.better),
    }
    return found | {"message": turning_point_said(found, game)}


def _better_json(text: str, titled: str, chances: WinChances) -> Json:
    return {"text": text, "titled": titled, "chances": _chances_json(chances)}


def _ruleset_json(game: Game, usage: PeoplesUsage, games: list[Json]) -> Json:
    """Of a seat's ratings of one game, the last counts."""
    times: dict[str, list[float]] = {}
    for one in games:
        for move in _timed(one["moves"], [seat for seat, who in enumerate(one["seats"], 1) if who == HUMAN]):
            times.setdefault(move["action"], []).append(move["seconds"])
    rated = {
        (at, note["seat"]): note["rating"] for at, one in enumerate(games) for note in one["notes"] if note["rating"]
    }
    return {
        "id": game.id,
        "name": game.name,
        "games": len(games),
        "versions": len({one["hash"] for one in games}),
        "ratings": list(rated.values()),
        "mean_rating": fmean(rated.values()) if rated else None,
        "median_seconds": median(each for some in times.values() for each in some) if times else None,
        "actions": [
            entry | {"median_seconds": median(times[entry["name"]]) if entry["name"] in times else None}
            for entry in usage.actions()
        ],
        "unused": list(usage.unused(checked_of(game).titles)),
    }
