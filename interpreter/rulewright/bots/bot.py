"""A bot: the one place that holds the true state. A search is given only what the seat may know."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from rulewright.backends.choice import Backend
from rulewright.bots import dice
from rulewright.bots.calibration import scales_of
from rulewright.bots.thinking import Effort, thinker_of
from rulewright.bots.verdicts import Verdict
from rulewright.language.slots import MOVES, Slots
from rulewright.language.streams import below, pick, stream_for
from rulewright.model.ruleset import Action, Rating
from rulewright.runtime.engine import Engine
from rulewright.runtime.interface import engine_of, slots_of
from rulewright.runtime.moves import Move
from rulewright.runtime.state import State


class Style(NamedTuple):
    """How a bot chooses."""

    effort: Effort | None = None  # None to choose at random
    lapses: int = 0  # out of 100 moves, those for which it looks only one move ahead
    standing: Rating | None = None
    prefers: Mapping[str, int] = MappingProxyType({})

    @property
    def searches(self) -> bool:
        return self.effort not in (None, Effort())


class Bot:
    """Chooses for whichever seat is asked."""

    def __init__(self, name: str, style: Style, seed: int | None, backend: Backend | None = None) -> None:
        self.name, self.style, self._backend = name, style, backend
        self.verdict: Verdict | None = None  # behind its last choice, if it thought about that
        self._streams = [stream_for(seed)]
        self._lots: tuple[list[int], list[int]] | None = None

    def choose(self, state: State) -> Move:
        """One of `state.moves()`, by what the seat that is asked may know. The state is left as it was."""
        moves = state.moves()
        if state.over:
            raise ValueError("The game is over, so there is no move to choose.")
        return moves[self.place_of_choice(engine_of(state), slots_of(state))]

    def place_of_choice(self, engine: Engine, s: Slots, among: Sequence[int] | None = None) -> int:
        """The same on bare slots: where the move stands in their list. `among` has those allowed, in order."""
        style, streams, self.verdict = self.style, self._streams, None
        candidates: Sequence[int] = range(len(s[MOVES]))
        if style.prefers:
            self._lots = self._lots or lots_of(engine.compiled.actions, style.prefers)
            candidates = dice.preferred(streams, 0, s[MOVES], *self._lots)
        if among is not None and len(among) < len(s[MOVES]):
            candidates = sorted(set(candidates).intersection(among)) or among
        if style.effort is None or len(candidates) == 1:
            return candidates[pick(streams, 0, len(candidates))]
        effort = Effort() if style.lapses and below(streams, 0, 100) < style.lapses else style.effort
        thinker = thinker_of(engine, self._backend or Backend.wanted())
        self.verdict = thinker.verdict(s, candidates, scales_of(engine, style.standing), effort, streams)
        return self.verdict.best[0].place

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


def lots_of(actions: Sequence[Action], prefers: Mapping[str, int]) -> tuple[list[int], list[int]]:
    """The lots and the weights that `dice.preferred` takes."""
    numbers = {action.name: number for number, action in enumerate(actions) if action.name in prefers}
    return [numbers.get(one.name, dice.UNWEIGHTED) for one in actions], [prefers.get(one.name, 1) for one in actions]
