"""Keeps each viewer's facts up to date through one move."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from rulewright.language.slots import WHERE, Slots
from rulewright.language.types import NUMBER
from rulewright.language.values import frozen
from rulewright.model import ir
from rulewright.model.telling import fields_asked
from rulewright.problems import RuleError
from rulewright.runtime.allowance import Allowance
from rulewright.runtime.evaluator import Evaluator
from rulewright.runtime.facts import Fact, FactQuestion, simplified
from rulewright.runtime.knowledge import Knowledge
from rulewright.runtime.table import Table, mask_of, numbers_in


class Telling(NamedTuple):
    """What one `tell` says, in the terms in which it is said."""

    kind: str
    about: int  # a mask
    # One, for `how_many`. Otherwise each answer has one, about the pieces that gave it; `which` has its yes first.
    facts: list[Fact]


class FactKeeper:
    """Is told by the witness what happens to pieces, and updates the `facts` of each viewer's knowledge."""

    def __init__(self, evaluator: Evaluator, known: list[Knowledge], allowance: Allowance) -> None:
        self.evaluator, self.table, self._allowance = evaluator, evaluator.checked.table, allowance
        self.known = known  # the witness's own list

    # Telling

    def ask(
        self, s: Slots, step: ir.TellFact, bound: Mapping[ir.Local, Any], pieces: Sequence[int], at_least: int | None
    ) -> Telling:
        component = self.table.ruleset.components[step.question.local.type.name]
        about = mask_of(piece for piece in pieces if piece is not None)
        by_face = {face: self._answer(s, step, bound, face) for face in {self.table.faces[p] for p in component.pieces}}
        answers = [by_face[self.table.faces[piece]] for piece in component.pieces]
        fields = fields_asked(self.evaluator.compiled.lowering.reach, step)

        def question(numbers: list[int], is_sum: bool = False) -> FactQuestion:
            self._allowance.handle(len(numbers))
            padded = (0,) * component.pieces.start + tuple(numbers)
            return FactQuestion(
                padded, min(numbers, default=0), max(numbers, default=0), component.name, fields, is_sum
            )

        if step.kind == "how_many":
            asked = question([int(answer or 0) for answer in answers], step.question.item.type == NUMBER)
            total = asked.total(about)
            fact = Fact(asked, about, total, total)
            if at_least is not None:
                least, most = fact.extremes
                fact = Fact(asked, about, *((at_least, most) if total >= at_least else (least, at_least - 1)))
            return Telling(step.kind, about, [fact])
        if step.kind == "which":
            answers = list(map(bool, answers))
        facts = []
        for given in [True, False] if step.kind == "which" else dict.fromkeys(answers):
            places = mask_of(p for p in numbers_in(about) if answers[p - component.pieces.start] == given)
            if places or step.kind == "which":
                count = places.bit_count()
                facts.append(Fact(question([int(answer == given) for answer in answers]), places, count, count))
        return Telling(step.kind, about, facts)

    def _answer(self, s: Slots, step: ir.TellFact, bound: Mapping[ir.Local, Any], piece: int) -> Any:
        """None for a face that has no answer, such as one that lacks the field."""
        question = step.question
        try:
            bound = {**bound, question.local: piece}
            return frozen(self.evaluator.evaluate(question.item, s, bound, allowance=self._allowance))
        except RuleError:
            return None

    def told(self, s: Slots, telling: Telling, viewers: Iterable[int]) -> None:
        table = self.table
        heaps = {s[WHERE + piece] for piece in numbers_in(telling.about) if not table.ordered[s[WHERE + piece]]}
        in_heaps = mask_of(piece for heap in heaps for piece in s[heap])
        facts = []
        for fact in telling.facts:
            if telling.kind == "how_many":
                facts.append(fact.widened(0, in_heaps))
                continue
            placed = fact.places & ~in_heaps
            facts.append(Fact(fact.question, placed, placed.bit_count(), placed.bit_count()))
            for whole in (mask_of(s[heap]) for heap in sorted(heaps)):  # there, only how many gave each answer
                count = (fact.places & whole).bit_count()
                facts.append(Fact(fact.question, telling.about & whole, count, count).widened(0, whole))
        for viewer in viewers:
            self._keep(s, viewer, [*self.known[viewer].facts, *facts])

    # What happens to pieces

    def changed(self, before: Slots, s: Slots, pieces: Sequence[int]) -> None:
        """The pieces have been moved or turned."""
        for viewer, known in enumerate(self.known):
            if known.facts:
                self._keep(s, viewer, self._after_change(before, s, pieces, viewer))

    def _after_change(self, before: Slots, s: Slots, pieces: Sequence[int], viewer: int) -> Sequence[Fact]:
        table, facts = self.table, self.known[viewer].facts
        changed = mask_of(pieces)
        seen = mask_of(p for p in pieces if table.sees(before, viewer, p) or table.sees(s, viewer, p))
        for heap in sorted({before[WHERE + piece] for piece in pieces}):
            if not table.ordered[heap] and (concealed := self._concealed(before, heap, viewer)) & ~changed:
                facts = tuple(fact.without(concealed & seen, concealed & changed) for fact in facts)
        for heap in sorted({s[WHERE + piece] for piece in pieces}):
            if not table.ordered[heap] and (concealed := self._concealed(s, heap, viewer)):
                old, new = concealed & ~changed, concealed & changed
                facts = tuple(
                    fact.widened(new & seen, new) if old and not old & ~fact.places else fact.mixed(concealed)
                    for fact in facts
                )
        return facts

    def shuffled(self, s: Slots, zone: int) -> None:
        for viewer, known in enumerate(self.known):
            if known.facts:
                concealed = self._concealed(s, zone, viewer)
                self._keep(s, viewer, [fact.mixed(concealed) for fact in known.facts])

    def shown(self, s: Slots) -> None:
        for viewer, known in enumerate(self.known):
            if known.facts:
                self._keep(s, viewer, known.facts)

    def _concealed(self, s: Slots, zone: int, viewer: int) -> int:
        self._allowance.handle(len(s[zone]))
        return mask_of(piece for piece in s[zone] if not self.table.sees(s, viewer, piece))

    def _keep(self, s: Slots, viewer: int, facts: Sequence[Fact]) -> None:
        """Less the pieces that the viewer can now tell where they lie."""
        table, known = self.table, self.known[viewer]
        self._allowance.handle(sum([1 + fact.places.bit_count() for fact in facts]))
        read = mask_of(
            piece
            for fact in facts
            for piece in numbers_in(fact.places)
            if table.sees(s, viewer, piece) or (table.ordered[s[WHERE + piece]] and known.knows(piece))
        )
        left = (fact.without(read) if fact.places & read else fact for fact in facts)
        self.known[viewer] = known._replace(facts=simplified(left, partial(place_of, table, s)))


def place_of(table: Table, s: Slots, piece: int) -> tuple[int, int] | None:
    """A piece's zone and its position there, if the zone is ordered."""
    zone = s[WHERE + piece]
    return (zone, s[zone].index(piece)) if table.ordered[zone] else None
