"""Puts a ruleset among the installed ones, whole or not at all, and takes it away again."""

import dataclasses
import os
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from rulewright.packages import staging
from rulewright.packages.fetching import Fetched, fetch
from rulewright.packages.gathering import gather
from rulewright.packages.inspection import inspect
from rulewright.packages.misfits import Misfit, misfits_with
from rulewright.problems import NOWHERE, Problem, RulesetError, refuse, suggest
from rulewright.source import archive, catalog
from rulewright.source.catalog import Entry
from rulewright.source.formats import if_newer
from rulewright.source.receipts import read_receipt, receipt_bytes
from rulewright.source.renaming import named_as, renamed
from rulewright.source.scratch import scratch_folder


@dataclass(frozen=True)
class Installed:
    """What `install` did."""

    entry: Entry
    house_rules: Sequence[Entry]  # that came with it
    replaced: Entry | None = None
    was_there: bool = False  # the very same files were installed already
    warnings: Sequence[Problem] = ()
    broken: Sequence[Entry] = ()  # house rules that built on the old version, and don't fit this one
    faulty: Sequence[str] = ()  # the ids, its own or its house rules', whose playouts ended in a fault


@dataclass(frozen=True)
class Uninstalled:
    """What `uninstall` did."""

    entry: Entry
    dependants: Sequence[Entry]  # still installed, but no longer playable


def install(
    source: str | os.PathLike[str],
    *,
    tag: str | None = None,
    subfolder: str | None = None,
    replace: bool = False,
    before_replacing: Callable[[list[Misfit]], None] = lambda _: None,
) -> Installed:
    """From a folder, a file, a package, or a git or web address. Raises RulesetError, and then changes nothing.

    `before_replacing` is told of any installed house rules that don't fit this version. It can stop it by raising.
    """
    source = os.fspath(source)
    staging.recover()
    with scratch_folder() as scratch:
        fetched = fetch(source, scratch, tag, subfolder)
        # Alone in a folder, it can lean on nothing but what is bundled or installed.
        trial = scratch / "trial" / "ruleset"
        archive.write_files(trial, fetched.package.files)
        name = source if os.path.exists(source) and not (tag or subfolder) else fetched.source
        try:
            warnings, faulty = _try_out(trial, name, fetched.is_lone_file)
        except RulesetError as error:
            explanations = if_newer(fetched.package.facts.get("release"), f"`{name}`")
            raise RulesetError([*error.problems, *explanations]) from None
        if not catalog.installed_folder().exists():
            _place_for(trial / "rules.yaml", fetched)  # so that a refusal doesn't even make the lock
        with staging.shelf_held():
            done = _shelve(trial / "rules.yaml", fetched, replace, before_replacing)
    return dataclasses.replace(done, warnings=warnings, faulty=faulty)


def _shelve(main: Path, fetched: Fetched, replace: bool, before_replacing: Callable[[list[Misfit]], None]) -> Installed:
    files = fetched.package.files  # all of them, since a later release may have a use for more than this one
    id_, old = _place_for(main, fetched)
    if old and _holds(old, files):
        return Installed(old, _inside(old), was_there=True)
    misfits = misfits_with(main, _dependants(old), _home(old)) if old else []
    if old and not replace:
        message = f"`{old.id}` {old.version} is installed already, and this one is not the same."
        refusal = Problem(NOWHERE, "already-there", message, "Add `--replace` to put this one in its place.")
        raise RulesetError([refusal, *(misfit.as_warning() for misfit in misfits)])
    broke = {}
    if old and misfits:
        before_replacing(misfits)
        earlier = read_receipt(_home(old)).broke
        broke = {one.entry.id: earlier.get(one.entry.id, old.version) for one in misfits}
    target = catalog.installed_folder() / id_
    staging.put(target, files, receipt_bytes(fetched.source, broke), _home(old) if old else None)
    entry = next(entry for entry in catalog.listing() if entry.path == target / "rules.yaml")
    return Installed(entry, _inside(entry), replaced=old, broken=[misfit.entry for misfit in misfits])


def uninstall(id_: str) -> Uninstalled:
    """Raises RulesetError, and then changes nothing."""
    if not catalog.installed_folder().exists():
        _to_uninstall(id_)  # so that a refusal doesn't even make the lock
    with staging.shelf_held():
        entry = _to_uninstall(id_)
        dependants = _dependants(entry)
        staging.take_away(_home(entry))
    return Uninstalled(entry, dependants)


def _to_uninstall(id_: str) -> Entry:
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
    return entry


def _try_out(folder: Path, name: str, is_lone_file: bool) -> tuple[list[Problem], list[str]]:
    """Its warnings, with faults in play and failing scenarios, and the ids that fault. `name` is the user's for it."""
    main = folder / "rules.yaml"
    if is_lone_file or name.lower().endswith(catalog.SUFFIXES):
        names = {main: name, folder: os.path.dirname(name) or "."}
    else:
        names = {folder: name.rstrip("/\\")}
    with named_as(names):
        gather(main)  # refuses a path that leads outside it, before anything follows one
        inspection = inspect(main)
    found = (*inspection.warnings, *inspection.faults, *inspection.failures)
    return [renamed(dataclasses.replace(problem, severity="warning"), names) for problem in found], inspection.faulty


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
