"""Prints a game in plain lines, for the prompt and for a replay.

Programs take a line that starts with `Game over` for the end of the game, so only `say_result` prints one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from rulewright.runtime.results import Result
from rulewright.session.events import EventKind, LogEvent
from rulewright.session.replay import Replay
from rulewright.session.scene import Scene
from rulewright_cli import output
from rulewright_cli.playing.table_text import table_lines
from rulewright_cli.table.tiles import plain_picture


def say(*texts: str, bold: bool = False, dim: bool = False) -> None:
    """Each text starts a line. One that could pass for the result is set in."""
    for text in texts:
        for line in text.splitlines() or [""]:
            indent = "  " if line.casefold().startswith("game over") else ""
            output.say(output.styled(indent + line, bold=bold, dim=dim))


def say_result(result: Result) -> None:
    output.say(output.styled(str(result), bold=True))


def say_table(scene: Scene, name_of: Callable[[int], str], pictures: bool = True) -> None:
    def draw(board: int) -> list[str]:
        return plain_picture(scene, board, output.width()) if pictures else []

    say("", *table_lines(scene, name_of, draw), "")


def say_events(lines: Iterable[LogEvent]) -> None:
    """Moves stand out, and what came of them is set in. The result is left for the caller to say last."""
    for line in lines:
        if line.kind is EventKind.MOVE:
            say(line.text, bold=True)
        elif line.kind is not EventKind.END:
            say(*(f"  {part}" for part in line.text.splitlines()))


def say_replay(replay: Replay, at: int) -> None:
    """The game up to that moment, and the table as it then stood."""
    players = ", ".join(map(replay.name_of, range(1, replay.match.game.players + 1)))
    say(f"{replay.title()}: {players}", bold=True)
    numbered = 0
    for line in replay.events(at):
        if line.at > numbered and line.kind in (EventKind.MOVE, EventKind.BY_HAND):
            line = line._replace(kind=EventKind.MOVE, text=f"{line.at}. {line.text}")
        numbered = line.at
        say_events([line])
    say_table(replay.scene(at), replay.name_of)
    state = replay.match.states[at]
    if state.result:
        say_result(state.result)
    else:
        say(f"Seat {state.seat} is to move.", bold=True)
    say(*replay.notes())
