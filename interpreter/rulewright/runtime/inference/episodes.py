"""Plays the past of a game again, to see what happened to hidden pieces and which of them the rules read."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, NamedTuple

from rulewright.compiler.lowered import BY_ITSELF, BY_PLACE
from rulewright.language.chance import Outcomes
from rulewright.language.slots import FRAME, OBSERVER, Slots
from rulewright.model import ir
from rulewright.problems import RuleError
from rulewright.runtime.alike import RawMove
from rulewright.runtime.engine import Engine
from rulewright.runtime.evaluator import Bound
from rulewright.runtime.forward_model import ForwardModel
from rulewright.runtime.journal import Journal
from rulewright.runtime.past import PastMove

_PROBES = frozenset({BY_PLACE})


def watched_model(engine: Engine) -> ForwardModel:
    """It adds the pieces whose faces it reads, and its secret slots negated, to the list that is its observer."""
    return engine.forward_model(_PROBES, watching=True)


def watched_value(engine: Engine, expr: ir.Expr, s: Slots, reads: list[int], bound: Bound | None = None) -> Any:
    scratch = s[:]
    scratch[OBSERVER] = reads
    return engine.evaluator.evaluate(expr, scratch, bound, reads, _PROBES)


def locals_of_move(engine: Engine, s: Slots, move: RawMove) -> Bound:
    return engine.compiled.locals_at(s) | dict(zip(engine.compiled.actions[move[0]].locals, move[1:], strict=False))


def reads_of_move(engine: Engine, s: Slots, move: RawMove) -> list[int]:
    """What it takes to see that this one move is legal, which is far less than it takes to list them all."""
    action, scratch, reads = engine.compiled.actions[move[0]], s[:], list[int]()
    scratch[OBSERVER] = reads
    bound = locals_of_move(engine, s, move)
    for part in action.conditions:
        expr = part.among if isinstance(part, ir.Choice) else part.condition
        engine.evaluator.evaluate(expr, scratch, bound, reads, _PROBES | {BY_ITSELF})
    return reads


class Episode(NamedTuple):
    """One move, or the start of the game, with all that followed until the next decision. It holds the truth."""

    before: Slots
    given: PastMove
    after: Slots
    journal: Journal
    outcomes: Outcomes
    listed: list[int]  # what was read to list the moves before it
    listed_next: list[int]  # and after


def episode_of(engine: Engine, before: Slots, listed: list[int], given: PastMove) -> Episode:
    s, journal = before[:], Journal(engine.checked.ruleset.seats)
    s[OBSERVER] = journal.reads
    outcomes = engine.witnessed.apply(s, given.move, watched_model(engine), given.script(), "", journal)
    s[OBSERVER] = None
    return Episode(before, given, s, journal, outcomes, listed, reads_of_listing(engine, s))


def reads_of_listing(engine: Engine, s: Slots) -> list[int]:
    scratch, reads = s[:], list[int]()
    if s[FRAME]:
        scratch[OBSERVER] = reads
        with suppress(RuleError):
            watched_model(engine).list_moves(scratch, s[FRAME])
    return reads
