"""Expands the code that lists an action's legal moves, or finds whether it has one."""

from __future__ import annotations

from collections.abc import Callable

from rulewright import limits
from rulewright.compiler import hosts
from rulewright.compiler import lowered as low
from rulewright.compiler.expand.alike import Lookalikes, Watch
from rulewright.compiler.expand.context import Context
from rulewright.compiler.expand.expressions import value, walk
from rulewright.compiler.lir import build
from rulewright.compiler.lir.build import SKIP, branch, const, get, seq
from rulewright.compiler.lir.nodes import Instr, Op, Variable
from rulewright.compiler.lir.types import NOTHING, RECORD, list_type
from rulewright.compiler.requirements import safe_parts_first
from rulewright.language.builtins import flow
from rulewright.model import ir
from rulewright.model.ruleset import Action

MOVES = list_type(RECORD)


def moves_at(site: low.Site, context: Context, alike: Lookalikes) -> Instr:
    """All the moves of a decision."""
    unit, me = context.unit, context.local(site.me)
    every_arg = list(dict.fromkeys(arg for _, _, args in site.entries for arg in args))

    def add_all(moves: Variable, values: list[Instr]) -> Instr:
        handed, found = dict(zip(every_arg, values, strict=True)), []
        for number, action, args in site.entries:
            if site.own_parts:
                found.append(_add_moves(action, number, site.me, moves, context, alike))
            elif action.takes:  # these tend to be offered in many places
                more = context.call(unit.moves_of(action.name), [me, *(handed[arg] for arg in args)])
                found += build.assign(moves, more, Op.EXTEND), _check_all(action, moves, context)
            else:
                inner = context.inside(f"action `{action.name}`", context.at()).knowing(ir.ME, me)
                found.append(_add_moves(action, number, ir.ME, moves, inner, alike))
        return seq(*found, SKIP)

    handed = [value(arg, context) for arg in every_arg]
    return _listed(lambda moves: build.naming_all(handed, lambda values: add_all(moves, values)))


def moves_of(action: Action, number: int, context: Context, alike: Lookalikes) -> Instr:
    return _listed(lambda moves: _add_moves(action, number, ir.ME, moves, context, alike))


def has_a_move(action: Action, context: Context) -> Instr:
    search = _Choosing(action, None, None, lambda _: build.returning(build.TRUE))
    return seq(search.from_choice(0, 0, context), build.FALSE)


def _listed(fill: Callable[[Variable], Instr]) -> Instr:
    moves = Variable("moves", MOVES, is_mutable=True)
    return build.let(moves, Instr(Op.LIST, MOVES, []), seq(fill(moves), get(moves)))


def _most_moves(choices: tuple[ir.Choice, ...], context: Context) -> int:
    most = 1
    for choice in choices:
        most *= context.unit.facts.longest(choice.among)
    return most


def _check_all(action: Action, moves: Variable, context: Context) -> Instr:
    most = _most_moves(action.choices, context) * (1 + len(context.unit.lowering.ruleset.actions))
    return context.library(flow.check_moves, [get(moves)]) if most >= limits.LIST_LENGTH else SKIP


def _add_moves(
    action: Action, number: int, me: ir.Local, moves: Variable, context: Context, alike: Lookalikes
) -> Instr:
    def add(inner: Context) -> Instr:
        return build.assign(moves, build.record(const(number), *map(inner.local, action.locals)), Op.PUSH)

    watch = alike.watch(action, me)
    listing = seq(_Choosing(action, moves, watch, add).from_choice(0, 0, context), _check_all(action, moves, context))
    if watch is None:
        return listing

    def tidied(start: Instr) -> Instr:
        several = build.compare(Op.LT, build.arithmetic(Op.ADD, start, const(1)), build.length(get(moves)))
        tidy = context.library(hosts.TIDY, [context.local(me), get(moves), start], type_=NOTHING)
        return build.let(
            watch.is_needed, build.FALSE, seq(listing, branch(build.both(get(watch.is_needed), several), tidy))
        )

    return build.naming(build.length(get(moves)), tidied, "start")


class _Choosing:
    """A loop for each choice. A requirement is tested once its choices are made, but never before an earlier one."""

    def __init__(
        self, action: Action, moves: Variable | None, watch: Watch | None, found: Callable[[Context], Instr]
    ) -> None:
        self.action, self.moves, self.watch, self.found = action, moves, watch, found

    def from_choice(self, made: int, met: int, context: Context) -> Instr:
        choices, requirements = self.action.choices, self.action.requirements
        tests = []
        for requirement in requirements[met:]:
            if any(choice.local in requirement.condition.free for choice in choices[made:]):
                break
            tests.append(value(safe_parts_first(requirement.condition, choices), context))
        rest = self._loop(made, met + len(tests), context) if made < len(choices) else self.found(context)
        if made and self.watch:
            rest = seq(self.watch.notice(choices[made - 1], context), rest)
        for test in reversed(tests):
            rest = branch(test, rest)
        return rest

    def _loop(self, made: int, met: int, context: Context) -> Instr:
        choice = self.action.choices[made]

        def with_item(item: Instr) -> Instr:
            return context.binding(choice.local, item, lambda inner: self.from_choice(made + 1, met, inner))

        context.unit.facts.note_item(choice.local, choice.among)
        loop = walk(choice.among, context, self.moves is None, with_item)
        if self.moves and made and _most_moves(self.action.choices[: made + 1], context) > limits.MOVES:
            loop = seq(context.library(flow.check_moves, [get(self.moves)]), loop)
        return self.watch.around(choice, loop) if self.watch else loop
