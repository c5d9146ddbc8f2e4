"""Moving, drawing, shuffling and rolling: the helpers that compiled steps call.

Each does the plain thing at once, or hands over to the witness if the move is being watched.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import filterfalse
from typing import Any

from rulewright.language import chance
from rulewright.language.slots import WHERE, WITNESS, Slots
from rulewright.language.types import Type
from rulewright.language.values import Fault, check_length
from rulewright.runtime.table import Table
from rulewright.runtime.wording import Wording


def piece_helpers(table: Table, wording: Wording) -> dict[str, Callable[..., Any]]:
    ruleset, ordered, arrives_up, facing = table.ruleset, table.ordered, table.arrives_up, table.facing
    zone_at = table.zone_at
    capacity = {slot: zone.capacity for slot, zone in zone_at.items() if zone.capacity is not None}
    refills = {
        slot: other.base + (slot - zone.base if other.per else 0)
        for slot, zone in zone_at.items()
        for other in ruleset.zones
        if other.name == zone.refill_from
    }

    def check_room(s: Slots, zone: int) -> None:
        if len(s[zone]) > capacity[zone]:
            message = f"There is no room in {wording.zone(s, zone)}, which holds {capacity[zone]}."
            raise Fault("zone-full", message, "Test its `count` first, or raise its `capacity`.")

    def arrive(s: Slots, pieces: list[int], zone: int, face_up: bool | None, under: bool) -> None:
        held = s[zone] = pieces + s[zone] if under else s[zone] + pieces
        if not ordered[zone]:
            held.sort()
        if facing:
            for piece in pieces:
                if face_up is not None or zone_at[s[WHERE + piece]] is not zone_at[zone]:
                    s[facing + piece] = arrives_up[zone] if face_up is None else face_up
        for piece in pieces:
            s[WHERE + piece] = zone
        if zone in capacity:
            check_room(s, zone)

    def move_many(
        s: Slots, pieces: Sequence[int], zone: int, face_up: bool | None, under: bool, drawn: bool = False
    ) -> None:
        witness = s[WITNESS]
        before = s if witness is None else s[:]
        moving = dict.fromkeys(pieces)
        emptied = None
        for piece in moving:
            source = s[WHERE + piece]
            if source != emptied:
                held, emptied = s[source], source
                s[source] = [] if held == [piece] else list(filterfalse(moving.__contains__, held))
        arrive(s, list(moving), zone, face_up, under)
        if witness is not None and moving:
            witness.moved(before, s, list(moving), drawn)

    def move_all(s: Slots, sources: Sequence[int], zone: int, face_up: bool | None) -> None:
        """Move everything that some zones hold."""
        pieces: list[int] = []
        for source in sources:
            pieces += s[source]
        if s[WITNESS] is not None:
            return move_many(s, pieces, zone, face_up, False)
        for source in sources:
            s[source] = []
        arrive(s, pieces, zone, face_up, False)

    def draw(s: Slots, count: int, source: int, zone: int, face_up: bool | None) -> list[int]:
        pile = s[source]
        if 0 < count <= len(pile) and ordered[source] and s[WITNESS] is None:
            s[source] = pile[:-count]
            drawn: list[int] = pile[: -count - 1 : -1]
            arrive(s, drawn, zone, face_up, False)
            return drawn
        if count < 0:
            raise Fault("bad-number", f"{count} pieces can't be drawn.", "Write `max(0, ...)` around the number.")
        drawn = []
        while len(drawn) < count and (s[source] or refill(s, source)):
            wanted = min(count - len(drawn), len(s[source]))
            if ordered[source]:
                taken = s[source][: -wanted - 1 : -1]
            elif s[WITNESS] is None:
                taken = chance.in_any_order(s, s[source])[:wanted]
            else:
                taken = s[WITNESS].take(s, s[source], wanted, zone_at[source].holds)
            move_many(s, taken, zone, face_up, False, True)
            drawn += taken
            check_length(len(drawn))  # a zone may be refilled from the very pieces that are drawn
        if len(drawn) < count and not zone_at[source].may_come_short:
            message = f"This draws {count}, but {wording.zone(s, source)} had {len(drawn)}."
            hint = "Test that it isn't empty, or give the zone `refill_from` or `when_short: take_what_is_there`."
            raise Fault("zone-empty", message, hint)
        return drawn

    def refill(s: Slots, zone: int) -> bool:
        source = refills.get(zone)
        if source is None or not s[source]:
            return False
        move_all(s, (source,), zone, None)
        shuffle_zone(s, zone)
        return True

    def shuffle_zone(s: Slots, zone: int) -> None:
        if ordered[zone]:
            s[zone] = shuffled(s, s[zone], zone_at[zone].holds)
            if s[WITNESS] is not None:
                s[WITNESS].shuffled(s, zone)

    def turn_over(s: Slots, pieces: Sequence[int], face_up: bool) -> None:
        assert facing
        before = s if s[WITNESS] is None else s[:]
        for piece in pieces:
            s[facing + piece] = face_up
        if s[WITNESS] is not None:
            s[WITNESS].turned(before, s, pieces, face_up)

    def show(s: Slots, pieces: Sequence[int], to: Sequence[int] | None) -> None:
        if None in pieces or None in (to or ()):
            raise TypeError
        if s[WITNESS] is not None:
            s[WITNESS].shown(s, pieces, to)

    def roll_pieces(s: Slots, pieces: Sequence[int]) -> None:
        for piece in pieces:
            component = ruleset.components[ruleset.pieces[piece].component]
            rolled = chance.dice(s, 1, component.sides or 1)
            if s[WITNESS] is not None:
                rolled = s[WITNESS].rolled(s, rolled, component.sides, piece)
            s[table.rolled_base(component.name) + piece] = rolled[0]

    def mixed(s: Slots, pieces: list[int]) -> list[int]:
        """The list, with those from each hidden zone that has no order put in one by chance, in their own places."""
        heaps: dict[int, list[int]] = {}
        for at, piece in enumerate(pieces):
            if piece is not None and not ordered[s[WHERE + piece]]:
                heaps.setdefault(s[WHERE + piece], []).append(at)
        result = pieces[:]
        for places in heaps.values():
            heap = [pieces[at] for at in places]
            is_by_face = len(heap) > 1 and sorted(heap) in (heap, heap[::-1])  # or the rules have given it an order
            if is_by_face and any(table.sight(s, piece) != table.everyone for piece in heap):
                for at, taken in zip(places, order_of(s, heap), strict=True):
                    result[at] = heap[taken]
        return result

    def order_of(s: Slots, heap: list[int]) -> list[int]:
        order = chance.mixed(s, range(len(heap)))
        if (witness := s[WITNESS]) is not None:
            items = [(piece.name, piece.row) for piece in map(ruleset.pieces.__getitem__, heap)]
            order = witness.script.order(items, order)
            witness.outcomes.orders.append([items[at][0] for at in order])
        return order

    steps = mixed, move_all, move_many, draw, shuffle_zone, turn_over, show, roll_pieces
    return {helper.__name__: helper for helper in (*steps, roll_dice, roll_off, pick, shuffled, table.holder)}


def roll_dice(s: Slots, count: int, sides: int) -> list[int]:
    rolled = chance.dice(s, count, sides)
    if s[WITNESS] is not None and count:
        rolled = s[WITNESS].rolled(s, rolled, sides)
    return rolled


def roll_off(s: Slots, players: Sequence[int]) -> int:
    while len(players) > 1:
        rolled = roll_dice(s, len(players), 6)
        best = max(rolled)
        players = [player for player, die in zip(players, rolled, strict=True) if die == best]
        if len(players) == 1 and s[WITNESS] is not None:
            s[WITNESS].won_roll_off(s, players[0])
    return players[0]


def pick(s: Slots, items: Sequence[Any], type_: Type) -> Any:
    if not items:
        raise IndexError
    at = chance.below(s, len(items))
    return items[at if s[WITNESS] is None else s[WITNESS].picked(at, items, type_)]


def shuffled(s: Slots, items: Sequence[Any], type_: Type) -> list[Any]:
    if s[WITNESS] is None:
        return chance.in_any_order(s, items)
    return [items[at] for at in s[WITNESS].order(s, items, type_)]
