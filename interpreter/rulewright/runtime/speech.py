"""Words things as a player would say them: `a royal guard` and `2 lancers`, where a program reads `lancer x2`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from rulewright.language.slots import Slots
from rulewright.language.types import Type
from rulewright.model.ruleset import Stored
from rulewright.runtime.wording import Readable, Wording, some, spaced
from rulewright.spelling import is_plural, listing, plural, with_article

PARTICIPLE = re.compile("[a-z]{2,}[^e]ed|used|taken|spent|won|lost|fallen|broken|drawn|held|kept|built")
_FACES = dict(enumerate(("one", "two", "three", "four", "five", "six"), 1))
_COMPASS = {"n": "north", "e": "east", "s": "south", "w": "west"}


class Speech(Wording):
    """The wording of the sentences that people read. It names the same pieces as the plain one does, and no more."""

    def pieces(self, pieces: Sequence[int], readable: Readable) -> str:
        """Such as `7H, a joker and 2 cards`."""
        faces: dict[str, int] = {}
        counts = Counter(faces.setdefault(self.label(piece), piece) for piece in pieces if readable(piece))
        known = [self.counted(piece, count) for piece, count in counts.items()]
        unknown = len(pieces) - counts.total()
        noun = self.ruleset.pieces[pieces[0]].component
        return listing(
            [*known, some(unknown, f"other {noun}" if known and unknown > 1 else noun)] if unknown else known
        )

    def zone(self, s: Slots, slot: int, viewer: int | None = None) -> str:
        """A name that is no noun gets one: `Seat 1's taken cards`."""
        text, zone = super().zone(s, slot, viewer), self.table.zone_at[slot]
        if zone.per and zone.per.kind == "cell" and is_common_noun(text):
            return f"the {text}"
        needs_a_noun = PARTICIPLE.fullmatch(zone.name) and text.endswith(zone.name)
        return f"{text} {plural(spaced(zone.holds.name))}" if needs_a_noun else text

    def subject(self, s: Slots, stored: Stored, slot: int, viewer: int | None = None) -> str:
        """Where a tile has two canals, each is just `canal`."""
        text = super().subject(s, stored, slot, viewer)
        return re.sub(r"^(\D+)\d+ at ", r"\1 at ", text) if self.ruleset.is_feature(stored.per) else text

    def value(self, s: Slots, type_: Type, value: Any, readable: Readable = lambda _: True) -> str:
        is_known_piece = type_.kind == "piece" and value is not None and readable(value)
        return self.title(value) if is_known_piece else super().value(s, type_, value, readable)

    def dice_alike(self, face: int, count: int) -> str:
        word = _FACES.get(face)
        if count == 1:
            return with_article(word or str(face))
        return f"{count} {plural(word)}" if word else f"{count} of the {face}s"

    def title(self, piece: int) -> str:
        made = self.ruleset.pieces[piece]
        return self.ruleset.components[made.component].rows[made.row].title

    def counted(self, piece: int, count: int = 1) -> str:
        name = self.title(piece)
        is_sign = name == name.upper() and not name.isdigit()  # such as `QH`, or a script that has no articles
        if re.fullmatch("[A-Z]", name) and count == 1 and self.has_copies(piece):
            return with_article(name)
        if is_sign or not name[0].isalnum() or not name[-1].isalnum():
            return name if count == 1 else f"{count} x {name}"
        if self.has_copies(piece) and is_plural(name) and len(name) > 3:  # nobody says `a boots`
            name += f" {spaced(self.ruleset.pieces[piece].component)}"
        if count > 1:
            return f"{count} {plural(name)}" if not name.isdigit() else f"{count} of the {name}s"
        if self.has_copies(piece):
            return with_article(name)
        return name if name[0].isupper() else f"the {name}"

    def without_underscores(self, text: str) -> str:
        """Only the ruleset's own names are changed, so that a designer's other words stay as they were written."""
        if "_" not in text:
            return text
        return re.sub(r"\w+", lambda word: self._spoken.get(word[0], word[0]), text)

    @cached_property
    def _spoken(self) -> dict[str, str]:
        labels = {label for domain in self.names.domains.values() for label in domain.labels.values()}
        names = (name for name in labels | self.ruleset.rules.keys() if "_" in name)
        owned = {one.labels[at]: cell.spoken for one in self.names.domains.values() for at, cell in one.owned.items()}
        return {name: self.ruleset.titles.get(name) or spaced(name) for name in names} | owned | self._parts_of_boards()

    def _parts_of_boards(self) -> dict[str, str]:
        """Such as `the north-east corner of b2` for `b2_nne`. A path's ends are joined by a dash."""
        spoken = {}
        for board in (board for board in self.ruleset.boards.values() if board.part_of):
            cells = set(self.ruleset.boards[board.part_of].cells)
            for name in board.cells:
                cell, _, point = name.rpartition("_")
                if board.shape == "paths":
                    words = name.split("_")
                    for at in range(1, len(words)):
                        start, end = "_".join(words[:at]), "_".join(words[at:])
                        if start in cells and {end, end.rpartition("_")[0]} & cells:
                            spoken[name] = spaced(f"{start}\N{EN DASH}{end}")
                elif cell in cells and set(point) <= _COMPASS.keys():
                    way = "-".join(_COMPASS[letter] for letter in dict.fromkeys(point))
                    spoken[name] = f"the {way} {board.shape.removesuffix('s')} of {spaced(cell)}"
        return spoken


def is_common_noun(cell: str) -> bool:
    """Whether a cell's name takes `the`, as `jetty` does, and `Aldby` and `c4` don't."""
    return bool(re.fullmatch("[a-z][a-z_]{2,}", cell))


def with_and(items: str) -> str:
    """For a list with only commas, such as `1 reed, 2 clay`."""
    return listing(items.split(", "))
