"""The layout of a state: one flat list, whose values are never changed in place.

The engine's slots come first. Then comes the zone of each piece, then the ruleset's zones and counters,
then (only if the ruleset turns pieces over) whether each piece is face up. A zone is known by its slot.
"""

from typing import Any

Slots = list[Any]

FRAME = 0  # where the flow goes on: (block, the caller's frame, *locals)
MOVES = 1  # the legal moves, each (action number, *choices, *what it takes)
SEAT = 2  # the player who is asked, counting from 0
ACTIVE = 3
ORDER = 4
UP_NEXT = 5  # None unless a step has set it
PHASE = 6
TURNS = 7  # turns begun
RUNS = 8  # runs begun of the phase that the limit counts
DECISIONS = 9
FUEL = 10  # steps left before the next decision
DEPTH = 11  # how deeply rules have called themselves
CHANCE = 12
RESULT = 13
DUE = 14  # waiting rules, each (hook number, me, *arguments)
ANSWERS = 15  # secret answers so far, each (player, move, frame)
LEAVE = 16  # twice the number of the phase being left, plus 1 for only its turn
SEEK = 17  # the phase that a starting position skips to
KNOWN = 18  # what each seat knows
LOG = 19
WITNESS = 20  # present only during a move that someone is watching
OBSERVER = 21  # told of probes, in a program that has them
TRAIL = 22  # the moves that KNOWN has yet to take in: (move, (move, ... the slots before them))
MIXES = 23  # how often chance has put the pieces of a zone that has no order in one
PAST = 24  # the last few hundred moves that KNOWN has taken in, from which more can be inferred
WHERE = 25
