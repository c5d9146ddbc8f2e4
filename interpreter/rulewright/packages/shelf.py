"""Puts a ruleset among the installed ones, whole or not at all, and takes it away again."""

import dataclasses
import os
import shutil
import tempfile
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from rulewright.packages.fetching import Fetched, fetch
from rulewright.packages.gathering import gather
from rulewright.packages.inspection import inspect
from rulewright.packages.renaming import named_as, renamed
from rulewright.problems import Problem, RulesetError, refuse, suggest
from rulewright.runtime.game import load
from rulewright.source import archive, catalog
from rulewright.source.catalog import Entry
from rulewright.source.formats import if_newer
from rulewright.source.receipts import RECEIPT, read_receipt, receipt_bytes


@dataclass(frozen=True)
class Installed:
    entry: Entry
    house_rules: Sequence[Entry]  # that came with it
    replaced: Entry | None = None
    was_there: bool = False  # the very same files were installed already
    warnings: Sequence[Problem] = ()
    broken: Sequence[Entry] = ()  # house rules that built on the old version, and don't fit this one


@dataclass(frozen=True)
class Uninstalled:
    entry: Entry
    dependants: Sequence[Entry]  # still installed, but no longer playable


def install(
    source: str | os.PathLike[str], *, tag: str | None = None, subfolder: str | None = None, replace: bool = False
) -> Installed:
    """From a folder, a file, a package, or a git or web address. Raises RulesetError, and then changes nothing."""
    source = os.fspath(source)
    with tempfile.TemporaryDirectory(prefix="rulewright-", ignore_cleanup_errors=True) as scratch:
        fetched = fetch(source, Path(scratch), tag, subfolder)
        files = fetched.package.files  # all of them, since a later release may have a use for more than this one
        # Alone in a folder, it can lean on nothing but what is bundled or installed.
        trial = Path(scratch, "trial", "ruleset")
        archive.write_files(trial, files)
        name = source if os.path.exists(source) and not (tag or subfolder) else fetched.source
        try:
            warnings = _try_out(trial, name)
        except RulesetError as error:
            explanations = if_newer(fetched.package.facts.get("release"), f"`{name}`")
            raise RulesetError([*error.problems, *explanations]) from None
        id_, old = _place_for(trial / "rules.yaml", fetched)
    if old and _holds(old, files):
        return Installed(old, _inside(old), was_there=True)
    if old and not replace:
        message = f"`{old.id}` {old.version} is installed already, and this one is not the same."
        refuse("already-there", message, "Add `--replace` to put this one in its place.")
    dependants = _dependants(old) if old else []
    target = catalog.installed_folder() / id_
    _put(target, {**files, RECEIPT: receipt_bytes(fetched.source)}, old)
    entry = next(entry for entry in catalog.listing() if entry.path == target / "rules.yaml")
    broken = [other for other in dependants if not _loads(other)]
    return Installed(entry, _inside(entry), replaced=old, warnings=warnings, broken=broken)


def uninstall(id_: str) -> Uninstalled:
    id_, shelf = unicodedata.normalize("NFC", id_), catalog.installed_folder()
    listed = catalog.listing()
    installed = {entry.id: entry for entry in listed if entry.origin == "installed"}
    # One that has been edited until it can't be read must still be removable.
    for main in catalog.rulesets_in(shelf):
        if (name := catalog.short_name(main)) not in installed and not catalog.id_of(main):
            installed[name] = Entry(name, name, "", "", "", (), main, "installed")
    if id_ not in installed:
        if any(entry.id == id_ for entry in listed):
            refuse("bundled", f"`{id_}` comes with Rulewright, so it can't be uninstalled.")
        refuse("not-found", f"`{id_}` is not installed.", suggest(id_, installed, "`rulewright list` shows what is."))
    entry = installed[id_]
    if not _stands_alone(entry):
        whole = catalog.short_name(_home(entry) / "rules.yaml")
        refuse("not-found", f"`{id_}` is a part of `{whole}`.", f"It goes when you uninstall `{whole}`.")
    dependants = _dependants(entry)
    with _out_of_sight() as hidden:
        os.rename(_home(entry), hidden / "old")
    return Uninstalled(entry, dependants)


def _try_out(folder: Path, name: str) -> list[Problem]:
    """Its warnings, a failing scenario among them. `name` is what the user knows it by."""
    main = folder / "rules.yaml"
    if name.lower().endswith(catalog.SUFFIXES):
        names = {main: name, folder: os.path.dirname(name) or "."}
    else:
        names = {folder: name.rstrip("/\\")}
    with named_as(names):
        gather(main)  # refuses a path that leads outside it, before anything follows one
        inspection = inspect(main, playouts=False)
    failures = (dataclasses.replace(problem, severity="warning") for problem in inspection.failures)
    return [renamed(problem, names) for problem in (*inspection.warnings, *failures)]


def _home(entry: Entry) -> Path:
    return catalog.shelved_as(entry.path, catalog.installed_folder())


def _stands_alone(entry: Entry) -> bool:
    return entry.origin == "installed" and _home(entry) in (entry.path, entry.path.parent)


def _inside(entry: Entry) -> list[Entry]:
    return [other for other in catalog.listing() if other != entry and other.path.is_relative_to(_home(entry))]


def _dependants(entry: Entry) -> list[Entry]:
    """What builds on it or on its own house rules, at any remove."""
    going = [entry, *_inside(entry)]
    own, listed = len(going), catalog.listing()
    for base in going:
        going += [other for other in listed if base.id in other.extends and other not in going]
    return going[own:]


def _loads(entry: Entry) -> bool:
    try:
        load(entry.path)
    except RulesetError:
        return False
    return True


def _holds(entry: Entry, files: archive.Files) -> bool:
    """Whether these very files are what is installed."""
    home = _home(entry)
    # Hidden files are the receipt and what a file manager leaves, and no package has any.
    found = {path.relative_to(home).as_posix(): path for path in home.rglob("[!.]*") if path.is_file()}
    if read_receipt(home).is_newer or found.keys() != files.keys():
        return False
    return all(path.read_bytes() == files[name] for name, path in found.items())


def _place_for(main: Path, fetched: Fetched) -> tuple[str, Entry | None]:
    """Its id, and the installed ruleset that it would replace. No id in it may hide another, or be hidden."""
    top = catalog.header(main)
    assert top
    id_ = top.text("id")
    for key in ("id", "version"):
        if fetched.package.facts.get(key, top.text(key)) != top.text(key):
            message = f"The manifest of `{fetched.source}` gives another `{key}` than its rules do."
            refuse("bad-package", message, "Ask its author to make it with `rulewright pack`.")
    if archive.unfit_path([id_]) is not None:
        refuse("bad-name", f"`{id_}` can't be the name of a folder on every system.", "Give it another id.")
    listed = catalog.listing()
    old = next((entry for entry in listed if entry.id == id_ and _stands_alone(entry)), None)
    others = [entry for entry in listed if not (old and entry.path.is_relative_to(_home(old)))]
    for brought in (id_, *map(catalog.id_of, catalog.house_rules_of(main))):
        for other in others:
            if other.id.casefold() == brought.casefold():
                if other.origin == "bundled":
                    hint = "Give this one an `id` of its own, or write its changes as a house rule."
                    refuse("already-there", f"`{other.id}` comes with Rulewright, and is never replaced.", hint)
                hint = f"Uninstall `{_home(other).name}` first, or give this one an `id` of its own."
                refuse("already-there", f"`{other.id}` is installed already, at {other.path}.", hint)
    target = catalog.installed_folder() / id_
    if os.path.lexists(target) and not (old and _home(old) == target):
        refuse("already-there", f"`{target}` is there already, and holds something else.", "Move it away first.")
    return id_, old


@contextmanager
def _out_of_sight() -> Iterator[Path]:
    """A hidden folder on the shelf. Nothing looks in it, and a move into or out of it is one step."""
    shelf = catalog.installed_folder()
    shelf.mkdir(parents=True, exist_ok=True)
    hidden = Path(tempfile.mkdtemp(prefix=".", dir=shelf))
    try:
        yield hidden
    finally:
        shutil.rmtree(hidden, ignore_errors=True)


def _put(target: Path, files: archive.Files, old: Entry | None) -> None:
    with _out_of_sight() as hidden:
        archive.write_files(hidden / "new", files)
        try:
            if old:
                os.rename(_home(old), hidden / "old")
            os.rename(hidden / "new", target)
        except BaseException:
            if old and os.path.lexists(hidden / "old") and os.path.lexists(hidden / "new"):
                os.rename(hidden / "old", _home(old))
            raise
