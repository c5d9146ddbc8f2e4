"""Turns a failure in compiled code into a RuleError that points at the designer's line."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from rulewright.backends.python.failures import FailedCheck, Failure, failure_of
from rulewright.compiler.lowered import Block
from rulewright.language import slots
from rulewright.language.builtins import OVERLOADS
from rulewright.language.slots import Slots
from rulewright.language.types import FLAG
from rulewright.language.values import Fault
from rulewright.model import ir
from rulewright.model.ruleset import Ruleset
from rulewright.problems import NOWHERE, Problem, RuleError, Span
from rulewright.runtime.wording import Wording

# The faults whose message and hint are made only of fixed words and the ruleset's own text.
_WITHOUT_VALUES = frozenset(
    "division-by-zero none-used no-such-player endless overflow bad-order not-in-phase out-of-phases "  # noqa: SIM905
    "cannot-suppose".split()
)
# What a player is told of the others. A fault that is in neither list is only said to be one.
_FOR_PLAYERS = {
    "zone-full": "There is no room in a zone.",
    "zone-empty": "This needs more than there is in a zone or a list.",
    "bad-number": "This number can't be used here.",
    "no-such-item": "There is no such item.",
    "limit": "This goes over a limit.",
    "no-legal-move": "A player must make a move, but none is legal.",
    "broken-invariant": "This should always hold, but here it doesn't.",
}


def concealed(error: RuleError) -> RuleError:
    """The fault as a player may read it: its kind and its line, with no values and no chain.

    Any local may have been worked out from a secret, and which rules ran may tell a hidden face.
    """
    problem = error.problem
    if problem.code not in _WITHOUT_VALUES or error.public_span:
        message = _FOR_PLAYERS.get(problem.code, "A rule failed here.")
        problem = Problem(error.public_span or problem.span, problem.code, message)
    return RuleError(problem)


def rule_error(error: Exception, s: Slots, wording: Wording, blocks: Sequence[Block]) -> RuleError:
    failure = failure_of(error)
    chain = []
    if s[slots.PHASE]:
        phase = list(wording.ruleset.phases.values())[s[slots.PHASE] - 1]
        chain.append(_link(f"phase `{phase.name}`", phase.span))
    waiting = failure.waiting
    trail: list[Span] = []  # the places that led here, outermost first
    while waiting:
        block = blocks[waiting[0]]
        trail.insert(0, block.span)
        chain[1:1] = [_link(block.routine.title, block.span)] * bool(block.routine.title)
        waiting = waiting[1]
    span = wording.ruleset.span
    values: list[tuple[str, str]] = []
    for title, at, held in failure.under_way:
        chain += [_link(title, at)] * bool(title and at is not NOWHERE)
        trail.append(at)
        span = span if at is NOWHERE else at
        values = _in_words(held, s, wording) or values
    fault = RuleError(Problem(span, *_explain(failure, s, wording)), _shortened(chain), values)
    fault.public_span = _printed_field(wording.ruleset, trail)
    return fault


def _printed_field(ruleset: Ruleset, trail: Sequence[Span]) -> Span | None:
    """The `steps` field that the trail goes through, if it does. The line of one row's steps would name that row."""
    fields = [effect for name, effect in ruleset.effects.items() if "." in name]
    field_at = {part.span: field.span for field in fields for part in ir.walk(*field.steps) if part.span.end}
    return next((field_at[span] for span in trail if span in field_at), None)


def _link(title: str, span: Span) -> str:
    return f"{title}, {span}"


def _shortened(chain: list[str]) -> list[str]:
    chain = [link for link, _ in groupby(chain)]
    return chain if len(chain) <= 12 else [*chain[:6], f"... {len(chain) - 10} more ...", *chain[-4:]]


def _in_words(found: dict[ir.Local, Any], s: Slots, wording: Wording) -> list[tuple[str, str]]:
    return [
        (local.name, wording.value(s, local.type, value)[:200])
        for local, value in found.items()
        if local.name and not (local.name == "me" and value is None)
    ]


def _explain(failure: Failure, s: Slots, wording: Wording) -> tuple[str, str, str]:
    cause, part = failure.cause, failure.part
    if isinstance(cause, Fault):
        message = cause.message if cause.zone is None else cause.message.replace("{zone}", wording.zone(s, cause.zone))
        return cause.code, message, cause.hint
    if cause is FailedCheck.NOT_ZERO:
        return "division-by-zero", "This divides by zero.", "Test the divisor first."
    if cause is FailedCheck.NOT_EMPTY and isinstance(part, ir.Apply):
        message = f"`{part.args[0].span.text}` is empty, so it has no {part.function.on_empty}."
        hint, gentler = "Test that it isn't `empty(...)` first.", f"{part.function.name}_or_none"
        if gentler in OVERLOADS and part.type != FLAG and not part.type.is_many:
            hint = f"{hint[:-1]}, or write `{gentler}(...)`."
        return "zone-empty", message, hint
    suspects = [part.index] if isinstance(part, ir.Lookup | ir.Address) else part.parts if part else []
    named = [f"`{one.span.text}`" for one in suspects if one and getattr(one, "value", None) is None and one.span.text]
    if isinstance(part, ir.Lookup) and any(getattr(one, "local", None) is ir.ME for one in suspects):
        named = ["`me`"]
    if isinstance(part, ir.Apply) and "by" in part.function.params and isinstance(keys := part.args[-1], ir.Each):
        named = [f"`{keys.item.span.text}`"]
    if named == ["`me`"]:
        return (
            "no-such-player",
            "This needs `me`, but it is nobody's turn.",
            "Limit it to a phase that has turns.",
        )
    message = f"{' or '.join(named) or 'Something here'} is `none`, so it can't be used like this."
    example = f", as in `{named[0].strip('`')} != none and ...`" if len(named) == 1 else ""
    return (
        "none-used",
        message,
        f"It has no value here. Check that the rule is meant for this case, or test first{example}.",
    )
