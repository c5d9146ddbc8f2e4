"""Reduces one written value to its meaning, so that spacing, spare brackets and other spellings don't count."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, fields

from rulewright.language import syntax
from rulewright.language.parser import Start, parse
from rulewright.problems import Problems
from rulewright.source.cells import items_of
from rulewright.source.nodes import Map, Node, Scalar, Seq
from rulewright.source.writer import on_one_line

_HOLE = re.compile(r"\$\{([^}]*)\}")


@dataclass(frozen=True)
class Value:
    """Something that is compared as a whole: an expression, a text, a list of names or a list of steps."""

    meaning: Hashable
    node: Node
    lines: tuple[str, ...]
    is_implied: bool = False  # it was left out, and this is its default

    @property
    def exactly(self) -> str:
        """With every space and line break to be seen."""
        written = on_one_line(self.node)
        return f'"{written}"' if isinstance(self.node, Scalar) and written == self.node.text else written


def one_line(node: Node) -> str:
    return " ".join(node.text.split()) if isinstance(node, Scalar) else on_one_line(node)


def expression(node: Node, start: Start = "expression") -> Hashable:
    if isinstance(node, Seq):
        return "ListOf", tuple(expression(item) for item in node.items)
    if not isinstance(node, Scalar):
        return on_one_line(node)
    if node.number is not None:
        node = Scalar(str(node.number), node.span)
    tree = parse(node, start, Problems())
    return one_line(node) if tree is None else _without_places(tree)


def _without_places(tree: object) -> Hashable:
    if isinstance(tree, syntax.Syntax):
        parts = (getattr(tree, part.name) for part in fields(tree) if part.name != "span")
        return type(tree).__name__, *map(_without_places, parts)
    return tuple(map(_without_places, tree)) if isinstance(tree, tuple) else tree


def flag(node: Node) -> Hashable:
    """`yes` is `true`. Anything that is no flag is an expression."""
    if isinstance(node, Scalar) and node.flag is not None:
        node = Scalar(str(node.flag).lower(), node.span)
    return expression(node)


def text(node: Node) -> Hashable:
    if not isinstance(node, Scalar):
        return on_one_line(node)
    parts = _HOLE.split(node.text.rstrip())
    return tuple(expression(Scalar(part, node.span)) if at % 2 else part for at, part in enumerate(parts))


def listed(node: Node) -> list[Node]:
    """One item may stand for a list of one."""
    return Map({"": node}, node.span).list("")


def player_counts(node: Node) -> Hashable:
    """The first is the default, and the order of the others decides nothing."""
    counts: list[Hashable] = []
    for item in listed(node):
        if ends := re.fullmatch(r"([0-9]{1,3}) to ([0-9]{1,3})", one_line(item)):
            counts += range(int(ends[1]), int(ends[2]) + 1)
        else:
            counts.append(item.number if isinstance(item, Scalar) and item.number else one_line(item))
    return tuple(counts[:1]), frozenset(counts)


def printed(node: Node, kind: str) -> Hashable:
    """The value of a field of the given type, unless that is `steps`."""
    if kind.startswith("list of "):
        return tuple(printed(item, kind.removeprefix("list of ")) for item in items_of(node))
    if kind == "text":
        return node.text.rstrip() if isinstance(node, Scalar) else on_one_line(node)
    return flag(node) if kind == "flag" else expression(node) if kind == "number" else one_line(node)
