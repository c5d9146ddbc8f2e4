"""Pictures made of letters, which remember what is drawn where, and the ways to put them together."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rich.cells import cell_len

from rulewright.session.scene import Key
from rulewright_cli.output import safe

_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Hotspot(NamedTuple):
    """Something that can be pointed at."""

    x: int
    y: int
    width: int
    height: int
    keys: frozenset[Key]
    about: Callable[[], list[str]]

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def nearest(self, spots: Iterable[Hotspot], way: str) -> Hotspot | None:
        """Of those that lie to the left, right, up or down. A letter is about twice as high as it is wide."""
        (dx, dy), costs = _WAYS[way], []
        for spot in spots:
            x = spot.x + spot.width / 2 - self.x - self.width / 2
            y = 2 * (spot.y + spot.height / 2 - self.y - self.height / 2)
            if (ahead := x * dx + y * dy) > 0:
                costs.append((ahead + 2 * abs(x * dy + y * dx), spot))
        return min(costs, key=lambda one: one[0])[1] if costs else None


def one_line(text: str) -> str:
    return safe(text).replace("\n", " ").replace("\t", " ")


def clipped(text: str, width: int, mark: str = "…") -> str:
    text = one_line(text)
    if cell_len(text) <= width:
        return text
    text = text[: max(0, width)]
    while text and cell_len(text + mark) > width:
        text = text[:-1]
    return text + mark


def fitted(text: str, width: int, align: str = "<", fill: str = " ") -> str:
    """Exactly so wide on a terminal."""
    text = clipped(text, width, "")
    space = width - cell_len(text)
    left = {"<": 0, "^": space // 2, ">": space}[align]
    return fill * left + text + fill * (space - left)


class Canvas:
    """Where nothing is drawn, what lies under it shows through."""

    def __init__(self, text: str = "", style: str = "") -> None:
        self.cells: dict[tuple[int, int], tuple[str, str]] = {}
        self.spots: list[Hotspot] = []  # inner ones first
        self.stops: list[int] = []  # the rows at which paging halts, so that a part is seen whole
        self.width = self.height = 0
        if text:
            self.write(0, 0, text, style)

    def write(self, x: int, y: int, text: str, style: str = "") -> int:
        """Gives the column after the text."""
        last = None
        for letter in one_line(text):
            if not (size := cell_len(letter)):
                if last:
                    self.cells[last] = self.cells[last][0] + letter, style
                continue
            last = x, y
            self.cells[last] = letter, style
            if size == 2:
                self.cells[x + 1, y] = "", style
            x += size
        self.width, self.height = max(self.width, x), max(self.height, y + 1)
        return x

    def paste(self, other: Canvas, x: int, y: int) -> None:
        self.cells.update({(x + dx, y + dy): cell for (dx, dy), cell in other.cells.items()})
        self.spots += [spot._replace(x=spot.x + x, y=spot.y + y) for spot in other.spots]
        self.width, self.height = max(self.width, x + other.width), max(self.height, y + other.height)

    def pointable(self, about: Callable[[], list[str]], keys: Iterable[Key] = ()) -> Canvas:
        self.spots.append(Hotspot(0, 0, self.width, self.height, frozenset(keys), about))
        return self

    def lines(self) -> list[str]:
        rows = ([self.cells.get((x, y), " ")[0] for x in range(self.width)] for y in range(self.height))
        return ["".join(row).rstrip() for row in rows]


def across(pictures: Iterable[Canvas], gap: int = 1) -> Canvas:
    whole = Canvas()
    for picture in pictures:
        if picture.width:
            whole.paste(picture, whole.width + gap if whole.width else 0, 0)
    return whole


def down(pictures: Iterable[Canvas], gap: int = 0, centred_in: int = 0) -> Canvas:
    whole = Canvas()
    for picture in pictures:
        if picture.height:
            whole.paste(picture, max(0, centred_in - picture.width) // 2, whole.height + gap if whole.height else 0)
    return whole


def rows_of(pictures: Iterable[Canvas], width: int, gap: int = 1) -> list[Canvas]:
    rows: list[Canvas] = []
    for picture in pictures:
        if not picture.width:
            continue
        if not rows or rows[-1].width + gap + picture.width > width:
            rows.append(Canvas())
        rows[-1].paste(picture, rows[-1].width + gap if rows[-1].width else 0, 0)
    return rows


def flowed(pictures: Iterable[Canvas], width: int, gap: int = 1) -> Canvas:
    """As words fill a paragraph."""
    return down(rows_of(pictures, width, gap))


def frame(width: int, height: int, edges: str, style: str, inside: str = "") -> Canvas:
    """`edges` are the top left, top, top right, side, bottom left and bottom right."""
    top_left, top, top_right, side, bottom_left, bottom_right = list(edges)
    picture = Canvas(top_left + top * (width - 2) + top_right, style)
    for y in range(1, height - 1):
        picture.write(0, y, side, style)
        picture.write(picture.write(1, y, " " * (width - 2), inside), y, side, style)
    picture.write(0, height - 1, bottom_left + top * (width - 2) + bottom_right, style)
    return picture
