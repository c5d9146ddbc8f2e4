"""Finds the steps that would act on hidden pieces in the order of their faces, and has chance order those instead."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from rulewright.compiler import hosts
from rulewright.compiler import lowered as low
from rulewright.language import builtins
from rulewright.model import ir
from rulewright.model.origins import Origins
from rulewright.model.reach import Reach

ZoneKey = tuple[str, str]  # a zone's name, and how its holder is written


class Mixing:
    """Rewrites such steps, for one ruleset."""

    def __init__(self, origins: Origins, reach: Reach) -> None:
        self.origins, self.reach, self.ruleset = origins, reach, origins.ruleset

    def mixed(self, pieces: ir.Expr) -> ir.Expr:
        """The list to go through. Lists that are joined keep to their own sides of the `+`."""
        if not self.origins.follows_hidden_faces(pieces):
            return pieces
        if isinstance(pieces, ir.Apply) and pieces.function in (builtins.JOIN, builtins.WITH_ITEM):
            return replace(pieces, args=tuple(map(self.mixed, pieces.args)))
        return low.op(hosts.MIXED, pieces.type, pieces, span=pieces.span)

    def moved(self, move: ir.Move) -> ir.Move:
        """The order doesn't matter where the pieces lose it again, or show their faces anyway."""
        pieces = self.mixed(move.pieces)
        if pieces is move.pieces or move.face_up or move in self._shuffled_next:
            return move
        zones = self.origins.zones(move.zone)
        if any(zone.ordered and (move.face_up is False or zone.seen_by != "everyone") for zone in zones):
            return replace(move, pieces=pieces)
        return move

    @cached_property
    def _shuffled_next(self) -> set[ir.Move]:
        ruleset, found = self.ruleset, set[ir.Move]()
        for definition in (*ruleset.phases.values(), *ruleset.actions.values(), *ruleset.effects.values()):
            self._find_shuffled(definition.steps, set(), found)  # type: ignore[attr-defined]
        for hook in ruleset.hooks:
            self._find_shuffled(hook.steps, set(), found)
        return found

    def _find_shuffled(self, steps: ir.Steps, due: set[ZoneKey], found: set[ir.Move]) -> None:
        """Goes backwards. `due` are the zones that will be shuffled before anything looks at them."""
        for step in reversed(steps):
            due = self._untouched_by(step, due)
            match step:
                case ir.Shuffle(zone=ir.Address() as zone, piles=None):
                    due = due | {_key(zone)}
                case ir.Move(zone=ir.Address() as zone) if _key(zone) in due:
                    found.add(step)
                case ir.If():
                    self._find_shuffled(step.then, due, found)
                    self._find_shuffled(step.otherwise, due, found)
                case ir.For() | ir.While():
                    self._find_shuffled(step.body, {key for key in due if not key[1]}, found)

    def _untouched_by(self, step: ir.Step, due: set[ZoneKey]) -> set[ZoneKey]:
        parts = self.reach.reached([step]) if due else []
        if any(isinstance(part, ir.Offer | ir.Ask | ir.Leave) for part in parts):
            return set()
        filled = {part.zone for part in parts if isinstance(part, ir.Move | ir.Shuffle)}
        filled -= {part.zone for part in parts if isinstance(part, ir.Shuffle) and part.piles}  # it keeps some order
        read = {part.name for part in parts if isinstance(part, ir.Address) and part not in filled}
        return {key for key in due if key[0] not in read}


def _key(zone: ir.Address) -> ZoneKey:
    return zone.name, zone.index.span.text if zone.index else ""
