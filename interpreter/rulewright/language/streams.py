"""The source of chance for bots and their guesses, which is quick and is the same on both back ends.

It is a multiply-with-carry generator, with a period of about 2**62. Its state is one item of a list of `streams`.
"""

from __future__ import annotations

from rulewright.language import chance
from rulewright.language.portable import inlined, portable, scrambled

MULTIPLIER = 2_051_013_963  # times 2**32, less 1, it is a safe prime
_HALF = 0xFFFF_FFFF
_SEEDS = 1 << 62


def stream_for(seed: int | None, purpose: str = "bot") -> int:
    """For any seed, or with None for a fresh one."""
    is_small = type(seed) is int and 0 <= seed < _SEEDS and purpose == "bot"
    return seeded_stream(seed if seed is not None and is_small else (chance.seeded(seed, purpose) >> 64) % _SEEDS)


@portable
def seeded_stream(seed: int) -> int:
    """Seeds that are close give streams that are not."""
    low = scrambled(seed & _HALF ^ scrambled((seed >> 32) + 1))
    return 1 + scrambled(low ^ seed >> 32 ^ 0x5BD1_E995) % (MULTIPLIER - 2) << 32 | low


@inlined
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
def fresh_seed(streams: list[int], which: int) -> int:
    """Of 60 bits."""
    high = below(streams, which, 1 << 30)
    return high << 30 | below(streams, which, 1 << 30)


@portable
def shuffle(streams: list[int], which: int, items: list[int]) -> None:
    for at in range(len(items) - 1):
        swap(items, at, at + below(streams, which, len(items) - at))


@portable
def swap(items: list[int], a: int, b: int) -> None:
    kept = items[a]
    items[a] = items[b]
    items[b] = kept
