"""Reads the phases, and puts them in their order of play."""

from __future__ import annotations

from functools import partial

from rulewright import limits
from rulewright.language import slots
from rulewright.language.builtins import builtin
from rulewright.language.types import FLAG, NUMBER, PLAYER, UNKNOWN, list_of
from rulewright.model import ir
from rulewright.model.names import Scope
from rulewright.model.recorder import Namespace
from rulewright.model.recovery import fatal_error, recovering
from rulewright.model.ruleset import Phase, Repeat, Turns
from rulewright.model.steps import StepChecker
from rulewright.source.nodes import Map, Scalar, as_map


class Phases:
    """Builds the tree of phases first, so that steps can name them, and checks their bodies later."""

    def __init__(self, checker: StepChecker, document: Map) -> None:
        self.checker, self.names = checker, checker.names
        self.declared = document.map("phases")
        self.parents: dict[str, str | None] = {}
        self.children: dict[str | None, list[str]] = {}
        self._hung: dict[tuple[str, str | None], list[str]] = {}  # by how and on what each phase is placed
        for key, node in self.declared.pairs():
            if key.text == "turn":
                self.names.clash(key, "a player's turn")
            self.names.is_usable(key, "a phase")
            self._hung.setdefault(self._placement(as_map(node)), []).append(key.text)
        for name in self._hung.get(("in", None), ()):
            with recovering(checker.problems, document.span):
                self._place(name, None, 0)
        for name in self.parents.keys() - self.names.phases.keys():  # a limit cut the placing short
            self.names.phases[name] = range(0)
        for key, node in self.declared.pairs():
            self._check_placed(key, as_map(node))

    def _placement(self, body: Map) -> tuple[str, str | None]:
        found = [
            (how, key.text)
            for how in ("after", "before", "in")
            if (key := body.scalar(how)) and self.names.find(key, self.declared.entries, "phase", Namespace.PHASE)
        ]
        if "after" in body and "before" in body:
            message = "A phase is placed by `after` or by `before`, not both."
            self.checker.problems.error(body.keys["before"].span, "bad-value", message, "Remove one of them.")
        return found[0] if found else ("in", None)

    def _place(self, name: str, parent: str | None, depth: int) -> None:
        if depth > limits.YAML_DEPTH:
            message = f"Phases are nested more than {limits.YAML_DEPTH} deep."
            fatal_error(
                self.checker.problems, self.declared.keys[name].span, "limit", message, "Nest them less deeply."
            )
            return
        for other in self._hung.get(("before", name), ()):
            self._place(other, parent, depth)
        self.parents[name] = parent
        self.children.setdefault(parent, []).append(name)
        number = len(self.parents)
        for other in self._hung.get(("in", name), ()):
            self._place(other, name, depth + 1)
        self.names.phases[name] = range(number, len(self.parents) + 1)
        for other in self._hung.get(("after", name), ()):
            self._place(other, parent, depth)

    def _check_placed(self, key: Scalar, body: Map) -> None:
        inside = body.scalar("in")
        if key.text not in self.parents:
            self.names.broken.add(key.text)
            self.names.recorder.postpone(partial(self._phase, key.text, body))
            message = f"`{key.text}` has no place: its `in`, `after` or `before` leads round in a circle."
            self.checker.problems.error(key.span, "circular", message, "Remove one of those keys.")
        elif inside and inside.text in self.declared and inside.text != self.parents[key.text]:
            anchor = body.text("after") or body.text("before")
            message = f"`{key.text}` can't be in `{inside.text}` and next to `{anchor}`, which is not."
            self.checker.problems.error(inside.span, "bad-value", message, "Place it by a phase with the same `in`.")

    def check_bodies(self) -> dict[str, Phase]:
        return {name: self._phase(name, self.declared.map(name)) for name in self.parents}

    def _phase(self, name: str, body: Map) -> Phase:
        scope = Scope()
        read = self.checker.optional
        repeat = turns = None
        if "repeat" in body:
            given = body.map("repeat")
            repeat = Repeat(read(given.get("times"), scope, NUMBER), read(given.get("until"), scope, FLAG))
        if "turns" in body:
            given = body.map("turns")
            types = {"order": list_of(PLAYER), "first": PLAYER, "each": NUMBER, "until": FLAG, "skip": FLAG}
            turns = Turns(
                **{key: read(given.get(key), scope, type_) for key, type_ in types.items()},
                extra=self._extra_turns(given),
                aside=ir.Const(given.entries["aside"].span, FLAG, True) if given.flag("aside") else None,
            )
        steps = self.checker.body(body, scope)
        if "offer" in body:
            steps += (self.checker.offer(body, scope),)
        return Phase(
            name,
            self.checker.text(body),
            self.declared.keys[name].span,
            self.names.phases.get(name, range(0)),
            self.parents.get(name),
            tuple(self.children.get(name, ())),
            read(body.get("if"), scope, FLAG),
            repeat,
            turns,
            steps,
        )

    def _extra_turns(self, turns: Map) -> ir.Read | None:
        owed = self.checker.optional(turns.get("extra"), Scope(), list_of(PLAYER))
        match owed:
            case ir.Read(address=ir.Address(index=None, name=name), secret=False) if name:
                self.names.sets_turn_order = True  # `up_next` keeps the place in the order meanwhile
                return owed
            case ir.Expr() if owed.type != UNKNOWN:
                message = f"`extra` needs a public counter with no `per`, and `{owed.span.text}` isn't one."
                hint = "Declare one such as `owed_turns: {type: list of player}`, and add a player to it with `+=`."
                self.checker.problems.error(owed.span, "bad-value", message, hint)
        return None


def during(checker: StepChecker, body: Map, condition: ir.Expr | None) -> ir.Expr | None:
    """The condition, limited to the phases that `during` names."""
    phases = checker.names.phases
    keys = [key for key in body.scalars("during") if checker.names.find(key, phases, "phase", Namespace.PHASE)]
    if not keys:
        return condition
    span = keys[0].span
    numbers = ir.Const(span, list_of(NUMBER), [number for key in keys for number in phases[key.text]])
    inside = ir.Apply(span, FLAG, builtin("in"), (ir.slot(slots.PHASE, NUMBER, span), numbers))
    return ir.Logic(condition.span, FLAG, "and", inside, condition) if condition else inside
