"""Has chance put pieces in order as they leave a hidden zone that has none, since it keeps them sorted by face."""

from __future__ import annotations

from rulewright.language import chance
from rulewright.language.slots import WHERE, WITNESS, Slots
from rulewright.runtime.table import Table


def mixed(table: Table, s: Slots, pieces: list[int]) -> list[int]:
    """The list, with those from each such zone mixed among their own places in it."""
    heaps: dict[int, list[int]] = {}
    for at, piece in enumerate(pieces):
        if piece is not None and not table.ordered[s[WHERE + piece]]:
            heaps.setdefault(s[WHERE + piece], []).append(at)
    result = pieces[:]
    for places in heaps.values():
        heap = [pieces[at] for at in places]
        is_by_face = len(heap) > 1 and sorted(heap) in (heap, heap[::-1])  # or the rules have given it an order
        if is_by_face and any(table.sight(s, piece) != table.everyone for piece in heap):
            for at, taken in zip(places, _order_of(s, heap), strict=True):
                result[at] = heap[taken]
    return result


def _order_of(s: Slots, heap: list[int]) -> list[int]:
    order = chance.mixed(s, range(len(heap)))
    return order if s[WITNESS] is None else s[WITNESS].mix(heap, order)
