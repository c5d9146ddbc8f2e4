"""`max(L by FIELD)` and `min` keep the best item so far as they go, and build no list of keys."""

from __future__ import annotations

from rulewright.compiler.lir import build
from rulewright.compiler.lir.build import assign, branch, const, get, let, seq
from rulewright.compiler.lir.nodes import Function, Instr, Op, Variable, holding
from rulewright.compiler.lir.types import INT
from rulewright.compiler.passes.fuse import built_by
from rulewright.language.builtins import ordering
from rulewright.language.definitions import definition_of

_PUSHES = holding(Op.PUSH)
_GREATEST, _LEAST = definition_of(ordering.greatest_by), definition_of(ordering.least_by)


def keep_running_best(function: Function) -> Instr:
    return _visit(function.body)


def _visit(instr: Instr) -> Instr:
    if not instr.bits & _PUSHES:
        return instr
    instr = instr.mapped(_visit)
    match instr:
        case Instr(op=Op.LET, args=[items, Instr(op=Op.LIBRARY, args=[Instr(op=Op.GET) as named, keys]) as call]):
            if call.data in (_GREATEST, _LEAST) and named.data is instr.data:
                return _by_table(items, instr.data, keys, call) or instr
    return instr


def _by_table(items: Instr, named: Variable, keys: Instr, call: Instr) -> Instr | None:
    """The keys must come from a table of numbers, so that none can fault and the worst is known."""
    match built_by(keys):
        case _, Instr(args=[Instr(op=Op.GET) as source, Instr(op=Op.PUSH, args=[key])]) as loop:
            match key:
                case Instr(op=Op.ITEM, location=None, args=[Instr(op=Op.CONST, data=table), Instr(op=Op.GET) as index]):
                    values = loop.data.values
                    if source.data is named and index.data is loop.data and values:
                        numbers = table[values.start : values.stop]
                        if numbers and all(type(number) is int for number in numbers):
                            return _search(items, loop, key, numbers, call)
    return None


def _search(items: Instr, loop: Instr, key: Instr, numbers: list[int], call: Instr) -> Instr:
    best, best_key = Variable("best", call.type, is_mutable=True), Variable("best_key", INT, is_mutable=True)
    wants_greatest = call.data is _GREATEST

    def consider(key: Instr) -> Instr:
        beats = build.compare(Op.LT, *((get(best_key), key) if wants_greatest else (key, get(best_key))))
        return branch(beats, seq(assign(best, get(loop.data)), assign(best_key, key)))

    search = loop.with_args([items, build.naming(key, consider, "key")])
    # An empty list faults as it did, and its variable is there for the message.
    named, keys = call.args
    fault = let(named.data, const([], named.type), call.with_args([named, const([], keys.type)]))
    worst = min(numbers) - 1 if wants_greatest else max(numbers) + 1
    found = branch(build.is_none(get(best)), fault, get(best))
    return let(best, build.NONE, let(best_key, const(worst), seq(search, found)))
