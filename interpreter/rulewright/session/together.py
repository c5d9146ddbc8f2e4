"""Lets players who choose together answer in any order, though the rules ask them one seat after another."""

from __future__ import annotations

from rulewright.language import slots
from rulewright.model import ir
from rulewright.problems import RuleError
from rulewright.runtime.interface import compiled_of, slots_of
from rulewright.runtime.state import State


def answers_given(state: State) -> int:
    """How many have answered the question that all are being asked together, if there is one."""
    return len(slots_of(state)[slots.ANSWERS])


def open_decisions(state: State) -> dict[int, State]:
    """By seat, the state in which it is asked: this one, and those of the seats that choose together with it.

    An answer is only put aside until all have answered. So a later seat has the same moves and the same view whatever
    the earlier ones say, and any move can stand in for theirs.
    """
    found: dict[int, State] = {}
    while state.seat is not None:
        found[state.seat] = state
        if not _can_look_ahead(state):
            break
        later = state.copy()
        try:
            later.play(later.moves()[0])
        except RuleError:  # the real game will meet it, if it is more than the stand-in's doing
            break
        if answers_given(later) <= answers_given(state):
            break
        state = later
    return found


def _can_look_ahead(state: State) -> bool:
    """Not where chance deals each seat its offer as its turn comes. The compiler keeps that in a local with no name."""
    site = compiled_of(state).site(slots_of(state))
    handed = (arg for _, _, args in site.entries for arg in args)
    return site.together and not any(isinstance(arg, ir.Var) and not arg.local.name for arg in handed)
