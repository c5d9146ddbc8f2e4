"""Plays with a witness, which keeps each seat's knowledge and log, and can take chance from a script."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from rulewright import limits
from rulewright.backends.python.failures import FAILURES
from rulewright.language import chance, slots
from rulewright.language.builtins.flow import GameOver
from rulewright.language.chance import Outcomes, Script
from rulewright.language.slots import Slots
from rulewright.language.values import Fault
from rulewright.model import ir
from rulewright.runtime.alike import BLIND, RawMove
from rulewright.runtime.compiled import Probes
from rulewright.runtime.evaluator import Evaluator, me_in
from rulewright.runtime.forward_model import ForwardModel
from rulewright.runtime.journal import Journal
from rulewright.runtime.past import PastMove, past_of
from rulewright.runtime.witness import Supposition, Witness


class WitnessedPlay:
    """The slow way to change slots in place. `plain_model` gives the forward model that has no probes."""

    def __init__(self, evaluator: Evaluator, plain_model: Callable[[], ForwardModel]) -> None:
        self._evaluator, self._compiled, self._checked = evaluator, evaluator.compiled, evaluator.checked
        self._plain_model = plain_model

    def apply(
        self,
        s: Slots,
        move: RawMove | None,
        model: ForwardModel,
        script: Script | None = None,
        text: str = "",
        journal: Journal | None = None,
        witness_of: Callable[[Evaluator, Slots, Script | None, Journal | None], Witness] = Witness,
    ) -> Outcomes:
        """Make a move, or with None begin the game. `text` is the move as its player saw it."""
        # The way to a starting position is no part of the game.
        past, given = None if s[slots.SEEK] or journal else past_of(s), move
        witness = s[slots.WITNESS] = witness_of(self._evaluator, s, script, journal)
        s[slots.TRAIL] = None
        try:
            if move is not None:
                if move[0] == BLIND:
                    items = [(self._true_text(one, unique=True), self._true_text(one, unique=False)) for one in move[1]]
                    move = move[1][witness.pick_item(chance.below(s, len(items)), items)]
                witness.played(s, move, text)
            model.apply(s, move)
            witness.finish(s)
        except Fault as error:
            raise self._compiled.fault(error, s) from None
        outcomes = witness.outcomes if any(vars(witness.outcomes).values()) else None
        s[slots.PAST] = past and past.then(PastMove(given, outcomes), s)
        return witness.outcomes

    def run_steps(
        self, s: Slots, steps: ir.Steps, script: Script | None = None, probes: Probes = frozenset()
    ) -> Outcomes:
        """Run steps from outside the flow. The caller lists the moves again."""
        witness = Witness(self._evaluator, s, script)
        s[slots.WITNESS], s[slots.FUEL], s[slots.PAST] = witness, limits.STEPS, None
        try:
            if steps:
                with suppress(GameOver):
                    self._compiled.compiler.steps(steps, steps[0].span, probes)(s, me_in(s))
            witness.finish(s)
        except FAILURES as error:
            raise self._compiled.fault(error, s) from None
        return witness.outcomes

    def catch_up(self, s: Slots) -> None:
        """Bring knowledge up to date. Play keeps none until someone asks, and the moves since are made again."""
        moves, trail = [], s[slots.TRAIL]
        while isinstance(trail, tuple):
            move, trail = trail
            moves.append(move)
        if moves:
            again, model = trail[:], self._plain_model()
            again[slots.OBSERVER] = None
            for move in reversed(moves):
                self.apply(again, move, model)
            s[slots.KNOWN], s[slots.PAST], s[slots.TRAIL] = again[slots.KNOWN], again[slots.PAST], None

    def suppose(self, s: Slots, me: int | None) -> Slots:
        """The copy that `supposing` works on."""
        copy = s[:]
        copy[slots.WITNESS] = Supposition(self._checked.table, me)
        observer = s[slots.OBSERVER]
        if not isinstance(observer, list) and not getattr(observer, "follows_suppositions", False):
            copy[slots.OBSERVER] = None  # what is only supposed must not be counted as having happened
        return copy

    def _true_text(self, move: RawMove, unique: bool) -> str:
        ruleset, wording = self._checked.ruleset, self._checked.wording
        pairs = zip(self._compiled.actions[move[0]].choices, move[1:], strict=False)
        leaves = [leaf for choice, value in pairs for leaf in wording.leaves(choice.local.type, value)]
        pieces = [ruleset.pieces[value] for type_, value in leaves if type_.kind == "piece" and value is not None]
        return " ".join(piece.name if unique else piece.row for piece in pieces)
