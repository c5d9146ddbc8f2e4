"""What the server keeps beside the saved games, so that it has the same tables and links when it is started again."""

from __future__ import annotations

import hashlib
import json
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path

from rulewright.records.record import Json
from rulewright.source.catalog import home_folder
from rulewright.source.files import entries, write_whole
from rulewright.source.scratch import locked
from rulewright_cli import output


def new_token() -> str:
    return secrets.token_urlsafe(16)


@dataclass
class TableEntry:
    """All about a table that its record doesn't hold. Lists run by seat."""

    game: str  # the id of the game under any house rules
    title: str
    record: str  # the saved game's path
    seats: list[str]
    tokens: list[str | None]  # a bot has no link
    source: Json  # where the rules were read from, and how
    pictures: dict[str, dict[str, str]]  # by kind and name: the file in the store
    names: list[str]
    decks: list[Json | None]  # while people are picking theirs: the `name` and `cards`, or None
    command: str = ""  # a digest of the `serve` that opened it, if one did
    result: str = ""  # once the game is over
    rematch: str = ""  # the id of the table that follows it
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    watch: str = field(default_factory=new_token)
    opened: float = field(default_factory=time.time)


class TableStore:
    """A folder that only its owner may open, since a link is a key."""

    def __init__(self) -> None:
        self.folder = home_folder() / "tables"
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def host_token(self) -> str:
        path = self.folder / "host.txt"
        with suppress(OSError, ValueError):
            if len(token := path.read_text("ascii").strip()) >= len(new_token()):
                return token
        write_whole(path, (token := new_token()).encode("ascii"), replace=True)
        return token

    def free_port(self) -> int:
        """The one that was taken when any would last do, or 0."""
        with suppress(OSError, ValueError):
            if (port := int((self.folder / "port.txt").read_text("ascii"))) in range(1024, 65536):
                return port
        return 0

    def keep_free_port(self, port: int) -> None:
        write_whole(self.folder / "port.txt", str(port).encode("ascii"), replace=True)

    def claim(self, entry: TableEntry) -> AbstractContextManager[bool]:
        """Raises TimeoutError if another server's command has the table."""
        return locked(self.folder / f"{entry.id}.lock", 0)

    def entries(self) -> Iterator[TableEntry]:
        """A later release may add keys, which are passed over."""
        known = {one.name for one in fields(TableEntry)}
        for path in (path for path in entries(self.folder) if path.suffix == ".json"):
            try:
                yield TableEntry(**{key: value for key, value in json.loads(path.read_bytes()).items() if key in known})
            except (OSError, ValueError, TypeError, AttributeError):
                output.warn(f"`{path}` is damaged, so that table is left closed. Its saved game can still be resumed.")

    def save(self, entry: TableEntry) -> None:
        write_whole(self.folder / f"{entry.id}.json", json.dumps(asdict(entry)).encode("ascii"), replace=True)

    def forget(self, entry: TableEntry) -> None:
        (self.folder / f"{entry.id}.json").unlink(missing_ok=True)
        with suppress(OSError):  # Windows keeps it while it is held
            (self.folder / f"{entry.id}.lock").unlink()

    def keep_picture(self, path: Path) -> str:
        """Copies it, so that a table keeps its pictures as it keeps its rules. The name tells nothing of the face."""
        data = path.read_bytes()
        name = hashlib.sha256(data).hexdigest()[:32] + path.suffix.lower()
        if not os.path.isfile(self.picture(name)):
            write_whole(self.picture(name), data, replace=True)
        return name

    def picture(self, name: str) -> Path:
        return self.folder / "pictures" / name
