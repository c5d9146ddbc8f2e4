"""Which back end plays the games that nobody watches."""

from __future__ import annotations

import os
from enum import StrEnum, auto
from importlib import import_module

from rulewright.problems import refuse, suggest

VARIABLE = "RULEWRIGHT_BACKEND"


class NoNativeCode(Exception):
    """Native code can't be had, for these rules or on this machine. The message is a sentence that says why."""


class Backend(StrEnum):
    NATIVE = auto()
    PYTHON = auto()

    @classmethod
    def wanted(cls) -> Backend:
        name = os.environ.get(VARIABLE, "").strip().lower() or cls.NATIVE
        if name not in list(cls):
            hint = f"{suggest(name, list(cls))} Unset it to use native code wherever that can run."
            refuse("bad-setting", f"{VARIABLE} is `{name}`, but there is no such back end.", hint)
        return cls(name)


def require_wasmtime() -> None:
    try:
        import_module("wasmtime")
    except (ImportError, OSError, RuntimeError) as error:  # the last, on a system that it has no build for
        raise NoNativeCode(f"wasmtime can't be loaded ({error}).") from error
