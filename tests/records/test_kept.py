"""Whole games that the first release saved must still open. Later ones are kept under tests/released."""

import json
from pathlib import Path

import pytest

from rulewright.records import Match, read_record

KEPT = Path(__file__).parent / "kept"
RESULTS = json.loads((KEPT / "results.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", RESULTS)
def test_a_kept_record_plays_to_the_same_result(name):
    match = Match.of(read_record(KEPT / f"{name}.jsonl"))
    result = match.state.result
    assert {"moves": len(match.steps), "ending": result.ending, "winners": result.winners} == RESULTS[name]
