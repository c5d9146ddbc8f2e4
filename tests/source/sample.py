"""A small game for tests of loading, and helpers to write and read variants of it."""

from pathlib import Path
from typing import Any

from rulewright.problems import Problem, Problems, RulesetError
from rulewright.source import assemble
from rulewright.source.trees import plain

GAME = """\
format: 1
id: duel
name: Duel à l'épée
version: 1.2.0
players: 2
options:
  hand_size:
    default: 3
components:
  card:
    fields:
      cost: number
    table:
      sword: {cost: 2}
      shield: {cost: 1, copies: 3}
zones:
  deck:
    holds: card
    starts_with: every card
  hand:
    per: player
    holds: card
formulas:
  left: count(deck)
phases:
  main:
    turns: forever
    offer: [take]
actions:
  take:
    do:
      - shuffle deck
      - draw 1 from deck to me.hand
      - say: Taken.
rules:
  first:
    after: take
    if: left > 3
    do: shuffle deck
  second:
    text: Shuffle again.
    after: take
    do: shuffle deck
endings:
  out:
    when: empty(deck)
    highest: count(player.hand)
"""


def write(path: Path, content: str | bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def edited(old: str, new: str) -> str:
    assert old in GAME
    return GAME.replace(old, new, 1)


def house_rule(folder: Path, name: str, body: str = "", extends: str = "duel") -> Path:
    return write(folder / f"{name}.yaml", f"format: 1\nid: {name}\nversion: 1.0\nextends: {extends}\n{body}\n")


def rules_of(ruleset: Path | str, *house_rules: Path | str, **settings: str) -> Any:
    """The merged data of something that must have no problems."""
    problems = Problems()
    assembly = assemble(ruleset, problems, house_rules, settings)
    assert [str(problem) for problem in problems.in_order()] == []
    return plain(assembly.document)


def problems_of(ruleset: Path | str, *house_rules: Path | str, **settings: str) -> list[Problem]:
    problems = Problems()
    try:
        assemble(ruleset, problems, house_rules, settings)
    except RulesetError as error:
        assert error.problems == problems.in_order()
    return problems.in_order()


def only_problem(ruleset: Path | str, *house_rules: Path | str, **settings: str) -> Problem:
    found = problems_of(ruleset, *house_rules, **settings)
    assert len(found) == 1, [str(problem) for problem in found]
    assert found[0].hint
    return found[0]
