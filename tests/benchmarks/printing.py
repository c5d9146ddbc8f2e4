"""How long `cards --out FILE.pdf` takes, from reading the rules on, when every card is different."""

import tempfile
import time
from pathlib import Path
from random import Random

from typer.testing import CliRunner

from rulewright_cli.app import app

RULES = """\
format: 1
id: many
name: Many
version: 1.0.0
players: 2
components:
  card: {csv: cards.csv, fields: {cost: number, kind: word, power: number, health: number}}
zones: {deck: {holds: card, starts_with: every card}}
pictures: {icons: {gold: gold.svg}}
phases: {over: {do: end done}}
endings: {done: {outcome: draw}}
"""
ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="gold"/></svg>'
WORDS = "draw a card and gain two gold when another creature of yours enters or leaves the field this turn"


def seconds_for(cards):
    """Processor time, on all cores. The texts have from 5 to 70 words, so that many must shrink."""
    chance = Random(cards)
    texts = (" ".join(chance.choices(WORDS.split(), k=chance.randint(5, 70))) for _ in range(cards))
    rows = "".join(f"Card {n},{n % 9},k{n % 5},{n % 7},{n % 8},{text}.\n" for n, text in enumerate(texts))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "cards.csv").write_text(f"name,cost,kind,power,health,text\n{rows}", encoding="utf-8")
        (folder / "rules.yaml").write_text(RULES, encoding="utf-8")
        (folder / "gold.svg").write_text(ICON, encoding="utf-8")
        start = time.process_time()
        result = CliRunner().invoke(app, ["cards", name, "--out", str(folder / "cards.pdf")])
        assert f"{cards:,} cards on" in result.output, result.output
        return time.process_time() - start


def report(cards):
    return f"{cards:,} cards as a PDF: {seconds_for(cards):.1f} s"
