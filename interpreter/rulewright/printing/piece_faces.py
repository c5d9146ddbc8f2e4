"""The faces of tokens and tiles."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulewright.model.ruleset import Picture, Terrain, Tiles
from rulewright.model.sizes import PrintSize
from rulewright.printing import drawing
from rulewright.printing.card_faces import initial
from rulewright.printing.drawing import BLACK, WHITE, XY, Shape, Tint, box, disc, label, middle, path, polygon, stroke
from rulewright.printing.faces import Outline, PrintFace
from rulewright.printing.subjects import Subject
from rulewright.session.palette import colour_named
from rulewright.session.tiles import TurnedFeature, turned_tile

_LINES = re.compile(r"(road|river|track|rail|path|stream|lane|canal|line|pipe|trail|brook)s?$")
_GROUNDS = re.compile(r"(field|meadow|grass|plain|pasture|farm|land)s?$")
_BARE = Terrain("", "#e9e2cd", "")  # the ground, where no terrain sounds like one
_LONGEST_SIGN = 3
_ROOM_FOR_FACTS = 30  # a smaller piece has only its sign and its name


def has_room_for_facts(size: PrintSize) -> bool:
    return min(size) >= _ROOM_FOR_FACTS


def _pictured(name: str, size: PrintSize, outline: Outline, file: str, line: str | None = None) -> PrintFace:
    return PrintFace(name, size, [outline.shape(size, None, line, 1) | {"picture": file}], outline)


def token_face(subject: Subject, size: PrintSize, outline: Outline) -> PrintFace:
    if subject.picture:
        return _pictured(subject.title, size, outline, subject.picture, subject.tint.colour if subject.owner else None)
    word, _, number = subject.title.rpartition(" ")
    sign, name, icon = initial(subject.title), subject.title, subject.icon
    if 0 < len(subject.symbol) <= _LONGEST_SIGN:
        sign = subject.symbol
    elif number.isdigit():
        sign, name, icon = number, word, None
        if subject.icon and has_room_for_facts(size) and not (subject.facts or subject.owner):
            face, (x, y), side = (
                marker(subject.title, size, subject.tint, outline, sign, name),
                middle(size),
                min(size) * 0.19,
            )
            return replace(face, shapes=[*face.shapes, *_badge(subject.icon, (x, y - side * 1.6), side, subject.tint)])
    facts = " · ".join(map(str, subject.facts)) if has_room_for_facts(size) else ""
    return marker(subject.title, size, subject.tint, outline, sign, name, facts or subject.owner, icon)


def marker(
    title: str,
    size: PrintSize,
    tint: Tint,
    outline: Outline,
    sign: str,
    name: str = "",
    above: str = "",
    icon: str | None = None,
) -> PrintFace:
    """A sign or an icon, with a name under it. Its owner is given in words too, as colour is not enough."""
    (x, y), across = middle(size), min(size)
    rim = PrintSize(size.width - across * 0.12, size.height - across * 0.12)
    inner = outline.shape(rim, None, tint.on_fill, across / 90)
    shapes = [outline.shape(size, tint.fill), drawing.moved(inner, across * 0.06, across * 0.06)]
    rise, points = (0.04 * across, 1.15 * across) if name else (0, 1.5 * across)
    if icon:
        at, side = (x, y - across * (0.04 if above else 0.1)), across * (0.36 if above else 0.48)
        shapes += _badge(icon, at, side, tint)
    else:
        shapes.append(label(sign, (x, y - rise), points, tint.on_fill, (across * 0.62, across * 0.6)))
    if name:
        room = (across * 0.62, across * 0.2)
        shapes.append(label(name, (x, y + across * 0.235), max(6, across * 0.28), tint.on_fill, room))
    if above:
        room = (across * 0.55, across * 0.17)
        shapes.append(label(above, (x, y - across * 0.3), max(4.5, across * 0.16), tint.on_fill, room, "sans"))
    return PrintFace(title, size, shapes, outline)


def _badge(icon: str, centre: XY, side: float, tint: Tint) -> list[Shape]:
    return [
        disc(centre, (side, side), tint.pale(0.9)),
        drawing.picture(icon, centre, (side * 0.8, side * 0.8), "contain"),
    ]


def piece_back(name: str, size: PrintSize, tint: Tint, outline: Outline, file: str | None) -> PrintFace:
    if file:
        return _pictured(f"the back of {name}", size, outline, file)
    words = label(name, middle(size), min(size) * 0.36, tint.on_fill, (size.width * 0.7, size.height * 0.55))
    return PrintFace(f"the back of {name}", size, [outline.shape(size, tint.fill), words], outline)


def squares_face(title: str, squares: Picture, side: float, tint: Tint, notes: str = "") -> PrintFace:
    """A shape, whose squares are as large as those of the board."""
    cells = [(x, y) for y, row in enumerate(squares) for x, sign in enumerate(row) if sign == "X"]
    size = PrintSize(len(squares[0]) * side, len(squares) * side)
    centres = [((x + 0.5) * side, (y + 0.5) * side) for x, y in cells]
    shapes = [box(centre, (side, side), tint.fill, tint.dark, 0.1) for centre in centres]
    for x, y in cells:
        corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)]
        for at, beyond in enumerate([(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]):
            if beyond not in cells:
                start, end = ((across * side, down * side) for across, down in corners[at : at + 2])
                shapes.append(stroke(start, end, BLACK, 0.4))
    shapes.append(label(f"{title}\n{notes}", centres[0], side * 0.4, tint.on_fill, (side - 2, side - 2)))
    return PrintFace(title, size, shapes, Outline.OWN, bleed=[box(middle(size), size, tint.fill)])


class TerrainTile:
    """Draws a tile from its edges and features."""

    def __init__(self, subject: Subject, tiles: Tiles, row: str, size: PrintSize) -> None:
        self.subject, self.size = subject, size
        self.tile, self.terrains = turned_tile(tiles, row, None), tiles.terrains
        self.centre, self.unit = middle(size), size.height / 100
        self.outline = Outline.HEXAGON if len(self.tile.sides) == 6 else Outline.RECTANGLE

    def face(self, notes: str) -> PrintFace:
        subject, unit = self.subject, self.unit
        if subject.picture:
            return _pictured(subject.title, self.size, self.outline, subject.picture)
        on_edges = [one for one in self.tile.features if one.edges]
        lines = [one for one in on_edges if _LINES.search(one.terrain.name)]
        ground = next((one for one in self.terrains if _GROUNDS.search(one.name)), _BARE)
        areas = [one for one in on_edges if one not in lines and one.terrain is not ground]
        land = [self.outline.shape(self.size, self._tint(ground).fill)]
        land += (shape for one in lines for shape in self._line(one, is_alone=len(lines) == 1))
        land += map(self._area, areas)
        shapes = list(land)
        for feature in (one for one in self.tile.features if not one.edges):
            house = [(-17, 17), (-17, -6), (0, -21), (17, -6), (17, 17)]
            tint = self._tint(feature.terrain)
            shapes.append(polygon([self._at(point) for point in house], tint.fill, tint.dark, unit * 1.5))
            shapes.append(self._name(feature, (0, 4)))
        shapes += (self._name(one, self._spot(one)) for one in areas)
        if notes:
            plate, at = (unit * 30, unit * 11), self._at((-31, 40) if len(self.tile.sides) == 4 else (0, 26))
            shapes += [box(at, plate, WHITE, BLACK, 0.2, unit * 3), label(notes, at, unit * 16, BLACK, plate, "sans")]
        return PrintFace(subject.title, self.size, shapes, self.outline, bleed=land)

    def _tint(self, terrain: Terrain) -> Tint:
        return Tint(colour_named(terrain.ink) or self.subject.colour_of(terrain.name), self.subject.tint.low_ink)

    def _name(self, feature: TurnedFeature, point: XY) -> Shape:
        room = (self.unit * 28, self.unit * 14)
        return label(
            feature.terrain.name.replace("_", " "), self._at(point), 7, self._tint(feature.terrain).on_fill, room
        )

    def _at(self, point: XY) -> XY:
        """Points are reckoned from the middle of a tile that is 100 high."""
        return self.centre[0] + point[0] * self.unit, self.centre[1] + point[1] * self.unit

    def _on_rim(self, edges: float) -> XY:
        """By how many edges round it is from the start of the north side."""
        sides = len(self.tile.sides)
        side, share = divmod(edges * sides / len(self.tile.edges), 1)
        radius = 50 / math.cos(math.pi / sides)
        start, end = (2 * math.pi * (side + step - 0.5) / sides for step in (0, 1))
        x, y = (radius * (part(start) * (1 - share) + part(end) * share) for part in (math.sin, math.cos))
        return x, -y

    def _spot(self, feature: TurnedFeature) -> XY:
        x, y = self._on_rim(feature.edges[len(feature.edges) // 2] + 0.5)
        return x * 0.72, y * 0.76

    def _area(self, feature: TurnedFeature) -> Shape:
        edges, tint = feature.edges, self._tint(feature.terrain)
        steps: list[Sequence[XY]] = [[self._on_rim(edges[0])]]
        for edge, following in zip(edges, [*edges[1:], edges[0]], strict=True):
            end, start = self._on_rim(edge + 1), self._on_rim(following)
            steps.append([end])
            if following != (edge + 1) % len(self.tile.edges):
                steps.append([((end[0] + start[0]) * 0.1, (end[1] + start[1]) * 0.1), start])
        return path([[self._at(point) for point in step] for step in steps], tint.fill, tint.dark, self.unit)

    def _line(self, feature: TurnedFeature, is_alone: bool) -> Iterator[Shape]:
        """One with a single edge stops short, so that it isn't taken to join another."""
        ends, tint = [self._on_rim(edge + 0.5) for edge in feature.edges], self._tint(feature.terrain)
        reach = 0.42 if len(ends) == 1 and not is_alone else 0
        stop = self._at((ends[0][0] * reach, ends[0][1] * reach))
        ways = [[[self._at(end)], [stop]] for end in ends]
        if len(ends) == 2:
            ways = [[[self._at(ends[0])], [self.centre, self._at(ends[1])]]]
        for colour, weight in ((tint.dark, 14), (tint.pale(0.8) if tint.low_ink else tint.fill, 11)):
            yield from (path(way, None, colour, self.unit * weight) for way in ways)
            if len(ends) != 2:
                across = self.unit * (weight + 8 * (len(ends) == 1))
                yield disc(stop, (across, across), colour)
