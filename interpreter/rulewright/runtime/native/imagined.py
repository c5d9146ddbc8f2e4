"""Makes the functions of an `ImaginedGame` for one game, in native code."""

from __future__ import annotations

from rulewright.backends.native.linking import call, function_doing, function_trying
from rulewright.compiler.lir import build
from rulewright.compiler.lir.build import STATE, const
from rulewright.compiler.lir.nodes import Function, Instr, Op
from rulewright.compiler.lir.types import INT
from rulewright.runtime.engine import Engine
from rulewright.runtime.imagined import standings_of
from rulewright.runtime.move_hashes import hashing_of
from rulewright.runtime.native import playing
from rulewright.runtime.native.game import NativeGame
from rulewright.runtime.results import Scoring


class ImaginedNatively(NativeGame):
    """Stands for an `ImaginedGame` in portable code that is being compiled."""

    is_thorough = True

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine, counts_rules=False)

    def _make_playable(self, flow: Function) -> None:
        super()._make_playable(flow)
        rules = self._rules
        self.hashing, self.scoring = hashing_of(self.engine), Scoring(self.ruleset)
        self.begin = function_doing(lambda seed: call(playing.begin, STATE, seed), INT)
        self.try_listing = function_trying(lambda: call(playing.has_moves, STATE))
        self.try_move = function_trying(lambda at: build.seq(call(playing.play, STATE, at, rules), build.TRUE), INT)
        self.holds = function_trying(lambda: build.seq(call(playing.check, STATE, rules), build.TRUE))
        self.ratings = function_trying(self._ratings, INT)

    def _ratings(self, which: Instr) -> Instr:
        found = self._rated(None)
        for number, standing in enumerate(standings_of(self.ruleset)):
            found = build.branch(build.compare(Op.EQ, which, const(number), None), self._rated(standing), found)
        return build.seq(call(playing.refuel, STATE), call(playing.or_zeros, found))
