"""Warns of a `starts_with` that gives one piece to several places of its zone."""

from __future__ import annotations

from typing import Any

from rulewright.language.types import PLAYER, TEAM
from rulewright.model import ir
from rulewright.model.folding import FAILURES, Budget, Folder, NotFixed
from rulewright.model.names import Names
from rulewright.model.ruleset import Ruleset, Start, Zone


class _StartFolder(Folder):
    """Works formulas out too, if no rule adjusts them."""

    def __init__(self, ruleset: Ruleset, budget: Budget) -> None:
        super().__init__(budget=budget)
        adjusted = {hook.target for hook in ruleset.hooks}
        self.formulas = {name: formula for name, formula in ruleset.formulas.items() if name not in adjusted}

    def value(self, expr: ir.Expr) -> Any:
        if not isinstance(expr, ir.Use) or expr.formula not in self.formulas:
            return super().value(expr)
        formula, outside = self.formulas[expr.formula], self.bound
        self.bound = dict(zip(formula.takes, map(self.value, expr.args), strict=True))
        result = self.value(formula.value)
        self.bound = outside
        return result


def warn_of_shared_starts(ruleset: Ruleset, names: Names) -> None:
    budget = Budget()
    for start in ruleset.starts:
        zone = start.stored
        if not (isinstance(zone, Zone) and zone.per):
            continue
        try:
            shared = _first_shared(ruleset, start, budget)
        except (NotFixed, RecursionError, *FAILURES):
            continue  # laying the table out tells of any fault
        if shared:
            piece, *holders = shared
            one, other = (names.domains[zone.per].labels[holder] for holder in holders)
            message = (
                f"This gives `{ruleset.pieces[piece].name}` to the `{zone.name}` of both {one} and {other}. "
                "A piece is in one place, so only the last of them gets it."
            )
            names.problems.warning(start.value.span, "shared-start", message, _hint(ruleset, zone))


def _first_shared(ruleset: Ruleset, start: Start, budget: Budget) -> tuple[int, int, int] | None:
    """A piece, and two holders who are both given it."""
    assert start.subject
    folder, zone = _StartFolder(ruleset, budget), start.stored
    given: dict[int, int] = {}
    for holder in (slot - zone.base for slot in zone.slots):
        folder.bound = {start.subject: holder}
        pieces = folder.value(start.value)
        budget.spend_on(pieces)
        for piece in pieces:
            is_taken = piece is not None and (zone.per != PLAYER or ruleset.pieces[piece].owner in (None, holder))
            if is_taken and given.setdefault(piece, holder) != holder:
                return piece, given[piece], holder
    return None


def _hint(ruleset: Ruleset, zone: Zone) -> str:
    kind = zone.holds.name
    dealt = "start them in one zone, and deal them in a phase."
    if zone.per == PLAYER:
        return f"For a set each, give the component `{kind}` the line `per: player`. To share one set out, {dealt}"
    test = "it.owner.team" if zone.per == TEAM and ruleset.components[kind].per_player else "it.FIELD"
    return f"Say which go where, as in `every {kind} where {test} == holder`. Or {dealt}"
