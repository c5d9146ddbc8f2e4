"""Finds each named thing as it was written, and says what house rules and settings did to it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulewright.model.components import SECTIONS_IN_ROWS
from rulewright.model.ir import Requirement
from rulewright.problems import Problems
from rulewright.runtime.engine import Engine
from rulewright.runtime.wording import listing
from rulewright.source import Change
from rulewright.source.nodes import Map, Node, Scalar, as_map
from rulewright.source.tables import ROW_SOURCES

Path = tuple[str, ...]
_SETTING = "a setting"


class Written:
    def __init__(self, engine: Engine) -> None:
        self.engine, self.assembly = engine, engine.assembly
        self.document = engine.assembly.document
        self._in_rows = dict(self._things_in_rows())

    def path(self, section: str, name: str) -> Path:
        return self._in_rows.get((section, name), (section, name))

    def row_of(self, section: str, name: str) -> tuple[str, str] | None:
        """The component and the row that bring it, if it is not written at the top."""
        path = self._in_rows.get((section, name))
        return (path[1], path[3]) if path else None

    def node(self, path: Path) -> Node:
        node: Node = self.document
        for name in path:
            node = as_map(node).get(name) or Map({}, node.span)
        return node

    def body(self, section: str, name: str) -> Map:
        return as_map(self.node(self.path(section, name)))

    def requirement(self, action: str, need: Requirement) -> Node:
        """It may be the action's own, or that of one of its groups."""
        owners = (self.body("actions", action), *map(as_map, self.document.map("groups").entries.values()))
        written = (pair for owner in owners for pair in owner.map("requires").pairs())
        return next(node for key, node in written if key.span == need.span)

    def text(self, body: Map) -> str:
        """A `text` that the checker keeps no copy of. It is empty if it needs a game under way."""
        with self.engine.names.reporting_to(Problems()) as problems:
            text = self.engine.checker.text(body)
        return "" if problems.has_errors else text

    def mark(self, path: Path) -> str:
        """Such as `Changed by Short Game`, or nothing for what is as the base game has it."""
        made = as_map(self.node(path[:-1])).keys.get(path[-1])
        edits = self._edits(path)
        replaced = any(edit.path == path and edit.verb != "add" for edit in edits)
        if made and made.span.file.layer and not replaced and not made.span.file.name.startswith("--set"):
            return f"Added by {self.assembly.layers[made.span.file.layer].name}"
        by = [self.author(edit) for edit in edits]
        for name in self._options_in(path):
            by += [self.author(edit) for edit in self._edits(("options", name)) if edit.verb != "add"]
            by += [_SETTING] * (self.engine.ruleset.options[name].value != self.engine.ruleset.options[name].default)
        return f"Changed by {listing(list(dict.fromkeys(by)))}" if by else ""

    def outruns_text(self, path: Path) -> bool:
        """Whether something changed how it works but left its words, which may now be untrue."""
        keys = [edit.path[len(path) :][:1] for edit in self._edits(path)]
        last_worded = max((at for at, key in enumerate(keys) if key in ((), ("text",))), default=None)
        if last_worded is not None:
            edits = self._edits(path)
            keys = [key for key, edit in zip(keys, edits, strict=True) if edit.layer > edits[last_worded].layer]
        return any(key[0] in ("do", "is", "let", "to", "if", "when", "choose", "turns", "repeat") for key in keys)

    def author(self, change: Change) -> str:
        return _SETTING if change.verb == "set" else self.assembly.layers[change.layer].name

    def _edits(self, path: Path) -> list[Change]:
        edits = (edit for edit in self.assembly.changes if edit.path[: len(path)] == path[: len(edit.path)])
        # A row carries its own mark.
        is_component = len(path) == 2 and path[0] == "components"
        return [edit for edit in edits if not (is_component and {"table", *ROW_SOURCES} & {*edit.path[2:3]})]

    def _options_in(self, path: Path) -> list[str]:
        """The options whose values its words or its printed numbers show."""
        if path[0] == "options":
            return [path[1]]
        node = self.node(path)
        text = node.text if isinstance(node, Scalar) else as_map(node).text("text")
        shown = re.findall(r"\$\{([^}]*)\}", text)
        if path[2:3] == ("table",) and len(path) == 4:
            shown += [
                value.text for key, value in as_map(node).pairs() if key.text != "text" and isinstance(value, Scalar)
            ]
        return [name for name in re.findall(r"\w+", " ".join(shown)) if name in self.engine.ruleset.options]

    def _things_in_rows(self) -> Iterator[tuple[tuple[str, str], Path]]:
        for component, body in self.document.map("components").entries.items():
            for label, row in as_map(body).map("table").entries.items():
                for section in SECTIONS_IN_ROWS:
                    for name in as_map(row).map(section).entries:
                        yield (section, name), ("components", component, "table", label, section, name)
