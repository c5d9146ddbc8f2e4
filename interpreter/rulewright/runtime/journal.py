"""Notes what happens to hidden pieces in one move, for each seat, in the order in which it happens."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from rulewright.runtime.facts import Fact
from rulewright.runtime.knowledge import Knowledge


class Seen(NamedTuple):
    """A face shows. `among` is the mask of those that it could have been, in a zone that has no order."""

    piece: int
    among: int
    before: Knowledge
    after: Knowledge


class Confused(NamedTuple):
    """The pieces in the mask `among` change places unseen. Those that are `placed` then have places, in that order."""

    placed: Sequence[int]
    among: int


class Told(NamedTuple):
    facts: Sequence[Fact]


Happening = Seen | Confused | Told


class Consultation(NamedTuple):
    """The first time in a move that the rules read a face that the seat doesn't know."""

    happenings: int  # how many came before it
    reads: int  # and how many other reads
    chances: int  # and outcomes of chance, less dice


class Journal:
    """Is written by a witness. `reads` is the observer of the program, which must be one that is watched."""

    def __init__(self, seats: int) -> None:
        self.reads: list[int] = []
        self.happenings: list[list[Happening]] = [[] for _ in range(seats)]
        self.consultations: list[Consultation | None] = [None] * seats
        self.made: tuple[Any, ...] | None = None  # the move, once chance has picked among blind ones
        self.chances = 0
        self._noted = [0] * seats  # how many of the reads

    def take_in_reads(self, known: Sequence[Knowledge]) -> None:
        for viewer, knowledge in enumerate(known):
            self.note(viewer, knowledge)

    def note(self, viewer: int, known: Knowledge, happening: Happening | None = None) -> None:
        """`known` is what the viewer knew just before it."""
        if viewer >= len(self.happenings):
            return
        hidden, reads = known.hidden, self.reads
        if hidden and self.consultations[viewer] is None:
            for at in range(self._noted[viewer], len(reads)):
                if reads[at] >= 0 and hidden >> reads[at] & 1:
                    self.consultations[viewer] = Consultation(len(self.happenings[viewer]), at, self.chances)
                    break
        self._noted[viewer] = len(reads)
        if happening:
            self.happenings[viewer].append(happening)
