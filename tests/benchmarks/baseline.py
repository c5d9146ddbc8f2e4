"""Noble Petition written by hand in plain Python: the yardstick for the ruleset's speed, and a check on its rules."""

import random
from dataclasses import dataclass
from typing import NamedTuple

JACK, QUEEN, KING = 11, 12, 13
PILES = 5
TURN_LIMIT = 1000
COLOURS = {"clubs": "black", "diamonds": "red", "hearts": "red", "spades": "black"}


@dataclass(frozen=True, eq=False)
class Card:
    value: int | None
    suit: str | None
    colour: str | None


class Move(NamedTuple):
    action: str
    card: Card | None = None
    pile: int | None = None


class Result(NamedTuple):
    ending: str
    winners: list[int]


JOKER = Card(None, None, None)
DECK = [Card(value, suit, colour) for suit, colour in COLOURS.items() for value in range(1, 14)] + [JOKER, JOKER]


def covers(card, top):
    if card is JOKER:
        return False
    if top.value == KING:
        return True
    return card.suit == top.suit and (top.value == JACK or card.value > top.value)


class Petition:
    """One game, from the deal to the result. The players are 0 and 1, and the result names them as seats 1 and 2."""

    def __init__(self, seed, hand_size=7, draw_to_end=True, play_it_out=False):
        self.random = random.Random(seed)
        self.draw_to_end = draw_to_end
        self.play_it_out = play_it_out
        self.draw_pile = list(DECK)
        self.turn_up_circle()
        self.hands = [[self.draw_pile.pop() for _ in range(hand_size)] for _ in range(2)]
        reds = sum(pile[-1].colour == "red" for pile in self.piles)
        self.player = 0 if reds > PILES - reds else 1
        self.due = None
        self.has_drawn = False
        self.turns = 1
        self.over = False
        self.result = None

    def moves(self):
        hand = self.hands[self.player]
        if self.has_drawn:
            return self.placings(hand)
        piles = range(PILES) if self.due is None else [self.due]
        moves = [Move("play", card, pile) for pile in piles for card in hand if covers(card, self.piles[pile][-1])]
        if self.draw_to_end or self.draw_pile or not moves:
            moves.append(Move("draw"))
        return moves

    def placings(self, hand):
        tops = [pile[-1] for pile in self.piles]
        one_colour = len({top.colour for top in tops}) == 1
        return [
            Move("place", card, pile)
            for card in dict.fromkeys(hand)  # two jokers give one move
            for pile, top in enumerate(tops)
            if one_colour or card.colour != top.colour or top.value == KING
        ]

    def play(self, move):
        hand = self.hands[self.player]
        if move.action == "draw":
            if not self.draw_pile:
                self.run_out()
            if not self.over:
                hand.append(self.draw_pile.pop())
                self.has_drawn = True
            return
        hand.remove(move.card)
        self.put_down(move.card, move.pile)
        if not self.over:
            self.end_turn()

    def put_down(self, card, pile):
        self.piles[pile].append(card)
        self.due = (pile + (2 if card.value == QUEEN else 1)) % PILES
        if card is JOKER:
            if self.draw_pile:
                self.put_down(self.draw_pile.pop(), pile)
            else:
                self.run_out()

    def end_turn(self):
        if not self.hands[self.player]:
            self.finish("empty_hand", [self.player + 1])
        elif self.turns == TURN_LIMIT:
            self.finish("turn_limit", [])
        else:
            self.player = 1 - self.player
            self.has_drawn = False
            self.turns += 1

    def turn_up_circle(self):
        self.random.shuffle(self.draw_pile)
        self.piles = [[] for _ in range(PILES)]
        for pile in self.piles:
            while not pile or pile[-1] is JOKER:
                pile.append(self.draw_pile.pop())

    def run_out(self):
        if self.play_it_out:
            self.draw_pile = [card for pile in self.piles for card in pile]
            self.turn_up_circle()
        else:
            first, second = map(len, self.hands)
            self.finish("pile_empty", [] if first == second else [1 if first < second else 2])

    def finish(self, ending, winners):
        self.over = True
        self.result = Result(ending, winners)
