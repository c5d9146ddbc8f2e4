"""Edited rules are loaded in the edition of the saved game that they are for."""

from pathlib import Path

from rulewright.language.editions import Edition
from rulewright.records import Match, read_record
from rulewright_cli.playing.bench import Bench, Source, Trace
from rulewright_cli.playing.sitting import Sitting

RELEASE = Path(__file__).parents[2] / "released" / "0.1.0"


def test_a_reloaded_game_of_the_first_format_is_the_one_that_is_traced(monkeypatch):
    record = read_record(RELEASE / "saved-games" / "lucky-dip-1.jsonl")
    match = Match.of(record)
    source = Source.of(record.setup, str(RELEASE / "odd-rules" / "lucky-dip.yaml"))
    traced = []
    monkeypatch.setattr("rulewright_cli.playing.sitting.Trace", lambda game: traced.append(game) or Trace(game))
    sitting = Sitting(match, ["human", "human"], Bench(source), Trace(match.game))
    sitting.reload()
    assert traced == [sitting.match.game] and sitting.match.game._engine.edition == Edition.FIRST
    assert sitting.match.state.result == match.state.result
