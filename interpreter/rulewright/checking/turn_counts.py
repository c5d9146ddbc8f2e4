"""Finds a change of `turn_order` that gives one player another's turn, in a phase that counts turns with `each`."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from rulewright.compiler.lowered import Probe
from rulewright.language import slots
from rulewright.language.slots import Slots
from rulewright.model import ir
from rulewright.model.reach import all_roots
from rulewright.model.ruleset import Ruleset
from rulewright.problems import Problem, Span
from rulewright.runtime.evaluator import Evaluator
from rulewright.runtime.moves import Move
from rulewright.runtime.state import State
from rulewright.spelling import listing

_MOST_LISTED = 12


@dataclass
class _PhaseRun:
    """One run of a phase that counts its turns."""

    outer: int | None  # whose turn it is part of
    share: int = 0  # the turns that are due to each player
    order: list[int] = field(default_factory=list)  # at the start of the last turn
    turns: list[int] = field(default_factory=list)
    had: Counter[int] = field(default_factory=Counter)
    cause: Span | None = None  # the step that last changed the order


class TurnCheck:
    """An observer that counts each player's turns."""

    probes = frozenset({"phase", "turn", "step"})

    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self.problems: list[Problem] = []
        self._shares = _shares(evaluator.checked.ruleset)
        self._reorderings = _reorderings(evaluator.checked.ruleset)
        self._runs: dict[str, _PhaseRun] = {}
        self._last_reordering: Span | None = None

    @staticmethod
    def is_needed(ruleset: Ruleset) -> bool:
        return bool(ruleset.sets_turn_order and _shares(ruleset) and _reorderings(ruleset))

    def begin_game(self) -> None:
        self._runs.clear()

    def before_move(self, state: State, move: Move) -> None:
        """Turns are told by the probes, whatever moves are made in them."""

    def __call__(self, s: Slots, probe: Probe, value: Any) -> None:
        if probe.kind == "step" and probe.span in self._reorderings:
            self._last_reordering = probe.span
        elif probe.kind == "phase" and probe.name in self._shares:
            self._runs[probe.name] = _PhaseRun(s[slots.ACTIVE])
        elif probe.kind == "turn" and probe.name in self._runs:
            self._count(s, probe.name, self._runs[probe.name])

    def _count(self, s: Slots, phase: str, run: _PhaseRun) -> None:
        player, order = s[slots.ACTIVE], s[slots.ORDER]
        if not run.turns:
            run.share = self.evaluator.evaluate(self._shares[phase], s, {ir.ME: run.outer})
        elif order != run.order:
            run.cause = self._last_reordering
        is_extra = run.turns[-1:] == [player] and len(order) > 1  # which only `up_next` can give
        run.order = order
        run.turns.append(player)
        run.had[player] += not is_extra
        if run.cause and run.had[player] > run.share:
            self.problems.append(_uneven(phase, run, run.cause))
            del self._runs[phase]


def _uneven(phase: str, run: _PhaseRun, cause: Span) -> Problem:
    seats = [str(player + 1) for player in run.turns]
    went = listing(seats) if len(seats) <= _MOST_LISTED else f"..., {listing(seats[-_MOST_LISTED:])}"
    message = (
        f"After this change of order, Seat {seats[-1]} has a turn too many in `{phase}`, and another player loses one. "
        f"The turns went to seats {went}."
    )
    hint = (
        f"`each` counts the turns of all the players together. Change the order once `{phase}` is over, "
        "or count each player's turns yourself, and use `skip` in place of `each`."
    )
    return Problem(cause, "uneven-turns", message, hint, "warning")


def _shares(ruleset: Ruleset) -> dict[str, ir.Expr]:
    """A phase that hands out extra turns is meant to be uneven."""
    phases = ((name, phase.turns) for name, phase in ruleset.phases.items())
    return {name: turns.each for name, turns in phases if turns and turns.each and not turns.extra}


def _reorderings(ruleset: Ruleset) -> set[Span]:
    """The steps that set `turn_order`."""
    found = set()
    for part in ir.walk(*all_roots(ruleset)):
        match part:
            case ir.Assign(target=ir.Read(address=ir.Address(name="", base=slots.ORDER, index=None))):
                found.add(part.span)
    return found
