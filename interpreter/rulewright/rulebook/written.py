"""Finds each named thing as it was written, and says what house rules and settings did to it."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterator

from rulewright.model.expressions import FIXED
from rulewright.model.ir import Requirement
from rulewright.model.ruleset import Option
from rulewright.problems import Problems
from rulewright.runtime.checked import CheckedGame
from rulewright.source import Change
from rulewright.source.nodes import Map, Node, Scalar, Seq, as_map
from rulewright.source.sections import SECTIONS_IN_ROWS
from rulewright.source.tables import ROW_SOURCES
from rulewright.spelling import listing

Path = tuple[str, ...]
HOLE = re.compile(r"\$\{([^}]*)\}")
_SETTING = "a setting"
# The keys whose meaning a `text` is trusted to tell. The rulebook tells the others whatever the text says.
_TOLD_BY_TEXT = {
    "actions": ("choose", "do"),
    "effects": ("do",),
    "formulas": ("let", "is"),
    "phases": ("if", "repeat", "turns", "do"),
    "rules": ("before", "after", "instead_of", "adjusts", "if", "during", "timing", "do", "to"),
    "endings": ("when", "during", "timing", "winners", "highest", "lowest", "outcome"),
}


def scalars_in(node: Node) -> Iterator[Scalar]:
    if isinstance(node, Scalar):
        yield node
    elif isinstance(node, Seq | Map):
        for inner in node.items if isinstance(node, Seq) else node.entries.values():
            yield from scalars_in(inner)


class Written:
    """The merged rules as they were written, with what each house rule and setting changed."""

    def __init__(self, checked_game: CheckedGame) -> None:
        self.checked_game, self.assembly = checked_game, checked_game.assembly
        self.document = checked_game.assembly.document
        self._in_rows = dict(self._things_in_rows())

    def path(self, section: str, name: str) -> Path:
        return self._in_rows.get((section, name), (section, name))

    def has(self, section: str, name: str) -> bool:
        path = self.path(section, name)
        return name in as_map(self.node(path[:-1]))

    def row_of(self, section: str, name: str) -> tuple[str, str] | None:
        """The component and the row that bring it, if it is not written at the top."""
        path = self._in_rows.get((section, name))
        return (path[1], path[3]) if path else None

    def node(self, path: Path) -> Node:
        node: Node = self.document
        for name in self._as_written(path):
            node = as_map(node).get(name) or Map({}, node.span)
        return node

    def _as_written(self, path: Path) -> Path:
        """A row of components that share a zone is written under its own one."""
        names = self.checked_game.names
        for member, rows in names.members.items() if path[0:3:2] == ("components", "table") and path[3:] else ():
            if names.types[member].name == path[1] and path[3] in rows:
                return (path[0], member, *path[2:])
        return path

    def body(self, section: str, name: str) -> Map:
        return as_map(self.node(self.path(section, name)))

    def requirement(self, action: str, need: Requirement) -> Node:
        """It may be the action's own, or that of one of its groups."""
        owners = (self.body("actions", action), *map(as_map, self.document.map("groups").entries.values()))
        written = (pair for owner in owners for pair in owner.map("requires").pairs())
        return next(node for key, node in written if key.span == need.span)

    def filled_in(self, text: Scalar | None) -> str:
        """A text that the checker keeps no copy of, with its numbers filled in. It is empty if that can't be done."""
        checker = self.checked_game.checker
        with self.checked_game.names.reporting_to(Problems()) as problems:
            filled = checker.fixed_text(checker.template(text, FIXED))
        return "" if problems.has_errors else filled

    def mark(self, path: Path) -> str:
        """Such as `Changed by Short Game`, or nothing for what is as the base game has it."""
        path = self._as_written(path)
        key = as_map(self.node(path[:-1])).keys.get(path[-1])
        edits = self._edits(path)
        replaced = any(edit.path == path and edit.verb != "add" for edit in edits)
        if key and key.span.file.layer and not replaced and not key.span.file.name.startswith("--set"):
            return f"Added by {self.assembly.layers[key.span.file.layer].name}"
        authors = [self._author(edit) for edit in edits]
        for option in self._options_in(path):
            authors += [self._author(edit) for edit in self._edits(("options", option.name)) if edit.verb != "add"]
            if option.value != option.default:
                authors.append(_SETTING)
        return f"Changed by {listing(list(dict.fromkeys(authors)))}" if authors else ""

    def outruns_text(self, path: Path, keys: Collection[str] = ()) -> bool:
        """Whether something changed how it works but left its words, which may now be untrue.

        `keys` are those that say how it works, if its section doesn't settle that.
        """
        # An edit of the whole thing, or of something round it, brings a text of its own.
        path = self._as_written(path)
        edits = [(edit, edit.path[len(path)] if len(edit.path) > len(path) else "text") for edit in self._edits(path)]
        worded = max((_when(edit) for edit, key in edits if key in ("text", "otherwise")), default=-1)
        return any(key in (keys or _TOLD_BY_TEXT[path[-2]]) and _when(edit) > worded for edit, key in edits)

    def outruns_words(self, requirement: Map) -> bool:
        """The same for a requirement."""
        condition = requirement.get("that")
        edit = next((edit for edit in self.assembly.changes if condition and edit.new is condition), None)
        return edit is not None and self.outruns_text(edit.path[:-1], ["that"])

    def _author(self, change: Change) -> str:
        return _SETTING if change.verb == "set" else self.assembly.layers[change.layer].name

    def _edits(self, path: Path) -> list[Change]:
        """Those of the thing itself, of a part of it, or of something that it is part of."""
        edits = [edit for edit in self.assembly.changes if edit.path[: len(path)] == path[: len(edit.path)]]
        if len(path) == 2 and path[0] == "components":  # a row carries its own mark
            return [edit for edit in edits if len(edit.path) < 3 or edit.path[2] not in ("table", *ROW_SOURCES)]
        return edits

    def _options_in(self, path: Path) -> list[Option]:
        """The options whose values show in its words, or in what is printed on its pieces."""
        options = self.checked_game.ruleset.options
        if path[0] == "options":
            return [options[path[1]]]
        node = self.node(path)
        shown = HOLE.findall(node.text if isinstance(node, Scalar) else as_map(node).text("text"))
        if path[0] == "components" and len(path) <= 4:
            printed = (part for key, part in as_map(node).pairs() if key.text not in ("text", "table"))
            shown += [text for part in printed for text in _expressions_in(part)]
        return [options[name] for name in re.findall(r"\w+", " ".join(shown)) if name in options]

    def _things_in_rows(self) -> Iterator[tuple[tuple[str, str], Path]]:
        for component, body in self.document.map("components").entries.items():
            for label, row in as_map(body).map("table").entries.items():
                for section in SECTIONS_IN_ROWS:
                    for name in as_map(row).map(section).entries:
                        yield (section, name), ("components", component, "table", label, section, name)


def _when(edit: Change) -> float:
    """Settings come after all house rules."""
    return math.inf if edit.verb == "set" else edit.layer


def _expressions_in(node: Node) -> Iterator[str]:
    if not isinstance(node, Map):
        yield from (scalar.text for scalar in scalars_in(node))
        return
    for key, part in node.pairs():
        is_prose = key.text in ("text", "otherwise", "say", "sentence")
        yield from HOLE.findall(node.text(key.text)) if is_prose else _expressions_in(part)
