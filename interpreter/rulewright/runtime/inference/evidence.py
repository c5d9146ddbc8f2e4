"""What a seat has seen that could have gone otherwise had the hidden faces been others, as functions of a world.

Each gives 0 for a world in which the seat would have seen just the same, and more the further it is from that.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from rulewright.language.chance import Outcomes, Script
from rulewright.language.slots import FRAME, MOVES, OBSERVER, SEAT, WHERE, WITNESS, Slots
from rulewright.language.types import ANSWER
from rulewright.runtime.alike import BLIND, RawMove, specimen
from rulewright.runtime.engine import Engine
from rulewright.runtime.inference.episodes import Episode, locals_of_move, watched_model, watched_value
from rulewright.runtime.inference.reenacting import CannotTell, ChanceIntervenes, Observation, Reenactor
from rulewright.runtime.move_hashes import hashing_of, move_hashes
from rulewright.runtime.references import Renumbering
from rulewright.runtime.twins import pieces_in

_MOST_WAYS = 64  # moves that are tried in one world, for those that were made in secret


class Evidence(Protocol):
    def cost(self, s: Slots, new: list[int], reads: list[int]) -> int:
        """`new` gives the piece that is in each true one's place. It may raise RuleError or CannotTell."""


class MadeMove:
    """A move of the past, less the choices that the viewer wasn't told of.

    `singled` are the pieces that the viewer then saw, or saw being taken from among others.
    """

    def __init__(self, engine: Engine, episode: Episode, viewer: int, singled: Collection[int]) -> None:
        s, table = episode.before, engine.checked.table
        assert episode.journal.made
        self.move, self._faces = episode.journal.made, table.faces
        choices = engine.compiled.actions[self.move[0]].choices
        self._plain: list[int] = []
        self._with_pieces: list[int] = []

        def is_told(piece: int, is_open: bool) -> bool:
            return piece in singled or (is_open and (table.ordered[s[WHERE + piece]] or table.sees(s, viewer, piece)))

        for at, choice in enumerate(choices, 1):
            is_open, kind = s[SEAT] == viewer or not choice.secret, choice.local.type.leaf.kind
            if kind == "piece" and all(is_told(piece, is_open) for piece in _pieces(self.move[at])):
                self._with_pieces.append(at)
            elif kind not in ("piece", "due") and is_open:
                self._plain.append(at)
        self.is_whole = len(self._plain) + len(self._with_pieces) == len(choices)

    def matches(self, s: Slots, moves: list[RawMove], new: list[int]) -> Iterator[RawMove]:
        """Those of a world's moves that would have looked the same."""
        made, faces = self.move, self._faces

        def look(pieces: list[int]) -> list[tuple[int, int]]:
            return sorted([(s[WHERE + piece], faces[piece]) for piece in pieces])

        wanted = [(at, look([new[piece] for piece in _pieces(made[at])])) for at in self._with_pieces]
        for listed in moves:
            for move in listed[1] if listed[0] == BLIND else (listed,):
                is_alike = move[0] == made[0] and all(move[at] == made[at] for at in self._plain)
                if is_alike and all(look(_pieces(move[at])) == pieces for at, pieces in wanted):
                    yield move


def _pieces(value: Any) -> list[int]:
    return [value] if type(value) is int else [piece for piece in pieces_in(value) if piece is not None]


def _moves_in(engine: Engine, s: Slots) -> list[RawMove]:
    return watched_model(engine).list_moves(s, s[FRAME])


class Legality(NamedTuple):
    """Another seat's move was legal."""

    engine: Engine
    made: MadeMove

    def cost(self, s: Slots, new: list[int], reads: list[int]) -> int:
        try:
            return int(next(self.made.matches(s, _moves_in(self.engine, s), new), None) is None)
        except CannotTell:  # which may be for some other move's sake
            if not self.made.is_whole or self.engine.compiled.site(s).own_parts:
                raise
        move = Renumbering(self.engine, new.__getitem__).value(ANSWER, self.made.move)
        bound = locals_of_move(self.engine, s, move)
        requirements = self.engine.compiled.actions[move[0]].requirements
        return int(not all(watched_value(self.engine, one.condition, s, reads, bound) for one in requirements))


class OwnMoves:
    """The seat was offered these moves, and no others."""

    def __init__(self, engine: Engine, s: Slots) -> None:
        self._engine, self._hashing = engine, hashing_of(engine)
        self._keys = set(move_hashes(s, self._hashing))

    def cost(self, s: Slots, new: list[int], reads: list[int]) -> int:
        s[MOVES] = _moves_in(self._engine, s)
        return len(self._keys.symmetric_difference(move_hashes(s, self._hashing)))


class Invariance(NamedTuple):
    """The invariants hold."""

    engine: Engine

    def cost(self, s: Slots, new: list[int], reads: list[int]) -> int:
        engine, broken = self.engine, 0
        for invariant in engine.checked.ruleset.invariants.values():
            each = invariant.each
            for item in watched_value(engine, each.among, s, reads) if each else [None]:
                broken += not watched_value(engine, invariant.condition, s, reads, {each.local: item} if each else {})
        return broken


class Consequence:
    """What the seat saw come of some moves in a row. `made` is empty if there is one, which it was told of in full.

    `chances` outcomes of chance came before the rules read anything hidden.
    """

    def __init__(
        self, engine: Engine, viewer: int, episodes: Sequence[Episode], made: Sequence[MadeMove], chances: int
    ) -> None:
        self._engine, self._viewer, self._made, self._chances = engine, viewer, made, chances
        self._model, self._moves = watched_model(engine), [one.journal.made for one in episodes]
        outcomes, move = episodes[-1].outcomes, episodes[-1].given.move
        was_blind = move is not None and move is not specimen(move)
        self._outcomes = Outcomes(outcomes.dice, outcomes.shuffles, outcomes.picks[was_blind:], outcomes.orders)
        self._ways = 0
        s, same = episodes[0].before[:], list(range(len(engine.checked.table.faces)))
        self._truth, self._observed = self._enact(s, self._moves, same, [])

    def cost(self, s: Slots, new: list[int], reads: list[int]) -> int:
        if self._made:
            self._ways = 0
            return self._nearest(s, [], new, reads)
        move = self._moves[0] and Renumbering(self._engine, new.__getitem__).value(ANSWER, self._moves[0])
        return self._distance(s, [move], new, reads)

    def _nearest(self, first: Slots, moves: list[RawMove], new: list[int], reads: list[int]) -> int:
        """Over all the ways in which the moves that follow these could have been made."""
        self._ways += 1
        if self._ways > _MOST_WAYS:
            raise CannotTell
        s = first[:]
        if len(moves) == len(self._made):
            return self._distance(s, moves, new, reads)
        is_whole = self._play(s, moves, Reenactor(self._engine.checked, s, self._viewer, Script(), 0, reads), reads)
        listed = _moves_in(self._engine, s) if is_whole and s[FRAME] else []
        nearest = self._observed.total() + len(self._made) - len(moves)
        for move in self._made[len(moves)].matches(s, listed, new):
            if not (nearest := min(nearest, self._nearest(first, [*moves, move], new, reads))):
                break
        return nearest

    def _distance(self, s: Slots, moves: Sequence[RawMove | None], new: list[int], reads: list[int]) -> int:
        witness, observed = self._enact(s, moves, new, reads)
        early = [sorted([new[piece] for piece in pieces]) for pieces in self._truth.early]
        if list(map(sorted, witness.early)) != early or witness.early_counters != self._truth.early_counters:
            raise Derailed
        return (observed - self._observed).total() + (self._observed - observed).total()

    def _enact(
        self, s: Slots, moves: Sequence[RawMove | None], new: list[int], reads: list[int]
    ) -> tuple[Reenactor, Observation]:
        witness = Reenactor(self._engine.checked, s, self._viewer, self._script(new), self._chances, reads)
        return witness, witness.observation(self._play(s, moves, witness, reads))

    def _play(self, s: Slots, moves: Sequence[RawMove | None], witness: Reenactor, reads: list[int]) -> bool:
        """Says whether it got to the end."""
        s[WITNESS], s[OBSERVER] = witness, reads
        try:
            for move in moves:
                self._model.apply(s, move)
        except ChanceIntervenes:
            return False
        s[WITNESS] = None
        return True

    def _script(self, new: list[int]) -> Script:
        outcomes, pieces = self._outcomes, self._engine.checked.ruleset.pieces
        names = (
            {piece.name: pieces[other].name for piece, other in zip(pieces, new, strict=True)} if self._chances else {}
        )

        def renamed(some: list[str]) -> list[str]:
            return [names.get(name, name) for name in some]

        shuffles, orders = (list(map(renamed, some)) for some in (outcomes.shuffles, outcomes.orders))
        return Script(outcomes.dice[:], shuffles, renamed(outcomes.picks), lenient=True, orders=orders)


class Derailed(CannotTell):
    """The rules went by faces before they were hidden, so the move can't be made again with others."""
