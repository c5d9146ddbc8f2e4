"""Puts the functions, the constants and the arrays of one game together as the text of a module."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from rulewright.backends.choice import NoNativeCode
from rulewright.backends.native import keccak, support
from rulewright.backends.native.linking import Linker
from rulewright.backends.native.printer import function_text
from rulewright.backends.native.support import SPARE, in_wasm
from rulewright.backends.native.words import ARENA_BYTES, WORD, Image, reference
from rulewright.compiler.lir.nodes import Function, Instr, Op, holding
from rulewright.language.builtins.flow import Record
from rulewright.language.definitions import definition_of
from rulewright.language.portable import Array

_PAGE = 1 << 16
_ARRAYS = holding(Op.ARRAY)
_SMALL = 24  # instructions, in a function that is copied to where it is called
_ROOM_FOR_CONSTANTS = 1 << 29


@in_wasm("call $resume")
def resume(frame: Record, move: Record | None) -> Record | None:
    """Runs the block that the frame waits at, and gives the next frame."""
    raise NotImplementedError


@in_wasm("call $list_moves")
def moves_at(frame: Record) -> list[Record]:
    raise NotImplementedError


class ModuleText:
    """`blocks` and `listers` go by the tag of a frame. The module exports `entries`, and each array as a reference."""

    def __init__(
        self,
        linker: Linker,
        slots: int,
        entries: Mapping[str, Function],
        blocks: Mapping[int, Function],
        listers: Mapping[int, Function],
    ) -> None:
        linker.link([*entries.values(), *blocks.values()])
        listers = listers if definition_of(moves_at) in linker.primitives else {}
        linker.link(listers.values())
        self.slots, self.ending = slots, linker.ending()
        self._catches = any(function.catches for function in linker.callees)
        self.on_fault = "throw $failed" if self._catches else "unreachable"
        self._linker, self._entries, self._blocks, self._listers = linker, entries, blocks, listers
        self._names: dict[Function, str] = {}
        self._unprinted: list[Function] = []
        self._sizes: dict[Function, int] = {}
        self._arrays: dict[str, int] = {}
        start = WORD * slots + SPARE
        for array in _arrays_in(list(linker.callees)):
            self._arrays[array.name] = reference(start, len(array))
            start += WORD * len(array) + SPARE
        self._constants = Image(start)

    def name(self, function: Function) -> str:
        if function not in self._names:
            # For a profiler. No text of a ruleset reaches the module.
            title = function.title if function in self._linker.library else f"line_{int(function.location.span.line)}"
            self._names[function] = f"${title}_{len(self._names)}"
            self._unprinted.append(function)
        return self._names[function]

    def word(self, constant: Instr) -> int:
        if constant.op is Op.CONST:
            return self._constants.word(constant.data)
        return reference(0, self.slots) if constant.op is Op.STATE else self._arrays[constant.data.name]

    def is_copied(self, function: Function) -> bool:
        return self._size(function, ()) <= _SMALL

    def _size(self, function: Function, callers: tuple[Function, ...]) -> int:
        """With what is copied into it. One that calls itself, waits, catches or ends the game never counts as small."""
        is_special = function.waits or function.catches or function in self.ending
        if function in callers or is_special or function.body.size > _SMALL:
            self._sizes[function] = _SMALL + 1
        elif function not in self._sizes:
            sizes = [self._size(callee, (*callers, function)) for callee in self._linker.callees[function]]
            self._sizes.setdefault(function, function.body.size + sum(size for size in sizes if size <= _SMALL))
        return self._sizes[function]

    def text(self) -> str:
        parts = [f'(export "{name}" (func {self.name(function)}))' for name, function in self._entries.items()]
        parts += self._dispatch("$resume", self._blocks, 1), self._dispatch("$list_moves", self._listers, 2)
        while self._unprinted:
            parts.append(function_text(self._unprinted.pop(), self))
        constants = self._constants
        if constants.end > _ROOM_FOR_CONSTANTS:
            raise NoNativeCode("These rules have tables that are too large for native code.")
        pages = (constants.end + ARENA_BYTES) // _PAGE
        parts += (f'(global (export "{name}") i64 (i64.const {word}))' for name, word in self._arrays.items())
        data = bytes(constants).hex("\\")
        parts.append(f'(data (i32.const {constants.start}) "{data and chr(92)}{data}")')
        parts.append(f'(memory (export "memory") {pages} {pages})')
        parts.append(f'(global $top (export "top") (mut i32) (i32.const {constants.end + SPARE}))')
        if definition_of(keccak.permute) in self._linker.primitives:
            parts.append(keccak.text())
        return "\n".join(["(module", "(tag $failed)" * self._catches, support.TEXT, *parts, ")"])

    def _dispatch(self, name: str, functions: Mapping[int, Function], first_field: int) -> str:
        """A function that calls the one for a frame's tag, with the frame's fields."""
        cases = {tag: at for at, tag in enumerate(functions)}
        table = [cases.get(tag, len(cases)) for tag in range(max(cases, default=0) + 2)]
        lines = [f"(func {name} (param $frame i64) {'(param $move i64)' * (name == '$resume')} (result i64)"]
        lines += "block " * (len(cases) + 1), "local.get $frame i32.wrap_i64 i32.load"
        lines.append(f"br_table {' '.join(map(str, table))} end")
        for function in functions.values():
            fields = range(first_field, first_field + len(function.params) - function.is_answered)
            lines += (f"local.get $frame i32.wrap_i64 i64.load offset={WORD * at}" for at in fields)
            lines.append(f"{'local.get $move' * function.is_answered} return_call {self.name(function)} end")
        return "\n".join([*lines, "unreachable)"])


def _arrays_in(functions: Sequence[Function]) -> Iterator[Array]:
    found: dict[str, Array] = {}
    stack = [function.body for function in functions]
    while stack:
        instr = stack.pop()
        if instr.op is Op.ARRAY and found.setdefault(instr.data.name, instr.data) is not instr.data:
            raise AssertionError(f"Two arrays are called {instr.data.name}.")
        stack += (arg for arg in instr.args if arg.bits & _ARRAYS)
    return iter(found.values())
