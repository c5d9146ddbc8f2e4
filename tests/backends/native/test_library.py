"""Native forms of the library give what CPython's do, and chance is the same stream."""

import random

import pytest

from rulewright.backends.native.bodies import chance as native_chance
from rulewright.backends.native.words import Image
from rulewright.language import chance
from rulewright.language.builtins import lists, ordering, sets
from rulewright.language.builtins.flow import Record
from rulewright.language.portable import portable
from rulewright.language.slots import CHANCE, MIXES
from rulewright.runtime.interface import engine_of
from rulewright.runtime.native.game import NativeGame
from support import shipped
from support.native import decoded, uncached


@portable
def drawn(s, game, seed: int, count: int, sides: int) -> Record:
    game.start(s, seed)
    order = native_chance.any_order(s, count, False)
    mixed = native_chance.any_order(s, count, True)
    return order, mixed, native_chance.throw(s, count, sides, None), native_chance.below(s, sides), s[CHANCE]


@portable
def divided(s, a: int, b: int) -> Record:
    return a // b, a % b, a // 7, a % 7, a // 8, a % 8, a // -3, a % -3


@portable
def listed(s, items: list[int], others: list[int], a: int, b: int) -> Record:
    ordered = ordering.sorted_pieces(items), lists.distinct(items), lists.taken_away(items, others)
    return ordered, items[a:b], items[a:], items + others, a in items, sets.subsets([b % 4], others)


@pytest.fixture(scope="module")
def run():
    native = NativeGame(engine_of(shipped("tic-tac-toe")), counts_rules=False)
    entries = {"drawn": (drawn, native, ..., ..., ...), "divided": (divided, ..., ...)}
    machine = uncached(native, entries | {"listed": (listed, ..., ..., ..., ...)}).machine

    def call(name, *args):
        image = Image(machine.arena_start + (64 << 20))
        words = list(map(image.word, args))
        machine.write_at(image.start, bytes(image))
        word = machine.call(name, *words)
        return decoded(machine, word)

    return call


@pytest.mark.parametrize("count", [0, 1, 2, 41, 42, 43, 52, 85, 700])
@pytest.mark.parametrize(("seed", "sides"), [(0, 1), (1, 6), (99_999_999_999, 20), (2**63 - 1, 21), (7, 1_000_000)])
def test_chance_is_the_same_stream(run, seed, count, sides):
    s = {CHANCE: chance.seeded(seed), MIXES: 0}
    expected = [chance.in_any_order(s, range(count)), chance.mixed(s, range(count)), chance.dice(s, count, sides)]
    assert run("drawn", seed, count, sides) == [*expected, chance.below(s, sides), s[CHANCE] % 2**64]


def test_division_rounds_down(run):
    for a in (-(2**31), -15, -14, -8, -1, 0, 1, 7, 15, 2**31 - 1):
        for b in (-8, -7, -1, 1, 2, 7):
            assert run("divided", a, b) == list(divided(None, a, b))


def test_lists(run):
    chooser = random.Random(0)
    for length in (0, 1, 2, 3, 4, 5, 12, 13, 40, 129, 300):
        for _ in range(8):
            items = [chooser.randrange(-5, length) for _ in range(length)]
            others = [chooser.randrange(5) for _ in range(chooser.randrange(6))]
            args = items, others, chooser.randint(-length - 2, length + 2), chooser.randint(-length - 2, length + 2)
            ordered, *rest = listed(None, *args)
            assert run("listed", *args) == [list(ordered), *rest]
