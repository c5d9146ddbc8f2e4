"""Builds the parser's tables from the grammar, and keeps them on disk, as building takes ten times as long as loading.

Lark's own cache trusts whatever it can unpickle. Here a file is used only if its digest fits both its contents and the
grammar, so one that is stale or damaged is built again.
"""

import io
import os
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib import resources
from pathlib import Path

import lark

_STARTS = ["expression", "step", "binding"]


@cache
def parser() -> lark.Lark:
    grammar = resources.files("rulewright.language").joinpath("grammar.lark").read_text(encoding="utf-8")
    key = f"{lark.__version__} {sys.version} {_STARTS} {grammar}".encode()
    path = cache_folder() / f"grammar-{sha256(key).hexdigest()[:16]}"
    with suppress(OSError):
        kept = path.read_bytes()
        if kept[:32] == sha256(key + kept[32:]).digest():
            return lark.Lark.load(io.BytesIO(kept[32:]))
    built = lark.Lark(grammar, parser="lalr", lexer="basic", start=_STARTS)
    saved = io.BytesIO()
    built.save(saved)
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.write_bytes(sha256(key + saved.getvalue()).digest() + saved.getvalue())
    return built


def cache_folder() -> Path:
    # Not under RULEWRIGHT_HOME, which may be a folder that others can write to, and a pickle must be trusted.
    from platformdirs import user_cache_path

    return Path(os.environ.get("RULEWRIGHT_CACHE") or user_cache_path("rulewright", appauthor=False))
