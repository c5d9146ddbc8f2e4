"""Prints a linked function of the low IR as WebAssembly text.

Every function takes and gives words. A check that fails stops the module, unless a search catches it, and says no more:
Python plays that game again for the message.
Only numbers and names made here reach the text.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from rulewright.backends.native.building import ListBuilding
from rulewright.backends.native.code import Code
from rulewright.backends.native.speculation import is_branchless, is_harmless
from rulewright.backends.native.support import BLANK, PRIMITIVES, bytes_in, end_of
from rulewright.backends.native.words import ADDRESS, EMPTY, LENGTH_SHIFT, NONE, UNSET, WORD, reference
from rulewright.compiler.lir.build import is_const, is_skip
from rulewright.compiler.lir.nodes import Function, Instr, Op
from rulewright.compiler.lir.types import FLAG, INT, NOTHING
from rulewright.language import slots

_ARITHMETIC = {Op.ADD: "i64.add", Op.SUB: "i64.sub", Op.MUL: "i64.mul", Op.BIT_AND: "i64.and", Op.BIT_OR: "i64.or"}
_ARITHMETIC |= {Op.BIT_XOR: "i64.xor", Op.SHIFT_LEFT: "i64.shl", Op.SHIFT_RIGHT: "i64.shr_s"}
_COMPARISONS = {Op.EQ: "i64.eq", Op.LT: "i64.lt_s", Op.LE: "i64.le_s"}
_NUMBERS = {*_ARITHMETIC, Op.DIV, Op.MOD, Op.LENGTH, Op.BOUNDED}
_SCOPES = (Op.SEQ, Op.LET, Op.KEEP)
_TO_ADDRESS = "i32.wrap_i64 i32.const 3 i32.shl"
_FUEL, _RESULT, _WITNESS = (WORD * slot for slot in (slots.FUEL, slots.RESULT, slots.WITNESS))


class ModuleView(Protocol):
    """What a function needs of the module that it is in."""

    slots: int  # in a state
    ending: set[Function]  # those in which the game can end
    on_fault: str  # the code for a check that has failed

    def name(self, function: Function) -> str: ...
    def word(self, constant: Instr) -> int: ...
    def is_copied(self, function: Function) -> bool: ...


def function_text(function: Function, module: ModuleView) -> str:
    code = Code(function.params)
    _Printer(code, module).value(function.body)
    return code.text(module.name(function), module.on_fault, function.catches)


class _Printer:
    """Each instruction is printed for its value, for what it does, or as a test."""

    def __init__(self, code: Code, module: ModuleView) -> None:
        self.code, self.module, self.emit = code, module, code.emit
        self.lists = ListBuilding(code)
        self.leaving = ""  # the label that a break goes to
        self.returning = "return"

    # For its value: one word on the stack

    def value(self, instr: Instr) -> None:
        op, args, emit = instr.op, instr.args, self.emit
        if op is Op.GET:
            emit(f"local.get {self.code.local(instr.data)}")
        elif instr.is_atom:
            emit(f"i64.const {self.module.word(instr)}")
        elif op in _ARITHMETIC:
            self._operands(instr)
            emit(_ARITHMETIC[op])
        elif op in _COMPARISONS or op is Op.NOT:
            self.test(instr)
            emit("i64.extend_i32_u")
        elif op is Op.LOAD:
            emit(f"i64.load offset={self._slot(args[0])}")
        elif op is Op.ITEM:
            emit(f"i64.load offset={self._place(args[0], args[1], bool(instr.location))}")
        elif op is Op.CALL:
            self._call(instr)
        elif op is Op.LIBRARY:
            self._values(instr)
            emit(PRIMITIVES[instr.data])
        elif instr.type is NOTHING:
            self.run(instr)
            emit(f"i64.const {NONE}")
        else:
            self._compound(instr)

    def _compound(self, instr: Instr) -> None:
        args, emit = instr.args, self.emit
        match instr.op:
            case Op.SEQ | Op.LET | Op.KEEP:
                self.value(self._entered(instr))
            case Op.IF if is_harmless(args[1]) and is_harmless(args[2]) and not args[0].changed and args[0].is_idle:
                self.value(args[1])
                self.value(args[2])
                self.test(args[0])
                emit("select")
            case Op.IF:
                self._if(instr, self.value, "(result i64)")
            case Op.LENGTH:
                self.value(args[0])
                emit(f"i64.const {LENGTH_SHIFT} i64.shr_u")
            case Op.FIELD:
                self.value(args[0])
                emit(f"i32.wrap_i64 i64.load offset={WORD * instr.data}")
            case Op.LIST | Op.RECORD:
                self._made(instr)
            case Op.DIV | Op.MOD:
                self._division(instr)
            case Op.BOUNDED:
                self.value(args[0])
                emit("local.tee $word local.get $word i64.extend32_s i64.ne br_if $fault local.get $word")
            case Op.ONCE:
                kept = self.code.local(instr.data)
                emit(f"local.get {kept} i64.const {UNSET} i64.eq if")
                self.value(args[0])
                emit(f"local.set {kept} end local.get {kept}")
            case Op.SUPPOSE:
                self._suppose(instr)
            case _:
                raise AssertionError(instr.op)

    def _values(self, instr: Instr) -> None:
        for arg in instr.args:
            self.value(arg)

    def _operands(self, instr: Instr) -> None:
        for arg in instr.args:
            self._number(arg, bool(instr.location))

    def _number(self, instr: Instr, is_checked: bool) -> None:
        self.value(instr)
        if is_checked and not _is_sure(instr):
            self.emit(f"local.tee $word i64.const {NONE} i64.eq br_if $fault local.get $word")

    def _division(self, instr: Instr) -> None:
        dividend, divisor = instr.args
        by = divisor.data if divisor.op is Op.CONST and divisor.data and divisor.data > 0 else 0
        if not by:
            self._operands(instr)
            self.emit("call $divide" if instr.op is Op.DIV else "call $remainder")
            return
        self._number(dividend, bool(instr.location))
        if_negative = "local.tee $word local.get $word i64.const 63 i64.shr_s"
        if by.bit_count() == 1:
            shift = by.bit_length() - 1
            self.emit(f"i64.const {shift} i64.shr_s" if instr.op is Op.DIV else f"i64.const {by - 1} i64.and")
        elif instr.op is Op.DIV:
            self.emit(f"{if_negative} i64.const {by - 1} i64.and i64.sub i64.const {by} i64.div_s")
        else:
            self.emit(f"i64.const {by} i64.rem_s {if_negative} i64.const {by} i64.and i64.add")

    def _slot(self, slot: Instr) -> int:
        """Leaves an address on the stack, and gives the offset to add to it."""
        if slot.op is Op.CONST and slot.data is not None:
            self.emit("i32.const 0")
            return int(WORD * slot.data)
        if slot.op is Op.ADD and slot.args[0].op is Op.CONST and (slot.args[0].data or -1) > 0:
            self._number(slot.args[1], bool(slot.location))
            self.emit(_TO_ADDRESS)
            return int(WORD * slot.args[0].data)
        self._number(slot, True)  # a zone can be `none`
        self.emit(_TO_ADDRESS)
        return 0

    def _place(self, items: Instr, at: Instr, is_checked: bool) -> int:
        """The same for an item of a list. Seen as unsigned, `none` is past the end of any list."""
        emit = self.emit
        if is_const(at, -1):
            self.value(items)
            emit(f"local.tee $word i64.const {LENGTH_SHIFT} i64.shr_u i64.eqz br_if $fault")
            emit(f"{end_of('$word')} i32.const {WORD} i32.sub")
            return 0
        if items.op is Op.CONST or items.op is Op.ARRAY:
            table = self.module.word(items)
            self.value(at)
            if is_checked:
                emit(f"local.tee $word i64.const {max(table, 0) >> LENGTH_SHIFT} i64.ge_u br_if $fault local.get $word")
            emit(_TO_ADDRESS)
            return table & ADDRESS
        self.value(items)
        if is_checked:
            with self.code.temporary() as whole:
                emit(f"local.set {whole}")
                self.value(at)
                emit(f"local.tee $word local.get {whole} i64.const {LENGTH_SHIFT} i64.shr_s i64.ge_u br_if $fault")
                emit(f"local.get {whole} i32.wrap_i64 local.get $word {_TO_ADDRESS} i32.add")
            return 0
        emit("i32.wrap_i64")
        if at.op is Op.CONST and at.data is not None and at.data >= 0:
            return int(WORD * at.data)
        self.value(at)
        emit(f"{_TO_ADDRESS} i32.add")
        return 0

    def _made(self, instr: Instr) -> None:
        """The items wait on the stack, as working one out may make other lists."""
        count = len(instr.args)
        if not count:
            self.emit(f"i64.const {EMPTY}")
            return
        self._values(instr)
        self.emit(f"global.get $top local.tee $address i32.const {WORD * count} i32.add global.set $top")
        for at in reversed(range(count)):
            self.emit(f"local.set $word local.get $address local.get $word i64.store offset={WORD * at}")
        self.emit(f"local.get $address i64.extend_i32_u i64.const {reference(0, count)} i64.or")

    def _call(self, instr: Instr) -> None:
        callee: Function = instr.data
        self._values(instr)
        if self.module.is_copied(callee):
            for param in reversed(callee.params):
                self.emit(f"local.set {self.code.local(param)}")
            usual, done = self.returning, self.code.label()
            self.returning = f"br {done}"
            self.emit(f"block {done} (result i64)")
            self.value(callee.body)
            self.emit("end")
            self.returning = usual
            return
        self.emit(f"call {self.module.name(callee)}")
        if callee in self.module.ending and not callee.waits:
            is_over = f"i32.const 0 i64.load offset={_RESULT} i64.const {NONE} i64.ne"
            self.emit(f"{is_over} if i64.const {NONE} return end")

    def _suppose(self, instr: Instr) -> None:
        """The slots are always at address 0, so the real ones are put by. The first operand gives the witness."""
        state = f"i64.const {reference(0, self.module.slots)}"
        with self.code.temporary() as real, self.code.temporary("i32") as top:
            self.emit(f"global.get $top local.set {top} i32.const 0")
            self.value(instr.args[0])
            self.emit(f"i64.const {self.module.slots} {BLANK} local.tee {real} i64.const 0 {state} call $copy_into")
            self.emit(f"drop i64.store offset={_WITNESS}")
            self.value(instr.args[1])
            self.emit(f"local.get {real} i32.wrap_i64 i32.const 0 i64.load offset={_FUEL} i64.store offset={_FUEL}")
            self.emit(f"{state} i64.const 0 local.get {real} call $copy_into drop")
            if instr.type in (INT, FLAG) and not instr.changed and not _keeps(instr):  # no list that it made is kept
                self.emit(f"local.get {top} global.set $top")

    def _entered(self, scope: Instr) -> Instr:
        """Prints all of a `seq`, a `let` or a `keep` but its last operand, which it gives."""
        if scope.op is Op.LET:
            self.value(scope.args[0])
            self.lists.begin(scope.data, scope.args[0])
        elif scope.op is Op.KEEP:
            for variable in scope.data:
                self.emit(f"i64.const {UNSET} local.set {self.code.local(variable)}")
        else:
            for one in scope.args[:-1]:
                self.run(one)
        return scope.args[-1]

    # As a test

    def test(self, flag: Instr) -> None:
        """Leaves a 32-bit 0 or 1 on the stack."""
        if flag.op in _COMPARISONS:
            self._operands(flag)
            self.emit(_COMPARISONS[flag.op])
        elif flag.op is Op.NOT:
            self.test(flag.args[0])
            self.emit("i32.eqz")
        elif is_branchless(flag):
            for arg in (*flag.args[1:], flag.args[0]):
                self.test(arg)
            self.emit("select")
        else:
            self.value(flag)
            self.emit("i32.wrap_i64")

    def _jump(self, flag: Instr, when: bool, label: str) -> None:
        """Goes to the label if the flag is as given, and otherwise goes on."""
        op, args = flag.op, flag.args
        if op is Op.CONST:
            self.emit(f"br {label}" if bool(flag.data) == when else "")
        elif op is Op.NOT:
            self._jump(args[0], not when, label)
        elif op in _SCOPES and args:
            self._jump(self._entered(flag), when, label)
        elif op is Op.IF and not is_branchless(flag):
            self._if(flag, lambda way: self._jump(way, when, label), "")
        else:
            self.test(flag)
            self.emit(f"br_if {label}" if when else f"i32.eqz br_if {label}")

    def _if(self, instr: Instr, show: Callable[[Instr], None], result: str) -> None:
        condition, then, otherwise = instr.args
        done = self.code.label()
        self.emit(f"block {done} {result}")
        if not result and (is_skip(then) or is_skip(otherwise)):
            self._jump(condition, is_skip(then), done)
            show(otherwise if is_skip(then) else then)
        else:
            other = self.code.label()
            self.emit(f"block {other}")
            self._jump(condition, False, other)
            show(then)
            self.emit(f"br {done} end")
            show(otherwise)
        self.emit("end")

    # For what it does

    def run(self, instr: Instr) -> None:
        args, emit = instr.args, self.emit
        match instr.op:
            case Op.SEQ | Op.LET | Op.KEEP:
                if args:
                    self.run(self._entered(instr))
            case Op.IF:
                if not (is_skip(args[2]) and self._without_branching(args[0], args[1])):
                    self._if(instr, self.run, "")
            case Op.SET:
                self.value(args[0])
                self.lists.assign(instr.data)
            case Op.PUSH | Op.EXTEND:
                self.value(args[0])
                (self.lists.push if instr.op is Op.PUSH else self.lists.extend)(instr.data)
            case Op.STORE | Op.SET_ITEM:
                self._store(instr)
            case Op.FOR:
                self._for(instr)
            case Op.LOOP:
                with self._loop(args[0]):
                    emit("loop")
                    self.run(args[0])
                    emit("br 0 end")
            case Op.BREAK:
                emit(f"br {self.leaving}")
            case Op.RETURN:
                self.value(args[0])
                emit(self.returning)
            case Op.END:
                emit(f"i64.const {NONE} return")
            case Op.JUMP:
                self._values(instr)
                emit(f"return_call {self.module.name(instr.data)}")
            case Op.SPEND:
                emit("i32.const 0")
                self.value(args[0])
                emit(f"local.set $word i32.const 0 i64.load offset={_FUEL} local.get $word i64.sub local.tee $word")
                emit(f"i64.store offset={_FUEL} local.get $word i64.const 0 i64.lt_s br_if $fault")
            case Op.SUPPOSE:
                self._suppose(instr)
                emit("drop")
            case _ if instr.type is NOTHING and instr.op is not Op.CALL and instr.op is not Op.LIBRARY:
                for arg in args:
                    self.run(arg)
            case _:
                self.value(instr)
                emit("drop")

    def _without_branching(self, condition: Instr, then: Instr) -> bool:
        """A processor can't foresee which items a filter keeps, so it is quicker to do a little for every one."""
        branches = condition.op in _SCOPES or (condition.op is Op.IF and not is_branchless(condition))
        if branches or condition.changed or not then.args or not is_harmless(then.args[0]):
            return False
        if then.op is Op.PUSH and self.lists.has_room(then.data):
            self.test(condition)
            self.value(then.args[0])
            self.lists.push_if(then.data)
        elif then.op is Op.SET and not then.data.type.item and condition.is_idle:
            local = self.code.local(then.data)
            self.value(then.args[0])
            self.emit(f"local.get {local}")
            self.test(condition)
            self.emit(f"select local.set {local}")
        else:
            return False
        return True

    def _store(self, instr: Instr) -> None:
        stored, *target = instr.args
        with self.code.temporary() as kept:
            self.value(stored)
            self.emit(f"local.set {kept}")
            offset = self._slot(*target) if instr.op is Op.STORE else self._place(target[0], target[1], False)
            self.emit(f"local.get {kept} i64.store offset={offset}")

    @contextmanager
    def _loop(self, body: Instr) -> Iterator[None]:
        usual, self.leaving = self.leaving, self.code.label()
        self.lists.enter_loop(body)
        self.emit(f"block {self.leaving}")
        yield
        self.emit("end")
        self.leaving = usual

    def _for(self, loop: Instr) -> None:
        items, body = loop.args
        with self.code.temporary("i32") as at, self.code.temporary("i32") as end:
            self.value(items)
            self.emit(f"local.tee $word i32.wrap_i64 local.set {at} {bytes_in('$word')} local.set {end}")
            with self.lists.room_for(body, end), self._loop(body):
                self.emit(f"local.get {end} i32.eqz br_if 0 local.get {at} local.get {end} i32.add local.set {end}")
                self.emit(f"loop local.get {at} i64.load local.set {self.code.local(loop.data)}")
                self.run(body)
                self.emit(f"local.get {at} i32.const {WORD} i32.add local.tee {at} local.get {end} i32.ne br_if 0 end")


def _is_sure(instr: Instr) -> bool:
    """Never to be `none`."""
    if instr.op is Op.GET:
        return bool(instr.data.is_sure)
    return instr.op in _NUMBERS or (instr.op is Op.CONST and instr.data is not None)


def _keeps(instr: Instr) -> bool:
    """Whether it can work out a kept variable from outside."""
    return any(one.op is Op.ONCE and one.data in instr.free for one in instr.walk())
