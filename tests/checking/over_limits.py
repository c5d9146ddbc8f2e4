"""Rulesets that go over each limit. As a program, it tries them all under a cap on memory and time."""

import json
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import rulewright
from rulewright import limits

MEMORY_CAP = 1 << 30
SECONDS_CAP = 120
ALL_DIFFERENT = ", fields: {size: number}, product: {size: 1 to 52}"  # sets of identical cards would be one move
GAME = """\
format: 1
id: trial
name: Trial
version: 1.0.0
players: {players}
components:
  card: {{table: {{plain: {{copies: {copies}}}}}{card}}}
zones:
  deck: {{holds: card, starts_with: every card}}
counters:
  total: {{start: 1}}
{counters}
phases:
  main: {{turns: forever, offer: go}}
actions:
  go:
    {go}
endings:
  done: {{when: total == 0, outcome: draw}}
{more}
"""


def game(go="do: total = 0", more="", players=2, copies=1, card="", counters="", **files):
    text = GAME.format(go=go, more=more, players=players, copies=copies, card=card, counters=counters)
    return {"rules.yaml": text, **{f"{name}.yaml": text for name, text in files.items()}}


def steps(*lines):
    return "do:\n" + "".join(f"      - {line}\n" for line in lines)


def house_rules(count):
    def one(name, base):
        return f"format: 1\nid: {name}\nversion: 1.0.0\nextends: {base}\n"

    chain = {f"h{n}.yaml": one(f"h{n}", f"h{n + 1}.yaml") for n in range(count)}
    return chain | {"rules.yaml": one("top", "h0.yaml"), f"h{count}.yaml": game()["rules.yaml"]}


def aliases():
    levels = (f"x-{n}: &a{n} [{', '.join([f'*a{n - 1}' if n else '1'] * 9)}]" for n in range(9))
    return game(more="\n".join(levels))


def includes(count):
    names = [f"p{n}" for n in range(count)]
    parts = {name: f"rulings: {{{name}: Fine.}}" for name in names}
    return game(more=f"include: [{', '.join(f'{name}.yaml' for name in names)}]", **parts)


# By limit: the files, and the code of the refusal.
CASES = {
    "FILE_BYTES": (lambda: game(more="#" * limits.FILE_BYTES), "too-large"),
    "YAML_DEPTH": (lambda: game(more="x-deep: " + "[" * 100_000), "too-deep"),
    "YAML_VALUES": (lambda: game(more="x-long: [" + "1," * limits.YAML_VALUES + "]"), "too-large"),
    "ALIAS_VALUES": (aliases, "too-large"),
    "INCLUDED_FILES": (lambda: includes(limits.INCLUDED_FILES + 1), "too-large"),
    "HOUSE_RULES": (lambda: house_rules(limits.HOUSE_RULES + 1), "too-large"),
    "TEXT_LENGTH": (lambda: game(more="text: " + "a" * (limits.TEXT_LENGTH + 1)), "too-large"),
    "EXPRESSION_DEPTH": (lambda: game(steps("total = " + "(" * 4000 + "1" + ")" * 4000)), "limit"),
    "SEATS": (lambda: game(players=limits.SEATS + 1), "bad-value"),
    "PIECES": (lambda: game(copies=limits.PIECES, card=", per: player"), "limit"),
    "CELLS": (lambda: game(more="boards: {field: {grid: {columns: 2000, rows: 2000}}}"), "limit"),
    "GROWING_CELLS": (lambda: game(more="boards: {field: {hex: grows, reach: 99}}"), "limit"),
    "TILE_EDGES": (
        lambda: game(
            card=f", terrain: [sea], fields: {{edges: {{type: list of terrain, default: [{'sea, ' * 400}]}}}}",
            more="boards: {field: {hex: 1}}",
        ),
        "bad-value",
    ),
    "SHAPE_SQUARES": (lambda: game(more=f"shapes: {{slab: [{('X' * 300 + ', ') * 300}]}}"), "limit"),
    "STATE_SLOTS": (
        lambda: game(copies=limits.PIECES, counters="".join(f"  c{n}: {{per: card}}\n" for n in range(2000))),
        "limit",
    ),
    "LIST_LENGTH": (lambda: game(steps("let all = [1]", "{while: true, do: all += all}")), "limit"),
    "NUMBER_MAX": (lambda: game(steps("{while: true, do: total = total * 2}")), "overflow"),
    "NUMBER_MIN": (lambda: game(steps("total = -1", "{while: true, do: total = total * 2}")), "overflow"),
    "SPLIT_ITEMS": (
        lambda: game(steps("total = count(best_split(deck, (2 of deck) by count(it)))"), copies=61),
        "limit",
    ),
    "DICE": (lambda: game(steps("total = sum(roll(total * 2000000000))")), "limit"),
    "DIE_SIDES": (lambda: game(steps("total = sum(roll(1, total * 2000000000))")), "limit"),
    "MOVES": (lambda: game("choose: {some: 20 of deck}\n    do: move some to deck", card=ALL_DIFFERENT), "limit"),
    "STEPS": (lambda: game(steps("{while: true, do: total = 1}")), "endless"),
    "RULES_ON_ONE": (
        lambda: game(
            "do: total = worth",
            "formulas: {worth: 1}\nrules:\n" + "".join(f"  r{n}: {{adjusts: worth, to: 1}}\n" for n in range(2_001)),
        ),
        "limit",
    ),
    "CALL_DEPTH": (lambda: game("do: again()", "effects: {again: {do: again()}}"), "endless"),
    "DECISIONS": (lambda: game("do: total = 1"), "decision_limit"),
    "PROBLEMS": (lambda: game(steps(*[f"nothing{n} = 1" for n in range(1000)])), "limit unknown-name"),
}


def outcome(files):
    """The codes of the errors that the files give, or how their game ends."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        try:
            state = rulewright.load(folder).start(seed=1)
            while not state.over:
                state.play(state.moves()[0])
        except rulewright.RulesetError as error:
            return " ".join(sorted({problem.code for problem in error.problems if problem.severity == "error"}))
        except rulewright.RuleError as error:
            return error.problem.code
        return state.result.ending


def cap():
    with suppress(ImportError, ValueError):  # Windows has no caps, and macOS none on memory
        import resource

        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_CAP, SECONDS_CAP))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


if __name__ == "__main__":
    cap()
    for name in sys.argv[1:] or CASES:
        began = time.process_time()
        found = outcome(CASES[name][0]())
        print(json.dumps({"limit": name, "outcome": found, "seconds": round(time.process_time() - began, 2)}))
