"""Components that share a zone. They become one *family*: a component with the rows and the fields of them all.

So a hidden piece doesn't show which it is, and nothing after the checker needs to know of them.
"""

from __future__ import annotations

from rulewright.language.types import Type
from rulewright.model.made_rows import changed
from rulewright.model.names import Names
from rulewright.model.recorder import Namespace
from rulewright.model.rows import full_table
from rulewright.source.cells import field_type
from rulewright.source.nodes import Map, Node, Scalar, Seq, as_map
from rulewright.spelling import capital

_GO_INTO_ROWS = ("text", "fields", "table", "rows_with", "copies", "one_for_each")
_MUST_AGREE = ("per", "sides")  # even where one of them is silent


def declare_families(names: Names, document: Map) -> None:
    """Makes each member's name stand for the type of its family. All types must have been declared."""
    components = [name for name in document.map("components").entries if names.types.get(name) == Type("piece", name)]
    groups: list[set[str]] = []
    for zone in map(as_map, document.map("zones").entries.values()):
        held = list(zone.scalars("holds")) if len(zone.list("holds")) > 1 else []
        group = {one.text for one in held if names.find(one, components, "component", Namespace.TYPE)}
        group = group.union(*(other for other in groups if other & group))
        groups = [other for other in groups if not other & group] + ([group] if len(group) > 1 else [])
    for group in groups:
        members = [name for name in components if name in group]
        family = Type("piece", _name_for(names, members))
        domains = [names.domains.pop(names.types[member]) for member in members]
        domains[0].type, names.domains[family] = family, domains[0]
        names.types |= dict.fromkeys([*members, family.name], family)
        names.in_play.add(family.name)


def _name_for(names: Names, members: list[str]) -> str:
    """`town_card` and `storm_card` are cards."""
    nouns = {member.rpartition("_")[2] for member in members}
    noun = nouns.pop()
    name = noun if not nouns and (noun in members or noun not in names.types) else "_or_".join(members)
    while name in names.types and name not in members:
        name += "_"
    return name


def with_families(names: Names, document: Map) -> Map:
    """The document with one component in the place of each family's members."""
    written, families = document.map("components"), dict[str, list[tuple[Scalar, Map]]]()
    for key, node in written.pairs():
        type_ = names.types[key.text]
        families.setdefault(type_.name if type_.kind == "piece" else key.text, []).append((key, as_map(node)))
    if len(families) == len(written.entries):
        return document
    components = Map({}, written.span)
    for name, members in families.items():
        key, body = members[0]
        components.put(Scalar(name, key.span), _merged(names, members) if len(members) > 1 else body)
    return changed(document, components=components)


def _merged(names: Names, members: list[tuple[Scalar, Map]]) -> Map:
    first, span = members[0][1], members[0][1].span
    merged, fields, table = Map({}, span), Map({}, span), Map({}, span)
    for key, body in members:
        for name in dict.fromkeys([*_MUST_AGREE, *body.entries]):
            other = first if name in _MUST_AGREE else merged if name in merged else body
            if name not in _GO_INTO_ROWS and _spelt(body.get(name)) != _spelt(other.get(name)):
                _disagree(names, body.keys.get(name, key), f"the same `{name}`")
            elif name not in _GO_INTO_ROWS and name in body:
                merged.put(body.keys[name], body.entries[name])
        _add_fields(names, key, body.map("fields"), fields)
        _add_rows(names, key, body, table)
    texts = [(key, text) for key, body in members if "table" in body and (text := body.scalar("text"))]
    if texts:
        told = " ".join(f"{capital(key.text.replace('_', ' '))}: {text.text.strip()}" for key, text in texts)
        merged = changed(merged, text=Scalar(told, texts[0][1].span))
    return changed(merged, fields=fields, table=table)


def _add_fields(names: Names, member: Scalar, own: Map, fields: Map) -> None:
    for name, node in own.pairs():
        if name.text in fields and _declared(own, name.text) != _declared(fields, name.text):
            _disagree(names, name, f"the same type for `{name.text}`")
        elif name.text not in fields:
            without_default = {key: value for key, value in as_map(node).entries.items() if key != "default"}
            fields.put(name, Map(without_default, node.span, as_map(node).keys) if isinstance(node, Map) else node)
        names.fields_of_members.setdefault((names.types[member.text], name.text), []).append(member.text)


def _add_rows(names: Names, member: Scalar, body: Map, table: Map) -> None:
    """Each row takes along what its own component would have given it."""
    usual = {name: node for name in body.map("fields").entries if (node := body.map("fields").map(name).get("default"))}
    usual |= {name: node for name in ("copies", *("text",) * ("table" not in body)) if (node := body.get(name))}
    rows = full_table(names, member, body)
    names.members[member.text] = tuple(rows.entries)
    for name, node in rows.pairs():
        row = as_map(node)
        if name.text in table:
            message = f"`{name.text}` is a row of two components that share a zone, so they couldn't be told apart."
            names.problems.error(name.span, "name-taken", message, "Rename one, or keep them in different zones.")
        lacking = {field: value for field, value in usual.items() if field not in row or _spelt(row.get(field)) == []}
        table.put(name, changed(row, **lacking))


def _declared(fields: Map, name: str) -> object:
    field = fields.map(name)
    return field_type(fields, name) or _spelt(field.get("type") or fields.get(name)), _spelt(field.get("is"))


def _spelt(node: Node | None) -> object:
    if isinstance(node, Map):
        return {key: _spelt(value) for key, value in node.entries.items()}
    if isinstance(node, Seq):
        return list(map(_spelt, node.items))
    return node.text.split() if isinstance(node, Scalar) else None


def _disagree(names: Names, key: Scalar, needed: str) -> None:
    message = f"Components that share a zone need {needed}."
    names.problems.error(key.span, "wrong-type", message, "Make them agree, or keep them in different zones.")
