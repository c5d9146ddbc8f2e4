"""Puts merged rules in one form: short forms opened, defaults filled in, and order kept only where it counts."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace

from rulewright.source.cells import field_type
from rulewright.source.flattening import flattened, lift_from_rows
from rulewright.source.meanings import CodeReader, Value, ValueReducer, listed, one_line, player_counts, words_of
from rulewright.source.nodes import Map, Node, Scalar, Seq, as_map
from rulewright.source.rows_with import fill_table
from rulewright.source.schemas import Schema, holds_names, linked, under
from rulewright.source.sections import SECTIONS_IN_ROWS
from rulewright.source.shapes import steps_schema
from rulewright.source.trees import is_empty, long_form, may_be_bare, take

_IDENTITY = ("format", "id", "name", "version")
# Where the order written decides what happens first.
_ORDERED = ("rules", "endings", "zones", "choose", "requires", "takes", "let", "table", "cells", "paths")
# Lists of names that are only asked whether they hold one.
_UNORDERED = ("during", "groups", "secret", "resets", "before", "after", "instead_of", "adjusts")
# What a key means when it is left out, by the title of its schema's parent. Any flag that is not here is false.
_DEFAULTS = {
    "a ruleset": {"due_rules": "in_file_order"},
    "a component": {"copies": "1"},
    "a zone": {"seen_by": "everyone", "ordered": "true", "when_short": "fault"},
    "a rule": {"timing": "at_once"},
    "an ending": {"timing": "at_once"},
}
_BLANKS = {"flag": "false", "steps": ""}


@dataclass
class Branch:
    """Something that is compared key by key."""

    node: Node  # as it was written
    parts: dict[str, Part] = field(default_factory=dict)
    # The keys whose order counts, in lists that are each ordered by themselves.
    queues: dict[Hashable, list[str]] = field(default_factory=dict)

    @property
    def meaning(self) -> Hashable:
        order = tuple(map(tuple, self.queues.values()))
        return frozenset((key, part.meaning) for key, part in self.parts.items()), order

    @property
    def lines(self) -> tuple[str, ...]:
        return (one_line(self.node),)


Part = Value | Branch


def outline(document: Map, read_code: CodeReader = words_of) -> Branch:
    flat = flattened(document)
    for section in SECTIONS_IN_ROWS:
        lift_from_rows(flat, section)
    for key in _IDENTITY:
        take(flat, key)
    for name, node in flat.map("components").pairs():
        component = flat.map("components").entries[name.text] = as_map(node)
        if "table" not in component:
            component.put(Scalar("table", name.span), fill_table(name, Map({}, name.span)).rows)
    return _Outliner(flat, ValueReducer(read_code)).group(flat, linked("ruleset"), "", flat)


class _Outliner:
    """Makes the outline of one merged ruleset."""

    def __init__(self, document: Map, meanings: ValueReducer) -> None:
        self.document, self.meanings = document, meanings

    def part(self, node: Node, schema: Schema, key: str, parent: Map) -> Part:
        title = schema.get("title", "")
        if "step" in title:
            return self.steps(node)
        opened = long_form(node, schema) if isinstance(node, Scalar | Seq) else node
        if isinstance(opened, Map) or (is_empty(opened) and may_be_bare(schema)):
            return replace(self.group(as_map(opened), schema, key, parent), node=node)
        shown = listed(node)[0] if len(listed(node)) == 1 and title != "an expression" else node
        return Value(self.meaning(node, schema, key, parent), node, (one_line(shown),))

    def meaning(self, node: Node, schema: Schema, key: str, parent: Map) -> Hashable:
        title = schema.get("title", "")
        if key == "players":
            return player_counts(node)
        if title == "a text":
            return self.meanings.text(node)
        if schema.get("type") == "boolean" or (key in ("default", "start") and _may_be_flag(parent)):
            return self.meanings.flag(node)
        if title in ("an expression", "a whole number") or key == "at":
            # One score stands for a list of one, whose later items would break ties.
            is_lone_score = key in ("highest", "lowest") and len(listed(node)) == 1
            return self.meanings.expression(listed(node)[0] if is_lone_score else node)
        if key == "for":
            return self.meanings.expression(node, "binding")
        if key == "offer":
            return tuple(map(self.meanings.expression, listed(node)))
        names = tuple(map(one_line, listed(node)))
        return frozenset(names) if key in _UNORDERED else names

    def group(self, node: Map, schema: Schema, key: str, parent: Map) -> Branch:
        if key in ("table", "cells", "paths") and holds_names(schema):
            return self.rows(node, under(schema, ""), parent, parent.map("path_fields" if key == "paths" else "fields"))
        group = Branch(node)
        for name, value in node.entries.items():
            inner = under(schema, name)
            if holds_names(schema):
                group.parts[name] = self.part(value, inner, "", node)
            elif schema.get("title") == "a field" and name == "default":
                group.parts[name] = self.printed(value, field_type(Map({"": node}, node.span), ""))
            elif not _says_nothing(value, inner):
                group.parts[name] = self.part(value, inner, name, node)
        for name, inner in schema.get("properties", {}).items():
            if name not in group.parts and holds_names(inner) and inner.get("title") != "an expression":
                group.parts[name] = self.group(Map({}, node.span), inner, name, node)
            elif name not in group.parts and (default := self.default(node, schema, name)):
                group.parts[name] = _implied(self.part(Scalar(default, node.span), inner, name, node))
        if holds_names(schema):
            for name, value in node.entries.items():
                if (queue := self.queue(key, as_map(value))) is not None:
                    group.queues.setdefault(queue, []).append(name)
        return group

    def default(self, node: Map, schema: Schema, key: str) -> str:
        title = schema.get("title", "")
        if title == "a counter":
            is_on_piece = node.text("per") in self.document.map("components")
            start = {"number": "0", "flag": "false"}.get(node.text("type", "number"), "")
            is_number = "start" not in node or Scalar(node.text("start"), node.span).number is not None
            seen_by = "holder" if is_on_piece else "everyone"
            return {"seen_by": seen_by, "start": start, "type": "number" if is_number else ""}.get(key, "")
        return _DEFAULTS.get(title, {}).get(key, "false" if under(schema, key).get("type") == "boolean" else "")

    def queue(self, section: str, entry: Map) -> Hashable:
        """Entries of a section with the same queue are in an order that counts. None is for one that is in none."""
        if section == "phases":  # each is ordered among those that are placed as it is
            return next(((how, entry.text(how)) for how in ("after", "before", "in") if how in entry), "")
        if section == "actions":  # an offer gives its own order, but a group's is that of its actions
            return "" if entry.list("groups") else None
        if section == "counters":  # one start may read another counter, or use up chance
            starts = (as_map(counter).get("start") for counter in self.document.map("counters").entries.values())
            return None if all(map(_is_plain, starts)) else ""
        return "" if section in _ORDERED else None

    def rows(self, table: Map, schema: Schema, owner: Map, fields: Map) -> Branch:
        group = Branch(table, queues={"": list(table.entries)})
        for name, node in table.entries.items():
            written = as_map(node)
            row = group.parts[name] = Branch(written)
            implied: dict[str, Node] = {key: _blank(fields, key) for key in fields.entries}
            if "copies" in schema["properties"]:
                implied |= {"copies": owner.get("copies") or Scalar("1", node.span), "symbol": Scalar(name, node.span)}
            given = {key: value for key, value in written.entries.items() if not is_empty(value)}
            for key, value in (implied | given).items():
                if key in fields:
                    part: Part = self.printed(value, field_type(fields, key))
                else:
                    part = self.part(value, under(schema, key), key, written)
                row.parts[key] = part if key in given else _implied(part)
        return group

    def printed(self, node: Node, kind: str) -> Value:
        return (
            self.steps(node) if kind == "steps" else Value(self.meanings.printed(node, kind), node, (one_line(node),))
        )

    def steps(self, node: Node) -> Value:
        block = steps_schema()["then"]["then"]
        meaning = tuple(
            self.group(step, block, "", step).meaning
            if isinstance(step, Map)
            else self.meanings.expression(step, "step")
            for step in listed(node)
        )
        return Value(meaning, node, tuple(_step_lines(node, "")))


def _implied(part: Part) -> Part:
    return replace(part, is_implied=True) if isinstance(part, Value) else part


def _step_lines(node: Node, indent: str) -> Iterator[str]:
    for step in listed(node):
        if not isinstance(step, Map):
            yield indent + one_line(step)
        for key, value in as_map(step).entries.items():
            if key in ("do", "then", "else"):
                yield f"{indent}{key}:"
                yield from _step_lines(value, indent + "  ")
            else:
                yield f"{indent}{key}: {one_line(value)}"


def _says_nothing(node: Node, schema: Schema) -> bool:
    """Whether it is empty, where that is the same as leaving the key out."""
    return "null" in schema.get("type", ()) and not isinstance(node, Map) and not listed(node)


def _may_be_flag(declaration: Map) -> bool:
    return "one_of" not in declaration and declaration.text("type", "flag") == "flag"


def _is_plain(start: Node | None) -> bool:
    return start is None or (isinstance(start, Scalar) and (start.number, start.flag) != (None, None))


def _blank(fields: Map, key: str) -> Node:
    """What a row has for a field that it leaves out."""
    kind = field_type(fields, key)
    nothing = "" if kind.startswith("list of") or kind == "text" else _BLANKS.get(kind, "none")
    return fields.map(key).get("default") or Scalar(nothing, fields.span)
