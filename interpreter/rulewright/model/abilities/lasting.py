"""Checks the steps that start something that lasts: a change to a formula, an aura, or a trigger that waits."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rulewright.language import statements as st
from rulewright.language.types import PLAYER, UNKNOWN
from rulewright.model import build, ir, lookup
from rulewright.model.abilities import changes, events, ledger
from rulewright.model.abilities.changes import WrittenChange
from rulewright.model.abilities.checker import CheckedBlock, ScriptChecking
from rulewright.model.abilities.ledger import Ledger
from rulewright.model.ability_registry import Adjustment, BoundName, Lasting, Reaction
from rulewright.model.build import get, put, when
from rulewright.model.checking import as_list
from rulewright.model.names import Names, Scope
from rulewright.model.scope import Duration
from rulewright.problems import NOWHERE, Span
from rulewright.source.nodes import Scalar


def is_possible(checker: ScriptChecking, span: Span) -> bool:
    """States have a ledger only if a component has abilities, and a test or a position can't add to the rules."""
    if checker.names.sealed:
        message, hint = "Only the game's own rules can start something that lasts.", "Play the card that does it."
    elif not checker.names.abilities.components:
        message = "This game keeps no changes that last, since none of its components has `in_play`."
        hint = "Give the component `in_play: ZONE`, the zone in which its pieces' abilities work."
    else:
        return True
    checker.problems.error(span, "not-in-game", message, hint)
    return False


def _with_own_me(checker: ScriptChecking, scope: Scope, span: Span) -> tuple[ir.Assign, Scope]:
    """What lasts is worked out later, when another player may be acting."""
    me = ir.Local("me", PLAYER)
    return put(me, lookup.me(checker, scope, span)), scope.bind(me)


def until(checker: ScriptChecking, statement: st.Until, scope: Scope) -> CheckedBlock:
    if not is_possible(checker, statement.span):
        return CheckedBlock()
    me, scope = _with_own_me(checker, scope, statement.span)
    ends = [one for event in statement.events for one in events.reactions(checker, event, (), scope)]
    steps, anchor = [me], None
    if statement.leaves:
        piece = checker.noted(checker.read(statement.leaves, scope))
        if piece.type.name not in checker.names.abilities.components and piece.type != UNKNOWN:
            message = f"`{statement.leaves.text}` is {piece.type.phrase}, which is never in play."
            checker.problems.error(piece.span, "wrong-type", message, "Name one piece, such as `self`.")
        steps.append(put(anchor := ir.Local("", piece.type), piece))
    lasts = Duration(tuple(replace(one, ends=True) for one in ends), anchor, tuple(scope.locals.values()))
    inner = checker.block(statement.body, replace(scope, lasts=lasts))
    needs = (build.letting([(scope.locals["me"], me.value)], need) for need in inner.needs)
    return CheckedBlock((*steps, *inner.steps), tuple(needs))


def ability(checker: ScriptChecking, statement: st.Ability, scope: Scope) -> ir.Steps:
    """A trigger or an aura among steps."""
    span = statement.span
    if isinstance(statement, st.OwnAction | st.WhileIn):
        hint = "Put it in a field of the type `abilities`. To give it to another piece, make it a keyword's."
        checker.problems.error(span, "wrong-kind", "This is an ability, but steps are needed here.", hint)
        return ()
    if not scope.lasts and not (isinstance(statement, st.Trigger) and statement.is_once):
        next_time = f"`once {span.text}:` for the next time alone, or " * isinstance(statement, st.Trigger)
        hint = f"Write {next_time}`until end of turn: {span.text}: ...`. For an ability that the piece always has, "
        hint += "use a field of the type `abilities`, and start a new line."
        checker.problems.error(span, "wrong-kind", "This is among steps, so it must say how long it lasts.", hint)
        return ()
    if not is_possible(checker, span):
        return ()
    me, scope = _with_own_me(checker, scope, span)
    if isinstance(statement, st.Aura):
        inside = changes.aura_scope(checker.names, statement.body, scope)
        return me, *_start(checker, span, scope, [], list(changes.aura(checker, statement.body, inside)))
    found = events.reactions(checker, statement.event, statement.body, scope)
    return me, *_start(checker, span, scope, [replace(one, ends=statement.is_once) for one in found], [])


def is_change(checker: ScriptChecking, change: WrittenChange, scope: Scope) -> bool:
    """Whether setting a formula means anything here. It needs a piece to last with, or else an `until`."""
    components = checker.names.abilities.components
    return bool(scope.lasts) or any(local.type.name in components for local in change.formula.takes)


def change(checker: ScriptChecking, written: WrittenChange, scope: Scope) -> ir.Steps:
    """Whom it is for and how much it is are settled now. It ends at the latest when its piece leaves play."""
    span, takes = written.step.span, written.formula.takes
    if not is_possible(checker, span):
        return ()
    if len(written.args) < len(takes):
        usage = f"{written.formula.name}({', '.join(local.name for local in takes)})"
        hint = f"Write `{usage}`, or for any that may come, `until end of turn: aura: {span.text} if ...`."
        checker.problems.error(written.step.target.span, "wrong-arguments", "This doesn't say what it is for.", hint)
        return ()
    me, scope = _with_own_me(checker, scope, span)
    given = changes.subjects(checker, written, scope)
    each = [ir.Local("", local.type) for local in takes]
    named = scope
    for local, param in zip(each, takes, strict=True):
        named = named if param.name in scope.locals else named.alias(param.name, local)
    so_far, value = changes.operand(checker, written, named)
    steps: list[ir.Step] = []
    kept = list(each)
    if so_far not in value.free and ledger.can_keep(value.type) and not isinstance(value, ir.Const):
        kept.append(ir.Local("", value.type))
        steps.append(put(kept[-1], value))
        value = get(kept[-1])
    adjustment = changes.adjustment(written, list(map(get, each)), (), so_far, value, scope)
    anchor = next((local for local in each if local.type.name in checker.names.abilities.components), None)
    for_good = scope.lasts and not (scope.lasts.ends or scope.lasts.anchor)
    steps += _start(checker, span, scope, [], [adjustment], None if for_good else anchor, kept)
    for local, subject in reversed(list(zip(each, given, strict=False))):
        if subject.type.is_many and subject.type != local.type:
            steps = [ir.For(NOWHERE, local, subject, tuple(steps))]
        else:
            steps = [put(local, subject), *steps]
    return me, *steps


def end(checker: ScriptChecking, statement: st.EndChanges, pieces: ir.Expr) -> ir.Steps:
    piece = checker.noted(pieces).type.leaf
    if not is_possible(checker, statement.span) or piece.kind != "piece":
        return ()
    if piece.name not in checker.names.abilities.components:
        message = f"Nothing lasts with {piece.phrase}, which is never in play."
        checker.problems.error(pieces.span, "wrong-type", message, f"Give `{piece}` the key `in_play`.")
        return ()
    checker.names.abilities.ends_changes = True
    return (ir.Invoke(statement.span, ledger.END, get(ir.ME), (as_list(pieces),)),)


def once_per(checker: ScriptChecking, statement: st.OncePer, scope: Scope) -> CheckedBlock:
    """For each piece, or in steps that belong to none, for each player."""
    inner = checker.block(statement.body, scope)
    if not is_possible(checker, statement.span):
        return inner
    registry, book = checker.names.abilities, Ledger(checker.names)
    piece = scope.locals.get("self")
    site = _new_site(checker)
    registry.once_steps.append(site.number)
    is_renewed = statement.period == "turn"
    site.captured = (piece or scope.locals["me"],)
    entry = book.packed(site.number, site.captured, (get(piece) if piece and is_renewed else None, None))
    if registry.is_live and is_renewed:
        registry.reactions.append((site, Reaction(statement.span, "before", "turn", (), None, None, (), ends=True)))
        registry.has_anchors |= bool(piece)
    unused = build.negated(book.holds(entry))
    steps = when(build.all_of(unused, *inner.needs), build.invoke(ledger.ADD, *entry), *inner.steps)
    return CheckedBlock(steps, (unused, *inner.needs))


def _new_site(checker: ScriptChecking) -> Lasting:
    checker.names.abilities.lasting_steps += 1
    return Lasting(checker.names.abilities.lasting_steps)


def _start(
    checker: ScriptChecking,
    span: Span,
    scope: Scope,
    reactions: list[Reaction],
    adjustments: list[Adjustment],
    anchor: ir.Local | None = None,
    more: Sequence[ir.Local] = (),
) -> ir.Steps:
    """Registers what lasts, and gives the step that makes its entry."""
    registry, site, lasts = checker.names.abilities, _new_site(checker), scope.lasts
    reactions = [*reactions, *(one for one in (lasts.ends if lasts else ()) if isinstance(one, Reaction))]
    used: dict[ir.Local, None] = {}
    for reaction in reactions:
        used |= {one: None for one in build.locals_in(reaction.condition, *reaction.steps) if one not in reaction.takes}
    for one in adjustments:
        guards = (guard.value if isinstance(guard, BoundName) else guard for guard in one.guards)
        takes = checker.names.signatures[one.formula].takes
        used |= {local: None for local in build.locals_in(one.value, *guards) if local not in takes}
    known = {*scope.locals.values(), *more, *(lasts.locals if lasts else ())} - {ir.ME}
    site.captured = tuple(local for local in used if local in known)
    a_list = next((local for local in site.captured if ledger.is_pile(local.type)), None)
    for local in (local for local in site.captured if not ledger.can_keep(local.type) and local is not a_list):
        message = f"This happens later, and can't remember `{local.name}`, which is {local.type.phrase}."
        hint = f"Start it for each item, as in `for one in {local.name}: {span.text}: ...`."
        checker.problems.error(span, "wrong-type", message, hint)
    anchors = [get(one) if one else None for one in (anchor, lasts.anchor if lasts else None)]
    if registry.is_live:
        registry.reactions += ((site, one) for one in reactions)
        registry.adjustments += ((site, one) for one in adjustments)
        registry.has_anchors |= any(anchors)
    entry = Ledger(checker.names).packed(site.number, site.captured, anchors)
    return (ir.Invoke(span, ledger.ADD, get(ir.ME), tuple(entry)),)


def after_move(checker: ScriptChecking, step: ir.Step | None) -> ir.Steps:
    """Changes end as soon as their pieces leave play."""
    components = checker.names.abilities.components
    if not isinstance(step, ir.Move | ir.Draw) or not (component := components.get(step.zone.type.item.name)):
        return ()
    source = step.source if isinstance(step, ir.Draw) else step.pieces.address if ir.is_zone(step.pieces) else None
    out_of_play = checker.names.zones.keys() - {zone.name for zone in component.in_play}
    if all(isinstance(zone, ir.Address) and zone.name in out_of_play for zone in (source, step.zone)):
        return ()
    return (build.invoke(ledger.TIDY),)


def change_instead(names: Names, piece: ir.Expr) -> str:
    """The hint for a step that sets a printed field."""
    keywords = names.abilities.components[piece.type.name].keywords
    for name, one in names.signatures.items():
        if one.kind == "formula" and name not in keywords and [local.type for local in one.takes] == [piece.type]:
            example = f"{name}({piece.span.text}) += 1"
            return f"What is printed never changes. Change the formula that uses it, as in `{example}`."
    return ""


def refuse_counter(checker: ScriptChecking, step: ir.Step | None, line: Scalar) -> None:
    """Under `until`, a counter would seem to go back by itself."""
    if isinstance(step, ir.Assign) and isinstance(step.target, ir.Read):
        message = f"`{step.target.span.text}` is a counter, and only a change to a formula can last for a time."
        hint = f"To change it for good, put `{line.text}` before the `until`. To undo it, add `once after turn: ...`."
        checker.problems.error(step.span, "not-changeable", message, hint)
