"""Hidden counters that let one player see the hidden pieces that they are choosing from, as in a search of a deck."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.language import builtins
from rulewright.language.types import PLAYER, Type, list_of
from rulewright.model import build, ir
from rulewright.model.lookup import stored
from rulewright.model.names import Names
from rulewright.model.ruleset import Counter
from rulewright.problems import NOWHERE

PIECES, LOOKER = "looking.pieces", "looking.player"


def declare_hidden(names: Names, counters: list[Counter], name: str, type_: Type) -> None:
    """A counter that no ruleset can name, and no table shows."""
    slots = range(names.size, names.size + 1)
    counter = Counter(name, "", NOWHERE, None, slots.start, slots, "everyone", "hidden", type_, built_in=True)
    names.size += 1
    names.abilities.counters[name] = counter
    counters.append(counter)


def hidden_counter(names: Names, name: str) -> ir.Read:
    read = stored(names.abilities.counters[name], None, NOWHERE)
    assert isinstance(read, ir.Read)
    return read


def declare_looking(names: Names, counters: list[Counter]) -> None:
    """The looker's slot comes just after that of the pieces."""
    if hidden := next((zone for zone in names.zones.values() if zone.seen_by != "everyone"), None):
        declare_hidden(names, counters, PIECES, list_of(hidden.holds))  # any will do, as all are numbered together
        declare_hidden(names, counters, LOOKER, PLAYER)


def looked_through(names: Names, among: ir.Expr, who: str) -> ir.Expr | None:
    """What a player must look at in order to choose from a list, if that may be hidden from them.

    It is the list with no `where`, so that the others aren't told how many of its pieces meet the condition.
    """
    if among.type.item.kind != "piece" or PIECES not in names.abilities.counters:
        return None
    match among:
        case ir.Each() if ir.is_var(among.item, among.local):
            return looked_through(names, among.source, who)
        case ir.Apply(function=builtins.JOIN):
            parts = [found for part in among.args if (found := looked_through(names, part, who))]
            return build.joined(*parts) if parts else None
    for address in _zones_behind(names, among):
        zone, index = names.zones.get(address.name), address.index
        is_own = index is not None and who in (index.span.text, index.local.name if isinstance(index, ir.Var) else "")
        if zone and zone.seen_by != "everyone" and not (zone.seen_by in ("holder", "team") and is_own):
            return among
    return None


def _zones_behind(names: Names, expr: ir.Expr) -> Iterator[ir.Address]:
    """The zones that a list's pieces come from, as far as the text shows."""
    if isinstance(expr, ir.Address):
        yield expr
    elif isinstance(expr, ir.Var):
        if value := names.abilities.values.get(expr.local):
            yield from _zones_behind(names, value)
    elif not isinstance(expr, ir.Use):
        for part in expr.parts:
            if isinstance(part, ir.Expr) and part.type.leaf.kind in ("piece", "zone"):
                yield from _zones_behind(names, part)


def while_looking(names: Names, pieces: ir.Expr, who: ir.Expr, ask: ir.Step) -> ir.Steps:
    seen, looker = hidden_counter(names, PIECES), hidden_counter(names, LOOKER)
    return build.put(seen, pieces), build.put(looker, who), ask, build.put(seen, build.const([], seen.type))
