"""A persona's choice of actions by weight."""

from collections import Counter

import pytest

from rulewright.bots import dice
from rulewright.language.streams import stream_for
from rulewright.runtime.alike import BLIND


def test_lots_are_drawn_by_weight():
    moves = [(0,), (0,), (1,), (BLIND, [(2,)]), (3,)]
    lots, streams = [0, dice.UNWEIGHTED, dice.UNWEIGHTED, 3], [stream_for(0)]
    drawn = Counter(tuple(dice.preferred(streams, 0, moves, lots, [3, 1, 1, 0])) for _ in range(2000))
    assert drawn.keys() == {(0, 1), (2, 3)}
    assert drawn[0, 1] == pytest.approx(1500, abs=70)
    assert dice.preferred(streams, 0, [(0,), (3,)], lots, [0, 1, 1, 0]) == [0, 1]
