"""Takes loops, bindings and the like out of expressions, since in Python those are statements."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.compiler.lir import build
from rulewright.compiler.lir.build import SKIP, get, is_const, is_skip
from rulewright.compiler.lir.nodes import CHANGING, Function, Instr, Op, Variable, holding
from rulewright.compiler.lir.types import FLAG, NOTHING

# Beside the low IR's own, a Python statement can be this: a `break` that goes on to the next round.
CONTINUE = Instr(Op.BREAK, NOTHING, (), "continue")
_STATEMENTS = holding(*CHANGING, Op.LET, Op.STORE, Op.SEQ, Op.FOR, Op.LOOP, Op.BREAK, Op.RETURN, Op.END, Op.JUMP)
_STATEMENTS |= holding(Op.SPEND, Op.KEEP, Op.ONCE, Op.SUPPOSE)
_TINY = 8  # instructions that may be written twice, to save keeping a condition's result
_DEEPEST_SPLIT = 14
Block = list[Instr]


def as_statements(function: Function) -> Block:
    """Each is an instruction whose operands are plain expressions, or a `seq` of further statements."""
    block: Block = []
    body = function.body
    _Flattener().run(body if body.type is NOTHING else build.returning(body), block)
    return block


def unset(variable: Variable) -> Instr:
    """What a kept variable holds until it is worked out: something that its value can't be."""
    return build.NONE if variable.type is FLAG or variable.type.item else build.FALSE


def _seq(block: Block) -> Instr:
    return Instr(Op.SEQ, NOTHING, block)


class _Flattener:
    def __init__(self) -> None:
        self.depth = 0

    def nested(self, instr: Instr, ends_round: bool = False) -> Instr:
        block: Block = []
        self.depth += 1
        self.run(instr, block, ends_round)
        self.depth -= 1
        return _seq(block)

    def run(self, instr: Instr, block: Block, ends_round: bool = False) -> None:
        """For what it does. With `ends_round`, nothing comes after it in its loop."""
        op, args = instr.op, instr.args
        if op is Op.SEQ:
            for at, arg in enumerate(args, 1):
                self.run(arg, block, ends_round and at == len(args))
        elif op is Op.LET or op is Op.KEEP:
            self._open(instr, block)
            self.run(args[-1], block, ends_round)
        elif op is Op.IF:
            self._if(args[0], args[1], args[2], block, ends_round)
        elif op is Op.FOR or op is Op.LOOP:
            items = [self.value(arg, block) for arg in args[:-1]]
            block.append(instr.with_args([*items, self.nested(args[-1], ends_round=True)]))
        elif op is Op.SUPPOSE:
            block.append(Instr(op, NOTHING, [self.value(args[0], block), self.nested(args[1])]))
        elif (
            op in (Op.SET, Op.RETURN)
            and args[0].op is Op.IF
            and args[0].bits & _STATEMENTS
            and args[0].type is not FLAG
        ):
            condition, *ways = args[0].args
            self._if(condition, instr.with_args(ways[:1]), instr.with_args(ways[1:]), block, False)
        elif op is Op.RETURN and args[0].type is NOTHING:
            self.run(args[0], block)
            block.append(instr.with_args([build.NONE]))
        elif not (plain := self.value(instr, block)).is_atom:
            block.append(plain)

    def _open(self, instr: Instr, block: Block) -> None:
        if instr.op is Op.LET:
            self.run(build.assign(instr.data, instr.args[0]), block)
        else:
            block += (build.assign(variable, unset(variable)) for variable in instr.data)

    def _if(self, condition: Instr, then: Instr, otherwise: Instr, block: Block, ends_round: bool) -> None:
        op, args = condition.op, condition.args
        if op is Op.CONST:
            self.run(then if condition.data else otherwise, block, ends_round)
        elif op is Op.NOT and condition.bits & _STATEMENTS:
            self._if(args[0], otherwise, then, block, ends_round)
        elif op is Op.SEQ or op is Op.LET or op is Op.KEEP:
            if op is Op.SEQ:
                self.run(_seq(list(args[:-1])), block)
            else:
                self._open(condition, block)
            self._if(args[-1], then, otherwise, block, ends_round)
        elif ends_round and is_skip(otherwise) and then.size > _TINY:
            self._if(condition, SKIP, CONTINUE, block, False)
            self.run(then, block, True)
        elif op is Op.IF and condition.bits & _STATEMENTS and self._may_split(condition, then, otherwise):
            one, other = (_settled(Instr(Op.IF, NOTHING, [way, then, otherwise])) for way in args[1:])
            self._if(args[0], one, other, block, ends_round)
        else:
            test = self.value(condition, block)
            block.append(
                Instr(Op.IF, NOTHING, [test, self.nested(then, ends_round), self.nested(otherwise, ends_round)])
            )

    def _may_split(self, condition: Instr, then: Instr, otherwise: Instr) -> bool:
        """Whether to branch on the parts of a condition, which writes one way or both twice."""
        twice = (
            [then]
            if is_const(condition.args[1], True)
            else [otherwise]
            if is_const(condition.args[2], False)
            else [then, otherwise]
        )
        return self.depth < _DEEPEST_SPLIT and all(way.size <= _TINY for way in twice)

    def value(self, instr: Instr, block: Block) -> Instr:
        """Adds the statements that must come first, and gives a plain expression."""
        op, args = instr.op, instr.args
        if not any(arg.bits & _STATEMENTS for arg in args) and op not in (Op.LET, Op.SEQ, Op.KEEP, Op.ONCE, Op.SUPPOSE):
            return instr
        if op is Op.SEQ:
            self.run(_seq(list(args[:-1])), block)
            return self.value(args[-1], block)
        if op is Op.LET or op is Op.KEEP:
            self._open(instr, block)
            return self.value(args[-1], block)
        if op is Op.ONCE:
            is_unset = Instr(Op.EQ, FLAG, [get(instr.data), unset(instr.data)], "is")
            block.append(Instr(Op.IF, NOTHING, [is_unset, self.nested(build.assign(instr.data, args[0])), SKIP]))
            return get(instr.data)
        if op is Op.IF and not (args[1].bits | args[2].bits) & _STATEMENTS:
            return instr.with_args([self.value(args[0], block), *args[1:]])
        if op is Op.IF or op is Op.SUPPOSE:
            result = Variable("", instr.type)
            ways = [build.assign(result, way) for way in args[1:]]
            self.run(Instr(op, NOTHING, [args[0], *ways]), block)
            return get(result)
        return instr.with_args(self._operands(args, block))

    def _operands(self, args: Sequence[Instr], block: Block) -> list[Instr]:
        """Those before one that needs statements are kept in variables, so that they are still worked out first."""
        last = max(at for at, arg in enumerate(args) if arg.bits & _STATEMENTS)
        found = []
        for at, arg in enumerate(args):
            plain = self.value(arg, block)
            if at < last and not (
                plain.is_atom and all(plain.free.isdisjoint(later.changed) for later in args[at + 1 :])
            ):
                kept = Variable("", plain.type)
                block.append(build.assign(kept, plain))
                plain = get(kept)
            found.append(plain)
        return found


def _settled(branch: Instr) -> Instr:
    condition, then, otherwise = branch.args
    return (then if condition.data else otherwise) if condition.op is Op.CONST else branch
