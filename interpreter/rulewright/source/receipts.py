"""The hidden file that `install` leaves in a ruleset's folder."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

RECEIPT = ".installed.json"
SHELF_FORMAT = 1  # of the way that an installed folder is laid out


@dataclass(frozen=True)
class Receipt:
    """Where an installed ruleset came from."""

    source: str = ""
    is_newer: bool = False  # a later release installed it, in a later format
    # The house rules that stopped fitting when it was replaced, each with the last version that it fitted.
    broke: Mapping[str, str] = field(default_factory=dict)


def receipt_bytes(source: str, broke: Mapping[str, str]) -> bytes:
    return json.dumps({"shelf": SHELF_FORMAT, "source": source} | ({"broke": dict(broke)} if broke else {})).encode()


def read_receipt(folder: Path) -> Receipt:
    """A ruleset that was put on the shelf by hand has none, and works all the same."""
    if not os.path.isfile(folder / RECEIPT):
        return Receipt()
    try:
        facts = json.loads((folder / RECEIPT).read_bytes())
        broke = facts.get("broke")
        broke = {id_: str(version) for id_, version in broke.items()} if isinstance(broke, dict) else {}
        return Receipt(str(facts.get("source", "")), facts.get("shelf", SHELF_FORMAT) > SHELF_FORMAT, broke)
    except (OSError, ValueError, RecursionError, AttributeError, TypeError):
        return Receipt()
