"""Adds a record to tests/records/kept for each shipped game that has none. Those that are there stay as they are."""

import json
import os
import tempfile
from itertools import count
from pathlib import Path

import rulewright
from rulewright.bots import make_bot
from rulewright.records import Match
from rulewright.source import catalog

KEPT = Path(__file__).resolve().parents[1] / "tests" / "records" / "kept"
ALSO = ["war-chest-nobility"]
MOST_MOVES = 250  # so that the tests stay quick


def short_game(game: rulewright.Game) -> Match:
    for seed in count(1):
        match, bot = Match.begin(game, seed), make_bot("greedy", game, seed)
        while not match.state.over and len(match.steps) < MOST_MOVES + 10 * seed:
            match.play(bot.choose(match.state))
        if match.state.over:
            break
    return match


def main() -> None:
    index = KEPT / "results.json"
    results = json.loads(index.read_text(encoding="utf-8")) if index.exists() else {}
    for name in [entry.id for entry in catalog.listing() if not entry.extends] + ALSO:
        if name not in results:
            match = short_game(rulewright.load(name))
            match.save_to(KEPT / f"{name}.jsonl", ["greedy"] * match.game.players)
            result = match.state.result
            assert result
            results[name] = {"moves": len(match.steps), "ending": result.ending, "winners": result.winners}
    index.write_text(json.dumps(results, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["RULEWRIGHT_HOME"] = home
        main()
