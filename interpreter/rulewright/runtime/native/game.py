"""Makes the functions of a `Playable` for one game, and the module in which portable code plays it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache, reduce
from typing import Any

from rulewright.backends.choice import NoNativeCode
from rulewright.backends.compiling import room_to_compile
from rulewright.backends.native.assembly import ModuleText
from rulewright.backends.native.library import native_bodies
from rulewright.backends.native.linking import Body, Linker, call, calling, function_doing
from rulewright.compiler import hosts
from rulewright.compiler.lir import build
from rulewright.compiler.lir.build import STATE, const
from rulewright.compiler.lir.nodes import Function, Instr, Op
from rulewright.compiler.lir.types import ANY, INT, list_type
from rulewright.compiler.options import CompileOptions
from rulewright.language.builtins import lists, pieces
from rulewright.language.definitions import Builtin, definition_of
from rulewright.language.portable import Array
from rulewright.model import ir
from rulewright.model.ruleset import Counter, Rating
from rulewright.runtime.engine import Engine
from rulewright.runtime.native import hidden, merging, playing
from rulewright.runtime.native.identities import Identifying
from rulewright.runtime.playable import COUNTING_RULES, measures_of
from rulewright.runtime.results import Scoring, winners_in
from rulewright.runtime.sight import Sight

# A portable function that the host can call, and what it is given after the state. `...` is a word from the host.
Entry = tuple[Any, ...]
_DEEPEST = 500  # calls. Python may run out of stack beyond that, and the back ends must agree


class NativeGame:
    """Stands for a `Playable` in portable code that is being compiled. Nothing is made until that is."""

    is_thorough = False

    def __init__(self, engine: Engine, counts_rules: bool = True) -> None:
        self.engine, self.ruleset, self._compiler = engine, engine.checked.ruleset, engine.compiled.compiler
        self.probes = COUNTING_RULES if counts_rules else frozenset()
        self.opening = Array("opening", self.ruleset.size)
        self.fired, self.fired_in_opening = (Array(name, len(self.ruleset.rules)) for name in ("fired", "fired first"))

    def text(self, entries: Mapping[str, Entry]) -> str:
        """The module's. It raises NoNativeCode if the rules need what only Python has."""
        with room_to_compile():
            main, cut = self._compiler.flow
            options = CompileOptions(
                self.probes, is_watching=False, is_optimised=True, is_native=True, is_thorough=self.is_thorough
            )
            module = self._compiler.new_module(options)
            # What is worked out from outside the flow must not count as rules that apply.
            outside = self._compiler.new_module(options._replace(probes=frozenset())) if self.probes else module
            self._expression = cache(outside.expression)
            module.entries = cut.entries
            blocks = {block.number: module.block(block) for block in cut.blocks if block.is_waited_for}
            listers = {block.number: module.lister(block) for block in cut.blocks if block.site}
            self._make_playable(module.routine(main))
            if max(function.depth for function in (*module.finish(), *outside.finish())) > _DEEPEST:
                raise NoNativeCode(f"These rules call each other more than {_DEEPEST} deep.")
            linker = Linker(self._bodies(), module.has_suppositions)
            exported = {name: _entry(*entry) for name, entry in entries.items()}
            return ModuleText(linker, self.ruleset.size, exported, blocks, listers).text()

    def _make_playable(self, flow: Function) -> None:
        ruleset = self.ruleset
        of_rules = [slot for zone in (*ruleset.zones, *ruleset.boxes.values()) for slot in zone.slots]
        of_rules += (slot for one in ruleset.counters if one.type.kind in ("list", "text") for slot in one.slots)
        made: list[Any] = [
            flow,
            function_doing(self._holds, INT),
            function_doing(lambda: self._rated(ruleset.standing)),
        ]
        made.append(function_doing(self._measures, INT))
        rules = self._rules = playing.Rules(
            self.opening, self.fired, self.fired_in_opening, playing.slots_with_lists(of_rules), *made
        )
        self.start = function_doing(lambda seed: call(playing.start, STATE, seed, rules), INT)
        self.play = function_doing(lambda at: call(playing.play, STATE, at, rules), INT)
        self.save = function_doing(lambda: call(playing.save, STATE))
        self.restore = function_doing(lambda saved: call(playing.restore, STATE, saved), list_type(ANY))
        self.winners = function_doing(lambda: call(winners_in, STATE, Scoring(ruleset)))
        has_checks = self.engine.invariants.all_tests or self.engine.invariants.ranged
        self.check = function_doing(lambda: call(playing.check, STATE, rules) if has_checks else build.SKIP)
        self.standings = function_doing(lambda: call(playing.standings, STATE, rules))
        self.measures = function_doing(lambda: call(playing.measures, STATE, rules))

    def _value(self, expr: ir.Expr, bound: Callable[[ir.Local], Instr]) -> Instr:
        function = self._expression(expr)
        return Instr(Op.CALL, function.result, list(map(bound, expr.free)), function, function.location)

    def _holds(self, me: Instr) -> Instr:
        invariants = self.engine.invariants
        tests = list(map(self._is_in_range, invariants.ranged))
        if invariants.all_tests:
            tests.append(call(lists.all_true, self._value(invariants.all_tests, _always(me))))
        return reduce(build.both, tests, build.TRUE)

    def _is_in_range(self, counter: Counter) -> Instr:
        openings, allowed = [self.engine.opening[slot] for slot in counter.slots], list(counter.range)
        is_a_run = type(allowed[0]) is int and allowed == list(range(allowed[0], allowed[0] + len(allowed)))
        ends = [allowed[0], allowed[-1]] if is_a_run else allowed
        return call(playing.is_in_range, STATE, counter.slots.start, openings, ends, is_a_run)

    def _rated(self, standing: Rating | None) -> Instr:
        seats = range(self.ruleset.seats if standing else 0)
        return _listed([self._value(standing.value, _always(const(seat))) for seat in seats if standing])

    def _measures(self, me: Instr) -> Instr:
        def of(player: ir.Local | None, seat: int | None) -> Callable[[ir.Local], Instr]:
            return lambda local: const(seat) if local is player else me

        return _listed([self._value(one.value, of(one.player, seat)) for one, seat in measures_of(self.ruleset)])

    def _bodies(self) -> dict[Builtin, Body]:
        seeing = Sight(self.engine.checked.table, self._compiler.layout)
        alike = merging.Merging(self.engine.merger, Identifying(self.engine.merger.twins, seeing))
        rule_numbers = {name: number for number, name in enumerate(self.ruleset.rules)}

        def tidy(s: Instr, me: Instr, moves: Instr, start: Instr) -> Instr:
            return build.assign(moves.data, call(merging.tidied, s, me, moves, start, alike))

        def observe(s: Instr, probe: Instr, value: Instr, *_: Instr) -> Instr:
            return call(playing.count_rule, s, self.fired, rule_numbers[probe.data.name], value)

        return native_bodies() | {
            hosts.TIDY: tidy,
            hosts.OBSERVE: observe,
            hosts.ONE_OF_EACH: calling(merging.one_of_each, alike),
            hosts.DISTINCT_SETS: calling(merging.distinct_sets, alike),
            hosts.MIXED: calling(hidden.mixed, seeing),
            hosts.SUPPOSE: calling(hidden.supposer, seeing),
            definition_of(pieces.before_handling): calling(hidden.check_in_sight, seeing),
        }


def _always(value: Instr) -> Callable[[ir.Local], Instr]:
    return lambda _: value


def _listed(numbers: Sequence[Instr]) -> Instr:
    return Instr(Op.LIST, list_type(INT), list(numbers))


def _entry(function: Callable[..., Any], *given: Any) -> Function:
    def body(*words: Instr) -> Instr:
        from_host = iter(words)
        return call(function, STATE, *(next(from_host) if one is ... else one for one in given))

    return function_doing(body, *(ANY for one in given if one is ...))
