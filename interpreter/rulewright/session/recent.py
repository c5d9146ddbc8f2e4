"""A cache that is bounded by the size of what it holds, and not by the number of things."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class RecentlyUsed(Generic[T]):
    """Once its newer half is full, the older is dropped. Threads may share it: a race only forgets something."""

    def __init__(self, most: int) -> None:
        self._half, self._size = most // 2, 0
        self._newer: dict[Hashable, tuple[T, int]] = {}
        self._older: dict[Hashable, tuple[T, int]] = {}

    def get(self, key: Hashable) -> T | None:
        if not (found := self._newer.get(key)):
            if not (found := self._older.pop(key, None)):
                return None
            self.put(key, *found)
        return found[0]

    def put(self, key: Hashable, value: T, size: int = 1) -> None:
        if self._size + size > self._half:
            self._newer, self._older, self._size = {}, self._newer, 0
        self._newer[key] = value, size
        self._size += size
