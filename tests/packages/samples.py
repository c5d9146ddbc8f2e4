"""A small game in several files, and ways to look at what was done with it."""

from pathlib import Path

from typer.testing import CliRunner

from rulewright.source import archive, catalog
from rulewright_cli.app import app

RULES = """\
format: 1
id: race
name: Race
version: 1.0.0
licence: CC0-1.0
text: Reach ${goal}.
players: 2
include: parts/play.yaml
options:
  goal: {default: 2}
components:
  card: {csv: cards.csv}
zones:
  deck: {holds: card, starts_with: every card}
counters:
  steps: {per: player}
"""
PLAY = """\
phases:
  setup: {do: shuffle deck}
  running: {turns: forever, offer: step}
actions:
  step: {do: [me.steps += 1, shuffle deck]}
endings:
  home: {when: some(players where it.steps >= goal), highest: player.steps}
"""


def house_rule(id_, extends="race >= 1.0, < 2", edits="change: {options.goal.default: 3}"):
    return f"format: 1\nid: {id_}\nversion: 0.1.0\nextends: {extends}\n{edits}\n"


FILES = {
    "rules.yaml": RULES,
    "parts/play.yaml": PLAY,
    "cards.csv": "name,copies\nboot,2\n",
    "README.md": "A race.\n",
    "tests/win.yaml": "name: Seat 1 wins\nsteps:\n  - play: [step, step, step]\n  - result: {winners: [1]}\n",
    "house-rules/hats/rules.yaml": house_rule("hats", "race", "add: {components.card.csv: hats.csv}"),
    "house-rules/hats/hats.csv": "name\nhat\n",
}
BYTES = {name: text.encode() for name, text in FILES.items()}


def write(folder, files):
    for name, text in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(text.encode())
    return folder


def package(files=BYTES, **facts):
    return archive.package_bytes(archive.Package({"id": "race", "version": "1.0.0", **facts}, files))


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def installed():
    return {entry.id: entry.version for entry in catalog.listing() if entry.origin == "installed"}


def tree(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}
