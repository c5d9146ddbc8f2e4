"""What one seat remembers of hidden pieces: their tokens through every mix, and what it has learnt of each.

It keeps one world that agrees with all the faces that have shown. That world is made up, and owes nothing to the true
one. As in `Knowledge`, a hidden piece's number stands only for its place.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from typing import NamedTuple, Protocol

from rulewright.language.slots import WHERE, Slots
from rulewright.language.streams import below, seeded_stream
from rulewright.runtime.facts import Fact
from rulewright.runtime.inference.chain import Constraint
from rulewright.runtime.inference.paths import NOWHERE, OPEN, SEEN, Paths, exchange, parting
from rulewright.runtime.journal import Confused, Happening, Seen, Told
from rulewright.runtime.knowledge import Knowledge
from rulewright.runtime.table import Table, mask_of, numbers_in

_WANDERS, _WANDERING_TOKENS = 24, 200


class LostTrack(Exception):
    """No world was found that agrees with what has shown."""


class Tie(NamedTuple):
    """A constraint on several tokens, whose weights go by face."""

    tokens: list[int]
    times: list[int]  # by token
    constraint: Constraint


class Test(Protocol):
    """Evidence that can only be tried."""

    tokens: list[int]

    def cost(self, faces: tuple[int, ...]) -> int:
        """0 if the tokens may have those faces."""


class Lineage:
    """A label is a face. A secret deck's card that has not been met has its seat's *wild* label, below 0."""

    def __init__(self, table: Table, s: Slots, known: Knowledge) -> None:
        """With no more than is known in that state."""
        self.table = table
        self.token_at: dict[int, int] = {}  # by hidden piece
        self.paths = Paths([], [], [], [])
        # By token. A pool is known by one of its tokens, and has all whose labels could ever be exchanged.
        self.siblings: list[range] = []
        self.pool: list[int] = []
        self.bans: list[frozenset[int]] = []  # the faces that it can't have
        self.roles: list[tuple[Hashable, ...]] = []  # its part in each tie and test that it is in
        self.members: dict[int, list[int]] = {}  # by pool
        self.ties: list[Tie] = []
        self.tests: list[Test] = []
        self.unexplained: list[int] = []  # tokens of which something is known that no world was found to fit
        self._streams = [seeded_stream(0)]

        def place(piece: int) -> tuple[int, int]:
            zone = s[WHERE + piece]
            return zone, s[zone].index(piece) if table.ordered[zone] else 0

        pools = [sorted(numbers_in(pool), key=place) for pool in known.pools]
        labelled = [(sorted([self.label_of(piece, known) for piece in pool]), pool) for pool in pools]
        for labels, pool in sorted(labelled, key=lambda pair: (pair[0], list(map(place, pair[1])))):
            self.token_at.update(zip(pool, self._source(labels), strict=True))
        self._tell(known.facts)

    def copy(self) -> Lineage:
        other = copy(self)
        vars(other).update((name, copy(held)) for name, held in vars(self).items() if isinstance(held, list | dict))
        other.paths = Paths(*(some[:] for some in self.paths))
        return other

    def label_of(self, piece: int, known: Knowledge) -> int:
        return (
            -1 - (self.table.ruleset.pieces[piece].owner or 0) if known.unmet >> piece & 1 else self.table.faces[piece]
        )

    def kind_of(self, token: int) -> Hashable:
        """Equal for hidden tokens of which the seat knows just the same."""
        return self.siblings[token].start, self.bans[token], self.roles[token]

    # What happens

    def follow(self, happening: Happening) -> None:
        match happening:
            case Confused(placed, among):
                self.mix(placed, numbers_in(among))
            case Told(facts):
                self._tell(facts)
            case Seen(piece, _, before, after) if twin := after.hidden & ~before.hidden:  # it is one that was known
                self.token_at[twin.bit_length() - 1] = self.token_at.pop(piece)
            case Seen(piece, among, before) if not before.knows(piece):
                alike = self.table.twins[self.table.faces[piece]] | before.unmet
                if among:
                    self.mix([piece], numbers_in(among & sum(pool for pool in before.pools if pool & alike)))
                self._reveal(piece)

    def mix(self, placed: Sequence[int], among: Iterable[int]) -> None:
        """The pieces change places unseen. Those that are `placed` can be told from the rest, and from each other."""
        pieces = list(dict.fromkeys([*placed, *among]))
        tokens = sorted([self.token_at[piece] for piece in pieces if piece in self.token_at])
        faces = sorted([self.table.faces[piece] for piece in pieces if piece not in self.token_at])
        if faces or len(set(map(self.kind_of, tokens))) > 1:
            tokens = list(self._mixed(tokens, faces))
        self.token_at.update(zip(pieces, tokens, strict=True))

    def _mixed(self, tokens: list[int], known_faces: list[int]) -> range:
        paths, pools = self.paths, {self.pool[token] for token in tokens}
        if len(tokens) == sum(self.pool[token] in pools for token in self.token_at.values()):
            # Whole pools are mixed, so nothing that went before has any bearing on what comes of it.
            return self._source(sorted([paths.labels[token] for token in tokens] + known_faces))
        tokens = tokens + [self._source([face])[0] for face in known_faces]
        made = self._source([paths.labels[token] for token in tokens])
        for old, new in zip(tokens, made, strict=True):
            paths.onward[old], paths.back[new], paths.ends[old] = new, old, made.start
        first, *others = sorted({self.pool[token] for token in (*tokens, made.start)})
        joining = [token for other in others for token in self.members.pop(other)]
        self.members[first] = sorted(self.members[first] + joining)
        for token in joining:
            self.pool[token] = first
        return made

    def _source(self, labels: list[int]) -> range:
        paths, count = self.paths, len(labels)
        made = range(len(paths.labels), len(paths.labels) + count)
        paths.labels.extend(labels)
        for by_token, value in (
            (paths.onward, NOWHERE),
            (paths.back, NOWHERE),
            (paths.ends, OPEN),
            (self.pool, made.start),
        ):
            by_token.extend([value] * count)
        self.siblings += [made] * count
        self.bans += [frozenset()] * count
        self.roles += [()] * count
        self.members[made.start] = list(made)
        return made

    def _reveal(self, piece: int) -> None:
        paths, face, token = self.paths, self.table.faces[piece], self.token_at[piece]
        is_met = any(paths.labels[one] == face and self.pool[one] == self.pool[token] for one in self.token_at.values())
        self._route(token, face if is_met else -1 - (self.table.ruleset.pieces[piece].owner or 0))
        paths.ends[self.token_at.pop(piece)] = SEEN
        while token != NOWHERE:
            paths.labels[token], token = face, paths.back[token]

    def _route(self, token: int, label: int) -> None:
        """Changes the world so that the token has that label."""
        paths = self.paths
        for _ in range(_WANDERS):
            earlier = token
            while earlier != NOWHERE and paths.labels[token] != label:
                for other in self.siblings[earlier]:
                    if paths.labels[other] == label and self._is_open(other):
                        exchange(paths, earlier, other, OPEN)
                        return
                earlier = paths.back[earlier]
            if paths.labels[token] == label:
                return
            self._wander(self.members[self.pool[token]][-_WANDERING_TOKENS:])
        raise LostTrack

    def _is_open(self, token: int) -> bool:
        paths = self.paths
        while paths.ends[token] < OPEN:
            token = paths.onward[token]
        return paths.ends[token] == OPEN

    def _wander(self, tokens: list[int]) -> None:
        for one in tokens:
            other = self.siblings[one][below(self._streams, 0, len(self.siblings[one]))]
            if one != other and (until := parting(self.paths, one, other, self._streams)) != NOWHERE:
                exchange(self.paths, one, other, until)

    # What is learnt

    def _tell(self, facts: Iterable[Fact]) -> None:
        hidden = mask_of(self.token_at)
        for fact in (one.without(one.places & ~hidden) for one in facts):
            tokens, answers = sorted([self.token_at[piece] for piece in numbers_in(fact.places)]), fact.question.answers
            least, most = fact.extremes
            if len(tokens) == 1 or (tokens and (fact.high <= least or fact.low >= most)):  # then it is true of each
                low, high = fact.low - most + fact.question.most, fact.high - least + fact.question.least
                faces = frozenset(face for face, answer in enumerate(answers) if not low <= answer <= high)
                for token in tokens:
                    self.bans[token] |= faces
            elif tokens:
                counted = Constraint(
                    list(answers), fact.low, fact.high, fact.question.most - fact.question.least or 1, []
                )
                self.add_tie(Tie(tokens, [1] * len(tokens), counted), [None] * len(tokens))

    def add_tie(self, tie: Tie, roles: Iterable[Hashable]) -> None:
        """Tokens that have the same role may be exchanged without changing its cost."""
        self.ties.append(tie)
        self._cast(tie.tokens, roles)

    def add_test(self, test: Test, roles: Iterable[Hashable]) -> None:
        self.tests.append(test)
        self._cast(test.tokens, roles)

    def _cast(self, tokens: list[int], roles: Iterable[Hashable]) -> None:
        for token, role in zip(tokens, roles, strict=True):
            self.roles[token] += ((len(self.ties) + len(self.tests), role),)
