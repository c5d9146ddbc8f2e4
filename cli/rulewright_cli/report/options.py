"""The options that `simulate`, `compare` and `sweep` share."""

from pathlib import Path
from typing import Annotated

import typer

GAMES = 1000

Games = Annotated[int, typer.Option("--games", metavar="N", min=1, max=10**9, help="How many games to play.")]
Seats = Annotated[
    str | None,
    typer.Option(
        "--seats",
        metavar="BOT,BOT",
        help="A bot for each seat: random (the default), greedy, mcts, mcts:N or a persona.",
    ),
]
Rotate = Annotated[bool, typer.Option("--rotate", help="Move the players one seat on after each game.")]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same results.")]
From = Annotated[str | None, typer.Option("--from", metavar="POSITION", help="Start from a position, by name or file.")]
Jobs = Annotated[
    int | None, typer.Option("--jobs", metavar="N", min=1, max=1024, help="Processes. The default is one a core.")
]
Cluster = Annotated[str | None, typer.Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler.")]
Report = Annotated[Path | None, typer.Option("--report", metavar="FILE.html", help="Write a page with charts.")]
Csv = Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Write a row for each game.")]
