"""The arguments that every command takes with a ruleset, and loading by them."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import rulewright
from rulewright_cli import output, progress

if TYPE_CHECKING:
    from rulewright.problems import Problem
    from rulewright.source import Assembly


def overlaps_among(settings: Sequence[str]) -> "list[Problem]":
    """Unlike `load`, this sees a name that is given twice."""
    if len(settings) < 2:
        return []
    from rulewright.source.settings import overlaps

    pairs = (pair for setting in settings for pair in parse_settings([setting]).items())
    return [overlap.as_problem() for overlap in overlaps(pairs)]


def _warn_of_overlaps(settings: list[str] | None) -> list[str] | None:
    for overlap in overlaps_among(settings or ()):
        output.warn(overlap.message)
    return settings


Ruleset = Annotated[str, typer.Argument(metavar="RULESET", help="An id, a folder, a YAML file or a package.")]
Rulesets = Annotated[list[str], typer.Argument(metavar="RULESET...", help="Ids, folders, YAML files or packages.")]
HouseRules = Annotated[
    list[str] | None,
    typer.Option("--with", metavar="HOUSE_RULE", help="Lay on a house rule, by id or path. Repeatable."),
]
Prefer = Annotated[
    list[str] | None,
    typer.Option("--prefer", metavar="ID", help="The house rule that wins where two clash. Repeatable."),
]
Decks = Annotated[
    str | None,
    typer.Option(
        "--decks", metavar="FILE,FILE", help="Each seat's deck list, or one for all. A ready deck's name serves too."
    ),
]
_set_option = partial(typer.Option, "--set", metavar="OPTION=VALUE", help="Set an option or a dotted path. Repeatable.")
Settings = Annotated[list[str] | None, _set_option(callback=_warn_of_overlaps)]
ReportedSettings = Annotated[list[str] | None, _set_option()]  # for a command that lists overlaps among its problems
Players = Annotated[int | None, typer.Option("--players", metavar="N", help="The number of seats.")]
Paper = Annotated[str, typer.Option("--paper", metavar="SIZE", help="a4 or letter.")]
DealSeed = Annotated[int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same deal.")]
Force = Annotated[
    bool, typer.Option("--force", help="Replace a file even if it is not an earlier output of this kind.")
]
# Name the parameter `as_json`: errors are then printed as JSON too.
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]


def parse_settings(settings: Sequence[str] | None) -> dict[str, str]:
    parsed = {}
    for setting in settings or ():
        name, equals, value = setting.partition("=")
        if not equals or not name.strip():
            raise typer.BadParameter(f"write OPTION=VALUE, not `{setting}`.", param_hint="--set")
        parsed[name.strip()] = value.strip()
    return parsed


def parse_seats(seats: str | None, players: int | None) -> list[str]:
    names = [] if seats is None else [name.strip() for name in seats.split(",")]
    if not all(names):
        raise typer.BadParameter("name a player for each seat, as in `human,mcts`.", param_hint="--seats")
    if names and players is not None and len(names) != players:
        raise typer.BadParameter(f"it names {len(names)}, but --players is {players}.", param_hint="--seats")
    return names


def parse_decks(decks: str | None) -> list[str]:
    """A file's own name may have a comma in it."""
    names = [] if decks is None else [decks] if os.path.isfile(decks) else [name.strip() for name in decks.split(",")]
    if not all(names):
        raise typer.BadParameter("name a deck for each seat, as in `mine.txt,yours.txt`.", param_hint="--decks")
    # A shell leaves a `~` after a comma as it is.
    return [os.path.expanduser(name) for name in names]


def check_ending(path: Path, *endings: str, option: str = "--out") -> str:
    """The ending of a file to be written, which must be one of these."""
    ending = {".htm": ".html", ".markdown": ".md"}.get(path.suffix.lower(), path.suffix.lower())
    if ending not in endings:
        raise typer.BadParameter(f"give a file whose name ends in {' or '.join(endings)}.", param_hint=option)
    return ending


def check_paper(paper: str) -> str:
    from rulewright.cards import PAPERS

    if paper.lower() not in PAPERS:
        raise typer.BadParameter(f"choose {' or '.join(PAPERS)}.", param_hint="--paper")
    return paper.lower()


def load_game(
    ruleset: str,
    house_rules: Sequence[str] | None = None,
    settings: Sequence[str] | None = None,
    players: int | None = None,
    *,
    prefer: Sequence[str] | None = None,
    decks: str | None = None,
) -> "rulewright.Game":
    options = parse_settings(settings)
    with progress.doing(f"Reading {ruleset}"):
        return rulewright.load(
            ruleset, house_rules or (), options, players, prefer=prefer or (), decks=parse_decks(decks)
        )


def load_assembly(
    ruleset: str,
    house_rules: Sequence[str] | None = None,
    settings: Sequence[str] | None = None,
    players: int | None = None,
    *,
    prefer: Sequence[str] | None = None,
) -> "Assembly":
    """The merged rules as written, with each option that was set as its default."""
    from rulewright.model.merged_rules import merged_rules
    from rulewright.runtime.interface import checked_of
    from rulewright.source.settings import laid_over

    given = parse_settings(settings)
    paths = {name: value for name, value in given.items() if "." in name}
    if players is not None or len(paths) < len(given):
        # Only the whole check knows an option's type and range.
        game = load_game(ruleset, house_rules, settings, players, prefer=prefer)
        paths = laid_over(paths, checked_of(game).settings_as_paths)
    if players is not None:
        paths["players"] = str(players)
    with progress.doing(f"Reading {ruleset}"):
        return merged_rules(ruleset, house_rules or (), paths, prefer or ())
