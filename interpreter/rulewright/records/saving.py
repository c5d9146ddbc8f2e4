"""Writes a record so that a kill or a full disk never costs a move that was shown, and finds the last one."""

from __future__ import annotations

import errno
import json
import os
import secrets
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from rulewright.records.record import Json, Record
from rulewright.source.catalog import home_folder
from rulewright.source.files import write_whole

_NOTE = "last-game.txt"
_IN_USE = "Something else has written to it, perhaps the same game elsewhere"


class NotSaved(OSError):
    """A line could not be written, so what it tells of has not happened."""


def games_folder() -> Path:
    return home_folder() / "games"


def fresh_path(game_id: str) -> Path:
    stem = f"{game_id[:80]}-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (f"{stem}{f'-{number}' * (number > 1)}.jsonl" for number in count(1))
    return next(path for path in map(games_folder().joinpath, names) if not path.exists())


def fresh_seed() -> int:
    """Small enough for any reader of JSON to keep exactly."""
    return secrets.randbits(48)


def last_game() -> Path | None:
    """The game that was last started or resumed, wherever it is; failing that, the newest in the games folder."""
    with suppress(OSError, ValueError):
        if (noted := Path(os.fsdecode((games_folder() / _NOTE).read_bytes()))).is_file():
            return noted
    return max(games_folder().glob("*.jsonl"), key=os.path.getmtime, default=None)


def as_line(entry: Json) -> str:
    # ASCII, so that a cut can't fall inside a letter.
    return json.dumps(entry, separators=(",", ":"))


class RecordFile:
    """A record that is open for more lines. It refuses them if anything else has written to the file."""

    def __init__(self, path: Path, lines: list[str]) -> None:
        self.path, self.after_header = path, lines[1:]
        # Most of a header is the rules, and a server has a thousand games with the same.
        own, key, rules = lines[0].partition('"rules":')
        self._header = own, key, sys.intern(rules)
        self._size = len(_encoded(lines))
        with suppress(OSError):  # a game that is saved elsewhere needs no data folder
            write_whole(games_folder() / _NOTE, os.fsencode(path.absolute()), replace=True)

    @property
    def lines(self) -> list[str]:
        return ["".join(self._header), *self.after_header]

    @classmethod
    def create(cls, path: Path, lines: list[str]) -> RecordFile:
        """Raises FileExistsError rather than write over anything but an empty file."""
        is_empty = path.is_file() and not path.stat().st_size
        if os.path.lexists(path) and not is_empty:
            raise FileExistsError(errno.EEXIST, "It exists already, and was left as it is", str(path))
        write_whole(path, _encoded(lines), replace=is_empty)
        return cls(path, lines)

    @classmethod
    def reopen(cls, record: Record) -> RecordFile:
        """Drops a cut-off last line, and undoes what an editor did to the encoding and the line ends."""
        found, expected = record.path.read_bytes(), _encoded(record.lines)
        if len(found) != record.size:
            raise NotSaved(errno.EBUSY, _IN_USE, str(record.path))
        if not found.startswith(expected):
            write_whole(record.path.resolve(), expected, replace=True)
        elif found != expected:
            os.truncate(record.path, len(expected))  # this needs no room on the disk
        return cls(record.path, list(record.lines))

    def append(self, entry: Json) -> None:
        line = as_line({"n": 1 + len(self.after_header)} | entry)
        data = _encoded([line])
        try:
            with self.path.open("r+b", buffering=0) as stream:
                if stream.seek(0, os.SEEK_END) != self._size:
                    raise OSError(errno.EBUSY, _IN_USE)
                try:
                    written = 0
                    while written < len(data):
                        written += stream.write(data[written:])
                    os.fsync(stream.fileno())
                except BaseException:
                    with suppress(OSError):
                        stream.truncate(self._size)
                    raise
        except OSError as error:
            raise NotSaved(error.errno, error.strerror, str(self.path)) from None
        self._size += len(data)
        self.after_header.append(line)


def _encoded(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode("utf-8")
