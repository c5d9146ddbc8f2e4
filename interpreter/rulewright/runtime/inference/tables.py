"""Puts evidence into a table, if it hangs only on a few places, and on one field or a few faces."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice, product
from random import Random

from rulewright.model.ruleset import Ruleset
from rulewright.runtime.inference.chain import Constraint
from rulewright.runtime.inference.lineage import Tie
from rulewright.runtime.inference.trials import Trial, World

_MOST_ENTRIES, _MOST_TRIES = 1024, 160
_WORLDS_OF_EACH = 3  # that fit and that don't, in which a place is changed to see whether it matters


def fields_of(trial: Trial, ruleset: Ruleset) -> Iterator[list[int]]:
    """For each printed field that has few values, the number of each piece's."""
    for name in dict.fromkeys(ruleset.pieces[trial.sorted[place]].component for place in trial.read):
        pieces = ruleset.components[name].pieces
        for field in ruleset.components[name].fields.values():
            numbers: dict[str, int] = {}
            values = [numbers.setdefault(repr(field.values[piece]), len(numbers)) for piece in pieces]
            if 1 < len(numbers) <= len(pieces) // 2:
                yield [0] * pieces.start + values + [0] * (len(ruleset.pieces) - pieces.stop)


def tabulated(
    trial: Trial, ruleset: Ruleset, tried: Sequence[tuple[World, int]], random: Random
) -> tuple[Tie, list[Hashable]] | None:
    """With the role of each of its tokens. It must agree with all the worlds that have been tried."""
    places = _relevant(trial, tried, random)
    for values in sorted([*fields_of(trial, ruleset), trial.faces], key=lambda some: len(set(some))):
        present = sorted({values[trial.sorted[other]] for place in places for other in trial.pool_of[place]})
        if not places or len(present) ** len(places) > _MOST_ENTRIES:
            continue
        digits = [present.index(value) if value in present else 0 for value in values]
        times = [len(present) ** at for at in range(len(places))]
        if (costs := _costs(trial, places, digits, len(present), tried, random)) is not None:
            tie = Tie([trial.tokens[place] for place in places], times, Constraint(digits, 0, 0, 1, costs))
            return tie, [trial.roles[place] for place in places]
    return None


def _relevant(trial: Trial, tried: Sequence[tuple[World, int]], random: Random) -> list[int]:
    """Of the places that are read, those whose faces were found to make a difference."""
    fitting, others = ((pair for pair in tried if bool(pair[1]) == fails) for fails in (False, True))
    some, read = [*islice(fitting, _WORLDS_OF_EACH), *islice(others, _WORLDS_OF_EACH)], set(trial.read)

    def matters(places: list[int]) -> bool:
        unread = [other for other in trial.pool_of[places[0]] if other not in read]
        for world, cost in some * 2 if len(unread) >= len(places) else ():
            changed = world[:]
            for place, other in zip(places, random.sample(unread, len(places)), strict=True):
                changed[place], changed[other] = changed[other], changed[place]
            if bool(trial.cost(changed)) != bool(cost):
                return True
        return len(unread) < len(places)

    by_role: dict[Hashable, list[int]] = {}
    for place in trial.read:
        by_role.setdefault(trial.roles[place], []).append(place)
    return [place for places in by_role.values() if matters(places) for place in places]


def _costs(
    trial: Trial, places: list[int], digits: list[int], base: int, tried: Sequence[tuple[World, int]], random: Random
) -> list[int] | None:
    """By the number that has a digit for each place, with the first lowest. None if the digits don't decide it."""
    roles = [[trial.roles[other] for other in places].index(trial.roles[place]) for place in places]
    known: dict[Hashable, int] = {}

    def agrees(entry: Sequence[int], cost: int) -> bool:
        return known.setdefault(tuple(sorted(zip(roles, entry, strict=True))), min(cost, 1)) == min(cost, 1)

    if not all(agrees([digits[world[place]] for place in places], cost) for world, cost in tried):
        return None
    costs, first_try, done = [], trial.tries, dict[Hashable, int]()
    for backwards in product(range(base), repeat=len(places)):
        entry = backwards[::-1]
        key = tuple(sorted(zip(roles, entry, strict=True)))
        # An entry that rules worlds out is tried twice, in case something else was the cause.
        while done.get(key, 0) < 2 and known.get(key, 1):
            done[key] = done.get(key, 0) + 1
            world = trial.with_faces(trial.shuffled(random), places, lambda at, face: digits[face] == entry[at])  # noqa: B023
            if (world and not agrees(entry, trial.cost(world))) or trial.tries > first_try + _MOST_TRIES:
                return None
        costs.append(known.get(key, 0))
    return costs
