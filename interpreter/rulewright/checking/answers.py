"""Finds an answer, given `together` with others, that is no longer legal by the time it is carried out."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from rulewright.compiler.lowered import Probe
from rulewright.compiler.requirements import safe_parts_first
from rulewright.language import slots
from rulewright.language.slots import Slots
from rulewright.model import ir
from rulewright.model.reach import Reach, all_roots
from rulewright.model.ruleset import Action, Ruleset
from rulewright.problems import Problem, RuleError, Span
from rulewright.runtime.evaluator import Bound, Evaluator
from rulewright.runtime.interface import slots_of
from rulewright.runtime.moves import Move
from rulewright.runtime.state import State
from rulewright.runtime.twins import pieces_in

_DEEPEST_CALL = 3
_HINT = (
    "Answers are carried out in seat order, with no second test. Test again with an `if` in the action's steps, "
    "or have the action only note the choice, and settle all the choices after the `ask`."
)
_TWIN_HINT = (
    "Identical pieces are one move, so everyone who makes it gets the same copy. Have the players choose a word, "
    "such as a field of type `name`, and take a piece that has it in the action's steps, if one is left."
)


class _Objection(NamedTuple):
    """Why an answer is no longer legal."""

    span: Span
    reason: str
    hint: str = _HINT


@dataclass(frozen=True)
class _Answer:
    """A move that was given in secret and waits to be carried out."""

    player: int
    text: str
    table: Slots  # as it was when the player chose


class AnswerCheck:
    """An observer that tests each such answer again as its action begins."""

    probes = frozenset({"action", "locals"})

    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator, self.compiled, self.checked = evaluator, evaluator.compiled, evaluator.checked
        self.problems: list[Problem] = []
        self._reach = Reach(self.checked.ruleset)
        self._guards = cache(self._find_guards)
        # Each action that runs answers one decision, and an answer may ask questions of its own. None is for an
        # answer that is carried out at once.
        self._waiting: list[deque[_Answer | None]] = []
        self._chosen: Bound = {}

    @staticmethod
    def is_needed(ruleset: Ruleset) -> bool:
        return any(isinstance(part, ir.Offer) and part.together for part in ir.walk(*all_roots(ruleset)))

    def begin_game(self) -> None:
        self._waiting.clear()

    def before_move(self, state: State, move: Move) -> None:
        s = slots_of(state)
        site = self.compiled.site(s)
        if site.together:
            if not s[slots.ANSWERS]:
                self._waiting.append(deque())
            self._waiting[-1].append(_Answer(s[slots.SEAT], str(move), s))
        elif not site.own_parts:
            self._waiting.append(deque([None]))

    def __call__(self, s: Slots, probe: Probe, value: Any) -> None:
        if probe.kind == "locals":
            self._chosen = value
        elif probe.kind == "action":
            answer = self._waiting[-1].popleft()
            if not self._waiting[-1]:
                self._waiting.pop()
            if answer:
                self._check(s, answer, self.checked.ruleset.actions[probe.name])

    def _check(self, s: Slots, answer: _Answer, action: Action) -> None:
        bound = {**self._chosen, ir.ME: answer.player}
        objection = next(self._objections(s, answer, action, bound), None)
        # Rules whose own tests notice the change have been written with it in mind.
        if objection and all(
            self._value(test, s, bound) == self._value(test, answer.table, bound) for test in self._guards(action)
        ):
            span, reason, hint = objection
            message = (
                f"Seat {answer.player + 1}'s `{answer.text}` was no longer legal when it was carried out: {reason}."
            )
            self.problems.append(Problem(span, "stale-answer", message, hint, "warning"))

    def _objections(self, s: Slots, answer: _Answer, action: Action, bound: Bound) -> Iterator[_Objection]:
        site = self.compiled.site(answer.table)
        if (out := self.checked.ruleset.out_base) and s[out + answer.player]:
            yield _Objection(site.span, "an earlier answer had put them out")
        handed = next(args for _, offered, args in site.entries if offered.name == action.name)
        at_site = {ir.ME: answer.table[slots.ACTIVE], **self.compiled.locals_at(answer.table)}
        for arg in handed:
            if self._is_another_piece(arg, s, answer.table, at_site):
                yield _Objection(arg.span, f"after an earlier answer, `{arg.span.text}` was another piece")
        for choice in action.choices:
            among = self._value(choice.among, s, bound) or ()
            if _in_any_order(bound[choice.local]) not in map(_in_any_order, among):
                reason = f"after an earlier answer, `{choice.among.span.text}` no longer held that choice"
                if choice.local.type.leaf.kind == "piece" and self._has_twin_left(bound[choice.local], among):
                    yield _Objection(choice.span, f"{reason}, though an identical piece was left", _TWIN_HINT)
                else:
                    yield _Objection(choice.span, reason)
        for requirement in action.requirements:
            if not self._value(safe_parts_first(requirement.condition, action.choices), s, bound):
                yield _Objection(
                    requirement.span, f"an earlier answer had made `{requirement.condition.span.text}` false"
                )

    def _has_twin_left(self, chosen: Any, among: Any) -> bool:
        faces, mine, left = self.checked.table.faces, set(pieces_in(chosen)), set(pieces_in(list(among)))
        return not {faces[piece] for piece in mine - left}.isdisjoint(faces[piece] for piece in left - mine)

    def _is_another_piece(self, arg: ir.Expr, now: Slots, then: Slots, bound: Bound) -> bool:
        """Whether an offer would now hand the action another piece than it did."""
        if arg.type.kind != "piece" or self._reach.find([arg], ir.is_chance):
            return False
        return bool(self._value(arg, now, bound) != self._value(arg, then, bound))

    def _value(self, expr: ir.Expr, s: Slots, bound: Bound) -> Any:
        """None if it can't be worked out."""
        try:
            return self.evaluator.evaluate(expr, s, bound)
        except RuleError:
            return None

    def _find_guards(self, action: Action) -> list[ir.Expr]:
        """The conditions that decide what the action does, as far as they can be worked out before it begins."""
        reach = self._reach
        hooks = [hook for hook in reach.hooks.get(action.name, ()) if hook.kind != "after"]
        tests = [hook.condition for hook in hooks if hook.condition]
        for steps in (action.steps, *(hook.steps for hook in hooks)):
            tests += _conditions_in(self.checked.ruleset, steps, _DEEPEST_CALL)
        known = {ir.ME, *action.locals}
        return [test for test in tests if known.issuperset(test.free) and not reach.find([test], ir.is_chance)]


def _conditions_in(ruleset: Ruleset, steps: ir.Steps, depth: int) -> list[ir.Expr]:
    """The conditions of the `if` steps, those in effects too, each with the `let`s that it needs around it."""
    found: list[ir.Expr] = []
    for step in reversed(steps):
        match step:
            case ir.If():
                found += [step.condition, *_conditions_in(ruleset, (*step.then, *step.otherwise), depth)]
            case ir.Assign(target=ir.Var(local=local)):
                found = [_given(local, step.value, test) for test in found]
            case ir.Invoke() if depth:
                effect = ruleset.effects[step.effect]
                for test in _conditions_in(ruleset, effect.steps, depth - 1):
                    for local, arg in zip(effect.takes, step.args, strict=True):
                        test = _given(local, arg, test)
                    found.append(test)
    return found


def _given(local: ir.Local, value: ir.Expr, test: ir.Expr) -> ir.Expr:
    return ir.Let(test.span, test.type, local, value, test) if local in test.free else test


def _in_any_order(value: Any) -> Any:
    """A chosen set is the same choice when the zone that it is from has been rearranged."""
    return sorted(value, key=repr) if isinstance(value, list | tuple) else value
