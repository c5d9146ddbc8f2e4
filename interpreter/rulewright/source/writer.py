"""Writes an assembly out as one YAML file, with each part's origin in a comment."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from rulewright import limits
from rulewright.problems import SourceFile, Span
from rulewright.source.assembly import Assembly
from rulewright.source.flattening import flattened
from rulewright.source.nodes import Map, Node, Scalar, Seq
from rulewright.source.schemas import Schema, holds_names, linked, under
from rulewright.source.trees import take

_NEEDS_QUOTES = re.compile(r"""^[\s\[\]{},#&*!|>'"%@`]|^[-?:](\s|$)|:(\s|$)|\s#|\s$|^<<$""")
# What would end a line, or be lost on its way through a terminal: control codes, line separators and direction marks.
_UNSEEN = re.compile(
    "[\0-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_SHORT_CODES = {"\n": "\\n", "\t": "\\t"}
_WIDTH = 110
_COMMENT_COLUMN = 44
_DONE = {"change": "changed", "add": "added", "remove": "removed"}


def write_assembly(assembly: Assembly) -> str:
    text = "\n".join(_YamlWriter(assembly).lines())
    if (
        len(text.encode(errors="replace")) >= limits.FILE_BYTES
        or _count(flattened(assembly.document)) > limits.YAML_VALUES
    ):
        return f"# These rules are over the limits for one file, so they won't load as they are printed here.\n{text}"
    return text


def _count(node: Node) -> int:
    if isinstance(node, Map):
        return 1 + len(node.entries) + sum(map(_count, node.entries.values()))
    return 1 + sum(map(_count, node.items)) if isinstance(node, Seq) else 1


def on_one_line(node: Node, in_brackets: bool = False) -> str:
    if isinstance(node, Map):
        pairs = (f"{on_one_line(key, True)}: {on_one_line(value, True)}" for key, value in node.pairs())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(node, Seq):
        return "[" + ", ".join(on_one_line(item, True) for item in node.items) + "]"
    return quoted(node.text if isinstance(node, Scalar) else "", in_brackets)


def quoted(text: str, in_brackets: bool = False) -> str:
    """In double quotes if YAML needs them."""
    is_cut = in_brackets and (re.search(r"[,\[\]{}:?]|^$", text) or text.count("(") > text.count(")"))
    if is_cut or _NEEDS_QUOTES.search(text) or _UNSEEN.search(text):
        escaped = text.replace("\\", "\\\\").replace('"', '\\"')
        return f'"{_with_codes(escaped)}"'
    return text


def _with_codes(text: str) -> str:
    return _UNSEEN.sub(lambda match: _SHORT_CODES.get(match[0], f"\\u{ord(match[0]):04x}"), text)


class _YamlWriter:
    """Writes the lines of a merged ruleset."""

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
            yield _with_codes(f"# {'with ' if number else ''}{layer.id} {layer.version}: {layer.path}")
        for edit in self.assembly.set_aside:
            winner, loser = self.assembly.layers[edit.winner], self.assembly.layers[edit.layer]
            yield _with_codes(f"# {winner.id} is preferred to {loser.id} at {'.'.join(edit.path)}")
        document = flattened(self.assembly.document)
        if "pictures" in document:
            yield "# `pictures` is left out, as its files are not beside this one."
            take(document, "pictures")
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
                yield from self.absences(here, indent + "  ")
                continue
            yield _noted(head, note)
            if isinstance(value, Seq):
                yield from self.items(value, indent + "  ")
            elif isinstance(value, Map):
                noted = value.span.file if here in self.changes else key.span.file if note else file
                yield from self.entries(value, inner, here, indent + "  ", noted)
        yield from self.absences(path, indent)
        if len(path) == 2 and path[0] == "components" and "rows_with" not in parent:
            yield from self.rows_with(path[1], indent)

    def absences(self, path: tuple[str, ...], indent: str) -> Iterator[str]:
        for gone in self.removed.get(path, ()):
            yield _with_codes(f"{indent}# {gone[-1]}: {self.account(gone)}")

    def rows_with(self, component: str, indent: str) -> Iterator[str]:
        """Says where it went, and who changed it."""
        if key := self.assembly.document.map("components").map(component).keys.get("rows_with"):
            yield _with_codes(f"{indent}# rows_with: written into the rows, from {self.place(key.span)}")
            for path in self.changes:
                if path[:3] == ("components", component, "rows_with"):
                    yield _with_codes(f"{indent}# {'.'.join(path[2:])}: {self.account(path)}")

    def fits_a_line(self, node: Node, path: tuple[str, ...], head: str) -> bool:
        if isinstance(node, Seq):
            inner = node.items
        elif isinstance(node, Map):
            is_row = len(path) == 4 and path[2] in ("table", "cells", "paths")
            if node.entries and (path in self.touched or not (is_row or path[-1] == "takes")):
                return False
            inner = list(node.entries.values())
        else:
            return True
        if not all(isinstance(item, Scalar) and not re.search(r"[\s(]", item.text) for item in inner):
            return False
        return not inner or len(head) + len(on_one_line(node)) < _WIDTH

    def items(self, parent: Seq, indent: str) -> Iterator[str]:
        for item in parent.items:
            if isinstance(item, Map) and item.entries:
                first, *rest = self.entries(item, {}, ("-", "-"), indent + "  ", item.span.file)
                yield f"{indent}- {first.lstrip()}"
                yield from rest
            else:
                yield f"{indent}- {on_one_line(item)}".rstrip()


def _noted(line: str, note: str) -> str:
    return f"{line:<{_COMMENT_COLUMN}}  # {_with_codes(note)}" if note else line
