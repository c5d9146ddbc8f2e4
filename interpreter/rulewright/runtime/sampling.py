"""Deals a full state that one viewer can't tell from the true one, from nothing but what that viewer knows."""

from __future__ import annotations

from random import Random
from typing import Any

from rulewright import limits
from rulewright.compiler.lowering import GIVEN
from rulewright.language import slots
from rulewright.language.slots import WHERE, Slots
from rulewright.model.ruleset import Invariant
from rulewright.problems import Problem, RuleError
from rulewright.runtime.alike import BLIND
from rulewright.runtime.deck_guesses import DeckGuesser, as_owner_knows
from rulewright.runtime.engine import Engine
from rulewright.runtime.knowledge import Knowledge
from rulewright.runtime.references import Renumbering
from rulewright.runtime.table import mask_of, numbers_in

_TRIES_AT_ONE_PLACE = 500


def public_opening(engine: Engine, seed: int) -> Slots:
    """A table to play a trial game from. Lists that are secret are guessed at."""
    s, onlooker = engine.forward_model().opening(seed), engine.checked.table.onlooker
    if s[slots.KNOWN][onlooker].unmet:
        s = Sampler(engine, s, onlooker).sample(Random(seed))
    return s


class Sampler:
    """Works out once what the viewer doesn't know, and then deals any number of samples.

    A hidden piece's true number stands only for its place. A deal says which piece goes in each such place.
    """

    def __init__(self, engine: Engine, s: Slots, viewer: int) -> None:
        engine.witnessed.catch_up(s)
        self.engine, self.table, self.viewer, self.opening = engine, engine.checked.table, viewer, engine.opening
        self.model = engine.forward_model()
        self.s = s[:]
        self.s[slots.LOG] = self.s[slots.OBSERVER] = None
        self.knowledge: Knowledge = s[slots.KNOWN][viewer]
        self.pools = self._places_by_pool()
        self.pool_of = {place: pool for pool in self.pools for place in pool}
        self.zones = list(dict.fromkeys(s[WHERE + place] for place in self.pool_of))
        table = self.table
        self.guesser = DeckGuesser(table, self.knowledge) if self.knowledge.unmet & self.knowledge.hidden else None
        if self.guesser:
            self.zones += table.boxes.difference(self.zones)
        self.unread = [
            piece
            for component in engine.checked.ruleset.components.values()
            if any(counter.seen_by != "everyone" for counter in table.counters_on[component.name])
            for piece in component.pieces
            if not engine.checked.can_read(s, viewer, piece)
        ]
        if engine.checked.ruleset.decks:  # the order of the true pieces would tell of the lists
            order = {place: at for at, place in enumerate(self.pool_of)}
            self.unread.sort(key=lambda piece: (order.get(piece, -1), s[WHERE + piece]))
        self.secret_slots = [
            slot
            for counter in engine.checked.ruleset.counters
            for slot in (counter.slots if counter.range and not (counter.per and counter.per.kind == "piece") else ())
            if not table.sees_counter(viewer, counter, slot - counter.base)
        ]
        # The others are taken to know what is public and what they can see.
        self.public: Knowledge = s[slots.KNOWN][table.onlooker]
        for pool in self.knowledge.pools:
            self.public = self.public.confuse(pool)
        unknown = list(numbers_in(self.public.hidden))
        self.in_sight = [[piece for piece in unknown if table.sees(s, other, piece)] for other in range(table.onlooker)]
        self._tries = 0

    def _places_by_pool(self) -> list[list[int]]:
        """In an order that doesn't depend on the true faces."""
        s, table = self.s, self.table
        mentioned: dict[int, int] = {}
        Renumbering(self.engine, lambda piece: [piece, mentioned.setdefault(piece, len(mentioned))][0]).apply(s[:])

        def place(piece: int) -> tuple[Any, ...]:
            slot = s[WHERE + piece]
            if table.ordered[slot]:
                return slot, s[slot].index(piece)
            return slot, mentioned.get(piece, -1), repr(table.marks(s, piece, public_only=True))

        pools = [sorted(numbers_in(pool), key=place) for pool in self.knowledge.pools]
        return sorted(pools, key=lambda pool: ([table.faces[p] for p in self._met(pool)], [place(p) for p in pool]))

    def _met(self, pool: list[int]) -> list[int]:
        """The pieces that the viewer knows to be in the pool, in order."""
        unmet = self.knowledge.unmet
        return sorted([piece for piece in pool if not unmet >> piece & 1] if unmet else pool)

    def sample(self, random: Random) -> Slots:
        engine = self.engine
        self._tries = 0
        failure = None
        while self._tries < limits.SAMPLE_TRIES:
            deal: dict[int, int] = {}
            guess = self.guesser.guess(random) if self.guesser else {}
            for pool in self.pools:
                faces = sorted([guess.get(piece, piece) for piece in pool] if guess else pool)
                random.shuffle(faces)
                deal.update(zip(pool, faces, strict=True))
            deal.update((new, old) for old, new in guess.items())  # the cards that were replaced go into the box
            s = self._dealt(deal, random)
            try:
                if engine.checked.ruleset.invariants and s[slots.FRAME]:
                    s = self._dealt(deal, random) if self._mend(s, deal, random) else s
                    engine.invariants.check(s)
                if self._list_moves(s, deal, random):
                    return s
            except RuleError as error:
                failure = error
            self._tries += 20
        span = failure.problem.span if failure else engine.compiled.site(self.s).span
        message = "No way was found to fill in the hidden pieces that keeps to the rules."
        hint = "Write each invariant with `for:`, so that it can be met one zone at a time."
        raise RuleError(Problem(span, "cannot-sample", message, failure.problem.message if failure else hint))

    def _dealt(self, deal: dict[int, int], random: Random) -> Slots:
        old, table, ruleset = self.s, self.table, self.engine.checked.ruleset
        s = old[:]
        for slot in self.zones:
            pieces = s[slot] = [deal.get(piece, piece) for piece in old[slot]]
            if not table.ordered[slot]:
                pieces.sort()
        for base in filter(None, (WHERE, table.facing)):
            for place, piece in deal.items():
                s[base + piece] = old[base + place]
        for component in ruleset.components.values():
            if table.counters_on[component.name] or table.zones_on[component.name]:
                self._carry_over(s, component.name, {at: new for at, new in deal.items() if at in component.pieces})
        for place in self.unread:
            piece = deal.get(place, place)
            component = ruleset.components[ruleset.pieces[piece].component]
            for counter in table.counters_on[component.name]:
                if counter.built_in and component.sides:
                    s[counter.base + piece] = old[counter.base + place] and random.randint(1, component.sides)
                elif counter.seen_by != "everyone":
                    slot = counter.base + piece
                    s[slot] = random.choice(counter.range) if counter.range else self.opening[slot]
        for slot in self.secret_slots:
            s[slot] = random.choice(table.counter_at[slot].range)
        Renumbering(self.engine, lambda piece: deal.get(piece, piece)).apply(s)
        seen = [mask_of([deal.get(piece, piece) for piece in pieces]) for pieces in self.in_sight]
        own, public = self.guesser.known(deal, self.public) if self.guesser else (self.knowledge, self.public)
        own, public = own.dealt(deal), public.dealt(deal)
        known = [*map(public.learn, seen), public]
        if public.unmet:
            known = [as_owner_knows(table, seat, one, seen[seat]) for seat, one in enumerate(known[:-1])] + [public]
        known[self.viewer] = own
        s[slots.KNOWN], s[slots.CHANCE] = tuple(known), random.getrandbits(120) << 64
        return s

    def _carry_over(self, s: Slots, component: str, deal: dict[int, int]) -> None:
        """Public counters and attachments stay with the place."""
        zones = self.table.zones_on[component]
        for stored in (*self.table.counters_on[component], *zones):
            values = [s[stored.base + place] for place in deal]
            for piece, value in zip(deal.values(), values, strict=True):
                s[stored.base + piece] = value
        for zone in zones:
            for piece in deal.values():
                for attached in s[zone.base + piece]:
                    s[WHERE + attached] = zone.base + piece

    def _mend(self, s: Slots, deal: dict[int, int], random: Random) -> bool:
        """Deal again where an invariant fails, one place at a time. Returns whether anything changed."""
        settled: set[int] = set()
        before = self._tries
        for invariant in self.engine.checked.ruleset.invariants.values():
            for item in self.engine.evaluator.evaluate(invariant.each.among, s) if invariant.each else [None]:
                self._mend_one(s, deal, random, invariant, item, settled)
        return self._tries > before

    def _mend_one(
        self,
        s: Slots,
        deal: dict[int, int],
        random: Random,
        invariant: Invariant,
        item: Any,
        settled: set[int],
    ) -> None:
        bound = {invariant.each.local: item} if invariant.each else {}
        reads: list[int] = []
        holds = self.engine.evaluator.evaluate(invariant.condition, s, bound, reads)
        zones = {s[WHERE + read] for read in reads if read >= 0}
        places = (
            [p for pool in self.pools for p in pool if s[WHERE + deal[p]] in zones and p not in settled]
            if zones
            else []
        )
        spare = {id(pool): [p for p in pool if p not in settled] for pool in self.pools} if not holds else {}
        for _ in range(_TRIES_AT_ONE_PLACE if places else 0):
            if holds:
                break
            self._tries += 1
            for place in places:
                other = random.choice(spare[id(self.pool_of[place])])
                self._swap(s, deal[place], deal[other])
                deal[place], deal[other] = deal[other], deal[place]
            holds = self.engine.evaluator.evaluate(invariant.condition, s, bound)
        settled.update(places)

    def _swap(self, s: Slots, a: int, b: int) -> None:
        for slot in {s[WHERE + a], s[WHERE + b]}:
            s[slot] = [b if piece == a else a if piece == b else piece for piece in s[slot]]
        for base in filter(None, (WHERE, self.table.facing)):
            s[base + a], s[base + b] = s[base + b], s[base + a]

    def _list_moves(self, s: Slots, deal: dict[int, int], random: Random) -> bool:
        """List the moves, and draw the others' secret answers afresh. Returns whether everyone has a move."""
        if not s[slots.FRAME]:
            return True
        renumbering = Renumbering(self.engine, lambda piece: deal.get(piece, piece))
        answers = []
        for given in s[slots.ANSWERS]:
            player, move, frame = renumbering.value(GIVEN, given)
            if player != self.viewer:
                moves = self.model.list_moves(s, frame)
                if not moves:
                    return False
                move = random.choice(moves)
                move = random.choice(move[1]) if move[0] == BLIND else move
            answers.append((player, move, frame))
        s[slots.ANSWERS], s[slots.MOVES] = answers, self.model.list_moves(s, s[slots.FRAME])
        return bool(s[slots.MOVES])
