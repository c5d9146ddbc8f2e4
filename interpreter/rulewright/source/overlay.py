"""Lets texts stand in for files on disk, as an editor's unsaved ones do."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from types import MappingProxyType

Texts = Mapping[str, str]  # by the path of the file that each stands in for

_TEXTS: ContextVar[Texts] = ContextVar("overlay", default=MappingProxyType({}))


@contextmanager
def overlaid(texts: Texts) -> Iterator[None]:
    """Inside, and in this thread only, these files read as these texts. Of two paths to one file, the later counts."""
    token = _TEXTS.set({_real(path): text for path, text in texts.items()})
    try:
        yield
    finally:
        _TEXTS.reset(token)


def overlaid_texts() -> Texts:
    return _TEXTS.get()


def overlaid_text(path: os.PathLike[str]) -> str | None:
    texts = _TEXTS.get()
    return texts.get(_real(path)) if texts else None


def _real(path: str | os.PathLike[str]) -> str:
    return os.path.normcase(os.path.realpath(path))
