"""Shows how far a run has come and how long is left, on standard error."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rulewright_cli import output

_LINE_SECONDS = 15


@contextmanager
def progress_bar(games: int, plans: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to tell how many games each plan has finished. Off a terminal, it writes a line now and then."""

    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield _lines(games, plans)
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    console = Console(stderr=True, no_color=not output.has_colour(sys.stderr))

    count = TextColumn("{task.completed:,} of {task.total:,} games")
    columns = count, BarColumn(), TimeRemainingColumn(), TextColumn("left")
    # A slow bot may finish only a few games a minute, so the pace is taken over the whole run.
    with Progress(*columns, console=console, transient=True, refresh_per_second=4, speed_estimate_period=1e9) as bar:
        task = bar.add_task("", total=games * plans)
        yield lambda done: bar.update(task, completed=done * plans)


def _lines(games: int, plans: int) -> Callable[[int], None]:
    began = told = time.monotonic()

    def tell(done: int) -> None:
        nonlocal told
        if (now := time.monotonic()) - told >= _LINE_SECONDS and done < games:
            told, left = now, timedelta(seconds=round((now - began) * (games - done) / done))
            output.tell(f"{done * plans:,} of {games * plans:,} games, {left} left")

    return tell
