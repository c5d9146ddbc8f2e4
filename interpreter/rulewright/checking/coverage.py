"""Finds the rules, actions, branches and endings that no scenario reaches."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from rulewright.compiler.lowered import Probe
from rulewright.language.slots import Slots
from rulewright.model import ir
from rulewright.model.ruleset import Named, Ruleset
from rulewright.problems import NOWHERE, Span


class GoalKind(StrEnum):
    """Each is the kind of a probe too."""

    RULE = auto()
    ACTION = auto()
    ENDING = auto()
    EFFECT = auto()
    BRANCH = auto()


_NEVER = {
    GoalKind.RULE: "never applies",
    GoalKind.ACTION: "is never made",
    GoalKind.ENDING: "is never reached",
    GoalKind.EFFECT: "never runs",
}
Mark = tuple[str, int, str, bool]  # the file, the offset in it, the kind, and which way a branch went


@dataclass(frozen=True)
class Goal:
    """Something that a scenario could reach."""

    kind: GoalKind
    name: str  # for a branch, its condition
    span: Span
    holds: bool = True

    @property
    def mark(self) -> Mark:
        return self.span.file.name, self.span.start, self.kind, self.holds

    def __str__(self) -> str:
        if self.kind == GoalKind.BRANCH:
            return f"`{self.name}` is never {'true' if self.holds else 'false'}"
        return f"the {self.kind} `{self.name}` {_NEVER[self.kind]}"

    def as_json(self) -> dict[str, object]:
        place = {"file": self.span.file.name, "line": self.span.line, "column": self.span.column}
        return {**place, "kind": self.kind.value, "name": self.name, "message": str(self)}


class CoverageObserver:
    """An observer that notes where play has been. Marks are places in files, so games may differ in their options."""

    probes = frozenset({*GoalKind, "adjusted"})
    follows_suppositions = True

    def __init__(self) -> None:
        self.marks: set[Mark] = set()

    def __call__(self, s: Slots, probe: Probe, value: Any) -> None:
        kind = GoalKind.RULE if probe.kind == "adjusted" else probe.kind
        self.marks.add((probe.span.file.name, probe.span.start, kind, kind != GoalKind.BRANCH or bool(value)))


def goals(ruleset: Ruleset, first_layer: int = 0) -> list[Goal]:
    """In file order. Layers before `first_layer` are left to the tests of the game that they belong to."""
    found = {goal.mark: goal for goal in _goals(ruleset) if goal.span.file.layer >= first_layer}
    return sorted(found.values(), key=lambda goal: (goal.span.file.layer, *goal.mark[:2], not goal.holds))


def count_by_kind(goals: Sequence[Goal]) -> dict[str, int]:
    return {kind.value: sum(goal.kind == kind for goal in goals) for kind in GoalKind}


def _goals(ruleset: Ruleset) -> Iterator[Goal]:
    effects = [effect for effect in ruleset.effects.values() if "." not in effect.name]
    named: dict[GoalKind, list[Named]] = {
        GoalKind.RULE: [rule for rule in ruleset.rules.values() if not rule.is_woven],
        GoalKind.ACTION: [*ruleset.actions.values()],
        GoalKind.ENDING: [*ruleset.endings.values()],
        GoalKind.EFFECT: [*effects],
    }
    for kind, things in named.items():
        yield from (Goal(kind, thing.name, thing.span) for thing in things)
    for part in ir.walk(*(step for _, _, steps in bodies(ruleset) for step in steps)):
        if isinstance(part, ir.If | ir.While) and part.span is not NOWHERE:
            yield Goal(GoalKind.BRANCH, part.span.text, part.span)
            if isinstance(part, ir.If):
                yield Goal(GoalKind.BRANCH, part.span.text, part.span, holds=False)


def bodies(ruleset: Ruleset) -> Iterator[tuple[str, str, ir.Steps]]:
    """Each list of steps, with the kind and name of what it belongs to."""
    yield from (("phase", phase.name, phase.steps) for phase in ruleset.phases.values())
    yield from (("action", action.name, action.steps) for action in ruleset.actions.values())
    yield from (("effect", effect.name, effect.steps) for effect in ruleset.effects.values())
    yield from (("rule", hook.rule, hook.steps) for hook in ruleset.hooks)
