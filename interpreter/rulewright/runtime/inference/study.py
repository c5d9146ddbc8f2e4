"""Finds out what a piece of evidence says, by trying it, and keeps that in the simplest form that holds it.

Most says nothing, or only that some places can't have some faces, or that one of them must have one.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from itertools import chain
from random import Random
from typing import Any

from rulewright.runtime.inference.chain import Constraint
from rulewright.runtime.inference.lineage import Lineage, Tie
from rulewright.runtime.inference.tables import fields_of, tabulated
from rulewright.runtime.inference.trials import OpenTest, Trial, World

Bans = dict[Hashable, set[int]]  # by role, the faces that it can't have
_GLANCES = 2  # at random worlds, beside those that try every face
_PROBES, _MOST_DRAWS, _MOST_WINDOWS = 12, 80, 60
_MOST_ROLES = 6  # that are each tried as the one that matters
_CLIMBS, _CHECKS, _PASSES = 400, 5, 4


class Study:
    """It makes the same tries whatever the truth is."""

    def __init__(self, trial: Trial, lineage: Lineage) -> None:
        self._trial, self._lineage, self._random = trial, lineage, Random(0)
        self._ruleset = lineage.table.ruleset
        self._tried: list[tuple[World, int]] = []

    def learn(self, only_bans: bool = False) -> bool:
        """Adds it to the lineage, and says whether it has. It may raise Unusable."""
        trial, lineage = self._trial, self._lineage
        if not self._says_anything():
            return True
        if (fitting := self._fitting()) is None:
            if not (only_bans or trial.reads_secrets):
                lineage.unexplained += [trial.tokens[place] for place in trial.read]
            return not only_bans
        read, bans = trial.read, self._learnt(fitting)
        if self._is_borne_out(bans, fitting) and trial.read == read:
            for place in read:
                lineage.bans[trial.tokens[place]] |= bans[trial.roles[place]]
            return True
        if not only_bans:
            self._tie(list(bans))
        return not only_bans

    def _tie(self, roles: list[Hashable]) -> None:
        """Keeps it as a count or a table, which native code can hold to, or else as a test."""
        trial, lineage = self._trial, self._lineage
        by_role = [[one for one in trial.read if trial.roles[one] == role] for role in roles]
        for places in (trial.read, *by_role[: _MOST_ROLES * (len(by_role) > 1)]):
            if need := self._need(places):
                lineage.add_tie(need, [None] * len(need.tokens))
                return
        if table := tabulated(trial, self._ruleset, self._tried, self._random):
            lineage.add_tie(*table)
        else:
            lineage.add_test(OpenTest(trial), [trial.roles[place] for place in trial.read])

    def _says_anything(self) -> bool:
        """Beyond the bans that are known already."""
        trial, random = self._trial, self._random
        trial.cost(trial.shuffled(random))
        windows = self._windows(trial.faces.__getitem__, by_value=False)
        glances = (trial.shuffled(random) for _ in range(_GLANCES))
        worlds = chain(windows, glances, self._each_choice()) if trial.read else ()
        return any(self._cost(trial.within_bans(world, trial.read, random)) for world in worlds)

    def _each_choice(self) -> Iterator[World]:
        """Worlds with every face in turn in the place of a piece that was chosen."""
        trial = self._trial
        for place in [one for one in trial.chosen if one in trial.read][:1]:
            world = trial.shuffled(self._random)
            for other in {trial.faces[world[other]]: other for other in trial.pool_of[place]}.values():
                yield _swapped(world, place, other)

    def _draws(self) -> Iterator[World]:
        for _ in range(_MOST_DRAWS):
            if self._trial.tries < _PROBES:
                yield self._trial.shuffled(self._random)

    def _cost(self, world: World) -> int:
        cost = self._trial.cost(world)
        self._tried.append((world, cost))
        return cost

    def _windows(self, key: Callable[[int], Any], by_value: bool) -> Iterator[World]:
        """Worlds in which the places that are read have pieces that sort together. They cover every face."""
        trial = self._trial
        for pool in trial.pools:
            pieces, start = sorted([trial.sorted[place] for place in pool], key=key), 0
            for _ in range(_MOST_WINDOWS):
                read = set(trial.read).intersection(pool)  # it may grow
                if not read or start >= len(pool):
                    break
                world, places = trial.sorted[:], sorted(pool, key=read.__contains__, reverse=True)
                for place, piece in zip(places, pieces[start:] + pieces[:start], strict=True):
                    world[place] = piece
                yield world
                start += 1 if by_value else len(read)
                while (
                    (by_value or len(read) == 1) and start < len(pool) and key(pieces[start]) == key(pieces[start - 1])
                ):
                    start += 1

    def _fitting(self) -> World | None:
        """Any world that fits."""
        trial, random = self._trial, self._random
        for world in self._draws():
            self._cost(world)
        world, cost = min(self._tried, key=lambda pair: pair[1])
        for values in fields_of(trial, self._ruleset) if cost else ():
            windows = self._windows(values.__getitem__, by_value=True)
            if found := next((one for one in windows if not self._cost(one)), None):
                return found
        for _ in range(_CLIMBS if cost else 0):
            place = random.choice(trial.read)
            other = _swapped(world, place, random.choice(trial.pool_of[place]))
            if (other_cost := trial.cost(other)) <= cost:
                world, cost = other, other_cost
            if not cost:
                break
        self._tried.append((world, cost))
        return None if cost else world

    def _learnt(self, fitting: World) -> Bans:
        """Puts each face in turn in a place of each role.

        To take the face from another place that is read changes two things at once. So if that fails, it proves a ban
        only once the other change is known to be allowed.
        """
        trial, faces, roles = self._trial, self._trial.faces, self._trial.roles
        allowed = {(roles[at], faces[world[at]]) for world, cost in self._tried if not cost for at in trial.read}
        allowed |= {(roles[at], faces[fitting[at]]) for at in trial.read}
        bans: Bans = {roles[place]: set() for place in trial.read}
        world, read = fitting, set(trial.read)
        for _ in range(_PASSES):
            for role, place in {roles[place]: place for place in sorted(read)}.items():
                for other in sorted(trial.pool_of[place], key=read.__contains__):
                    face, back = faces[world[other]], (roles[other], faces[world[place]])
                    if (role, face) in allowed or face in bans[role] or back[1] in bans.get(back[0], ()):
                        continue
                    if not self._cost(_swapped(world, place, other)):
                        allowed.update([(role, face), back])
                    elif other not in read or back in allowed:
                        bans[role].add(face)
            moved = self._wandered(world, lambda role, face: role not in bans or (role, face) in allowed)
            world = world if trial.cost(moved) else moved
        return bans

    def _need(self, read: list[int]) -> Tie | None:
        """That at least one of those places has one of some faces, if that is all that it says."""
        trial, faces, all_read = self._trial, self._trial.faces, self._trial.read
        failing = [world for world, cost in self._tried if cost]
        useless = {faces[world[place]] for world in failing for place in read}
        useful, world = set[int](), failing[0]

        def agrees(world: World, cost: int) -> bool:
            return bool(cost) == useful.isdisjoint([faces[world[place]] for place in read])

        if any(not cost and useless.issuperset([faces[one[place]] for place in read]) for one, cost in self._tried):
            return None
        for place in {trial.pool_of[place][0]: place for place in read}.values():
            for other in trial.pool_of[place]:
                if (face := faces[world[other]]) not in useless | useful:
                    (useless if self._cost(_swapped(world, place, other)) else useful).add(face)
        for _ in range(_CHECKS):
            self._cost(trial.shuffled(self._random))
        if trial.read != all_read or not all(agrees(*pair) for pair in self._tried):
            return None
        weights = [int(face in useful) for face in range(len(faces))]
        return Tie([trial.tokens[place] for place in read], [1] * len(read), Constraint(weights, 1, len(read), 1, []))

    def _is_borne_out(self, bans: Bans, fitting: World) -> bool:
        trial, faces, roles = self._trial, self._trial.faces, self._trial.roles

        def is_allowed(role: Hashable, face: int) -> bool:
            return face not in bans.get(role, ())

        def agrees(world: World, cost: int) -> bool:
            return bool(cost) != all(is_allowed(roles[place], faces[world[place]]) for place in trial.read)

        if not all(agrees(*pair) for pair in self._tried):
            return False
        world = fitting
        for _ in range(_CHECKS):
            world, place = self._wandered(world, is_allowed), self._random.choice(trial.read)
            banned = [other for other in trial.pool_of[place] if not is_allowed(roles[place], faces[world[other]])]
            broken = _swapped(world, place, self._random.choice(banned or [place]))
            if not (agrees(world, self._cost(world)) and agrees(broken, self._cost(broken))):
                return False
        return True

    def _wandered(self, start: World, is_allowed: Callable[[Hashable, int], bool]) -> World:
        trial, faces, roles, world = self._trial, self._trial.faces, self._trial.roles, start[:]
        for place in trial.read * 3:
            pool = trial.pool_of[place]
            other = pool[int(self._random.random() * len(pool))]
            if is_allowed(roles[place], faces[world[other]]) and is_allowed(roles[other], faces[world[place]]):
                world[place], world[other] = world[other], world[place]
        return world


def _swapped(world: World, one: int, other: int) -> World:
    found = world[:]
    found[one], found[other] = found[other], found[one]
    return found
