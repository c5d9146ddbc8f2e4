"""Fills in a ruleset's texts. What was worked out from something that a reader can't see is left as `?`."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from functools import partial
from typing import Any

from rulewright.language import slots
from rulewright.language.slots import WHERE, Slots
from rulewright.language.types import Type
from rulewright.language.values import Fault
from rulewright.model import ir
from rulewright.model.provenance import NAMED, POINTED, SEARCHED
from rulewright.model.ruleset import Counter
from rulewright.problems import Problem, RuleError
from rulewright.runtime.allowance import Allowance
from rulewright.runtime.checked import CheckedGame
from rulewright.runtime.evaluator import Evaluator
from rulewright.runtime.knowledge import Knowledge
from rulewright.runtime.table import mask_of
from rulewright.runtime.wording import HIDDEN, Readable, Wording

SECRET = -1  # in place of a mask of pieces that a viewer can't read: no sight of any piece would be enough


class Disclosure:
    """Which pieces one viewer may be told of. That depends on how the rules came by them.

    A viewer may know that a card is in a hand, and yet not whether it is the one that a local or a counter names.
    """

    def __init__(self, checked: CheckedGame, s: Slots, viewer: int, known: Knowledge, placed: Readable) -> None:
        self._wording, self._table, self._s = checked.wording, checked.table, s
        self.viewer, self.known = viewer, known
        self._knows_all_in: dict[int, bool] = {}  # by zone
        self.placed = placed  # the pieces that the viewer can tell where they lie, however they are referred to

    @classmethod
    def between_moves(cls, checked: CheckedGame, s: Slots, viewer: int) -> Disclosure:
        known = Knowledge() if viewer == checked.table.referee else s[slots.KNOWN][viewer]
        return cls(checked, s, viewer, known, partial(checked.can_read, s, viewer))

    def unread(self, expr: ir.Expr, reads: Iterable[int]) -> int:
        """Of what an expression read, the mask of the pieces that the viewer can't, or SECRET."""
        pieces = set()
        for read in set(reads):
            counter = self._table.counter_at[-read] if read < 0 else None
            if counter is None:
                if not self._follows(self._wording.provenance.of(expr), read):
                    pieces.add(read)
            elif counter.per and counter.per.kind == "piece":
                if not self.placed(-read - counter.base):
                    pieces.add(-read - counter.base)
            elif not self._table.sees_counter(self.viewer, counter, -read - counter.base):
                return SECRET
        return mask_of(pieces)

    def readable_in(self, source: ir.Expr | Counter, value: Any) -> Readable:
        """For the pieces in the value of an expression or a counter."""
        if source.type.leaf.kind != "piece":
            return self.placed
        if self._is_whole_zones(source.type, value):
            return lambda piece: self.placed(piece) or self.known.knows(piece)
        provenance = self._wording.provenance
        origins = provenance.held_by(source) if isinstance(source, Counter) else provenance.of(source)
        return partial(self._follows, origins)

    def _is_whole_zones(self, type_: Type, value: Any) -> bool:
        """Such a list singles nothing out."""
        if type_.kind != "list" or type_.item.kind != "piece" or len(value) < 2 or None in value:
            return False
        zones = {self._s[WHERE + piece] for piece in value}
        return sorted(value) == sorted(piece for zone in zones for piece in self._s[zone])

    def _follows(self, origins: Collection[int], piece: int) -> bool:
        return self.placed(piece) or (bool(origins) and all(self._follows_from(origin, piece) for origin in origins))

    def _follows_from(self, origin: int, piece: int) -> bool:
        known = self.known
        if origin == POINTED:
            return bool(known.followed >> piece & 1)
        if origin == SEARCHED:
            zone = self._s[WHERE + piece]
            if zone not in self._knows_all_in:
                self._knows_all_in[zone] = all(map(known.knows, self._s[zone]))
            return self._knows_all_in[zone]
        return known.knows(piece) if origin == NAMED else (origin, piece) in known.picks


class FilledText:
    """A text that is worked out once, and worded for each viewer."""

    def __init__(
        self, evaluator: Evaluator, text: ir.Template, s: Slots, bound: Mapping[ir.Local, Any], allowance: Allowance
    ) -> None:
        self._checked, self._text, self._s, self._allowance = evaluator.checked, text, s, allowance
        self._holes: dict[ir.Expr, tuple[Any, list[int]]] = {}
        for hole in (piece for piece in text.pieces if isinstance(piece, ir.Expr)):
            reads: list[int] = []
            self._holes[hole] = evaluator.evaluate(hole, s, bound, reads, allowance=allowance), reads

    def worded(self, wording: Wording, viewer: int, readable: Readable, known: Knowledge | None = None) -> str:
        """`known` is what the viewer knows, if a move is under way and the state doesn't have it yet."""
        if known is None:
            known = Knowledge() if viewer == self._checked.table.referee else self._s[slots.KNOWN][viewer]
        disclosure = Disclosure(self._checked, self._s, viewer, known, readable)
        return "".join(
            piece if isinstance(piece, str) else self._hole(piece, wording, disclosure) for piece in self._text.pieces
        )

    def _hole(self, hole: ir.Expr, wording: Wording, disclosure: Disclosure) -> str:
        value, reads = self._holes[hole]
        self._allowance.handle(len(reads))
        if disclosure.unread(hole, reads):
            return HIDDEN
        self._allowance.put_in_words(value)
        return wording.value(self._s, hole.type, value, disclosure.readable_in(hole, value))


def text_for(
    evaluator: Evaluator,
    viewer: int,
    text: ir.Template,
    s: Slots,
    bound: Mapping[ir.Local, Any],
    wording: Wording | None = None,
) -> str:
    """The text as one viewer may read it, in a state whose knowledge is up to date."""
    try:
        filled = FilledText(evaluator, text, s, bound, Allowance())
        return filled.worded(
            wording or evaluator.checked.wording, viewer, partial(evaluator.checked.can_read, s, viewer)
        )
    except Fault as error:
        raise RuleError(Problem(text.span, error.code, error.message, "Put shorter lists in the text.")) from None


def spoken_for(evaluator: Evaluator, viewer: int, text: ir.Template, s: Slots, bound: Mapping[ir.Local, Any]) -> str:
    """The same as people read it, with titles for labels."""
    speech = evaluator.checked.speech
    return speech.without_underscores(text_for(evaluator, viewer, text, s, bound, speech))
