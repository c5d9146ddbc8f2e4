"""Finds the NamedTuple that an expression in a body stands for, by the annotations, so that fields can have names."""

from __future__ import annotations

import ast
import sys
from collections.abc import Mapping
from typing import Any, NamedTuple


class Annotation(NamedTuple):
    """With the names of the module in which it is written."""

    note: ast.expr
    names: Mapping[str, Any]

    @property
    def record(self) -> Any:
        return record_named(self.note, self.names)

    @property
    def item(self) -> Annotation | None:
        return Annotation(self.note.slice, self.names) if isinstance(self.note, ast.Subscript) else None


def record_named(node: ast.expr, names: Mapping[str, Any]) -> Any:
    """The NamedTuple of that name, or None."""
    found = names.get(node.id) if isinstance(node, ast.Name) else None
    return found if isinstance(found, type) and issubclass(found, tuple) else None


def field_of(record: Any, name: str) -> Annotation:
    text = record.__annotations__[name].__forward_arg__
    return Annotation(ast.parse(text, mode="eval").body, vars(sys.modules[record.__module__]))


def annotation_of(node: ast.expr, function: ast.FunctionDef, names: Mapping[str, Any]) -> Annotation | None:
    match node:
        case ast.Name(name):
            return _of_name(name, function, names)
        case ast.Attribute(holder, name) if (whole := annotation_of(holder, function, names)) and whole.record:
            return field_of(whole.record, name)
        case ast.Subscript(items, at) if whole := annotation_of(items, function, names):
            return whole if isinstance(at, ast.Slice) else whole.item
        case ast.Call(callee) if record_named(callee, names):
            return Annotation(callee, names)
    return None


def _of_name(name: str, function: ast.FunctionDef, names: Mapping[str, Any]) -> Annotation | None:
    """By where it is first set."""
    for node in ast.walk(function):
        match node:
            case ast.arg(given, ast.expr() as note) | ast.AnnAssign(ast.Name(given), note) if given == name:
                return Annotation(note, names)
            case ast.Assign([ast.Name(given)], value) if given == name:
                return annotation_of(value, function, names)
            case ast.For(ast.Name(given), items) if given == name:
                return whole.item if (whole := annotation_of(items, function, names)) else None
    return None
