"""A scenario that is written from a game appears whole or not at all."""

import errno
import os

import pytest

from rulewright.records import Match
from rulewright.records.scenario import write_scenario
from support import shipped


def test_a_full_disk_leaves_no_half_of_a_scenario(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    match = Match.begin(shipped("tic-tac-toe"), 1, None, {})
    match.play("mark a1")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match=r"odd\.yaml"):
        write_scenario(match, 1, tmp_path / "odd.yaml")
    assert list(tmp_path.iterdir()) == []
