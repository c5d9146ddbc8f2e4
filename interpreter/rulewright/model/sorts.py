"""What such words as `other friendly beasts` or `enemy creature in graveyard` stand for."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rulewright.language import syntax
from rulewright.language.parser import parse
from rulewright.language.types import FLAG, PLAYER, Type, list_of
from rulewright.model import build, fields, ir, lookup, whereabouts
from rulewright.model.ability_registry import PieceRules, PieceTest
from rulewright.model.checking import BUILT_IN_NAMES, Checking, unknown
from rulewright.model.names import Names, Scope
from rulewright.model.recorder import Namespace
from rulewright.model.ruleset import Counter, Printed, Zone
from rulewright.problems import NOWHERE, Span, suggest
from rulewright.source.nodes import Scalar
from rulewright.spelling import nearest, plural

_JOINERS = ("where", "without")  # with a slip in one, the words round it read as a sort


def sort_of(checker: Checking, tree: syntax.Syntax, scope: Scope) -> ir.Expr | None:
    """The list of pieces, if the expression is such words."""
    names = checker.names
    match tree:
        case syntax.Sort():
            return _pieces(checker, tree.words, None, tree.span, scope)
        case syntax.Name() if _is_plural(names, tree.text, scope):
            return _pieces(checker, (tree,), None, tree.span, scope)
        case syntax.Binary(operator="in", left=syntax.Sort() as left):
            return _pieces(checker, left.words, tree.right, tree.span, scope)
        case syntax.Binary(operator="in", left=syntax.Name() as word) if _is_plural(names, word.text, scope):
            return _pieces(checker, (word,), tree.right, tree.span, scope)
        case syntax.Where(source=syntax.Sort() as left) if has := _keyword(names, tree.condition, scope):
            return _pieces(checker, (*left.words, has), None, tree.span, scope)
        case syntax.Binary(operator="without", left=syntax.Sort() as left):
            if lacks := _keyword(names, tree.right, scope):
                return _pieces(checker, left.words, None, tree.span, scope, lacks)
        case syntax.Every() if tree.kind.text not in names.types and _component_for(names, [tree.kind]):
            return _pieces(checker, (tree.kind,), None, tree.span, scope)
    return None


def parse_pieces(checker: Checking, text: Scalar, scope: Scope) -> syntax.Syntax | None:
    """Where pieces are most likely meant, `spell` and `damaged creature` are sorts too."""
    names = checker.names
    names.recorder.enter(text, scope)
    first = text.text.partition(" ")[0]
    is_sort = first not in scope.locals and any(
        first in _words(names, one) for one in names.abilities.components.values()
    )
    tree = parse(text, "expression", checker.problems, is_sort=is_sort)
    return tree and _as_sort(names, tree, scope)


def _as_sort(names: Names, tree: syntax.Syntax, scope: Scope) -> syntax.Syntax:
    match tree:
        case syntax.Where():
            return replace(tree, source=_as_sort(names, tree.source, scope))
        case syntax.Binary(operator="in" | "without"):
            return replace(tree, left=_as_sort(names, tree.left, scope))
        case syntax.Name(text=word) if word not in scope.locals and word not in names.values:
            is_list = word in names.signatures and not names.signatures[word].takes
            if not is_list and _component_for(names, [tree]):
                return syntax.Sort(tree.span, (tree,))
    return tree


def describing(tree: syntax.Syntax, piece: ir.Local, scope: Scope) -> Scope:
    """The scope in which a sort has just that piece to test, wherever it is. An event may have taken it out of play."""
    while isinstance(tree, syntax.Where) or (isinstance(tree, syntax.Binary) and tree.operator == "without"):
        tree = tree.source if isinstance(tree, syntax.Where) else tree.left
    return replace(scope, described=(tree.span, piece)) if isinstance(tree, syntax.Sort) else scope


def _keyword(names: Names, word: syntax.Syntax, scope: Scope) -> syntax.Name | None:
    """The last word of `enemy creatures with flying`, or `without flying`."""
    if not isinstance(word, syntax.Name) or word.text in scope.locals:
        return None
    return word if any(word.text in one.keywords for one in names.abilities.components.values()) else None


def _is_plural(names: Names, word: str, scope: Scope) -> bool:
    """Whether it is such as `beasts`, and names nothing else."""
    if not names.abilities.components or word in scope.locals or word in names.values or word in names.signatures:
        return False
    if word in BUILT_IN_NAMES or word in names.types or word in names.copies or word in names.box.cards:
        return False
    is_named = any(word in domain.by_name for domain in names.domains.values())
    return not is_named and any(word in _words(names, one) for one in names.abilities.components.values())


def _component_for(names: Names, words: Sequence[syntax.Name]) -> PieceRules | None:
    fitting = (one for one in names.abilities.components.values() if all(w.text in _words(names, one) for w in words))
    return next(fitting, None)


def sort_words(names: Names) -> list[str]:
    """All that can describe pieces, in the singular and the plural."""
    return [word for one in names.abilities.components.values() for word in _words(names, one)]


def _words(names: Names, component: PieceRules) -> dict[str, PieceTest | None]:
    """The words that describe a component's pieces. Its own name needs no test."""
    found = component.words
    if not found:
        for word, test in _tests(names, component):
            found.setdefault(word, test)
        for word, test in list(found.items()):
            found.setdefault(plural(word), test)
    return found


def _tests(names: Names, component: PieceRules) -> Iterator[tuple[str, PieceTest | None]]:
    def printed(holds: Callable[[int], bool], key: object) -> PieceTest:
        def test(piece: ir.Expr, _: ir.Expr) -> ir.Expr:
            if key not in names.tables:
                pieces = enumerate(names.pieces)
                names.tables[key] = [one.component == component.type.name and holds(at) for at, one in pieces]
            return build.table(names.tables[key], FLAG, piece)

        return test

    def having(field: Printed, value: int) -> PieceTest:
        many = field.type.is_many
        return printed(lambda at: value in field.values[at] if many else field.values[at] == value, (field, value))

    def named(row: str) -> PieceTest:
        return printed(lambda at: names.pieces[at].row == row, (component, row))

    def keyword(name: str) -> PieceTest:
        return lambda piece, me: whereabouts.has_keyword(component, name, piece, me)

    def flag(member: Printed | Counter) -> PieceTest:
        if isinstance(member, Printed):
            return lambda piece, _: build.table(member.values, FLAG, piece)
        return lambda piece, _: lookup.stored(member, piece, NOWHERE)

    def formula(name: str) -> PieceTest:
        return lambda piece, me: ir.Use(NOWHERE, FLAG, name, me, (piece,))

    yield component.type.name, None
    yield from ((name, keyword(name)) for name in component.keywords)
    for name, member in names.domains[component.type].members.items():
        if isinstance(member, Printed) and member.type.leaf.kind == "word" and member.type.leaf in names.domains:
            yield from ((word, having(member, at)) for word, at in names.domains[member.type.leaf].by_name.items())
        elif not isinstance(member, Zone) and member.type == FLAG:
            yield name, flag(member)
    yield from ((row, named(row)) for row in component.rows)
    for name, signature in names.signatures.items():
        if signature.kind == "formula" and [local.type for local in signature.takes] == [component.type]:
            yield name, formula(name)


def _pieces(
    checker: Checking,
    words: Sequence[syntax.Name],
    where: syntax.Syntax | None,
    span: Span,
    scope: Scope,
    lacking: syntax.Name | None = None,
) -> ir.Expr:
    names = checker.names
    said = {word.text for word in words if word.text in syntax.SORT_WORDS}
    rest = [word for word in words if word.text not in (*said, "or")]
    me = lookup.me(checker, scope, span)
    players = _players(checker, said, scope, span)
    if [word.text for word in rest] in (["player"], ["players"]):
        other = not said.isdisjoint(("other", "another"))
        found = players or lookup.resolve(checker, syntax.Name(span, "players"), scope, None)
        found = found if found.type.is_many else build.listed(PLAYER, [found])
        return replace(build.filtered(found, lambda one: build.unequal(one, me)) if other else found, span=span)
    component = _component_for(names, rest)
    is_member = len(words) == 2 and len(rest) == 1 and rest[0].text in names.domains[PLAYER].members
    if component is None and players and not players.type.is_many and is_member:
        return fields.field(checker, players, rest[0], span)  # such as `my hand`
    if component is None:
        _report(checker, rest, said, span)
        return unknown(span)
    tests: list[PieceTest] = []
    if not said.isdisjoint(("other", "another")):
        if "self" not in scope.locals:
            message = "`other` means other than `self`, but these steps belong to no piece."
            checker.problems.error(span, "unknown-name", message, "Leave it out, and add `where it != ...`.")
            return unknown(span)
        if scope.locals["self"].type == component.type:
            tests.append(lambda piece, _: build.unequal(piece, build.get(scope.locals["self"])))
    if lacking and names.find(lacking, component.keywords, f"keyword of {component.type}", Namespace.ROUTINE):
        tests.append(lambda piece, me: build.negated(whereabouts.has_keyword(component, lacking.text, piece, me)))
    either = {following.span for word, following in pairwise(words) if word.text == "or"}
    groups: list[list[PieceTest]] = [[test] for test in tests]  # one of each must hold
    for word in rest:
        test = _words(names, component)[word.text]
        if names.recorder.is_on:
            _refer(names, component, word)
        if test:
            sample = test(build.const(0, component.type), me)
            if isinstance(sample, ir.Use) and (gives := names.signatures[sample.formula].gives(word.span)) != FLAG:
                return checker.mismatch(ir.Const(word.span, gives, None), FLAG)
        groups += [] if word.span in either else [[]]
        groups[-1].append(test or (lambda *_: build.const(True, FLAG)))
    if scope.described and scope.described[0].start == span.start and scope.described[1].type == component.type:
        source = _if_theirs(names, build.get(scope.described[1]), players)
    else:
        source = _source(checker, component, where, players, scope)
    if not source.type.is_many:
        return unknown(span)

    def fits(piece: ir.Expr) -> ir.Expr:
        return build.all_of(*(build.any_of(*(test(piece, me) for test in group)) for group in groups))

    return replace(build.filtered(source, fits), span=span)


def _refer(names: Names, component: PieceRules, word: syntax.Name) -> None:
    """In the order of `_tests`, and a plural last."""
    if not names.recorder.is_on:
        return
    members = names.domains[component.type].members
    sets = [one.type.leaf for one in members.values() if isinstance(one, Printed) and one.type.leaf.kind == "word"]
    meanings: list[tuple[Iterable[str], Namespace, Type | None]] = [
        ([component.type.name], Namespace.TYPE, None),
        (component.keywords, Namespace.ROUTINE, None),
        *((names.domains[words].by_name, Namespace.ITEM, words) for words in sets if words in names.domains),
        (members, Namespace.MEMBER, component.type),
        (component.rows, Namespace.ITEM, component.type),
        (names.signatures, Namespace.ROUTINE, None),
    ]
    for form in (str, plural):
        for known, namespace, owner in meanings:
            if name := next((name for name in known if form(name) == word.text), None):
                names.recorder.refer(syntax.Name(word.span, name), namespace, owner)
                return


def _players(checker: Checking, said: set[str], scope: Scope, span: Span) -> ir.Expr | None:
    if "enemy" in said:
        teams = checker.names.teams or range(checker.names.seats)
        if list(teams) == [0, 1]:
            return build.table([1, 0], PLAYER, lookup.me(checker, scope, span))
        return lookup.resolve(checker, syntax.Name(span, "opponents"), scope, None)
    return None if said.isdisjoint(syntax.OWN_WORDS) else lookup.me(checker, scope, span)


def _if_theirs(names: Names, piece: ir.Expr, players: ir.Expr | None) -> ir.Expr:
    """A list of just the piece, if one of the players holds it."""
    zones = [zone for zone in names.zones.values() if zone.holds == piece.type]

    def is_theirs(one: ir.Expr) -> ir.Expr:
        holder = whereabouts.holder(names, one, [*zones, *names.box.zones.values()])
        whose = (build.is_among if players.type.is_many else build.equal)(holder, players) if players else None
        return build.all_of(build.exists(one), whose)

    return build.filtered(build.listed(piece.type, [piece]), is_theirs)


def _source(
    checker: Checking, component: PieceRules, where: syntax.Syntax | None, players: ir.Expr | None, scope: Scope
) -> ir.Expr:
    names, zones = checker.names, component.in_play
    zone = names.zones.get(where.text) if isinstance(where, syntax.Name) and where.text not in scope.locals else None
    if zone and zone.holds == component.type and isinstance(where, syntax.Name):
        names.refer_to_zone(where)
        zones = (zone,)
    elif where:
        given = checker.want(where, scope, list_of(component.type))
        if not players or not given.type.is_many:
            return given
        theirs = build.is_among if players.type.is_many else build.equal
        name = syntax.Name(NOWHERE, "holder")
        return build.filtered(given, lambda piece: theirs(fields.field(checker, piece, name, NOWHERE), players))
    parts = [whereabouts.pieces_in(names, one, players or whereabouts.all_seats(names), not players) for one in zones]
    return build.joined(*parts) if parts else build.const([], list_of(component.type))


def _report(checker: Checking, words: Sequence[syntax.Name], said: set[str], span: Span) -> None:
    names = checker.names
    known = sort_words(names)
    odd = next((word for word in words if word.text not in known), words[0] if words else syntax.Name(span, span.text))
    message = f"`{odd.text}` is not a sort of piece."
    if odd.text in names.domains[PLAYER].members:
        hint = f"Write `{'opponent' if 'enemy' in said else 'me'}.{odd.text}`."
    elif slip := next((word for word in words if word.text not in known and nearest(word.text, _JOINERS)), None):
        odd, message, hint = slip, f"`{slip.text}` doesn't fit here.", suggest(slip.text, _JOINERS)
    elif not known:
        message = f"`{span.text}` would be pieces in play, but no component says where that is."
        hint = "Give the component `in_play: ZONE`. Or name the zone, as in `me.hand where ...`."
    else:
        rows = {row for one in names.abilities.components.values() for row in one.rows}
        some = [word for word in known if word not in rows and plural(word) in known][:12]
        hint = suggest(odd.text, known, f"Use words such as {', '.join(some)}, and `where` for any other condition.")
    if odd.text not in names.broken:
        checker.problems.error(odd.span, "unknown-name", message, hint)
