"""Picks out the files that make up a ruleset, and leaves whatever else lies in its folder."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path

from rulewright.problems import Problems, refuse
from rulewright.source import archive, catalog, read_documents
from rulewright.source.decks import files_named
from rulewright.source.dependencies import dependencies_under, is_path
from rulewright.source.files import entries, file_in, is_inside
from rulewright.source.formats import check_format
from rulewright.source.nodes import Map, Node, Scalar, as_map
from rulewright.source.workbooks import without_sheet

_NOTES = re.compile(r"(readme|licen[cs]e|copying|notice|changelog)(\.(md|txt))?", re.IGNORECASE)


def gather(main: Path) -> dict[str, bytes]:
    """By the paths that they have in a package, where the main file is always `rules.yaml`."""
    gatherer = _Gatherer(main.parent)
    gatherer.ruleset(main)
    gatherer.problems.raise_errors()
    names = {path: unicodedata.normalize("NFC", name) for name, path in gatherer.found.items()} | {main: "rules.yaml"}
    if (unfit := archive.unfit_path([archive.MANIFEST, *names.values()])) is not None:
        hint = 'Rename it. A name may not start with a dot, hold : * ? " < > |, or differ from another only in case.'
        refuse("bad-name", f"The file `{unfit}` couldn't be unpacked on every system.", hint)
    archive.check_size(str(main.parent), len(names) + 1, sum(path.stat().st_size for path in names))
    return {name: archive.read_limited(path) for path, name in names.items()}


class _Gatherer:
    """Follows what a ruleset names, and collects those files."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.found: dict[str, Path] = {}
        self.problems = Problems()

    def take(self, path: Path) -> bool:
        """Whether it is new."""
        name = Path(os.path.relpath(path, self.root)).as_posix()
        if name.startswith("../") or not is_inside(path, self.root):
            hint = "Put a copy of the file in the folder."
            refuse("outside-folder", f"`{name}` is a link that leads outside the ruleset's folder.", hint)
        is_new = name not in self.found and os.path.isfile(path)
        if is_new:
            self.found[name] = path
            archive.check_size(str(self.root), len(self.found), 0)
        return is_new

    def ruleset(self, main: Path) -> None:
        if not self.take(main):
            return
        for top in _documents(main):
            check_format(top, self.problems)
            self.parts(main, top, main.parent)
            for dependency in dependencies_under(top, "extends"):
                if is_path(dependency.name):
                    self.by_path(main.parent, Scalar(dependency.name, dependency.span))
        if folder := catalog.folder_of(main):
            for path in entries(folder):
                if _NOTES.fullmatch(path.name):
                    self.take(path)
            for path in (*self.yaml_under(folder / "tests"), *self.yaml_under(folder / "positions")):
                if self.take(path):
                    self.house_rules_in(path, folder)
            for inner in catalog.rulesets_in(folder / "house-rules"):
                self.ruleset(inner)

    def house_rules_in(self, scenarios: Path, folder: Path) -> None:
        for scenario in _documents(scenarios):
            for name in scenario.scalars("with"):
                if is_path(name.text):
                    self.by_path(folder, name)

    def yaml_under(self, folder: Path) -> list[Path]:
        found = (path for path in sorted(folder.rglob("*")) if path.suffix.lower() in catalog.SUFFIXES)
        return [path for path in found if not any(name.startswith(".") for name in path.relative_to(folder).parts)]

    def by_path(self, start: Path, name: Scalar) -> None:
        written = name.text.replace("\\", "/")
        if re.match("/|.:", written) or not is_inside(start / written, self.root):
            message = f"`{name.text}` is outside this ruleset's folder, so nobody else would have it."
            self.problems.error(name.span, "outside-folder", message, "Name it by its id instead.")
        elif main := catalog.main_file(start / written):
            self.ruleset(main)

    def parts(self, file: Path, top: Map, folder: Path) -> None:
        """What a file includes, and the sheets, deck lists and pictures that it names."""
        for name in _values_at(top, _is_sheet):
            if path := file_in(folder, without_sheet(name)[0], self.problems):
                self.take(path)
        for pattern in _values_at(top, _is_pattern):
            for found in files_named(folder, without_sheet(pattern)[0], self.problems):
                self.take(found)
        for name in top.scalars("include"):
            path = file_in(folder, name, self.problems, beside=file.parent)
            if path and self.take(path):
                for inner in _documents(path):
                    self.parts(path, inner, folder)


def _documents(path: Path) -> list[Map]:
    """Mistakes in the file are left for the check that follows."""
    return [as_map(node) for node in read_documents(path, Problems())]


def _is_sheet(path: tuple[str, ...]) -> bool:
    return path[:1] in (("components",), ("boards",)) and path[2:] in (("csv",), ("path_csv",))


def _is_pattern(path: tuple[str, ...]) -> bool:
    return path == ("decks", "files") or (path[:1] == ("pictures",) and len(path) == 3)


def _values_at(
    node: Node, is_wanted: Callable[[tuple[str, ...]], bool], path: tuple[str, ...] = ()
) -> Iterator[Scalar]:
    """The values at some paths, written nested or as a house rule's dotted path."""
    body = as_map(node)
    for key, inner in body.entries.items():
        here = path if not path and key in ("add", "change") else (*path, *map(str.strip, key.split(".")))
        if is_wanted(here):
            yield from body.scalars(key)
        elif len(here) < 3:
            yield from _values_at(inner, is_wanted, here)
