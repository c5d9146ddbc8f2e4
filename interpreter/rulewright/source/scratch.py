"""Temporary folders that are cleared away even if the process that made them is killed.

Each holds a lock, which the system lets go of when its process ends. A folder whose lock is free has been abandoned.
"""

import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_PREFIX = "rulewright-"
_LOCK = "in-use.lock"
_WORK = "work"  # made only once the lock is held, so that a folder is never taken for abandoned as it is set up


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """An empty folder, for as long as the block lasts. Those that killed processes left are cleared first."""
    for other in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):
            _clear_if_abandoned(other)
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX))
    try:
        with locked(folder / _LOCK, seconds=0):
            (folder / _WORK).mkdir()
            try:
                yield folder / _WORK
            finally:
                remove_tree(folder / _WORK)  # the lock's file goes last, as it marks the folder as one of these
    finally:
        remove_tree(folder)


@contextmanager
def locked(path: Path, seconds: float) -> Iterator[bool]:
    """Holds a lock against other processes and threads, or raises TimeoutError after that long a wait.

    Gives False, and holds nothing, where no lock can be had: on a read-only disk, or on some network drives.
    """
    from filelock import FileLock, Timeout

    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(path, timeout=seconds, thread_local=False))
            is_held = True
        except Timeout:
            raise
        except (OSError, NotImplementedError):
            is_held = False
        yield is_held


def remove_tree(folder: Path) -> None:
    """As much as can be removed. Links are not followed."""
    shutil.rmtree(folder, ignore_errors=True)
    if folder.is_symlink() or not folder.exists():
        return
    # Windows won't delete a read-only file, as git's are, and Unix won't empty a read-only folder.
    for parent, folders, files in os.walk(folder):
        for name in (*folders, *files):
            with suppress(OSError):
                if not (path := Path(parent, name)).is_symlink():
                    path.chmod(stat.S_IRWXU)
    shutil.rmtree(folder, ignore_errors=True)


def _clear_if_abandoned(folder: Path) -> None:
    facts = folder.lstat()
    is_own = stat.S_ISDIR(facts.st_mode) and (sys.platform == "win32" or facts.st_uid == os.getuid())
    if not is_own or set(os.listdir(folder)) != {_LOCK, _WORK}:
        return
    with locked(folder / _LOCK, seconds=0) as is_abandoned:
        if is_abandoned:
            remove_tree(folder / _WORK)
    if is_abandoned:
        remove_tree(folder)
