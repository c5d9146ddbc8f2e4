"""Reads and writes a package: one zip file with a manifest. A package may come from anyone."""

import atexit
import hashlib
import io
import json
import os
import re
import stat
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

from rulewright import limits
from rulewright.problems import RulesetError, refuse
from rulewright.source.formats import UPGRADE

if TYPE_CHECKING:
    import zipfile

MANIFEST = "manifest.json"
PACKAGE_FORMAT = 1
_LONGEST_PATH = 200
# One name in a path that some system would hide, refuse, or read as another.
_UNFIT = re.compile(r'^$|^\.|[. ]$|[\0-\x1f\x7f\\:*?"<>|]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)
_GET_ANOTHER = "Get it again, or ask its author to make it with `rulewright pack`."

Files = Mapping[str, bytes]  # by path, with `/` between names


@dataclass(frozen=True)
class Package:
    """A package's contents, in memory."""

    facts: Mapping[str, Any]  # the manifest, without the hashes
    files: Files


@dataclass(frozen=True)
class Unpacked:
    """A package's contents, in a temporary folder."""

    facts: Mapping[str, Any]
    folder: Path  # lasts as long as this process


_unpacked: dict[bytes, Unpacked] = {}  # by the package's hash


def is_package(path: Path) -> bool:
    """By what it holds, so that a package may have any name. A damaged one is still told by its ending."""
    if not os.path.isfile(path) or path.suffix.lower() in (".yaml", ".yml"):
        return False
    try:
        with path.open("rb") as stream:
            return starts_as_package(stream.read(2)) or path.suffix.lower() == ".zip"
    except OSError:
        return False


def starts_as_package(data: bytes) -> bool:
    return data.startswith(b"PK")


def has_manifest(path: Path) -> bool:
    """Tells a package, of any release, from any other zip file. Other programs have a `manifest.json` too."""
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(path) as archive:
            facts = json.loads(_read_member(str(path), archive, archive.getinfo(MANIFEST)))
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, RulesetError, ValueError):
        return False
    return isinstance(facts, dict) and isinstance(facts.get("package"), int) and "id" in facts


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
    if count > limits.PACKAGE_FILES or size > limits.PACKAGE_BYTES:
        most = f"{limits.PACKAGE_FILES:,} files and {limits.PACKAGE_BYTES:,} bytes"
        message = f"`{what}` is larger than the limit of {most}."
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
            data = stream.read(limits.PACKAGE_BYTES + 1)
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
            # The manifest comes first, since a newer package may hold what this release would call damage.
            facts = _manifest(name, archive)
            files = _contents(name, archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError):
        refuse("bad-package", f"`{name}` is damaged or cut off, or is not a package.", _GET_ANOTHER)
    del files[MANIFEST]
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


def _manifest(name: str, archive: "zipfile.ZipFile") -> dict[str, Any]:
    if MANIFEST not in archive.namelist():
        hint = "If it is a zipped folder, unzip it and give the folder."
        refuse("bad-package", f"`{name}` has no `{MANIFEST}`, so it is not a package.", hint)
    data = _read_member(name, archive, archive.getinfo(MANIFEST))
    try:
        facts = json.loads(data)
    except (ValueError, RecursionError):
        facts = None
    number = facts.pop("package", None) if isinstance(facts, dict) else None
    if isinstance(number, int) and number > PACKAGE_FORMAT:
        message = f"`{name}` is a package in format {number}, and this Rulewright reads format {PACKAGE_FORMAT}."
        refuse("newer-format", message, UPGRADE)
    expected = {"id": str, "version": str, "files": dict}
    if number != PACKAGE_FORMAT or not all(isinstance(facts.get(key), kind) for key, kind in expected.items()):
        refuse("bad-package", f"The `{MANIFEST}` in `{name}` is damaged.", _GET_ANOTHER)
    return dict(facts)


def _contents(name: str, archive: "zipfile.ZipFile") -> dict[str, bytes]:
    members = archive.infolist()
    check_size(name, len(members), sum(member.file_size for member in members))
    # A member has two names: the one in its header, and the one that Python makes of that or of a Unicode Path field.
    for paths in ([member.orig_filename for member in members], [member.filename for member in members]):
        for folder in (path for path in paths if path.endswith("/")):
            _check_paths(name, [folder[:-1]])
        _check_paths(name, [path for path in paths if not path.endswith("/")])
    files = (member for member in members if not member.filename.endswith("/"))
    return {file.filename: _read_member(name, archive, file) for file in files}


def _check_paths(name: str, paths: Iterable[str]) -> None:
    if (path := unfit_path(paths)) is not None:
        message = f"In `{name}`, the path `{path}` leads outside the package, or is not a safe name for a file."
        refuse("outside-folder", message, _GET_ANOTHER)


def _read_member(name: str, archive: "zipfile.ZipFile", member: "zipfile.ZipInfo") -> bytes:
    import zipfile

    check_size(name, 1, member.file_size)
    if stat.S_IFMT(member.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
        refuse("bad-package", f"In `{name}`, `{member.filename}` is a link, not a file.", _GET_ANOTHER)
    # Only these two can be read a little at a time, whatever size the member claims to have.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def write_files(folder: Path, files: Files) -> None:
    """Into a new folder. The paths are checked here, whoever has checked them before, as these are what is written."""
    _check_paths(folder.name, files)
    folder.mkdir(parents=True)
    for name, data in files.items():
        path = folder / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # A disk may take two names for one, such as `RULES~1.YAM`, and the later must not replace the earlier.
            with path.open("xb") as stream:
                stream.write(data)
        except OSError as error:  # a full disk names no file
            raise OSError(error.errno, error.strerror, str(path)) from None


def unpack(path: Path) -> Unpacked:
    from rulewright.source.scratch import scratch_folder

    data = read_limited(path)
    key = hashlib.sha256(data).digest()
    if key not in _unpacked:
        package = read_package(str(path), data)
        with ExitStack() as stack:
            # It has the package's name, so that a message about one of its files does.
            folder = stack.enter_context(scratch_folder()) / path.name
            write_files(folder, package.files)
            # If another thread was quicker, its folder is in use already, and must stay known as a package's.
            if _unpacked.setdefault(key, Unpacked(package.facts, folder)).folder == folder:
                atexit.register(stack.pop_all().close)
    return _unpacked[key]


def unpacked_folder(path: Path) -> Path | None:
    """The folder of the package that a file came out of, if it did."""
    return next((one.folder for one in list(_unpacked.values()) if path.is_relative_to(one.folder)), None)
