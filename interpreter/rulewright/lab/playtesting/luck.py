"""Notes which pieces chance gives to whom, and deals a game again with some of them exchanged.

A shuffle is a randomised experiment: whatever has happened so far, each piece that is left is as likely as any other
to come next. So what a side drew, less what it could expect, tells of causes, where what it holds at the end would not.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rulewright.language.chance import Script
from rulewright.language.slots import ACTIVE, WHERE, Slots
from rulewright.language.types import Type
from rulewright.runtime.evaluator import Evaluator
from rulewright.runtime.journal import Journal
from rulewright.runtime.witness import Witness

Mixture = tuple[int, int]  # a shuffle or a pick of pieces: the step, and its place among those of that step
Rigging = Mapping[Mixture, Sequence[int]]  # the pieces that these are to give, in order


class Drawing(NamedTuple):
    """Some pieces that chance gave, out of a pool that it could as well have given."""

    step: int  # 0 for the opening, then the number of the move
    player: int
    is_held: bool  # or they only turned up while that player was active
    pieces: Sequence[int]
    pool: Sequence[int]
    mixture: Mixture


class LuckRecord:
    """The drawings of one game. Its `witness` watches each step."""

    def __init__(self, rigging: Rigging) -> None:
        self.rigging = rigging
        self.drawings: list[Drawing] = []
        self.outcomes: dict[Mixture, list[int]] = {}
        self.mixed_in: dict[int, Mixture] = {}  # the pieces that lie where a shuffle left them
        self.received: dict[int, int] = {}  # by piece, the player that chance last gave it to
        self.step = 0
        self.mover = 0

    def witness(self, evaluator: Evaluator, s: Slots, script: Script | None, journal: Journal | None) -> Witness:
        return _LuckWitness(evaluator, s, self)

    def exchanged(self, drawing: Drawing, piece: int, other: int) -> Rigging:
        """The same chance, but for two pieces of one pool."""
        swap = {piece: other, other: piece}
        return {drawing.mixture: [swap.get(one, one) for one in self.outcomes[drawing.mixture]]}

    def passed_on(self, faces: Sequence[str], seats: int, shift: int) -> Rigging:
        """The opening deal with each hand, or each seat's own deck, so many seats further on. `faces` is by piece."""
        hands: dict[Mixture, list[list[int]]] = {}
        for drawing in self.drawings:
            if drawing.step == 0 and drawing.is_held:
                hands.setdefault(drawing.mixture, [[] for _ in range(seats)])[drawing.player].extend(drawing.pieces)
        rigging: dict[Mixture, Sequence[int]] = {}
        for mixture, dealt in hands.items():
            if size := min(map(len, dealt)):  # the first player may have drawn for a turn already
                moved = {
                    new: old
                    for seat, hand in enumerate(dealt)
                    for old, new in zip(hand[:size], dealt[(seat + shift) % seats], strict=False)
                }
                rigging[mixture] = [moved.get(piece, piece) for piece in self.outcomes[mixture]]
        alike: dict[tuple[str, ...], list[Mixture]] = {}
        for mixture, pieces in self.outcomes.items():
            if mixture[0] == 0 and mixture not in rigging and len(pieces) > 1:
                alike.setdefault(tuple(sorted(faces[piece] for piece in pieces)), []).append(mixture)
        for decks in (decks for decks in alike.values() if len(decks) == seats):
            for seat, mixture in enumerate(decks):
                own = sorted(self.outcomes[mixture], key=faces.__getitem__)
                theirs = self.outcomes[decks[(seat - shift) % seats]]
                counterpart = dict(zip(sorted(theirs, key=faces.__getitem__), own, strict=True))
                rigging[mixture] = [counterpart[piece] for piece in theirs]
        return rigging


def surplus_of(drawing: Drawing, faces: Sequence[Any]) -> dict[Any, float]:
    """By face, how many came, less how many could be expected."""
    share = len(drawing.pieces) / len(drawing.pool)
    found = {face: -share * count for face, count in Counter(map(faces.__getitem__, drawing.pool)).items()}
    for piece in drawing.pieces:
        found[faces[piece]] += 1
    return found


class _LuckWitness(Witness):
    def __init__(self, evaluator: Evaluator, s: Slots, record: LuckRecord) -> None:
        super().__init__(evaluator, s)
        self._record, self._mixtures = record, 0
        self._picked: list[Drawing] = []  # that have yet to be moved

    def _next_mixture(self) -> tuple[Mixture, list[str]]:
        """With the names of the pieces that it must give."""
        mixture, self._mixtures = (self._record.step, self._mixtures), self._mixtures + 1
        return mixture, [self.table.ruleset.pieces[piece].name for piece in self._record.rigging.get(mixture, ())]

    def order(self, s: Slots, values: Sequence[Any], type_: Type) -> list[int]:
        if type_.kind != "piece" or None in values:
            return super().order(s, values, type_)
        mixture, names = self._next_mixture()
        self.script = Script(shuffles=[names], lenient=True)
        order = super().order(s, values, type_)
        self._record.outcomes[mixture] = [values[at] for at in order]
        self._record.mixed_in |= dict.fromkeys(values, mixture)
        return order

    def take(self, s: Slots, pieces: list[int], count: int, type_: Type) -> list[int]:
        mixture, names = self._next_mixture()
        self.script = Script(picks=names, lenient=True)
        taken = super().take(s, pieces, count, type_)
        self._note_pick(mixture, taken, pieces)
        return taken

    def picked(self, at: int, values: Sequence[Any], type_: Type) -> int:
        if type_.kind != "piece" or None in values:
            return super().picked(at, values, type_)
        mixture, names = self._next_mixture()
        self.script = Script(picks=names, lenient=True)
        at = super().picked(at, values, type_)
        self._note_pick(mixture, [values[at]], values)
        return at

    def _note_pick(self, mixture: Mixture, taken: list[int], pool: Sequence[int]) -> None:
        record = self._record
        record.outcomes[mixture], self.script = taken, Script()
        if taken and record.received.keys().isdisjoint(pool):  # or it is a target, or a card that is lost
            self._picked.append(Drawing(record.step, record.mover, False, taken, list(pool), mixture))

    def moved(self, before: Slots, s: Slots, pieces: list[int], drawn: bool) -> None:
        super().moved(before, s, pieces, drawn)
        record, source = self._record, before[WHERE + pieces[0]]
        for pick in [pick for pick in self._picked if pieces[0] in pick.pieces]:
            self._picked.remove(pick)
            self._note(s, pick)
        mixture = record.mixed_in.get(pieces[0])
        if mixture is not None and s[WHERE + pieces[0]] != source:
            pile, moving = before[source], set(pieces)
            pool = [piece for piece in pile if record.mixed_in.get(piece) == mixture]
            came = [piece for piece in pieces if piece in pool]
            # A piece that was searched for is no gift of chance, and nor is one that a player's own deck gives again.
            is_from_an_end = moving in (set(pile[: len(moving)]), set(pile[-len(moving) :]))
            is_again = self.table.player_at[source] is not None and not record.received.keys().isdisjoint(pool)
            if is_from_an_end and not is_again:
                self._note(s, Drawing(record.step, record.mover, False, came, pool, mixture))
        for piece in pieces:
            record.mixed_in.pop(piece, None)

    def _note(self, s: Slots, drawing: Drawing) -> None:
        holder = self.table.holder(s, drawing.pieces[0])
        player = next(one for one in (holder, s[ACTIVE], drawing.player) if one is not None)
        if holder is not None:
            self._record.received |= dict.fromkeys(drawing.pieces, holder)
        if player < self.table.ruleset.seats:
            self._record.drawings.append(drawing._replace(player=player, is_held=holder is not None))

    def finish(self, s: Slots) -> None:
        if self._record.step:  # before that, nobody was there to have the luck of it
            self._record.drawings += self._picked
        super().finish(s)
