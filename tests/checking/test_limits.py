"""Every limit is in the manual, and refuses cleanly under a cap on memory and time."""

import json
import subprocess
import sys

from checking import over_limits

from rulewright import limits
from support import ROOT

LIMITS = {name: value for name, value in vars(limits).items() if name.isupper()}
# Past these, something old is forgotten and nothing is refused.
ON_MEMORY = {"FACTS", "REMEMBERED", "INFERRED_PIECES"}
# These are tested with packages, records, workbooks, decks and print files.
ON_STORED_FILES = {
    "DECK_CARDS",
    "READY_DECKS",
    "PICTURE_PIXELS",
    "BOARD_PAGES",
    "WORKBOOK_BYTES",
    "UNTRIMMED_WORKBOOK_BYTES",
    "SHEET_CELLS",
    "PACKAGE_BYTES",
    "PACKAGE_FILES",
    "REPOSITORY_BYTES",
    "RECORD_BYTES",
}


def test_every_limit_is_refused_under_a_cap():
    assert set(over_limits.CASES) == set(LIMITS) - ON_STORED_FILES - ON_MEMORY
    run = subprocess.run([sys.executable, over_limits.__file__], capture_output=True, text=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    found = {line["limit"]: line["outcome"] for line in map(json.loads, run.stdout.splitlines())}
    assert found == {name: code for name, (_, code) in over_limits.CASES.items()}


def test_the_manual_gives_each_limit_its_value():
    rows = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8").splitlines()
    for name, value in LIMITS.items():
        (row,) = (row for row in rows if f"`{name}`" in row)
        assert f" {value:,} " in row
