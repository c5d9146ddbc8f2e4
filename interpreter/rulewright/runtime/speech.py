"""Words things as a player would say them: `a royal guard` and `2 lancers`, where a program reads `lancer x2`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from rulewright.runtime.wording import Readable, Wording, some, spaced
from rulewright.spelling import listing, plural, with_article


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

    def counted(self, piece: int, count: int = 1) -> str:
        name = spaced(self.label(piece))
        if name == name.upper() and not name.isdigit():  # a sign such as `QH`, or a script that has no articles
            return name if count == 1 else f"{count} x {name}"
        if count > 1:
            return f"{count} {plural(name)}" if not name.isdigit() else f"{count} of the {name}s"
        if self.has_copies(piece):
            return with_article(name)
        return name if name[0].isupper() else f"the {name}"

    def without_underscores(self, text: str) -> str:
        """Only the ruleset's own names are changed, so that a designer's other words stay as they were written."""
        if "_" not in text:
            return text
        return re.sub(r"\w+", lambda word: spaced(word[0]) if word[0] in self._names else word[0], text)

    @cached_property
    def _names(self) -> set[str]:
        labels = {label for domain in self.names.domains.values() for label in domain.labels.values()}
        return labels | self.ruleset.rules.keys()
