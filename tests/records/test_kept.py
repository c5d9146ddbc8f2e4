"""Records from earlier releases must still open. `scripts/keep_records.py` adds one for a game that has none."""

import json
from pathlib import Path

import pytest

from rulewright.records import Match, read_record
from rulewright.source import catalog

KEPT = Path(__file__).parent / "kept"
RESULTS = json.loads((KEPT / "results.json").read_text(encoding="utf-8"))


def test_every_shipped_game_has_a_record():
    assert {entry.id for entry in catalog.listing() if entry.origin == "bundled" and not entry.extends} <= set(RESULTS)


@pytest.mark.parametrize("name", RESULTS)
def test_a_kept_record_plays_to_the_same_result(name):
    match = Match.of(read_record(KEPT / f"{name}.jsonl"))
    result = match.state.result
    assert {"moves": len(match.steps), "ending": result.ending, "winners": result.winners} == RESULTS[name]
