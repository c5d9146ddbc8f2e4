"""Checks the statements that ask a player: `choose`, `target`, `choose one` and `may`."""

from __future__ import annotations

from rulewright.language import statements as st
from rulewright.language import syntax
from rulewright.language.builtins import dice, lists, numbers, picking, sets
from rulewright.language.definitions import definition_of
from rulewright.language.statements import Quantity, Script
from rulewright.language.types import FLAG, NUMBER, PLAYER, UNKNOWN, Type, list_of
from rulewright.model import build, ir, looking, lookup, sorts
from rulewright.model.abilities.checker import CheckedBlock, ScriptChecking
from rulewright.model.build import const, get, op, put, when
from rulewright.model.checking import as_list, unknown
from rulewright.model.definition_kinds import DefinitionKind
from rulewright.model.names import Domain, Scope
from rulewright.problems import NOWHERE, Span
from rulewright.source.nodes import Scalar

_YES_OR_NO = Type("word", "yes or no")


def pick(checker: ScriptChecking, statement: st.Pick, body: Script, scope: Scope) -> CheckedBlock:
    """Nobody is asked if there is nothing to choose, and then the body is left out."""
    span, is_one = statement.span, statement.quantity == Quantity.ONE
    among = _among(checker, statement, scope)
    item = among.type.item
    local = checker.local(statement.name, item if is_one or item == UNKNOWN else list_of(item), DefinitionKind.CHOICE)
    wanted = checker.noted(checker.read(statement.count, scope, NUMBER)) if statement.count else None
    who = _who(checker, statement.who, scope, span)
    inner = checker.block(body, scope.bind(local))
    otherwise = checker.block(statement.otherwise, scope).steps
    if UNKNOWN in (among.type, item):
        return CheckedBlock(inner.steps)
    steps: list[ir.Step] = []
    if statement.is_target and (rules := checker.names.abilities.components.get(item.name)) and rules.has_targetable:
        me = lookup.me(checker, scope, span)
        among = build.filtered(among, lambda one: ir.Use(NOWHERE, FLAG, f"{item}.targetable", me, (one,)))
    later = [need for need in inner.needs if local in need.free]
    if is_one and later:
        among = build.filtered(among, lambda one: build.letting([(local, one)], build.all_of(*later)))
    chooser = statement.who.text if statement.who else "me"
    hidden = None if statement.is_random else looking.looked_through(checker.names, among, chooser)
    enough = build.some(among)
    if statement.is_target and statement.quantity == Quantity.EXACTLY and wanted:
        enough = op(numbers.at_least, FLAG, build.count(among), wanted)
    is_needed = (
        statement.is_target and not statement.is_optional and statement.quantity in (Quantity.ONE, Quantity.EXACTLY)
    )
    needs: tuple[ir.Expr, ...] = (enough,) if is_needed and not _uses_chance(among) and not otherwise else ()
    if not (statement.is_optional or otherwise):
        needs += tuple(need for need in inner.needs if local not in need.free)
    if _uses_chance(among):
        steps.append(put(drawn := ir.Local("", among.type), among))
        among, enough, hidden = get(drawn), build.some(get(drawn)), get(drawn) if hidden else None
    if wanted and _uses_chance(wanted):
        steps.append(put(rolled := ir.Local("", NUMBER), wanted))
        wanted, enough = get(rolled), build.some(among)
    if hidden:
        steps += when(build.some(hidden), ir.Show(span, hidden, as_list(who)))
    asking: ir.Steps
    if statement.is_random:
        asking = (ir.Assign(span, get(local), _at_random(among, wanted, span)),)
    else:
        choice = ir.Choice(statement.name.span, local, _options(statement, among, wanted))
        prompt = _prompt(scope, span, _request(statement))
        checker.names.asked.append(local)
        ask = ir.Ask(statement.name.span, who, ir.Local("me", PLAYER), (choice,), (), prompt)
        asking = looking.while_looking(checker.names, hidden, who, ask) if hidden else (ask,)
        checker.names.abilities.note_move(local.name)
    checker.names.used.add(local)
    if statement.quantity in (Quantity.UP_TO, Quantity.ANY) and not otherwise:
        # To choose none is allowed, so having none to choose stops nothing.
        steps += (put(local, const([], local.type)), *when(enough, *asking), *inner.steps)
    else:
        chosen = build.exists(get(local)) if is_one else build.some(get(local))
        may_decline = statement.is_optional or statement.quantity in (Quantity.UP_TO, Quantity.ANY)
        if may_decline:
            steps += (put(local, const(None if is_one else [], local.type)), *when(enough, *asking))
            steps += when(chosen, *inner.steps, otherwise=otherwise)
        else:
            steps += when(enough, *asking, *inner.steps, otherwise=otherwise)
    return CheckedBlock(tuple(steps), needs)


def _note(checker: ScriptChecking, choice: ir.Local) -> None:
    checker.names.used.add(choice)
    checker.names.abilities.note_move(choice.name)


def _among(checker: ScriptChecking, statement: st.Pick, scope: Scope) -> ir.Expr:
    tree = sorts.parse_pieces(checker, statement.among, scope)
    if tree is None:
        return unknown(statement.span)
    if statement.quantity != Quantity.ONE:
        return checker.noted(checker.listed(tree, scope))
    return checker.noted(checker.source_of(syntax.Name(statement.name.span, statement.name.text), tree, scope))


def _uses_chance(expr: ir.Expr) -> bool:
    return any(map(ir.is_chance, ir.walk(expr)))


def _at_random(among: ir.Expr, wanted: ir.Expr | None, span: Span) -> ir.Expr:
    if wanted is None:
        return ir.Apply(span, among.type.item, definition_of(dice.random_item), (among,))
    return op(picking.first_few, among.type, ir.Apply(span, among.type, definition_of(dice.shuffled), (among,)), wanted)


def _options(statement: st.Pick, among: ir.Expr, wanted: ir.Expr | None) -> ir.Expr:
    if statement.quantity == Quantity.ONE:
        nothing = const(None, among.type.item)
        return op(lists.with_item, among.type, among, nothing) if statement.is_optional else among
    most = build.count(among)
    if wanted:
        least = build.either(op(numbers.less, FLAG, wanted, const(0)), const(0), wanted)
        most = build.either(op(numbers.less, FLAG, least, most), least, most)
    sizes = op(numbers.numbers, build.NUMBERS, const(0), most)
    if statement.quantity == Quantity.EXACTLY:
        sizes = build.listed(NUMBER, [const(0), most] if statement.is_optional else [most])
    return ir.Apply(statement.span, list_of(among.type), definition_of(sets.subsets), (sizes, among))


def _request(statement: st.Pick) -> str:
    count = statement.count.text if statement.count and statement.count.text.isdecimal() else ""
    size = {
        Quantity.ONE: "the",
        Quantity.EXACTLY: count or "the",
        Quantity.UP_TO: f"up to {count}" if count else "the",
        Quantity.ANY: "any number of",
    }[statement.quantity]
    return f"Choose {size} {statement.name.text.replace('_', ' ')}{', or none' * statement.is_optional}."


def _who(checker: ScriptChecking, who: Scalar | None, scope: Scope, span: Span) -> ir.Expr:
    return checker.noted(checker.read(who, scope, PLAYER)) if who else lookup.me(checker, scope, span)


def _prompt(scope: Scope, span: Span, request: str) -> ir.Template:
    piece = scope.locals.get("self")
    return ir.Template(span, (get(piece), f": {request}") if piece else (request,))


def modes(checker: ScriptChecking, statement: st.Modes, scope: Scope) -> CheckedBlock:
    """An option that lacks a target isn't offered."""
    span, options = statement.span, [checker.block(body, scope) for _, body in statement.options]
    offered = build.joined(
        *(
            build.either(build.all_of(*option.needs), const([at], build.NUMBERS), const([], build.NUMBERS))
            for at, option in enumerate(options, 1)
        )
    )
    is_one = statement.count == 1
    local = ir.Local("option", NUMBER if is_one else build.NUMBERS)
    among = offered
    if not is_one:
        size = build.either(
            op(numbers.less, FLAG, build.count(offered), const(statement.count)),
            build.count(offered),
            const(statement.count),
        )
        among = op(sets.subsets_of_size, list_of(build.NUMBERS), size, offered)
    meanings = tuple(f"{text.removesuffix('.')}." for text, _ in statement.options)
    listing = " ".join(f"({at}) {text}" for at, text in enumerate(meanings, 1))
    prompt = _prompt(scope, span, f"Choose {'one' if is_one else statement.count}: {listing}")
    who = _who(checker, statement.who, scope, span)
    choice = ir.Choice(span, local, among, meanings=meanings)
    sentence = (ir.MOVER, " takes option " if is_one else " takes options ", 0)
    checker.names.asked.append(local)
    steps: list[ir.Step] = [ir.Ask(span, who, ir.Local("me", PLAYER), (choice,), (), prompt, sentence)]
    _note(checker, local)
    for at, option in enumerate(options, 1):
        steps += when((build.equal if is_one else build.is_among)(const(at), get(local)), *option.steps)
    if not all(option.needs for option in options):
        return CheckedBlock(tuple(steps))
    return CheckedBlock(when(build.some(offered), *steps), (build.some(offered),))


def may(checker: ScriptChecking, statement: st.May, scope: Scope) -> CheckedBlock:
    """Nobody is asked about steps that lack a target or a requirement."""
    span, names = statement.span, checker.names
    inner, otherwise = checker.block(statement.body, scope), checker.block(statement.otherwise, scope)
    names.domains.setdefault(_YES_OR_NO, Domain(_YES_OR_NO, {0: "yes", 1: "no"}))
    local = ir.Local("answer", _YES_OR_NO)
    _note(checker, local)
    choice = ir.Choice(span, local, const([0, 1], list_of(_YES_OR_NO)))
    prompt = _prompt(scope, span, statement.question)
    who = _who(checker, statement.who, scope, span)
    checker.names.asked.append(local)
    ask = ir.Ask(span, who, ir.Local("me", PLAYER), (choice,), (), prompt, (ir.MOVER, " answers ", 0))
    asking = when(build.all_of(*inner.needs), ask, otherwise=(put(local, const(1, _YES_OR_NO)),))
    agreed = build.equal(get(local), const(0, _YES_OR_NO))
    return CheckedBlock((*asking, *when(agreed, *inner.steps, otherwise=otherwise.steps)))
