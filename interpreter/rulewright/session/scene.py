"""One viewer's view, sorted into the places of a table. All drawing starts here, so none can reach a secret."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from rulewright.language.lazy import lazy
from rulewright.language.types import FEATURE, NUMBER, PLAYER, SHAPE, TEAM, Type
from rulewright.model.ruleset import Board, Component, Counter, Picture, Printed, Row, ShownFormula, Zone
from rulewright.runtime import views
from rulewright.runtime.in_view import InView
from rulewright.runtime.interface import checked_of, engine_of, slots_of
from rulewright.runtime.naming import Token
from rulewright.runtime.state import State
from rulewright.runtime.wording import spaced
from rulewright.session.entries import MIDDLE, EntryKind, PlaceId, entries_by_place, worded
from rulewright.session.looks import colours_of
from rulewright.session.tiles import TurnedTile, cut_down, turned_tile
from rulewright.spelling import capital, is_sign

Json = dict[str, Any]
Key = tuple[str, str]  # what ties a piece or a place to a word in a move: a type's name, and the word
_MOST_NUMBERS = 4
MOST_NUMBERED = 9  # of the twins in a zone that has no order
_COLOURS: WeakKeyDictionary[Component, dict[str, str]] = WeakKeyDictionary()


def key_of(token: Token) -> Key:
    if token.type.kind != "piece":
        return str(token.type), (token.label or token.text).casefold()
    text = token.text.casefold()
    if token.value is not None and "@" not in text:
        text = next((one for one in sorted(token.spellings, key=len) if one.startswith(f"{text}@")), text)
    return "piece", text


class Side(NamedTuple):
    """A seat or a team. Teammates share a colour and a tag."""

    number: int  # from 0, for its colour
    tag: str  # one letter or number, so that colour is never the only sign
    name: str


@dataclass
class SceneCounter:
    """The value of a counter, or of a formula that is shown like one."""

    definition: Counter | ShownFormula
    value: Any
    hidden: bool = False

    @property
    def title(self) -> str:
        return spaced(self.definition.name)

    @property
    def text(self) -> str:
        return "?" if self.hidden else worded(self.definition.type, self.value)

    @property
    def is_on_board(self) -> bool:
        """Such a counter is shown at the cell that it names."""
        return self.definition.type.leaf.kind == "cell" and not self.hidden

    @property
    def is_dice(self) -> bool:
        counter = self.definition
        is_named_so = counter.name in ("die", "dice") or (isinstance(counter, Counter) and counter.layout == "dice")
        return is_named_so and NUMBER in (counter.type, counter.type.item) and not self.hidden

    @property
    def out_of(self) -> int | None:
        counter = self.definition
        most = (counter.out_of or counter.high) if isinstance(counter, Counter) else None
        return most if most and most > 0 else None

    @property
    def is_filled_in(self) -> bool:
        """On a cell, a 0 says nothing, unless the counter starts as `none`."""
        has_gaps = isinstance(self.definition, Counter) and self.definition.has_gaps
        return bool(self.value) or (has_gaps and not self.is_blank and not self.hidden)

    @property
    def is_blank(self) -> bool:
        return not self.hidden and (self.value is None or self.value is False or self.value in ([], {}))

    def __str__(self) -> str:
        return self.title if self.value is True else f"{self.title} {self.text}"


@dataclass
class ScenePiece:
    """A piece. One whose face the viewer doesn't know has no row."""

    component: Component
    row: Row | None
    face_up: bool
    remembered: bool
    side: Side | None
    keys: frozenset[Key]
    counters: list[SceneCounter]
    zones: list[SceneZone]
    values: str | None = None  # its component's `face`, filled in
    captions: dict[str, str] = field(default_factory=dict)  # its goods and cells, and the fields that ask to be shown
    goods: dict[str, list[str]] = field(default_factory=dict)  # by field, a word for each unit
    told: Sequence[str] = ()  # what players have been told of it, such as `blue` and `not rank 1`
    tile: TurnedTile | None = None
    features: list[Place] = field(default_factory=list)  # what is on each of the tile's
    shape: Picture | None = None

    @property
    def numbers(self) -> dict[str, int]:
        """With no `face` to show, the numbers printed on a piece that is known by its name, such as a card's cost."""
        row = self.row
        if not row or self.values is not None or row.ink or row.symbol != row.name or is_sign(row.name):
            return {}
        shown = (name for name, one in self.component.fields.items() if one.is_figure)
        printed = ((name, row.values[name]) for name in islice(shown, _MOST_NUMBERS) if name not in row.defaulted)
        return {name: value for name, value in printed if value is not None and str(value) != row.name}

    @property
    def carries(self) -> bool:
        return bool(self.zones or self.told or any(counter.value for counter in self.counters))


@dataclass
class SceneZone:
    """One zone's pieces, from bottom to top."""

    definition: Zone
    pieces: list[ScenePiece]

    @property
    def title(self) -> str:
        return spaced(self.definition.name)

    def is_face_down(self, piece: ScenePiece) -> bool:
        """Whether it is worth saying so of a known piece. In a hand it goes without saying."""
        is_attached = bool(self.definition.per and self.definition.per.kind == "piece")
        is_mixed = self.definition.seen_by == "everyone" or is_attached or any(other.face_up for other in self.pieces)
        return piece.remembered or (not piece.face_up and is_mixed)

    @property
    def is_deck(self) -> bool:
        return self.definition.seen_by == "nobody" and len(self.pieces) > 8

    @property
    def is_known_deck(self) -> bool:
        """Such as a deck that has yet to be shuffled. It could be listed, but nobody wants it spread out."""
        return self.is_deck and all(one.remembered for one in self.pieces)

    @property
    def is_unseen(self) -> bool:
        return not any(piece.row or piece.zones or piece.counters or piece.told for piece in self.pieces)


@dataclass
class Place:
    """The middle of the table, or all that one seat, team, word or cell has."""

    name: str
    type: Type | None = None
    zones: list[SceneZone] = field(default_factory=list)
    counters: list[SceneCounter] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # the counters elsewhere that point here
    printed: Json = field(default_factory=dict)
    side: Side | None = None  # whose board a cell is on, if each player has one
    label: str = ""  # then its name among the cells of them all

    @property
    def key(self) -> Key:
        is_seat = self.type == PLAYER and self.name.isdigit()
        return str(self.type), (f"seat{self.name}" if is_seat else self.label or self.name).casefold()

    @property
    def pieces(self) -> list[ScenePiece]:
        return [piece for zone in self.zones for piece in zone.pieces]

    @property
    def is_cell(self) -> bool:
        return bool(self.type and self.type.kind == "cell")

    @property
    def is_bare(self) -> bool:
        return not (self.pieces or self.notes or any(counter.value or counter.hidden for counter in self.counters))


def _has_a_caption(printed: Printed) -> bool:
    """Even with no hint, players decide by a cost, and by the places on a ticket."""
    type_ = printed.type
    if printed.layout not in ("", "text"):
        return not printed.is_figure
    return type_.is_goods or type_.item.is_goods or type_.leaf.kind == "cell"


class Scene:
    """`viewer` counts seats from 0; after them come the onlooker and the referee. A place is filled when it is read."""

    def __init__(self, state: State, viewer: int) -> None:
        checked = checked_of(state)
        view = views.view(engine_of(state), slots_of(state), viewer)
        self.ruleset = ruleset = checked.ruleset
        self.seat: int | None = view["seat"]
        self.active: int | None = view["active"]
        self.asked: int | None = view["asked"]
        self.phase, self.turn = spaced(view["phase"] or ""), int(view["turn"])
        self.prompt: str = checked.speech.without_underscores(view["prompt"] or "")
        self.out: list[int] = view["out"]
        self._names = checked.names
        self._show, self._domains = checked.names.show, checked.names.domains
        self.facts: list[str] = view.get("facts", [])  # what the viewer has been told of several pieces together
        self._in_view = InView(checked, slots_of(state))
        self.entries = entries_by_place(ruleset, view, self._in_view)
        self._places: dict[PlaceId, Place] = {}

    @property
    def middle(self) -> Place:
        return self.place(MIDDLE)

    @lazy
    def seats(self) -> list[Place]:
        return [self.place((PLAYER, str(seat))) for seat in range(1, self.ruleset.seats + 1)]

    @lazy
    def words(self) -> list[Place]:
        return list(map(self.place, self.word_ids()))

    @lazy
    def boards(self) -> list[tuple[Board, list[Place]]]:
        return [(board, cells) for board, cells in self._all_boards if not board.part_of]

    @lazy
    def _parts(self) -> dict[tuple[str, str], tuple[Board, list[Place]]]:
        return {(board.part_of, board.shape): (board, cells) for board, cells in self._all_boards if board.part_of}

    @lazy
    def _all_boards(self) -> list[tuple[Board, list[Place]]]:
        return [(board, list(map(self.place, ids))) for board, ids in self.boards_as_drawn()]

    def places(self) -> list[Place]:
        cells = (cell for _, ids in self.boards_as_drawn() for cell in ids)
        seats = ((PLAYER, seat.name) for seat in self.seats)
        return list(map(self.place, dict.fromkeys([MIDDLE, *seats, *cells, *self.entries, *self.word_ids()])))

    def word_ids(self) -> list[PlaceId]:
        """With no seat, automata go in the middle too."""
        words = [(type_, name) for type_, name in self.entries if type_ and type_.kind == "word"]
        return [*words, *((PLAYER, one.name) for one in self.ruleset.automata)]

    def cells_in_use(self) -> list[list[int]]:
        """Of each board that grows. Nothing else about a board changes."""
        return list(self._in_view.cells.values())

    def boards_as_drawn(self) -> Iterator[tuple[Board, list[PlaceId]]]:
        """With their cells, and once for each player who has one."""
        for board in self.ruleset.boards.values():
            type_ = Type("cell", board.name)
            drawn = cut_down(board, self._in_view.cells[type_]) if board.grows else board
            if not board.per_player:
                yield drawn, [(type_, name) for name in drawn.cells]
                continue
            for first in (owner * len(board.cells) for owner in self.ruleset.all_players):
                yield drawn, [(type_, self._show(type_, first + at)) for at in range(len(board.cells))]

    def title_of(self, board: Board, cells: list[Place]) -> str:
        return f"{cells[0].side.name}'s {spaced(board.name)}" if cells[0].side else capital(spaced(board.name))

    def is_rivals(self, cells: list[Place]) -> bool:
        """Whether the board is another player's. An onlooker sits at seat 1."""
        return cells[0].side not in (None, self.side_of(self.seat or 1))

    def parts_of(self, whole: Board) -> dict[str, tuple[Board, list[Place]]]:
        """Its `corners`, `edges` and `paths`, where the ruleset has made boards of them."""
        return {shape: part for (name, shape), part in self._parts.items() if name == whole.name}

    def usual_name(self, name: str) -> str:
        """A corner, an edge or a path has a name from each cell that it touches. Any other name stays as it is."""
        domains = (self._domains[Type("cell", board.name)] for board, _ in self._parts.values())
        labels = (one.labels[at] for one in domains for other, at in one.by_name.items() if other.casefold() == name)
        return next(labels, name).casefold()

    def owner_of(self, place: Place) -> Side | None:
        """The side that a cell's first such counter names, or else that of its top piece."""
        sides = (*map(self.side_in, place.counters), *(piece.side for piece in reversed(place.pieces)))
        return next(filter(None, sides), None)

    def team_of(self, seat: int) -> str | None:
        return self._show(TEAM, self.ruleset.teams[seat - 1]) if self.ruleset.teams else None

    def side_of(self, seat: int) -> Side:
        if team := self.team_of(seat):
            return self._side_of_team(team)._replace(name=f"Seat {seat}")
        return Side(seat - 1, str(seat), f"Seat {seat}")

    def side_in(self, counter: SceneCounter) -> Side | None:
        """The side that a counter names, if it names one."""
        return self._side(counter.value) if counter.definition.type in (PLAYER, TEAM) else None

    def _side(self, whose: int | str | None) -> Side | None:
        if whose is None:
            return None
        for automaton in (one for one in self.ruleset.automata if one.name == whose):
            return Side(automaton.value, automaton.name[0].upper(), worded(PLAYER, whose))
        return self.side_of(whose) if isinstance(whose, int) else self._side_of_team(whose)

    def _side_of_team(self, team: str) -> Side:
        seated = (self.team_of(seat) or "" for seat in range(1, self.ruleset.seats + 1))
        teams = list(dict.fromkeys([*seated, team]))
        is_clear = len({name[:1].upper() for name in teams}) == len(teams)
        return Side(teams.index(team), team[0].upper() if is_clear else str(teams.index(team) + 1), f"team {team}")

    def colour_of(self, component: Component, row: Row) -> str:
        if component not in _COLOURS:
            _COLOURS[component] = colours_of(self._names, component)
        return _COLOURS[component][row.name]

    def colour_in(self, counter: SceneCounter) -> str | None:
        """That of the piece that a counter names, if it names one that the viewer can read."""
        type_ = counter.definition.type
        component = self.ruleset.components[type_.name] if type_.kind == "piece" else None
        row = component.rows.get(counter.text) if component else None
        return self.colour_of(component, row) if component and row else None

    def words_of(self, type_: Type) -> list[str]:
        return list(self._domains[type_].by_name)

    def texts_of(self, printed: Printed) -> list[str]:
        return [self._show(printed.type, value) for value in printed.values]

    def path_notes(self, board: Board) -> list[str]:
        """For each path, the printed fields in which it differs from most."""
        notes: list[list[str]] = [[] for _ in board.geometry.paths]
        for name, printed in board.path_fields.items():
            texts = self.texts_of(printed)
            commonest = max(dict.fromkeys(texts), key=texts.count, default="")
            for note, text in zip(notes, texts, strict=True):
                if text != commonest:
                    note.append(spaced(name) if text == "true" else f"{spaced(name)} {text}")
        return [", ".join(note) for note in notes]

    def printed_on(self, component: Component, row: Row, in_full: bool) -> str:
        """A face's printed fields, such as `cost 2, flying`."""
        fields = self.fields_of(component, row, in_full).items()
        return ", ".join(spaced(name) if text is True else f"{spaced(name)} {text}" for name, text in fields)

    def fields_of(self, component: Component, row: Row, in_full: bool) -> dict[str, str | bool]:
        """Each field's text, or True for a flag that is set. Those at their default are given only `in_full`."""
        fields: dict[str, str | bool] = {}
        for name, value in row.values.items():
            printed = component.fields[name]
            is_blank = printed.type.kind == "steps" or value is None or value is False or value in ([], (), "")
            if is_blank or printed.layout == "hidden" or (name in row.defaulted and not in_full):
                continue
            text = self._show(printed.type, value)
            if text != row.name:
                fields[name] = True if value is True else text
        return fields

    def cells_on(self, component: Component, row: Row) -> list[Key]:
        """Those that a face names, such as the two ends of a ticket."""
        types = ((component.fields[name].type, value) for name, value in row.values.items() if value is not None)
        named = (
            (type_.leaf, value if type_.is_many else [value])
            for type_, value in types
            if "cell" in (type_.kind, type_.item.kind)
        )
        return [(str(type_), self._show(type_, cell).casefold()) for type_, cells in named for cell in cells]

    def _captions(self, component: Component, label: str | None) -> dict[str, str]:
        names = [name for name, one in component.fields.items() if _has_a_caption(one)]
        fields = self.fields_of(component, component.rows[label], in_full=True) if names and label else {}
        return {name: "" if fields[name] is True else str(fields[name]) for name in names if name in fields}

    def place(self, id_: PlaceId) -> Place:
        if id_ not in self._places:
            place = self._places[id_] = self.empty_place(id_)
            for kind, entry in self.entries.get(id_, ()):
                if kind == EntryKind.NOTE:
                    place.notes.append(entry["text"])
                elif kind == EntryKind.ZONE:
                    zone, address = self.zone_of(id_, entry)
                    place.zones.append(self._zone(zone, entry["pieces"], address))
                else:
                    place.counters.append(self.counter_of(id_, kind, entry))
        return self._places[id_]

    def empty_place(self, id_: PlaceId) -> Place:
        """With only what is printed there."""
        type_, label = id_
        if not type_ or type_.kind != "cell":
            return Place(label, type_)
        board, cell = self.ruleset.boards[type_.name], self._domains[type_].by_name[label]
        place = Place(label, type_)
        if owned := self._names.owned_cell(type_, cell):
            side = self._side(self._names.automata.get(owned.owner, owned.owner + 1))
            place = Place(owned.name, type_, side=side, label=label)
        for name, printed in board.fields.items():
            value = printed.values[cell % len(board.cells)]  # each player's copy is printed alike
            if value is not None and value is not False and value != [] and printed.layout != "hidden":
                place.printed[name] = True if value is True else self._names.as_printed(printed.type, value)
        return place

    @lazy
    def _stored(self) -> dict[tuple[str, Type | None], Zone | Counter]:
        """A name alone won't do, as a team and a player may each have a `score`."""
        stored: list[Zone | Counter] = [*self.ruleset.zones, *self.ruleset.counters]
        return {(one.name, one.per): one for one in stored}

    def counter_of(self, id_: PlaceId, kind: EntryKind, entry: Json) -> SceneCounter:
        formulas = (one for one in self.ruleset.shown if one.name == entry["name"])
        definition = next(formulas) if kind == EntryKind.FORMULA else self._stored[entry["name"], id_[0]]
        assert not isinstance(definition, Zone)
        return SceneCounter(definition, entry.get("value"), entry.get("hidden", False))

    def zone_of(self, id_: PlaceId, entry: Json) -> tuple[Zone, str]:
        """Its definition, and its address: the zone as a move names it."""
        zone, subject = self._stored[entry["name"], id_[0]], entry["of"]
        assert isinstance(zone, Zone)
        if zone.per is None or (zone.per == PLAYER and subject == self.seat):
            return zone, zone.name
        alike = (one for one in self.ruleset.zones if (one.per, one.holds) == (zone.per, zone.holds))
        if zone.per.kind == "cell" and list(alike) == [zone]:
            return zone, str(subject)
        return zone, f"seat{subject}.{zone.name}" if isinstance(subject, int) else f"{subject}.{zone.name}"

    def _zone(self, zone: Zone, pieces: list[Json], address: str) -> SceneZone:
        return SceneZone(
            zone, [self.piece(shown, zone, address, at, len(pieces)) for at, shown in enumerate(pieces, 1)]
        )

    def piece(self, shown: Json, zone: Zone, address: str, position: int, among: int) -> ScenePiece:
        """It goes by its `position` only in an ordered zone, and by how many it is `among` only in another."""
        component = self.ruleset.components[shown["type"]]
        label, remembered = shown.get("label"), shown.get("remembered", False)
        if label is None or remembered:
            name = f"{address}#{position}" if zone.ordered else address
            names = [name]
        else:
            # The view sorts a zone that has no order, so any of its twins may be the one that a number means.
            numbers = [position] if zone.ordered else range(1, min(among, MOST_NUMBERED) + 1)
            name, names = label, [f"{label}@{address}", *(f"{label}@{address}#{number}" for number in numbers)]
        fields = shown.get("fields", {}).items()
        words = [(str(component.fields[key].type), value.casefold()) for key, value in fields if value == label]
        # A word such as a kind of piece can be chosen by pointing at such a piece in a public store.
        is_store = zone.seen_by == "everyone" and not (zone.per and zone.per.kind == "cell")
        on_piece = Type("piece", component.name)
        counters = ((self._stored[key, on_piece], value) for key, value in shown.get("counters", {}).items())
        zones = ((self._stored[key, on_piece], pieces) for key, pieces in shown.get("zones", {}).items())
        piece = ScenePiece(
            component,
            None if label is None else component.rows[label],
            shown["face_up"],
            remembered,
            self._side(shown.get("belongs_to") or shown.get("owner")),
            frozenset([*(("piece", one.casefold()) for one in names), *(words if is_store else ())]),
            [
                SceneCounter(one, value)
                for one, value in counters
                if isinstance(one, Counter) and one.layout != "hidden"
            ],
            [
                self._zone(one, pieces, f"{name}.{one.name}")
                for one, pieces in zones
                if isinstance(one, Zone) and one.layout != "hidden"
            ],
            shown.get("face"),
            self._captions(component, label),
            {key: value for key, value in fields if component.fields[key].type.is_goods},
            told=shown.get("told", ()),
        )
        if piece.row and (pictures := self.ruleset.pictures):
            shapes = (piece.row.values[key] for key, one in component.fields.items() if one.type == SHAPE)
            piece.shape = next((pictures[shape] for shape in shapes if shape is not None), None)
        if "features" in shown and (tiles := self.ruleset.tiles):
            piece.tile = turned_tile(tiles, shown["label"], shown["counters"]["heading"])
            cell = address.partition(".")[0] if zone is tiles.zone else ""
            piece.features = [self._feature(one, cell) for one in shown["features"]]
        return piece

    def _feature(self, shown: Json, cell: str) -> Place:
        place = Place(f"{shown['name']}@{cell}" if cell else shown["name"], FEATURE)
        for name, value in shown["counters"].items():
            if isinstance(counter := self._stored[name, FEATURE], Counter) and counter.layout != "hidden":
                place.counters.append(SceneCounter(counter, value))
        for name, pieces in shown["zones"].items():
            if isinstance(zone := self._stored[name, FEATURE], Zone) and zone.layout != "hidden":
                place.zones.append(self._zone(zone, pieces, f"{cell}.{shown['name']}.{name}".lstrip(".")))
        return place
