import pytest


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch, _own_home):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULEWRIGHT_HOME", str(tmp_path / "home"))
