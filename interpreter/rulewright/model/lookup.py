"""What a bare name means: a local, something declared, a built-in, a number or a word."""

from __future__ import annotations

import re
from dataclasses import replace

from rulewright import limits
from rulewright.language import builtins, slots, syntax
from rulewright.language.types import FLAG, NONE, NUMBER, PLAYER, TEXT, UNKNOWN, Type, common, list_of, zone_of
from rulewright.model import ir
from rulewright.model.board_calls import cells_in_use
from rulewright.model.cell_names import say_whose
from rulewright.model.checking import BUILT_IN_NAMES, Checking, unknown
from rulewright.model.names import Names, Scope
from rulewright.model.recorder import Namespace
from rulewright.model.recovery import is_heard
from rulewright.model.ruleset import Board, Counter, Option, Zone
from rulewright.problems import Span, suggest
from rulewright.source.cells import is_a_sheet
from rulewright.spelling import nearest

PLAYERS = list_of(PLAYER)
_LITERALS = {"true": (FLAG, True), "false": (FLAG, False), "none": (NONE, None)}


def resolve(checker: Checking, name: syntax.Name, scope: Scope, hint: Type | None) -> ir.Expr:
    names, text, span = checker.names, name.text, name.span
    expected = hint and (hint.item.leaf if hint.is_many else hint)
    if hint and hint.kind == "zone":
        expected = None  # a zone is never a bare word, whatever it holds
    word = _word(names, name, scope, expected) if expected else None
    if hint and hint.is_goods and text.isdecimal() and not word:
        expected = None  # a number that lacks its good
    value = _value(checker, name, scope)
    if word:
        _refer_to_item(names, name, word)
    elif value:
        _refer_to_value(names, name, scope)
    if word and value and common(word.type, value.type):
        message = f"`{text}` could be {word.type.phrase} of that name, or the value called `{text}`."
        checker.problems.error(span, "ambiguous-name", message, "Rename one of them.")
        return unknown(span)
    if found := word or value:
        return found
    if text in _LITERALS:
        return ir.Const(span, *_LITERALS[text])
    if text.isdecimal() and not (expected and expected.kind in ("word", "cell")):
        return number(checker, span, text)
    if text in names.broken or expected == UNKNOWN:
        _refer_to_value(names, name, scope)
        return unknown(span)
    words = [word for type_ in names.domains if (word := _word(names, name, scope, type_))]
    if any(word.type.kind != "piece" for word in words):  # a cell is meant before the card that is named after it
        words = [word for word in words if (word.type, text) not in names.named_after]
    if len(pieces := [word for word in words if word.type.kind != "word"]) == 1 and pieces[0].type.kind == "piece":
        words = pieces  # a row's name is its piece before it is its word
    if len(words) == 1 and not text.isdecimal():
        _refer_to_item(names, name, words[0])
        return words[0]
    _refer_to_value(names, name, scope)
    if len(words) > 1 and not expected:
        message = f"`{text}` could be {' or '.join(word.type.phrase for word in words)}."
        checker.problems.error(span, "ambiguous-name", message, "Compare it with a value, or give a `type`.")
    elif is_heard(names.problems):
        _report_unknown(checker, name, scope, expected)
    return unknown(span)


def row_named_after(names: Names, tree: syntax.Syntax, scope: Scope) -> Type | None:
    """The type of the piece, if this is the bare name of a row of `one_for_each`, which its word or cell has too."""
    if not isinstance(tree, syntax.Name) or any(
        tree.text in one for one in (scope.locals, names.values, names.signatures)
    ):
        return None
    types = [type_ for type_ in names.domains if (type_, tree.text) in names.named_after]
    return types[0] if len(types) == 1 else None


def _refer_to_item(names: Names, name: syntax.Name, item: ir.Const) -> None:
    """The name of one of several copies, such as `copper_2`, starts with that of its row."""
    if names.recorder.is_on:
        row = names.domains[item.type].labels[item.value]
        span = name.span if row == name.text else name.span._replace(end=name.span.start + len(row))
        names.recorder.refer(syntax.Name(span, row), Namespace.ITEM, item.type)


def _refer_to_value(names: Names, name: syntax.Name, scope: Scope) -> None:
    if not names.recorder.is_on:
        return
    signature = names.signatures.get(name.text)
    if name.text in scope.locals:
        names.recorder.refer_to_local(name, scope)
    elif name.text in names.values:
        names.recorder.refer(name, Namespace.VALUE)
    elif name.text in BUILT_IN_NAMES and not (signature and signature.kind == "formula" and not signature.takes):
        names.recorder.refer(name, Namespace.BUILT_IN)
    else:
        names.recorder.refer(name, Namespace.ROUTINE if signature else Namespace.VALUE)


def number(checker: Checking, span: Span, digits: str) -> ir.Expr:
    if len(digits) > 30 or not limits.NUMBER_MIN <= int(digits) <= limits.NUMBER_MAX:
        hint = f"Numbers run up to {limits.NUMBER_MAX:,} either way."
        checker.problems.error(span, "overflow", "This number is too big.", hint)
        return unknown(span)
    return ir.Const(span, NUMBER, int(digits))


def every(checker: Checking, tree: syntax.Every, scope: Scope) -> ir.Expr:
    names = checker.names
    if not names.find(
        tree.kind, [name for name, type_ in names.types.items() if type_ in names.domains], "type", Namespace.TYPE
    ):
        return unknown(tree.span)
    type_ = names.types[tree.kind.text]
    if type_.kind in ("player", "cell"):
        hint = f"`{type_}` by itself is the list of its cells."
        hint = "Write `players` for those still in, or `seats` for all." if type_ == PLAYER else hint
        checker.problems.error(tree.span, "wrong-kind", "`every` lists only pieces and words.", hint)
        return unknown(tree.span)
    if not names.domains[type_].labels and type_.name in names.in_play and not names.size:
        not_fixed(checker, tree.span)
        return unknown(tree.span)
    everything = ir.Const(tree.span, list_of(type_), names.all_values(type_))
    if (rows := names.members.get(tree.kind.text)) is not None:
        wanted = set(rows)
        everything = replace(everything, value=[one for one in everything.value if names.pieces[one].row in wanted])
    return _in_the_game(checker, everything, scope) if type_.kind == "piece" else everything


def _in_the_game(checker: Checking, pieces: ir.Const, scope: Scope) -> ir.Expr:
    """Those that are not in the box. Before play, that is all but the spare ones."""
    names, component = checker.names, pieces.type.item.name
    if "me" in scope.locals:
        return names.box.those_outside(pieces) if component in names.box.zones else pieces
    if component == names.box.pool:
        not_fixed(checker, pieces.span)
        return unknown(pieces.span)
    used = [piece for piece in pieces.value if not names.pieces[piece].is_boxed] if names.box.spare_pieces else None
    return pieces if used is None else ir.Const(pieces.span, pieces.type, used)


def not_fixed(checker: Checking, span: Span) -> None:
    message = f"This must be known before play begins, but `{span.text}` isn't."
    checker.problems.error(span, "not-fixed", message, "Use numbers, earlier options and `count(players)`.")


def stored(thing: Zone | Counter, index: ir.Expr | None, span: Span) -> ir.Expr:
    """A zone, or the value of a counter."""
    if isinstance(thing, Zone):
        return ir.Address(span, zone_of(thing.holds), thing.base, index, thing.name)
    address = ir.Address(span, thing.type, thing.base, index, thing.name)
    if thing.position:
        return ir.Apply(span, NUMBER, builtins.TIMES_IN, (thing.position, ir.Read(span, thing.type, address)))
    return ir.Read(span, thing.type, address, secret=thing.seen_by != "everyone")


def me(checker: Checking, scope: Scope, span: Span) -> ir.Expr:
    local = scope.locals.get("me")
    if local is None:
        not_fixed(checker, span)
        return unknown(span)
    checker.names.used.add(local)
    return ir.var(local, span)


def _word(names: Names, name: syntax.Name, scope: Scope, type_: Type) -> ir.Const | None:
    domain = names.domains.get(type_)
    if domain is None:
        return None
    value = domain.by_name.get(name.text)
    if value is None and type_.kind == "piece" and scope.aliases.get(name.text) in domain.labels:
        value = scope.aliases[name.text]
    return None if value is None else ir.Const(name.span, type_, value)


def _value(checker: Checking, name: syntax.Name, scope: Scope) -> ir.Expr | None:
    names, text, span = checker.names, name.text, name.span
    if local := scope.locals.get(text):
        names.used.add(local)
        return ir.var(local, span)
    match names.values.get(text):
        case Option() as option:
            return ir.Const(span, option.type, option.value)
        case Board(per_player=True) as board:
            return say_whose(checker, board, span, text)
        case Board(grows=True) as board if "me" in scope.locals:
            return cells_in_use(names, board, span)
        case Board() as board:
            cell = Type("cell", board.name)
            return ir.Const(span, list_of(cell), names.all_values(cell))
        case Zone() | Counter() as thing:
            return stored(thing, None, span)
    signature = names.signatures.get(text)
    if signature and signature.kind == "formula" and not signature.takes:
        return ir.Use(span, signature.gives(span), text, me(checker, scope, span), ())
    return _built_in(checker, text, scope, span) if text in BUILT_IN_NAMES else None


def _built_in(checker: Checking, text: str, scope: Scope, span: Span) -> ir.Expr:
    names = checker.names
    seats = list(range(names.seats))
    everyone = names.all_values(PLAYER)
    teams = [*(names.teams or seats), *(-player for player in everyone[names.seats :])]
    match text:
        case "me":
            return me(checker, scope, span)
        case "active":
            return ir.slot(slots.ACTIVE, PLAYER, span)
        case "turn_order":
            return ir.slot(slots.ORDER, PLAYERS, span)
        case "up_next":
            return ir.Apply(span, PLAYER, builtins.UP_NEXT, ())
        case "seats":
            return ir.Const(span, PLAYERS, seats)
        case "players":
            return ir.StillIn(span, PLAYERS, ir.Const(span, PLAYERS, seats))
        case "opponents":
            rounds = [everyone[player:] + everyone[:player] for player in everyone]
            table = [[other for other in others if teams[other] != teams[others[0]]] for others in rounds]
            return ir.StillIn(span, PLAYERS, ir.Lookup(span, PLAYERS, table, me(checker, scope, span)))
    if len(everyone) != 2:
        counted = "seats" if everyone == seats else "seats and automata in all"
        message = f"`opponent` needs exactly two {counted}, but this game can have {len(everyone)}."
        checker.problems.error(span, "no-such-player", message, "Use `opponents` or `next(me)`.")
        return unknown(span)
    return ir.Lookup(span, PLAYER, [1, 0], me(checker, scope, span))


def _report_unknown(checker: Checking, name: syntax.Name, scope: Scope, expected: Type | None) -> None:
    names, text = checker.names, name.text
    signature = names.signatures.get(text)
    owners = [domain.type for domain in names.domains.values() if text in domain.members]
    message, code = f"Nothing here is called `{text}`.", "unknown-name"
    fitting = names.domains[expected].by_name if expected in names.domains else {}
    formulas = [other.name for other in names.signatures.values() if other.kind == "formula" and not other.takes]
    known = [*fitting, *reversed(scope.locals), *names.values, *formulas, *BUILT_IN_NAMES, *_LITERALS]
    known += (word for domain in names.domains.values() for word in domain.by_name if not fitting)
    if len(copies := names.copies.get(text, ())) > 1:
        message, code = f"There are {len(copies)} pieces called `{text}`.", "ambiguous-name"
        hint = f"Write `{text}_1` for the first, or find the one you mean with `where`."
        hint += f" To mean them all, give the component a field `kind: name`, and test `it.kind == {text}`."
        if any(names.pieces[piece].component in names.abilities.components for piece in copies):
            hint = f"Say which, as in `my {text}` or `enemy {text} in ZONE`: each is a list, for `some` or `count`. "
            hint += f"Or write `{text}_1` for the first."
    elif boards := [one.name for one in names.boards.values() if one.per_player and text in one.cells]:
        board = expected.name if expected and expected.name in boards else boards[0]
        message = f"Each player's `{board}` has its own `{text}`."
        hint = f"Say whose, as in `me.{board}{f'({text})' if text.isdecimal() else f'.{text}'}`."
    elif "me" not in scope.locals and text in names.in_play:
        return not_fixed(checker, name.span)
    elif signature and signature.kind == "formula":
        hint = f"It is a formula: write `{text}({', '.join(local.name for local in signature.takes)})`."
        message = f"`{text}` needs to be told what it is about."
    elif owners:
        example = _local_of(scope, owners) or str(owners[0])
        message, hint = f"Each {owners[0]} has its own `{text}`.", f"Say whose, as in `{example}.{text}`."
        hint += f" For all of its words, write `every {text}`." * (text in names.types)
        hint += " To test them all, write `some(players where ...)`." * (owners[0] == PLAYER)
    elif seat := re.fullmatch(r"seat_?([0-9]+)", text):
        hint = f"In an expression, write `seat({seat[1]})`."
    elif (
        text in names.types
        and expected in (None, names.types[text])
        and (local := _local_of(scope, [names.types[text]]))
    ):
        hint = f"Did you mean `{local}`?"
    elif dice := re.fullmatch(r"([0-9]*)d([0-9]+)", text) if expected == NUMBER else None:
        hint = f"Write `sum(roll({dice[1] or 1}{f', {dice[2]}' * (dice[2] != '6')}))`."
    elif (chooser := names.chosen_by.get(text)) and not nearest(text, [*fitting, *scope.locals]):
        hint = f"It is a choice of `{chooser}`. To use it here, hand it on with `takes`, or keep it in a counter."
    elif expected == TEXT and not nearest(text, known):
        hint = f'A text goes in double quotes: `"{text}"`.'
    elif text == "self" and not nearest(text, [*fitting, *scope.locals]):
        hint = "`self` is the piece in the steps and abilities of a row, if its component has `in_play`."
    elif text == "target" and not nearest(text, [*fitting, *scope.locals]):
        hint = "Pick it first, in the same block, as in `target: enemy creature; ...`."
    elif text in names.phases and not nearest(text, [*fitting, *scope.locals]):
        hint = f"It is a phase. To number its runs, keep a counter, and add 1 to it in the `do` of `{text}`."
    elif text == "it":
        hint = "`it` is the item after a `where` or a `by`. Elsewhere, use the value's own name."
    elif expected and expected.kind in ("word", "cell"):
        message = f"`{text}` is not {expected.phrase}."
        hint = suggest(text, (name for name in known if name not in BUILT_IN_NAMES), " ").strip() or suggest(
            text, fitting
        )
    elif signature:
        message, hint = f"The {signature.kind} `{text}` gives no value.", "Use a formula or a counter."
    else:
        is_listable = text in names.types and names.types[text].kind in ("piece", "word")
        whole = f"Write `every {text}` for all of them." if is_listable else ""
        unseen = "Check the spelling. A new value is declared under `counters`, or with `let` in these same steps."
        if is_a_sheet(name.span.file) and expected and expected.kind == "number":
            unseen = f"Write a whole number. To print a cell such as `{text}` as it is, make the field a `text`."
            known = [one for one in known if one not in _LITERALS or one == text.lower()]  # `nine` is no `none`
        hint = suggest(text, known, whole or unseen)
    checker.problems.error(name.span, code, message, hint)


def _local_of(scope: Scope, types: list[Type]) -> str | None:
    """The innermost local of one of the types."""
    return next((name for name, local in reversed(scope.locals.items()) if local.type in types), None)
