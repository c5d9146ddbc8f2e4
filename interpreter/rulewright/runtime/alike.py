"""Makes one move of moves that neither the chooser nor the rules can tell apart."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache
from itertools import combinations
from math import comb
from operator import itemgetter
from typing import Any

from rulewright.language.builtins import sets
from rulewright.language.editions import Edition
from rulewright.language.slots import Slots
from rulewright.language.types import Type
from rulewright.language.values import frozen
from rulewright.model import ir
from rulewright.model.ruleset import Action
from rulewright.runtime.twins import Identities, Twins, pieces_in

RawMove = tuple[Any, ...]  # (action number, *choices, *what it takes), or (BLIND, the moves that chance picks among)
BLIND = -1
_FACE = itemgetter(0)  # of an identity; None if it is hidden
FEW_SETS = 40  # these are quicker to list in full, and merge afterwards
FEW_ITEMS = 7  # no size gives more sets of them than that


def specimen(move: RawMove) -> RawMove:
    """The move, or for a blind one, any of those that it stands for."""
    return move[1][0] if move[0] == BLIND else move


@lru_cache(maxsize=1024)
def _distinct_places(sizes: tuple[int, ...], kinds: tuple[int, ...]) -> list[list[int]]:
    """A handful of dice repeat in only a few patterns."""
    return sets.distinct_subsets(sizes, range(len(kinds)), kinds)


class MoveMerger:
    """The helpers with which compiled code lists only one of several moves that come to the same."""

    def __init__(self, twins: Twins) -> None:
        self.twins, self.actions = twins, twins.compiled.actions
        self.is_corrected = twins.checked.edition > Edition.FIRST
        self.are_sets: Callable[[ir.Local], bool] = cache(self._holds_sets)
        self._with_pieces: Callable[[Action], list[int]] = cache(columns_with_pieces)

    def _holds_sets(self, local: ir.Local) -> bool:
        return self.twins.compiled.lowering.origins.holds_sets(local)

    def tidy(self, s: Slots, me: int, moves: list[RawMove], start: int) -> None:
        """Tidy the moves of one action, which run from `start` to the end of the list."""
        identities, mine = self.twins.identities(s, me), moves[start:]
        number, *columns = zip(*mine, strict=True)
        action = self.actions[number[0]]
        keyed = [
            self._keys(identities, one.local, column) for one, column in zip(action.choices, columns, strict=False)
        ]
        keys = list(zip(*keyed, strict=True))
        if len(set(keys)) == len(keys) and None not in map(_FACE, identities.values()):
            return
        groups: dict[Any, list[RawMove]] = {}
        for key, move in zip(keys, mine, strict=True):
            groups.setdefault(key, []).append(move)
        if len(groups) < len(mine) and self.is_corrected and len(with_pieces := self._with_pieces(action)) > 1:
            merged, groups = groups, {}
            for key, move in zip(keys, mine, strict=True):
                shared = _shared(identities, move, with_pieces) if len(merged[key]) > 1 else ()
                groups.setdefault((*key, shared), []).append(move)
        blind = {found for found in identities.values() if found[0] is None}
        if not blind:
            moves[start:] = [group[0] for group in groups.values()]
            return
        # Where a blind move stands in the list must not depend on the hidden faces.
        unseen = dict.fromkeys(sorted((found for found in groups if _holds_any(found, blind)), key=_in_order))
        moves[start:] = [group[0] for found, group in groups.items() if found not in unseen]
        moves += [(BLIND, groups[found]) for found in unseen]

    def _keys(self, identities: Identities, local: ir.Local, column: Sequence[Any]) -> Sequence[Any]:
        type_ = local.type
        if type_.kind == "piece":
            return list(map(identities.__getitem__, column))
        if type_.kind != "list":
            return list(map(frozen, column)) if type_.kind == "due" else column
        if type_.leaf.kind != "piece":
            is_set = self.is_corrected and self.are_sets(local)
            return [_sorted(frozen(items)) if is_set else frozen(items) for items in column]
        keys = [_as_set(identities, type_, items) for items in column]
        return _with_order(identities, keys, column) if self.is_corrected and not self.are_sets(local) else keys

    def one_of_each(self, s: Slots, pieces: list[int], me: int, earlier: list[Any]) -> list[int]:
        """The first of each kind of piece. `earlier` are the pieces that the move has already."""
        first: dict[Hashable, int] = {}
        for kind, piece in zip(self._kinds(s, pieces, me, earlier), pieces, strict=True):
            first.setdefault(kind, piece)
        return list(first.values())

    def distinct_sets(
        self, s: Slots, sizes: int | list[int], items: list[Any], me: int | None, earlier: list[Any]
    ) -> list[list[Any]]:
        """What `of` gives, but of sets that are alike only the first. With no `me`, the items are not pieces.

        A few sets of pieces are all given, to be merged afterwards. So are other sets, in the first edition only.
        """
        if me is None and self.is_corrected:
            sizes = sizes if isinstance(sizes, list) else [sizes]
            if len(items) > FEW_ITEMS or len(sizes) > FEW_ITEMS:
                return sets.distinct_subsets(sizes, items, list(map(frozen, items)))
            ways = _distinct_places(tuple(sizes), tuple(map(items.index, items)))
            return [[items[at] for at in places] for places in ways]
        if not isinstance(sizes, list) and len(items) <= FEW_ITEMS:
            return list(map(list, combinations(items, sizes))) if sizes >= 0 else []
        sizes = sizes if isinstance(sizes, list) else [sizes]
        if len(items) <= FEW_SETS and sum(comb(len(items), max(size, 0)) for size in sizes) <= FEW_SETS:
            return sets.subsets(sizes, items)
        kinds = list(map(frozen, items)) if me is None else self._kinds(s, items, me, earlier)
        return sets.distinct_subsets(sizes, items, kinds)

    def _kinds(self, s: Slots, pieces: list[int], me: int, earlier: list[Any]) -> list[Hashable]:
        """Hidden pieces are each a kind of their own, as chance must be able to pick any of them."""
        identities, held = self.twins.identities(s, me), [set(pieces_in(value)) for value in earlier]
        return [
            piece if identities[piece][0] is None else (identities[piece], *(piece in some for some in held))
            for piece in pieces
        ]


def columns_with_pieces(action: Action) -> list[int]:
    return [at for at, local in enumerate(action.locals, 1) if local.type.leaf.kind == "piece"]


def _in_order(key: Any) -> tuple[Any, ...]:
    """Sorts keys by their parts from left to right, with what is hidden last."""
    if isinstance(key, tuple):
        return 0, list(map(_in_order, key))
    return (3,) if key is None else (1, key) if isinstance(key, int) else (2, key)


def _sorted(keys: Sequence[Any]) -> tuple[Any, ...]:
    """Python's own order is the same, wherever it has one."""
    try:
        return tuple(sorted(keys))
    except TypeError:
        return tuple(sorted(keys, key=_in_order))


def _as_set(identities: Identities, type_: Type, items: Any) -> Hashable:
    if type_.kind == "piece":
        return identities[items]
    return _sorted([_as_set(identities, type_.item, item) for item in items])


def _with_order(identities: Identities, keys: list[Hashable], column: Sequence[Any]) -> list[Hashable]:
    """Where the very same pieces are offered in another order, the order is what is being chosen."""
    first: dict[Hashable, list[int]] = {}
    ordered: list[Hashable] = []
    for key, pieces in zip(keys, map(pieces_in, column), strict=True):
        model = first.setdefault(key, pieces)
        in_order = pieces if sorted(pieces) == sorted(model) else model
        is_seen = all(identities[piece][0] is not None for piece in pieces)
        ordered.append((key, is_seen and tuple(map(identities.__getitem__, in_order))))
    return ordered


def _shared(identities: Identities, move: RawMove, columns: list[int]) -> Hashable:
    """The pieces in sight that a move has more than once. To choose one twin twice is not to choose two."""
    places: dict[int, list[int]] = {}
    for at in columns:
        for piece in pieces_in(move[at]):
            places.setdefault(piece, []).append(at)
    again = [(identities[one], *at) for one, at in places.items() if len(at) > 1 and identities[one][0] is not None]
    return _sorted(again)


def _holds_any(key: Any, wanted: set[Any]) -> bool:
    return isinstance(key, tuple) and (key in wanted or any(_holds_any(part, wanted) for part in key))
