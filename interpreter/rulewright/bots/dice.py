"""The bots' own source of chance, which is the same on both back ends, and the choices that need nothing else.

It is a multiply-with-carry generator, with a period of about 2**62. Its state is one item of a list of `streams`.
"""

from __future__ import annotations

from rulewright.language import chance
from rulewright.language.builtins.flow import Record
from rulewright.language.portable import portable, scrambled
from rulewright.runtime.alike import BLIND

MULTIPLIER = 2_051_013_963  # times 2**32, less 1, it is a safe prime
UNWEIGHTED = -1
_HALF = 0xFFFF_FFFF
_SEEDS = 1 << 62


def stream_for(seed: int | None) -> int:
    """For any seed, or with None for a fresh one."""
    is_small = type(seed) is int and 0 <= seed < _SEEDS
    return seeded_stream(seed if seed is not None and is_small else (chance.seeded(seed, "bot") >> 64) % _SEEDS)


@portable
def seeded_stream(seed: int) -> int:
    """Seeds that are close give streams that are not."""
    low = scrambled(seed & _HALF ^ scrambled((seed >> 32) + 1))
    return 1 + scrambled(low ^ seed >> 32 ^ 0x5BD1_E995) % (MULTIPLIER - 2) << 32 | low


@portable
def below(streams: list[int], which: int, limit: int) -> int:
    """A number from 0. The limit is under 2**46."""
    state = MULTIPLIER * (streams[which] & _HALF) + (streams[which] >> 32)
    streams[which] = state
    noise = (state ^ state >> 32) & _HALF
    return noise * (limit >> 16) + (noise * (limit & 0xFFFF) >> 16) >> 16


@portable
def pick(streams: list[int], which: int, among: int) -> int:
    """Where there is no choice, the stream is left as it is."""
    return 0 if among == 1 else below(streams, which, among)


@portable
def action_of(move: Record) -> int:
    number: int = move[1][0][0] if move[0] == BLIND else move[0]
    return number


@portable
def preferred(streams: list[int], which: int, moves: list[Record], lots: list[int], weights: list[int]) -> list[int]:
    """The places of the moves of one lot, drawn by weight, or of all if none has any.

    Both lists go by action. Actions of one name share a lot, and so do those that have no weight, which count as 1.
    """
    met: list[int] = []
    total = 0
    for move in moves:
        if lots[action_of(move)] not in met:
            met.append(lots[action_of(move)])
            total += _weight(lots[action_of(move)], weights)
    left = below(streams, which, total) if total > 0 else 0
    drawn = UNWEIGHTED
    for lot in met:
        if left >= 0:
            drawn = lot
        left -= _weight(lot, weights)
    places: list[int] = []
    for at in range(len(moves)):
        if total == 0 or lots[action_of(moves[at])] == drawn:
            places.append(at)
    return places


@portable
def _weight(lot: int, weights: list[int]) -> int:
    return 1 if lot == UNWEIGHTED else weights[lot]
