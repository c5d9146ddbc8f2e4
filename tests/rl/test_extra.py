"""Without its extra, the environment says what to install."""

import importlib
import sys

import pytest


@pytest.mark.parametrize("missing", ["numpy", "gymnasium", "pettingzoo"])
def test_importing_it_names_the_extra(monkeypatch, missing):
    for name in [name for name in sys.modules if name.startswith("rulewright.rl")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, missing, None)
    with pytest.raises(ModuleNotFoundError, match=r"needs the extra `rl`.*pip install pettingzoo"):
        importlib.import_module("rulewright.rl")
