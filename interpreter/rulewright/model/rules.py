"""Reads the rules, checking each against everything that it hooks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from rulewright import limits
from rulewright.language.types import FLAG, NONE, UNKNOWN
from rulewright.model import ir
from rulewright.model.names import Scope
from rulewright.model.phases import during
from rulewright.model.recorder import Namespace
from rulewright.model.routines import Routines, section
from rulewright.model.ruleset import Hook, Rule
from rulewright.model.steps import StepChecker
from rulewright.source.nodes import Map, Scalar, as_map

_KINDS = ("before", "after", "instead_of", "adjusts")


def read_rules(checker: StepChecker, document: Map, routines: Routines) -> tuple[dict[str, Rule], tuple[Hook, ...]]:
    rules: dict[str, Rule] = {}
    hooks: dict[tuple[str, str], Hook] = {}
    for key, node in section(document, "rules"):
        body = as_map(node)
        kind = next((kind for kind in _KINDS if kind in body), None)
        if key.text in rules:
            checker.names.clash(key, f"the rule at {rules[key.text].span}")
        elif kind and checker.names.is_usable(key, "a rule"):
            targets = list(body.scalars(kind))
            rules[key.text] = Rule(key.text, checker.text(body), key.span, kind, tuple(t.text for t in targets))
            for target in targets:
                for hook in _hooks(checker, routines, key, body, kind, target):
                    hooks.setdefault((key.text, hook.target), hook)
    _check_chains(checker, hooks.values())
    return rules, tuple(hooks.values())


def _check_chains(checker: StepChecker, hooks: Iterable[Hook]) -> None:
    """Each of these rules wraps the one before, so that the code goes deeper with their number."""
    counts: Counter[str] = Counter()
    for hook in hooks:
        counts[hook.target] += hook.kind in ("instead_of", "adjusts")
        if hook.kind in ("instead_of", "adjusts") and counts[hook.target] == limits.RULES_ON_ONE + 1:
            message = f"`{hook.target}` has more than {limits.RULES_ON_ONE:,} `{hook.kind}` rules."
            checker.problems.error(hook.span, "limit", message, "Let one rule read the differences from a field.")


def _hooks(
    checker: StepChecker, routines: Routines, key: Scalar, body: Map, kind: str, target: Scalar
) -> Iterator[Hook]:
    """A rule on a group is a rule on each of its actions, which also knows the group's names for what they take."""
    _refer_to_target(checker, target)
    if not _can_hook(checker, kind, target):
        checker.names.recorder.postpone(partial(_check_without_target, checker, body))
        return
    signature = checker.names.signatures.get(target.text)
    for name in (signature and signature.actions) or (target.text,):
        action = routines.actions.get(name)
        takes = action.locals if action else signature.takes if signature else ()
        scope = replace(Scope().bind(*reversed(takes)), replaces=target.text if kind == "instead_of" else "")
        if kind != "instead_of":
            scope = scope.fixing(f"Use `instead_of`: set it there, and then call `{target.text}()`.", *takes)
        if signature and action and signature.kind == "group":
            scope = routines.in_group(scope, target.text, action.takes)
        yield _hook(checker, body, Hook(key.text, key.span, kind, name, takes, None), scope)


def _refer_to_target(checker: StepChecker, target: Scalar) -> None:
    phase = target.text.removeprefix("phases.")
    if phase == target.text:
        checker.names.recorder.refer(target, Namespace.ROUTINE)
    else:
        span = target.part(len(target.text) - len(phase), len(target.text))
        checker.names.recorder.refer(Scalar(phase, span), Namespace.PHASE)


def _check_without_target(checker: StepChecker, body: Map) -> None:
    scope = Scope()
    during(checker, body, checker.optional(body.get("if"), scope, FLAG))
    checker.read(body.get("to"), scope)
    checker.body(body, scope)


def _hook(checker: StepChecker, body: Map, hook: Hook, scope: Scope) -> Hook:
    so_far = value = None
    if hook.kind == "adjusts":
        so_far = ir.Local("so_far", checker.names.signatures[hook.target].gives(hook.span))
        scope = scope.bind(so_far)
        value = checker.read(body.get("to"), scope, so_far.type)
        if so_far.type.leaf == NONE and value.type.leaf not in (NONE, UNKNOWN):
            message = f"`{hook.target}` starts as nothing, so its type isn't known."
            checker.problems.error(value.span, "wrong-type", message, f"Give the formula `gives: {value.type}`.")
    condition = during(checker, body, checker.optional(body.get("if"), scope, FLAG))
    steps = checker.body(body, scope)
    waits = body.text("timing") == "when_settled"
    if waits and hook.kind != "after":
        message = "Only an `after` rule can wait until things have settled."
        checker.problems.error(body.entries["timing"].span, "bad-value", message, "Remove `timing`.")
    return replace(hook, condition=condition, steps=steps, so_far=so_far, value=value, when_settled=waits)


def _can_hook(checker: StepChecker, kind: str, target: Scalar) -> bool:
    names, adjusts = checker.names, kind == "adjusts"
    signature = names.signatures.get(target.text)
    if signature and (signature.kind == "formula") != adjusts:
        hint = "Use `before`, `after` or `instead_of`." if adjusts else "Use `adjusts`, with `to`."
        message = f"`{kind}` can't hook the {signature.kind} `{target.text}`."
        checker.problems.error(target.span, "wrong-kind", message, hint)
        return False
    if not signature and not adjusts and target.text in names.phases:
        message = f"`{target.text}` is a phase, and a rule names it differently."
        checker.problems.error(target.span, "unknown-name", message, f"Write `phases.{target.text}`.")
        return False
    known = [name for name, other in names.signatures.items() if (other.kind == "formula") == adjusts]
    if not adjusts:
        known += [f"phases.{name}" for name in names.phases] + ["turn"] * (kind != "instead_of")
    return names.find(target, known, "formula" if adjusts else "action, effect or phase")
