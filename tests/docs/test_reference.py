"""The generated pages, and the lists that the language page keeps by hand, match the source."""

import runpy

from rulewright.language.syntax import RESERVED
from support import ROOT


def test_the_generated_pages_are_up_to_date():
    pages = runpy.run_path(str(ROOT / "scripts" / "reference.py"))["pages"]()
    stale = [page.name for page, text in pages.items() if page.read_text("utf-8") != text]
    assert stale == [], "Run `python scripts/reference.py`."


def test_the_reserved_words_are_the_ones_listed():
    page = " ".join((ROOT / "docs" / "language.md").read_text("utf-8").split())
    assert f"The reserved words are `{' '.join(sorted(RESERVED))}`" in page


def test_the_cheat_sheet_stays_two_pages():
    page = (ROOT / "docs" / "cheat-sheet.md").read_text("utf-8")
    assert len(page.splitlines()) <= 2 * 76
    assert len(page) <= 2 * 4_000
