"""Where the pieces in each local and counter can have come from, which decides who can follow them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache

from rulewright.model import ir
from rulewright.model.reach import Reach, all_roots
from rulewright.model.ruleset import Counter, Ruleset

Reference = ir.Local | Counter

# An origin is one of these, or the number of a reference into which the rules themselves pick from a hidden heap.
POINTED = -1  # a player chose the piece, or it was taken from a place that can be pointed at
SEARCHED = -2  # the expression itself looks through a hidden heap
NAMED = -3  # the expression names the piece by its label


class Provenance:
    """A *heap* is a zone that has no order. A piece in it has no place by which a player could follow it."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset, self._reach = ruleset, Reach(ruleset)
        self._heaps = {
            zone.name
            for zone in ruleset.zones
            if not zone.ordered and (zone.seen_by != "everyone" or ruleset.facing_base)
        }
        self.counters = [counter for counter in ruleset.counters if counter.type.leaf.kind == "piece"]
        self.picking: list[Reference] = []
        self._found: dict[Reference, set[int]] = {}
        self.of: Callable[[ir.Expr], frozenset[int]] = cache(self._of)
        if self._heaps:
            self._trace()

    def held_by(self, reference: Reference) -> frozenset[int]:
        return frozenset(self._found.get(reference) or [POINTED])

    def _of(self, expr: ir.Expr) -> frozenset[int]:
        """The origins of the pieces that an expression can meet."""
        references, own = self._sources(expr)
        return frozenset(own).union(*map(self.held_by, references))

    def _sources(self, expr: ir.Expr) -> tuple[list[Reference], set[int]]:
        references: list[Reference] = [local for local in expr.free if local.type.leaf.kind == "piece"]
        own = set()
        for part in self._reach.reached([expr]):
            if ir.is_zone(part):
                if not isinstance(part.address, ir.Address) or part.address.name in self._heaps:
                    own.add(SEARCHED)
            elif isinstance(part, ir.Read):
                references += self._counters_at(part)
            elif isinstance(part, ir.Const) and part.type.leaf.kind == "piece" and part.value not in (None, []):
                own.add(SEARCHED if part.type.is_many else NAMED)
        return references, own

    def _counters_at(self, read: ir.Read) -> list[Counter]:
        address = read.address
        if not isinstance(address, ir.Address):
            return []
        return [counter for counter in self.counters if (counter.base, counter.name) == (address.base, address.name)]

    def _trace(self) -> None:
        copies: list[tuple[Reference, Reference]] = []
        for target, value in self._bindings():
            found = self._found.setdefault(target, set())
            references, own = self._sources(value) if value else ([], set())
            copies += ((target, source) for source in references)
            if SEARCHED in own:
                if target not in self.picking:
                    self.picking.append(target)
                found.add(self.picking.index(target))
            elif not references and not (isinstance(value, ir.Const) and not own):
                found.add(POINTED)
        while grown := [(a, b) for a, b in copies if not self._found.get(b, set()) <= self._found[a]]:
            for target, source in grown:
                self._found[target] |= self._found[source]

    def _bindings(self) -> Iterator[tuple[Reference, ir.Expr | None]]:
        """Each reference to pieces, with what it is set to. None stands for a choice or a draw."""
        ruleset = self.ruleset
        pairs: list[tuple[Reference, ir.Expr | None]] = [
            (start.stored, start.value) for start in ruleset.starts if isinstance(start.stored, Counter)
        ]
        hooked = {step: hook.takes for hook in ruleset.hooks for step in ir.walk(*hook.steps)}
        for part in ir.walk(*all_roots(ruleset)):
            match part:
                case ir.Choice(local=local) | ir.Draw(keep_as=ir.Local() as local):
                    pairs.append((local, None))
                case ir.Assign(target=ir.Var(local=local), value=value) | ir.For(local=local, source=value):
                    pairs.append((local, value))
                case ir.Assign(target=ir.Read() as target):
                    pairs += ((counter, part.value) for counter in self._counters_at(target))
                case ir.Invoke():
                    pairs += zip(parameters(ruleset, part.effect), part.args, strict=False)
                case ir.Offered():
                    pairs += zip(ruleset.actions[part.action].takes, part.args, strict=False)
                case ir.Proceed():
                    pairs += zip(hooked[part], part.args, strict=False)
        return (pair for pair in pairs if pair[0].type.leaf.kind == "piece")


def parameters(ruleset: Ruleset, name: str) -> tuple[ir.Local, ...]:
    """What a call of that effect or action binds."""
    action = ruleset.actions.get(name)
    return action.locals if action else ruleset.effects[name].takes
