"""Turns printed functions into Python's own."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from types import CodeType
from typing import Any

from rulewright.backends.python.failures import PRINTED
from rulewright.backends.python.printer import Globals, PrintedFunction
from rulewright.compiler.lir.nodes import Function
from rulewright.compiler.module import Module

_PLAIN_CODE = re.compile(r"[ -~\n]*")
_NEVER_IN_CODE = re.compile(r"""['"\\#]|__""")


class Loader:
    """Prints and loads the functions of one module, as they come to be needed."""

    def __init__(self, module: Module, helpers: Mapping[str, Callable[..., Any]]) -> None:
        self.module, self.namespace = module, Globals(helpers)
        self.printed: dict[CodeType, PrintedFunction] = {}
        self.namespace.values[PRINTED] = self.printed

    def load(self, functions: Sequence[Function]) -> list[Callable[..., Any]]:
        namespace = self.namespace
        self.module.finish()
        names = [namespace.function(function) for function in functions]
        while namespace.unprinted:
            printed = PrintedFunction(namespace.unprinted.pop(), namespace)
            source = printed.source
            assert _PLAIN_CODE.fullmatch(source) and not _NEVER_IN_CODE.search(source)
            with warnings.catch_warnings(action="ignore", category=SyntaxWarning):  # such as `1 is None`
                exec(compile(source, "<rules>", "exec"), namespace.values)
            self.printed[namespace.values[printed.name].__code__] = printed
        return [namespace.values[name] for name in names]
