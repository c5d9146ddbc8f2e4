"""Prints the adding of items to a list that is being built.

Its variable holds a reference like any other, and a second local says where its room ends. Whoever took the list
earlier has its old length, and so doesn't see what is added.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from rulewright.backends.native.code import Code
from rulewright.backends.native.support import SPARE, bytes_in, end_of
from rulewright.backends.native.words import EMPTY, LENGTH_SHIFT, WORD
from rulewright.compiler.lir.nodes import Instr, Op, Variable, holding

_ONE_MORE = 1 << LENGTH_SHIFT
_PUSHES = holding(Op.PUSH)


class ListBuilding:
    """The lists that one function builds."""

    def __init__(self, code: Code) -> None:
        self.code, self.emit = code, code.emit
        self._empty: set[Variable] = set()  # sure to be so at this point
        self._roomy: set[Variable] = set()  # with room for all that the loop round this point can add

    def has_room(self, variable: Variable) -> bool:
        return variable in self._roomy

    def _limit(self, variable: Variable) -> str:
        return self.code.local((variable, "limit"), "i32")

    def assign(self, variable: Variable) -> None:
        """Takes the value from the stack."""
        self.emit(f"local.set {self.code.local(variable)}")
        self._empty.discard(variable)
        if variable.is_mutable and variable.type.item:
            self.emit(f"i32.const 0 local.set {self._limit(variable)}")

    def begin(self, variable: Variable, value: Instr) -> None:
        """The same for its first value."""
        self.assign(variable)
        if value.op is Op.LIST and not value.args:
            self._empty.add(variable)

    def enter_loop(self, body: Instr) -> None:
        self._empty -= body.changed

    def _make_room(self, variable: Variable, bytes_: str) -> None:
        local, limit = self.code.local(variable), self._limit(variable)
        if variable in self._empty:
            self._empty.remove(variable)
            self.emit(f"global.get $top local.tee $address i64.extend_i32_u i64.const {EMPTY} i64.or local.set {local}")
            self.emit(f"local.get $address {bytes_} i32.add local.tee {limit} i32.const {SPARE} i32.add")
            self.emit(f"global.set $top local.get {limit} i32.const 0 i32.store")
        else:
            self.emit(f"{end_of(local)} {bytes_} i32.add local.get {limit} i32.gt_u if")
            self.emit(f"local.get {local} {bytes_} call $grow local.set {limit} local.set {local} end")

    def push(self, variable: Variable) -> None:
        """Takes the item from the stack."""
        local = self.code.local(variable)
        self.emit("local.set $word")
        if variable not in self._roomy:
            self._make_room(variable, f"i32.const {8 * WORD if variable in self._empty else WORD}")
        self.emit(f"{end_of(local)} local.get $word i64.store")
        self.emit(f"local.get {local} i64.const {_ONE_MORE} i64.add local.set {local}")

    def push_if(self, variable: Variable) -> None:
        """Takes a test and the item from the stack. The item is written anyway, and counted if the test held."""
        local = self.code.local(variable)
        self.emit(f"local.set $word {end_of(local)} local.get $word i64.store")
        self.emit(f"i64.extend_i32_u i64.const {LENGTH_SHIFT} i64.shl local.get {local} i64.add local.set {local}")

    def extend(self, variable: Variable) -> None:
        """Takes the list of more from the stack."""
        local = self.code.local(variable)
        self.emit("local.set $word")
        if variable in self._empty:  # the other list serves, until something more is added
            self._empty.remove(variable)
            self.emit(f"local.get $word local.set {local}")
            return
        self.emit(f"local.get $word i64.const {LENGTH_SHIFT} i64.shr_u i32.wrap_i64 if")
        self._make_room(variable, bytes_in("$word"))
        self.emit(f"{end_of(local)} local.get $word i32.wrap_i64 {bytes_in('$word')} call $copy")
        self.emit(f"local.get {local} local.get $word i64.const {-_ONE_MORE} i64.and i64.add local.set {local} end")

    @contextmanager
    def room_for(self, body: Instr, bytes_: str) -> Iterator[None]:
        """Makes room at once for what a loop adds. `bytes_` is a local with the size of its list."""
        pushes = _pushes_a_round(body)
        for variable, most in pushes.items():
            self._make_room(variable, f"local.get {bytes_} i32.const {most} i32.mul")
        self._roomy |= pushes.keys()
        yield
        self._roomy -= pushes.keys()


def _pushes_a_round(body: Instr) -> dict[Variable, int]:
    """The most for each list from outside, unless it is changed in an inner loop or in another way."""
    pushes: Counter[Variable] = Counter()
    barred: set[Variable] = set()
    stack = [body] if body.bits & _PUSHES else []
    while stack:
        instr = stack.pop()
        if instr.op is Op.FOR or instr.op is Op.LOOP:
            barred |= instr.changed
            continue
        if instr.op is Op.PUSH:
            pushes[instr.data] += 1
        elif instr.op is Op.SET or instr.op is Op.EXTEND:
            barred.add(instr.data)
        stack += (arg for arg in instr.args if arg.changed)
    return {variable: most for variable, most in pushes.items() if variable not in barred and variable in body.changed}
