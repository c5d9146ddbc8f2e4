"""Gives each test a scratch folder to work in, with a small game in it and nothing installed."""

import pytest
from packages.samples import FILES, write


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    write("race", FILES)
    return tmp_path / "home"
