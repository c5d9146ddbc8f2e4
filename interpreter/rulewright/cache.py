"""Keeps on disk what is slow to make. A file is used only if its digest fits both its contents and what it was made
from, so one that is stale or damaged is made again."""

from __future__ import annotations

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

MOST_BYTES = 300_000_000  # beyond this, the files that were used longest ago go
_DIGEST = 32  # bytes


def cache_folder() -> Path:
    # Not under RULEWRIGHT_HOME, which may be a folder that others can write to, as what is kept here must be trusted.
    from platformdirs import user_cache_path

    return Path(os.environ.get("RULEWRIGHT_CACHE") or user_cache_path("rulewright", appauthor=False))


class CacheEntry:
    """The one file for a key, which must hold all that the contents follow from."""

    def __init__(self, kind: str, key: bytes) -> None:
        self._kind, self._key = kind, sha256(key).digest()
        self.path = cache_folder() / f"{kind}-{self._key.hex()[:16]}"

    def read(self) -> bytes | None:
        try:
            kept = self.path.read_bytes()
        except OSError:
            return None
        with suppress(OSError):
            os.utime(self.path)
        return kept[_DIGEST:] if kept[:_DIGEST] == self._digest(kept[_DIGEST:]) else None

    def write(self, contents: bytes) -> None:
        """A cache that can't be written only costs time."""
        with suppress(OSError):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.write_bytes(self._digest(contents) + contents)
            self._trim()

    def _digest(self, contents: bytes) -> bytes:
        return sha256(self._key + contents).digest()

    def _trim(self) -> None:
        files = {path: path.stat() for path in self.path.parent.glob(f"{self._kind}-{'[0-9a-f]' * 16}")}
        room = MOST_BYTES
        for path in sorted(files, key=lambda path: -files[path].st_mtime_ns):
            room -= files[path].st_size
            if room < 0 and path != self.path:
                path.unlink()
