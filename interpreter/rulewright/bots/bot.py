"""A bot: the one place that holds the true state, and the wall between it and a strategy."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from random import Random

from rulewright.bots import dice
from rulewright.bots.search import TreeSearch
from rulewright.language import chance
from rulewright.language.slots import MOVES, Slots
from rulewright.model.ruleset import Action
from rulewright.runtime.engine import Engine
from rulewright.runtime.information_set import InformationSet
from rulewright.runtime.interface import engine_of, slots_of
from rulewright.runtime.moves import Move
from rulewright.runtime.state import State

# Picks one of the candidates, which are places in the list of legal moves.
Strategy = Callable[[InformationSet, Sequence[int], Random], int]


class Bot:
    """Chooses for whichever seat is asked. With no strategy, it chooses at random."""

    def __init__(self, name: str, strategy: Strategy | None, prefers: Mapping[str, int], seed: int | None) -> None:
        self.name, self.prefers = name, prefers
        self.searches = isinstance(strategy, TreeSearch)
        self.thinks = strategy is not None
        self.weighs_every_move = self.thinks and not prefers  # so its choices say which moves are good
        self._strategy, self._streams = strategy, [dice.stream_for(seed)]
        self._random = Random(chance.seeded(seed, "bot")) if strategy else None
        self._lots: tuple[list[int], list[int]] | None = None

    def choose(self, state: State) -> Move:
        """One of `state.moves()`, by what the seat that is asked may know. The state is left as it was."""
        moves = state.moves()
        if state.over:
            raise ValueError("The game is over, so there is no move to choose.")
        return moves[self.place_of_choice(engine_of(state), slots_of(state))]

    def place_of_choice(self, engine: Engine, s: Slots) -> int:
        """The same on bare slots: where the move stands in their list."""
        candidates: Sequence[int] = range(len(s[MOVES]))
        if self.prefers:
            self._lots = self._lots or lots_of(engine.compiled.actions, self.prefers)
            candidates = dice.preferred(self._streams, 0, s[MOVES], *self._lots)
        if self._strategy and self._random and len(candidates) > 1:
            return self._strategy(InformationSet(engine, s), candidates, self._random)
        return candidates[dice.pick(self._streams, 0, len(candidates))]

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


def lots_of(actions: Sequence[Action], prefers: Mapping[str, int]) -> tuple[list[int], list[int]]:
    """The lots and the weights that `dice.preferred` takes."""
    numbers = {action.name: number for number, action in enumerate(actions) if action.name in prefers}
    return [numbers.get(one.name, dice.UNWEIGHTED) for one in actions], [prefers.get(one.name, 1) for one in actions]
