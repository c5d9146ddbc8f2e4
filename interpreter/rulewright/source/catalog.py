"""Finds rulesets and house rules: bundled, installed, or beside the user's own files."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Literal

from rulewright.problems import Problems
from rulewright.source.dependencies import dependencies_under, is_path
from rulewright.source.files import entries, is_inside
from rulewright.source.nodes import Map, as_map
from rulewright.source.overlay import overlaid
from rulewright.source.receipts import read_receipt
from rulewright.source.yaml_reader import read_documents

MAIN_FILES = ("rules.yaml", "rules.yml")
SUFFIXES = (".yaml", ".yml")
_ID = re.compile(r"[^./\\:]+")
Origin = Literal["bundled", "installed"]


@dataclass(frozen=True)
class Entry:
    """What a list shows of a ruleset or house rule."""

    id: str
    name: str
    version: str
    text: str
    players: str
    extends: tuple[str, ...]  # empty for a game
    path: Path
    origin: Origin
    source: str = ""  # what it was installed from
    kind: str = ""
    mechanisms: tuple[str, ...] = ()


@cache
def bundled_folder() -> Path:
    return Path(str(files("rulewright_rulesets")))


def home_folder() -> Path:
    """Where the user's installed rulesets and saved games are kept."""
    if home := os.environ.get("RULEWRIGHT_HOME"):
        return Path(os.path.expanduser(home))
    from platformdirs import user_data_path

    return user_data_path("rulewright", appauthor=False)


def installed_folder() -> Path:
    return home_folder() / "rulesets"


def _shelves() -> dict[Origin, Path]:
    """Installed ones come first, so that a release which bundles a new id doesn't hide what a user has under it."""
    return {"installed": installed_folder(), "bundled": bundled_folder()}


def library_parts() -> dict[str, Path]:
    return {path.stem: path for path in entries(bundled_folder() / "library") if path.suffix == ".yaml"}


def main_file(path: Path) -> Path | None:
    """The file itself, or the rules that a folder holds."""
    if os.path.isfile(path):
        return path
    inside = (path / name for name in MAIN_FILES if os.path.isfile(path / name))
    return next((file for file in inside if is_inside(file, path)), None)


def folder_of(main: Path) -> Path | None:
    """The folder that is the ruleset's own. A lone file has none."""
    return main.parent if main.name in MAIN_FILES else None


def rulesets_in(folder: Path) -> Iterator[Path]:
    """The main file of each YAML file and ruleset folder in a folder."""
    for path in entries(folder):
        if (path.suffix in SUFFIXES or os.path.isdir(path)) and (main := main_file(path)):
            yield main


def house_rules_of(main: Path) -> list[Path]:
    folder = folder_of(main)
    if folder is None:
        return []
    return [path for path in rulesets_in(folder / "house-rules") if is_inside(path, folder)]


def shelved(shelf: Path) -> list[Path]:
    """Everything in the bundled or the installed folder, with the house rules inside."""
    mains = list(rulesets_in(shelf))
    return mains + [path for main in mains for path in house_rules_of(main)]


def header(main: Path) -> Map | None:
    """The top of a file, if it looks like a ruleset or a house rule. Its problems are not reported."""
    return _bundled_header(main) if main.is_relative_to(bundled_folder()) else _header(main)


def _header(main: Path) -> Map | None:
    documents = read_documents(main, Problems())
    top = as_map(documents[0]) if documents else None
    return top if top is not None and top.text("id") else None


@cache  # each search for an id, and each list, goes through all of these
def _bundled_header(main: Path) -> Map | None:
    with overlaid({}):
        return _header(main)


def id_of(main: Path) -> str:
    top = header(main)
    return top.text("id") if top else ""


def short_name(main: Path) -> str:
    """The name of its folder, or of its file without the ending."""
    return unicodedata.normalize("NFC", main.parent.name if folder_of(main) else main.stem)


def pick(name: str, mains: Iterable[Path]) -> Path | None:
    """The one that has this name on disk, or else this id."""
    mains = list(mains)
    by_name = next((main for main in mains if short_name(main) == name), None)
    return by_name or next((main for main in mains if id_of(main) == name), None)


def find_folder(name: str) -> Path | None:
    """The main file of the installed or bundled folder of this name. It reads no file."""
    mains = (main_file(shelf / name) for shelf in _shelves().values() if _ID.fullmatch(name))
    return next(filter(None, mains), None)


def find(name: str) -> Path | None:
    """An installed or bundled ruleset or house rule, by its id."""
    if not _ID.fullmatch(name):
        return None
    if main := find_folder(name):
        return main
    # Those named after their id come first, which spares reading the rest.
    mains = [main for shelf in _shelves().values() for main in shelved(shelf)]
    mains.sort(key=lambda main: not name.endswith(short_name(main)))
    return next((main for main in mains if id_of(main) == name), None)


def bases_called(name: str, own: Path, nearby: Iterable[Path] = ()) -> Iterator[Path]:
    """What an id under `extends` could mean to the house rule whose file or folder is `own`, best first."""
    place = Path(os.path.abspath(own)).parent
    above = [place.parent] if place.name == "house-rules" else []
    named = [place / (name + suffix) for suffix in ("", *SUFFIXES)]
    close = [*filter(None, map(main_file, [*above, place, *named])), *nearby]
    yield from (_as_typed(main, own) for main in close if id_of(main) == name)
    yield from filter(None, [find(name)])
    yield from (_as_typed(main, own) for main in rulesets_in(place) if id_of(main) == name)


def _as_typed(path: Path, like: Path) -> Path:
    """A path that is relative if the user's own was, so that messages stay short."""
    return path if like.is_absolute() or path.drive != Path.cwd().drive else Path(os.path.relpath(path))


def shelved_as(main: Path, shelf: Path) -> Path:
    """The file or folder on the shelf that a main file is, or is inside."""
    return shelf / main.relative_to(shelf).parts[0]


def _id_at(folder: Path, name: str, home: Path) -> str:
    """The id of what a name under `extends` points at, if that is a path within the same ruleset."""
    is_near = is_path(name) and not re.match(r"[/\\]|.:", name) and is_inside(folder / name, home)
    main = main_file(folder / name) if is_near else None
    return id_of(main) if main else name


def _filled(top: Map) -> str:
    """The text, with an option's plain default in each gap. Working out the rest would take a whole check."""

    def value(gap: re.Match[str]) -> str:
        name = gap[1].strip()
        default = top.map("options").map(name).text("default")
        default = default or top.map("add").map(f"options.{name}").text("default")
        default = default or top.map("change").text(f"options.{name}.default")
        return default if re.fullmatch(r"-?\w+", default) else "..."

    return re.sub(r"\$\{([^}]*)\}", value, top.text("text"))


def game_under(entry: Entry, entries: Iterable[Entry]) -> str | None:
    """The id of the game that a house rule is for, or None if something that it needs is not there."""
    by_id = {other.id: other for other in entries}
    needed = list(dict.fromkeys(entry.extends))
    for id_ in needed:
        if id_ not in by_id:
            return None
        needed += [base for base in by_id[id_].extends if base not in needed]
    return next((id_ for id_ in needed if not by_id[id_].extends), None)


def listing() -> list[Entry]:
    """All that is installed or bundled, by id. What an installed one hides is left out."""
    installed = list(_entries("installed"))
    taken = {entry.id for entry in installed}
    shown = (entry for entry, home in _bundled_entries() if entry.id not in taken and home not in taken)
    return sorted([*installed, *shown], key=lambda entry: entry.id)


@cache  # a lobby asks for them at every step
def _bundled_entries() -> list[tuple[Entry, str]]:
    """Each with the name that it is shelved under."""
    return [(entry, shelved_as(entry.path, bundled_folder()).name) for entry in _entries("bundled")]


def entry_at(main: Path) -> Entry | None:
    """For a ruleset or house rule that is on no shelf."""
    return _entry(main, main.parent, "installed")


def _entries(origin: Origin) -> Iterator[Entry]:
    shelf = _shelves()[origin]
    return filter(None, (_entry(main, shelved_as(main, shelf), origin) for main in shelved(shelf)))


def _entry(main: Path, home: Path, origin: Origin) -> Entry | None:
    if not (top := header(main)):
        return None
    return Entry(
        id=top.text("id"),
        name=top.text("name", top.text("id")),
        version=top.text("version"),
        text=_filled(top),
        players=_players([count.text for count in top.scalars("players")]),
        extends=tuple(_id_at(main.parent, base.name, home) for base in dependencies_under(top, "extends")),
        path=main,
        origin=origin,
        source=read_receipt(home).source,
        kind=top.text("kind"),
        mechanisms=tuple(phrase.text for phrase in top.scalars("mechanisms")),
    )


def _players(counts: list[str]) -> str:
    """A list may be out of order to put the default first."""
    numbers = sorted(int(count) for count in counts if count.isascii() and count.isdecimal() and len(count) < 9)
    is_a_run = len(numbers) == len(counts) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return f"{numbers[0]} to {numbers[-1]}" if is_a_run else " or ".join(counts)
