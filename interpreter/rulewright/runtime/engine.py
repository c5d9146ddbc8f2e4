"""One checked ruleset made ready to run: everything that its states share."""

from __future__ import annotations

import pickle
from collections.abc import Mapping
from functools import cache, cached_property, partial
from typing import Any, NoReturn

from rulewright import limits
from rulewright.compiler.lowered import Site
from rulewright.compiler.program import Compiler, Program
from rulewright.language import chance, slots
from rulewright.language.chance import Outcomes, Script
from rulewright.language.editions import LATEST, Edition
from rulewright.language.slots import DECISIONS, FRAME, FUEL, WHERE, Slots
from rulewright.language.values import Fault
from rulewright.model import ir
from rulewright.model.check import check
from rulewright.model.ruleset import Action, Rating
from rulewright.model.steps import StepChecker
from rulewright.problems import Problem, Problems, RuleError
from rulewright.runtime.alike import BLIND, Alike, Raw
from rulewright.runtime.control import DECISION_LIMIT, GameOver, control_helpers, finish
from rulewright.runtime.faults import FAILURES, rule_error
from rulewright.runtime.invariants import Invariants
from rulewright.runtime.naming import Naming, whole_names
from rulewright.runtime.pieces import piece_helpers
from rulewright.runtime.refusals import why_not
from rulewright.runtime.results import Results
from rulewright.runtime.setup import opening_slots
from rulewright.runtime.table import Table
from rulewright.runtime.twins import Twins
from rulewright.runtime.witness import Supposition, Witness
from rulewright.runtime.wording import Wording
from rulewright.source import Assembly
from rulewright.spelling import listing

Bound = Mapping[ir.Local, Any]
Probes = frozenset[str]


class Engine:
    def __init__(
        self,
        assembly: Assembly,
        problems: Problems,
        players: int | None,
        options: Mapping[str, object],
        edition: Edition = LATEST,
    ) -> None:
        self.assembly, self.settings, self.edition = assembly, dict(options), edition
        self.ruleset, self.names = check(assembly.document, problems, players, options)
        self.checker = StepChecker(self.names)  # for positions, scenarios and the debugger
        self.table = Table(self.ruleset)
        self.wording = Wording(self.table, self.names)
        helpers = piece_helpers(self.table, self.wording) | control_helpers(self.ruleset)
        self.compiler = Compiler(self.ruleset, self.names, helpers, edition)
        self.actions: list[Action] = self.compiler.lowering.actions
        self.twins = Twins(self)
        self.whole_names = cache(partial(whole_names, self.names, self.ruleset))
        alike = Alike(self.twins)
        helpers |= {
            "tidy": alike.tidy,
            "one_of_each": alike.one_of_each,
            "distinct_sets": alike.distinct_sets,
            "stuck": self._stuck,
            "suppose": self._suppose,
        }
        self.invariants = Invariants(self)
        self.result = Results(self.ruleset).of
        self._phase_names = [None, *self.ruleset.phases]

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self._pickled,)

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps((self.assembly, self.ruleset.seats, self.settings, self.edition))

    @property
    def settings_as_paths(self) -> dict[str, str]:
        """The options that were set, as a house rule would change them."""
        paths = {}
        for option in (self.ruleset.options[name] for name in self.settings):
            if option.type.kind == "list":
                value = f"[{', '.join(self.names.show(option.type.item, item) for item in option.value)}]"
            else:
                value = self.names.show(option.type, option.value)
            paths[f"options.{option.name}.default"] = value
        return paths

    @cached_property
    def opening(self) -> Slots:
        return opening_slots(self)

    # Running the flow

    def run(self, s: Slots, move: Raw | None, program: Program) -> None:
        """Make a move in place, or with None begin the game, and go on to the next decision."""
        blocks = program.blocks
        s[FUEL] = limits.STEPS
        try:
            if move is None:
                frame = program.start(s, None, None)
            else:
                if move[0] == BLIND:
                    move = move[1][chance.below(s, len(move[1]))]
                frame = s[FRAME]
                s[DECISIONS] += 1
                frame = blocks[frame[0]](s, frame, move)
            while frame:
                frame = blocks[frame[0]](s, frame)
            if s[DECISIONS] >= limits.DECISIONS and s[FRAME]:
                finish(s, DECISION_LIMIT, None)
        except GameOver:
            pass
        except FAILURES as error:
            raise self.fault(error, s) from None

    def run_witnessed(
        self, s: Slots, move: Raw | None, program: Program, script: Script | None = None, text: str = ""
    ) -> Outcomes:
        """The same, keeping knowledge and the log up to date. `text` is the move as its player saw it."""
        witness = s[slots.WITNESS] = Witness(self, s, script)
        s[slots.TRAIL] = None
        if move is not None:
            if move[0] == BLIND:
                items = [(self._true_text(one, unique=True), self._true_text(one, unique=False)) for one in move[1]]
                try:
                    move = move[1][witness.pick_item(chance.below(s, len(items)), items)]
                except Fault as error:
                    raise self.fault(error, s) from None
            witness.played(s, move, text)
        self.run(s, move, program)
        witness.finish(s)
        return witness.outcomes

    def run_steps(
        self, s: Slots, steps: ir.Steps, script: Script | None = None, probes: Probes = frozenset()
    ) -> Outcomes:
        """Run steps from outside the flow, in place. The caller lists the moves again."""
        witness = Witness(self, s, script)
        s[slots.WITNESS], s[FUEL] = witness, limits.STEPS
        try:
            if steps:
                self.compiler.steps(steps, steps[0].span, probes)(s, self.me(s))
        except GameOver:
            pass
        except FAILURES as error:
            raise self.fault(error, s) from None
        witness.finish(s)
        return witness.outcomes

    def _true_text(self, move: Raw, unique: bool) -> str:
        pairs = zip(self.actions[move[0]].choices, move[1:], strict=False)
        leaves = [leaf for choice, value in pairs for leaf in self.wording.leaves(choice.local.type, value)]
        pieces = [self.ruleset.pieces[value] for type_, value in leaves if type_.kind == "piece" and value is not None]
        return " ".join(piece.name if unique else piece.row for piece in pieces)

    def catch_up(self, s: Slots) -> None:
        """Bring knowledge up to date. Play keeps none until someone asks, and the moves since are made again."""
        moves, trail = [], s[slots.TRAIL]
        while isinstance(trail, tuple):
            move, trail = trail
            moves.append(move)
        if moves:
            again = trail[:]
            again[slots.OBSERVER] = None
            for move in reversed(moves):
                self.run_witnessed(again, move, self.compiler.program())
            s[slots.KNOWN], s[slots.TRAIL] = again[slots.KNOWN], None

    def list_moves(self, s: Slots, frame: tuple[Any, ...], program: Program | None = None) -> list[Raw]:
        s[FUEL] = limits.STEPS
        try:
            moves: list[Raw] = (program or self.compiler.program()).listers[frame[0]](s, *frame[2:])
        except FAILURES as error:
            raise self.fault(error, s) from None
        return moves

    def fault(self, error: Exception, s: Slots) -> RuleError:
        return rule_error(error, s, self.wording, self.compiler.blocks)

    def require_moves(self, s: Slots) -> None:
        try:
            if not s[slots.MOVES]:
                self._stuck(s)
        except Fault as error:
            raise RuleError(Problem(self.site(s).span, error.code, error.message, error.hint)) from None

    def _stuck(self, s: Slots) -> NoReturn:
        who = f"Seat {s[slots.SEAT] + 1}"
        now = s[:]
        now[slots.TRAIL] = now[slots.WITNESS] = now[slots.OBSERVER] = None
        names = [action.name for _, action, _ in self.site(s).entries]
        reasons = []
        for name in names[:6]:
            refusal = why_not(Naming(self, now), name)
            by = f" by `{refusal.requirement}` ({refusal.span})" if refusal.requirement else ""
            reasons.append(f"`{name}` is refused{by}: {refusal.reason}")
        offered = listing([f"`{name}`" for name in names], "or") or "nothing"
        hint = " ".join(
            [*reasons, "If that is as it should be, offer a way to pass, or test `can(...)` before asking."]
        )
        raise Fault("no-legal-move", f"{who} must make a move of {offered}, but none is legal.", hint)

    def _suppose(self, s: Slots, me: int | None) -> Slots:
        copy = s[:]
        copy[slots.WITNESS] = Supposition(self.table, me)
        observer = s[slots.OBSERVER]
        if not isinstance(observer, list) and not getattr(observer, "follows_suppositions", False):
            copy[slots.OBSERVER] = None  # what is only supposed must not be counted as having happened
        return copy

    # Looking at a state

    def site(self, s: Slots) -> Site:
        """The place in the rules at which a player is being asked."""
        site = self.compiler.blocks[int(s[FRAME][0])].site
        assert site
        return site

    def locals_at(self, s: Slots) -> dict[ir.Local, Any]:
        frame = s[FRAME]
        return dict(zip(self.compiler.blocks[frame[0]].saved, frame[2:], strict=True))

    def me(self, s: Slots) -> int | None:
        seat: int | None = s[slots.SEAT]
        return s[slots.ACTIVE] if seat is None else seat

    def phase_name(self, s: Slots) -> str | None:
        return self._phase_names[int(s[slots.PHASE])]

    def evaluate(
        self,
        expr: ir.Expr,
        s: Slots,
        bound: Bound | None = None,
        reads: list[int] | None = None,
        probes: Probes = frozenset(),
    ) -> Any:
        """An expression's value. `reads` gathers the pieces whose faces it read, and its secret slots, negated."""
        scratch = s[:]
        scratch[FUEL], scratch[slots.WITNESS] = limits.STEPS, None
        scratch[slots.OBSERVER] = s[slots.OBSERVER] if probes else reads
        values = {ir.ME: self.me(s), **(bound or {})}
        function = self.compiler.expression(expr, reads is not None, probes)
        try:
            return function(scratch, *[values[local] for local in expr.free])
        except FAILURES as error:
            raise self.fault(error, s) from None

    def rate(self, rating: Rating, s: Slots, player: int) -> int:
        return self.evaluate(rating.value, s, {rating.player: player}) or 0

    def can_read(self, s: Slots, viewer: int, piece: int) -> bool:
        """Whether the viewer can tell this very piece's face: by sight, or by remembering its position."""
        if self.table.sees(s, viewer, piece):
            return True
        return self.table.ordered[s[WHERE + piece]] and s[slots.KNOWN][viewer].knows(piece)


_ENGINES: dict[bytes, Engine] = {}


def _unpickled(data: bytes) -> Engine:
    """States that arrive one by one share the last few engines, as compiling takes far longer than a game."""
    if data not in _ENGINES:
        if len(_ENGINES) >= 8:
            del _ENGINES[next(iter(_ENGINES))]
        assembly, *table = pickle.loads(data)
        _ENGINES[data] = Engine(assembly, Problems(), *table)
        _ENGINES[data].compiler.program()
    return _ENGINES[data]
