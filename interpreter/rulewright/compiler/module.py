"""Gathers generated functions into one Python module, and leads back from its code to the rules."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from rulewright import limits
from rulewright.compiler import lowered as low
from rulewright.compiler.emit_steps import StepEmitter
from rulewright.compiler.facts import Facts
from rulewright.compiler.weaving import Within
from rulewright.compiler.writer import MARKS, Bound, Function, Line, Mark
from rulewright.language import slots
from rulewright.language.types import PLAYER, Type
from rulewright.model import ir
from rulewright.problems import Span

_PLAIN_CODE = re.compile(r"[ -~\n]*")
_NEVER_IN_CODE = re.compile(r"""['"\\#]|__""")


class Module:
    def __init__(
        self,
        facts: Facts,
        entries: Mapping[low.Routine, ir.Steps] | None = None,
        probes: frozenset[str] = frozenset(),
        watching: bool = False,
    ) -> None:
        """`entries` are the routines that can wait. With `watching`, the code tells which faces it reads."""
        self.facts, self.lowering, self.ruleset = facts, facts.lowering, facts.ruleset
        self.entries, self.probes, self.watching = entries or {}, probes, watching
        self.jumped_to: list[low.Block] = []
        self.marks: list[Mark] = []
        self.lines: list[Line] = []
        self.titles: dict[str, str] = {}
        self.locals: dict[str, ir.Local] = {}
        self.namespace: dict[str, Any] = {"__builtins__": {}, "MODULE": self} | {
            f.__name__: f for f in (len, any, sum, map)
        }
        self.twin_bits: Callable[[Type], list[int]] = cache(self._twin_bits)
        self.blind_spots: Callable[[Type], list[list[bool]]] = cache(self._blind_spots)
        self._functions: dict[object, Function] = {}
        self._names: dict[ir.Local, str] = {}
        self._constants: dict[object, str] = {}

    def name_of(self, local: ir.Local) -> str:
        if local not in self._names:
            self._names[local] = f"v{len(self._names)}"
            self.locals[self._names[local]] = local
        return self._names[local]

    def constant(self, value: Any) -> str:
        if value is None or isinstance(value, bool | int):
            return f"({value})" if value and value < 0 else str(value)
        is_short = type(value) is list and len(value) <= limits.SEATS and all(type(item) is int for item in value)
        name = self._constants.setdefault(tuple(value) if is_short else id(value), f"c{len(self._constants)}")
        self.namespace[name] = value
        return name

    @contextmanager
    def _writing(self, key: object, title: str, span: Span, params: Sequence[ir.Local | str]) -> Iterator[StepEmitter]:
        function = self._functions[key] = Function(f"f{len(self._functions)}", title)
        self.titles[function.name] = title
        names = [param if isinstance(param, str) else self.name_of(param) for param in params]
        emitter = StepEmitter(self, function, names, span)
        yield emitter
        emitter.finish()

    def expression(self, expr: ir.Expr, params: Sequence[ir.Local]) -> Function:
        with self._writing(object(), "", expr.span, params) as out:
            out.line(f"return {out.value(expr)}")
        return out.function

    def formula(self, name: str) -> Function:
        formula = self.ruleset.formulas[name]
        if formula not in self._functions:
            with self._writing(formula, f"formula `{name}`", formula.span, (ir.ME, *formula.takes)) as out:
                circular = self.facts.is_circular(name)
                out.line("descend(S)" if circular else "")
                result = out.keep(out.value(self.lowering.formula(name)))
                out.line(f"S[{slots.DEPTH}] -= 1" if circular else "")
                out.line(f"return {result}")
        return self._functions[formula]

    def routine(self, routine: low.Routine) -> Function:
        if routine not in self._functions:
            waits = routine in self.entries
            with self._writing(routine, routine.title, routine.span, ["k"] * waits + [*routine.params]) as out:
                out.waits, out.copied = waits, (routine,)
                out.steps(self.entries[routine] if waits else routine.steps)
        return self._functions[routine]

    def block(self, block: low.Block) -> Function:
        params: list[ir.Local | str] = ["frame", low.MOVE] if block.site else ["frame"]
        with self._writing(block, block.routine.title, block.span, params) as out:
            out.waits, out.copied = True, (block,)
            out.line(f"{', '.join(['_', 'k', *map(self.name_of, block.saved)])} = frame")
            out.steps(block.steps)
        return out.function

    def lister(self, block: low.Block) -> Function:
        """Lists the moves of a decision, given what its frame holds."""
        site = block.site
        assert site
        if site not in self._functions:
            with self._writing(site, "", site.span, block.saved) as out:
                out.line("moves = []")
                every_arg = dict.fromkeys(arg for _, _, args in site.entries for arg in args)
                listed_here = [action for _, action, _ in site.entries if not action.takes]
                out.share_formulas([*every_arg, *(part for action in listed_here for part in action.conditions)])
                handed = {arg: out.keep(out.value(arg)) for arg in every_arg}
                for number, action, args in site.entries:
                    given = [self.name_of(site.me), *(handed[arg] for arg in args)]
                    if site.own_parts:
                        out.find_moves(action, number, site.me)
                    elif action.takes:  # these tend to be offered in many places
                        out.line(out.call(self._moves_of(action.name), "moves", *given))
                    else:
                        with out.binding({ir.ME: Bound(given[0], 0)}, (f"action `{action.name}`", site.span)):
                            out.find_moves(action, number, ir.ME)
                out.line("return moves")
        return self._functions[site]

    def _moves_of(self, name: str) -> Function:
        action = self.lowering.action(name)
        if ("moves", name) not in self._functions:
            with self._writing(
                ("moves", name), f"action `{name}`", action.span, ("moves", ir.ME, *action.takes)
            ) as out:
                out.share_formulas(action.conditions)
                out.find_moves(action, self.lowering.action_numbers[name], ir.ME)
        return self._functions["moves", name]

    def can(self, name: str) -> Function:
        action = self.lowering.action(name)
        if ("can", name) not in self._functions:
            with self._writing(("can", name), f"action `{name}`", action.span, (ir.ME, *action.takes)) as out:
                out.find_moves(action, None, ir.ME)
                out.line("return False")
        return self._functions["can", name]

    def supposition(self, expr: ir.Supposing) -> tuple[Function, list[ir.Local]]:
        if expr not in self._functions:
            steps = self.lowering.steps((expr.effect,), Within.SUPPOSING)
            self.lowering.fill()
            with self._writing(expr, "", expr.span, list(expr.free)) as out:
                out.steps(steps)
                out.line(f"return {out.value(expr.value)}")
        return self._functions[expr], list(expr.free)

    def load(self, helpers: Mapping[str, Callable[..., Any]]) -> None:
        """Compile all that has been written, so that `namespace` holds the functions."""
        self.lines = [line for function in self._functions.values() for line in function.lines if line.text]
        source = self.source
        assert _PLAIN_CODE.fullmatch(source) and not _NEVER_IN_CODE.search(source)
        self.namespace |= helpers
        exec(compile(source, "<rules>", "exec"), self.namespace)

    @property
    def source(self) -> str:
        return MARKS.sub("", "\n".join(" " * line.indent + line.text for line in self.lines))

    def _twin_bits(self, type_: Type) -> list[int]:
        """By piece, a bit that it shares with the pieces identical to it. Empty if none of the type has a twin."""
        pieces = self.ruleset.pieces
        numbers = self.ruleset.components[type_.name].pieces if type_.kind == "piece" else ()
        faces = dict.fromkeys(pieces[piece].face for piece in numbers if pieces[piece].face != piece)
        bits = {face: 1 << at for at, face in enumerate(faces)}
        return [bits.get(piece.face, 0) for piece in pieces] if bits else []

    def _blind_spots(self, type_: Type) -> list[list[bool]]:
        """By player and slot, the zones with no order in which a piece may be hidden. Empty if there are none."""
        ruleset = self.ruleset
        spots = [[False] * ruleset.size for _ in range(ruleset.seats)]
        for zone in ruleset.zones:
            if zone.holds == type_ and not zone.ordered and (zone.seen_by != "everyone" or ruleset.facing_base):
                own = zone.per == PLAYER and zone.seen_by in ("holder", "team")
                for player, row in enumerate(spots):
                    for slot in zone.slots:
                        row[slot] = not (own and slot == zone.base + player)
        return spots if any(map(any, spots)) else []
