"""Changes the shelf in whole steps, one process at a time, and tidies up after a process that was killed.

Files are made ready, and taken away, in a hidden folder on the shelf. Nothing looks in it, and a move into or out of
it is one step. It holds `new`, which is about to be installed, and `old`, which is about to be deleted.
"""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from rulewright.problems import refuse
from rulewright.source import archive, catalog
from rulewright.source.receipts import RECEIPT
from rulewright.source.scratch import locked, remove_tree

LOCK = "rulesets.lock"  # beside the shelf
_WAIT_SECONDS = 60
_STAGE_NAME = re.compile(r"\.[a-z0-9_]{8}")  # as `mkdtemp` makes them


@contextmanager
def shelf_held() -> Iterator[None]:
    """While this lasts, what was seen on the shelf stays true. Another `install` or `uninstall` waits its turn."""
    with ExitStack() as stack:
        catalog.home_folder().mkdir(parents=True, exist_ok=True)
        try:
            is_alone = stack.enter_context(locked(catalog.home_folder() / LOCK, _WAIT_SECONDS))
        except TimeoutError:
            message = "Another `install` or `uninstall` is changing the installed rulesets."
            refuse("shelf-busy", message, "Let it finish, or stop it, and try again.")
        for stage in _stages() if is_alone else ():
            _clear(stage)
        yield


def recover() -> None:
    """Undoes what a killed process left half done, if there is any."""
    if _stages():
        with shelf_held():
            pass


def put(target: Path, files: archive.Files, receipt: bytes, old: Path | None) -> None:
    """Installs the files as the folder `target`. `old` is the file or folder on the shelf that they replace."""
    with _stage(old) as stage:
        archive.write_files(stage / "new", files)
        (stage / "new" / RECEIPT).write_bytes(receipt)
        if old:
            os.rename(old, stage / "old")
        try:
            os.rename(stage / "new", target)
        except OSError:
            if os.path.lexists(target):  # only where there are no locks
                refuse("already-there", f"`{target.name}` has just been installed by another command.", "Try again.")
            raise


def take_away(old: Path) -> None:
    with _stage(old) as stage:
        os.rename(old, stage / "old")


@contextmanager
def _stage(old: Path | None) -> Iterator[Path]:
    shelf = catalog.installed_folder()
    shelf.mkdir(parents=True, exist_ok=True)
    stage = Path(tempfile.mkdtemp(prefix=".", dir=shelf))
    try:
        yield stage
    finally:
        _clear(stage, old)


def _stages() -> list[Path]:
    """Told by what they hold too, since the user may keep hidden folders of their own on the shelf."""
    found = []
    for path in catalog.installed_folder().glob(".*"):
        with suppress(OSError):
            if _STAGE_NAME.fullmatch(path.name) and not path.is_symlink() and set(os.listdir(path)) <= {"old", "new"}:
                found.append(path)
    return found


def _clear(stage: Path, place: Path | None = None) -> None:
    """If a replacement stopped between its two moves, the old version first goes back to its `place`."""
    old, new = stage / "old", stage / "new"
    if os.path.lexists(old) and os.path.lexists(new):
        id_ = catalog.id_of(new / "rules.yaml")
        place = place or stage.with_name(f"{id_}.yaml" if os.path.isfile(old) else id_ or stage.name[1:])
        try:
            if not os.path.lexists(place):
                os.rename(old, place)
        except OSError:
            return  # this is the only copy, so it waits for the next try
        remove_tree(new)  # first, so that a half-deleted `old` is never put back
    remove_tree(stage)
