"""Lists what a merged ruleset declares. It goes by the keys, so a declaration with an error is listed too."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from rulewright.language.types import FLAG, NUMBER, PLAYER, UNKNOWN, Type, list_of, zone_of
from rulewright.model.definition_kinds import DefinitionKind
from rulewright.model.names import Member, Names
from rulewright.model.recorder import Namespace, Symbol, name_span, requirements_of
from rulewright.model.ruleset import Board, Counter, Option, Zone
from rulewright.model.semantics import Definition
from rulewright.source.nodes import Map, Node, Scalar, as_map
from rulewright.source.sections import section

_ROUTINES = {
    "formulas": DefinitionKind.FORMULA,
    "effects": DefinitionKind.EFFECT,
    "groups": DefinitionKind.GROUP,
    "actions": DefinitionKind.ACTION,
}
# Those with no type, and the namespace of any that rules can name.
_OTHERS = {
    "rules": (DefinitionKind.RULE, Namespace.RULE),
    "phases": (DefinitionKind.PHASE, Namespace.PHASE),
    "endings": (DefinitionKind.ENDING, Namespace.ENDING),
    "invariants": (DefinitionKind.INVARIANT, None),
    "measures": (DefinitionKind.MEASURE, None),
    "personas": (DefinitionKind.PERSONA, None),
}


class Declaration(NamedTuple):
    """A definition, with the symbols that lead to it."""

    definition: Definition
    symbols: tuple[Symbol, ...] = ()


def declarations(document: Map, names: Names) -> Iterator[Declaration]:
    for key, node in section(document, "options"):
        type_ = type_of(names.values.get(key.text))
        yield _declare(key, node, DefinitionKind.OPTION, Namespace.VALUE, type_)
        yield from _requirements(key.text, node)
    for key, node in section(document, "automata"):
        yield _declare(key, node, DefinitionKind.AUTOMATON, Namespace.VALUE, PLAYER)
    for key, node in section(document, "components"):
        yield from _component(names, key, as_map(node))
    for key, node in section(document, "boards"):
        yield from _board(names, key, as_map(node))
    for name, kind in (("zones", DefinitionKind.ZONE), ("counters", DefinitionKind.COUNTER)):
        for key, node in section(document, name):
            if "per" in as_map(node):
                yield _member(names, key, node, kind, names.types.get(_first_per(node), UNKNOWN))
            else:
                yield _declare(key, node, kind, Namespace.VALUE, type_of(names.values.get(key.text)))
    for name, kind in _ROUTINES.items():
        for key, node in section(document, name):
            yield _routine(names, key, node, kind)
            yield from _requirements(key.text, node)
    for name, (kind, namespace) in _OTHERS.items():
        for key, node in section(document, name):
            yield _declare(key, node, kind, namespace)
    yield from _requirements("", document.map("decks"))
    for key, node in document.map("decks").map("ready").pairs():
        yield _declare(key, node, DefinitionKind.DECK, Namespace.DECK)
    for key, _ in section(document, "rulings"):
        text = document.map("rulings").text(key.text)
        yield Declaration(Definition(key.text, DefinitionKind.RULING, name_span(key), doc=text))


def _first_per(stored: Node) -> str:
    return next((thing.text for thing in as_map(stored).scalars("per")), "")


def type_of(thing: Option | Board | Member | None) -> Type | None:
    """The type that its name has in an expression."""
    if isinstance(thing, Zone):
        return zone_of(thing.holds)
    if isinstance(thing, Counter) and thing.position:
        return NUMBER
    if isinstance(thing, Board):
        return list_of(Type("cell", thing.name))
    return known_type(thing.type) if thing else None


def known_type(type_: Type | None) -> Type | None:
    return None if type_ is None or type_.leaf == UNKNOWN else type_


def _declare(
    key: Scalar, node: Node, kind: DefinitionKind, namespace: Namespace | None = None, type_: Type | None = None
) -> Declaration:
    definition = Definition(key.text, kind, name_span(key), type_, as_map(node).text("text"))
    owner = type_ if namespace == Namespace.ITEM else None
    return Declaration(definition, (Symbol(namespace, key.text, owner),) if namespace else ())


def _member(names: Names, key: Scalar, node: Node, kind: DefinitionKind, owner: Type) -> Declaration:
    member = names.domains[owner].members.get(key.text) if owner in names.domains else None
    definition = Definition(key.text, kind, name_span(key), type_of(member), as_map(node).text("text"), owner)
    return Declaration(definition, (Symbol(Namespace.MEMBER, key.text, owner),))


def _routine(names: Names, key: Scalar, node: Node, kind: DefinitionKind) -> Declaration:
    signature = names.signatures.get(key.text)
    takes = tuple((local.name, local.type) for local in signature.takes) if signature else ()
    gives = known_type(names.recorder.formula_types.get(key.text)) if kind == DefinitionKind.FORMULA else None
    definition = Definition(key.text, kind, name_span(key), gives, as_map(node).text("text"), takes=takes)
    return Declaration(definition, (Symbol(Namespace.ROUTINE, key.text),))


def _requirements(owner: str, body: Node) -> Iterator[Declaration]:
    for key, node in as_map(body).map("requires").pairs():
        symbol = Symbol(Namespace.REQUIREMENT, key.text, requirements_of(owner))
        yield _declare(key, node, DefinitionKind.REQUIREMENT)._replace(symbols=(symbol,))


def _component(names: Names, key: Scalar, body: Map) -> Iterator[Declaration]:
    piece = names.types[key.text] if key.text in names.members else Type("piece", key.text)
    yield _declare(key, body, DefinitionKind.COMPONENT, Namespace.TYPE, piece)
    for name, node in body.map("fields").pairs():
        yield _member(names, name, node, DefinitionKind.FIELD, piece)
    for name, node in body.map("keywords").pairs():
        text = node.text if isinstance(node, Scalar) else as_map(node).text("text")
        gives, takes = NUMBER if as_map(node).flag("number") else FLAG, ((key.text, piece),)
        yield Declaration(
            Definition(name.text, DefinitionKind.KEYWORD, name_span(name), gives, text, takes=takes),
            (Symbol(Namespace.ROUTINE, name.text), Symbol(Namespace.MEMBER, name.text, piece)),
        )
    for kind in body.scalars("one_for_each"):
        yield _member(names, kind, kind, DefinitionKind.FIELD, piece)
    if "one_for_each" in body:
        for label in sorted(label for type_, label in names.named_after if type_ == piece):
            definition = Definition(label, DefinitionKind.ROW, name_span(key), piece)
            yield Declaration(definition, (Symbol(Namespace.ITEM, label, piece),))
        return
    # A plain token has one row, which is named after it.
    for name, node in body.map("table").pairs() if "table" in body else [(key, body)]:
        yield _declare(name, node, DefinitionKind.ROW, Namespace.ITEM, piece)


def _board(names: Names, key: Scalar, body: Map) -> Iterator[Declaration]:
    cell, path = Type("cell", key.text), Type("path", key.text)
    yield _declare(key, body, DefinitionKind.BOARD, Namespace.VALUE, list_of(cell))
    for fields, owner in (("fields", cell), ("path_fields", path)):
        for name, node in body.map(fields).pairs():
            yield _member(names, name, node, DefinitionKind.FIELD, owner)
    board = names.boards.get(key.text)
    if board and board.shape != "graph":  # its shape makes the cells, and `cells` only says more of them
        for label in board.cells if board.per_player else names.domains[cell].by_name:
            text = body.map("cells").map(label).text("text")
            definition = Definition(label, DefinitionKind.CELL, name_span(key), cell, text)
            yield Declaration(definition, (Symbol(Namespace.ITEM, label, cell),))
    else:
        for name, node in body.map("cells").pairs():
            yield _declare(name, node, DefinitionKind.CELL, Namespace.ITEM, cell)
    for name, node in body.map("paths").pairs():
        yield _declare(name, node, DefinitionKind.PATH, type_=path)
