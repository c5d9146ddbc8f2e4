"""Tiles, shapes, leaps, rays and growing boards, from docs/tiles.md. Only each row's features are taken as given."""

from oracle.naive import boards
from oracle.naive.stops import Fault, given
from rulewright.language.types import Type

_SIDES = {"grid": [0, 2, 4, 6], "hex": [0, 1, 3, 4, 5, 7]}


def _board_with(world, table):
    geometry = getattr(table, "geometry", table)
    return next(board for board in world.ruleset.boards.values() if board.geometry is geometry)


def _at(board, point):
    return board.points.index(point) if point in board.points else None


def _is_occupied(world, board, cell):
    return any(world.memory[zone.base + cell] for zone in world.ruleset.zones if zone.per == Type("cell", board.name))


def cell_at(world, table, x, y):
    given(x, y)
    return _at(_board_with(world, table), (x, y))


def grown(world, table):
    board = _board_with(world, table)
    occupied = [cell for cell in range(len(board.cells)) if _is_occupied(world, board, cell)]
    around = [boards.toward(board, cell, way) for cell in occupied for way in board.geometry.directions]
    if None in around:
        raise Fault("limit")
    return sorted({*occupied, *around}) or [board.cells.index("centre")]


def leaps(world, table, cell, along, across):
    given(cell, along, across)
    board = _board_with(world, table)
    x, y = board.points[cell]
    signs = [(1, -1), (1, 1), (-1, 1), (-1, -1)]
    points = [(x + right * a, y + down * b) for right, down in signs for a, b in ((along, across), (across, along))]
    return [_at(board, point) for point in dict.fromkeys(points) if point in board.points]


def rays(world, table, start, ways, through=None):
    board, found = _board_with(world, table), []
    for way in ways:
        for cell in boards.line(board, start, way):
            found.append(cell)
            if _is_occupied(world, board, cell) if through is None else cell not in through:
                break
    return found


def placements(world, table, forms, cells, allowed):
    given(allowed)
    board, found = _board_with(world, table), []
    for start in sorted(set(cells) - {None}):
        x, y = board.points[start]
        for form in forms[allowed]:
            found.append([_at(board, (x + form[at], y + form[at + 1])) for at in range(0, len(form), 2)])
    return [covered for covered in found if all(cell is not None and cell in cells for cell in covered)]


class _Tiles:
    """A feature is its number, and a side is the list of the features along it, clockwise."""

    def __init__(self, world):
        self.world, self.tiles = world, world.ruleset.tiles
        self.board = world.ruleset.boards[self.tiles.zone.per.name]
        self.ways = _SIDES[self.board.shape]
        pieces = world.ruleset.components[self.tiles.component].pieces
        self.features = [(tile, one) for tile in pieces for one in self.tiles.faces[world.ruleset.pieces[tile].row]]
        self._heading = next(counter.base for counter in world.ruleset.counters if counter.name == "heading")

    def _number_of(self, way):
        if way not in self.ways:
            raise Fault("no-such-item")
        return self.ways.index(way)

    def side(self, tile, way, heading=None):
        own = {edge: at for at, (its, one) in enumerate(self.features) if its == tile for edge in one.edges}
        heading = self.world.memory[self._heading + tile] if heading is None else heading
        printed, length = (self._number_of(way) - self._number_of(heading)) % len(self.ways), len(own) // len(self.ways)
        return [own[printed * length + along] for along in range(length)]

    def terrains(self, features):
        return [self.features[feature][1].terrain for feature in features]

    def showing_at(self, cell):
        pile = [] if cell is None else self.world.memory[self.tiles.zone.base + cell]
        return pile[-1] if pile and self.world.is_face_up(pile[-1]) else None

    def facing(self, cell, way):
        """What the neighbour has along that side, if there is one."""
        other = self.showing_at(boards.toward(self.board, cell, way))
        return None if other is None else self.side(other, (way + 4) % 8)[::-1]

    def touching(self, feature):
        """For each of its edges as they are printed, the feature across it or None."""
        tile, printed = self.features[feature]
        cell = next((cell for cell in range(len(self.board.cells)) if self.showing_at(cell) == tile), None)
        if cell is None or not printed.edges:
            return [None] * len(printed.edges)
        turn, found = self._number_of(self.world.memory[self._heading + tile]), []
        for way in self.ways[turn:] + self.ways[:turn]:
            side = self.side(tile, way)
            for along in (along for along, own in enumerate(side) if own == feature):
                found.append((self.facing(cell, way) or [None] * len(side))[along])
        return found


def terrain(world, _, tile, way):
    given(tile)
    tiles = _Tiles(world)
    side = tiles.terrains(tiles.side(tile, way))
    return side[len(side) // 2]


def headings(world, _, tile, *cell):
    given(tile, *cell)
    tiles, looks = _Tiles(world), {}
    for heading in tiles.ways:
        edges = [feature for way in tiles.ways for feature in tiles.side(tile, way, heading)]
        looks.setdefault((*tiles.terrains(edges), *map(edges.index, edges)), heading)
    wanted = {way: side for way in tiles.ways if cell and (side := tiles.facing(*cell, way))}
    return [
        heading
        for heading in looks.values()
        if all(tiles.terrains(tiles.side(tile, way, heading)) == tiles.terrains(side) for way, side in wanted.items())
    ]


def joined(world, _, start):
    given(start)
    tiles, found = _Tiles(world), [start]
    for feature in found:
        for other in tiles.touching(feature):
            if other is not None and other not in found and tiles.terrains([other]) == tiles.terrains([start]):
                found.append(other)
    return found


def open_edges(world, table, start):
    tiles = _Tiles(world)
    return sum(tiles.touching(feature).count(None) for feature in joined(world, table, start))


FUNCTIONS = {
    function.__name__: function for function in (leaps, rays, placements, terrain, headings, joined, open_edges)
}
