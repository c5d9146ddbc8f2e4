"""Small edits to trees of nodes."""

from typing import TypeAlias

from rulewright.source.nodes import Broken, Map, Node, Scalar, Seq
from rulewright.source.schemas import Schema

Plain: TypeAlias = "str | list[Plain] | dict[str, Plain] | None"


def copied(node: Node) -> Node:
    """A tree that can be edited without touching this one."""
    if isinstance(node, Map):
        entries = {key: copied(value) for key, value in node.entries.items()}
        return Map(entries, node.span, dict(node.keys), node.repeated)
    if isinstance(node, Seq):
        return Seq([copied(item) for item in node.items], node.span)
    return node


def plain(node: Node) -> Plain:
    """The data without its places. What is empty or broken is None."""
    if isinstance(node, Map):
        return {key: plain(value) for key, value in node.entries.items()}
    if isinstance(node, Seq):
        return [plain(item) for item in node.items]
    return None if isinstance(node, Broken) else node.text or None


def is_empty(node: Node | None) -> bool:
    return isinstance(node, Scalar) and not node.text


def take(parent: Map, key: str) -> Node | None:
    """Removes an entry, and gives its value."""
    parent.keys.pop(key, None)
    return parent.entries.pop(key, None)


def rename(parent: Map, old: str, new: str) -> None:
    """Renames a key, which keeps its place."""
    parent.keys[new] = Scalar(new, parent.keys.pop(old).span)
    parent.entries = {new if key == old else key: value for key, value in parent.entries.items()}


def may_be_bare(schema: Schema) -> bool:
    """Whether nothing stands for no keys. An expression has keys only where they are goods."""
    return "object" in schema.get("type", ()) and schema.get("title") != "an expression"


def long_form(node: Scalar | Seq, schema: Schema) -> Node:
    """The long form of something written short."""
    if key := schema.get("x-short-for"):
        return Map({key: node}, node.span, {key: Scalar(key, node.span)})
    is_bare = isinstance(node, Scalar) and node.text in ("", "forever")
    return Map({}, node.span) if is_bare and may_be_bare(schema) else node
