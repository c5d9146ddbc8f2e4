"""Checks changes to what a formula gives, such as `power(self) += 1`: in an aura, or as a step."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulewright.language import builtins, syntax
from rulewright.language import statements as st
from rulewright.language.builtins import lists, numbers
from rulewright.language.clauses import cut, outside_brackets
from rulewright.language.parser import is_step, parse
from rulewright.language.statements import Script
from rulewright.language.types import FLAG, NUMBER, UNKNOWN
from rulewright.model import build, ir
from rulewright.model.abilities.checker import ScriptChecking
from rulewright.model.ability_registry import Adjustment, BoundName, Guard
from rulewright.model.build import get
from rulewright.model.checking import as_list
from rulewright.model.names import Names, Scope, Signature
from rulewright.model.recorder import Namespace
from rulewright.problems import NOWHERE
from rulewright.source.nodes import Scalar

_FORM = "Write `aura: FORMULA(PIECES) += 1`, or `aura: KEYWORD(PIECES) = true`."


class WrittenChange(NamedTuple):
    formula: Signature
    args: tuple[syntax.Syntax, ...]
    step: syntax.Assign


def written_change(names: Names, tree: syntax.Syntax, scope: Scope) -> WrittenChange | None:
    """The parts of a step that sets a formula."""
    if not isinstance(tree, syntax.Assign):
        return None
    target = tree.target
    name, args = (target.target, target.args) if isinstance(target, syntax.Call) else (target, ())
    if isinstance(name, syntax.Field) and not args and name.name.text in _keywords(names):
        args, name = (name.base,), name.name
    if not isinstance(name, syntax.Name) or (not args and (name.text in scope.locals or name.text in names.values)):
        return None
    signature = names.signatures.get(name.text)
    if not signature or signature.kind != "formula":
        return None
    names.recorder.refer(name, Namespace.ROUTINE)
    return WrittenChange(signature, args, tree)


def _keywords(names: Names) -> list[str]:
    return [keyword for one in names.abilities.components.values() for keyword in one.keywords]


def subjects(checker: ScriptChecking, change: WrittenChange, scope: Scope) -> list[ir.Expr]:
    """What is in the brackets. Each may be one value, or a list of those that the change is for."""
    takes = change.formula.takes
    if len(change.args) > len(takes):
        usage = f"{change.formula.name}({', '.join(local.name for local in takes)})"
        message = f"`{change.formula.name}` doesn't take so many values."
        checker.problems.error(change.step.target.span, "wrong-arguments", message, f"Write `{usage}`.")
    pairs = zip(change.args, takes, strict=False)
    return [checker.noted(checker.one_or_many(arg, scope, local.type)) for arg, local in pairs]


def operand(checker: ScriptChecking, change: WrittenChange, scope: Scope) -> tuple[ir.Local, ir.Expr]:
    """What follows the sign, and the local that it knows as `so_far`."""
    step, gives = change.step, change.formula.gives(change.step.target.span)
    so_far = ir.Local("so_far", gives)
    scope = scope.bind(so_far)
    if step.operator != "=" and gives.is_many:
        return so_far, as_list(checker.noted(checker.one_or_many(step.value, scope, gives.item)))
    if step.operator != "=" and gives not in (NUMBER, UNKNOWN):
        message = f"`{change.formula.name}` gives {gives.phrase}, to which nothing can be added."
        checker.problems.error(step.span, "wrong-type", message, f"Write `{step.target.span.text} = ...`.")
        return so_far, checker.value(step.value, scope)
    return so_far, checker.noted(checker.want(step.value, scope, gives))


def adjustment(
    change: WrittenChange,
    given: Sequence[ir.Expr],
    guards: Sequence[Guard],
    so_far: ir.Local,
    value: ir.Expr,
    scope: Scope,
) -> Adjustment:
    step, takes, about = change.step, change.formula.takes, None
    guards, tests = list(guards), []
    for subject, param in zip(given, takes, strict=False):
        loop = next((g for g in guards if isinstance(g, BoundName) and g.is_loop and ir.is_var(subject, g.local)), None)
        if isinstance(loop, BoundName):  # there is no need to go through the list to find the one that is asked about
            at = guards.index(loop)
            guards[at : at + 1] = [build.is_among(get(param), loop.value), BoundName(loop.local, get(param))]
        elif subject.type.is_many and subject.type != param.type:
            tests.append(build.is_among(get(param), subject))
        else:
            tests.append(build.equal(get(param), subject))
            about = param if "self" in scope.locals and ir.is_var(subject, scope.locals["self"]) else about
    if not takes:
        tests.append(build.equal(get(ir.ME), get(scope.locals["me"])))
    # A condition may ask for this same formula of another piece, so it must not be tested for pieces at large.
    bound = {guard.local for guard in guards if isinstance(guard, BoundName)}
    early = [test for test in tests if bound.isdisjoint(test.free)]
    guards = [*early, *guards, *(test for test in tests if test not in early)]
    adds = step.operator != "=" and so_far.type == NUMBER and so_far not in value.free
    if adds:
        value = value if step.operator == "+=" else build.op(numbers.negate, NUMBER, value)
    elif so_far.type.is_many and step.operator != "=":
        value = build.op(
            lists.joined if step.operator == "+=" else lists.without_items, so_far.type, get(so_far), value
        )
    elif step.operator != "=":
        sign = builtins.builtin(step.operator[0], "number", "number")
        value = ir.Apply(step.span, NUMBER, sign, (get(so_far), value))
    return Adjustment(step.span, change.formula.name, about, tuple(guards), so_far, value, adds)


def aura(checker: ScriptChecking, script: Script, scope: Scope, guards: tuple[Guard, ...] = ()) -> Iterator[Adjustment]:
    """The changes in an aura, each with the conditions and loops that it is under."""
    for statement in script:
        match statement:
            case st.Conditional():
                test = checker.noted(checker.read(statement.condition, scope, FLAG))
                yield from aura(checker, statement.body, scope, (*guards, test))
                yield from aura(checker, statement.otherwise, scope, (*guards, build.negated(test)))
            case st.ForLoop():
                checker.names.recorder.enter(statement.binding, scope, "binding")
                tree = parse(statement.binding, "binding", checker.problems)
                if isinstance(tree, syntax.Binding):
                    local, source = checker.binding(tree.name, tree.source, scope)
                    loop = BoundName(local, checker.noted(source), is_loop=True)
                    yield from aura(checker, statement.body, scope.bind(local), (*guards, loop))
            case st.Bracketed():
                yield from aura(checker, statement.body, scope, guards)
            case Scalar() if (turned := in_front(statement)) is not statement:
                yield from aura(checker, (turned,), scope, guards)
            case Scalar():
                checker.names.recorder.enter(statement, scope, "step")
                line, pieces = with_pieces(statement)
                tree = parse(line, "step", checker.problems)
                if isinstance(tree, syntax.Let):
                    value = checker.noted(checker.value(tree.value, scope))
                    local = checker.local(tree.name, value.type)
                    scope, guards = scope.bind(local), (*guards, BoundName(local, value))
                elif tree and (found := _change(checker, tree, pieces, scope, guards)):
                    yield found
            case st.Unreadable():
                pass
            case _:
                checker.problems.error(statement.span, "wrong-kind", "An aura only changes what formulas give.", _FORM)


def in_front(line: Scalar) -> Scalar | st.Statement:
    """`CHANGE if C` as `if C: CHANGE`, and `CHANGE for NAME in LIST` as a loop."""
    loop = next(outside_brackets(r"\bfor\s+(?:each\s+)?(?=(\w+) in\b)", line.text), None)
    if loop and loop[1] in re.findall(r"\w+", line.text[: loop.start()]):
        return st.ForLoop(line.span, cut(line, loop.end()), (cut(line, 0, loop.start()),))
    test = next(reversed(list(outside_brackets(r"\bif\b", line.text))), None)
    if test and not is_step(line.text) and not any(outside_brackets(r"\belse\b", line.text[test.end() :])):
        return st.Conditional(line.span, cut(line, test.end()), (cut(line, 0, test.start()),), ())
    return line


def with_pieces(line: Scalar) -> tuple[Scalar, Scalar | None]:
    """The two parts of `power += 1 for other beasts`."""
    found = next(outside_brackets(r"\bfor\b", line.text), None)
    return (cut(line, 0, found.start()), cut(line, found.end())) if found else (line, None)


def _change(
    checker: ScriptChecking, tree: syntax.Syntax, pieces: Scalar | None, scope: Scope, guards: tuple[Guard, ...]
) -> Adjustment | None:
    change = written_change(checker.names, tree, scope)
    if change is None:
        _report_no_change(checker, tree)
        return None
    if pieces and change.args:
        hint = "To count them, write `count(...)`, as in `power(self) += count(other friendly beasts)`."
        checker.problems.error(
            pieces.span, "wrong-arguments", "The brackets say already what this change is for.", hint
        )
    elif pieces and (listed := checker.syntax_in(pieces, scope)):
        change = change._replace(args=(listed,))
    given = subjects(checker, change, scope)
    unnamed = [local for local in change.formula.takes if local.name not in scope.locals]
    so_far, value = operand(checker, change, scope.bind(*unnamed))
    _refuse_circle(checker, change.formula, given, (*guards, value))
    return adjustment(change, given, guards, so_far, value, scope)


def _refuse_circle(checker: ScriptChecking, formula: Signature, given: list[ir.Expr], rest: Sequence[Guard]) -> None:
    """Where an aura is sure to ask for the very value that is being worked out. Play would go round until it failed."""
    if len(given) != 1 or len(formula.takes) != 1:
        return

    def uses(expr: Guard) -> list[ir.Use]:
        parts = ir.walk(expr.value if isinstance(expr, BoundName) else expr)
        return [part for part in parts if isinstance(part, ir.Use) and part.formula == formula.name]

    subject, name = given[0], formula.name
    local = subject.local if isinstance(subject, ir.Var) else None
    if found := uses(subject) or [use for one in rest for use in uses(one) if local and ir.is_var(use.args[0], local)]:
        message = f"This aura changes `{name}`, so it can't depend on `{name}`."
        hint = "Test a printed field in its place, or leave the test out. After the `=`, write `so_far` for the value."
        checker.problems.error(subject.span if found[0].span is NOWHERE else found[0].span, "circular", message, hint)


def _report_no_change(checker: ScriptChecking, tree: syntax.Syntax) -> None:
    names = checker.names
    target = tree.target if isinstance(tree, syntax.Assign) else None
    name = (
        target.target
        if isinstance(target, syntax.Call)
        else target.name
        if isinstance(target, syntax.Field)
        else target
    )
    formulas = [one.name for one in names.signatures.values() if one.kind == "formula"]
    if isinstance(target, syntax.Field) and isinstance(tree, syntax.Assign):
        meant = target.name.text if target.name.text in formulas else "FORMULA"
        hint = f"Write `{meant}({target.base.span.text}) {tree.operator} {tree.value.span.text}`."
        hint += f" The formulas are: {', '.join(formulas[:12])}." * (meant == "FORMULA")
        checker.problems.error(target.span, "wrong-kind", "An aura changes a formula, and no field or counter.", hint)
    elif isinstance(name, syntax.Name):
        names.find(name, formulas, "formula")
    else:
        checker.problems.error(tree.span, "wrong-kind", "An aura only changes what formulas give.", _FORM)


def aura_scope(names: Names, script: Script, scope: Scope) -> Scope:
    """The scope, with the names of what each formula takes that the aura changes with no brackets."""
    for statement in script:
        if isinstance(statement, Scalar):
            signature = names.signatures.get(re.split(r"[\s=+-]", statement.text)[0])
            takes = signature.takes if signature and signature.kind == "formula" else ()
            scope = scope.bind(*(local for local in takes if local.name not in scope.locals))
        elif isinstance(statement, st.Conditional | st.ForLoop | st.Bracketed):
            scope = aura_scope(names, (*statement.body, *getattr(statement, "otherwise", ())), scope)
    return scope
