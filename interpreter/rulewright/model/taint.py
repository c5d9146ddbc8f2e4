"""Plans how to track what decides each `show ... to`, so that the log tells of it only those who could follow.

A value is *tainted* for a viewer if something that they can't see went into it. So is a stretch of steps, if something
that they can't see decided whether it runs. Each such thing has a key. The compiler puts a `Spread` before the part of
the rules that it belongs to, and the witness works it out in play. Only what can reach a `show ... to` is tracked.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from rulewright.language.builtins import LIST
from rulewright.language.types import list_of
from rulewright.model import ir
from rulewright.model.checking import as_list
from rulewright.model.provenance import parameters
from rulewright.model.reach import Reach, all_roots
from rulewright.model.ruleset import Hook, Phase, Ruleset

AUDIENCE = 0  # whether the coming `show` happens, and to whom
HOW_MANY = 1  # what it shows, if that is a list
WHICH = 2  # what it shows, if that is one piece
LEFT = 3  # whether a turn or a phase has been left since the last decision


@dataclass(frozen=True, eq=False)
class Spread:
    """The taint of some expressions and keys passes to other keys."""

    reads: tuple[ir.Expr, ...]
    inherits: tuple[int, ...]
    sets: tuple[int, ...]
    adds_to: tuple[int, ...]

    @cached_property
    def free(self) -> tuple[ir.Local, ...]:
        return tuple(dict.fromkeys(local for expr in self.reads for local in expr.free))


@dataclass(frozen=True)
class _TaintContext:
    """Where steps stand: the definition that they belong to, and the key of what decides whether they run."""

    owner: Hashable
    guard: int
    takes: tuple[ir.Local, ...] = ()


class TaintPlan:
    """For each step and rule, which tracked values its secrets spread to."""

    def __init__(self, ruleset: Ruleset, reach: Reach) -> None:
        self.ruleset, self._reach = ruleset, reach
        self._keys: dict[Hashable, int] = {"audience": AUDIENCE, "how many": HOW_MANY, "which": WHICH, "left": LEFT}
        self._spreads: dict[ir.Part | Hook, list[Spread]] = {}
        # Everyone may know a counter that is kept off the table, but nobody is shown it.
        self._bookkeeping = {(c.base, c.name): c for c in ruleset.counters if c.layout == "hidden"}
        if any(map(_is_private_show, ir.walk(*all_roots(ruleset)))):
            self._plan()
            self._prune()

    def before(self, part: ir.Part | Hook | None) -> Sequence[Spread]:
        """What to work out before a step, an `until`, a `while`'s condition or a rule's `if`."""
        return self._spreads.get(part, ()) if part else ()

    def key_of(self, local: ir.Local) -> int | None:
        return self._keys.get(local)

    def cleared_by(self, action: str) -> list[int]:
        """A move is made in plain sight, whatever led to it."""
        return [self._keys[name] for name in (("runs", action), ("me", action)) if name in self._keys]

    @cached_property
    def has_unseen_turns(self) -> bool:
        """Whether faces or secret counters can decide how many turns go by in which nobody is asked."""
        phases = (phase for phase in self.ruleset.phases.values() if phase.turns)
        conditions = [condition for phase in phases for condition in self._unseen_conditions(phase)]
        return self._reach.find(conditions, _may_read_a_secret) is not None

    def _key(self, name: Hashable) -> int:
        return self._keys.setdefault(name, len(self._keys))

    def _local(self, local: ir.Local, context: _TaintContext) -> int:
        return self._key(("me", context.owner) if local is ir.ME else local)

    def _counters(self, parts: Iterable[ir.Part]) -> list[int]:
        found = ((part.base, part.name) for part in parts if isinstance(part, ir.Address))
        return [self._key(counter) for counter in found if counter in self._bookkeeping]

    def _spread(
        self,
        at: ir.Part | Hook,
        context: _TaintContext,
        values: Iterable[ir.Expr | None],
        sets: Iterable[int] = (),
        adds_to: Iterable[int] = (),
        also: Iterable[int] = (),
    ) -> None:
        given = [value for value in values if value]
        inherits = [context.guard, *also, *(self._local(local, context) for value in given for local in value.free)]
        if self._bookkeeping:
            inherits += self._counters(self._reach.reached(given))
        reads = tuple(value for value in given if not isinstance(value, ir.Var))
        self._spreads.setdefault(at, []).append(Spread(reads, tuple(inherits), tuple(sets), tuple(adds_to)))

    def _plan(self) -> None:
        ruleset = self.ruleset
        for name, effect in ruleset.effects.items():
            self._steps(effect.steps, self._start_of(name))
        for name, action in ruleset.actions.items():
            self._steps(action.steps, self._start_of(name))
        for phase in ruleset.phases.values():
            if phase.steps:
                context = self._start_of(f"phases.{phase.name}")
                inside = _TaintContext(context.owner, self._key(phase))
                self._spread(phase.steps[0], context, self._unseen_conditions(phase), [inside.guard])
                self._steps(phase.steps, inside)
        for hook in ruleset.hooks:
            if hook.kind != "adjusts":
                self._hook(hook)

    def _start_of(self, name: str) -> _TaintContext:
        return _TaintContext(name, self._key(("runs", name)))

    def _unseen_conditions(self, phase: Phase | None) -> list[ir.Expr | None]:
        """What decides whether a phase runs, and for whom. One that asks a player is seen to run."""
        found: list[ir.Expr | None] = []
        while phase:
            parts = [part for part in self.ruleset.phases.values() if part.numbers.start in phase.numbers]
            steps = (step for part in parts for step in part.steps)
            if self._reach.find(steps, lambda part: isinstance(part, ir.Offer | ir.Ask)):
                break
            found.append(phase.condition)
            found += (value for loop in (phase.repeat, phase.turns) if loop for value in vars(loop).values())
            phase = self.ruleset.phases[phase.parent] if phase.parent else None
        return found

    def _hook(self, hook: Hook) -> None:
        target = self._start_of(hook.target)
        inside = _TaintContext(hook.target, self._key(hook), hook.takes)
        phase = self.ruleset.phases.get(hook.target.removeprefix("phases.")) if "phases." in hook.target else None
        decided = self._changed_by(hook.steps, inside)
        if hook.kind == "instead_of":
            decided.append(target.guard)
        # Several of a waiting rule can be due at once.
        sets, adds_to = ([], [inside.guard, *decided]) if hook.when_settled else ([inside.guard], decided)
        self._spread(hook, target, [hook.condition, *self._unseen_conditions(phase)], sets, adds_to)
        self._steps(hook.steps, inside)

    def _changed_by(self, steps: ir.Steps, context: _TaintContext) -> list[int]:
        """What the steps can change. That they didn't run says as much as that they did."""
        targets = [part.target for part in ir.walk(*steps) if isinstance(part, ir.Assign)]
        keys = [self._local(target.local, context) for target in targets if isinstance(target, ir.Var)]
        reached = self._reach.reached(steps)
        written = (part.target for part in reached if isinstance(part, ir.Assign))
        keys += self._counters(target.address for target in written if isinstance(target, ir.Read))
        return [*keys, LEFT] if any(isinstance(part, ir.Leave) for part in reached) else keys

    def _steps(self, steps: ir.Steps, context: _TaintContext) -> None:
        for step in steps:
            self._step(step, context)

    def _step(self, step: ir.Step, context: _TaintContext) -> None:
        match step:
            case ir.If() | ir.For() | ir.While():
                self._branch(step, context)
            case ir.Assign(target=ir.Var(local=local)):
                self._spread(step, context, [step.value], [self._local(local, context)])
            case ir.Assign(target=ir.Read(address=ir.Address() as address)):
                keys = self._counters([address])
                sets, adds_to = ([], keys) if address.index else (keys, [])
                self._spread(step, context, [step.value, address.index], sets, adds_to)
            case ir.Draw(keep_as=ir.Local() as local):
                self._spread(step, context, [], [self._local(local, context)])
            case ir.Invoke():
                self._spread(step, context, [], [self._key(("runs", step.effect))])
                self._spread(step, context, [step.me], [self._key(("me", step.effect))])
                self._hand_on(step, context, parameters(self.ruleset, step.effect), step.args)
            case ir.Proceed():
                self._spread(step, context, [step.me], adds_to=[self._key(("runs", context.owner))])
                self._hand_on(step, context, context.takes, step.args)
            case ir.Offer():
                for offered in step.offered:
                    args = [_for_each_asked(step, arg) for arg in offered.args]
                    self._hand_on(step, context, self.ruleset.actions[offered.action].takes, args)
            case ir.Show() if _is_private_show(step):
                self._spread(step, context, [step.to], [AUDIENCE], also=[LEFT])
                is_one = (
                    isinstance(step.pieces, ir.Apply) and step.pieces.function is LIST and len(step.pieces.args) == 1
                )
                self._spread(step, context, [step.pieces], [WHICH if is_one else HOW_MANY])

    def _hand_on(
        self, step: ir.Step, context: _TaintContext, takes: Sequence[ir.Local], args: Sequence[ir.Expr]
    ) -> None:
        for local, arg in zip(takes, args, strict=False):
            self._spread(step, context, [arg], [self._key(local)])

    def _branch(self, step: ir.If | ir.For | ir.While, context: _TaintContext) -> None:
        body = (*step.then, *step.otherwise) if isinstance(step, ir.If) else step.body
        inside = _TaintContext(context.owner, self._key(step), context.takes)
        changed = self._changed_by(body, context)
        if isinstance(step, ir.If):
            self._spread(step, context, [step.condition], [inside.guard], changed)
        else:
            source, test = (step.source, step.until) if isinstance(step, ir.For) else (None, step.condition)
            own = [self._local(step.local, context)] if isinstance(step, ir.For) else []
            self._spread(step, context, [source], [inside.guard, *own], changed)
            if test:
                self._spread(test, inside, [test], [inside.guard], changed)
        self._steps(body, inside)

    def _prune(self) -> None:
        """Keep only what leads to a `show ... to`."""
        writers: dict[int, list[Spread]] = {}
        for spread in (spread for spreads in self._spreads.values() for spread in spreads):
            for key in (*spread.sets, *spread.adds_to):
                writers.setdefault(key, []).append(spread)
        needed, kept = [AUDIENCE, HOW_MANY, WHICH], set()
        for key in needed:
            for spread in writers.pop(key, ()):
                kept.add(spread)
                needed += spread.inherits
        self._spreads = {at: [one for one in spreads if one in kept] for at, spreads in self._spreads.items()}


def _is_private_show(part: ir.Part) -> bool:
    return isinstance(part, ir.Show) and not (isinstance(part.to, ir.Const) and part.to.value is None)


def _may_read_a_secret(part: ir.Part) -> bool:
    is_piece = isinstance(part, ir.Const) and part.type.leaf.kind == "piece"
    is_face = isinstance(part, ir.Lookup) and part.index.type.kind == "piece"
    return is_piece or is_face or (isinstance(part, ir.Read) and part.secret)


def _for_each_asked(offer: ir.Offer, arg: ir.Expr) -> ir.Expr:
    """What an offer hands on, in a form that can be worked out before anybody is asked."""
    if offer.me is ir.ME or offer.me not in arg.free:
        return arg
    return ir.Each(arg.span, list_of(arg.type), as_list(offer.who), offer.me, None, arg)
