"""Loads matplotlib without the settings of whoever runs it, so that a report looks the same everywhere."""

import logging
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, chdir, contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

_SETTINGS_FILE = "matplotlibrc"


@contextmanager
def plain_style(style: Mapping[str, Any]) -> Iterator[None]:
    """Within this, matplotlib is loaded and has its own defaults, with `style` laid over them."""
    if "matplotlib" not in sys.modules:
        _load()
    import matplotlib

    # The program that calls us may have loaded it first, and changed its settings.
    defaults = matplotlib.rcParamsDefault
    settings: dict[Any, Any] = {key: defaults[key] for key in defaults if key != "backend"}
    settings.update(style)
    with matplotlib.rc_context(settings):
        yield


def _load() -> None:
    """Its first import reads MPLBACKEND and the first settings file that it finds, and a bad one stops it."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        (folder / _SETTINGS_FILE).touch()
        stack.enter_context(_variable("MPLBACKEND", ""))
        stack.enter_context(_variable("MATPLOTLIBRC", str(folder)))
        if os.path.exists(_SETTINGS_FILE):  # it looks in the working folder first, and can't be told not to
            stack.enter_context(chdir(folder))
        import_module("matplotlib")
    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # its remarks on fonts and caches don't bear on the page


@contextmanager
def _variable(name: str, value: str) -> Iterator[None]:
    before = os.environ.get(name)
    os.environ[name] = value
    try:
        yield
    finally:
        if before is None:
            del os.environ[name]
        else:
            os.environ[name] = before
