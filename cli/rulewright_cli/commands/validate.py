"""`rulewright validate`: checks rulesets."""

import sys
from typing import Annotated

import typer

from rulewright.problems import Problems, RulesetError
from rulewright_cli import output
from rulewright_cli.options import HouseRules, Json, Players, Rulesets, Settings, load_game
from rulewright_cli.problems import show_problems, tally


def run(
    rulesets: Rulesets,
    house_rules: HouseRules = None,
    settings: Settings = None,
    players: Players = None,
    strict: Annotated[bool, typer.Option("--strict", help="Count warnings as errors.")] = False,
    as_json: Json = False,
) -> None:
    """Check rulesets, for each number of players."""
    found = Problems()
    for ruleset in rulesets:
        try:
            game = load_game(ruleset, house_rules, settings, players)
            others = () if players else game._engine.ruleset.player_counts[1:]
            games = [game, *(load_game(ruleset, house_rules, settings, count) for count in others)]
            for problem in (warning for game in games for warning in game.warnings):
                found.add(problem)
        except RulesetError as error:
            for problem in error.problems:
                found.add(problem)
    problems = found.in_order()
    ok = not (found.has_errors or (strict and problems))
    if as_json:
        output.say_json({"ok": ok, "problems": [problem.as_json() for problem in problems]})
    else:
        show_problems(problems, sys.stdout)
        output.say(f"Found {tally(problems)}.")
    if not ok:
        raise typer.Exit(2 if any(problem.code == "bad-setting" for problem in problems) else 1)
