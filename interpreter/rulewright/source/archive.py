"""Reads and writes a package: one zip file with a manifest. A package may come from anyone."""

import atexit
import hashlib
import io
import json
import os
import re
import shutil
import stat
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, NoReturn

from rulewright.problems import NOWHERE, Problem, RulesetError

if TYPE_CHECKING:
    import zipfile

MANIFEST = "manifest.json"
PACKAGE_FORMAT = 1
MOST_BYTES = 20_000_000  # packed, and unpacked too
MOST_FILES = 2_000
_LONGEST_PATH = 200
# One name in a path that some system would hide, refuse, or read as another.
_UNFIT = re.compile(r'^$|^\.|[. ]$|[\0-\x1f\x7f\\:*?"<>|]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)
_GET_ANOTHER = "Get it again, or ask its author to make it with `rulewright pack`."

Files = Mapping[str, bytes]  # by path, with `/` between names
_unpacked: dict[bytes, Path] = {}


@dataclass(frozen=True)
class Package:
    facts: Mapping[str, Any]  # the manifest, without the hashes
    files: Files


def refuse(code: str, message: str, hint: str = "") -> NoReturn:
    """Stops with a problem that has no line to point at."""
    raise RulesetError([Problem(NOWHERE, code, message, hint)])


def is_package(path: Path) -> bool:
    """By what it holds, so that a package may have any name. A damaged one is still told by its ending."""
    if not os.path.isfile(path) or path.suffix.lower() in (".yaml", ".yml"):
        return False
    try:
        with path.open("rb") as stream:
            return stream.read(2) == b"PK" or path.suffix.lower() == ".zip"
    except OSError:
        return False


def unfit_path(paths: Iterable[str]) -> str | None:
    """The first path that leads outside a folder, or that can't stand beside the others on every system."""
    files: set[str] = set()
    folders: set[str] = set()
    for path in paths:
        folded = unicodedata.normalize("NFC", path).casefold()
        above = {str(parent) for parent in PurePosixPath(folded[:_LONGEST_PATH]).parents}
        is_taken = folded in files or folded in folders or above & files
        if is_taken or len(path.encode(errors="replace")) > _LONGEST_PATH or any(map(_UNFIT.search, path.split("/"))):
            return path
        files.add(folded)
        folders |= above
    return None


def check_size(what: str, count: int, size: int) -> None:
    if count > MOST_FILES or size > MOST_BYTES:
        message = f"`{what}` is larger than the limit of {MOST_FILES:,} files and {MOST_BYTES:,} bytes."
        refuse("too-large", message, "No ruleset needs that much. Check that it is the right one.")


def package_bytes(package: Package) -> bytes:
    """Nothing of the time or the machine goes in, and nothing is compressed, as compressors differ."""
    import zipfile

    files = dict(sorted(package.files.items()))
    hashes = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    manifest = json.dumps({"package": PACKAGE_FORMAT, **package.facts, "files": hashes}, indent=2) + "\n"
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in {MANIFEST: manifest.encode(), **files}.items():
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, (stat.S_IFREG | 0o644) << 16
            archive.writestr(member, data)
    return stream.getvalue()


def read_limited(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    except OSError as error:
        refuse("unreadable-file", f"`{path}` can't be read: {error.strerror}.", "Check that you may open it.")
    check_size(str(path), 1, len(data))
    return data


def read_package(name: str, data: bytes) -> Package:
    """Checks all of it in memory. `name` is for messages."""
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = _contents(name, archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError):
        refuse("bad-package", f"`{name}` is damaged or cut off, or is not a package.", _GET_ANOTHER)
    if MANIFEST not in files:
        hint = "If it is a zipped folder, unzip it and give the folder."
        refuse("bad-package", f"`{name}` has no `{MANIFEST}`, so it is not a package.", hint)
    facts = _manifest(name, files.pop(MANIFEST))
    hashes = facts.pop("files")
    for path in hashes | files:
        if path not in files or path not in hashes:
            fault = "is missing" if path in hashes else "is not in the manifest"
            refuse("bad-package", f"In `{name}`, the file `{path}` {fault}.", _GET_ANOTHER)
        if hashlib.sha256(files[path]).hexdigest() != hashes[path]:
            refuse("wrong-hash", f"In `{name}`, `{path}` has changed since it was packed.", _GET_ANOTHER)
    if "rules.yaml" not in files:
        refuse("bad-package", f"`{name}` holds no `rules.yaml`.", _GET_ANOTHER)
    return Package(facts, files)


def _contents(name: str, archive: "zipfile.ZipFile") -> dict[str, bytes]:
    import zipfile

    members = archive.infolist()
    check_size(name, len(members), sum(member.file_size for member in members))
    for member in members:
        if stat.S_IFMT(member.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
            refuse("bad-package", f"In `{name}`, `{member.filename}` is a link, not a file.", _GET_ANOTHER)
        # Only these two can be read a little at a time, whatever size the member claims to have.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError
    folders = (unfit_path([member.orig_filename[:-1]]) for member in members if member.filename.endswith("/"))
    members = [member for member in members if not member.filename.endswith("/")]
    for path in (*folders, unfit_path(member.orig_filename for member in members)):
        if path is not None:
            message = f"In `{name}`, the path `{path}` leads outside the package, or is not a safe name for a file."
            refuse("outside-folder", message, _GET_ANOTHER)
    files = {}
    for member in members:
        with archive.open(member) as stream:
            files[member.filename] = stream.read(member.file_size + 1)
    return files


def _manifest(name: str, data: bytes) -> dict[str, Any]:
    try:
        facts = json.loads(data)
    except (ValueError, RecursionError):
        facts = None
    number = facts.pop("package", None) if isinstance(facts, dict) else None
    if isinstance(number, int) and number > PACKAGE_FORMAT:
        refuse("newer-format", f"`{name}` was made by a newer Rulewright.", "Upgrade Rulewright to use it.")
    wanted = {"id": str, "version": str, "files": dict}
    if number != PACKAGE_FORMAT or not all(isinstance(facts.get(key), kind) for key, kind in wanted.items()):
        refuse("bad-package", f"The `{MANIFEST}` in `{name}` is damaged.", _GET_ANOTHER)
    return dict(facts)


def write_files(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def unpacked(path: Path) -> Path:
    """The main file of a package, in a folder that lasts as long as this process."""
    import tempfile

    data = read_limited(path)
    key = hashlib.sha256(data).digest()
    if key not in _unpacked:
        package = read_package(str(path), data)
        scratch = tempfile.mkdtemp(prefix="rulewright-")
        atexit.register(shutil.rmtree, scratch, ignore_errors=True)
        folder = Path(scratch, path.name)  # so that a message about one of its files names the package
        write_files(folder, package.files)
        _unpacked[key] = folder
    return _unpacked[key] / "rules.yaml"


def unpacked_folder(path: Path) -> Path | None:
    """The folder of the package that a file came out of, if it did."""
    return next((folder for folder in _unpacked.values() if path.is_relative_to(folder)), None)
