"""Deals a full state that one viewer can't tell from the true one, from nothing but what that viewer knows."""

from __future__ import annotations

from rulewright.compiler.lowering import GIVEN
from rulewright.language import chance, slots
from rulewright.language.builtins.flow import close
from rulewright.language.slots import Slots
from rulewright.language.streams import below, fresh_seed, stream_for
from rulewright.problems import RuleError
from rulewright.runtime.alike import BLIND
from rulewright.runtime.deck_guesses import as_owner_knows
from rulewright.runtime.engine import Engine
from rulewright.runtime.imagined import imagined_in_python
from rulewright.runtime.inference.dealing import deal, dealer_of
from rulewright.runtime.information_set import InformationSet
from rulewright.runtime.knowledge import Knowledge
from rulewright.runtime.past import past_of
from rulewright.runtime.references import Renumbering
from rulewright.runtime.table import mask_of, numbers_in

_TRIES = 50  # at a world in which all who are asked have a move


def public_opening(engine: Engine, seed: int) -> Slots:
    """A table to play a trial game from. Lists that are secret are guessed at."""
    s, onlooker = engine.forward_model().opening(seed), engine.checked.table.onlooker
    if s[slots.KNOWN][onlooker].unmet:
        s = Sampler(engine, s, onlooker).sample(seed)
    return s


class Sampler:
    """Makes whole states of the worlds in an information set, with what each seat knows in them."""

    def __init__(self, engine: Engine, s: Slots, viewer: int, infers: bool = True) -> None:
        engine.witnessed.catch_up(s)
        self.engine, self.table, self.viewer, self.s = engine, engine.checked.table, viewer, s
        self._set = InformationSet(engine, s, viewer, infers=infers)

    def sample(self, seed: int | None) -> Slots:
        streams, s = [stream_for(seed, "sample")], Slots()
        dealer = dealer_of(self._set.deals(streams, 1))
        for _ in range(_TRIES):
            new = deal(s, imagined_in_python(self.engine), dealer, streams)
            if not s[slots.FRAME] or (s[slots.MOVES] and self._answer_again(s, new, streams)):
                break
        else:
            close(s)
        s[slots.CHANCE] = chance.seeded(fresh_seed(streams, 0))
        s[slots.KNOWN] = self._known({place: new[place] for place in dealer.deals.template.places})
        lineage = self._set.lineage.copy()
        lineage.token_at = {new[place]: token for place, token in self._set.tokens.items()}
        s[slots.PAST] = past_of(s)._replace(inherited=(self.viewer, lineage))
        return s

    def _known(self, dealt: dict[int, int]) -> tuple[Knowledge, ...]:
        """The others are taken to know what is public and what they can see."""
        table, own, guesser = self.table, self._set.known, self._set.guesser
        public: Knowledge = self.s[slots.KNOWN][table.onlooker]
        for pool in own.pools:
            public = public.confuse(pool)
        unknown = list(numbers_in(public.hidden))
        seen = [
            mask_of([dealt.get(piece, piece) for piece in unknown if table.sees(self.s, other, piece)])
            for other in range(table.onlooker)
        ]
        own, public = guesser.known(dealt, public) if guesser else (own, public)
        own, public = own.dealt(dealt), public.dealt(dealt)
        known = [*map(public.learn, seen), public]
        if public.unmet:
            known = [as_owner_knows(table, seat, one, seen[seat]) for seat, one in enumerate(known[:-1])] + [public]
        known[self.viewer] = own
        return tuple(known)

    def _answer_again(self, s: Slots, new: list[int], streams: list[int]) -> bool:
        """Draws the others' secret answers afresh. Says whether each of them has a move."""
        renumbering, answers = Renumbering(self.engine, new.__getitem__), []
        for given in self.s[slots.ANSWERS]:
            player, move, frame = renumbering.value(GIVEN, given)
            if player != self.viewer:
                try:
                    moves = self.engine.forward_model().list_moves(s, frame)
                except RuleError:
                    return False
                if not moves:
                    return False
                move = moves[below(streams, 0, len(moves))]
                move = move[1][below(streams, 0, len(move[1]))] if move[0] == BLIND else move
            answers.append((player, move, frame))
        s[slots.ANSWERS] = answers
        return True
