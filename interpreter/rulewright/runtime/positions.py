"""Finds and reads the starting positions of a game."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path

from rulewright.model.positions import Position, read_position
from rulewright.problems import Problems, RulesetError, refuse, suggest
from rulewright.runtime.checked import CheckedGame
from rulewright.source import check_schema, read_documents
from rulewright.source.former_names import FilesRead, Respelling, former_names
from rulewright.source.nodes import Node, as_map

PathLike = str | os.PathLike[str]


class Positions:
    """A position is asked for by its file, or by its name in the `positions` folder of the ruleset or a house rule."""

    def __init__(self, checked: CheckedGame) -> None:
        self._checked = checked
        self._loaded: dict[PathLike, Position] = {}

    def load(self, name: PathLike) -> Position:
        if name not in self._loaded:
            reading = Respelling().read(partial(self._read_file, self.file(name)))
            self._loaded[name] = position = reading.or_raise()
            position.warnings = [problem for problem in reading.problems if problem.code == "former-name"]
        return self._loaded[name]

    def _read_file(self, path: Path) -> FilesRead[Position]:
        problems, former = Problems(), former_names(self._checked.assembly.document)
        documents = read_documents(path, problems)
        for extra in documents[1:]:
            problems.error(extra.span, "several-documents", "A position is one document.", "Remove this one.")
        problems.raise_errors()
        check_schema(documents[0], "position", problems)
        try:
            return FilesRead(self.read(documents[0], problems), problems.in_order(), former)
        except RulesetError as error:
            return FilesRead(None, error.problems, former)

    def read(self, node: Node, problems: Problems) -> Position:
        """Check one whose YAML has been read already."""
        with self._checked.names.reporting_to(problems):
            position = read_position(self._checked.checker, as_map(node))
        problems.raise_errors()
        return position

    def files(self) -> dict[str, Path]:
        """Those that come with the game, by name."""
        folders = [layer.folder for layer in self._checked.assembly.layers if layer.folder]
        return {path.stem: path for folder in folders for path in yaml_files(folder, "positions")}

    def file(self, name: PathLike) -> Path:
        shipped = self.files()
        if os.fspath(name) in shipped or os.path.isfile(name):
            return shipped.get(os.fspath(name), Path(name))
        hint = suggest(os.fspath(name), shipped) or "This game comes with none. Give the path of a position file."
        refuse("not-found", f"There is no position `{os.fspath(name)}`.", hint)


def yaml_files(folder: Path, name: str) -> list[Path]:
    """The YAML files under one of a ruleset's folders, but no hidden ones, and none that a link leads outside it."""
    found = (path for path in (folder / name).rglob("[!.]*") if path.suffix.lower() in (".yaml", ".yml"))
    return sorted(path for path in found if path.is_file() and path.resolve().is_relative_to(folder.resolve()))
