"""A ruleset's colours and pictures, and its texts with icons in them."""

from __future__ import annotations

import hashlib
import re

from rulewright.printing.drawing import Shape, Tint
from rulewright.problems import Problems
from rulewright.rulebook.contents import Contents
from rulewright.rulebook.plain import tidy
from rulewright.runtime.wording import spaced
from rulewright.session import looks, palette
from rulewright.source.deck_lists import folded
from rulewright.source.pictures import Picture, pictures_of

Run = str | Shape  # plain words, or an icon, a good, or words in bold or italics
_RED_SUITS = "♥♦"


class Art:
    """A picture goes by a hash of its bytes, so a face that shows it changes when the file does."""

    def __init__(self, contents: Contents, low_ink: bool) -> None:
        problems = Problems()
        found = pictures_of(contents.written.assembly, problems)
        problems.raise_errors()
        self.low_ink, self._teams = low_ink, contents.ruleset.teams or ()
        self.colours = looks.word_colours(contents.checked_game.names, contents.ruleset)
        self._sides = looks.side_colours(contents.checked_game.names, contents.ruleset)
        self._pictures = {key: one for key, one in found.items() if one.kind == "icons" or not low_ink}
        self._names: dict[tuple[str, str], str] = {}
        self.used: dict[str, Picture] = {}
        words = sorted((spaced(one.name) for one in found.values() if one.kind == "icons"), key=len, reverse=True)
        icons = "".join(rf"|(?<![^\W\d_]){re.escape(word)}s?(?![^\W\d_])" for word in words if word)
        self._marks = re.compile(rf"(`[^`]+`|(?:10|[2-9AJQK])?[♥♦♠♣]{icons})", re.IGNORECASE)

    def tint(self, colour: str) -> Tint:
        return Tint(colour, self.low_ink)

    def colour_of(self, word: str) -> str:
        return self.colours.get(word.casefold()) or palette.colour_for(word)

    def seat_colour(self, seat: int) -> str:
        """Teammates share one."""
        return self._sides[(self._teams[seat] if seat < len(self._teams) else seat) % len(self._sides)]

    def file(self, kind: str, name: str) -> str | None:
        key = kind, folded(name)
        if key in self._pictures and key not in self._names:
            self._names[key] = hashlib.sha256(self._pictures[key].path.read_bytes()).hexdigest()[:20]
            self.used[self._names[key]] = self._pictures[key]
        return self._names.get(key)

    def icon(self, word: str) -> str | None:
        return self.file("icons", word) or self.file("icons", re.sub("[sS]$", "", word))

    def runs(self, text: str) -> list[Run]:
        parts = enumerate(self._marks.split(tidy(text)))
        return [self._mark(part) if at % 2 else part for at, part in parts if part]

    def _mark(self, part: str) -> Run:
        if part.startswith("`"):
            return {"bold": spaced(part[1:-1])}
        if part[-1] in "♥♦♠♣":
            return {"bold": part, "colour": "#c0231b"} if part[-1] in _RED_SUITS else {"bold": part}
        return {"icon": file} if (file := self.icon(part)) else part

    def good(self, name: str, count: int) -> Run:
        """So many of one good, as a counter in its colour with its name or its icon."""
        tint, icon = self.tint(self.colour_of(name)), self.icon(name)
        fill, ink = (tint.pale(0.85), tint.dark) if icon else (tint.fill, tint.on_fill)
        return {"good": tidy(spaced(name)), "count": count, "icon": icon, "fill": fill, "ink": ink, "line": tint.dark}
