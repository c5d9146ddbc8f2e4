"""Checks the event that a trigger waits for, and the trigger's steps in its scope."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from rulewright.language import statements as st
from rulewright.language.script_slips import HintNames
from rulewright.language.statements import Script
from rulewright.language.types import FLAG, PLAYER, STEPS, UNKNOWN
from rulewright.model import build, ir, sorts
from rulewright.model.abilities.checker import ScriptChecking
from rulewright.model.ability_registry import EventTarget, Reaction
from rulewright.model.build import get
from rulewright.model.names import Names, Scope
from rulewright.model.recorder import Namespace
from rulewright.model.ruleset import Component
from rulewright.source.nodes import Scalar
from rulewright.spelling import nearest


def event_names(names: Names) -> Iterator[str]:
    """Each effect and action, with the name of the piece that it is about if that is known, as in `die(unit)`."""
    for name, signature in names.signatures.items():
        if signature.kind != "formula":
            piece = next((local.name for local in signature.takes if local.type.kind == "piece"), "")
            yield f"{name}({piece})" if piece else name


def names_for_hints(names: Names, component: Component) -> HintNames:
    return HintNames(list(event_names(names)), [name for name, one in component.fields.items() if one.type == STEPS])


def with_actor(names: Names, scope: Scope) -> Scope:
    """`actor` is the player who was `me` before the piece's holder took that name."""
    return scope if "actor" in names.values or "actor" in names.signatures else scope.alias("actor", ir.ME)


def reactions(checker: ScriptChecking, event: st.Event, body: Script, outer: Scope) -> Iterator[Reaction]:
    """`outer` has `me` as a local of its own, so that `actor` can be the player that the event is handed."""
    names = checker.names
    name = _name_of(checker, event)
    for target in _targets(names, name):
        scope = with_actor(names, outer)
        given = {known: local for known, local in target.scope.locals.items() if known not in ("me", "self")}
        scope = replace(
            scope, locals=scope.locals | given, replaces=name if event.kind == "instead_of" else "", lasts=None
        )
        if event.kind != "instead_of":
            scope = scope.fixing(f"Use `instead_of`: set it there, and then call `{name}()`.", *target.takes)
        about, tests = _values(checker, event, target, replace(outer, lasts=None))
        if event.whose:
            tests.append(_is_whose(names, event.whose, outer.locals["me"]))
        if event.condition:
            tests.append(checker.noted(checker.read(event.condition, scope, FLAG)))
        steps = checker.block(body, scope).steps
        names.abilities.written += steps
        piece = outer.locals.get("self")
        if body and piece and piece.type.kind == "piece" and piece.type.name in names.abilities.when_triggered:
            me = get(outer.locals["me"])
            steps = ir.Invoke(event.span, f"{piece.type}.when_triggered", me, (get(piece),)), *steps
        condition = build.all_of(*tests) if tests else None
        yield Reaction(event.span, event.kind, target.name, target.takes, about, condition, steps)


def _name_of(checker: ScriptChecking, event: st.Event) -> str:
    """As a rule would write it, or nothing if there is no such event. A phase needs no `phases.` before it."""
    names, name = checker.names, event.name
    signature, phase = names.signatures.get(name.text), name.text.removeprefix("phases.")
    if signature and signature.kind != "formula":
        names.recorder.refer(name, Namespace.ROUTINE)
        return name.text
    if phase in names.phases:
        names.recorder.refer(Scalar(phase, name.part(len(name.text) - len(phase), len(name.text))), Namespace.PHASE)
        return f"phases.{phase}"
    if signature:
        message = f"`{name.text}` is a formula, which is no event."
        checker.problems.error(
            name.span, "wrong-kind", message, f"Write `aura: {name.text}(PIECES) += 1` to change it."
        )
    elif name.text == "turn" and event.kind == "instead_of":
        message = "Nothing can take the place of a whole turn."
        checker.problems.error(name.span, "wrong-kind", message, "Write `before turn: leave turn`.")
    else:
        known = [other for other, one in names.signatures.items() if one.kind != "formula"]
        known += ["turn", *names.phases]
        if name.text in known:
            return name.text
        if name.text not in names.broken:
            hint = (
                f"Did you mean `{meant}`?"
                if (meant := nearest(name.text, known))
                else f"Choose from: {', '.join(known[:50])}."
            )
            checker.problems.error(name.span, "unknown-name", f"There is no event called `{name.text}`.", hint)
    return ""


def _targets(names: Names, name: str) -> list[EventTarget]:
    if name in names.signatures:
        return list(names.abilities.targets_of(name))
    return [EventTarget(name, (), Scope())] if name else []


def _values(
    checker: ScriptChecking, event: st.Event, target: EventTarget, scope: Scope
) -> tuple[ir.Local | None, list[ir.Expr]]:
    """What is in the brackets must be the event's own values, in order. One that repeats its name may be anything."""
    if len(event.values) > len(target.takes):
        takes = ", ".join(local.name for local in target.takes)
        hint = f"It has `{takes}`." if takes else "Leave the brackets out."
        message = f"`{event.name.text}` doesn't have so many values."
        checker.problems.error(event.values[-1].span, "wrong-arguments", message, hint)
    about, tests = None, []
    for value, local in zip(event.values, target.takes, strict=False):
        is_own_name = value.text == local.name and value.text not in scope.locals
        if is_own_name:
            if local.name in target.scope.locals:
                checker.names.recorder.refer_to_local(value, target.scope)
            continue
        is_piece = local.type.kind == "piece"
        if not (tree := sorts.parse_pieces(checker, value, scope) if is_piece else checker.syntax_in(value, scope)):
            continue
        given = checker.noted(checker.one_or_many(tree, sorts.describing(tree, local, scope), local.type))
        if value.text == "self" and given.type == local.type and about is None:
            about = local
        if given.type != UNKNOWN:
            is_one = given.type == local.type or not given.type.is_many
            tests.append((build.equal if is_one else build.is_among)(get(local), given))
    return about, tests


def _is_whose(names: Names, whose: str, me: ir.Local) -> ir.Expr:
    if whose == "my":
        return build.equal(get(ir.ME), get(me))
    teams = list(names.teams or range(names.seats))
    sides = [build.table(teams, PLAYER, get(local)) for local in (ir.ME, me)]
    return build.all_of(build.exists(get(ir.ME)), build.exists(get(me)), build.unequal(*sides))
