"""Describes the installed Rulewright from outside, so that the same code can describe a release and today's source."""

import hashlib
import inspect
import json
import random
from pathlib import Path

import typer.main
from decks.duel import write_duel
from typer.testing import CliRunner

import rulewright
from rulewright_cli.app import app

MOST_MOVES = 150
BROKEN = "format: 1\nid: broken\nname: Broken\nversion: 1.0.0\nplayers: 2\nphases: {go: {do: end ovr}}\n"
FAULTY = BROKEN.replace("end ovr", "[let n = 0, let m = 1 / n, end over]") + "endings: {over: {outcome: draw}}\n"
FEW = "--games 6 --seed 1 --jobs 1"
# In order, in one folder: the replays read the game that is saved first.
JSON_COMMANDS = [
    "list",
    "validate tic-tac-toe --playouts 1",
    "validate broken.yaml",
    "validate faulty.yaml",
    "test broken.yaml",
    "test tic-tac-toe --coverage --trace",
    f"simulate noble-petition {FEW}",
    f"simulate market-day {FEW} --seats random,random --rotate",
    f"simulate leduc-poker {FEW}",
    "simulate noble-petition --seed 1 --game 2 --save game.jsonl",
    f"compare noble-petition --set hand_size=4 {FEW}",
    f"sweep noble-petition --vary hand_size=4..5 {FEW}",
    "replay game.jsonl",
    "replay game.jsonl --seat 1",
    "replay game.jsonl --set hand_size=4",
    "matchups duel --games 2 --seed 1 --jobs 1",
    "playtest tic-tac-toe --games 4 --bot random --seed 1 --jobs 1",
    "simulate tic-tac-toe --seed 1 --game 1 --save short.jsonl",
    "review short.jsonl --playouts 8",
]


def run(*arguments, typed=None):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], input=typed, catch_exceptions=False)


def succeed(*arguments, typed=None):
    result = run(*arguments, typed=typed)
    assert result.exit_code == 0, result.output


def flags():
    """For each command, its arguments in order and its options, each with what a caller relies on."""
    return {
        name: {
            flag if parameter.param_type_name == "option" else f"argument {at}": {
                "required": parameter.required,
                "takes_a_value": not getattr(parameter, "is_flag", False),
                "repeats": parameter.multiple or parameter.nargs == -1,
                "default": parameter.default,
            }
            for at, parameter in enumerate(command.params, 1)
            for flag in parameter.opts
        }
        for name, command in typer.main.get_command(app).commands.items()
    }


def keys_of(value, path=""):
    """Each path to a value in a JSON document, with its type. The items of a list share a path."""
    if isinstance(value, dict):
        return {found for key, inner in value.items() for found in keys_of(inner, f"{path}.{key}")} | {path}
    if isinstance(value, list):
        return {found for item in value for found in keys_of(item, f"{path}[]")} | {path}
    kind = "flag" if isinstance(value, bool) else "text" if isinstance(value, str) else "number"
    return {path} if value is None else {path, f"{path}: {kind}"}


def json_outputs():
    """The exit status and keys of each command's JSON. It writes files in the working directory."""
    Path("broken.yaml").write_text(BROKEN, encoding="utf-8")
    Path("faulty.yaml").write_text(FAULTY, encoding="utf-8")
    write_duel(".")
    found = {}
    for command in JSON_COMMANDS:
        result = run(*command.split(), "--json")
        keys = keys_of(json.loads(result.stdout)) if result.stdout else ()
        # Which findings a few games give is a result, and may be corrected.
        found[command] = {"status": result.exit_code, "keys": sorted(key for key in keys if ".findings[]." not in key)}
    return found


def python_names():
    """The public functions and methods with their parameters, and the other public attributes of each class."""
    found = {}
    for name in rulewright.__all__:
        value = getattr(rulewright, name)
        members = {f"{name}.{key}": one for key, one in vars(value).items() if not key.startswith("_")}
        for path, one in ({name: value} | members).items():
            found[path] = list(inspect.signature(one).parameters) if inspect.isfunction(one) else []
    return found


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def table_of(state):
    """What lies where and what each counter holds, as the first seat sees it."""
    view = state.view(1)
    zones = [[zone["name"], zone["of"], [piece.get("label") for piece in zone["pieces"]]] for zone in view["zones"]]
    return [zones, [[counter["name"], counter["of"], counter.get("value")] for counter in view["counters"]]]


def outcome_of(state):
    result = state.result
    return result and [result.outcome, result.ending, result.winners, list((result.scores or {}).values())]


def seeded_game(ruleset, players, seed):
    """A digest of every list of moves in a game of random moves, and how it ended."""
    state, chooser, lists = rulewright.load(ruleset, players=players).start(seed), random.Random(seed), []
    while not state.over and len(lists) < MOST_MOVES:
        lists.append([str(move) for move in state.moves()])
        state.play(lists[-1][int(chooser.random() * len(lists[-1]))])  # `random` alone is the same in every Python
    return {"moves": digest(lists), "table": digest(table_of(state)), "outcome": outcome_of(state)}


def as_played(path):
    """What a saved game holds: its steps with their chance, and the table after each."""
    from rulewright.records import Match, read_record

    match = Match.of(read_record(Path(path)))
    return {
        "steps": [step.text for step in match.steps],
        "tables": digest([table_of(state) for state in match.states]),
        "outcome": outcome_of(match.state),
    }
