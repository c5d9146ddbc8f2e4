"""Reads a file as text however an editor saved it, writes one safely, and keeps a ruleset's paths inside its folder."""

import codecs
import os
import re
import secrets
import shutil
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import NoReturn

from rulewright import limits
from rulewright.problems import Problems, RulesetError, SourceFile, Span, suggest
from rulewright.source.nodes import Scalar
from rulewright.source.overlay import overlaid_text

# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile("\r*\n|\r")
_SAVE_AS_TEXT = "Save it as plain text in UTF-8; a workbook needs a name that ends in `.xlsx` or `.ods`."


def give_up(problems: Problems) -> NoReturn:
    """Stops where going on would only report what follows from the errors so far."""
    raise RulesetError(problems.in_order())


def start_of(name: str, layer: int = 0) -> Span:
    """The place for a problem with a file as a whole."""
    return Span(SourceFile(name, "", layer), 0, 0)


def read_source(path: Path, problems: Problems, layer: int = 0) -> SourceFile | None:
    data = read_bytes(path, problems, layer)
    return None if data is None else decode(str(path), data, problems, layer)


def read_bytes(path: Path, problems: Problems, layer: int = 0) -> bytes | None:
    whole = start_of(str(path), layer)
    try:
        # A pipe or a device would never end.
        if not path.is_file():
            problems.error(whole, "missing-file", f"There is no file `{path}`.", "Check the path.")
            return None
        if (text := overlaid_text(path)) is not None:
            data = text.encode(errors="replace")
        else:
            with path.open("rb") as stream:
                data = stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        message = f"`{path}` can't be read: {error.strerror}."
        problems.error(whole, "unreadable-file", message, "Check that you are allowed to open it.")
        return None
    if len(data) > limits.FILE_BYTES:
        message = f"This file is larger than the limit of {limits.FILE_BYTES:,} bytes."
        hint = "Check that it is the right file, or split it. A workbook is much smaller without its pictures."
        problems.error(whole, "too-large", message, hint)
        return None
    return data


def encoding_of(data: bytes) -> str:
    """By its byte-order mark."""
    return next((encoding for mark, encoding in _MARKS if data.startswith(mark)), "utf-8")


def decode(name: str, data: bytes, problems: Problems, layer: int = 0) -> SourceFile | None:
    guessed_at = None
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError as error:
        guessed_at = error.start
        text = data.decode("cp1252", "replace")
    if "\0" in text or (guessed_at is not None and "\ufffd" in text):
        message = "This is not a text file, or not in an encoding that can be told."
        problems.error(start_of(name, layer), "not-text", message, _SAVE_AS_TEXT)
        return None
    # Ctrl-Z closes a file for some old Windows programs.
    file = SourceFile(name, _LINE_END.sub("\n", text.lstrip("\ufeff").rstrip("\x1a")), layer)
    if guessed_at is not None:
        at = len(_LINE_END.sub("\n", text[:guessed_at]))
        if data.startswith(codecs.BOM_UTF8):
            message = "This file is marked as UTF-8, but a letter here is in another encoding."
            at = len(_LINE_END.sub("\n", data[:guessed_at].decode("utf-8-sig")))
            file = SourceFile(name, _LINE_END.sub("\n", data.decode("utf-8-sig", "replace")), layer)
            problems.error(Span(file, at, at + 1), "not-text", message, "Type the letter again.")
            return None
        message = "This file is not in UTF-8, so it was read as Windows-1252, which is a guess."
        problems.warning(Span(file, at, at + 1), "guessed-encoding", message, "Save it as UTF-8.")
    return file


def write_whole(path: Path, data: bytes | Iterable[bytes], replace: bool) -> None:
    """The file appears complete or not at all. Without `replace`, one that is there raises FileExistsError."""
    draft = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        if not os.path.lexists(path.parent):
            path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as stream:
            if replace:
                with suppress(OSError):  # there may be no earlier file, and some disks keep no permissions
                    shutil.copymode(path, draft)
            stream.writelines([data] if isinstance(data, bytes) else data)
            stream.flush()
            os.fsync(stream.fileno())
        if not replace:
            path.touch(exist_ok=False)  # claims the name, in case another process wants it at this moment
        os.replace(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def is_inside(path: Path, folder: Path) -> bool:
    """Whether the path is in the folder once every link has been followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def file_in(folder: Path, written: Scalar, problems: Problems, beside: Path | None = None) -> Path | None:
    """The file that a ruleset names, which must be in its folder. Names start from `beside` if given."""
    name = written.text.strip().replace("\\", "/")
    start = beside or folder
    # The drive is tested first: merely looking at a network path would contact its host.
    if PureWindowsPath(name).anchor or not is_inside(start / name, folder):
        message = f"`{name}` leads outside the ruleset's folder."
        problems.error(written.span, "outside-folder", message, "Put a copy of the file in the folder.")
        return None
    # macOS and some archives store accents decomposed.
    for form in (name, unicodedata.normalize("NFD", name)):
        if os.path.isfile(start / form) and is_inside(start / form, folder):
            return start / form
    parent = (start / name).parent
    others = entries(parent) if is_inside(parent, folder) else []
    prefix = name.removesuffix((start / name).name)
    hint = suggest(name, (prefix + other.name for other in others), "Paths start from this file's folder.")
    problems.error(written.span, "missing-file", f"There is no file `{name}` in the ruleset's folder.", hint)
    return None


def entries(folder: Path) -> list[Path]:
    """What a folder holds, in order, without hidden files or Excel's locks. One that can't be read holds nothing."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$")))
    except (OSError, ValueError):
        return []
