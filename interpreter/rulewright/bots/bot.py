"""A bot: the one place that holds the true state, and the wall between it and a strategy."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from random import Random

from rulewright.bots.search import TreeSearch
from rulewright.runtime.information_set import InformationSet
from rulewright.runtime.interface import information_set_of
from rulewright.runtime.moves import Move, Moves
from rulewright.runtime.state import State

# Picks one of the candidates, which are places in the list of legal moves.
Strategy = Callable[[InformationSet, Sequence[int], Random], int]


class Bot:
    """Chooses for whichever seat is asked. With no strategy, it chooses at random."""

    def __init__(self, name: str, strategy: Strategy | None, prefers: Mapping[str, int], random: Random) -> None:
        self.name = name
        self.searches = isinstance(strategy, TreeSearch)
        self.weighs_every_move = strategy is not None and not prefers  # so its choices say which moves are good
        self._strategy, self._prefers, self._random = strategy, prefers, random

    def choose(self, state: State) -> Move:
        """One of `state.moves()`, by what the seat that is asked may know. The state is left as it was."""
        moves = state.moves()
        if state.over:
            raise ValueError("The game is over, so there is no move to choose.")
        candidates = self._preferred(moves) if self._prefers else range(len(moves))
        if len(candidates) == 1:
            return moves[candidates[0]]
        if self._strategy is None:
            return moves[self._random.choice(candidates)]
        return moves[self._strategy(information_set_of(state), candidates, self._random)]

    def _preferred(self, moves: Moves) -> Sequence[int]:
        """The moves of one action, drawn by weight. The actions that have no weight count as one, of weight 1."""
        lots: dict[str, list[int]] = {}
        for at, move in enumerate(moves):
            lots.setdefault(move.action if move.action in self._prefers else "", []).append(at)
        weights = [self._prefers.get(action, 1) for action in lots]
        return self._random.choices(list(lots.values()), weights)[0] if any(weights) else range(len(moves))

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"
