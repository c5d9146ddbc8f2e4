"""Tries one piece of evidence in made-up worlds. None of them is the true one, except by luck."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from random import Random
from typing import NoReturn

from rulewright import limits
from rulewright.language.slots import FUEL, OBSERVER, Slots
from rulewright.problems import RuleError
from rulewright.runtime.inference.evidence import Derailed, Evidence
from rulewright.runtime.inference.lineage import Lineage
from rulewright.runtime.inference.reenacting import CannotTell
from rulewright.runtime.inference.templates import StateTemplate, fill

World = list[int]  # the piece in each of a template's places
_MOST_FUEL = 20_000  # for one try
_MOST_KEPT = 20_000


class Unusable(Exception):
    """Nothing is to be inferred from this evidence."""


class _Secret:
    """Stands in a counter whose value the seat doesn't know. The rules may set it, but can't use it."""

    def _refuse(self, *_: object) -> NoReturn:
        raise CannotTell

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __bool__ = __hash__ = __index__ = __neg__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __floordiv__ = __rfloordiv__ = _refuse
    __mod__ = __rmod__ = __abs__ = __len__ = __iter__ = __getitem__ = __repr__ = _refuse


SECRET = _Secret()


class Trial:
    """A place is known by where it stands in the template. Places that have the same role are interchangeable."""

    def __init__(
        self, evidence: Evidence, template: StateTemplate, lineage: Lineage, roles: Sequence[Hashable]
    ) -> None:
        self._evidence, self._template, self.roles = evidence, template, roles
        self.faces = faces = lineage.table.faces
        self.tokens = [lineage.token_at[piece] for piece in template.places]
        self._bans = [lineage.bans[token] for token in self.tokens]
        pools = [lineage.pool[token] for token in self.tokens]
        by_pool: dict[Hashable, list[int]] = {}
        for place, pool in enumerate(pools):
            by_pool.setdefault(pool, []).append(place)
        self.pools, self.pool_of = list(by_pool.values()), [by_pool[pool] for pool in pools]
        self.sorted: World = template.places[:]
        for places in self.pools:
            pieces = sorted([template.places[place] for place in places], key=lambda piece: (faces[piece], piece))
            for place, piece in zip(places, pieces, strict=True):
                self.sorted[place] = piece
        self.read: list[int] = []  # the places that it has been found to depend on
        self.chosen: list[int] = []  # the places of pieces that the move picked out unseen
        self.reads_secrets = False
        self.tries = 0
        self._costs: dict[tuple[int, ...], int] = {}

    def shuffled(self, random: Random) -> World:
        world = self.sorted[:]
        for places in self.pools:
            pieces = [world[place] for place in places]
            pieces.sort(key=lambda _: random.random())
            for place, piece in zip(places, pieces, strict=True):
                world[place] = piece
        return world

    def within_bans(self, world: World, places: Iterable[int], random: Random) -> World:
        """Changes it, where it can, so that those places have no face that is already known not to be there."""
        faces, bans = self.faces, self._bans
        for place in places:
            if faces[world[place]] in bans[place]:
                here, pool = faces[world[place]], self.pool_of[place]
                others = [one for one in pool if faces[world[one]] not in bans[place] and here not in bans[one]]
                other = random.choice(others or [place])
                world[place], world[other] = world[other], world[place]
        return world

    def with_faces(self, world: World, places: Sequence[int], fits: Callable[[int, int], bool]) -> World | None:
        """A copy in which each place has a face that fits: `fits` is given which of the places it is, and a face."""
        found, taken = world[:], set[int]()
        for at, place in enumerate(places):
            spare = (one for one in self.pool_of[place] if one not in taken)
            if (other := next((one for one in spare if fits(at, self.faces[found[one]])), None)) is None:
                return None
            found[place], found[other] = found[other], found[place]
            taken.add(place)
        return found

    def cost(self, world: World) -> int:
        faces = self.faces
        if (key := tuple([faces[world[place]] for place in self.read])) in self._costs:
            return self._costs[key]
        cost, read = self.run(world)
        if more := {self.roles[place] for place in read.difference(self.read)}:
            self.read = sorted(self.read + [place for place, role in enumerate(self.roles) if role in more])
            self._costs.clear()
        self._costs[tuple([faces[world[place]] for place in self.read])] = cost
        return cost

    def run(self, world: World) -> tuple[int, set[int]]:
        """The cost, and the places that were read."""
        s: Slots = []
        reads: list[int] = []
        self.tries += 1
        new = fill(s, self._template, world)
        s[OBSERVER], s[FUEL] = reads, limits.STEPS
        try:
            cost = self._evidence.cost(s, new, reads)
        except Derailed:
            raise Unusable from None
        except CannotTell:
            cost = 0
        except RuleError:
            cost = 1
        if s[FUEL] < limits.STEPS - _MOST_FUEL:
            raise Unusable
        found = set(reads)
        self.reads_secrets = self.reads_secrets or min(found, default=0) < 0
        return cost, {place for place, piece in enumerate(world) if piece in found}


class OpenTest:
    """A `Test` for evidence that no simpler form was found for."""

    def __init__(self, trial: Trial) -> None:
        self._trial, self.tokens = trial, [trial.tokens[place] for place in trial.read]
        self._costs: dict[tuple[int, ...], int] = {}

    def cost(self, faces: tuple[int, ...]) -> int:
        if faces not in self._costs:
            if len(self._costs) >= _MOST_KEPT:
                self._costs.clear()
            self._costs[faces] = self._tried(faces)
        return self._costs[faces]

    def _tried(self, faces: tuple[int, ...]) -> int:
        trial = self._trial
        world = trial.with_faces(trial.sorted, trial.read, lambda at, face: face == faces[at])
        try:
            cost, read = trial.run(world or trial.sorted)
        except Unusable:
            return 0
        return cost if world and read.issubset(trial.read) else 0
