"""Reduces an expression or a step to its syntax tree, so that spare brackets don't count."""

from collections.abc import Hashable
from dataclasses import fields

from rulewright.language import syntax
from rulewright.language.parser import parse
from rulewright.problems import Problems
from rulewright.source.meanings import CodeKind, one_line
from rulewright.source.nodes import Scalar


def tree_of(node: Scalar, kind: CodeKind) -> Hashable:
    tree = parse(node, kind, Problems())
    return one_line(node) if tree is None else _without_places(tree)


def _without_places(tree: object) -> Hashable:
    if isinstance(tree, syntax.Syntax):
        parts = (getattr(tree, part.name) for part in fields(tree) if part.name != "span")
        return type(tree).__name__, *map(_without_places, parts)
    return tuple(map(_without_places, tree)) if isinstance(tree, tuple) else tree
