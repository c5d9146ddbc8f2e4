"""Python's values as a module's words."""

import pytest

from rulewright.backends.native.words import ADDRESS, EMPTY, LENGTH_SHIFT, NONE, WORD, Image, as_words


def read_back(word, memory):
    if word < EMPTY:
        return None if word == NONE else word
    start = (word & ADDRESS) // WORD
    return [read_back(item, memory) for item in memory[start : start + (word >> LENGTH_SHIFT)]]


@pytest.mark.parametrize("odd", [None, [], 0, True, [3, [None, -4]]])
@pytest.mark.parametrize("usual", [None, [], 0, -7])
def test_a_long_run_of_slots_reads_back_whatever_breaks_it(usual, odd):
    slots, image = [*[usual] * 300, odd, *[usual] * 100, "ab"], Image(0)
    word = image.word(slots)
    assert read_back(word, as_words(bytes(image))) == [*slots[:-1], [97, 98]]
