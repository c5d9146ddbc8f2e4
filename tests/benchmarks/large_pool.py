"""What a large pool of cards costs: Card Duel, with a second sheet of cards that are in no deck."""

import csv
import re
import statistics
import subprocess
import sys
import tempfile
from itertools import cycle
from pathlib import Path

DUEL = Path(__file__).resolve().parents[2] / "rulesets/card-duel"
EXPANSION = "format: 1\nid: pool\nversion: 1.0.0\nextends: card-duel\nadd: {components.card.csv: more.csv}\n"
LOADING = """
import sys, time, rulewright

rulewright.load(sys.argv[1]).start(seed=1)
print(time.process_time())
"""
_folders = []  # each lasts as long as the run


def pool(size=2000):
    """The new rows go round the game's own. Each has numbers of its own in its rules, so no two are checked as one."""
    with (DUEL / "cards.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    models = [row for row in rows if re.search(r"\d", row["on_play"] + row["abilities"])]
    _folders.append(tempfile.TemporaryDirectory())
    folder = Path(_folders[-1].name)
    with (folder / "more.csv").open("w", encoding="utf-8", newline="") as file:
        sheet = csv.DictWriter(file, list(rows[0]))
        sheet.writeheader()
        for number, row in zip(range(len(rows), size), cycle(models)):
            rules = {column: re.sub(r"\d+", str(number), row[column]) for column in ("on_play", "abilities")}
            sheet.writerow(row | rules | {"name": f"{row['name']} {number}"})
    (folder / "rules.yaml").write_text(EXPANSION, encoding="utf-8")
    return folder


def report_loading(runs=5):
    """The processor time of a new process that imports the library, loads the game and deals it."""

    def seconds(ruleset):
        command = [sys.executable, "-c", LOADING, str(ruleset)]
        return statistics.median(float(subprocess.check_output(command)) for _ in range(runs))

    return f"2,000 cards: {seconds(pool()):.1f} s, against {seconds('card-duel'):.1f} s for Card Duel by itself"
