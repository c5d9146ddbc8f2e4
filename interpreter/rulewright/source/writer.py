"""Writes an assembly out as one YAML file, with each part's origin in a comment."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePath

from rulewright.problems import SourceFile, Span
from rulewright.source.assembly import Assembly
from rulewright.source.nodes import Map, Node, Scalar, Seq
from rulewright.source.schemas import Schema, holds_names, linked, under

_NEEDS_QUOTES = re.compile(r"""^[\s\[\]{},#&*!|>'"%@`]|^[-?:](\s|$)|:(\s|$)|\s#|\s$|[\n\t]|^<<$""")
_WIDTH = 110
_COMMENT_COLUMN = 44
_DONE = {"change": "changed", "add": "added", "remove": "removed"}


def write_assembly(assembly: Assembly) -> str:
    return "\n".join(_Writer(assembly).lines())


def on_one_line(node: Node, in_brackets: bool = False) -> str:
    if isinstance(node, Map):
        pairs = (f"{on_one_line(key, True)}: {on_one_line(value, True)}" for key, value in node.pairs())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(node, Seq):
        return "[" + ", ".join(on_one_line(item, True) for item in node.items) + "]"
    return quoted(node.text if isinstance(node, Scalar) else "", in_brackets)


def quoted(text: str, in_brackets: bool = False) -> str:
    """In double quotes if YAML needs them."""
    if _NEEDS_QUOTES.search(text) or (in_brackets and re.search(r"[,\[\]{}:?]|^$", text)):
        return json.dumps(text, ensure_ascii=False)
    return text


class _Writer:
    def __init__(self, assembly: Assembly) -> None:
        self.assembly = assembly
        self.changes = {change.path: change for change in assembly.changes}
        self.removed: dict[tuple[str, ...], list[tuple[str, ...]]] = {}
        for path, change in self.changes.items():
            if change.verb == "remove":
                self.removed.setdefault(path[:-1], []).append(path)
        self.touched = {path[:length] for path in self.changes for length in range(len(path))}

    def lines(self) -> Iterator[str]:
        for number, layer in enumerate(self.assembly.layers):
            yield f"# {'with ' if number else ''}{layer.id} {layer.version}: {layer.path}"
        document = self.assembly.document
        yield from self.entries(document, linked("ruleset"), (), "", document.span.file)

    def place(self, span: Span) -> str:
        path, folder = PurePath(span.file.name), self.assembly.layers[span.file.layer].folder
        if folder is not None and span.file.layer == 0 and path.is_relative_to(folder):
            return f"{path.relative_to(folder).as_posix()}:{span.line}"
        return f"{path.name}:{span.line}"

    def account(self, path: tuple[str, ...]) -> str:
        change = self.changes[path]
        if change.verb == "set":
            return "changed by --set"
        return f"{_DONE[change.verb]} by {self.assembly.layers[change.layer].id}, {self.place(change.span)}"

    def entries(
        self, parent: Map, schema: Schema, path: tuple[str, ...], indent: str, file: SourceFile
    ) -> Iterator[str]:
        """`file` is the one that the last comment above named, and so needs no naming again."""
        for key, value in parent.pairs():
            here, inner = (*path, key.text), under(schema, key.text)
            is_named_thing = len(path) == 1 and holds_names(schema)
            note = ""
            if here in self.changes:
                note = self.account(here)
            elif not holds_names(inner) and (is_named_thing or key.span.file.name != file.name):
                note = self.place(key.span)
            if not path and holds_names(inner):
                yield ""
            head = f"{indent}{on_one_line(key)}:"
            if self.fits_a_line(value, here, head):
                yield _noted(f"{head} {on_one_line(value)}".rstrip(), note)
                continue
            yield _noted(head, note)
            if isinstance(value, Seq):
                yield from self.items(value, indent + "  ")
            elif isinstance(value, Map):
                noted = value.span.file if here in self.changes else key.span.file if note else file
                yield from self.entries(value, inner, here, indent + "  ", noted)
        for gone in self.removed.get(path, ()):
            yield f"{indent}# {gone[-1]}: {self.account(gone)}"

    def fits_a_line(self, node: Node, path: tuple[str, ...], head: str) -> bool:
        if isinstance(node, Seq):
            inner = node.items
        elif isinstance(node, Map):
            is_row = len(path) == 4 and path[2] in ("table", "cells", "paths")
            if path in self.touched or not (is_row or path[-1] == "takes" or not node.entries):
                return False
            inner = list(node.entries.values())
        else:
            return True
        if not all(isinstance(item, Scalar) and not re.search(r"[\s(]", item.text) for item in inner):
            return False
        return len(head) + len(on_one_line(node)) < _WIDTH

    def items(self, parent: Seq, indent: str) -> Iterator[str]:
        for item in parent.items:
            if isinstance(item, Map) and item.entries:
                first, *rest = self.entries(item, {}, ("-", "-"), indent + "  ", item.span.file)
                yield f"{indent}- {first.lstrip()}"
                yield from rest
            else:
                yield f"{indent}- {on_one_line(item)}".rstrip()


def _noted(line: str, note: str) -> str:
    return f"{line:<{_COMMENT_COLUMN}}  # {note}" if note else line
