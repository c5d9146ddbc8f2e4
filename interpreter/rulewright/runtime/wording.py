"""Puts values, zones and moves into words, as one viewer may read them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from rulewright.language.slots import WHERE, Slots
from rulewright.language.types import DUE, NUMBER, PLAYER, TEAM, TEXT, Type
from rulewright.model import ir
from rulewright.model.names import Names
from rulewright.model.provenance import Provenance
from rulewright.model.ruleset import Stored
from rulewright.runtime.table import Table
from rulewright.spelling import listing, plural

HIDDEN = "?"
_MOST_DICE_LISTED = 8
Readable = Callable[[int], bool]


def spaced(name: str) -> str:
    return name.replace("_", " ")


def some(count: int, noun: str) -> str:
    """The article goes by the first letter alone, since scenarios look for these words in the log."""
    article = "an" if spaced(noun)[0] in "aeioAEIO8" else "a"
    return f"{article} {spaced(noun)}" if count == 1 else f"{count} {plural(spaced(noun))}"


def hidden_last(items: list[Any]) -> list[Any]:
    """Pieces in words, or lists of them. Where the hidden ones truly stand may follow their faces."""
    hidden = sorted((item for item in items if HIDDEN in str(item)), key=str)
    return [item for item in items if HIDDEN not in str(item)] + hidden


class Wording:
    """What a ruleset's things are called, and which of them the log speaks of."""

    def __init__(self, table: Table, names: Names) -> None:
        self.table, self.names, self.ruleset = table, names, table.ruleset
        self.waiting_hooks = self.ruleset.waiting_hooks
        self._resets = {start.stored: start.value for start in self.ruleset.starts if start.resets}
        self._whole_names: dict[Type, frozenset[str]] = {}
        self._copies = Counter((piece.component, piece.row) for piece in self.ruleset.pieces)

    @cached_property
    def provenance(self) -> Provenance:
        return Provenance(self.ruleset)

    @cached_property
    def told_slots(self) -> list[int]:
        """The counters whose changes the log tells of. One that resets is bookkeeping, unless it is like damage."""
        told: list[int] = []
        for counter in self.ruleset.counters:
            is_on_a_thing = counter.per not in (None, PLAYER, TEAM)
            is_open = counter.seen_by == "everyone" or (counter.per is not None and counter.per.kind == "piece")
            start = self._resets.get(counter)
            is_news = start is None or (is_on_a_thing and counter.type == NUMBER and isinstance(start, ir.Const))
            if is_open and is_news and counter.layout != "hidden":
                told += counter.slots
        return told

    def is_reset(self, slot: int, value: Any) -> bool:
        start = self._resets.get(self.table.counter_at[slot])
        return isinstance(start, ir.Const) and start.value == value

    def has_copies(self, piece: int) -> bool:
        made = self.ruleset.pieces[piece]
        # How many there are of a row with a box depends on the decks, and must not show.
        return self._copies[made.component, made.row] > 1 or made.component in self.ruleset.boxes

    def label(self, piece: int) -> str:
        return self.ruleset.pieces[piece].row

    def symbol(self, piece: int) -> str:
        made = self.ruleset.pieces[piece]
        return self.ruleset.components[made.component].rows[made.row].symbol

    def value(self, s: Slots, type_: Type, value: Any, readable: Readable = lambda _: True) -> str:
        """For a sentence. A list inside a list is set in square brackets."""
        if value is None:
            return "none"
        if type_.kind == "zone":
            return self.zone(s, value)
        if type_.kind == "list":
            return self._items(s, type_, value, readable) or "nothing"
        if type_.kind == "piece" and not readable(value):
            return HIDDEN
        return self.waiting_hooks[value[0]].rule if type_ == DUE else self.names.show(type_, value)

    def _items(self, s: Slots, type_: Type, values: Sequence[Any], readable: Readable) -> str:
        inner = type_.item
        if type_.is_goods or type_.per:
            return self.names.show(type_, values) if values else ""
        if inner.kind == "list":
            items = [f"[{self._items(s, inner, value, readable)}]" for value in values]
        else:
            items = [self.value(s, inner, value, readable) for value in values]
        return ", ".join(hidden_last(items) if inner.leaf.kind == "piece" else items)

    def pieces(self, pieces: Sequence[int], readable: Readable) -> str:
        """Such as `7H and 2 cards`."""
        labels = Counter(self.label(piece) for piece in pieces if readable(piece))
        known = [label if count == 1 else f"{label} x{count}" for label, count in labels.items()]
        unknown = len(pieces) - labels.total()
        noun = self.ruleset.pieces[pieces[0]].component
        return listing([*known, some(unknown, noun)] if unknown else known)

    def dice(self, rolled: Sequence[int]) -> str:
        if len(rolled) <= _MOST_DICE_LISTED:
            return listing([str(die) for die in rolled])
        return listing([self.dice_alike(face, count) for face, count in sorted(Counter(rolled).items())])

    def dice_alike(self, face: int, count: int) -> str:
        return f"{count} x {face}"

    def subject(self, s: Slots, stored: Stored, slot: int, viewer: int | None = None) -> str:
        """Who or what has that zone or counter."""
        assert stored.per
        subject = slot - stored.base
        if stored.per.kind == "piece" and viewer is not None and not self.table.sees(s, viewer, subject):
            return some(1, stored.per.name)
        if self.ruleset.is_feature(stored.per) and (cell := self.cell_of_feature(s, subject)):
            return f"{self.names.show(stored.per, subject)} at {cell}"
        owned = self.names.owned_cell(stored.per, subject)
        return owned.spoken if owned else self.names.show(stored.per, subject)

    def cell_of_feature(self, s: Slots, feature: int) -> str:
        """The name of the cell where its tile is laid, if it is."""
        tiles = self.ruleset.tiles
        assert tiles and tiles.zone.per
        slot = s[WHERE + tiles.tiling.tile_of[feature]]
        return self.names.show(tiles.zone.per, slot - tiles.zone.base) if slot in tiles.zone.slots else ""

    def zone(self, s: Slots, slot: int, viewer: int | None = None) -> str:
        """For a sentence: `the draw pile`, `Seat 2's hand`, `pile 3`, `c4`."""
        zone = self.table.zone_at[slot]
        if slot in self.table.boxes:
            return "no zone"
        if zone.per is None:
            return f"the {spaced(zone.name)}"
        subject = self.subject(s, zone, slot, viewer)
        if self.ruleset.is_feature(zone.per):
            return f"the {subject}" if self._cell_says_all(slot) else f"the {spaced(zone.name)} of the {subject}"
        if self.names.owned_cell(zone.per, slot - zone.base):
            return subject if self._cell_says_all(slot) else f"the {spaced(zone.name)} at {subject}"
        if zone.per.kind == "cell":
            return subject if self._cell_says_all(slot) and not subject.isdigit() else f"{spaced(zone.name)} {subject}"
        return (
            f"the {spaced(subject)} {spaced(zone.name)}"
            if zone.per.kind == "word"
            else f"{subject}'s {spaced(zone.name)}"
        )

    def _cell_says_all(self, slot: int) -> bool:
        zone = self.table.zone_at[slot]
        return sum((other.per, other.holds) == (zone.per, zone.holds) for other in self.ruleset.zones) == 1

    def place(self, s: Slots, slot: int, viewer: int, depth: int = 0) -> str:
        """For a move: `hand`, `seat2.hand`, `PIECE.ZONE`, `c4`."""
        zone = self.table.zone_at[slot]
        subject = slot - zone.base
        if zone.per is None or (zone.per == PLAYER and subject == viewer):
            return zone.name
        if zone.per.kind == "piece" and depth < 3 and not self.table.sees(s, viewer, subject):
            return f"{self.hidden_piece(s, subject, viewer, depth + 1)}.{zone.name}"
        if self.ruleset.is_feature(zone.per) and (cell := self.cell_of_feature(s, subject)):
            return f"{cell}.{self.token(zone.per, subject)}.{zone.name}"
        name = self.token(zone.per, subject) if zone.per.kind != "piece" or depth < 3 else HIDDEN
        return name if zone.per.kind == "cell" and self._cell_says_all(slot) else f"{name}.{zone.name}"

    def hidden_piece(self, s: Slots, piece: int, viewer: int, depth: int = 0) -> str:
        slot = s[WHERE + piece]
        position = f"#{s[slot].index(piece) + 1}" if self.table.ordered[slot] else ""
        return self.place(s, slot, viewer, depth) + position

    def token(self, type_: Type, value: Any, mover: int | None = None) -> str:
        """One value, with no spaces in it. A cell of the mover's own board goes without its owner."""
        if (owned := self.names.owned_cell(type_, value)) and owned.owner == mover:
            return owned.name
        if type_ == PLAYER and value is not None:
            player = self.player(value)
            return player if isinstance(player, str) else f"seat{player}"
        return self.names.show(type_, value)

    def player(self, player: int) -> int | str:
        """For a view: a seat's number, or an automaton's name."""
        seats = self.ruleset.seats
        return player + 1 if player < seats else self.ruleset.automata[player - seats].name

    def leaves(self, type_: Type, value: Any) -> list[tuple[Type, Any]]:
        """The single values in a choice."""
        if type_.kind == "list":
            return [leaf for item in value for leaf in self.leaves(type_.item, item)]
        if type_ == DUE:
            hook = self.waiting_hooks[value[0]]
            args = zip(hook.takes, value[2:], strict=True)
            pieces = [(local.type, arg) for local, arg in args if local.type.kind in ("piece", "cell")]
            return [(Type("text"), hook.rule), *pieces]
        return [(type_, value)]

    def whole_names(self, type_: Type) -> frozenset[str]:
        """What can be typed in full where a value of that type is due. A piece can be named by its place too."""
        if type_ not in self._whole_names:
            names, ruleset = self.names, self.ruleset
            types, found = [type_], ["none", "true", "false"]
            if type_.kind == "piece":
                types += (zone.per for zone in ruleset.zones if zone.per)
                found += (*names.zones, *(row.symbol for row in ruleset.components[type_.name].rows.values()))
            elif type_ == TEXT:  # a waiting rule
                found += ruleset.rules
            found += (label for one in types if one in names.domains for label in names.domains[one].labels.values())
            found += names.domains[type_].by_name if type_.kind == "cell" else ()
            found += ruleset.boards[type_.name].cells if type_.kind == "cell" else ()
            self._whole_names[type_] = frozenset(name.casefold().replace(" ", "") for name in found)
        return self._whole_names[type_]
