"""Charges fuel, before any pass runs, so that a pass can't change when it runs out.

Each instruction counts as one simple operation. Code that can do only so many pays nothing itself, and leaves its
count to what is round it. A loop that could do more pays by its real length, and so does such a function on entry.
"""

from __future__ import annotations

from collections import Counter

from rulewright.compiler.lir import build
from rulewright.compiler.lir.nodes import Function, Instr, Op, Variable, holding

OPERATIONS_A_UNIT = 128
_MOST_UNPAID = 20_000
_COSTLY = holding(Op.FOR, Op.LOOP, Op.CALL, Op.LIBRARY, Op.ONCE, Op.IF)


def charge(function: Function, is_circular: bool) -> None:
    """Its callees have been charged, unless they are circular, and then they pay for themselves."""
    function.body, cost = _Meter().charged(function.body, _MOST_UNPAID)
    if is_circular or cost > _MOST_UNPAID:
        fuel = build.const(1 + cost // OPERATIONS_A_UNIT)
        function.body = build.seq(build.spend(fuel, function.location), function.body)
    else:
        function.cost = cost


class _Meter:
    def __init__(self) -> None:
        self._kept: Counter[Variable] = Counter()  # what each `once` costs, which its `keep` answers for

    def charged(self, instr: Instr, allowance: int) -> tuple[Instr, int]:
        """The instruction with its payments, and the operations that it may do without paying."""
        op = instr.op
        if not instr.bits & _COSTLY:
            return instr, instr.size
        if op is Op.FOR or op is Op.LOOP:
            return self._for(instr, allowance) if op is Op.FOR else self._loop(instr)
        if op is Op.IF:
            condition, cost = self.charged(instr.args[0], allowance)
            ways = [self.charged(way, allowance - cost) for way in instr.args[1:]]
            return instr.with_args([condition, ways[0][0], ways[1][0]]), 1 + cost + max(ways[0][1], ways[1][1])
        if op is Op.ONCE:
            value, cost = self.charged(instr.args[0], _MOST_UNPAID)
            self._kept[instr.data] = max(cost, self._kept[instr.data])
            return instr.with_args([value]), 2
        args, total = [], 1 + (instr.data.cost if op is Op.CALL else instr.weight if op is Op.LIBRARY else 0)
        for arg in instr.args:
            charged, cost = self.charged(arg, allowance - total)
            args.append(charged)
            total += cost
        if op is Op.KEEP:
            total += sum(self._kept[variable] for variable in instr.data)
        return instr.with_args(args), total

    def _for(self, loop: Instr, allowance: int) -> tuple[Instr, int]:
        items, cost = self.charged(loop.args[0], allowance)
        body, each = self.charged(loop.args[1], _MOST_UNPAID)
        whole = loop.weight * (each + 1)
        if whole <= max(allowance - cost, OPERATIONS_A_UNIT) or loop.weight <= 1:
            return loop.with_args([items, body]), cost + whole

        def paying(items: Instr) -> Instr:
            fuel, rate = build.length(items), 1 + each // OPERATIONS_A_UNIT
            fuel = build.arithmetic(Op.MUL, fuel, build.const(rate)) if rate > 1 else fuel
            return build.seq(build.spend(fuel, loop.location), loop.with_args([items, body]))

        return build.naming(items, paying), cost + 5

    def _loop(self, loop: Instr) -> tuple[Instr, int]:
        """Lowering has put in what any round pays, if the loop needn't end. This adds to that for a heavy one."""
        body, each = self.charged(loop.args[0], _MOST_UNPAID)
        if each > 4 * OPERATIONS_A_UNIT:
            body = build.seq(build.spend(build.const(each // OPERATIONS_A_UNIT), loop.location), body)
        return loop.with_args([body]), 1
