"""The recipes in the manual are cards that load, and that can be played without a fault."""

import csv
import random
import re

import rulewright
from support import ROOT

RECIPE = re.compile(r"\| ([^|`]+) \| (spell|response|creature|relic|trap) \| `(.+)` \|")
EXPANSION = "format: 1\nid: recipes\nversion: 1.0.0\nextends: card-duel\nadd: {components.card.csv: more.csv}\n"


def recipes():
    before, _, after = (ROOT / "docs/cards.md").read_text("utf-8").partition("| card | kind | `abilities` |")
    for column, text in (("on_play", before), ("abilities", after)):
        for at, (words, kind, script) in enumerate(RECIPE.findall(text)):
            yield {"name": f"{column}_{at}", "kind": kind, "attack": 1, "health": 3, "text": words, column: script}


def test_every_recipe_is_played(tmp_path):
    rows = list(recipes())
    with (tmp_path / "more.csv").open("w", encoding="utf-8", newline="") as file:
        sheet = csv.DictWriter(file, ["name", "kind", "attack", "health", "text", "on_play", "abilities"])
        sheet.writeheader()
        sheet.writerows(rows)
    (tmp_path / "rules.yaml").write_text(f"{EXPANSION}remove: decks.size\n", encoding="utf-8")
    unplayed = {row["name"] for row in rows}
    assert len(unplayed) > 50
    game = rulewright.load(tmp_path, decks=[dict.fromkeys([*sorted(unplayed), "Forge Queen"], 1)])
    assert game.warnings == []
    for seed in range(25):
        state, chooser = game.start(seed=seed), random.Random(seed)
        while not state.over:
            move = chooser.choice([one for one in state.moves() if one.action != "done"] or state.moves())
            unplayed -= set(re.findall(r"\w+", str(move)))
            state.play(move)
    assert unplayed == set()
