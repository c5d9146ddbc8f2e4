"""What the compiler made of a game: its actions by number, its blocks, and how to read a state's frames."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rulewright.backends.python.program import Compiler
from rulewright.compiler.lowered import Block, Site
from rulewright.language.slots import FRAME, Slots
from rulewright.model import ir
from rulewright.model.ruleset import Action
from rulewright.problems import RuleError
from rulewright.runtime.checked import CheckedGame
from rulewright.runtime.faults import rule_error

Probes = frozenset[str]  # the kinds of probe that a program tells its observer of


class CompiledGame:
    """A game's compiler, and the tables that it makes. Code is compiled only when it is first needed."""

    def __init__(self, checked: CheckedGame, compiler: Compiler) -> None:
        self.checked, self.compiler, self.lowering = checked, compiler, compiler.lowering
        # By the number that a move starts with. Each `ask` with choices joins the list as the flow is compiled.
        self.actions: list[Action] = compiler.lowering.actions

    def all_actions(self) -> list[Action]:
        """The same list, complete even though no game has been started."""
        self.compiler.flow  # noqa: B018 - lowering it numbers them
        return self.actions

    @property
    def blocks(self) -> Sequence[Block]:
        """By the number that a frame starts with."""
        return self.compiler.blocks

    def site(self, s: Slots) -> Site:
        """The place in the rules at which a player is being asked."""
        site = self.blocks[int(s[FRAME][0])].site
        assert site
        return site

    def locals_at(self, s: Slots) -> dict[ir.Local, Any]:
        """The locals that are live where a player is being asked."""
        frame = s[FRAME]
        return dict(zip(self.blocks[frame[0]].saved, frame[2:], strict=True))

    def fault(self, error: Exception, s: Slots) -> RuleError:
        """What compiled code raised, as a fault at its place in the rules."""
        return rule_error(error, s, self.checked.wording, self.blocks)
