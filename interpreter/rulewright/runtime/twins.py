"""Which identical pieces are the same choice to a player, and which the rules can tell apart."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from functools import cache, cached_property
from typing import Any

from rulewright.language import builtins, slots
from rulewright.language.editions import Edition
from rulewright.language.slots import WHERE, Slots
from rulewright.language.types import DUE, Type
from rulewright.model import ir
from rulewright.model.reach import all_roots
from rulewright.model.ruleset import Counter, Hook, Zone
from rulewright.model.traits import Trait, applies, has
from rulewright.runtime.compiled import CompiledGame

Identity = tuple[Any, ...]
Mention = tuple[int, Hashable, str]  # a piece, where it is named, and by what name
_ENDS = {builtins.TOP: -1, builtins.BOTTOM: 0}


class Twins:
    """Two pieces with one face in one zone differ if something names one and not the other, or reads their places."""

    def __init__(self, compiled: CompiledGame) -> None:
        self.compiled, self.checked = compiled, compiled.checked
        self.table, self.ruleset = self.checked.table, self.checked.ruleset
        counts = self.table.twins if self.checked.edition > Edition.FIRST else {}
        self.has_twin = [counts.get(face, 0).bit_count() > 1 for face in self.table.faces]
        self.counters = [counter for counter in self.ruleset.counters if counter.type.leaf.kind == "piece"]
        self.locals_with_pieces: Callable[[int], list[tuple[int, ir.Local]]] = cache(self._saved_with_pieces)

    def identities(self, s: Slots, viewer: int) -> Identities:
        return Identities(self, s, viewer)

    def mentions(self, s: Slots, viewer: int) -> list[Mention]:
        """Each piece that a counter, a waiting local or a waiting rule names.

        What is secret from the viewer is left out, as the list of moves would tell it.
        """
        found: list[Mention] = []
        for counter in self.counters:
            for slot in counter.slots:
                if s[slot] not in (None, []) and self._sees(s, viewer, counter, slot - counter.base):
                    if is_ledger(counter):
                        entries = enumerate(s[slot])
                        found += [(piece, (slot, at), counter.name) for at, one in entries for piece in pieces_in(one)]
                    else:
                        found += [(piece, slot, counter.name) for piece in pieces_in(s[slot])]
        frame, depth = s[slots.FRAME], 0
        while frame:
            for at, local in self.locals_with_pieces(frame[0]):
                for piece, within in self._held(local.type, frame[at]):
                    found.append((piece, (depth, at, within), local.name))
            frame, depth = frame[1], depth + 1
        for at, due in enumerate(s[slots.DUE]):
            found += [(piece, (-1, at, within), "") for piece, within in self._held(DUE, due)]
        return found

    def _sees(self, s: Slots, viewer: int, counter: Counter, subject: int) -> bool:
        if counter.per and counter.per.kind == "piece":
            return counter.seen_by == "everyone" or self.table.sees(s, viewer, subject)
        return self.table.sees_counter(viewer, counter, subject)

    def _saved_with_pieces(self, block: int) -> list[tuple[int, ir.Local]]:
        return [(at, local) for at, local in enumerate(self.compiled.blocks[block].saved, 2) if self._can_tell(local)]

    def _can_tell(self, local: ir.Local) -> bool:
        holds_pieces = local.type.leaf.kind == "piece" or local.type.leaf == DUE
        return holds_pieces and not self.compiled.lowering.origins.is_secret(local)

    def _held(self, type_: Type, value: Any) -> Iterator[tuple[int, Hashable]]:
        if type_.leaf.kind == "piece":
            yield from ((piece, None) for piece in pieces_in(value))
            return
        for due in value if type_.is_many else [value]:
            for at in self.fields_with_pieces(self.checked.wording.waiting_hooks[due[0]]):
                yield from ((piece, (due[0], at)) for piece in pieces_in(due[at]))

    def fields_with_pieces(self, waiting: Hook) -> list[int]:
        takes = enumerate(waiting.takes, 2)
        return [at for at, local in takes if local.type.leaf.kind == "piece" and self._can_tell(local)]

    @cached_property
    def named(self) -> dict[int, tuple[int, ...]]:
        """By piece, the constants that hold it, as `joker_2` does. A secret counter might name any in its range."""
        groups = [[piece] for one in self.counters if one.seen_by != "everyone" for piece in pieces_in([*one.range])]
        constants = (part for part in self._in_play if isinstance(part, ir.Const) and part.type.leaf.kind == "piece")
        groups += (pieces_in(constant.value) for constant in constants)
        found: dict[int, tuple[int, ...]] = {}
        for number, group in enumerate(dict.fromkeys(map(frozenset, groups))):
            for piece in group:
                found[piece] = (*found.get(piece, ()), number)
        return found

    def place_of(self, s: Slots, piece: int) -> tuple[int, ...]:
        """As much of where a piece lies in its zone as the rules ever ask."""
        slot = s[WHERE + piece]
        pile, asked = s[slot], self.places_asked.get(self.table.zone_at[slot])
        if not asked:
            return ()
        return tuple([pile.index(piece) if end is None else pile[end] == piece for end in asked])

    @cached_property
    def places_asked(self) -> dict[Zone, dict[int | None, None]]:
        """By zone, the ends that the rules compare a piece with, or None if they ask for any position."""
        origins = self.compiled.lowering.origins
        read: list[tuple[ir.Expr, int | None]] = []
        for part in (part for part in self._in_play if isinstance(part, ir.Apply)):
            if has(part.function, Trait.FINDS_PLACE):
                read += ((pieces, None) for pieces in origins.of(part.args[1]))
            elif has(part.function, Trait.MATCHES):
                compared = [one for arg in part.args if arg.type.leaf.kind == "piece" for one in origins.of(arg)]
                picks = [one for one in compared if applies(one, Trait.READS_PILE)]
                if len(picks) < len(compared):  # tops compared only with tops say nothing of a piece further down
                    read += ((pick.args[0], _ENDS.get(pick.function)) for pick in picks)
        asked: dict[Zone, dict[int | None, None]] = {}
        for pieces, end in read:
            for zone in origins.zones(pieces.address) if ir.is_zone(pieces) else ():
                if zone.ordered:
                    asked.setdefault(zone, {})[end] = None
        return asked

    @cached_property
    def _in_play(self) -> list[ir.Part]:
        """All of the rules that can run once a player has been asked. Set-up may name pieces freely."""
        ruleset, reach = self.ruleset, self.compiled.lowering.reach
        early: set[ir.Part | None] = {start.value for start in ruleset.starts if not start.resets}
        for phase in ruleset.phases.values():
            if phase.children or reach.find(phase.steps, lambda part: isinstance(part, ir.Offer | ir.Ask)):
                break
            early.update(phase.steps)
        early.update(step for effect in ruleset.effects.values() for step in effect.steps)  # unless they are reached
        early.update(formula.value for formula in ruleset.formulas.values())
        return reach.reached(root for root in all_roots(ruleset) if root not in early)


class Identities(dict[int | None, Identity]):
    """By piece, a value that is equal for two that are the same choice. It starts with None if the pick is blind."""

    __slots__ = ("_mentioned", "_s", "_twins", "_viewer")

    def __init__(self, twins: Twins, s: Slots, viewer: int) -> None:
        self[None] = (-2,)
        self._twins, self._s, self._viewer = twins, s, viewer
        self._mentioned: dict[int, tuple[Hashable, ...]] | None = None

    def __missing__(self, piece: int) -> Identity:
        twins, s = self._twins, self._s
        identity = twins.table.identity(s, self._viewer, piece)
        if twins.has_twin[piece] and identity[0] is not None and identity[0] >= 0:
            identity += (twins.place_of(s, piece), twins.named.get(piece), self._mentions_of(piece))
        self[piece] = identity
        return identity

    def _mentions_of(self, piece: int) -> tuple[Hashable, ...] | None:
        if self._mentioned is None:
            self._mentioned = {}
            for named, place, _ in self._twins.mentions(self._s, self._viewer):
                self._mentioned[named] = (*self._mentioned.get(named, ()), place)
        return self._mentioned.get(piece)


def is_ledger(counter: Counter) -> bool:
    """Whether each of its lists is a different change that lasts, so that it matters which of them names a piece."""
    return counter.built_in and counter.type.item.is_many


def pieces_in(value: Any) -> list[int]:
    """Those of a piece, `none`, or lists of them."""
    if not isinstance(value, list):
        return [] if value is None else [value]
    if value and isinstance(value[0], list):
        return [piece for item in value for piece in pieces_in(item)]
    return [piece for piece in value if piece is not None]
