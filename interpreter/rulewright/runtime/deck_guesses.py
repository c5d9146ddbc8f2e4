"""Keeps the seats' deck lists from each other, and guesses at one from the cards met so far and what is public."""

from __future__ import annotations

from collections import Counter
from random import Random

from rulewright.language.slots import WHERE, Slots
from rulewright.model.decks import meets
from rulewright.model.ruleset import Decks
from rulewright.runtime.knowledge import Knowledge
from rulewright.runtime.table import Table, mask_of, numbers_in

_TRIES = 8  # at a legal deck. None may be possible, and a search can't wait long
_ODDS_OF_A_STRAY = 0.05  # how much less likely a ready deck is for each card that was met and isn't in it


def with_decks_unknown(table: Table, s: Slots, viewer: int, known: Knowledge) -> Knowledge:
    """What the viewer knows at the start: nothing of the cards that others brought, but those in sight."""
    decks = table.ruleset.decks
    if not decks or decks.is_open:
        return known
    for seat in (seat for seat in range(table.ruleset.seats) if seat != viewer):
        unseen = [
            number
            for number in numbers_in(table.cards_of[seat])
            if not table.sees(s, viewer, number) and not table.ruleset.pieces[number].is_spare
        ]
        known = known.confuse(mask_of(number for number in unseen if s[WHERE + number] not in table.boxes))
        known = known._replace(unmet=known.unmet | mask_of(unseen))
    return known


def as_owner_knows(table: Table, seat: int, public: Knowledge, seen: int) -> Knowledge:
    """A seat knows its own list, and has met the cards that it sees."""
    return public._replace(unmet=public.unmet & ~table.cards_of[seat] & ~seen)


class DeckGuesser:
    """Replaces the cards that a viewer hasn't met. How many there are is all that it takes from the true ones."""

    def __init__(self, table: Table, known: Knowledge) -> None:
        decks = table.ruleset.decks
        assert decks
        self._known = known
        self._unknown = known.unmet & known.hidden
        self._seats = [
            _OneDeck(table, decks, seat, known) for seat, cards in enumerate(table.cards_of) if cards & self._unknown
        ]

    def guess(self, random: Random) -> dict[int, int]:
        """For each true piece that the guess has no use for, one from the box to stand in for it."""
        replaced: dict[int, int] = {}
        for deck in self._seats:
            guessed = deck.guess(random)
            replaced.update(zip(sorted(deck.unknown - guessed), sorted(guessed - deck.unknown), strict=True))
        return replaced

    def known(self, deal: dict[int, int], public: Knowledge) -> tuple[Knowledge, Knowledge]:
        """What the viewer and an onlooker know in a sample, whose pools hold the cards that were guessed."""

        def in_sample(known: Knowledge) -> Knowledge:
            pools = tuple(
                mask_of([deal.get(piece, piece) for piece in numbers_in(pool)]) if pool & self._unknown else pool
                for pool in known.pools
            )
            return known._replace(hidden=sum(pools), pools=pools)

        return in_sample(self._known), in_sample(public)._replace(unmet=public.unmet | self._known.unmet)


class _OneDeck:
    """One seat's deck, as another can guess it."""

    def __init__(self, table: Table, decks: Decks, seat: int, known: Knowledge) -> None:
        self._rules = decks.rules
        self.unknown = set(numbers_in(table.cards_of[seat] & known.unmet & known.hidden))
        self._free: dict[str, list[int]] = {}  # by row, the pieces that a guess may use
        met: Counter[str] = Counter()
        for number in numbers_in(table.cards_of[seat]):
            piece = table.ruleset.pieces[number]
            met[piece.row] += not piece.is_spare
            if known.unmet >> number & 1:
                met[piece.row] -= 1
                self._free.setdefault(piece.row, []).append(number)
        self._met = +met
        self._stock = Counter({row: decks.stock(seat, row) for row in self._free}) - self._met
        lists = [Counter(deck.cards) for deck in decks.guesses[seat]]
        strays = [(self._met - cards).total() for cards in lists]
        self._weights = [_ODDS_OF_A_STRAY ** min(count - min(strays), 50) for count in strays]
        self._rests = [list((cards - self._met).elements()) for cards in lists]
        self._fits = [
            not count and len(rest) == len(self.unknown) for count, rest in zip(strays, self._rests, strict=True)
        ]

    def guess(self, random: Random) -> set[int]:
        for _ in range(_TRIES):
            (at,) = random.choices(range(len(self._rests)), self._weights)
            rows = Counter(self._rests[at]) if self._fits[at] else self._filled(self._rests[at], random)
            if self._fits[at] or meets(self._rules, rows + self._met):
                break
        return {piece for row, count in rows.items() for piece in self._free[row][:count]}

    def _filled(self, rest: list[str], random: Random) -> Counter[str]:
        """The rest of a ready deck, cut down or made up to the number of unknown cards."""
        wanted = len(self.unknown)
        rows = Counter(random.sample(rest, min(wanted, len(rest))))
        # The stock can run short only if a position has taken cards from it.
        for source in (self._stock, Counter({row: len(pieces) for row, pieces in self._free.items()})):
            if missing := wanted - rows.total():
                left = list((source - rows).elements())
                rows.update(random.sample(left, min(missing, len(left))))
        return rows
