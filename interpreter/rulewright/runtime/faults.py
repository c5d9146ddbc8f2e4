"""Turns a failure in compiled code into a RuleError that points at the designer's line."""

from __future__ import annotations

from ast import literal_eval
from collections import ChainMap
from collections.abc import Sequence
from itertools import groupby, islice
from types import FrameType, TracebackType
from typing import Any

from rulewright.compiler.lowered import Block
from rulewright.compiler.module import Module
from rulewright.compiler.writer import Env, Mark, innermost_mark, is_literal
from rulewright.language import slots
from rulewright.language.slots import Slots
from rulewright.language.values import Fault
from rulewright.model import ir
from rulewright.model.ruleset import Ruleset
from rulewright.problems import NOWHERE, Problem, RuleError, Span
from rulewright.runtime.wording import Wording

# Compiled code makes no checks that Python makes anyway: `none` is None, and the top of nothing is an IndexError.
FAILURES = (Fault, TypeError, IndexError, ValueError, ZeroDivisionError, RecursionError, MemoryError)
# The modules that take a rule's values unchecked. Such an error from anywhere else is the engine's own.
_HANDED_VALUES = (".values", ".builtins", ".geometry", ".pieces", ".control", ".table", ".chance")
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
    "cannot-sample": "No way was found to fill in the hidden pieces that keeps to the rules.",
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
    places = []
    trace, raised_in = error.__traceback__, ""
    while trace:
        raised_in = trace.tb_frame.f_globals.get("__name__", "")
        if isinstance(module := trace.tb_frame.f_globals.get("MODULE"), Module):
            places.append((module, trace.tb_frame, *_locate(module, trace)))
        trace = trace.tb_next
    is_the_rules_doing = places and (not raised_in or raised_in.endswith(_HANDED_VALUES))
    if not is_the_rules_doing and not isinstance(error, Fault | RecursionError | MemoryError):
        raise error
    chain = []
    if s[slots.PHASE]:
        phase = list(wording.ruleset.phases.values())[s[slots.PHASE] - 1]
        chain.append(_link(f"phase `{phase.name}`", phase.span))
    waiting = places[0][1].f_locals.get("k") if places else None
    trail: list[Span] = []  # the places that led here, outermost first
    while waiting:
        block = blocks[waiting[0]]
        trail.insert(0, block.span)
        chain[1:1] = [_link(block.routine.title, block.span)] * bool(block.routine.title)
        waiting = waiting[1]
    span, mark = wording.ruleset.span, None
    values: list[tuple[str, str]] = []
    for module, frame, at, mark in places:
        title = module.titles[frame.f_code.co_name]
        for inner, used_at in (*mark.inlined, ("", at)):
            chain += [_link(title, used_at)] * bool(title and used_at is not NOWHERE)
            trail.append(used_at)
            title = inner
        span = span if at is NOWHERE else at
        values = _values(module, frame, mark.env, s, wording) or values
    fault = RuleError(Problem(span, *_explain(error, mark)), _shortened(chain), values)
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


def _locate(module: Module, trace: TracebackType) -> tuple[Span, Mark]:
    line = module.lines[trace.tb_lineno - 1]
    _, _, start, end = next(islice(trace.tb_frame.f_code.co_positions(), trace.tb_lasti // 2, None))
    number = innermost_mark(" " * line.indent + line.text, start, end)
    mark = line.mark if number is None else module.marks[number]
    return mark.part.span if mark.part else line.span, mark


def _values(module: Module, frame: FrameType, env: Env, s: Slots, wording: Wording) -> list[tuple[str, str]]:
    held: dict[str, Any] = frame.f_locals
    found = {module.locals[name]: value for name, value in held.items() if name in module.locals}
    for local, (code, _) in env.items():
        if is_literal(code):
            found[local] = literal_eval(code)
        elif code in (named := ChainMap(held, module.namespace)):
            found[local] = named[code]
    return [
        (local.name, wording.value(s, local.type, value)[:200])
        for local, value in found.items()
        if local.name and not (local.name == "me" and value is None)
    ]


def _explain(error: Exception, mark: Mark | None) -> tuple[str, str, str]:
    part = mark.part if mark else None
    if isinstance(error, Fault):
        return error.code, error.message, error.hint
    if isinstance(error, RecursionError):
        return "endless", "Rules call each other too deeply.", "Shorten the chain."
    if isinstance(error, MemoryError):
        return "limit", "This needs more memory than there is.", "Build shorter lists."
    if isinstance(error, ZeroDivisionError):
        return "division-by-zero", "This divides by zero.", "Test the divisor first."
    if isinstance(error, IndexError | ValueError) and isinstance(part, ir.Apply) and part.function.on_empty:
        message = f"`{part.args[0].span.text}` is empty, so it has no {part.function.on_empty}."
        return "zone-empty", message, "Test that it isn't `empty(...)` first."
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
