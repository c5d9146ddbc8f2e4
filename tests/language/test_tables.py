"""A stale, damaged or unwritable cache of the parser's tables changes no result."""

import lark
import pytest

from rulewright.language import tables

TEXT = "count(hand where it.cost > 2) + 1"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def parsed():
    return tables.parser.__wrapped__().parse(TEXT, start="expression")


def test_kept_tables_are_used_only_while_they_are_whole(folder, monkeypatch):
    wanted = parsed()
    (file,) = folder.iterdir()
    whole = file.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(lark.Lark, "__init__", None)
        assert parsed() == wanted
    file.write_bytes(whole.replace(b"binary", b"banary"))  # it would still unpickle
    assert parsed() == wanted
    assert b"banary" not in file.read_bytes()
    monkeypatch.setattr(lark, "__version__", "99")
    assert parsed() == wanted
    assert len(list(folder.iterdir())) == 2


def test_an_unwritable_folder_is_no_error(folder):
    folder.write_text("A file is in the way.", encoding="utf-8")
    assert parsed().data == "binary"
