"""Builds the parser's tables from the grammar, and keeps them on disk, as building takes ten times as long as loading.

Lark's own cache trusts whatever it can unpickle.
"""

import io
import sys
from functools import cache
from importlib import resources

import lark

from rulewright.cache import CacheEntry

_STARTS = ["expression", "step", "binding"]


@cache
def parser() -> lark.Lark:
    grammar = resources.files("rulewright.language").joinpath("grammar.lark").read_text(encoding="utf-8")
    entry = CacheEntry("grammar", f"{lark.__version__} {sys.version} {_STARTS} {grammar}".encode())
    if kept := entry.read():
        return lark.Lark.load(io.BytesIO(kept))
    built = lark.Lark(grammar, parser="lalr", lexer="basic", start=_STARTS)
    saved = io.BytesIO()
    built.save(saved)
    entry.write(saved.getvalue())
    return built
