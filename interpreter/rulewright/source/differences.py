"""Says what differs between two merged rulesets, in the game's own terms."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rulewright.source.nodes import Map, Node, Scalar, Seq, as_map
from rulewright.source.schemas import Schema, holds_names, linked, under
from rulewright.source.trees import long_form
from rulewright.source.writer import on_one_line

_IDENTITY = ("format", "id", "name", "version")
# Where the order written decides what happens first.
_ORDERED = ("phases", "rules", "endings", "zones", "choose", "requires", "takes", "table")


@dataclass(frozen=True)
class Difference:
    kind: Literal["added", "removed", "changed", "reordered"]
    path: tuple[str, ...]
    # Each side as lines: one for a value or a thing's text, and one for each step of a list.
    old: tuple[str, ...] = ()
    new: tuple[str, ...] = ()

    @property
    def subject(self) -> str:
        """Such as `rule NAME`, `card NAME: value` or `option NAME: default`."""
        path = self.path
        if len(path) == 1:
            return path[0].replace("_", " ")
        if len(path) >= 4 and path[2] in ("table", "cells"):
            thing, rest = f"{path[1]} {path[3]}", path[4:]
        else:
            thing, rest = f"{'word set' if path[0] == 'words' else path[0].rstrip('s')} {path[1]}", path[2:]
        return f"{thing}: {'.'.join(rest)}" if rest else thing


def differences(old: Map, new: Map) -> list[Difference]:
    """Other ways to write the same thing, such as one step for a list of one, are no difference."""
    return [found for found in _compare(old, new, linked("ruleset"), ()) if found.path[0] not in _IDENTITY]


def _compare(old: Node, new: Node, schema: Schema, path: tuple[str, ...]) -> Iterator[Difference]:
    old, new = _opened(old, schema), _opened(new, schema)
    if not (isinstance(old, Map) and isinstance(new, Map)) or "step" in schema.get("title", ""):
        if (before := _lines(old, schema)) != (after := _lines(new, schema)):
            yield Difference("changed", path, before, after)
        return
    for key in old.entries | new.entries:
        here, inner = (*path, key), under(schema, key)
        if (key in old and key in new) or holds_names(inner):
            nothing = Map({}, old.span)
            yield from _compare(old.get(key) or nothing, new.get(key) or nothing, inner, here)
        elif key in old:
            yield Difference("removed", here, old=_summary(old.entries[key], inner))
        else:
            yield Difference("added", here, new=_summary(new.entries[key], inner))
    was, now = [key for key in old.entries if key in new], [key for key in new.entries if key in old]
    if path and path[-1] in _ORDERED and was != now:
        yield Difference("reordered", path, (", ".join(was),), (", ".join(now),))


def _opened(node: Node, schema: Schema) -> Node:
    is_forever = isinstance(node, Scalar) and node.text == "forever"
    return long_form(node, schema) if isinstance(node, Scalar | Seq) and not is_forever else node


def _summary(node: Node, schema: Schema) -> tuple[str, ...]:
    text = as_map(node).text("text")
    return (" ".join(text.split()),) if text else _lines(node, schema)


def _lines(node: Node, schema: Schema, indent: str = "") -> tuple[str, ...]:
    if isinstance(node, Scalar):
        if schema.get("type") == "boolean":
            return (str(node.flag).lower(),)
        is_number = node.number is not None and schema.get("title") == "an expression"
        return (indent + (str(node.number) if is_number else " ".join(node.text.split())),)
    if "step" not in schema.get("title", ""):
        if isinstance(node, Seq) and len(node.items) == 1 and schema.get("title") != "an expression":
            return _lines(node.items[0], schema, indent)
        return (indent + on_one_line(node),)
    if isinstance(node, Seq):
        return tuple(line for item in node.items for line in _lines(item, schema, indent))
    lines: list[str] = []
    for key, value in as_map(node).entries.items():
        if key in ("do", "then", "else"):
            lines += (f"{indent}{key}:", *_lines(value, schema, indent + "  "))
        else:
            lines.append(f"{indent}{key}: {_lines(value, {})[0]}")
    return tuple(lines)
