"""Checks calls: of formulas, effects and actions, and of the operators and built-in functions."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.language import builtins, syntax
from rulewright.language.builtins import Builtin
from rulewright.language.slips import FORMS, VERBS
from rulewright.language.types import (
    DIRECTION,
    FEATURE,
    FLAG,
    NONE,
    NUMBER,
    ORIENTATION,
    PLAYER,
    SHAPE,
    STEPS,
    TERRAIN,
    UNKNOWN,
    Type,
    common,
    list_of,
)
from rulewright.model import board_calls, cell_names, counters, fields, goods, ir, lookup, traps
from rulewright.model.checking import Checking, unknown
from rulewright.model.names import Scope, Signature
from rulewright.model.recorder import Namespace
from rulewright.model.recovery import is_heard
from rulewright.model.ruleset import Board, Printed
from rulewright.model.traits import Trait, has
from rulewright.problems import Problems, Span, suggest

_SIMPLE = {"number": NUMBER, "flag": FLAG, "player": PLAYER, "direction": DIRECTION}
_SIMPLE |= {type_.name: type_ for type_ in (TERRAIN, FEATURE, SHAPE, ORIENTATION)}
# What other games and languages call some of the built-ins.
_KNOWN_ELSEWHERE = {
    **dict.fromkeys(("flood", "flood_fill", "reachable", "cluster", "group"), "connected(CELL, CELLS)"),
    **dict.fromkeys(("components", "islands", "clusters", "areas"), "regions(CELLS)"),
    **dict.fromkeys(("shortest_path", "path_length"), "distance(CELL, CELL)"),
    **dict.fromkeys(("longest_path", "longest_road", "longest_route"), "longest_trail(EDGES)"),
    **dict.fromkeys(("adjacent", "neighbours", "neighbors", "border"), "around(CELLS)"),
    **dict.fromkeys(("group_by", "groupby"), "grouped(LIST by KEY)"),
    **dict.fromkeys(("straights", "sequences"), "runs(LIST, 3 by KEY)"),
}
_HOW_TO_USE = {
    "formula": "A formula gives a value: use it in an expression.",
    "effect": "An effect is called as a step of its own.",
    "action": "An action is offered, with `offer:`, or tested, with `can(...)`.",
    "group": "A group is offered, with `offer:`, or tested, with `can(...)`.",
}
Bound = dict[str, Type]


def call(checker: Checking, tree: syntax.Call, scope: Scope) -> ir.Expr:
    names, span, target = checker.names, tree.span, tree.target
    _expect_arguments(checker, tree, scope)
    if entry := counters.call(checker, tree, scope) or cell_names.call(checker, tree, scope):
        return entry
    if not isinstance(target, syntax.Name):
        names.recorder.expect([target], scope)
        hint = "Write `function(value)`, not `value.function()`."
        checker.problems.error(target.span, "wrong-kind", f"`{target.span.text}` can't be called.", hint)
        return unknown(span)
    name = target.text
    signature = names.signatures.get(name)
    built_in = name in builtins.OVERLOADS or name in builtins.SPECIAL_FORMS or name in names.boards
    if not built_in or (signature and signature.kind == "formula"):
        others = [form.name for form in builtins.FUNCTIONS] + [*builtins.SPECIAL_FORMS, *names.boards, "not"]
        if "me" not in scope.locals and name in names.in_play:
            lookup.not_fixed(checker, target.span)
        elif signature := _find(checker, target, ("formula",), others):
            args = _arguments(checker, signature, tree, scope)
            return ir.Use(span, signature.gives(target.span), name, lookup.me(checker, scope, span), args)
        return unknown(span)
    names.recorder.refer(target, Namespace.VALUE if name in names.boards else Namespace.BUILT_IN)
    if name in builtins.OVERLOADS and name not in names.boards:
        return overloaded(checker, name, tree.args, span, scope, tree.by)
    if board := names.boards.get(name):
        if board.per_player:
            return cell_names.say_whose(checker, board, target.span, span.text)
        return cell_names.cell_called(checker, board, tree, scope)
    if len(tree.args) != 1 or tree.by:
        checker.problems.error(span, "wrong-arguments", f"`{name}` takes one value.", "Remove the others.")
        return unknown(span)
    if name == builtins.CAN and (field := _steps_field(checker, tree.args[0], scope)):
        names.abilities.tested.add(field[0])
        return ir.Use(span, FLAG, f"{field[0]}.can", lookup.me(checker, scope, span), (field[1],))
    if (
        name == builtins.CAN
        and isinstance(tested := tree.args[0], syntax.Field)
        and _is_mistyped(checker, tested, scope)
    ):
        return unknown(span)
    if name == builtins.CAN:
        return ir.Can(span, FLAG, lookup.me(checker, scope, span), offered(checker, tree.args[0], scope))
    everything = ir.Const(span, list_of(PLAYER), names.all_values(PLAYER))
    position = checker.want(tree.args[0], scope, NUMBER)
    return checker.apply(builtins.builtin("item"), PLAYER, span, everything, position)


def _steps_field(checker: Checking, tree: syntax.Syntax, scope: Scope) -> tuple[str, ir.Expr] | None:
    """The effect that `card.on_play` stands for, and the piece."""
    names = checker.names
    target = tree.target if isinstance(tree, syntax.Call) and not tree.args else tree
    if not isinstance(target, syntax.Field):
        return None
    piece = checker.check(target.base, scope)
    member = names.domains[piece.type].members.get(target.name.text) if piece.type in names.domains else None
    name = f"{piece.type}.{target.name.text}"
    if not isinstance(member, Printed) or member.type != STEPS or name in names.abilities.fields:
        return None
    names.recorder.refer(target.name, Namespace.MEMBER, piece.type)
    return None if names.sealed and name not in names.abilities.tested else (name, piece)


def _is_mistyped(checker: Checking, tree: syntax.Syntax, scope: Scope) -> bool:
    """Reports a slip in either name of `card.on_play`."""
    if not isinstance(tree, syntax.Field):
        return False
    domain = checker.names.domains.get(checker.check(tree.base, scope).type)
    return not (domain and tree.name.text in domain.members) and checker.check(tree, scope).type == UNKNOWN


def _expect_arguments(checker: Checking, tree: syntax.Syntax, scope: Scope) -> None:
    recorder = checker.names.recorder
    if recorder.is_on and isinstance(tree, syntax.Call):
        recorder.expect(tree.args, scope)
        if tree.by:
            recorder.expect([tree.by], scope.bind(ir.Local("it", UNKNOWN)))


def offered(checker: Checking, tree: syntax.Syntax, scope: Scope) -> tuple[ir.Offered, ...]:
    """The actions that the name of an action or a group stands for."""
    target = tree.target if isinstance(tree, syntax.Call) else tree
    _expect_arguments(checker, tree, scope)
    if not isinstance(target, syntax.Name):
        hint = "Name an action or a group, with what it takes in brackets."
        checker.problems.error(tree.span, "wrong-kind", f"`{tree.span.text}` is not an action.", hint)
    elif signature := _find(checker, target, ("action", "group")):
        args = _arguments(checker, signature, tree, scope)
        return tuple(ir.Offered(tree.span, action, args) for action in signature.actions)
    return ()


def invoke(checker: Checking, tree: syntax.Syntax, scope: Scope) -> ir.Step | None:
    """A call of an effect, of a piece's own steps, or of the target of an `instead_of` rule."""
    span = tree.span
    target = tree.target if isinstance(tree, syntax.Call) else tree
    me = lookup.me(checker, scope, span)
    has_args = isinstance(tree, syntax.Call) and bool(tree.args)
    _expect_arguments(checker, tree, scope)
    if scope.replaces and target.span.text == scope.replaces and not has_args:
        if isinstance(target, syntax.Field):
            checker.names.recorder.refer(target.name, Namespace.PHASE)
        elif isinstance(target, syntax.Name):
            checker.names.recorder.refer(target, Namespace.ROUTINE)
        return ir.Proceed(span, me, ())
    if isinstance(target, syntax.Field):
        piece = checker.check(target.base, scope)
        domain = checker.names.domains.get(piece.type)
        member = domain.members.get(target.name.text) if domain else None
        is_abilities = f"{piece.type}.{target.name.text}" in checker.names.abilities.fields
        if isinstance(member, Printed) and member.type == STEPS and not (has_args or is_abilities):
            checker.names.recorder.refer(target.name, Namespace.MEMBER, piece.type)
            return ir.Invoke(span, f"{piece.type}.{member.name}", me, (piece,))
        if fields.field(checker, piece, target.name, target.span).type == UNKNOWN:
            return None
    elif isinstance(target, syntax.Name):
        signature = _find(checker, target, ("effect",))
        if signature is None:
            return None
        is_proceeding = target.text == scope.replaces
        args = _arguments(checker, signature, tree, scope, not is_proceeding and _may_take_list(checker, signature))
        if is_proceeding:
            return ir.Proceed(span, me, args)
        checker.names.used.add(signature.name)
        if args and args[0].type.is_many and not signature.takes[0].type.is_many:
            checker.names.abilities.together.add(signature.name)
            return ir.Invoke(span, f"{signature.name}.together", me, args)
        return ir.Invoke(span, signature.name, me, args)
    hint = "A step moves pieces, sets a value, or calls an effect."
    checker.problems.error(span, "wrong-kind", f"`{span.text}` doesn't do anything.", hint)
    return None


def _find(checker: Checking, name: syntax.Name, kinds: tuple[str, ...], others: Sequence[str] = ()) -> Signature | None:
    signatures = checker.names.signatures
    signature = signatures.get(name.text)
    checker.names.recorder.refer(name, Namespace.ROUTINE)
    if signature and name.text == f"{signature.span.text}_actions":  # it must be renamed with its component
        prefix = name.span._replace(end=name.span.start + len(signature.span.text))
        checker.names.recorder.refer(syntax.Name(prefix, prefix.text), Namespace.TYPE)
    if signature is None:
        known = [other.name for other in signatures.values() if other.kind in kinds]
        if name.text not in checker.names.broken and is_heard(checker.problems):
            message = f"There is no {kinds[0]} called `{name.text}`."
            hint = suggest(name.text, [*known, *others]) or f"Declare it under `{kinds[0]}s`."
            if name.text in ("break", "continue", "return", "stop"):
                hint = "To stop a `for` or an `ask` early, give it `until:`. To end a turn or a phase, use `leave`."
            elif name.text in checker.names.phases and "effect" in kinds:
                hint = f"Only an `instead_of` rule on a phase can call it, as `phases.{name.text}()`."
            elif name.text == "previous":
                hint = "Count back with `next`, as in `next(me, -1)`."
            elif name.text in _KNOWN_ELSEWHERE and "formula" in kinds:
                hint = f"Did you mean `{_KNOWN_ELSEWHERE[name.text]}`?"
            elif name.text in ("rows", "columns"):
                hint = f"Write `grouped(CELLS by it.{name.text[:-1]})`, which gives a list for each."
            elif name.text in FORMS and "effect" in kinds:
                hint = f"The form is `{FORMS[name.text]}`, with no brackets."
            checker.problems.error(name.span, "unknown-name", message, hint)
    elif signature.kind not in kinds:
        message = f"`{name.text}` is {Type(signature.kind).phrase}, but {Type(kinds[0]).phrase} is needed here."
        hint = _HOW_TO_USE[signature.kind]
        if "effect" in kinds and signature.kind == "action":
            steps = f"write `{VERBS[name.text]}`, or " if name.text in VERBS else ""
            hint += f" To do what it does, {steps}put its steps in an effect that both can call."
        if "effect" in kinds and any(name.text in one.keywords for one in checker.names.abilities.components.values()):
            hint = f"To give the keyword, write `{name.text}(PIECE) = true`, or `+= 1` if it has a number."
        checker.problems.error(name.span, "wrong-kind", message, hint)
        return None
    return signature


def _may_take_list(checker: Checking, effect: Signature) -> bool:
    """Whether it can be done to several pieces at once."""
    abilities, first = checker.names.abilities, effect.takes[0].type if effect.takes else NONE
    is_open = not checker.names.sealed or effect.name in abilities.together
    return is_open and first.kind == "piece" and first.name in abilities.components


def _arguments(
    checker: Checking, signature: Signature, tree: syntax.Syntax, scope: Scope, first_may_be_list: bool = False
) -> tuple[ir.Expr, ...]:
    args, by = (tree.args, tree.by) if isinstance(tree, syntax.Call) else ((), None)
    if len(args) != len(signature.takes) or by:
        written = [arg.span.text for arg in args] if len(args) < len(signature.takes) else []
        if any(text.isdecimal() and one.type != NUMBER for text, one in zip(written, signature.takes, strict=False)):
            written = []  # it is an earlier value that was left out
        usage = ", ".join([*written, *(local.name for local in signature.takes[len(written) :])])
        message = f"`{signature.name}` takes {_values(len(signature.takes))}, but is given {len(args)}."
        checker.problems.error(tree.span, "wrong-arguments", message, f"Write `{signature.name}({usage})`.")
        return tuple(unknown(tree.span) for _ in signature.takes)
    return tuple(
        (checker.one_or_many if first_may_be_list and not at else checker.want)(arg, scope, local.type)
        for at, (arg, local) in enumerate(zip(args, signature.takes, strict=True))
    )


def _values(count: int) -> str:
    return {0: "no values", 1: "1 value"}.get(count, f"{count} values")


def overloaded(
    checker: Checking,
    name: str,
    args: Sequence[syntax.Syntax],
    span: Span,
    scope: Scope,
    by: syntax.Syntax | None = None,
) -> ir.Expr:
    """An operator or a built-in function, in whichever of its forms fits."""
    checker.names.recorder.expect(args, scope)
    forms = builtins.forms_of(name, len(args), bool(by))
    if not forms:
        usage = " or ".join(f"`{name}({', '.join(form.params)})`" for form in builtins.OVERLOADS[name])
        hint = f"It is written {usage.replace(', by', ' by KEY').replace(' of T', '').replace('T', 'item')}."
        hint += " An orientation is `as_drawn`, `turned` or `flipped`." if "orientation" in usage else ""
        checker.problems.error(span, "wrong-arguments", f"`{name}` can't take {_values(len(args))} like this.", hint)
        return unknown(span)
    # Bare words wait until the other arguments have shown what type they must have.
    known: list[ir.Expr | None] = []
    so_far: Bound = {}
    for arg, param in zip(args, forms[0].params, strict=False):
        expected = _instantiate(param, so_far) if len(forms) == 1 else None
        known.append(None if checker.is_bare(arg, scope) else checker.value(arg, scope, expected))
        if known[-1]:
            _match(param, known[-1].type, so_far)
    if any(expr and expr.type.leaf == UNKNOWN for expr in known):
        return unknown(span)
    if not by and (of_goods := goods.operation(checker, name, args, known, span, scope)):
        return of_goods
    likely = [form for form in forms if _fits(form, known, {})] or [
        form for form in forms if _fits(form, known[:1], {})
    ]
    for form in likely[:-1]:
        with checker.names.reporting_to(Problems()):
            fitted = _fit(checker, form, args, known, scope)
        if fitted:
            return _build(checker, form, *fitted, span, scope, by)
    form = likely[-1] if likely else forms[-1] if name.isalpha() else forms[0]
    fitted = _fit(checker, form, args, known, scope)
    return _build(checker, form, *fitted, span, scope, by) if fitted else unknown(span)


def _fits(form: Builtin, args: Sequence[ir.Expr | None], bound: Bound) -> bool:
    return all(_match(param, arg.type, bound) for param, arg in zip(form.params, args, strict=False) if arg)


def _fit(
    checker: Checking, form: Builtin, args: Sequence[syntax.Syntax], known: list[ir.Expr | None], scope: Scope
) -> tuple[list[ir.Expr], Bound] | None:
    bound: Bound = {}
    done = {}
    # Of two bare words, one may be a value after all, and numerals are the least telling.
    for at in sorted(range(len(args)), key=lambda at: (not known[at], _is_word(checker, args[at], scope))):
        param = form.params[at]
        expected = _instantiate(param, bound) or (_board_of(checker, args[at]) if param == "cell" else None)
        arg = done[at] = known[at] or checker.value(args[at], scope, expected)
        if arg.type.leaf == UNKNOWN:
            return None
        if expected and expected.is_goods:
            arg = done[at] = checker.fitted(arg, expected)
        if not _match(param, arg.type, bound):
            if has(form, Trait.EQUATES) and expected and expected.is_many and common(expected.item, arg.type):
                _report_list_against_one(checker, form, args[1 - at].span, arg.span)
                return None
            checker.mismatch(arg, expected or (list_of(UNKNOWN) if param.startswith("list") else Type(param)))
            return None
        if junctions := _junctions_of(checker, bound):
            bound.setdefault("cell", junctions)
    return [done[at] for at in range(len(args))], bound


def _report_list_against_one(checker: Checking, form: Builtin, many: Span, one: Span) -> None:
    hint = f"To test each, write `one {form.name} {one.text} for one in {many.text}` inside `all(...)` or `some(...)`."
    message = f"`{many.text}` is a list, and `{one.text}` is one value."
    checker.problems.error(one, "wrong-type", message, f"{hint} For a list of one, write `[{one.text}]`.")


def _board_of(checker: Checking, tree: syntax.Syntax) -> Type | None:
    names, text = checker.names, getattr(tree, "text", "")
    types = [type_ for type_, domain in names.domains.items() if type_.kind == "cell" and text in domain.by_name]
    return types[0] if len(types) == 1 else None


def _junctions_of(checker: Checking, bound: Bound) -> Type | None:
    """The type of the ends of the edges that a call has been given."""
    edges = checker.names.boards.get(bound.get("edge", NONE).name)
    return Type("cell", edges.ends_on) if edges and edges.ends_on else None


def _network(checker: Checking, form: Builtin, bound: Bound, span: Span) -> Board | None:
    """The board of the edges that a call is given, if its cells are their ends."""
    board = checker.names.boards.get(bound.get("edge", NONE).name)
    if board is None or board.shape not in ("edges", "paths"):
        hint = "Give it some of a board that has `edges_of` or `paths_of`."
        hint += " Or give it cells that are all of one board." * (form.params[0] == "cell")
        given = f", but these are cells of `{board.name}`" if board else ""
        checker.problems.error(span, "wrong-type", f"This `{form.name}` needs a list of edges or paths{given}.", hint)
    elif "cell" in bound and bound["cell"].name != board.ends_on:
        message = f"The cells of `{bound['cell'].name}` are not the ends of `{board.name}`."
        ends = f"`{board.ends_on}`" if board.ends_on else f"a board with `corners_of: {board.part_of}`"
        hint = f"Use cells of {ends}."
        checker.problems.error(span, "wrong-type", message, hint)
    else:
        return board
    return None


def _is_word(checker: Checking, tree: syntax.Syntax, scope: Scope) -> bool:
    return not isinstance(tree, syntax.Name) or not (tree.text in scope.locals or tree.text in checker.names.values)


def _match(param: str, type_: Type, bound: Bound) -> bool:
    if param.startswith("list of "):
        inner = param.removeprefix("list of ")
        return type_.kind == "list" and (type_.item == NONE or _match(inner, type_.item, bound))
    if param in _SIMPLE:
        return type_ == _SIMPLE[param]
    shared = common(bound.get(param, type_), type_)
    if shared is None or (param in ("cell", "edge") and type_.kind != "cell"):
        return False
    bound[param] = shared
    return True


def _instantiate(param: str, bound: Bound) -> Type | None:
    if param.startswith("list of "):
        item = _instantiate(param.removeprefix("list of "), bound)
        return item and list_of(item)
    if param == "path":
        return Type("path", bound["cell"].name)
    return _SIMPLE.get(param) or bound.get(param)


def _build(
    checker: Checking,
    form: Builtin,
    args: list[ir.Expr],
    bound: Bound,
    span: Span,
    scope: Scope,
    by: syntax.Syntax | None,
) -> ir.Expr:
    traps.check_call(checker.names, form, args, span)
    gives = form.result
    if board_calls.is_of_tiles(form):
        return board_calls.call_on_tiles(checker, form, args, _instantiate(form.result, bound) or UNKNOWN, span)
    if "edge" in form.signature:
        if not (network := _network(checker, form, bound, span)):
            return unknown(span)
        args = [ir.Const(span, Type("board"), network.geometry), *args]
    elif "cell" in form.signature:
        board = checker.names.boards.get(bound.get("cell", NONE).name)
        if board is None:
            return checker.mismatch(args[0], Type("list", inner=Type("cell")))
        if form.shapes and board.shape not in form.shapes:
            shapes = " or ".join(form.shapes)
            message = f"This use of `{form.name}` needs a {shapes} board, but `{board.name}` is not one."
            checker.problems.error(span, "wrong-type", message, "Use `neighbours` or `distance`.")
            return unknown(span)
        traps.check_directions(checker.names, form, board, args, span)
        args = board_calls.with_board(checker, form, board, args, span)
        form, args = board_calls.for_its_shape(form, board, args, span)
    result = _instantiate(gives, {"T": NONE} | bound) or UNKNOWN
    if result.kind == "path":  # the paths of a board are the cells of another, if they have been named
        named = (board.name for board in checker.names.boards.values() if board.ends_on == result.name)
        result = next((Type("cell", name) for name in named), result)
    if by is None:
        return checker.apply(form, result, span, *args)
    return _with_keys(checker, form, args, result, span, scope, by)


def _with_keys(
    checker: Checking, form: Builtin, args: list[ir.Expr], result: Type, span: Span, scope: Scope, by: syntax.Syntax
) -> ir.Expr:
    """`by` gives a key for each item of the last list."""
    at = max(at for at, arg in enumerate(args) if arg.type.is_many)
    each = ir.Local("it", args[at].type.item)
    parts = [checker.value(part, scope.bind(each)) for part in (by.items if isinstance(by, syntax.ListOf) else [by])]
    # Keys are only compared, so they needn't share a type.
    key = checker.apply(builtins.LIST, list_of(NUMBER), by.span, *parts) if isinstance(by, syntax.ListOf) else parts[0]
    counted = key if has(form, Trait.PICKS_GROUPS) or not parts else parts[-1]
    counts_up = has(form, Trait.MAKES_RUNS) and counted.type.kind in ("word", "cell")
    if has(form, Trait.PICKS_GROUPS, Trait.MAKES_RUNS) and counted.type != NUMBER and not counts_up:
        return checker.mismatch(counted, NUMBER)
    if "edge" in form.signature and key.type != NUMBER:
        return checker.mismatch(key, NUMBER)
    # What comes before the list is named too, so that all is worked out from left to right.
    named = [ir.Local("items", arg.type) for arg in args[: at + 1]]
    given = [*(ir.var(local, arg.span) for local, arg in zip(named, args, strict=False)), *args[at + 1 :]]
    keys = ir.Each(span, list_of(key.type), ir.var(named[at], span), each, None, key)
    whole: ir.Expr = ir.Apply(span, result, form, (*given, keys))
    for local, arg in reversed(list(zip(named, args, strict=False))):
        whole = ir.Let(span, result, local, arg, whole)
    return whole
