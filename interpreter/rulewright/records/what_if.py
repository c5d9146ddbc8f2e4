"""Changes a table into one that a player can't tell from it, by an exchange of two hidden pieces."""

from __future__ import annotations

from rulewright.language.slots import WHERE, Slots
from rulewright.runtime.engine import Engine
from rulewright.runtime.references import Renumbering


def exchange(engine: Engine, s: Slots, one: int, other: int) -> Renumbering:
    """Makes two pieces of a component change places, and gives what does the same to a value.

    Counters and attachments stay with the place.
    """
    table, pair = engine.checked.table, {one: other, other: one}
    component = engine.checked.ruleset.pieces[one].component
    for zone in {s[WHERE + one], s[WHERE + other]}:
        pieces = [pair.get(piece, piece) for piece in s[zone]]
        s[zone] = pieces if table.ordered[zone] else sorted(pieces)
    carried = (stored.base for stored in (*table.counters_on[component], *table.zones_on[component]))
    for base in filter(None, (WHERE, table.facing, *carried)):
        s[base + one], s[base + other] = s[base + other], s[base + one]
    for slot in (on.base + host for on in table.zones_on[component] for host in pair):
        for attached in s[slot]:
            s[WHERE + attached] = slot
    renumbering = Renumbering(engine, lambda piece: pair.get(piece, piece))
    renumbering.apply(s)
    return renumbering
