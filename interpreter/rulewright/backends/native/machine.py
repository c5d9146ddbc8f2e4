"""Compiles a module with wasmtime, keeps it in the cache, and runs it in its sandbox."""

from __future__ import annotations

import atexit
import platform
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from weakref import WeakSet

import wasmtime

from rulewright.backends.choice import NoNativeCode
from rulewright.backends.native.support import SPARE
from rulewright.backends.native.words import ADDRESS, LENGTH_SHIFT, WORD, Image, as_bytes, as_words
from rulewright.cache import CacheEntry
from rulewright.language.portable import Array

_STACK_BYTES = 256 << 10  # less than the smallest that a thread has, on macOS
_MODULES: WeakSet[wasmtime.Module] = WeakSet()


class GaveUp(Exception):
    """A check failed, or native code met a bound of its own. The machine is of no more use."""


@contextmanager
def _or_no_native_code() -> Iterator[None]:
    """Such as where a process may not make code, or reserve the addresses that a sandbox needs."""
    try:
        yield
    except wasmtime.WasmtimeError as error:
        raise NoNativeCode(f"wasmtime can't run here ({str(error).splitlines()[0]}).") from error


@cache
def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.max_wasm_stack, config.wasm_exceptions = _STACK_BYTES, True
    config.macos_use_mach_ports = False  # they don't survive the start of a worker
    return wasmtime.Engine(config)


@cache
def _own_code() -> bytes:
    """Any change to this library makes every compiled module stale. wasmtime checks its own version."""
    library, digest = Path(__file__).parents[2], sha256(platform.machine().encode())
    for path in sorted(library.rglob("*.py"), key=str):
        digest.update(path.read_bytes())
    return digest.digest()


def compiled(key: bytes, text: Callable[[], str]) -> wasmtime.Module:
    """`key` holds all that the text follows from."""
    entry = CacheEntry("native", _own_code() + key)
    if kept := entry.read():
        with suppress(wasmtime.WasmtimeError):  # it was made by another wasmtime, or for another processor
            return _closed_at_exit(wasmtime.Module.deserialize(_engine(), kept))
    with _or_no_native_code():
        module = wasmtime.Module(_engine(), text())
    entry.write(bytes(module.serialize()))
    return _closed_at_exit(module)


def _closed_at_exit(module: wasmtime.Module) -> wasmtime.Module:
    _MODULES.add(module)
    return module


@atexit.register
def _close_modules() -> None:
    """One that is still in a cache may otherwise be freed after wasmtime itself is, which prints a traceback."""
    for module in list(_MODULES):
        module.close()


class Machine:
    """A running module, with a memory of its own. It is given no imports, so it can reach nothing else."""

    def __init__(self, module: wasmtime.Module) -> None:
        with _or_no_native_code():
            self._store = wasmtime.Store(_engine())
            exports: Any = wasmtime.Instance(self._store, module, []).exports(self._store)
        self._exports = exports
        self._memory: wasmtime.Memory = self._exports["memory"]
        self._address = cache(lambda name: self._exports[name].value(self._store) & ADDRESS)
        self.arena_start: int = self._exports["top"].value(self._store)

    def close(self) -> None:
        """Gives its memory back now, and not when Python next collects."""
        self._store.close()

    def lay(self, image: Image) -> None:
        """Writes it at the start of the arena, and frees all the rest."""
        self.write_at(image.start, bytes(image))
        self._exports["top"].set_value(self._store, image.end + SPARE)

    def call(self, entry: str, *args: int) -> int:
        try:
            return int(self._exports[entry](self._store, *args))
        except wasmtime.Trap as trap:
            raise GaveUp(trap.message) from None

    def read(self, cells: Array, count: int | None = None) -> array[int]:
        """What the module holds in an array, or at the start of it."""
        return self.read_at(self._address(cells.name), len(cells) if count is None else count)

    def read_list(self, reference: int) -> array[int]:
        return self.read_at(reference & ADDRESS, reference >> LENGTH_SHIFT)

    def read_at(self, address: int, count: int) -> array[int]:
        return as_words(self._memory.read(self._store, address, address + WORD * count))

    def write(self, cells: Array, numbers: Sequence[int]) -> None:
        assert len(numbers) <= len(cells)
        if cells.name in self._exports:  # or nothing reads it
            self.write_at(self._address(cells.name), as_bytes(array("q", numbers)))

    def write_at(self, address: int, data: bytes) -> None:
        if data:
            self._memory.write(self._store, data, address)
