"""What a record holds, and how each part is written as a line of JSON."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rulewright.language.chance import KINDS, Script
from rulewright.language.editions import LATEST, Edition
from rulewright.problems import NOWHERE, Problems, Span
from rulewright.source import thaw
from rulewright.source.decks import as_count
from rulewright.source.formats import this_release
from rulewright.source.nodes import Map, as_map

Json = dict[str, Any]


def fingerprint(rules: object) -> str:
    """The keys are not sorted, since the order of rules is part of what they mean."""
    return hashlib.sha256(json.dumps(rules, separators=(",", ":")).encode("ascii")).hexdigest()


def script_of(chance: Json, lenient: bool = False) -> Script:
    """A script is used up as it is read, so it gets lists of its own."""
    return Script(**{kind: list(chance.get(kind, ())) for kind in KINDS}, lenient=lenient)


@dataclass(frozen=True)
class Setup:
    """All that is settled before the first move."""

    frozen: Json  # the merged rules
    players: int
    options: Json  # with dotted paths, though those are in the merged rules already
    seed: int | None  # for the moves still to come; those made so far need none
    position: str | None  # the text of a position file
    chance: Json = field(default_factory=dict)
    span: Span = NOWHERE
    release: str | None = None  # of the Rulewright that wrote it
    edition: Edition = LATEST

    @property
    def layer_ids(self) -> list[str]:
        """The game, then its house rules."""
        return [layer["id"] for layer in self.frozen["layers"]]

    @property
    def decks(self) -> list[dict[str, int]]:
        """Each seat's list, if they brought any."""
        document = thaw(self.frozen, Problems()).document if "decks" in self.frozen["rules"] else Map({}, NOWHERE)
        lists = (as_map(deck).map("cards") for deck in document.map("decks").list("brought"))
        return [{row: as_count(count) for row, count in cards.entries.items()} for cards in lists]

    def as_json(self) -> Json:
        return {
            "release": this_release(),
            "hash": fingerprint(self.frozen["rules"]),
            "players": self.players,
            "options": self.options,
            "seed": self.seed,
            "position": self.position,
            **self.chance,
            **self.frozen,
        }


@dataclass(frozen=True)
class RecordedStep:
    """A move as its player saw it, or with no seat a statement that was run in the debugger."""

    seat: int | None
    text: str
    chance: Json = field(default_factory=dict)
    span: Span = NOWHERE
    seconds: float | None = None  # how long it took, where a table kept the time

    def as_json(self) -> Json:
        made = {"do": self.text} if self.seat is None else {"seat": self.seat, "move": self.text}
        return made | ({} if self.seconds is None else {"seconds": self.seconds}) | self.chance


@dataclass(frozen=True)
class PlayerNote:
    """What a playtester wrote after so many steps. One with a rating, from 1 to 5, is about the whole game."""

    seat: int
    at: int
    text: str
    rating: int | None = None

    def as_json(self) -> Json:
        rating = {} if self.rating is None else {"rating": self.rating}
        return {"note": self.text, "by": self.seat, "at": self.at, **rating}


@dataclass
class Record:
    """A file as it was read. Its steps are those that stand, with undone ones taken away."""

    path: Path
    setup: Setup
    seats: list[str]
    lines: list[str]  # the whole ones
    size: int  # of the file, in bytes
    steps: list[RecordedStep] = field(default_factory=list)
    failed: RecordedStep | None = None  # a last move under which a rule failed
    revision: int = 0  # how many steps, undos and reloads it holds
    undos: int = 0
    peeks: int = 0
    debugged: bool = False
    cut_off: bool = False
    notes: list[PlayerNote] = field(default_factory=list)
    early: dict[int, RecordedStep] = field(default_factory=dict)  # by seat: answers given together, still to be made
    early_changes: int = 0  # how often such an answer was given or withdrawn
