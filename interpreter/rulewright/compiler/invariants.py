"""Loop-invariant code motion: what is costly, and would come out the same again, is worked out once.

It is still worked out where it is first needed, and only then, so it faults exactly when it would have. This runs once
before fuel is charged, as the language promises, and again as a pass for what inlining has laid bare.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field

from rulewright.compiler.lir.nodes import BREAKS, NOTES, RETURNS, SPENDS, WRITES, Function, Instr, Op, Variable, holding
from rulewright.compiler.lir.types import NOTHING

_LONG = 40  # instructions
_HEAVY = holding(Op.FOR, Op.LOOP, Op.CALL, Op.SUPPOSE)
_WORTH_A_LOOK = _HEAVY | holding(Op.LIBRARY)


@dataclass
class _Stretch:
    """Code in which the state doesn't change: a loop, or a whole function."""

    changed: frozenset[Variable]
    bound: set[Variable] = field(default_factory=set)  # those whose value differs from round to round
    kept: dict[Hashable, Variable] = field(default_factory=dict)

    def around(self, body: Instr) -> Instr:
        return Instr(Op.KEEP, body.type, [body], list(self.kept.values())) if self.kept else body


def is_costly(instr: Instr) -> bool:
    if instr.bits & _HEAVY or instr.size > _LONG:
        return True
    return any(one.op is Op.LIBRARY and one.data.work and not one.data.notes for one in instr.walk())


def kept_once(function: Function, may_spend: bool) -> Instr:
    """With `may_spend`, what pays fuel is moved too, and so pays less. So is a probe, which is then told less often."""
    body = function.body
    if not body.bits & _HEAVY:
        return body
    motion = _Motion(WRITES | BREAKS | RETURNS | (0 if may_spend else SPENDS | NOTES))
    if not body.bits & WRITES:
        motion.repeated = {key for key, count in Counter(map(_call_key, body.walk())).items() if count > 1} - {None}
    return motion.whole.around(motion.moved(body, [], is_shared=True))


def _call_key(instr: Instr) -> Hashable:
    """Equal for two calls of one function with the same constants and variables."""
    if instr.op is not Op.CALL or not all(arg.op in (Op.GET, Op.CONST) and not arg.type.item for arg in instr.args):
        return None
    return instr.data, *((arg.op, arg.data) for arg in instr.args)


class _Motion:
    def __init__(self, barred: int) -> None:
        self.barred = barred
        self.whole = _Stretch(frozenset())
        self.repeated: set[Hashable] = set()  # the calls that a function which changes nothing makes more than once

    def moved(self, instr: Instr, loops: list[_Stretch], is_shared: bool) -> Instr:
        """`loops` are those round it in which the state can't have changed, outermost first."""
        op = instr.op
        if op is Op.ONCE or not (instr.bits & _WORTH_A_LOOK or (loops and instr.size > _LONG)):
            return instr
        if instr.type is not NOTHING and not instr.bits & self.barred and not instr.changed:
            level = self._level(instr, loops)
            is_repeated = is_shared and not level and (key := _call_key(instr)) in self.repeated
            if is_repeated and not any(variable.is_mutable for variable in instr.free):
                return self._once(instr, self.whole, key)
            if level < len(loops) and is_costly(instr):
                inner = self._inside(instr, loops[:level], is_shared)
                return self._once(inner, loops[level], _call_key(instr) or instr)
        return self._inside(instr, loops, is_shared)

    def _inside(self, instr: Instr, loops: list[_Stretch], is_shared: bool) -> Instr:
        op, args = instr.op, instr.args
        if op is Op.FOR or op is Op.LOOP:
            stretch = _Stretch(args[-1].changed, set(instr.bound))
            inner = [] if args[-1].bits & WRITES else [*loops, stretch]
            outside = [self.moved(arg, loops, is_shared) for arg in args[:-1]]
            return stretch.around(instr.with_args([*outside, self.moved(args[-1], inner, is_shared)]))
        if op is Op.SUPPOSE:
            return instr.with_args([args[0], self.moved(args[1], [], False)])
        if instr.bound and loops:
            is_steady = op is Op.LET and not (instr.data.is_mutable or args[0].changed)
            level = self._level(args[0], loops) if is_steady else len(loops)
            if level:
                loops[level - 1].bound.update(instr.bound)
        return instr.mapped(lambda arg: self.moved(arg, loops, is_shared))

    def _level(self, instr: Instr, loops: list[_Stretch]) -> int:
        """Inside how many of the loops its value can differ from round to round."""
        free = instr.free
        for level in range(len(loops), 0, -1):
            if not (free.isdisjoint(loops[level - 1].bound) and free.isdisjoint(loops[level - 1].changed)):
                return level
        return 0

    def _once(self, instr: Instr, stretch: _Stretch, key: Hashable) -> Instr:
        if key not in stretch.kept:
            stretch.kept[key] = Variable("kept", instr.type)
        return Instr(Op.ONCE, instr.type, [instr], stretch.kept[key])
