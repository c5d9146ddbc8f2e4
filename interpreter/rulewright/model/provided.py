"""The definitions of the names that the language itself provides, with their help."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.language import builtins, syntax
from rulewright.language.types import FLAG, NUMBER, PLAYER, Type, list_of
from rulewright.model.declarations import Declaration, type_of
from rulewright.model.definition_kinds import DefinitionKind
from rulewright.model.ir import Local
from rulewright.model.names import Names
from rulewright.model.recorder import Namespace, Symbol
from rulewright.model.semantics import Definition

_VALUES = {
    "active": (PLAYER, "The player whose turn it is."),
    "players": (list_of(PLAYER), "The players who are still in."),
    "seats": (list_of(PLAYER), "All the players, in or out."),
    "opponents": (list_of(PLAYER), "The players who are still in, and not on the side of `me`."),
    "opponent": (PLAYER, "The other player, in a game for two."),
    "turn_order": (list_of(PLAYER), "The order in which turns go round."),
    "up_next": (PLAYER, "The player who goes next."),
}
_LOCALS = {
    "me": "The player who is acting, or who is asked.",
    "it": "The item, piece or row in question.",
    "so_far": "What the formula gives before this rule adjusts it.",
    "player": "The player who is being scored or measured.",
    "holder": "What this zone belongs to.",
    "self": "The piece whose steps or abilities these are.",
    "actor": "The player who did what this ability waited for.",
    "deck": "The cards of the deck that is being checked.",
}
_OF_PIECES = {
    "face_up": (FLAG, "Whether it lies face up."),
    "face_down": (FLAG, "Whether it lies face down."),
    "holder": (PLAYER, "The player whose zone it is in, or `none`."),
    "cell": (None, "The cell whose zone it is in, or `none`."),
    "attached_to": (None, "The piece whose zone it is in, or `none`."),
}


def provided(names: Names) -> Iterator[Declaration]:
    for name, (type_, doc) in _VALUES.items():
        yield _built_in(Definition(name, DefinitionKind.BUILT_IN_VALUE, None, type_, doc), Namespace.BUILT_IN)
    forms = [(form.name, form.signature, form.doc) for form in builtins.FUNCTIONS]
    forms += ((name, signature, doc) for name, (signature, doc) in builtins.SPECIAL_FORMS.items())
    helps: dict[str, list[str]] = {}
    for name, signature, doc in forms:
        params, _, result = signature.partition(" -> ")
        helps.setdefault(name, []).append(f"{name}({params}) -> {result}: {doc}")
    for name, lines in helps.items():
        function = Definition(name, DefinitionKind.BUILT_IN_FUNCTION, None, doc="\n".join(lines))
        yield _built_in(function, Namespace.BUILT_IN)
    for plain in (NUMBER, FLAG, PLAYER):
        yield _built_in(Definition(str(plain), DefinitionKind.BUILT_IN_TYPE, None, plain), Namespace.TYPE)
    for name, routine in names.signatures.items():
        if routine.kind == "group":  # a component's abilities bring one, unless the ruleset declares it
            group = Definition(name, DefinitionKind.GROUP, None, doc="The actions that pieces have of their own.")
            yield _built_in(group, Namespace.ROUTINE)
    for end in ("top", "bottom"):
        yield _field(end, Type("zone"), None, f"The piece at the {end} of an ordered zone.")
    for owner, domain in names.domains.items():
        for name, member in domain.members.items():
            if syntax.is_name(name):  # any that the ruleset declares comes first, and hides this one
                yield _field(name, owner, type_of(member), "")
        for name, (gives, doc) in _OF_PIECES.items() if owner.kind == "piece" else ():
            yield _field(name, owner, gives, doc)


def implicit_local(name: str, local: Local) -> Definition:
    return Definition(name, DefinitionKind.LOCAL, None, local.type, _LOCALS.get(name, ""))


def _field(name: str, owner: Type, type_: Type | None, doc: str) -> Declaration:
    return _built_in(Definition(name, DefinitionKind.FIELD, None, type_, doc, owner), Namespace.MEMBER)


def _built_in(definition: Definition, namespace: Namespace) -> Declaration:
    return Declaration(definition, (Symbol(namespace, definition.name, definition.owner),))
