"""The sentences of a review."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import PurePath

from rulewright.lab.findings import Finding, finding
from rulewright.lab.review.turning_points import SwingCause
from rulewright.lab.summary import Json
from rulewright.lab.wording import seats_named
from rulewright.spelling import listing

_MOST_UNUSED_PIECES = 5


def duration(seconds: float) -> str:
    if seconds < 10:
        return f"{seconds:.1f} s"
    return f"{seconds:.0f} s" if seconds < 90 else f"{round(seconds) // 60} min {round(seconds) % 60} s"


def side_named(side: list[int], game: Json) -> str:
    return "The players" if len(game["sides"]) == 1 and len(side) > 1 else seats_named(side)


def move_named(move: Json) -> str:
    return f"Seat {move['seat']}'s `{move['titled']}`" if move["seat"] else f"the step by hand `{move['text']}`"


def turning_point_said(point: Json, game: Json) -> str:
    moves = game["moves"][point["first_move"] - 1 : point["move"]]
    before, after, mover = point["before"], point["after"], moves[0]["seat"]

    def change(side: list[int]) -> float:
        return float(abs(after["seats"][side[0] - 1] - before["seats"][side[0] - 1]))

    # It speaks of the mover, unless the move did far more for someone else.
    side = max(game["sides"], key=lambda one: change(one) * (1.5 if mover in one else 1))
    who = side_named(side, game)
    who = who if who.startswith("Seat") else who[0].lower() + who[1:]
    old, new = (chances["seats"][side[0] - 1] for chances in (before, after))
    swing = f"chances of {who} {'rose' if new > old else 'fell'} from {old:.0%} to {new:.0%}"
    if len(moves) > 1:
        chosen = listing([move_named(move) for move in moves])
        return f"Moves {point['first_move']} to {point['move']}: with {chosen}, chosen together, the {swing}."
    opening, made = f"Move {point['move']}:", move_named(moves[0])
    if point["cause"] is SwingCause.LUCK:
        return f"{opening} by luck, after {made}, the {swing}."
    if better := point["better"]:
        kept = f"A bot's `{better['titled']}` would have left them at {better['chances']['seats'][side[0] - 1]:.0%}."
        return f"{opening} {made} was a mistake, and the {swing}. {kept}"
    return f"{opening} with {made}, the {swing}."


def thought_said(move: Json) -> str:
    among = "its only move" if move["legal_moves"] == 1 else f"one of {move['legal_moves']:,} moves"
    return (
        f"Move {move['move']}: Seat {move['seat']} took {duration(move['seconds'])} over `{move['titled']}`, {among}."
    )


def findings_of(games: list[Json], rulesets: list[Json]) -> Iterator[Finding]:
    """What a designer should read first. Each game's own entry has the rest."""

    def about(game: Json, sentence: str) -> str:
        return f"{PurePath(game['file']).name}: {sentence}" if len(games) > 1 else sentence

    for game in games:
        if fault := game["fault"]:
            message = f"A rule failed, at {fault['file']}:{fault['line']}. {fault['message']}"
            yield finding("rule_error", about(game, message), file=game["file"], problem=fault)
    for ruleset in rulesets:
        lead = f"{ruleset['name']}: " if len(rulesets) > 1 else ""
        actions = sum(one["type"] == "action" for one in ruleset["unused"])
        for one in ruleset["unused"][: actions + _MOST_UNUSED_PIECES]:
            yield finding("unused_by_people", lead + _unused_said(one, len(games) > 1), **one)
        if ratings := ruleset["ratings"]:
            given = (
                f"{ruleset['mean_rating']:.1f} of 5, from {len(ratings)} ratings"
                if ratings[1:]
                else f"{ratings[0]} of 5"
            )
            yield finding("rating", f"{lead}People gave the game {given}.", ratings=ratings)
    for game in games:
        if point := max(game["turning_points"], key=lambda one: one["swing"], default=None):
            yield finding("turning_point", about(game, point["message"]), file=game["file"], move=point["move"])
    thoughts = [(game, game["moves"][game["longest_thoughts"][0] - 1]) for game in games if game["longest_thoughts"]]
    if thoughts:
        game, move = max(thoughts, key=lambda pair: pair[1]["seconds"])
        message = about(game, f"{thought_said(move)} Nobody thought for longer.")
        yield finding("long_thought", message, file=game["file"], move=move["move"], seconds=move["seconds"])


def _unused_said(unused: Json, names_files: bool) -> str:
    what = f"`{unused['name']}`" if unused["type"] == "action" else f"the {unused['type']} `{unused['titled']}`"
    offered = f"though it was on offer {_times(unused['offered'])}" if unused["offered"] else "which was never on offer"
    if not (example := unused["example"]):
        games = f"{unused['bots_games_with_it']} of {unused['bots_games']} games"
        games = games if unused["bots_games"] > 1 else "a game"
        return f"Nobody used {what}, {offered}. Bots used it in {games} of their own."
    where = f"move {example['move']}" + (f" of {PurePath(example['file']).name}" if names_files else "")
    first = f"first with `{example['instead']}` at {where}"
    return f"Nobody used {what}, {offered}. A bot in their place would have {_times(unused['bot_would'])}, {first}."


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")
