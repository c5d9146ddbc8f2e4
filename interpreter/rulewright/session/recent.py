"""A cache that is bounded by the size of what it holds, and not by the number of things."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class RecentlyUsed(Generic[T]):
    """Once its newer half is full, the older is dropped. Threads may share it: a race only forgets something."""

    def __init__(self, most: int) -> None:
        self._half, self._size = most // 2, 0
        self._newer: dict[Hashable, T] = {}
        self._older: dict[Hashable, T] = {}

    def get(self, key: Hashable, size: int) -> T | None:
        if (value := self._newer.get(key)) is None and (value := self._older.pop(key, None)) is not None:
            self.put(key, size, value)
        return value

    def put(self, key: Hashable, size: int, value: T) -> None:
        if self._size + size > self._half:
            self._newer, self._older, self._size = {}, self._newer, 0
        self._newer[key] = value
        self._size += size
