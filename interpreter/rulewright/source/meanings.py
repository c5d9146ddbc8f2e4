"""Reduces one written value to its meaning, so that spacing and other spellings don't count."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from rulewright.source.cells import items_of
from rulewright.source.nodes import Map, Node, Scalar, Seq
from rulewright.source.writer import on_one_line

_HOLE = re.compile(r"\$\{([^}]*)\}")
_WORD = re.compile(r"""\w+|"[^"]*"|'[^']*'|[-+*/<>=!]=|\S""")
CodeKind = Literal["expression", "step", "binding"]
CodeReader = Callable[[Scalar, CodeKind], Hashable]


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


def words_of(node: Scalar, kind: CodeKind) -> Hashable:
    """The words and signs of an expression or a step, which is as far as it can be read without the parser."""
    words = _WORD.findall(node.text)
    while words[:1] == ["("] and _closes_at_the_end(words):
        words = words[1:-1]
    return tuple(words)


def _closes_at_the_end(words: list[str]) -> bool:
    depths = list(accumulate((word == "(") - (word == ")") for word in words))
    return all(depths[:-1]) and not depths[-1]


class ValueReducer:
    """Reduces values that may hold expressions."""

    def __init__(self, read_code: CodeReader) -> None:
        self.read_code = read_code

    def expression(self, node: Node, kind: CodeKind = "expression") -> Hashable:
        if isinstance(node, Seq):
            return "ListOf", tuple(self.expression(item) for item in node.items)
        if not isinstance(node, Scalar):
            return on_one_line(node)
        return self.read_code(node if node.number is None else Scalar(str(node.number), node.span), kind)

    def flag(self, node: Node) -> Hashable:
        """`yes` is `true`. Anything that is no flag is an expression."""
        if isinstance(node, Scalar) and node.flag is not None:
            node = Scalar(str(node.flag).lower(), node.span)
        return self.expression(node)

    def text(self, node: Node) -> Hashable:
        if not isinstance(node, Scalar):
            return on_one_line(node)
        parts = _HOLE.split(node.text.rstrip())
        return tuple(self.expression(Scalar(part, node.span)) if at % 2 else part for at, part in enumerate(parts))

    def printed(self, node: Node, kind: str) -> Hashable:
        """The value of a field of the given type, unless that is `steps`."""
        if kind.startswith("list of "):
            return tuple(self.printed(item, kind.removeprefix("list of ")) for item in items_of(node))
        if kind == "text":
            return node.text.rstrip() if isinstance(node, Scalar) else on_one_line(node)
        return self.flag(node) if kind == "flag" else self.expression(node) if kind == "number" else one_line(node)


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
