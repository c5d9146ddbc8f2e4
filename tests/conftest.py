import os

import pytest

import rulewright
from support import ROOT, write_ruleset

os.environ.setdefault("RULEWRIGHT_CACHE", str(ROOT / ".pytest_cache" / "rulewright"))


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's installed rulesets or saved games."""
    monkeypatch.setenv("RULEWRIGHT_HOME", str(tmp_path_factory.getbasetemp() / "home"))


@pytest.fixture
def game_of(tmp_path):
    """Loads a ruleset written inline, below the usual first lines."""

    def load(text, players=2, seats=None, **options):
        return rulewright.load(write_ruleset(tmp_path, text, players), options=options, players=seats)

    return load
