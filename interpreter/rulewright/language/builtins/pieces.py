"""The steps that handle pieces. Each does the plain thing, and then tells the witness if the move is being watched."""

from __future__ import annotations

from itertools import filterfalse
from typing import Any

from rulewright.language import chance
from rulewright.language.builtins.dice import in_any_order, throw
from rulewright.language.builtins.lists import without_one
from rulewright.language.builtins.ordering import backwards, sorted_pieces
from rulewright.language.definitions import host, operation
from rulewright.language.layout import StateLayout
from rulewright.language.slots import WHERE, WITNESS, Slots
from rulewright.language.values import Fault, check_length, spend

# How pieces arrive. Left to the zone, they keep their facing between zones of one name.
FACE_DOWN, FACE_UP, AS_THE_ZONE_HAS_IT = 0, 1, 2
Before = Any  # the state before a step, if there is a witness to compare it with; else None


@host(can_fault=False)
def before_handling(s: Slots, pieces: list[int]) -> Before:
    """Native code needs no copy: it looks at once at the pieces that are about to be moved or turned."""
    return s[:]


@host(writes=True)
def tell_moved(s: Slots, before: Before, pieces: list[int], drawn: bool) -> None:
    if pieces:
        s[WITNESS].moved(before, s, pieces, drawn)


@host(writes=True)
def tell_turned(s: Slots, before: Before, pieces: list[int], face_up: bool) -> None:
    s[WITNESS].turned(before, s, pieces, face_up)


@host(writes=True)
def tell_shuffled(s: Slots, zone: int) -> None:
    s[WITNESS].shuffled(s, zone)


@host(writes=True)
def tell_shown(s: Slots, pieces: list[int], to: list[int], to_all: bool) -> None:
    s[WITNESS].shown(s, pieces, None if to_all else to)


@host(chance=True)
def taken_blindly(s: Slots, item_type: Any, pieces: list[int], count: int) -> list[int]:
    if s[WITNESS] is None:
        return chance.in_any_order(s, pieces)[:count]
    taken: list[int] = s[WITNESS].take(s, pieces, count, item_type)
    return taken


@host()
def _no_room(zone: int, capacity: int) -> Fault:
    message = f"There is no room in {{zone}}, which holds {capacity}."
    return Fault("zone-full", message, "Test its `count` first, or raise its `capacity`.", zone)


@host()
def _too_few(zone: int, wanted: int, found: int) -> Fault:
    hint = "Test that it isn't empty, or give the zone `refill_from` or `when_short: take_what_is_there`."
    return Fault("zone-empty", f"This draws {wanted}, but {{zone}} had {found}.", hint, zone)


@host()
def _below_nothing(count: int) -> Fault:
    return Fault("bad-number", f"{count} pieces can't be drawn.", "Write `max(0, ...)` around the number.")


@operation(inline=True, writes=True)
def _arrive(s: Slots, layout: StateLayout, pieces: list[int], zone: int, facing: int, under: bool) -> None:
    """Every move and draw ends here, once the pieces have been taken from where they were."""
    old: list[int] = s[zone]
    held = pieces + old if under else old + pieces
    s[zone] = held if layout.ordered[zone] else sorted_pieces(held)
    if layout.facing != 0:
        for piece in pieces:
            if facing != AS_THE_ZONE_HAS_IT:
                s[layout.facing + piece] = facing == FACE_UP
            elif layout.family[s[WHERE + piece]] != layout.family[zone]:
                s[layout.facing + piece] = layout.arrives_up[zone]
    for piece in pieces:
        s[WHERE + piece] = zone
    capacity = layout.capacity[zone]
    if capacity is not None and len(held) > capacity:
        raise _no_room(zone, capacity)


@operation(inline=True, writes=True)
def move_piece(s: Slots, layout: StateLayout, piece: int, zone: int, facing: int, under: bool) -> None:
    source: int = s[WHERE + piece]
    before = None if s[WITNESS] is None else before_handling(s, [piece])
    pile: list[int] = s[source]
    s[source] = without_one(pile, piece)
    _arrive(s, layout, [piece], zone, facing, under)
    if before is not None:
        tell_moved(s, before, [piece], False)


def _lifted(s: Slots, pieces: list[int]) -> list[int]:
    if len(pieces) == 1:
        source = s[WHERE + pieces[0]]
        s[source] = without_one(s[source], pieces[0])
        return pieces[:]
    moving = dict.fromkeys(pieces)
    for source in {s[WHERE + piece] for piece in moving}:
        s[source] = list(filterfalse(moving.__contains__, s[source]))
    return list(moving)


@operation(python=_lifted, writes=True)
def lift(s: Slots, pieces: list[int]) -> list[int]:
    """Takes the pieces out of their zones, and gives each once."""
    lifted: list[int] = []
    for piece in pieces:
        source: int = s[WHERE + piece]
        pile: list[int] = s[source]
        if piece in pile:
            s[source] = without_one(pile, piece)
            lifted.append(piece)
    return lifted


@operation(writes=True, work=12)
def move_pieces(
    s: Slots, layout: StateLayout, pieces: list[int], zone: int, facing: int, under: bool, drawn: bool
) -> None:
    before = None if s[WITNESS] is None else before_handling(s, pieces)
    lifted = lift(s, pieces)
    _arrive(s, layout, lifted, zone, facing, under)
    if before is not None:
        tell_moved(s, before, lifted, drawn)


@operation()
def _held_in(s: Slots, zones: list[int]) -> list[int]:
    pieces: list[int] = []
    for zone in zones:
        pile: list[int] = s[zone]
        pieces.extend(pile)
    return pieces


@operation(writes=True)
def move_zones(s: Slots, layout: StateLayout, sources: list[int], zone: int, facing: int, under: bool) -> None:
    """Moves all that some zones hold."""
    before = None if s[WITNESS] is None else before_handling(s, _held_in(s, sources))
    pieces: list[int] = []
    for source in sources:
        pile: list[int] = s[source]
        pieces.extend(pile)
        s[source] = []
    if len(pieces) > 64:
        spend(s, len(pieces) // 8)
    _arrive(s, layout, pieces, zone, facing, under)
    if before is not None:
        tell_moved(s, before, pieces, False)


@operation(chance=True)
def shuffle_zone(s: Slots, layout: StateLayout, zone: int) -> None:
    if layout.ordered[zone]:
        pile: list[int] = s[zone]
        spend(s, len(pile))
        s[zone] = in_any_order(s, layout.holds[zone], pile)
        if s[WITNESS] is not None:
            tell_shuffled(s, zone)


@operation(chance=True)
def shuffle_piles(s: Slots, layout: StateLayout, zone: int, piles: int) -> None:
    """Cuts what is under the top so many pieces into as many piles, the larger on top, and shuffles one into each."""
    if layout.ordered[zone] and piles > 0:
        whole: list[int] = s[zone]
        spend(s, len(whole) + piles)
        under = len(whole) - piles
        stacked: list[int] = []
        for pile in range(piles):
            start = len(stacked) - pile
            end = start + (under + pile) // piles
            cut = whole[start:end] + [whole[under + pile]]  # noqa: RUF005 - the subset has no `*`
            stacked.extend(in_any_order(s, layout.holds[zone], cut))
        s[zone] = stacked
        if s[WITNESS] is not None:
            tell_shuffled(s, zone)


@operation(chance=True)
def _refill(s: Slots, layout: StateLayout, zone: int) -> bool:
    source = layout.refill_from[zone]
    if source is None or len(s[source]) == 0:
        return False
    move_zones(s, layout, [source], zone, AS_THE_ZONE_HAS_IT, False)
    shuffle_zone(s, layout, zone)
    return True


@operation(inline=True, writes=True)
def _deal(s: Slots, layout: StateLayout, taken: list[int], source: int, zone: int, facing: int) -> None:
    """Moves the pieces that are on top of an ordered zone."""
    before = None if s[WITNESS] is None else before_handling(s, taken)
    pile: list[int] = s[source]
    s[source] = pile[0 : 0 - len(taken)]
    _arrive(s, layout, taken, zone, facing, False)
    if before is not None:
        tell_moved(s, before, taken, True)


@operation(chance=True)
def draw(s: Slots, layout: StateLayout, count: int, source: int, zone: int, facing: int) -> list[int]:
    if count < 0:
        raise _below_nothing(count)
    drawn: list[int] = []
    while len(drawn) < count and (len(s[source]) != 0 or _refill(s, layout, source)):
        pile: list[int] = s[source]
        if layout.ordered[source]:
            taken = backwards(pile[len(drawn) - count :])
            _deal(s, layout, taken, source, zone, facing)
            drawn.extend(taken)
        else:
            spend(s, len(pile) // 8)
            wanted = count - len(drawn)
            picked = taken_blindly(s, layout.holds[source], pile, wanted if wanted < len(pile) else len(pile))
            move_pieces(s, layout, picked, zone, facing, False, True)
            drawn.extend(picked)
        if len(drawn) > 64:
            check_length(len(drawn))  # a zone may be refilled from the very pieces that are drawn
    if len(drawn) > 8:
        spend(s, len(drawn) // 8)
    if len(drawn) < count and not layout.may_come_short[source]:
        raise _too_few(source, count, len(drawn))
    return drawn


@operation(inline=True, chance=True)
def draw_piece(s: Slots, layout: StateLayout, source: int, zone: int, facing: int) -> None:
    pile: list[int] = s[source]
    if layout.ordered[source] and len(pile) > 0:
        piece = pile[-1]
        _deal(s, layout, [piece], source, zone, facing)
    else:
        draw(s, layout, 1, source, zone, facing)


@operation(writes=True, work=4)
def turn_over(s: Slots, layout: StateLayout, pieces: list[int], face_up: bool) -> None:
    before = None if s[WITNESS] is None else before_handling(s, pieces)
    for piece in pieces:
        s[layout.facing + piece] = face_up
    if before is not None:
        tell_turned(s, before, pieces, face_up)


@host()
def used_none() -> Fault:
    """The runtime words it, from the part of the rules that failed."""
    return Fault("none-used", "")


@operation(writes=True, work=4)
def show(s: Slots, pieces: list[int], to: list[int], to_all: bool) -> None:
    if None in pieces or None in to:
        raise used_none()
    if s[WITNESS] is not None:
        tell_shown(s, pieces, to, to_all)


@operation(chance=True, work=128)
def roll_pieces(s: Slots, layout: StateLayout, pieces: list[int]) -> None:
    for piece in pieces:
        s[layout.rolled_at[piece]] = throw(s, 1, layout.sides[piece], piece)[0]


@operation()
def holder(s: Slots, layout: StateLayout, piece: int) -> int | None:
    slot: int | None = s[WHERE + piece]
    for _ in range(layout.pieces):  # pieces can be attached to each other in a circle
        if slot is None:
            break
        carrier = layout.host[slot]
        if carrier is None:
            return layout.player_at[slot]
        slot = s[WHERE + carrier]
    return None
