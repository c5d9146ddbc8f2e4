"""Measures how checking grows with a ruleset: `python tests/checking/large.py`. Each size runs in its own process."""

import re
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import yaml

from rulewright.checking.validation import validate
from rulewright.problems import Problems
from rulewright.source import assemble
from rulewright.source.trees import plain

WAR_CHEST = Path(__file__).resolve().parents[2] / "rulesets" / "war-chest"
COPIED = ("formulas", "groups", "actions", "effects", "rules")
CARDS = """\
format: 1
id: cards
name: Cards
version: 1.0.0
players: 2
components:
  card: {csv: cards.csv, fields: {cost: number, colour: word, on_play: steps}}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  played: {holds: card}
counters: {gold: {per: player}}
phases: {deal: {do: shuffle deck}, main: {turns: forever, offer: turn_up}}
actions: {turn_up: {do: [draw 1 from deck to played, played.top.on_play()]}}
endings: {done: {when: count(played) == 20, highest: player.gold}}
"""


def cards(folder, count):
    """Every card has steps of its own."""
    rows = (f"Card {n},{n % 9},c{n % 5},me.gold += it.cost + {n}\n" for n in range(count))
    (folder / "cards.csv").write_text("name,cost,colour,on_play\n" + "".join(rows), encoding="utf-8")
    (folder / "rules.yaml").write_text(CARDS, encoding="utf-8")


def war_chests(folder, count):
    """The game with all that happens in it written out several times under other names. The phases offer the first."""
    game = plain(assemble(WAR_CHEST, Problems()).document)
    for row in (row for component in game["components"].values() for row in component["table"].values() if row):
        for section in COPIED:
            game.setdefault(section, {}).update(row.pop(section, {}))
    own = re.compile(
        rf"(?<![\w.])({'|'.join(name for section in COPIED for name in game[section])})\b(?! [a-z(].* to \w)"
    )
    sections = yaml.safe_dump({key: game[key] for key in COPIED}, sort_keys=False, width=10_000)
    for number in range(1, count):
        for key, more in yaml.safe_load(own.sub(rf"\1_{number}", sections)).items():
            game[key] |= more
    (folder / "rules.yaml").write_text(yaml.safe_dump(game, sort_keys=False, width=10_000), encoding="utf-8")


def measure(kind, size):
    with tempfile.TemporaryDirectory() as folder:
        kind(Path(folder), size)

        def load():
            validation = validate(folder, players=2)
            assert validation.tables, list(map(str, validation.problems[:5]))
            validation.tables[0].start(seed=1)

        load()
        began = time.process_time()
        load()
        seconds = time.process_time() - began
        tracemalloc.start()
        load()
        print(f"{kind.__name__} x {size}: {seconds:.2f} s, {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(globals()[sys.argv[1]], int(sys.argv[2]))
    else:
        for case in ("war_chests 1", "war_chests 10", "cards 500", "cards 5000"):
            subprocess.run([sys.executable, __file__, *case.split()], check=True)
