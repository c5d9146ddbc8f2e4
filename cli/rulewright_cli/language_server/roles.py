"""Works out what a file is, and which ruleset or house rule it belongs to."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from rulewright.source import catalog
from rulewright.source.files import entries
from rulewright.source.schemas import Kind

TextOf = Callable[[Path], str]
_SIDE_FOLDERS: dict[str, Kind] = {"tests": "scenario", "positions": "position"}
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt")
_TOP_KEY = re.compile(r"""^["']?(format|players|extends)["']?[ \t]*:""", re.MULTILINE)
_DEEPEST = 5  # folders between a file and its main file, or a main file and the editor's folder
_MOST_FOLDERS = 5000  # the editor's folder may be a whole disk


@dataclass(frozen=True)
class Role:
    """A file's part in a game."""

    main: Path
    kind: Kind | Literal["table"]  # its schema; a table is a spreadsheet or a deck list

    @property
    def is_side_file(self) -> bool:
        """Whether the rules load without it."""
        return self.kind in _SIDE_FOLDERS.values()


def role_of(path: Path, text_of: TextOf) -> Role | None:
    """None for a file that has nothing to do with any game, as most YAML files don't."""
    is_yaml = path.suffix.lower() in catalog.SUFFIXES
    if not path.is_file() or not (is_yaml or path.suffix.lower() in _TABLE_SUFFIXES):
        return None
    if is_yaml and (kind := _kind_of_main(path, text_of)):
        return Role(path, kind)
    for folder in path.parents[:_DEEPEST]:
        inner = path.relative_to(folder).parts
        beside = (one for one in entries(folder) if one.suffix in catalog.SUFFIXES and one != path)
        for main in sorted(beside, key=lambda one: one.name not in catalog.MAIN_FILES):
            if not (kind := _kind_of_main(main, text_of)):
                continue
            if is_yaml and len(inner) > 1 and inner[0] in _SIDE_FOLDERS and catalog.folder_of(main):
                return Role(main, _SIDE_FOLDERS[inner[0]])
            if _is_named_by(main, path, text_of):
                return Role(main, ("ruleset-part" if kind == "ruleset" else "house-rule-part") if is_yaml else "table")
    return None


def _kind_of_main(path: Path, text_of: TextOf) -> Kind | None:
    """It goes by the look of the text, since that may not be YAML just now."""
    keys = set(_TOP_KEY.findall(text_of(path)))
    if not (keys and path.name in catalog.MAIN_FILES) and not ("format" in keys and len(keys) > 1):
        return None
    return "house-rule" if "extends" in keys else "ruleset"


def _is_named_by(main: Path, path: Path, text_of: TextOf) -> bool:
    """Whether the main file, or one that it names in turn, has the file's name or a pattern for it."""
    wanted = re.compile(rf"(?<![\w-]){re.escape(path.name)}|{re.escape(path.parent.name)}[/\\]\S*\*")
    files = [main]
    for file in files:
        if wanted.search(text := text_of(file)):
            return True
        names = (name.strip("- ").replace("\\", "/") for name in re.findall(r"""[^\n:,\[\]"']+\.ya?ml""", text))
        found = (Path(os.path.normpath(file.parent / name)) for name in names)
        files += (one for one in found if one.is_relative_to(main.parent) and one not in files and one.is_file())
    return False


def house_rules_under(folders: Iterable[Path], text_of: TextOf) -> Iterator[Path]:
    """The main file of each."""
    seen: set[str] = set()
    for folder in folders:
        for root, inner, names in os.walk(folder):
            is_done = root in seen or len(seen) > _MOST_FOLDERS or len(Path(root).relative_to(folder).parts) > _DEEPEST
            seen.add(root)
            inner[:] = [] if is_done else [name for name in sorted(inner) if name[0] != "." and name != "node_modules"]
            paths = (Path(root, name) for name in sorted(names) if name.endswith(catalog.SUFFIXES) and not is_done)
            yield from (path for path in paths if _kind_of_main(path, text_of) == "house-rule")
