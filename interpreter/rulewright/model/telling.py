"""Checks a `tell` step, which gives players a true answer to a question about hidden pieces."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.language.types import FLAG, NUMBER, PLAYER, UNKNOWN, list_of
from rulewright.model import ir
from rulewright.model.checking import as_list
from rulewright.model.expressions import Expressions
from rulewright.model.names import Scope
from rulewright.model.reach import Reach
from rulewright.model.ruleset import Ruleset
from rulewright.problems import Problems
from rulewright.source.nodes import Map

QUESTIONS = ("which", "what", "how_many")


def read_tell(checker: Expressions, body: Map, pieces: ir.Expr, scope: Scope) -> ir.TellFact | None:
    """`pieces` is what the step is `about`."""
    span, hearers = body.keys["tell"].span, None
    is_for_all = body.text("tell").strip() == "everyone" and "everyone" not in {*scope.locals, *checker.names.values}
    if not is_for_all and (tree := checker.syntax_in(body.get("tell"), scope)):
        hearers = as_list(checker.one_or_many(tree, scope, PLAYER))
    kinds = [kind for kind in QUESTIONS if kind in body]
    if len(kinds) != 1:
        hint = "Give it one of `which`, `what` and `how_many`, as in `which: it.colour == red`."
        checker.problems.error(span, "bad-value", "A `tell` must answer exactly one question.", hint)
        return None
    kind, pieces = kinds[0], as_list(pieces)
    piece = ir.Local("it", pieces.type.item if pieces.type.leaf.kind == "piece" else UNKNOWN)
    answer = checker.read(body.get(kind), scope.bind(piece), FLAG if kind == "which" else None)
    if kind == "how_many" and answer.type not in (FLAG, NUMBER):
        answer = checker.mismatch(answer, FLAG)
    if "at_least" in body and kind != "how_many":
        message = f"`at_least` goes with `how_many`, not with `{kind}`."
        checker.problems.error(body.keys["at_least"].span, "bad-value", message, "Remove it, or ask `how_many`.")
    question = ir.Each(body.keys[kind].span, list_of(answer.type), pieces, piece, None, answer)
    at_least = checker.optional(body.get("at_least"), scope, NUMBER)
    return ir.TellFact(span, kind, question, at_least, hearers) if piece.type != UNKNOWN else None


def _uses(reach: Reach, expr: ir.Expr, piece: ir.Local, seen: set[ir.Local]) -> Iterator[ir.Part]:
    """Each part that is handed the piece, here or in the formulas that it is passed to."""
    if ir.is_var(expr, piece):
        yield expr
    for part in ir.walk(expr):
        if isinstance(part, ir.Use):
            formula = reach.ruleset.formulas[part.formula]
            bodies = [formula.value]
            bodies += (one for hook in reach.hooks.get(part.formula, ()) for one in (hook.condition, hook.value) if one)
            for arg, local in zip(part.args, formula.takes, strict=True):
                if ir.is_var(arg, piece) and local not in seen:
                    seen.add(local)
                    yield from (use for body in bodies for use in _uses(reach, body, local, seen))
        elif any(ir.is_var(inner, piece) for inner in part.parts):
            yield part


def fields_asked(reach: Reach, step: ir.TellFact) -> tuple[str, ...]:
    """The printed fields that the answer depends on, in the component's order."""
    piece = step.question.local
    tables = [use.table for use in _uses(reach, step.question.item, piece, set()) if isinstance(use, ir.Lookup)]
    fields = reach.ruleset.components[piece.type.name].fields
    return tuple(name for name, field in fields.items() if any(field.values is table for table in tables))


def check_questions(ruleset: Ruleset, reach: Reach, everything: list[ir.Part], problems: Problems) -> None:
    """Hearers learn what any face would have answered, so an answer may depend on no other secret."""
    for step in (part for part in everything if isinstance(part, ir.TellFact)):
        answer, piece = step.question.item, step.question.local
        uses = list(_uses(reach, answer, piece, set()))
        if odd := next((use for use in uses if not isinstance(use, ir.Lookup)), None):
            message = f"A `tell` can ask only what is printed on a piece, and `{odd.span.text}` asks something else."
            hint = "Ask about its fields, as in `it.colour == red`. To tell all of a piece, `show` it."
            problems.error(answer.span, "cannot-tell", message, hint)
        elif odd := next((part for part in reach.reached([answer]) if _may_be_secret(part) and part not in uses), None):
            message = f"Those who are told hear the question too, so it can't depend on `{odd.span.text}`."
            problems.error(answer.span, "cannot-tell", message, "If they may know that, work it out first with `let`.")
        elif ruleset.decks and not ruleset.decks.is_open and ruleset.decks.component == piece.type.name:
            message = "A `tell` can't be about the cards of decks whose lists are secret."
            problems.error(step.span, "cannot-tell", message, "`show` the cards, or make the lists open.")


def _may_be_secret(part: ir.Part) -> bool:
    if isinstance(part, ir.Lookup):
        return part.index.type.kind == "piece"
    is_whereabouts = isinstance(part, ir.Const) and part.type.leaf.kind == "piece"
    return is_whereabouts or ir.is_chance(part) or (isinstance(part, ir.Read) and part.secret)
