"""Edited rules are loaded in the edition of the saved game that they are for."""

from pathlib import Path

from rulewright.language.editions import Edition
from rulewright.records import Match, read_record
from rulewright.runtime.interface import checked_of
from rulewright.session.debugger import Debugger, RulesSource, RuleTrace
from rulewright.session.session import Session

RELEASE = Path(__file__).parents[1] / "released" / "0.1.0"


def test_a_reloaded_game_of_the_first_format_is_the_one_that_is_traced(monkeypatch):
    record = read_record(RELEASE / "saved-games" / "lucky-dip-1.jsonl")
    match = Match.of(record)
    source = RulesSource.of(record.setup, str(RELEASE / "odd-rules" / "lucky-dip.yaml"))
    traced = []
    monkeypatch.setattr("rulewright.session.session.RuleTrace", lambda game: traced.append(game) or RuleTrace(game))
    session = Session(match, ["human", "human"], Debugger(source), RuleTrace(match.game))
    session.reload()
    assert traced == [session.match.game] and checked_of(session.game).edition == Edition.FIRST
    assert session.match.state.result == match.state.result
