"""The options that `simulate`, `compare` and `sweep` share."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from rulewright_cli.options import Decks, Force, HouseRules, Json, Players, Prefer, Settings, check_ending

_BOTS = "A bot for each seat: random (the default), greedy, mcts, mcts:N, easy, normal, hard or a persona."
Bots = Annotated[str | None, Option("--seats", metavar="BOT,BOT", help=_BOTS)]
StartingPosition = Annotated[
    str | None, Option("--from", metavar="POSITION", help="Start from a position, by name or file.")
]
Seed = Annotated[int | None, Option("--seed", metavar="N", help="The same seed gives the same results.")]
Jobs = Annotated[
    int | None, Option("--jobs", metavar="N", min=1, max=1024, help="Processes. The default is one a core.")
]
ReportFile = Annotated[Path | None, Option("--report", metavar="FILE.html", help="Write a page with charts.")]
_MOST_MINUTES = 100_000


def _checked_minutes(minutes: float) -> float:
    if not 0 < minutes <= _MOST_MINUTES:
        raise typer.BadParameter(f"give a number above 0 and up to {_MOST_MINUTES:,}, such as 0.5 or 10.")
    return minutes


Minutes = Annotated[
    float, Option("--minutes", metavar="N", callback=_checked_minutes, help="How long it may take, such as 0.5 or 10.")
]


def bots_in(seats: str | None) -> list[str]:
    """The names that `--seats` gives, where no person can play."""
    bots = [] if seats is None else [name.strip() for name in seats.split(",")]
    if "human" in bots:
        raise typer.BadParameter("a playtest is for bots. To take a seat, use `play`.", param_hint="--seats")
    if not all(bots):
        raise typer.BadParameter("name a bot for each seat, as in `mcts,random`.", param_hint="--seats")
    return bots


@dataclass(frozen=True)
class Options:
    """The command-line options that `simulate`, `compare` and `sweep` share."""

    house_rules: HouseRules = None
    prefer: Prefer = None
    settings: Settings = None
    players: Players = None
    decks: Decks = None
    games: Annotated[int, Option("--games", metavar="N", min=1, max=10**9, help="How many games to play.")] = 1000
    seats: Bots = None
    rotate: Annotated[
        bool, Option("--rotate", help="Move the players one seat on after each game. Decks stay in their seats.")
    ] = False
    seed: Seed = None
    position: StartingPosition = None
    jobs: Jobs = None
    cluster: Annotated[str | None, Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler.")] = None
    report: ReportFile = None
    csv: Annotated[Path | None, Option("--csv", metavar="FILE", help="Write a row for each game.")] = None
    force: Force = False
    as_json: Json = False

    def __post_init__(self) -> None:
        bots_in(self.seats)
        if self.cluster is not None and self.jobs:
            raise typer.BadParameter("a cluster has its own workers, so leave this out.", param_hint="--jobs")
        if self.cluster is not None and not self.cluster.strip():
            raise typer.BadParameter("give a Dask scheduler's address.", param_hint="--cluster")
        if self.report:
            check_ending(self.report, ".html", option="--report")
        if self.csv and self.csv.suffix.lower() in (".yaml", ".yml"):
            raise typer.BadParameter("give a file of its own, such as `games.csv`.", param_hint="--csv")

    @property
    def bots(self) -> list[str]:
        return bots_in(self.seats)


def with_options(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer each field of `Options` as a parameter, and hands them to the command together, as `options`."""
    shared = inspect.signature(Options).parameters
    parameters: list[inspect.Parameter] = []
    for name, own in inspect.signature(command).parameters.items():
        parameters += shared.values() if name == "options" else [own]

    @wraps(command)
    def run(**arguments: Any) -> None:
        options = Options(**{name: arguments.pop(name) for name in shared})
        command(options=options, **arguments)

    run.__signature__ = inspect.Signature([one.replace(kind=one.KEYWORD_ONLY) for one in parameters])  # type: ignore[attr-defined]
    run.__annotations__ = {one.name: one.annotation for one in parameters}
    return run
