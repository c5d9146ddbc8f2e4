"""The text of one function as it is printed, with its locals and labels."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count


class Code:
    """$word and $address are scratch locals, which hold nothing across the printing of an operand."""

    def __init__(self, params: Sequence[Hashable]) -> None:
        self._lines: list[str] = []
        self.emit = self._lines.append
        self._locals: dict[Hashable, str] = {param: f"$v{at}" for at, param in enumerate(params)}
        self._declared = [f"(param {name} i64)" for name in self._locals.values()]
        self._declared += "(result i64)", "(local $word i64)", "(local $address i32)"
        self._spare: dict[str, list[str]] = {"i32": [], "i64": []}
        self._labels = count()

    def local(self, key: Hashable, type_: str = "i64") -> str:
        if key not in self._locals:
            self._locals[key] = f"$v{len(self._locals)}"
            self._declared.append(f"(local {self._locals[key]} {type_})")
        return self._locals[key]

    @contextmanager
    def temporary(self, type_: str = "i64") -> Iterator[str]:
        spare = self._spare[type_]
        name = spare.pop() if spare else self.local(object(), type_)
        yield name
        spare.append(name)

    def label(self) -> str:
        return f"$l{next(self._labels)}"

    def text(self, name: str, on_fault: str, catches: bool) -> str:
        lines = ["block $fault", *self._lines, "return end", on_fault]
        if catches:
            lines = ["block $caught try_table (catch_all $caught)", *lines, "end end i64.const 0"]
        return "\n".join([f"(func {name} {' '.join(self._declared)}", *lines, ")"])
