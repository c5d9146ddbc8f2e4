"""Reads what only the tables use: the formulas that they show, and the order in which they lay out a hand."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.language.types import PLAYER, TEAM, UNKNOWN
from rulewright.model import ir
from rulewright.model.checking import contents
from rulewright.model.names import Scope
from rulewright.model.routines import section
from rulewright.model.ruleset import Formula, ShownFormula, SortOrder, Zone
from rulewright.model.steps import StepChecker
from rulewright.source.nodes import Map, as_map


def read_shown(checker: StepChecker, document: Map, formulas: dict[str, Formula]) -> Iterator[ShownFormula]:
    for key, node in section(document, "formulas"):
        shown_to = as_map(node).scalar("shown_to")
        if shown_to is None or key.text not in formulas:
            continue
        formula = formulas[key.text]
        if mistake := _mistake_in(formula, shown_to.text):
            checker.problems.error(shown_to.span, "bad-value", *mistake)
            continue
        # It is used like any other, so that the rules that adjust it apply.
        span, subject = formula.span, next(iter(formula.takes), None)
        args = tuple(ir.var(local, span) for local in formula.takes)
        gives = checker.names.signatures[formula.name].gives(span)
        value = contents(ir.Use(span, gives, formula.name, ir.var(ir.ME, span), args))
        per = subject.type if subject else None
        subjects = checker.names.all_values(per) if per and per != UNKNOWN else [0]
        yield ShownFormula(formula.name, formula.text, span, value.type, per, subject, subjects, shown_to.text, value)


def _mistake_in(formula: Formula, shown_to: str) -> tuple[str, str] | None:
    """A message and its hint."""
    name, types = formula.name, [local.type for local in formula.takes]
    if UNKNOWN in types:
        return None
    if len(types) == 1 and types[0].kind == "piece":
        message = f"`{name}` is about {types[0].phrase}, and a piece shows its values in its `face`."
        return message, f'Remove `shown_to`, and give the component `face: "${{{name}(it)}}"`.'
    if len(types) > 1 or (types and types[0].kind not in ("player", "word", "cell")):
        message = f"The table can't tell what to hand `{name}`, so it can't show it."
        return message, "Show a formula that takes nothing, or one player, team, cell or word, and call this from it."
    if shown_to != "everyone" and types not in ([PLAYER], [TEAM]):
        message = f"`shown_to: {shown_to}` needs a holder, but `{name}` is about no player."
        return message, "Add `takes: {who: player}`, or write `everyone`."
    return None


def read_sort_orders(checker: StepChecker, document: Map) -> Iterator[tuple[Zone, SortOrder]]:
    for key, node in document.map("zones").pairs():
        body, zone = as_map(node), checker.names.zones.get(key.text)
        if zone is None or "sorted_by" not in body:
            continue
        if zone.ordered:
            message = f"`{zone.name}` is ordered, so the table must show its pieces as they lie."
            hint = "Add `ordered: false` if their order is no part of the game, or remove `sorted_by`."
            checker.problems.error(body.keys["sorted_by"].span, "bad-value", message, hint)
        piece = ir.Local("it", zone.holds)
        yield zone, SortOrder(piece, tuple(checker.read(part, Scope().bind(piece)) for part in body.list("sorted_by")))
