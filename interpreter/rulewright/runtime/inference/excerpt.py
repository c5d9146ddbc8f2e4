"""Cuts out of a lineage the part that bears on the pieces that are hidden now, in the form that a chain takes."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from rulewright.runtime.inference.chain import Constraint, Term, Worlds
from rulewright.runtime.inference.lineage import Lineage, Test, Tie
from rulewright.runtime.inference.paths import NOWHERE, OPEN, SEEN, Paths

_MOST_TOKENS = 240  # beside those that are hidden now. Older mixes are taken to have mixed everything
_MOST_TESTS = 12
_STEPS_A_MOVER, _PATIENCE = 4, 192
_MOST_TESTED_STEPS = 6_000  # for one world, as a test is slow


class Excerpt:
    """Its tokens and labels are numbered afresh. A label stands for a face in one pool, and wild ones come first."""

    def __init__(self, lineage: Lineage) -> None:
        self._lineage, self._live = lineage, sorted(lineage.token_at.values())
        paths, pool = lineage.paths, lineage.pool
        tokens = self._relevant()
        cut = len(tokens) - len(self._live) - _MOST_TOKENS
        self._oldest = lineage.siblings[tokens[cut]].start if cut > 0 else 0
        tokens = [one for one in tokens if paths.ends[one] >= self._oldest and not self._is_settled(one)]
        self.number = {token: at for at, token in enumerate(tokens)}
        found = dict.fromkeys([(pool[token], paths.labels[token]) for token in tokens])
        self.labels = sorted(found, key=lambda pair: pair[1] >= 0)
        self.tests = [test for test in lineage.tests if self._holds(test.tokens)][-_MOST_TESTS:]
        kinds: dict[Hashable, list[int]] = {}
        for token in self._live:
            kinds.setdefault((self._source_of(token), lineage.bans[token], lineage.roles[token]), []).append(token)
        self.kinds = list(kinds.values())  # of the tokens that are hidden now, by their old numbers
        self.worlds = self._worlds(tokens)
        self.leaves_unexplained = not set(self._live).isdisjoint(lineage.unexplained)

    def cost(self, labels: list[int]) -> int:
        """Of the tests, in a world."""
        number, faces, seen = self.number, self.labels, self._lineage.paths.labels
        return sum(
            test.cost(tuple([faces[labels[number[one]]][1] if one in number else seen[one] for one in test.tokens]))
            for test in self.tests
        )

    def _relevant(self) -> list[int]:
        """The tokens of the pools that have hidden pieces, and of those that evidence ties to them."""
        lineage = self._lineage
        pools = {lineage.pool[token] for token in self._live}
        evidence: list[Tie | Test] = [*lineage.ties, *lineage.tests]
        ties = [{lineage.pool[one] for one in tie.tokens if not self._is_fixed(one)} for tie in evidence]
        while more := {pool for tie in ties if tie & pools for pool in tie} - pools:
            pools |= more
        return sorted(token for pool in pools for token in lineage.members[pool])

    def _is_fixed(self, token: int) -> bool:
        return self._lineage.paths.ends[token] == SEEN

    def _is_settled(self, token: int) -> bool:
        """Whether it has been seen, and no path runs into it."""
        return self._is_fixed(token) and (token < self._oldest or self._lineage.paths.back[token] == NOWHERE)

    def _source_of(self, token: int) -> int:
        """What its siblings have in common."""
        return -1 - self._lineage.pool[token] if token < self._oldest else self._lineage.siblings[token].start

    def _holds(self, tokens: Sequence[int]) -> bool:
        """Whether evidence on these tokens can still be used, and still says anything."""
        unseen = [token for token in tokens if not self._is_fixed(token)]
        return bool(unseen) and all(token in self.number for token in unseen)

    def _worlds(self, tokens: list[int]) -> Worlds:
        lineage, number, old = self._lineage, self.number, self._lineage.paths
        label = {pair: at for at, pair in enumerate(self.labels)}
        paths = Paths(
            [label[lineage.pool[token], old.labels[token]] for token in tokens],
            [number[old.onward[token]] if old.ends[token] < OPEN else NOWHERE for token in tokens],
            [number.get(old.back[token], NOWHERE) for token in tokens],
            [old.ends[token] for token in tokens],
        )
        sources, groups = list(map(self._source_of, tokens)), dict[int, list[int]]()
        for at, source in enumerate(sources):
            groups.setdefault(source, []).append(at)
        # Pieces of one kind are shuffled as they are dealt, so it is no use to exchange two of them.
        largest = {self._source_of(kind[0]): kind for kind in sorted(self.kinds, key=len)}
        idle = {token for kind in largest.values() for token in kind}
        movers = [at for at, token in enumerate(tokens) if token not in idle and len(groups[sources[at]]) > 1]
        tested = {token for test in self.tests for token in test.tokens}
        constraints, terms = self._constraints(tokens)
        stride = _STEPS_A_MOVER * len(movers)
        patience = min(_PATIENCE, _MOST_TESTED_STEPS // stride) if tested and stride else _PATIENCE if stride else 1
        siblings, is_tested = [groups[source] for source in sources], [token in tested for token in tokens]
        return Worlds(paths, siblings, movers, constraints, terms, is_tested, stride, max(patience, 1))

    def _constraints(self, tokens: list[int]) -> tuple[list[Constraint], list[list[Term]]]:
        lineage, faces = self._lineage, [face for _, face in self.labels]
        constraints: list[Constraint] = []
        terms: list[list[Term]] = [[] for _ in tokens]
        for_bans: dict[frozenset[int], Term] = {}
        for at, token in enumerate(tokens):
            if (banned := lineage.bans[token]) and not self._is_fixed(token):
                if banned not in for_bans:
                    for_bans[banned] = Term(len(constraints), 1)
                    constraints.append(Constraint([int(face in banned) for face in faces], 0, 0, 1, []))
                terms[at].append(for_bans[banned])
        for tied, times, (by_face, low, high, unit, costs) in lineage.ties:
            if self._holds(tied):
                settled = 0
                for token, multiple in zip(tied, times, strict=True):
                    if token in self.number:
                        terms[self.number[token]].append(Term(len(constraints), multiple))
                    else:
                        settled += multiple * by_face[lineage.paths.labels[token]]
                weights = [by_face[face] if 0 <= face < len(by_face) else 0 for face in faces]
                constraints.append(Constraint(weights, low - settled, high - settled, unit, costs[settled:]))
        return constraints, terms
