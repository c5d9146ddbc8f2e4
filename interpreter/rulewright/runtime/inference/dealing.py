"""Deals one world after another, on either back end."""

from __future__ import annotations

from typing import NamedTuple

from rulewright.language.portable import copied, filled, portable
from rulewright.language.slots import FRAME, Slots
from rulewright.language.streams import below, fresh_seed, pick, shuffle
from rulewright.runtime.imagined import ImaginedGame
from rulewright.runtime.inference.chain import Chain, Tests, Worlds, advance, chain_over
from rulewright.runtime.inference.templates import StateTemplate, fill, guess_counters

_TRIES = 200  # at a deal that keeps to the invariants
MISFITS, _HAS_GIVEN_UP = range(2)


class DeckGuess(NamedTuple):
    cards: list[list[int]]  # by wild label
    boxed: list[int]  # the cards that are left over


class Deals(NamedTuple):
    """All that a seat may know of a state. The template's places are each kind of token's, and then the box's."""

    template: StateTemplate
    worlds: Worlds
    kinds: list[list[int]]
    stock: list[list[int]]  # by label, the pieces that are hidden
    decks: list[DeckGuess]  # some to pick from
    drawn: list[list[int]]  # the labels of some worlds to pick from, if there is evidence that only Python can try
    misfits: int  # how many of those are only the nearest that was found
    is_checked: bool  # whether the invariants read anything that is dealt or guessed


class Dealer(NamedTuple):
    deals: Deals
    chain: Chain
    marks: list[int]


@portable
def no_cost(labels: list[int]) -> int:
    return 0


class NoTests:
    cost = staticmethod(no_cost)


NO_TESTS: Tests = NoTests()


@portable
def dealer_of(deals: Deals) -> Dealer:
    dealer = Dealer(deals, chain_over(deals.worlds, NO_TESTS), filled(2, 0))
    dealer.marks[MISFITS] = deals.misfits
    return dealer


@portable
def deal(s: Slots, game: ImaginedGame, dealer: Dealer, streams: list[int]) -> list[int]:
    """Gives, for each true piece, the one that is in its place. If nothing better is found, there may be no moves."""
    deals: Deals = dealer.deals
    left = _TRIES if dealer.marks[_HAS_GIVEN_UP] == 0 else 4
    while True:
        new = fill(s, deals.template, _pieces(deals, _next_world(dealer, streams), streams))
        guess_counters(s, deals.template, new, streams)
        game.begin(s, fresh_seed(streams, 0))
        if s[FRAME] is None or (game.try_listing(s) and (not deals.is_checked or game.holds(s))):
            return new
        left -= 1
        if left == 0:
            dealer.marks[MISFITS] += 1
            dealer.marks[_HAS_GIVEN_UP] = 1
            return new


@portable
def _next_world(dealer: Dealer, streams: list[int]) -> list[int]:
    if len(dealer.deals.drawn) > 0:
        return dealer.deals.drawn[below(streams, 0, len(dealer.deals.drawn))]
    if not advance(dealer.chain, NO_TESTS, streams):
        dealer.marks[MISFITS] += 1
    return dealer.chain.labels


@portable
def _pieces(deals: Deals, labels: list[int], streams: list[int]) -> list[int]:
    decks = deals.decks[pick(streams, 0, len(deals.decks))]
    wild: list[list[int]] = []
    for cards in decks.cards:
        wild.append(_shuffled(cards, streams))
    used = filled(len(deals.stock), 0)
    pieces: list[int] = []
    for kind in deals.kinds:
        for token in _shuffled(kind, streams):
            label = labels[token]
            pieces.append(wild[label][used[label]] if label < len(wild) else deals.stock[label][used[label]])
            used[label] += 1
    pieces.extend(decks.boxed)
    return pieces


@portable
def _shuffled(items: list[int], streams: list[int]) -> list[int]:
    found: list[int] = copied(items)
    shuffle(streams, 0, found)
    return found
