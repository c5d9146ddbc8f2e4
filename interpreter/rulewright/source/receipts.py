"""The hidden file that `install` leaves in a ruleset's folder."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

RECEIPT = ".installed.json"
SHELF_FORMAT = 1  # of the way that an installed folder is laid out


@dataclass(frozen=True)
class Receipt:
    """Where an installed ruleset came from."""

    source: str = ""
    is_newer: bool = False  # a later release installed it, in a later format


def receipt_bytes(source: str) -> bytes:
    return json.dumps({"shelf": SHELF_FORMAT, "source": source}).encode()


def read_receipt(folder: Path) -> Receipt:
    """A ruleset that was put on the shelf by hand has none, and works all the same."""
    if not os.path.isfile(folder / RECEIPT):
        return Receipt()
    try:
        facts = json.loads((folder / RECEIPT).read_bytes())
        return Receipt(str(facts.get("source", "")), facts.get("shelf", SHELF_FORMAT) > SHELF_FORMAT)
    except (OSError, ValueError, RecursionError, AttributeError, TypeError):
        return Receipt()
