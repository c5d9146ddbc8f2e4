"""Checks `create` and `remove`, which take spare pieces from the box and put them back."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.language import statements as st
from rulewright.language.builtins import numbers, picking
from rulewright.language.types import FLAG, NUMBER, PLAYER, UNKNOWN, Type, list_of, zone_of
from rulewright.model import build, ir, lookup
from rulewright.model.abilities import lasting
from rulewright.model.abilities.checker import ScriptChecking
from rulewright.model.build import const, get, op, put, when
from rulewright.model.checking import contents
from rulewright.model.names import Names, Scope
from rulewright.model.recorder import Namespace
from rulewright.model.ruleset import Counter, Effect, Ruleset
from rulewright.problems import NOWHERE, Span, suggest
from rulewright.source.nodes import Scalar


def create(checker: ScriptChecking, statement: st.Create, scope: Scope) -> tuple[ir.Steps, Scope]:
    """It makes as many as there are spare pieces for, and as the zone has room for."""
    names, span = checker.names, statement.span
    count = checker.noted(checker.read(statement.count, scope, NUMBER)) if statement.count else const(1)
    zone = checker.noted(checker.read(statement.zone, scope, zone_of(UNKNOWN)))
    piece = zone.type.item
    made = checker.local(statement.keep_as, list_of(piece)) if statement.keep_as else ir.Local("", list_of(piece))
    after = scope.bind(made) if statement.keep_as else scope
    if piece.kind != "piece" or not (
        _is_known(checker, statement, piece, scope) and _has_box(checker, piece, span, statement)
    ):
        return (), after
    steps: list[ir.Step] = []
    declared, owner = None, None
    if isinstance(zone, ir.Address):
        declared = names.zones.get(zone.name)
        if zone.index:  # chance may pick it, and must do so once
            steps.append(put(index := ir.Local("", zone.index.type), zone.index))
            zone = ir.Address(zone.span, zone.type, zone.base, get(index), zone.name)
            owner = get(index) if index.type == PLAYER else None
    spares = _spares(checker, statement, piece, owner, scope)
    if spares is None:
        return (), after
    names.abilities.created.add(piece.name)
    if declared and declared.capacity is not None:
        room = op(numbers.subtract, NUMBER, const(declared.capacity), build.count(contents(zone)))
        steps.append(put(wanted := ir.Local("", NUMBER), count))
        count = build.either(op(numbers.less, FLAG, room, get(wanted)), room, get(wanted))
    one, move = ir.Local("", piece), ir.Move(span, get(made), zone, None, False)
    steps += (
        ir.Assign(span, get(made), op(picking.first_few, made.type, build.filtered(spares, names.box.holds), count)),
        ir.For(NOWHERE, one, get(made), (build.invoke(f"{piece}.afresh", get(one)),)),
        *when(build.some(get(made)), move),
    )
    steps += lasting.after_move(checker, move)
    if piece.name in names.abilities.when_created:
        me = lookup.me(checker, scope, span)
        steps.append(ir.For(NOWHERE, one, get(made), (ir.Invoke(span, f"{piece}.when_created", me, (get(one),)),)))
    return tuple(steps), after


def _is_known(checker: ScriptChecking, statement: st.Create, piece: Type, scope: Scope) -> bool:
    rows, what = checker.names.abilities.rows[piece.name], statement.what
    if not statement.is_copy and (row := statement.row_among(rows)):
        checker.names.recorder.refer(Scalar(row, what.span), Namespace.ITEM, piece)
    elif what.text in scope.locals:
        checker.names.recorder.refer_to_local(what, scope)
    if statement.is_copy or statement.row_among(rows) or _word_for_row(checker.names, statement, piece, scope):
        return True
    hint = suggest(what.text, rows, "Name a row of its table, or write `a copy of PIECE`.")
    if (what.text in scope.locals or "." in what.text) and not checker.names.box.pool:
        hint = (
            f"To pick the row in play, give `{piece}` a field of type `name`, and `choose` or `let` one of its words."
        )
    checker.problems.error(what.span, "unknown-name", f"There is no {piece} called `{what.text}`.", hint)
    return False


def _word_for_row(names: Names, statement: st.Create, piece: Type, scope: Scope) -> Type | None:
    """The type of a local that holds a row's name, as a `name` field does, if that is what is to be created."""
    local, rows = scope.locals.get(statement.what.text), names.abilities.rows[piece.name]
    if not local or local.type.kind != "word" or local.name in rows or names.box.pool:
        return None
    field = names.domains[piece].members.get(local.type.name)
    return local.type if field and list(names.domains[local.type].by_name) == list(rows) else None


def _has_box(checker: ScriptChecking, piece: Type, span: Span, statement: st.Create | st.Remove) -> bool:
    names, creates = checker.names, isinstance(statement, st.Create)
    if piece.name in names.box.zones and not (creates and names.sealed and piece.name not in names.abilities.created):
        return True
    message = f"No rule of this game ever {'creates' if creates else 'removes'} {piece.phrase}."
    hint = "Leave this out."
    if creates and not names.sealed:
        message, hint = f"There are no spare pieces for copies of {piece.phrase}.", f"Give `{piece}` a `copy_limit`."
    checker.problems.error(span, "not-in-game", message, hint)
    return False


def _spares(
    checker: ScriptChecking, statement: st.Create, piece: Type, owner: ir.Expr | None, scope: Scope
) -> ir.Expr | None:
    """A piece that is created in a player's zone is that player's own."""
    names, many = checker.names, list_of(piece)
    seats: list[int | None] = [None]
    if piece.name in names.abilities.per_player:
        seats, owner = [*range(names.seats)], owner or lookup.me(checker, scope, statement.span)
    else:
        owner = const(0)
    if not statement.is_copy and (word := _word_for_row(names, statement, piece, scope)):
        spares = [names.box.spares(piece.name, row, seat) for row in names.domains[word].by_name for seat in seats]
        chosen = checker.noted(checker.read(statement.what, scope, word))
        return build.table(spares, many, build.added(op(numbers.multiply, NUMBER, chosen, const(len(seats))), owner))
    if not statement.is_copy:
        row = statement.row_among(names.abilities.rows[piece.name])
        return build.table([names.box.spares(piece.name, row, seat) for seat in seats], many, owner)
    original = checker.noted(checker.read(statement.what, scope, piece))
    if original.type == UNKNOWN:
        return None
    key = "spares", piece
    if key not in names.tables:
        names.tables[key] = [names.box.spares(piece.name, one.row, seat) for one in names.pieces for seat in seats]
    number = op(numbers.multiply, NUMBER, original, const(len(seats)))
    return build.table(names.tables[key], many, build.added(number, owner))


def remove(checker: ScriptChecking, statement: st.Remove, pieces: ir.Expr) -> ir.Step | None:
    piece = pieces.type.leaf
    if piece.kind != "piece" or not _has_box(checker, piece, statement.span, statement):
        return None
    return ir.Move(statement.span, pieces, checker.names.box.address(piece, statement.span), None, False)


def afresh(ruleset: Ruleset, names: Names) -> Iterator[Effect]:
    """For each component that is created, the effect that gives a piece's counters their first values."""
    for name in sorted(names.abilities.created):
        piece, steps = ir.Local("", Type("piece", name)), []
        for start in ruleset.starts:
            if isinstance(start.stored, Counter) and start.stored.per == piece.type and start.subject:
                counter = lookup.stored(start.stored, get(piece), NOWHERE)
                assert isinstance(counter, ir.Read)
                steps.append(put(counter, build.letting([(start.subject, get(piece))], start.value)))
        yield Effect(f"{name}.afresh", "", ruleset.components[name].span, (piece,), tuple(steps))
