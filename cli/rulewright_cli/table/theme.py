"""The colours, and the lights that show what can be chosen. Each light has a shape too, for those who see no colour."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass
from typing import NamedTuple

from rich.color import Color, ColorParseError

from rulewright.session.previews import Preview
from rulewright.session.scene import Key, Side

DARK = "#16161a"
PAPER = "#f4f1e8"
TURNED = "#aebdd0"  # a face that the viewer knows, though it lies face down
BACK_GROUND = "#2b4a86"
BACK = f"#8fb0e8 on {BACK_GROUND}"
ON_BACK = f"bold #ffffff on {BACK_GROUND}"  # a count, written on a card's back
TEXT = "#e6e6e0"
FAINT = "#8fa89d"
LINES = "#4f7d6c"
NOTE = "bold #ffd75f"
WARNING = "#ff9d8a"
_SIDES = ("#6fc3ff", "#ffa657", "#d2a8ff", "#9be27a", "#ff8fb8", "#6fe3d6")
_INKS = {"black": DARK, "red": "#c01828", "blue": "#1546b8", "green": "#17702e", "yellow": "#8a6a00"}


class Highlight(NamedTuple):
    """How something is made to stand out: a card's edges, a chip's brackets, and a colour."""

    edges: str
    brackets: tuple[str, str]
    colour: str


CURSOR = Highlight("╔═╗║╚╝", ("»", "«"), "#7dffb0")
CHOSEN = Highlight("┏╍┓╏┗┛", ("✓", " "), "#9fe0ff")
LIT = Highlight("┏━┓┃┗┛", ("[", "]"), "#ffd75f")
PLAIN_EDGES, TURNED_EDGES = "╭─╮│╰╯", "╭╌╮╎╰╯"


@dataclass(frozen=True)
class Highlights:
    """The keys of what can be chosen, of what is under the cursor, and of what has been picked."""

    lit: Set[Key] = frozenset()
    cursor: Set[Key] = frozenset()
    chosen: Set[Key] = frozenset()
    preview: Preview | None = None  # of the choice under the cursor

    def on(self, keys: Set[Key]) -> Highlight | None:
        for highlight, wanted in ((CURSOR, self.cursor), (LIT, self.lit), (CHOSEN, self.chosen)):
            if not wanted.isdisjoint(keys):
                return highlight
        return None


def colour_of(side: Side) -> str:
    return _SIDES[side.number % len(_SIDES)]


def ink(name: str) -> str:
    """A ruleset's word for a colour. One that is not known is black, and none can carry a style of its own."""
    try:
        return _INKS.get(name.casefold()) or Color.parse(name).get_truecolor().hex
    except ColorParseError:
        return _INKS["black"]
