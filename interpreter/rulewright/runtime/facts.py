"""What a viewer has been told of pieces that they can't see, and how much of it lasts as the pieces move.

A fact says that the answers of the pieces in some places add up to a number within bounds. That one form holds a hint
on one card, a count and a failed mission. As in a pool, a hidden piece's number stands only for its place. In a zone
that has no order, a fact is about all the concealed pieces or about none, as nobody could follow fewer.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from rulewright import limits
from rulewright.runtime.table import mask_of, numbers_in


class FactQuestion(NamedTuple):
    """What was asked of each piece of a component."""

    answers: tuple[int, ...]  # by piece: 1 for yes and 0 for no, unless it is a sum
    least: int
    most: int
    component: str
    fields: tuple[str, ...]  # the printed fields that decide the answer
    is_sum: bool = False

    def total(self, pieces: int) -> int:
        return sum([self.answers[piece] for piece in numbers_in(pieces)])


class Fact(NamedTuple):
    """The answers of the pieces in `places`, which is a mask, add up to at least `low` and at most `high`."""

    question: FactQuestion
    places: int
    low: int
    high: int

    def holds(self, deal: Mapping[int, int]) -> bool:
        """In the world that has `deal[place]` in each place. A place that is left out keeps its piece."""
        answers = self.question.answers
        return self.low <= sum([answers[deal.get(place, place)] for place in numbers_in(self.places)]) <= self.high

    def dealt(self, deal: Mapping[int, int]) -> Fact:
        """The same fact, in that world."""
        return self._replace(places=mask_of(deal.get(place, place) for place in numbers_in(self.places)))

    def without(self, seen: int, unseen: int = 0) -> Fact:
        """What follows for the other places. The viewer knows the faces of the `seen` pieces."""
        question, seen = self.question, seen & self.places
        unseen &= self.places & ~seen
        known, count = question.total(seen), unseen.bit_count()
        low, high = self.low - known - count * question.most, self.high - known - count * question.least
        return Fact(question, self.places & ~(seen | unseen), low, high)

    def widened(self, seen: int, unseen: int) -> Fact:
        """What follows for these places and some more."""
        question, seen = self.question, seen & ~self.places
        unseen &= ~(self.places | seen)
        known, count = question.total(seen), unseen.bit_count()
        low, high = self.low + known + count * question.least, self.high + known + count * question.most
        return Fact(question, self.places | seen | unseen, low, high)

    def mixed(self, pieces: int) -> Fact:
        """What is left once the pieces have changed places unseen."""
        return self.without(0, pieces) if pieces & ~self.places else self

    @property
    def extremes(self) -> tuple[int, int]:
        """The least and the most that any pieces in these places could add up to."""
        count = self.places.bit_count()
        return count * self.question.least, count * self.question.most


def simplified(facts: Iterable[Fact], place_of: Callable[[int], tuple[int, int] | None]) -> tuple[Fact, ...]:
    """The latest of those that say anything, each once. `place_of` gives a piece's zone and position, if it has one."""
    return tuple(dict.fromkeys(simple for fact in facts for simple in _simplified(fact, place_of)))[-limits.FACTS :]


def _simplified(fact: Fact, place_of: Callable[[int], tuple[int, int] | None]) -> Iterator[Fact]:
    question, (least, most) = fact.question, fact.extremes
    low, high = max(fact.low, least), min(fact.high, most)
    if (low, high) == (least, most) or not fact.places:
        return
    if fact.places.bit_count() > 1 and (low == most or high == least):  # then it is true of each
        by_place = {place_of(piece): piece for piece in numbers_in(fact.places)}
        if None not in by_place:
            each = question.most if low == most else question.least
            # In the order of the places, since that of the pieces is the order of their faces.
            yield from (Fact(question, 1 << by_place[place], each, each) for place in sorted(filter(None, by_place)))
            return
    yield Fact(question, fact.places, low, high)
