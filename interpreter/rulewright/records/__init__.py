"""Saved games: a match that is written down as it is played, and read back without its ruleset's files."""

from rulewright.records.match import Divergence, Match
from rulewright.records.reading import read_record
from rulewright.records.record import Record, RecordedStep, Setup
from rulewright.records.saving import NotSaved, RecordFile

__all__ = ["Divergence", "Match", "NotSaved", "Record", "RecordFile", "RecordedStep", "Setup", "read_record"]
