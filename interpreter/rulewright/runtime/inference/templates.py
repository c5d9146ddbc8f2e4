"""A state with blanks where a seat can't see, and how one is filled in, on either back end."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from rulewright.language import slots
from rulewright.language.builtins.ordering import sorted_pieces
from rulewright.language.portable import blank, copied, is_reference, like, overwrite, portable
from rulewright.language.slots import WHERE, Slots
from rulewright.language.streams import below
from rulewright.model.ruleset import Component, Counter
from rulewright.runtime.engine import Engine
from rulewright.runtime.references import Renumbering

NO_PIECE = -1
_LEFT_OUT = (slots.LOG, slots.WITNESS, slots.OBSERVER, slots.TRAIL, slots.PAST)


class Mention(NamedTuple):
    """A slot outside the zones that names pieces. The mask has its shape, with each piece plus 1, and elsewhere 0."""

    slot: int
    mask: Any


class PieceColumn(NamedTuple):
    """Slots that go by piece, and whose values stay with the place."""

    base: int
    places: list[int]


class Guess(NamedTuple):
    """A secret counter: one of the options, plus a number below `spread`. On a piece, its slot is added to `base`."""

    base: int
    place: int
    options: list[Any]
    spread: int


class Restart(NamedTuple):
    """A secret counter on pieces that has no range to guess in, and so goes back to how each piece starts."""

    base: int
    places: list[int]
    first: int  # the piece that `starts` begins with
    starts: list[Any]


class StateTemplate(NamedTuple):
    """A hidden piece's number stands for its place, so the slots are of no use until `fill` has put others there."""

    slots: list[Any]
    places: list[int]
    numbers: list[int]  # of all the pieces
    piles: list[int]  # the zones of those places that have an order
    heaps: list[int]  # and those that have none
    mentions: list[Mention]
    columns: list[PieceColumn]
    guesses: list[Guess]
    restarts: list[Restart]


@portable
def fill(s: Slots, template: StateTemplate, pieces: list[int]) -> list[int]:
    """Puts the pieces in the places, but guesses no counters. Gives, for each number, the piece in its place."""
    new: list[int] = copied(template.numbers)
    for at in range(len(pieces)):
        new[template.places[at]] = pieces[at]
    overwrite(s, 0, template.slots)
    for mention in template.mentions:
        s[mention.slot] = _renamed(s[mention.slot], mention.mask, new)
    for zone in template.piles:
        s[zone] = _each_renamed(s[zone], new)
    for zone in template.heaps:
        s[zone] = sorted_pieces(_each_renamed(s[zone], new))
    for column in template.columns:
        values: list[Any] = []
        for place in column.places:
            values.append(s[column.base + place])
        for at in range(len(values)):
            s[column.base + new[column.places[at]]] = values[at]
    for restart in template.restarts:
        for place in restart.places:
            s[restart.base + new[place]] = restart.starts[new[place] - restart.first]
    return new


@portable
def guess_counters(s: Slots, template: StateTemplate, new: list[int], streams: list[int]) -> None:
    for guess in template.guesses:
        value = guess.options[below(streams, 0, len(guess.options))]
        slot = guess.base if guess.place == NO_PIECE else guess.base + new[guess.place]
        s[slot] = value + below(streams, 0, guess.spread) if guess.spread > 1 else value


@portable
def _each_renamed(pieces: list[int], new: list[int]) -> list[int]:
    found: list[int] = []
    for piece in pieces:
        found.append(new[piece])
    return found


@portable
def _renamed(value: Any, mask: Any, new: list[int]) -> Any:
    """The slot of a zone on a piece moves by as much as the piece's number does."""
    if not is_reference(mask):
        return value if mask == 0 else value + new[mask - 1] - (mask - 1)
    items = blank(len(mask))
    for at in range(len(mask)):
        items[at] = _renamed(value[at], mask[at], new)
    return like(value, items)


class Blanks:
    """What one viewer can't see of a state."""

    def __init__(self, engine: Engine, s: Slots, viewer: int) -> None:
        self._checked, self._table, self._opening = engine.checked, engine.checked.table, engine.opening
        self._s, self._viewer = s, viewer
        self._mentioned: dict[int, int] = {}
        marked = s[:]
        Renumbering(engine, self._marked).apply(marked)
        named = [slots.FRAME, slots.DUE, *self._table.naming_pieces] if self._mentioned else []
        self._mentions = [Mention(slot, mask) for slot in named if (mask := _difference(marked[slot], s[slot]))]

    def _marked(self, piece: int) -> int:
        self._mentioned.setdefault(piece, len(self._mentioned))
        return 2 * piece + 1

    def look_of(self, piece: int) -> tuple[int, str, int]:
        """What tells a hidden piece from others in a zone that has no order. It sorts."""
        table, s = self._table, self._s
        if table.is_bare[piece]:
            return self._mentioned.get(piece, -1), "", 0
        return (
            self._mentioned.get(piece, -1),
            repr(table.marks(s, piece, public_only=True)),
            len(table.attachments(s, piece)),
        )

    def template(self, places: list[int], unknown: object = None) -> StateTemplate:
        """With `unknown`, that stands in each secret counter, and none is guessed."""
        table, s = self._table, self._s[:]
        for slot in _LEFT_OUT:
            s[slot] = None
        s[slots.MOVES], s[slots.ANSWERS], s[slots.CHANCE], s[slots.MIXES] = [], [], 0, 0
        guesses, restarts = self._guesses(places, unknown is None)
        for guess in guesses:
            s[guess.base + max(guess.place, 0)] = unknown
        for restart in restarts:
            for place in restart.places:
                s[restart.base + place] = restart.starts[0] if unknown is None else unknown
        # Most counters have one value on all the hidden pieces, and then there is nothing to do for each deal.
        restarts = [one._replace(places=[]) if len(set(map(id, one.starts))) == 1 else one for one in restarts]
        zones = dict.fromkeys([s[WHERE + place] for place in places])
        piles, heaps = ([zone for zone in zones if table.ordered[zone] == is_ordered] for is_ordered in (True, False))
        columns, mentions = [PieceColumn(base, places) for base in (WHERE, table.facing) if base], self._mentions[:]
        for name, component in table.ruleset.components.items():
            stored = [*table.counters_on[name], *table.zones_on[name]]
            if stored and (own := [place for place in places if place in component.pieces]):
                columns += [PieceColumn(one.base, own) for one in stored]
                hosts = own if table.zones_on[name] else []
                mentions += [Mention(WHERE + one, host + 1) for host in hosts for one in table.attachments(s, host)]
        columns = [one for one in columns if len({id(s[one.base + place]) for place in one.places}) > 1]
        secrets = (guesses, restarts) if unknown is None else ([], [])
        return StateTemplate(s, places, list(range(len(table.faces))), piles, heaps, mentions, columns, *secrets)

    def _guesses(self, places: Sequence[int], may_skip: bool) -> tuple[list[Guess], list[Restart]]:
        table, s, restarts = self._table, self._s, []
        guesses = [
            Guess(slot, NO_PIECE, options, 1)
            for counter in table.ruleset.counters
            if counter.seen_by != "everyone" and not (counter.per and counter.per.kind == "piece")
            if (options := list(counter.range))
            for slot in counter.slots
            if not table.sees_counter(self._viewer, counter, slot - counter.base)
        ]
        for name, component in table.ruleset.components.items():
            secret = [counter for counter in table.counters_on[name] if counter.seen_by != "everyone"]
            pieces = self._worth_a_look(component, secret) if may_skip or not secret else component.pieces
            in_order = [place for place in places if place in pieces]
            others = sorted(set(pieces).difference(in_order), key=lambda one: s[WHERE + one])
            unread = [one for one in (*in_order, *others) if not self._checked.can_read(s, self._viewer, one)]
            for counter in secret:
                if counter.built_in and component.sides:
                    rolled = [place for place in unread if s[counter.base + place]]
                    guesses += [Guess(counter.base, place, [1], component.sides) for place in rolled]
                elif options := list(counter.range):
                    guesses += [Guess(counter.base, place, options, 1) for place in unread]
                else:
                    first, starts = (
                        counter.slots.start - counter.base,
                        self._opening[counter.slots.start : counter.slots.stop],
                    )
                    restarts.append(Restart(counter.base, unread, first, starts))
        return guesses, restarts

    def _worth_a_look(self, component: Component, secret: list[Counter]) -> Collection[int]:
        """Where all pieces' secret counters only go back to one start, those that are there already need nothing."""
        changed: set[int] = set()
        for counter in secret:
            now, starts = (some[counter.slots.start : counter.slots.stop] for some in (self._s, self._opening))
            if counter.range or (counter.built_in and component.sides) or len(set(map(id, starts))) != 1:
                return component.pieces
            if now != starts:
                changed.update(slot - counter.base for slot in counter.slots if self._s[slot] != starts[0])
        return changed


def _difference(marked: Any, value: Any) -> Any:
    if marked is value or not isinstance(value, list | tuple):
        return 0 if marked == value else marked - value
    mask = list(map(_difference, marked, value))
    return mask if any(mask) else 0
