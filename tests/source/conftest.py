"""Gives each test a game of its own, and an empty place for installed rulesets."""

import pytest
from source.sample import GAME, write


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def game(tmp_path):
    return write(tmp_path / "game" / "rules.yaml", GAME).parent
