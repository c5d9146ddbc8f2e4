"""All that one seat may know of a state, in the form from which worlds are dealt. It is all that a bot is given."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from random import Random

from rulewright.language.slots import ANSWERS, DECISIONS, FRAME, KNOWN, SEAT, WHERE, Slots
from rulewright.language.streams import fresh_seed
from rulewright.problems import RuleError
from rulewright.runtime.deck_guesses import DeckGuesser
from rulewright.runtime.engine import Engine
from rulewright.runtime.inference.chronicles import LOCK, lineage_of
from rulewright.runtime.inference.dealing import Deals, DeckGuess
from rulewright.runtime.inference.drawing import drawn_worlds
from rulewright.runtime.inference.episodes import watched_value
from rulewright.runtime.inference.excerpt import Excerpt
from rulewright.runtime.inference.lineage import Lineage
from rulewright.runtime.inference.reasoning import Reasoner
from rulewright.runtime.inference.templates import Blanks
from rulewright.runtime.knowledge import Knowledge
from rulewright.runtime.table import numbers_in

_MOST_DECK_GUESSES = 8
_FEW_BANS = 0.02  # of the faces that a hidden piece could have


class InformationSet:
    """The states that the viewer can't tell from the true one.

    With `rewinds`, a choice that is being made together is taken back to its first answer.
    Without `infers`, the seat draws no conclusions from play.
    """

    def __init__(self, engine: Engine, s: Slots, viewer: int, rewinds: bool = False, infers: bool = True) -> None:
        table = self._table = engine.checked.table
        if table.can_hide:
            engine.witnessed.catch_up(s)
        self.known: Knowledge = s[KNOWN][viewer]
        self.guesser = DeckGuesser(table, self.known) if self.known.unmet & self.known.hidden else None
        self._blanks = Blanks(engine, rewound(s) if rewinds and s[ANSWERS] else s, viewer)
        self._is_checked = table.can_hide and self._do_invariants_read_secrets(engine, s)
        with LOCK:
            lineage, listed = lineage_of(engine, s, viewer) if infers else (Lineage(table, s, self.known), [])
            self.lineage = lineage if self._agrees(lineage) else Lineage(table, s, self.known)
            reasoner = Reasoner(engine, viewer, self.lineage.copy())
            if self._is_checked:
                reasoner.learn_from_invariants(s)
        # Whether the moves may be others in a sample.
        self.may_move_otherwise = reasoner.is_hidden_in(s, listed) or (table.can_hide and self._has_secret_counters())
        self._excerpt = Excerpt(reasoner.lineage)
        self.tokens = self._tokens_by_place(s, self.lineage)
        self._place_of = {token: place for place, token in self._tokens_by_place(s, reasoner.lineage).items()}
        self._pool_of = {place: reasoner.lineage.pool[token] for token, place in self._place_of.items()}

    def _do_invariants_read_secrets(self, engine: Engine, s: Slots) -> bool:
        reads: list[int] = []
        if engine.invariants.all_tests and s[FRAME]:
            with suppress(RuleError):
                watched_value(engine, engine.invariants.all_tests, s, reads)
        return any(read < 0 or not self.known.knows(read) for read in set(reads))

    @property
    def rests_on_inference(self) -> bool:
        """Whether a deal by plain pools would be much worse. A few faces that are ruled out don't make it so."""
        lineage, live = self.lineage, self.lineage.token_at.values()
        faces = {pool: len({lineage.paths.labels[one] for one in tokens}) for pool, tokens in lineage.members.items()}
        banned = sum(len(lineage.bans[token]) / faces[lineage.pool[token]] for token in live)
        is_tied = bool(self._excerpt.tests) or any(lineage.roles[token] for token in live)
        return is_tied or self._is_checked or banned > _FEW_BANS * len(live)

    def _has_secret_counters(self) -> bool:
        return any(counter.seen_by != "everyone" for counter in self._table.ruleset.counters)

    def _agrees(self, lineage: Lineage) -> bool:
        """Whether each of its pools has the faces that the viewer knows it to have."""
        pool, labels, known = lineage.pool, lineage.paths.labels, self.known
        true = Counter([(pool[token], lineage.label_of(piece, known)) for piece, token in lineage.token_at.items()])
        return true == Counter([(pool[token], labels[token]) for token in lineage.token_at.values()])

    def _tokens_by_place(self, s: Slots, lineage: Lineage) -> dict[int, int]:
        """In a zone that has no order, which piece has which token must not depend on their faces."""
        found, heaps = dict(lineage.token_at), dict[tuple[int, int], list[int]]()
        for piece, token in found.items():
            if not self._table.ordered[s[WHERE + piece]]:
                heaps.setdefault((s[WHERE + piece], lineage.pool[token]), []).append(piece)
        for pieces in heaps.values():
            found.update(
                zip(sorted(pieces, key=self._blanks.look_of), sorted(map(found.__getitem__, pieces)), strict=True)
            )
        return found

    def deals(self, streams: list[int], wanted: int) -> Deals:
        """Enough for about so many different worlds."""
        excerpt, known, faces = self._excerpt, self.known, self._table.faces
        places = [self._place_of[token] for kind in excerpt.kinds for token in kind]
        stock: dict[tuple[int, int], list[int]] = {label: [] for label in excerpt.labels}
        for piece in sorted(places):
            stock[self._pool_of[piece], self.lineage.label_of(piece, known) if known.unmet else faces[piece]].append(
                piece
            )
        decks, boxed = [DeckGuess([], [])], []
        if self.guesser:
            wild, random = [pieces for (_, face), pieces in stock.items() if face < 0], Random(fresh_seed(streams, 0))
            boxed = list(numbers_in(known.unmet & ~known.hidden))
            decks = [_guessed(self.guesser.guess(random), wild, boxed) for _ in range(min(wanted, _MOST_DECK_GUESSES))]
        with LOCK:
            drawn, misfits = drawn_worlds(excerpt, streams, wanted) if excerpt.tests else ([], 0)
        misfits += excerpt.leaves_unexplained
        kinds = [[excerpt.number[token] for token in kind] for kind in excerpt.kinds]
        template = self._blanks.template(places + boxed)
        return Deals(template, excerpt.worlds, kinds, list(stock.values()), decks, drawn, misfits, self._is_checked)


def rewound(s: Slots) -> Slots:
    """A choice that is being made together, taken back to its first answer."""
    earlier = s[:]
    earlier[SEAT], _, earlier[FRAME] = s[ANSWERS][0]
    earlier[DECISIONS] -= len(s[ANSWERS])
    return earlier


def _guessed(replaced: dict[int, int], wild: list[list[int]], boxed: list[int]) -> DeckGuess:
    """The cards that are replaced go into the box."""
    swapped = replaced | {new: old for old, new in replaced.items()}
    *cards, rest = (sorted([swapped.get(piece, piece) for piece in pieces]) for pieces in (*wild, boxed))
    return DeckGuess(cards, rest)
