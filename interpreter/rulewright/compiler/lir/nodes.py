"""The instructions of the low IR. A function's body is one tree, and an instruction never changes once it is made."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import Any, NamedTuple

from rulewright.compiler.lir.types import NOTHING, LowType
from rulewright.language.definitions import Builtin
from rulewright.model import ir
from rulewright.problems import Span


class Op(IntEnum):
    """Each is followed by its `data`, if it has any, and then by its operands, which are worked out in order."""

    CONST = auto()  # the value
    STATE = auto()  # the whole state, to hand to the library
    ARRAY = auto()  # an array: a list that is always the same one, and whose items can be set
    GET = auto()  # a variable
    SET = auto()  # a variable; the value
    LET = auto()  # a variable; its first value, and the body in which it is known
    LOAD = auto()  # the slot
    STORE = auto()  # the value, the slot
    ADD = auto()
    SUB = auto()
    MUL = auto()
    DIV = auto()  # rounds down
    MOD = auto()
    BIT_AND = auto()
    BIT_OR = auto()
    BIT_XOR = auto()
    SHIFT_LEFT = auto()
    SHIFT_RIGHT = auto()
    BOUNDED = auto()  # a number, checked to be within the language's limits
    EQ = auto()  # of any two values, lists and records by what they hold
    LT = auto()
    LE = auto()
    NOT = auto()
    LIST = auto()  # the items
    LENGTH = auto()
    ITEM = auto()  # a list, a place from 0; or the constant -1 for the last
    SET_ITEM = auto()  # the value, an array or a list still being built, a place
    PUSH = auto()  # a variable that holds a list still being built; one more item
    EXTEND = auto()  # the same; a list of more
    RECORD = auto()  # the tag, the fields
    FIELD = auto()  # which, with 0 for the tag; the record
    IF = auto()  # a flag, then, else
    SEQ = auto()  # each in turn, giving the last one's value
    FOR = auto()  # a variable; a list, the body
    LOOP = auto()  # the body, until it breaks
    BREAK = auto()
    RETURN = auto()  # a value
    END = auto()  # the game is over: leaves every function
    CALL = auto()  # a function; the arguments
    JUMP = auto()  # a block's function, which takes this one's place; its frame's caller and locals
    LIBRARY = auto()  # a definition; the arguments
    SPEND = auto()  # so much fuel
    KEEP = auto()  # some variables, which start unset; the body
    ONCE = auto()  # a variable of a `keep`; its value, worked out only if it is still unset
    SUPPOSE = auto()  # a copy of the state, and the body that is run on it. The fuel that it uses is gone for good


# What an instruction, or any inside it, can do.
READS = 1  # the state
WRITES = 2  # the state
FAULTS = 4
SPENDS = 8
NOTES = 16  # it tells an observer, but changes nothing
BREAKS = 32  # out of a loop that is round it
RETURNS = 64
EFFECTS = 127
_FIRST_OP_BIT = 7  # above the effects is a bit for each op, so that a pass can skip what holds nothing for it

_OWN = {Op.STATE: READS, Op.LOAD: READS, Op.STORE: WRITES, Op.BREAK: BREAKS, Op.SPEND: SPENDS | FAULTS}
_OWN |= {Op.ARRAY: READS, Op.SET_ITEM: WRITES, Op.RETURN: RETURNS, Op.END: RETURNS | WRITES, Op.JUMP: RETURNS | WRITES}
_BITS = [0, *(_OWN.get(op, 0) | 1 << _FIRST_OP_BIT + op for op in Op)]
_HIDDEN = [0, *({Op.FOR: BREAKS, Op.LOOP: BREAKS, Op.SUPPOSE: WRITES}.get(op, 0) for op in Op)]
CHANGING = (Op.SET, Op.PUSH, Op.EXTEND)
_NO_VARIABLES: frozenset[Variable] = frozenset()


def holding(*ops: Op) -> int:
    """The bits of `Instr.bits` that say whether one of these is inside."""
    return sum(1 << _FIRST_OP_BIT + op for op in ops)


_NAMES_VARIABLE = holding(Op.GET, Op.ONCE, *CHANGING)
_CHANGES_VARIABLE = holding(*CHANGING)


@dataclass(eq=False, slots=True)
class Variable:
    name: str  # for the text form only
    type: LowType
    is_mutable: bool = False
    values: range | None = None  # all that it can be, other than `none`
    is_sure: bool = False  # never to be `none`
    alias: Instr | None = None  # what a pass has put in its place, so that a fault can still give its value


class Inlining(NamedTuple):
    """One copying of code: of a function into its caller, or with no `call`, of a loop's body."""

    title: str
    call: Location | None
    renamed: dict[Variable, Variable]


class Location(NamedTuple):
    """Where in the rules a check is made, and what has a name there."""

    span: Span
    part: ir.Part | None
    scope: dict[ir.Local, Instr]
    inlinings: tuple[Inlining, ...] = ()  # innermost first


class Instr:
    """An instruction that has a `location` checks its operands, and faults there if they won't do."""

    __slots__ = ("_changed", "_free", "args", "bits", "data", "location", "op", "size", "type", "weight")
    bits: int  # its effects, and the ops that it holds
    size: int  # in instructions

    def __init__(
        self,
        op: Op,
        type_: LowType,
        args: Sequence[Instr] = (),
        data: Any = None,
        location: Location | None = None,
        weight: int = 0,
    ) -> None:
        self.op, self.type, self.args, self.data, self.location = op, type_, args, data, location
        self.weight = weight  # of a `for`, the most rounds; of a call to the library, the most simple operations
        bits, size = 0, 1
        for arg in args:
            bits |= arg.bits
            size += arg.size
        bits = bits & ~_HIDDEN[op] | _BITS[op]
        if op is Op.CALL:
            bits |= data.effects
        elif op is Op.LIBRARY:
            bits |= effects_of(data)
        elif location and op is not Op.FOR and op is not Op.LOOP:  # a loop's is only for its fuel
            bits |= FAULTS
        self.bits, self.size = bits, size
        self._free: frozenset[Variable] | None = None
        self._changed: frozenset[Variable] | None = None

    def with_args(self, args: Sequence[Instr]) -> Instr:
        return Instr(self.op, self.type, args, self.data, self.location, self.weight)

    def mapped(self, change: Callable[[Instr], Instr]) -> Instr:
        """The same instruction with each operand changed. If none is, it is this very one."""
        args = [change(arg) for arg in self.args]
        return self if args == self.args else self.with_args(args)

    @property
    def free(self) -> frozenset[Variable]:
        """The variables from outside that it reads or changes."""
        if not self.bits & _NAMES_VARIABLE:
            return _NO_VARIABLES
        if self._free is None:
            self._free = self._gathered([arg.free for arg in self.args], self.op in (Op.GET, Op.ONCE, *CHANGING))
        return self._free

    @property
    def changed(self) -> frozenset[Variable]:
        """The variables from outside that it changes."""
        if not self.bits & _CHANGES_VARIABLE:
            return _NO_VARIABLES
        if self._changed is None:
            self._changed = self._gathered([arg.changed for arg in self.args], self.op in CHANGING)
        return self._changed

    def _gathered(self, inner: list[frozenset[Variable]], has_own: bool) -> frozenset[Variable]:
        found = _NO_VARIABLES.union(*inner)
        if has_own:
            return found | {self.data}
        return found.difference(self.bound) if self.bound else found

    @property
    def bound(self) -> Sequence[Variable]:
        """The variables that it brings in for its last operand."""
        return (self.data,) if self.op is Op.LET or self.op is Op.FOR else self.data if self.op is Op.KEEP else ()

    @property
    def is_atom(self) -> bool:
        return self.op is Op.CONST or self.op is Op.GET or self.op is Op.STATE or self.op is Op.ARRAY

    @property
    def is_idle(self) -> bool:
        """Whether it could be left out if its value isn't needed."""
        return not self.bits & EFFECTS & ~READS and not self.changed

    def walk(self) -> Iterator[Instr]:
        stack = [self]
        while stack:
            yield (instr := stack.pop())
            stack += reversed(instr.args)


@dataclass(eq=False)
class Function:
    """Every function is given the state too."""

    title: str  # how a fault's chain names it
    params: list[Variable]
    result: LowType
    effects: int
    location: Location
    waits: bool = False  # it gives the next frame, or `none` at a decision; its first parameter is its caller's frame
    block: int | None = None  # the tag of the frames that it goes on from. Such a frame holds its parameters
    is_answered: bool = False  # but for the last, which is the move
    body: Instr = field(default_factory=lambda: Instr(Op.SEQ, NOTHING))
    catches: bool = False  # in native code, a check that fails inside it goes no further
    may_be_supposed: bool = True  # it may be called inside a `suppose`
    depth: int = 0  # of the calls that it can lead to, but for circles. It is found only for native code
    cost: int = 0  # the simple operations that a call may do without paying
    may_be_copied: bool = False  # it is charged and optimised, and in no circle of calls


def effects_of(definition: Builtin) -> int:
    if definition.notes:
        return READS | NOTES
    writes = definition.writes or definition.chance
    return WRITES * writes | SPENDS * definition.spends | FAULTS * definition.can_fault
